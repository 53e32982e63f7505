// The view's state, painting, zooming and scrolling. What the mouse and the keys do is in matrix_view_input.cpp.
#include "ui/matrix/matrix_view.h"

#include "core/explanation/origins.h"
#include "core/explanation/words.h"
#include "ui/matrix/accessible_matrix.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/dimming.h"

#include <QHelpEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

namespace lab {

namespace {

/// Whether a figure would be painted just as before. Most edits leave many of a page's matrices alone.
bool looksTheSame(const Figure& a, const Figure& b)
{
    const auto frame = [](const Figure& f) {
        return std::tie(f.title, f.titleColour, f.tag, f.note, f.shape, f.learned, f.shading, f.range, f.style,
                        f.mayDropDecimals, f.rowLabels, f.colLabels, f.selected, f.litRows, f.litCols);
    };
    const auto same = [](const Grid& x, const Grid& y) {
        if (x == y || x.isNull() || y.isNull() || x.rows() != y.rows() || x.cols() != y.cols())
            return x == y;
        for (int row = x.rows() - 1; row >= 0; --row) { // an edit reaches the last rows most often
            for (int col = 0; col < x.cols(); ++col) {
                if (x.rough(row, col) != y.rough(row, col))
                    return false;
            }
        }
        return true;
    };
    return !a.isEdited && !b.isEdited && frame(a) == frame(b) && same(a.grid, b.grid) && same(a.mask, b.mask)
        && same(a.before, b.before) && same(a.hidden, b.hidden);
}

} // namespace

MatrixView::MatrixView(Workspace& workspace, QWidget* parent) : QWidget(parent), m_workspace(workspace)
{
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setAcceptDrops(true);
    setAttribute(Qt::WA_OpaquePaintEvent); // so that the card behind isn't painted again
}

void MatrixView::present(const Source& source)
{
    const Snapshot& snapshot = *m_workspace.results.snapshot();
    Figure figure = figureOf(snapshot, source);
    figure.tag += source.tag; // on screen only
    m_waiting = figure.grid.isNull();
    if (!m_waiting) {
        if (m_workspace.document.isDragging() && !m_figure.grid.isNull())
            figure.range = m_figure.range; // only what changes may change colour
        if (figure.shape != m_figure.shape)
            m_zoom = 1;
        m_marksMoved = m_marksMoved || figure.selected != m_figure.selected || figure.litRows != m_figure.litRows;
        if (!looksTheSame(figure, m_figure))
            update();
        const bool selectionMoved = figure.selected != m_figure.selected;
        m_figure = std::move(figure);
        m_source = source;
        if (selectionMoved)
            announceSelection(*this);
        setAccessibleName(m_figure.title);
    } else if (!snapshot.hidden().isEmpty()) { // the old numbers may be among those
        m_figure = {};
        update();
    }
    if (const bool dimmed = m_waiting || m_workspace.results.isStale(); std::exchange(m_dimmed, dimmed) != dimmed)
        update();
}

void MatrixView::setFrame(const Frame& frame, QSizeF leastCell)
{
    if (frame != m_frame || leastCell != m_leastCell)
        update();
    m_marksMoved = m_marksMoved || leastCell != m_leastCell;  // the rows have another height
    if (leastCell != m_leastCell && m_leastCell.height() > 0) // the same row stays at the top
        m_scroll.ry() = std::round(m_scroll.y() / m_leastCell.height()) * leastCell.height();
    m_frame = frame;
    m_leastCell = leastCell;
    showMarks();
    placeScrollBars();
}

void MatrixView::showMarks()
{
    if (!m_marksMoved || cells().area.height() < m_leastCell.height() || m_drag)
        return;
    m_marksMoved = false;
    if (m_figure.selected)
        scrollTo(cells().scrollToShow(*m_figure.selected));
    else if (!m_figure.litRows.isEmpty())
        scrollTo({m_scroll.x(), cells().scrollToShow({0, m_figure.litRows.first()}).y()});
}

void MatrixView::keepLevelWith(const MatrixView& other)
{
    m_zoom = other.m_zoom;
    m_scroll = {other.m_figure.cols() == m_figure.cols() ? other.m_scroll.x() : m_scroll.x(), other.m_scroll.y()};
    update();
    placeScrollBars();
}

MatrixGeometry MatrixView::cells() const
{
    return {size(), m_frame, m_figure.rows(), m_figure.cols(), m_zoom, m_scroll, m_leastCell};
}

void MatrixView::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.fillRect(rect(), theme().card);
    paintFigure(painter, m_figure, cells(), m_image);
    if (m_dimmed)
        dim(painter, rect());
}

