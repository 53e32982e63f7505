#include "ui/training/link_picker.h"

#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QKeyEvent>
#include <QPainter>

namespace lab {

LinkPicker::LinkPicker(MatrixView& shares) : QWidget(&shares), m_shares(shares)
{
    setObjectName("trainLinks");
    setAttribute(Qt::WA_TransparentForMouseEvents);
    shares.installEventFilter(this);
}

void LinkPicker::present(const std::vector<Link>& links)
{
    setGeometry(m_shares.rect());
    if (std::exchange(m_links, links) != links)
        update();
}

bool LinkPicker::eventFilter(QObject*, QEvent* event)
{
    if (isHidden())
        return false;
    std::optional<QPoint> place;
    const auto* mouse = dynamic_cast<QMouseEvent*>(event);
    const auto* key = dynamic_cast<QKeyEvent*>(event);
    if (event->type() == QEvent::Resize) {
        setGeometry(m_shares.rect());
    } else if (event->type() == QEvent::MouseButtonPress) {
        m_pressed = mouse->pos();
    } else if (event->type() == QEvent::MouseButtonRelease && mouse->button() == Qt::LeftButton) {
        if ((mouse->pos() - m_pressed).manhattanLength() < dragDistance) // a drag edits
            place = m_shares.cells().cellAt(mouse->position());
    } else if (event->type() == QEvent::KeyPress && key->key() == Qt::Key_L) {
        place = m_shares.figure().selected;
    }
    if (place) {
        const Cell cell = m_shares.source().cellAt(*place);
        Q_EMIT picked(cell.row, cell.col);
    }
    return false;
}

void LinkPicker::paintEvent(QPaintEvent*)
{
    const MatrixGeometry cells = m_shares.cells();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setClipRect(cells.area);
    for (const Link& link : m_links) {
        const std::optional<QPoint> place = m_shares.source().placeOf({m_shares.source().id, link.row, link.col});
        if (!place)
            continue;
        // A ring in two tones shows on the palest share and on the darkest.
        const QRectF cell = cells.cellRect(place->y(), place->x());
        const double inset = std::min(1.0 * px(4), cell.height() / 8);
        const QRectF ring = cell.adjusted(inset, inset, -inset, -inset);
        const double radius = std::min(ring.width(), ring.height()) / 2;
        for (const QPen& pen : {QPen(theme().card, px(4)), QPen(theme().text, px(2))}) {
            painter.setPen(pen);
            painter.drawRoundedRect(ring, radius, radius);
        }
    }
}

} // namespace lab
