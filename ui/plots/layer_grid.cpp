#include "ui/plots/layer_grid.h"

#include "ui/matrix/marks.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/dimming.h"

#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

namespace lab {
namespace {

constexpr int largestCellText = 16; // pixels

/// Leaves out a text that the painter's clip would cut: half a number would be misread.
void writeIfWhole(QPainter& painter, const QRect& rect, Qt::Alignment alignment, const QString& text)
{
    QRectF letters(0, 0, std::min<double>(textWidth(painter.font(), text), rect.width()), painter.font().pixelSize());
    letters.moveCenter(QRectF(rect).center());
    if (painter.clipBoundingRect().contains(letters))
        writeText(painter, rect, alignment, text, true);
}

} // namespace

LayerGrid::LayerGrid(const QString& name, const QString& spokenName)
{
    setFrameShape(QFrame::NoFrame);
    setObjectName(name);
    setAccessibleName(spokenName);
}

void LayerGrid::present(const Cells& cells, std::optional<QPoint> current, bool stale)
{
    const bool moves
        = std::exchange(m_presentedAt, size()) != size() || current != m_current || cells.colLabels.size() != cols();
    m_cells = cells;
    m_labelWidth = qCeil(widestLabel(cells.rowLabels, fontOf(px(13)))) + px(9);
    if (!cells.longestText.isEmpty())
        m_cells.leastWidth = std::max({cells.leastWidth, qCeil(widestLabel(cells.colLabels, fontOf(px(13)))) + px(6),
                                       qCeil(textWidth(fontOf(px(largestCellText)), cells.longestText)) + px(8)});
    m_current = current && QRect(0, 0, cols(), rows()).contains(*current) ? current : std::nullopt;
    m_stale = stale;
    setAccessibleDescription(m_current ? cells.tip(m_current->y(), m_current->x()) : QString());
    fitScrollBars();
    if (moves)
        showCurrent();
    viewport()->update();
}

void LayerGrid::showCurrent()
{
    if (!m_current)
        return;
    const QRect target = rectOf(m_current->y(), m_current->x()).adjusted(-4, -4, 4, 4);
    const auto reveal
        = [](QScrollBar* bar, int low, int high) { bar->setValue(bar->value() + std::min(low, std::max(high, 0))); };
    reveal(horizontalScrollBar(), target.left() - area().left(), target.right() - area().right());
    reveal(verticalScrollBar(), target.top() - area().top(), target.bottom() - area().bottom());
}

QRect LayerGrid::area() const
{
    return viewport()->rect().adjusted(m_labelWidth, px(m_cells.staggered ? 34 : 19), 0, m_cells.legend ? -px(20) : 0);
}

QPoint LayerGrid::scrolled() const
{
    return {horizontalScrollBar()->value(), verticalScrollBar()->value()};
}

int LayerGrid::leastHeight() const
{
    return px(17);
}

QSize LayerGrid::pitch() const
{
    // By the whole widget, so that it doesn't depend on whether there are scroll bars.
    const QSize room = area().size() + size() - viewport()->size() - QSize(px(11), px(3));
    const int across = std::max({room.width() / std::max(cols(), 1), m_cells.leastWidth, px(22)});
    const int height = room.height() - (across * cols() > room.width() ? px(8) : 0);
    return {across, std::max(std::min(height / std::max(rows(), 1), across), leastHeight())};
}

QRect LayerGrid::rectOf(int row, int col) const
{
    const QSize step = pitch();
    return {area().topLeft() + QPoint((col * step.width()) + px(2), (row * step.height()) + px(2)) - scrolled(),
            step - QSize(px(2), px(2))};
}

void LayerGrid::fitScrollBars()
{
    horizontalScrollBar()->setRange(0, std::max((cols() * pitch().width()) + px(2) - area().width(), 0));
    verticalScrollBar()->setRange(0, std::max((rows() * pitch().height()) + px(2) - area().height(), 0));
    horizontalScrollBar()->setPageStep(width());
    horizontalScrollBar()->setSingleStep(pitch().width() / 2);
    verticalScrollBar()->setPageStep(height());
    verticalScrollBar()->setSingleStep(pitch().height() / 2);
}

void LayerGrid::resizeEvent(QResizeEvent*)
{
    fitScrollBars();
}

void LayerGrid::paintCell(QPainter& painter, int row, int col, const QRect& rect)
{
    const double number = m_cells.numbers(row, col);
    if (std::isnan(number)) {
        painter.setPen(QPen(theme().border, 1, Qt::DotLine));
        painter.drawRect(rect.adjusted(0, 0, -1, -1));
        return;
    }
    const double range = m_cells.range;
    const QColor colour = shadeOf(m_cells.shading, std::clamp(number, -range, range), range);
    painter.fillRect(rect, colour);
    painter.setPen(textOn(colour));
    const QFont::Weight weight = std::abs(number) >= range / 2 ? QFont::DemiBold : QFont::Normal;
    const QFont roomy
        = fontOf(std::clamp(std::min(rect.height() / 2, rect.width() / 4), px(13), px(largestCellText)), weight);
    const QStringList texts = m_cells.texts(row, col);
    const bool tight = !texts.isEmpty() && textWidth(roomy, texts.last()) > rect.width();
    painter.setFont(tight ? fontOf(px(13), weight) : roomy);
    for (const QString& text : texts) {
        if (textWidth(painter.font(), text) <= rect.width() - (&text == &texts.last() ? 0 : px(3))) {
            writeIfWhole(painter, rect, Qt::AlignCenter, text);
            break;
        }
    }
}

void LayerGrid::paintLabels(QPainter& painter) const
{
    const QRect cells = area();
    painter.setFont(fontOf(px(13)));
    painter.setPen(theme().muted);
    const bool numbered = m_cells.ofHeads && pitch().width() < px(52);
    if (numbered)
        writeText(painter, QRect(0, 0, cells.left() - px(6), cells.top()), Qt::AlignRight, tr("head"));
    painter.setClipRect(0, cells.top(), width(), cells.height());
    for (int row = 0; row < rows(); ++row) {
        const QRect rect = rectOf(row, 0);
        writeIfWhole(painter, QRect(0, rect.top(), cells.left() - px(6), rect.height()), Qt::AlignRight,
                     m_cells.rowLabels[row]);
    }
    painter.setClipRect(
        viewport()->rect().adjusted(cells.left() - (m_cells.staggered ? pitch().width() / 2 : 0), 0, 0, 0));
    for (int col = 0; col < cols(); ++col) {
        const int lines = m_cells.staggered ? 2 : 1;
        QRect rect(0, (cols() - col) % lines * (cells.top() / lines), pitch().width() * lines, cells.top() / lines);
        rect.moveCenter({rectOf(0, col).center().x(), rect.center().y()});
        const bool lit = m_cells.litCols.contains(col);
        painter.setFont(fontOf(px(13), lit ? QFont::DemiBold : QFont::Normal));
        painter.setPen(lit ? theme().text : theme().muted);
        if (m_cells.colsPerGroup > 1 && col % m_cells.colsPerGroup == 0)
            painter.fillRect(rect.left() + px(3), rect.bottom() - px(1), (rect.width() * m_cells.colsPerGroup) - px(6),
                             px(2), theme().key);
        if (rect.intersects(viewport()->rect()))
            writeIfWhole(painter, rect, Qt::AlignCenter, numbered ? QString::number(col) : m_cells.colLabels[col]);
    }
}

void LayerGrid::paintEvent(QPaintEvent*)
{
    QPainter painter(viewport());
    const QRect cells = area();
    if (m_cells.legend && rows() > 0) {
        const int foot = std::min(rectOf(rows() - 1, 0).bottom() + px(2), cells.bottom());
        paintScale(painter, QRectF(cells.left(), foot, cells.width(), px(20)), m_cells.shading, m_cells.range,
                   (m_cells.numbers.array().abs() > m_cells.range * 1.05).any(), px(14));
    }
    paintLabels(painter);
    painter.setClipRect(cells);
    const int firstCol = scrolled().x() / pitch().width();
    const int endCol = std::min(firstCol + 2 + (cells.width() / pitch().width()), cols());
    for (int row = 0; row < rows(); ++row) {
        for (int col = firstCol; col < endCol; ++col) {
            if (const QRect rect = rectOf(row, col); rect.intersects(cells)) {
                painter.save();
                paintCell(painter, row, col, rect);
                painter.restore();
            }
        }
    }
    if (m_current) {
        const bool signs = m_cells.shading == Shading::Signed; // amber is lost on orange
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(signs ? QPen(theme().text, 2) : QPen(theme().selection, 3));
        painter.drawRoundedRect(rectOf(m_current->y(), m_current->x()).adjusted(-1, -1, 1, 1), 3, 3);
    }
    painter.setClipping(false);
    if (m_stale)
        dim(painter, viewport()->rect());
}

std::optional<QPoint> LayerGrid::cellAt(QPoint point) const
{
    const QPoint inside = point - area().topLeft() + scrolled();
    const QPoint cell(inside.x() / pitch().width(), inside.y() / pitch().height());
    return area().contains(point) && QRect(0, 0, cols(), rows()).contains(cell) ? std::optional(cell) : std::nullopt;
}

bool LayerGrid::viewportEvent(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QAbstractScrollArea::viewportEvent(event);
    const auto& help = dynamic_cast<const QHelpEvent&>(*event);
    if (const std::optional<QPoint> cell = cellAt(help.pos()))
        QToolTip::showText(help.globalPos(), plainTip(m_cells.tip(cell->y(), cell->x())), viewport(),
                           rectOf(cell->y(), cell->x()));
    return true;
}

void LayerGrid::mousePressEvent(QMouseEvent* event)
{
    if (const std::optional<QPoint> cell = cellAt(event->pos()); cell && event->button() == Qt::LeftButton)
        Q_EMIT picked(cell->y(), cell->x());
}

void LayerGrid::keyPressEvent(QKeyEvent* event)
{
    const auto step = [&](Qt::Key back, Qt::Key on) { return event->key() == on ? 1 : event->key() == back ? -1 : 0; };
    const QPoint move(step(Qt::Key_Left, Qt::Key_Right), step(Qt::Key_Up, Qt::Key_Down));
    const QPoint cell = m_current ? *m_current + move : QPoint();
    if (move.isNull())
        QAbstractScrollArea::keyPressEvent(event);
    else if (QRect(0, 0, cols(), rows()).contains(cell))
        Q_EMIT picked(cell.y(), cell.x());
}

} // namespace lab
