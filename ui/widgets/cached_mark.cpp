#include "ui/widgets/cached_mark.h"

#include "ui/theme/paint_target.h"

#include <QPainter>

namespace lab {
namespace {

constexpr int few = 200;

} // namespace

CachedMark::CachedMark(QPainter& painter, int count, double reach, Draw draw)
    : m_painter(painter)
    , m_draw(std::move(draw))
    , m_copies(count > few && isLikeScreen(painter))
    , m_reach(qCeil(reach) + 1)
{
}

void CachedMark::put(QPointF centre)
{
    if (!m_copies) {
        m_draw(m_painter, centre);
        return;
    }
    const QPoint middle(m_reach, m_reach);
    if (m_image.isNull()) {
        const double ratio = m_painter.device()->devicePixelRatio();
        m_image = QImage(QSize(m_reach, m_reach) * 2 * ratio, QImage::Format_ARGB32_Premultiplied);
        m_image.setDevicePixelRatio(ratio);
        m_image.fill(Qt::transparent);
        QPainter painter(&m_image);
        painter.setRenderHint(QPainter::Antialiasing);
        m_draw(painter, middle);
    }
    m_painter.drawImage(centre.toPoint() - middle, m_image);
}

} // namespace lab
