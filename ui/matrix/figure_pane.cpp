#include "ui/matrix/figure_pane.h"

#include "ui/theme/text.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/dimming.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace lab {
namespace {

constexpr int captionHeight = 22;

} // namespace

FigurePane::FigurePane(const QString& name, MatrixView* view) : m_view(view)
{
    setObjectName(name);
    if (view)
        view->setParent(this);
}

void FigurePane::present(const QString& caption, const Figure& figure, bool dimmed)
{
    m_caption = caption;
    m_message.clear();
    m_figure = figure;
    m_dimmed = dimmed;
    setAccessibleName(figure.title);
    setAccessibleDescription(caption);
    arrange();
}

void FigurePane::say(const QString& caption, const QString& message)
{
    present(caption, {});
    m_message = message;
    setAccessibleName(message);
}

void FigurePane::arrange()
{
    const int text = px(13);
    const int margins = 2 * Frame::margin;
    const QRect room = rect().adjusted(0, px(captionHeight), 0, 0);
    const int cols = std::max(m_figure.cols(), 1);
    Frame frame{text + 7, 0, rowLabelWidth(m_figure, text), text + 6, text};
    const int wide = std::min(room.width() - frame.rowLabels - margins, std::max(cols, 2) * px(96));
    frame.colLabels = colLabelHeight(m_figure, 1.0 * wide / cols, text);
    const int around = frame.title + frame.colLabels + frame.legend + margins;
    const int nearSquare = m_figure.rows() == cols ? wide * 5 / 4 : INT_MAX;
    const int tall = std::min({room.height() - around, std::max(m_figure.rows() * px(56), 1), std::max(nearSquare, 1)});

    const QSize size(wide + frame.rowLabels + margins, tall + around);
    m_place = {room.topLeft() + QPoint(room.width() - size.width(), room.height() - size.height()) / 2, size};
    m_cells = {size, frame, m_figure.rows(), m_figure.cols()};
    if (m_view) {
        m_view->setGeometry(m_place);
        m_view->setFrame(frame, {0, 0});
    }
    update();
}

void FigurePane::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.setPen(theme().muted);
    painter.setFont(fontOf(px(13)));
    writeText(painter, QRect(px(4), 0, width() - px(8), px(captionHeight)), Qt::AlignLeft | Qt::AlignTop, m_caption,
              true);
    painter.setFont(fontOf(px(15)));
    painter.drawText(rect().adjusted(px(12), px(captionHeight), -px(12), 0), Qt::AlignCenter | Qt::TextWordWrap,
                     m_message);
    if (m_view || m_figure.grid.isNull())
        return;

    painter.translate(m_place.topLeft());
    paintFigure(painter, m_figure, m_cells, m_image);
    if (m_dimmed)
        dim(painter, {QPoint(), m_place.size()});
}

void FigurePane::resizeEvent(QResizeEvent*)
{
    arrange();
}

void FigurePane::mousePressEvent(QMouseEvent* event)
{
    if (const std::optional<QPoint> cell = m_cells.cellAt(event->pos() - m_place.topLeft());
        cell && !m_figure.grid.isNull())
        Q_EMIT picked(cell->y(), cell->x());
}

bool FigurePane::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = dynamic_cast<QHelpEvent*>(event);
    QString tip = m_caption;
    if (const std::optional<QPoint> cell = m_cells.cellAt(help->pos() - m_place.topLeft());
        cell && !m_view && !m_figure.grid.isNull())
        tip = m_figure.rowLabels.value(cell->y()) + ", " + m_figure.colLabels.value(cell->x()) + ": "
            + m_figure.textAt(cell->y(), cell->x());
    QToolTip::showText(help->globalPos(), plainTip(tip), this);
    return true;
}

} // namespace lab
