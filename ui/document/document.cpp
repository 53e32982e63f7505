#include "ui/document/document.h"

#include "core/base/error.h"
#include "core/base/ranking.h"
#include "core/explanation/words.h"
#include "core/files/scene_file.h"

namespace lab {
namespace {

/// The column that a row of the shares in view reads most, unless that is a secret.
int largestInRow(const Snapshot& snapshot, const View& view, int row)
{
    const MatrixId id = view.head[Stage::Shares];
    const Grid grid = snapshot.grid(id);
    if (row >= grid.rows() || grid.cols() == 0 || view.veil.hides(id))
        return 0;
    return largestFirst(grid.cols(), 1, [&](int col) { return grid.rough(row, col); }).front();
}

} // namespace

/// The only undo command: it swaps one scene for another.
class Document::Swap : public QUndoCommand {
public:
    Swap(Document& document, const QString& label, PlanPtr after, int mergeKey)
        : QUndoCommand(label.simplified().replace(u'&', "&&")) // the label goes into a menu
        , m_document(document)
        , m_before(document.m_plan)
        , m_after(std::move(after))
        , m_mergeKey(mergeKey)
    {
    }

    void redo() override { show(m_after); }
    void undo() override
    {
        m_document.endTyping();
        show(m_before);
    }
    int id() const override { return m_mergeKey; }
    bool mergeWith(const QUndoCommand* other) override
    {
        m_after = dynamic_cast<const Swap&>(*other).m_after;
        setText(other->text());
        setObsolete(m_after->scene == m_before->scene);
        return true;
    }

private:
    void show(const PlanPtr& plan)
    {
        if (plan->scene.model != m_document.m_plan->scene.model)
            swapHidden(m_document.m_view);
        m_document.setPlan(plan);
    }

    /// What the user has hidden stays with its model. The locked covers of an open question are the lesson's to move.
    void swapHidden(View& view)
    {
        Veil left = view.veil;
        std::erase_if(left.covers, [](const auto& entry) { return entry.second.locked; });
        std::erase_if(view.veil.covers, [](const auto& entry) { return !entry.second.locked; });
        view.veil.covers.merge(m_otherVeil.covers);
        m_otherVeil = left;
        std::swap(view.hideFirst, m_otherHidesFirst);
    }

