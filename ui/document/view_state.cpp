#include "ui/document/view_state.h"
#include "core/tokenizers/word_tokenizer.h"

#include <algorithm>

namespace lab {

ViewState::ViewState(const SceneDocument& document, Pages pages) : m_pages(pages)
{
    connect(&document, &SceneDocument::viewGiven, this, [this, &document](const View& view) {
        m_plan = document.sharedPlan();
        m_view = view;
        m_view.systemTurn = view.systemTurn || (view.selection && isFolded(plan(), view, *view.selection));
        m_focus = {};
        m_focus.reader = std::exchange(m_view.reader, std::nullopt).value_or(0);
        m_selectedByUser = view.selection.has_value();
        m_suggestionIsOld = m_inspecting = false;
        m_setAside.reset();
        fit();
    });
    connect(&document, &Document::changed, this, [this, &document] { followScene(document.sharedPlan()); });
}

void ViewState::followScene(const PlanPtr& plan)
{
    const PlanPtr before = std::exchange(m_plan, plan);
    // A share was chosen for its reader, and means nothing once another word stands there.
    const Stack stack = m_view.head.stack;
    if (const Page* shown = pageNamed(m_pages, *plan, m_view.page); shown && shown->showsArcs
        && !sameWord(before->tokensOf(stack).value(m_focus.reader), plan->tokensOf(stack).value(m_focus.reader)))
        releaseSelection();
    m_suggestionIsOld = m_suggestionIsOld || (!m_selectedByUser && before->first != plan->first);
    m_hiddenColumnsIn[before->scene.model] = m_view.hiddenColumns;
    m_view.hiddenColumns = m_hiddenColumnsIn.value(plan->scene.model);
    // The first column is hidden for its place, and any other for its token.
    std::erase_if(m_view.hiddenColumns,
                  [&](int col) { return col > 0 && !sameWord(before->first.value(col), plan->first.value(col)); });
    fit();
    Q_EMIT changed();
}

void ViewState::change(const std::function<void(View&)>& adjust)
{
    m_lastPage = m_view.page == matrixPage ? m_lastPage : m_view.page;
    adjust(m_view);
    fit();
    Q_EMIT changed();
}

void ViewState::showPage(const QString& name)
{
    m_inspecting = false;
    change([&](View& view) {
        if (std::exchange(view.page, name) != name)
            view.step.reset();
        followSubject();
    });
}

void ViewState::followSubject()
{
    const Page* shown = pageNamed(m_pages, plan(), m_view.page);
    if (!shown || shown->name == matrixPage)
        return;
    std::optional<Cell>& selection = m_view.selection;
    if (const std::optional<Cell> before = std::exchange(m_setAside, std::nullopt); before && plan().has(*before))
        selection = before;
    const auto belongs = [&](Stage stage) { return stage == shown->subject || shown->isHomeOf(plan(), stage); };
    if (shown->subject && selection && !belongs(selection->matrix.stage))
        m_setAside = std::exchange(selection, Cell{m_view.head[*shown->subject], m_focus.reader, 0});
}

void ViewState::toggleEnlarged()
{
    showPage(QString(m_view.page == matrixPage ? m_lastPage : matrixPage));
}

bool ViewState::showHeadIfAny(const HeadId& head)
{
    const bool has = plan().catalog.has(head);
    if (has)
        showHead(head);
    return has;
}

void ViewState::showHead(const HeadId& head)
{
    change([&](View& view) {
        view.head = head;
        m_setAside.reset();
        if (!view.selection)
            return;
        view.selection->matrix = head[view.selection->matrix.stage];
        if (!plan().has(*view.selection))
            view.selection = Cell{head[Stage::Shares]};
    });
}

void ViewState::select(const Cell& cell)
{
    m_selectedByUser = true;
    m_finding.reset();
    m_suggestionIsOld = false;
    m_setAside.reset();
    m_focus.moreReaders.clear();
    Q_EMIT selected();
    change([&](View& view) {
        view.selection = cell;
        view.systemTurn = view.systemTurn || isFolded(plan(), view, cell);
        const HeadId place = cell.matrix.place;
        if (cell.matrix.scope() >= Scope::Layer)
            view.head = {place.stack, place.layer, cell.matrix.scope() == Scope::Head ? place.head : view.head.head};
    });
}

void ViewState::suggest(const Cell& cell)
{
    m_selectedByUser = m_suggestionIsOld = false;
    m_setAside.reset();
    change([&](View& view) {
        view.selection = cell;
        fit();
        followSubject();
    });
}

void ViewState::inspect(const Cell& cell)
{
    m_inspecting = true;
    select(cell);
}

void ViewState::inspect(const FindingPtr& finding)
{
    m_inspecting = true;
    m_finding = finding;
    change([&](View& view) { view.page = finding->page; });
}

void ViewState::stopInspecting()
{
    m_inspecting = false;
    Q_EMIT changed();
}

void ViewState::toggleColumn(int col)
{
    change([col](View& view) {
        if (view.hiddenColumns.erase(col) == 0)
            view.hiddenColumns.insert(col);
    });
}

void ViewState::toggleExtraReader(int row)
{
    if (row != m_focus.reader && !m_focus.moreReaders.removeOne(row))
        m_focus.moreReaders << row;
    Q_EMIT changed();
}

void ViewState::setReach(Reach reach)
{
    m_reach = reach;
    Q_EMIT changed();
}

MatrixId ViewState::reached(MatrixId id) const
{
    const Architecture& model = plan().architecture();
    const bool byArcs = id.stage == Stage::Mask || id.stage == Stage::Scale;
    const Reach reach = !page().showsArcs ? m_reach : byArcs ? m_view.arcs : Reach::Head;
    if (id.scope() == Scope::Head && reach != Reach::Head && model.heads > 1)
        id.place.head = every;
    if (id.scope() >= Scope::Layer && reach == Reach::Model && model.layersOf(id.place.stack) > 1)
        id.place.layer = every;
    return id;
}

void ViewState::fit()
{
    m_view = fitted(m_pages, plan(), m_view);
    const Entry shares = plan().catalog.at(m_view.head[Stage::Shares]);
    if (m_view.selection) {
        const Cell cell = *m_view.selection;
        const Entry entry = plan().catalog.at(cell.matrix);
        if (entry.rows == shares.rows && !Architecture::isKeyOrValue(cell.matrix.stage))
            m_focus.reader = cell.row;
        else if (entry.rows == shares.cols)
            m_focus.source = cell.row;
        if (entry.cols == shares.cols)
            m_focus.source = cell.col;
    }
    const int first = foldedTokens(plan(), m_view);
    m_focus.reader = std::clamp(m_focus.reader, first, std::max(shares.rows.size - 1, first));
    m_focus.source = std::clamp(m_focus.source, first, std::max(shares.cols.size - 1, first));
    m_focus.moreReaders.removeIf([&](int row) { return row >= shares.rows.size; });
}

} // namespace lab