void MatrixView::resizeEvent(QResizeEvent*)
{
    placeScrollBars();
}

void MatrixView::zoomBy(double factor, QPointF around)
{
    const MatrixGeometry before = cells();
    if (factor > 1 && before.isFullyZoomed())
        return;
    m_zoom = std::max(m_zoom * factor, 1.0);
    const QSizeF cell = cells().cell;
    const QPointF anchor = around - before.area.topLeft();
    const QPointF inside = before.scroll + anchor;
    scrollTo(QPointF(inside.x() * cell.width() / before.cell.width(), inside.y() * cell.height() / before.cell.height())
             - anchor);
}

void MatrixView::scrollTo(QPointF scroll)
{
    m_scroll = scroll;
    m_scroll = cells().scroll;
    update();
    placeScrollBars();
    Q_EMIT moved();
}

void MatrixView::placeScrollBars()
{
    const MatrixGeometry geometry = cells();

    const QRect area = geometry.area.toRect();
    const auto place = [&](QScrollBar*& bar, Qt::Orientation orientation, double largest, const QRect& rect) {
        const bool across = orientation == Qt::Horizontal;
        if (!bar && largest > 0) {
            bar = new QScrollBar(orientation, this);
            bar->setCursor(Qt::ArrowCursor);
            connect(bar, &QScrollBar::valueChanged, this, [this, across](int value) {
                scrollTo(across ? QPointF(value, m_scroll.y()) : QPointF(m_scroll.x(), value));
            });
        }
        if (!bar)
            return;
        const QSignalBlocker quiet(bar);
        bar->setRange(0, qCeil(largest));
        bar->setPageStep(across ? area.width() : area.height());
        bar->setValue(qRound(across ? geometry.scroll.x() : geometry.scroll.y()));
        bar->setGeometry(rect);
        bar->setVisible(largest > 0);
    };
    const int thick = px(6);
    place(m_across, Qt::Horizontal, geometry.largestScroll().x(),
          {area.left(), area.bottom() + Frame::margin + 1 - thick, area.width(), thick});
    place(m_down, Qt::Vertical, geometry.largestScroll().y(), {width() - thick, area.top(), thick, area.height()});
}

void MatrixView::wheelEvent(QWheelEvent* event)
{
    if (event->modifiers().testFlag(Qt::ControlModifier)) {
        zoomBy(std::pow(1.3, event->angleDelta().y() / 120.0), event->position());
        return;
    }
    QPointF step = event->pixelDelta().isNull() ? QPointF(event->angleDelta()) / 2 : QPointF(event->pixelDelta());
    if (step.x() == 0 && (event->modifiers().testFlag(Qt::ShiftModifier) || cells().largestScroll().y() == 0))
        step = step.transposed();
    scrollTo(m_scroll - step);
}

QString MatrixView::tipAt(QPoint point) const
{
    const std::optional<QPoint> place = cells().cellAt(point);
    const Plan& plan = m_workspace.results.snapshot()->plan();
    if (m_waiting || !place || m_source.kind != Source::Numbers)
        return place ? m_figure.textAt(place->y(), place->x()) : definitionOf(m_source.id.stage);

    const Cell cell = m_source.cellAt(*place);
    const Entry entry = plan.catalog.at(cell.matrix);
    const QString name = cell.matrix.stage == Stage::Shares
        ? tr("%1 reads from %2").arg(nameAt(plan, entry.rows, cell.row), nameAt(plan, entry.cols, cell.col))
        : cellName(plan, cell);
    const QString scale = m_figure.shading == Shading::Signed && m_figure.hidden.isNull() ? u'\n'
            + tr("Orange is negative and blue positive, strongest at ±%1.")
                  .arg(formatNumber(m_figure.range, {.decimals = 2}))
                                                                                          : QString();
    const bool byWindow = m_figure.isExcluded(place->y(), place->x()) && isOutsideWindow(plan.architecture(), cell);
    return name + ": " + m_figure.textAt(place->y(), place->x())
        + (byWindow ? u'\n' + windowNote(plan.architecture()) : scale);
}

bool MatrixView::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip || m_figure.grid.isNull())
        return QWidget::event(event);
    const auto* help = dynamic_cast<QHelpEvent*>(event);
    QToolTip::showText(help->globalPos(), plainTip(tipAt(help->pos())), this);
    return true;
}

} // namespace lab
