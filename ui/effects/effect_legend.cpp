#include "ui/effects/effect_legend.h"

#include "ui/matrix/marks.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"

#include <QPainter>

namespace lab {

EffectLegend::EffectLegend()
{
    setAccessibleName(tr("Colours of the effects"));
}

void EffectLegend::present(double range, bool exceeded)
{
    m_range = range;
    m_exceeded = exceeded;
    setFixedHeight(px(32));
    update();
}

void EffectLegend::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    const int wide = std::min(width(), px(300));
    const QRectF scale((width() - wide) / 2.0, 0, wide, height() / 2.0);
    paintScale(painter, scale, Shading::Signed, m_range, m_exceeded, px(13));
    painter.setFont(fontOf(px(13)));
    painter.setPen(theme().muted);
    const QRectF words = scale.translated(0, scale.height());
    writeText(painter, words, Qt::AlignLeft, tr("less likely without it"));
    writeText(painter, words, Qt::AlignRight, tr("more likely"));
}

} // namespace lab