    Document& m_document;
    PlanPtr m_before;
    PlanPtr m_after;
    int m_mergeKey;
    Veil m_otherVeil; ///< of the model that isn't shown, where the step changes the model
    bool m_otherHidesFirst = false;
};

Document::Document(QObject* parent) : QObject(parent)
{
    m_staleTimer.setSingleShot(true);
    m_staleTimer.setInterval(150); // sooner than this, dimming would only flicker
    connect(&m_staleTimer, &QTimer::timeout, this, [this] {
        m_stale = true;
        announce();
    });
    connect(&m_evaluator, &Evaluator::published, this, &Document::onPublished);
    connect(&m_evaluator, &Evaluator::progressed, this, &Document::progressed);
    connect(&m_evaluator, &Evaluator::finished, this, [this] { Q_EMIT progressed({}, 1); });
    connect(&m_evaluator, &Evaluator::failed, this, [this](const QString& message) {
        m_stale = true;
        m_refusal = message;
        announce();
    });
}

void Document::open(const Change& scene, const QString& path, State state)
{
    m_scratch = state == Scratch;
    m_path = path;
    m_view = scene.plan->scene.view;
    m_savedPin = m_view.pinned;
    m_focus = {};
    m_selectedByUser = m_view.selection.has_value();
    m_plan = nullptr;
    m_dragFrom = m_typingFrom = nullptr;
    m_history.clear();
    setPlan(scene.plan);
    m_notices = scene.notices;
    if (state == Unsaved)
        m_history.resetClean();
    Q_EMIT changed();
}

bool Document::isModified() const
{
    const auto holdsOtherWork = [this](Scene pinned) {
        pinned.view = m_plan->scene.view;
        return pinned != m_plan->scene;
    };
    const bool newPin = m_plan && m_view.pinned && m_view.pinned != m_savedPin && holdsOtherWork(*m_view.pinned);
    return !m_scratch && (!m_history.isClean() || newPin);
}

Scene Document::sceneAsShown() const
{
    Scene scene = m_plan->scene;
    scene.view = m_view;
    scene.view.veil.unlock();
    scene.revision = m_plan->model->revision;
    return scene;
}

void Document::save(const QString& path)
{
    saveScene(sceneAsShown(), path);
    m_path = path;
    markSaved();
}

void Document::endScratch()
{
    if (m_scratch)
        markSaved();
}

void Document::markSaved()
{
    m_scratch = false;
    m_savedPin = m_view.pinned;
    endTyping();
    m_history.setClean();
    Q_EMIT changed();
}

bool Document::attempt(const std::function<void()>& action)
{
    const QString failure = failureOf(action);
    if (!failure.isEmpty())
        refuse(failure);
    return failure.isEmpty();
}

void Document::push(const QString& label, const Change& change, int mergeKey)
{
    if (change.plan->scene != m_plan->scene)
        m_history.push(new Swap(*this, label, change.plan, mergeKey));
    else if (m_refusal.isEmpty())
        return;
    m_refusal.clear();
    m_notices = change.notices;
    Q_EMIT changed();
}

bool Document::apply(const QString& label, const Changer& changer, int mergeKey)
{
    endTyping();
    return attempt([&] { push(label, changer(*m_plan), isDragging() ? m_gesture : mergeKey); });
}

bool Document::edit(QList<Edit> edits)
{
    for (Edit& one : edits)
        one.at = reached(one.at);
    endTyping();
    return attempt([&] {
        const Change change = withEdits(*m_plan, edits);
        push(describe(*m_plan, edits.last()), change, isDragging() ? m_gesture : neverMerges);
    });
}

bool Document::setCell(const Cell& cell, double value)
{
    if (m_view.veil.hides(cell)) { // the score that a share takes would tell what it was
        refuse(tr("This number is hidden, so it can’t be changed yet."));
        return false;
    }
    if (cell.matrix.nature() != Nature::Derived)
        return edit(
            {cell.matrix.stage == Stage::Scale ? Edit{.at = cell.matrix, .value = value} : Edit::ofCell(cell, value)});

    // A share is set through its row's scores and the scale, so those have to be the scene's. During a drag only
    // this cell's own score can be behind, and that plays no part.
    if (!m_snapshot || !(isCurrent() || (isDragging() && m_dragStartedCurrent))
        || !m_snapshot->now.isReady(cell.matrix)) {
        refuse(tr("This number follows from others that are still being computed. Try again in a moment."));
        return false;
    }
    bool done = false;
    attempt([&] { done = edit({editFor(m_snapshot->now, cell, value)}); });
    return done;
}

bool Document::setCell(const Cell& cell, const QString& typed)
{
    bool done = false;
    attempt([&] { done = setCell(cell, parseNumber(typed)); });
    return done;
}

void Document::removeEdit(int index)
{
    if (index >= 0 && index < m_plan->scene.edits.size())
        apply(tr("Remove an edit"), [index](const Plan& plan) { return withoutEdit(plan, index); });
}

bool Document::changeSettings(const std::function<void(Settings&)>& adjust)
{
    Settings settings = m_plan->scene.settings;
    adjust(settings);
    return apply(tr("Change a setting"), [&](const Plan& plan) { return withSettings(plan, settings); });
}

bool Document::type(const QString& text, const QString& secondText)
{
    if (!m_typingFrom) {
        m_typingFrom = m_plan;
        ++m_gesture;
    }
    return attempt([&] { push(tr("Type"), withText(*m_typingFrom, text, secondText), m_gesture); });
}

void Document::beginDrag()
{
    endTyping();
    m_dragFrom = m_plan;
    m_dragStartedCurrent = isCurrent();
    ++m_gesture;
}

void Document::endDrag()
{
    if (std::exchange(m_dragFrom, nullptr))
        announce(); // colours and axes may take their new ranges
}

void Document::cancelDrag()
{
    if (m_dragFrom)
        push({}, {m_dragFrom}, m_gesture);
    endDrag();
}

void Document::setReach(Reach reach)
{
    m_reach = reach;
    Q_EMIT changed();
}

MatrixId Document::reached(MatrixId id) const
{
    const Architecture& model = m_plan->architecture();
    if (id.scope() == Scope::Head && m_reach != Reach::Head && model.heads > 1)
        id.place.head = every;
    if (id.scope() >= Scope::Layer && m_reach == Reach::Model && model.layersOf(id.place.stack) > 1)
        id.place.layer = every;
    return id;
}

void Document::setPlan(PlanPtr plan)
{
    m_reselect = m_reselect || (m_plan && !m_selectedByUser && m_plan->first != plan->first);
    m_plan = std::move(plan);
    m_view = fitted(*m_plan, m_view);
    m_refusal.clear();
    m_notices.clear();
    followSelection();
    evaluate();
    Q_EMIT changed();
}

void Document::setStopped(bool stopped)
{
    if (stopped)
        m_evaluator.cancel();
    else
        evaluate();
    m_stopped = stopped;
}

void Document::evaluate()
{
    m_stopped = false;
    m_evaluator.request(m_plan, m_view);
    if (!m_staleTimer.isActive())
        m_staleTimer.start();
}

void Document::onPublished(const Snapshot& snapshot)
{
    m_snapshot = snapshot;
    const bool current = isCurrent();
    m_stale = m_stale && !current;
    if (current)
        m_staleTimer.stop();
    else
        m_staleTimer.start();

    if (const Grid shares = snapshot.grid(m_view.head[Stage::Shares]);
        current && (!m_view.selection || m_reselect) && shares.rows() > 0 && shares.cols() > 0) {
        m_selectedByUser = m_reselect = false;
        // The row that the prediction is made from; failing that the second, since the first often has no choice.
        const bool predicts = !m_plan->predicted.isEmpty() && m_view.head.stack == m_plan->predictingStack();
        const int row = predicts ? m_plan->predicted.first() : std::min(1, shares.rows() - 1);
        m_view.selection = Cell{m_view.head[Stage::Shares], row, largestInRow(snapshot, m_view, row)};
        followSelection();
    }
    if (m_snapshot->serves(m_view))
        m_snapshot->view = m_view;
    else if (current && !m_selectedByUser && m_view.head == m_snapshot->view.head)
        m_snapshot->view.selection = m_view.selection;
    announce();
}

void Document::changeView(const std::function<void(View&)>& adjust)
{
    View view = m_view;
    m_lastPage = view.page == Page::Matrix ? m_lastPage : view.page;
    adjust(view);
    m_view = fitted(*m_plan, view);
    followSelection();
    if (m_snapshot && m_snapshot->serves(m_view))
        m_snapshot->view = m_view;
    if (!m_snapshot || m_snapshot->view != m_view
        || m_evaluator.isBusy()) // a run for another view must not have the last word
        evaluate();
    announce();
}

void Document::announce()
{
    Q_EMIT changed();
    Q_EMIT repaintDue();
}

void Document::showHead(const HeadId& head)
{
    changeView([&](View& view) {
        view.head = head;
        if (!view.selection)
            return;
        view.selection->matrix = head[view.selection->matrix.stage];
        if (!m_plan->has(*view.selection))
            view.selection = Cell{head[Stage::Shares]};
    });
}

void Document::select(const Cell& cell)
{
    m_selectedByUser = true;
    m_reselect = false;
    m_focus.moreReaders.clear();
    if (!m_stale)
        m_refusal.clear();
    changeView([&](View& view) {
        view.selection = cell;
        const HeadId place = cell.matrix.place;
        if (cell.matrix.scope() >= Scope::Layer)
            view.head = {place.stack, place.layer, cell.matrix.scope() == Scope::Head ? place.head : view.head.head};
    });
}

void Document::selectReader(int row)
{
    select({m_view.head[Stage::Shares], row, m_snapshot ? largestInRow(*m_snapshot, m_view, row) : 0});
}

void Document::toggleExtraReader(int row)
{
    if (row != m_focus.reader && !m_focus.moreReaders.removeOne(row))
        m_focus.moreReaders << row;
    announce();
}

void Document::followSelection()
{
    const Entry shares = m_plan->catalog.at(m_view.head[Stage::Shares]);
    if (m_view.selection) {
        const Cell cell = *m_view.selection;
        const Entry entry = m_plan->catalog.at(cell.matrix);
        if (entry.rows == shares.rows && !Architecture::isKeyOrValue(cell.matrix.stage))
            m_focus.reader = cell.row;
        else if (entry.rows == shares.cols)
            m_focus.source = cell.row;
        if (entry.cols == shares.cols)
            m_focus.source = cell.col;
    }
    m_focus.reader = std::clamp(m_focus.reader, 0, std::max(shares.rows.size - 1, 0));
    m_focus.source = std::clamp(m_focus.source, 0, std::max(shares.cols.size - 1, 0));
    m_focus.moreReaders.removeIf([&](int row) { return row >= shares.rows.size; });
}

void Document::refuse(const QString& reason)
{
    m_refusal = reason;
    Q_EMIT changed();
}

void Document::tell(const QString& notice)
{
    if (!m_stale)
        m_refusal.clear();
    m_notices = {notice};
    Q_EMIT changed();
}

} // namespace lab
