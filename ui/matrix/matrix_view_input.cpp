// What the mouse and the keys do in a matrix view.
#include "core/base/limits.h"
#include "core/editing/cells.h"
#include "ui/matrix/cell_menu.h"
#include "ui/matrix/hide_actions.h"
#include "ui/matrix/matrix_view.h"
#include "ui/matrix/paste_actions.h"
#include "ui/platform/platform.h"
#include "ui/widgets/controls.h"

#include <QKeyEvent>
#include <QLineEdit>
#include <QMenu>

namespace lab {

bool MatrixView::isOfPairs(const MatrixId& id) const
{
    const Catalog& catalog = m_workspace.document.plan().catalog;
    return catalog.has(id) && catalog.at(id).cols.isTokens();
}

QPoint MatrixView::currentPlace() const
{
    return m_figure.selected.value_or(QPoint(m_figure.litCols.value(0), m_figure.litRows.value(0)));
}

void MatrixView::selectPlace(QPoint place)
{
    if (m_figure.rows() > 0 && m_figure.cols() > 0 && !m_waiting)
        m_workspace.view.select(m_source.cellAt(
            {std::clamp(place.x(), 0, m_figure.cols() - 1), std::clamp(place.y(), 0, m_figure.rows() - 1)}));
}

void MatrixView::mousePressEvent(QMouseEvent* event)
{
    const std::optional<QPoint> place = cells().cellAt(event->position());
    if (m_drag)
        return;
    if (event->button() == Qt::MiddleButton)
        m_drag = Drag{.kind = Drag::Pan, .from = event->pos(), .scroll = m_scroll};
    else if (event->button() == Qt::LeftButton && place)
        pressCell(*place, *event);
    else if (event->button() == Qt::LeftButton)
        pressLabel(*event);
}

void MatrixView::pressCell(QPoint place, const QMouseEvent& event)
{
    const bool wasSelected = m_figure.selected == place;
    const double value = m_figure.grid.at(place.y(), place.x());
    m_drag = Drag{.kind = Drag::Pan, .from = event.pos(), .place = place, .value = value, .scroll = m_scroll};
    selectPlace(place);
    if (m_figure.isHidden(place.y(), place.x()) && !m_figure.isExcluded(place.y(), place.x())
        && m_source.kind != Source::WholeWords) {
        reveal(m_workspace, m_source.cellAt(place), Reveal::Cell);
    } else if (const Cell cell = m_source.cellAt(place);
               isEditable() && isMask() && m_workspace.document.plan().has(cell)) {
        m_drag->kind = Drag::Paint;
        m_drag->value = isAllowed(m_workspace.document.plan(), cell) ? 0 : 1; // the picture can be behind the scene
        m_workspace.document.beginDrag();
        m_workspace.setCell(cell, m_drag->value);
    } else if (isEditable() && !isMask() && wasSelected) {
        m_drag->kind = Drag::Value;
    }
}

void MatrixView::pressLabel(const QMouseEvent& event)
{
    const MatrixGeometry geometry = cells();
    if (const std::optional<int> row = geometry.rowLabelAt(event.position())) {
        const bool readers
            = m_source.id.stage >= Stage::Dots && m_source.id.stage <= Stage::Output && !m_source.transposed;
        if (readers && event.modifiers().testFlag(Qt::ControlModifier))
            m_workspace.view.toggleExtraReader(m_source.cellAt({0, *row}).row);
        else if (isOfPairs(m_source.id) && m_source.cols.isEmpty() && !m_source.transposed)
            selectPlace({m_workspace.view.focus().source, *row});
        else
            selectPlace({currentPlace().x(), *row});
    } else if (const std::optional<int> col = geometry.colLabelAt(event.position())) {
        selectPlace({*col, currentPlace().y()});
    }
}

void MatrixView::mouseMoveEvent(QMouseEvent* event)
{
    const MatrixGeometry geometry = cells();
    if (!m_drag) {
        const std::optional<QPoint> place = geometry.cellAt(event->position());
        const bool draggable = place && place == m_figure.selected && !isMask();
        setCursor(draggable ? Qt::SizeAllCursor : place ? Qt::PointingHandCursor : Qt::ArrowCursor);
        return;
    }
    const QPoint moved = event->pos() - m_drag->from;
    if (m_drag->kind == Drag::Paint) {
        paintMaskTo(geometry.nearestCell(event->position()));
    } else if (m_drag->kind == Drag::Pan) {
        scrollTo(m_drag->scroll - moved);
    } else if (m_drag->moved || moved.manhattanLength() >= dragDistance) {
        if (!std::exchange(m_drag->moved, true))
            m_workspace.document.beginDrag();
        nudge(m_drag->place, m_drag->value, moved.x() - moved.y());
    }
}

/// Paints every cell on the way, since a fast mouse skips some.
void MatrixView::paintMaskTo(QPoint place)
{
    Drag& drag = m_drag.value();
    const QPoint way = place - drag.place;
    const int steps = std::max(std::abs(way.x()), std::abs(way.y()));
    QList<Edit> edits;
    for (int step = 1; step <= steps; ++step)
        edits << Edit::ofCell(m_source.cellAt(drag.place + (way * (1.0 * step / steps))), drag.value);
    drag.place = place;
    if (!edits.isEmpty())
        m_workspace.edit(edits);
}

/// Moving right or up raises the number. 100 pixels cover the range of the colours.
void MatrixView::nudge(QPoint place, double from, double pixels)
{
    const int decimals = std::max(2, static_cast<int>(2 - std::floor(std::log10(m_figure.range))));
    double value = roundDecimal(from + (pixels * m_figure.range / 100), std::min(decimals, limits::decimals));
    if (m_figure.shading == Shading::Shares)
        value = std::clamp(roundDecimal(from + (pixels / 200), 3), limits::smallestShare, 1 - limits::smallestShare);
    else if (m_source.id.stage == Stage::Exponentials)
        value = from * std::exp(pixels / 50);
    m_workspace.setCell(m_source.cellAt(place), value);
}

void MatrixView::endDrag()
{
    if (std::exchange(m_drag, std::nullopt))
        m_workspace.document.endDrag();
}

void MatrixView::mouseReleaseEvent(QMouseEvent* event)
{
    if (event->buttons() == Qt::NoButton)
        endDrag();
}

void MatrixView::hideEvent(QHideEvent*)
{
    // Later, because a view is hidden in the middle of a page's refresh.
    QTimer::singleShot(0, this, [this] {
        endDrag();
        closeEditor(true);
    });
}

void MatrixView::mouseDoubleClickEvent(QMouseEvent* event)
{
    const std::optional<QPoint> place = cells().cellAt(event->position());
    if (place && !isMask() && event->button() == Qt::LeftButton) {
        openEditor(*place, {});
    } else if (!place && event->position().y() < m_frame.title) {
        selectPlace(currentPlace());
        m_workspace.view.toggleEnlarged();
    } else {
        mousePressEvent(event);
    }
}

void MatrixView::focusInEvent(QFocusEvent* event)
{
    // The selection is the sign of where the keyboard is.
    const bool byKeyboard = event->reason() == Qt::TabFocusReason || event->reason() == Qt::BacktabFocusReason;
    if (byKeyboard && !m_figure.selected)
        selectPlace(currentPlace());
}

void MatrixView::keyPressEvent(QKeyEvent* event)
{
    if (m_drag && event->key() == Qt::Key_Escape) {
        m_workspace.document.cancelDrag();
        m_drag.reset();
    } else if (event->matches(QKeySequence::Paste) && takesTables()) {
        platform::paste(this,
                        std::bind_front(pasteTable, std::ref(m_workspace), m_source, m_source.cellAt(currentPlace())));
    } else if (!editByKey(*event) && !navigate(*event)) {
        QWidget::keyPressEvent(event);
    }
}

bool MatrixView::navigate(const QKeyEvent& event)
{
    const QPoint place = currentPlace();
    const int page = std::max(cells().visibleRows().count - 1, 1);
    const QHash<int, QPoint> moves{{Qt::Key_Left, {-1, 0}},
                                   {Qt::Key_Right, {1, 0}},
                                   {Qt::Key_Up, {0, -1}},
                                   {Qt::Key_Down, {0, 1}},
                                   {Qt::Key_PageUp, {0, -page}},
                                   {Qt::Key_PageDown, {0, page}},
                                   {Qt::Key_Home, {-m_figure.cols(), 0}},
                                   {Qt::Key_End, {m_figure.cols(), 0}}};
    const bool zoomIn = event.matches(QKeySequence::ZoomIn) || event.keyCombination() == (Qt::CTRL | Qt::Key_Equal);
    if (zoomIn || event.matches(QKeySequence::ZoomOut))
        zoomBy(zoomIn ? 1.5 : 1 / 1.5, cells().cellRect(place.y(), place.x()).center());
    else if (moves.contains(event.key()))
        selectPlace(place + moves[event.key()]);
    else
        return false;
    return true;
}

bool MatrixView::editByKey(const QKeyEvent& event)
{
    if (!m_figure.selected || !isEditable() || event.modifiers().testFlag(Qt::ControlModifier))
        return false;
    const QPoint place = *m_figure.selected;
    const Cell cell = m_source.cellAt(place);
    const int key = event.key();
    const bool enter = key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_F2;
    const bool shiftedArrow
        = event.modifiers().testFlag(Qt::ShiftModifier) && (key == Qt::Key_Up || key == Qt::Key_Down);

    if (key == Qt::Key_Delete || key == Qt::Key_Backspace)
        releaseCell(m_workspace, cell);
    else if ((key == Qt::Key_Space && isOfPairs(cell.matrix)) || (enter && isMask()))
        toggleMaskCell(m_workspace, cell);
    else if (shiftedArrow && !isMask())
        nudge(place, m_figure.grid.at(place.y(), place.x()), key == Qt::Key_Up ? 5 : -5);
    else if (enter || (event.text().size() == 1 && QStringView(u"0123456789+-−.,").contains(event.text())))
        openEditor(place, enter ? QString() : event.text());
    else
        return false;
    return true;
}

void MatrixView::openEditor(QPoint place, const QString& typed)
{
    if (!isEditable() || m_figure.isHidden(place.y(), place.x()))
        return;
    if (!m_editor) {
        m_editor = new QLineEdit(this);
        m_editor->setObjectName("cellEditor");
        m_editor->setAlignment(Qt::AlignCenter);
        m_editor->installEventFilter(this);
        connect(&m_workspace.view, &ViewState::changed, this, [this] {
            if (m_editingIn != m_workspace.document.sharedPlan())
                closeEditor(false);
        });
    }
    QRect box = cells().cellRect(place.y(), place.x()).toRect();
    const QPoint middle = box.center();
    box.setSize(box.size().expandedTo(QSize(5, 2) * m_frame.textPixels).boundedTo(size()));
    box.moveCenter(middle);
    box.moveTo(std::clamp(box.x(), 0, width() - box.width()), std::clamp(box.y(), 0, height() - box.height()));

    m_editing = m_source.cellAt(place);
    m_editingIn = m_workspace.document.sharedPlan();
    m_editor->setGeometry(box);
    NumberStyle style = m_figure.style;
    style.share = false;
    m_editor->setText(typed.isEmpty() ? formatNumber(m_figure.grid.at(place.y(), place.x()), style) : typed);
    m_editor->setModified(!typed.isEmpty());
    m_editor->show();
    m_editor->setFocus();
    if (typed.isEmpty())
        m_editor->selectAll();
}

void MatrixView::closeEditor(bool commit)
{
    const std::optional<Cell> cell = std::exchange(m_editing, std::nullopt);
    if (!cell)
        return;
    const bool sameScene = std::exchange(m_editingIn, nullptr) == m_workspace.document.sharedPlan();
    if (m_editor->hasFocus())
        setFocus();
    m_editor->hide();
    if (commit && sameScene && m_editor->isModified())
        m_workspace.setCell(*cell, m_editor->text());
}

bool MatrixView::eventFilter(QObject*, QEvent* event)
{
    if (event->type() == QEvent::FocusOut && dynamic_cast<QFocusEvent*>(event)->reason() != Qt::PopupFocusReason)
        closeEditor(true);
    if (event->type() != QEvent::KeyPress)
        return false;
    const auto* press = dynamic_cast<QKeyEvent*>(event);
    const int key = press->matches(QKeySequence::Undo) ? Qt::Key_Escape : press->key();
    if (key != Qt::Key_Escape && key != Qt::Key_Return && key != Qt::Key_Enter && key != Qt::Key_Tab)
        return false;
    closeEditor(key != Qt::Key_Escape);
    if (key == Qt::Key_Tab) { // on to the next cell, as in a spreadsheet
        const int next = (currentPlace().y() * m_figure.cols()) + currentPlace().x() + 1;
        if (next < m_figure.rows() * m_figure.cols())
            selectPlace({next % m_figure.cols(), next / m_figure.cols()});
    }
    return true;
}

bool MatrixView::takesTables() const
{
    return isEditable() && !m_drag && m_figure.rows() > 0 && m_figure.cols() > 0;
}

void MatrixView::dragEnterEvent(QDragEnterEvent* event)
{
    event->setDropAction(Qt::CopyAction); // a move would take the cells out of their spreadsheet
    event->setAccepted(takesTables() && offersTable(event->mimeData()));
}

void MatrixView::dropEvent(QDropEvent* event)
{
    event->setDropAction(Qt::CopyAction);
    event->setAccepted(takesTables() && offersTable(event->mimeData()));
    if (event->isAccepted())
        pasteTable(m_workspace, m_source, m_source.cellAt(cells().nearestCell(event->position())), event->mimeData());
}

void MatrixView::contextMenuEvent(QContextMenuEvent* event)
{
    if (m_figure.rows() == 0 || m_figure.cols() == 0 || m_waiting || m_drag)
        return;
    const bool byMouse = event->reason() == QContextMenuEvent::Mouse;
    const MatrixGeometry geometry = cells();
    const QPoint place = byMouse ? geometry.nearestCell(event->pos()) : currentPlace();
    const Cell cell = m_source.cellAt(place);
    selectPlace(place);

    MenuTarget target = MenuTarget::Cell;
    if (m_source.kind == Source::WholeWords) // whose cells, rows and columns each stand for several
        target = MenuTarget::Matrix;
    else if (byMouse && geometry.rowLabelAt(event->pos()))
        target = m_source.transposed ? MenuTarget::Column : MenuTarget::Row;
    else if (byMouse && geometry.colLabelAt(event->pos()))
        target = m_source.transposed ? MenuTarget::Row : MenuTarget::Column;

    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    fillCellMenu(*menu, m_workspace, cell, target);
    addPasteActions(*menu, window(), m_workspace, m_source, cell);
    menu->popup(byMouse ? event->globalPos() : mapToGlobal(geometry.cellRect(place.y(), place.x()).center().toPoint()));
}

} // namespace lab
