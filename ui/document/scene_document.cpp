#include "ui/document/scene_document.h"

#include "core/base/text.h"

namespace lab {

SceneDocument::Work SceneDocument::Work::of(const PlanPtr& whole)
{
    const Scene& scene = whole->scene;
    if (scene.view == View() && scene.hidden.isEmpty() && !scene.pinned)
        return {whole};
    const auto bare = std::make_shared<Plan>(*whole);
    bare->scene.view = {};
    return {bare, std::exchange(bare->scene.pinned, {}), std::exchange(bare->scene.hidden, {})};
}

bool SceneDocument::Work::operator==(const Work& other) const
{
    return plan->scene == other.plan->scene && pinned == other.pinned && hidden == other.hidden;
}

SceneDocument::SceneDocument(Messages& messages) : m_messages(messages)
{
    connect(this, &Document::changed, this, [this] { m_messages.tell(QStringList()); });
}

void SceneDocument::open(const Change& scene, const FileVersion& file, State state)
{
    m_work = Work::of(scene.plan);
    m_draggedFrom = m_typingFrom = nullptr;
    Q_EMIT viewGiven(scene.plan->scene.view);
    restart(file, state);
    if (!scene.notices.isEmpty())
        m_messages.tell(scene.notices);
}

Scene SceneDocument::sceneWith(const View& view) const
{
    Scene scene = plan().scene;
    scene.revision = plan().model->revision;
    scene.view = view;
    scene.hidden = hidden();
    scene.pinned = pinned();
    return scene;
}

bool SceneDocument::apply(const QString& label, const Changer& changer, int mergeKey)
{
    return m_messages.attempt([&] {
        const Change change = changer(plan());
        Work after{Work::of(change.plan).plan, pinned(), hidden()};
        // What is hidden stays with its model, and undo brings it back.
        std::erase_if(after.hidden.matrices, [&](const auto& entry) {
            return after.plan->scene.model != plan().scene.model || !after.plan->catalog.has(entry.first);
        });
        const bool changes = after != m_work;
        push(label, m_work, after, isDragging() ? m_dragKey : mergeKey);
        if (!changes)
            m_messages.refuse({});
        else if (!change.notices.isEmpty())
            m_messages.tell(change.notices);
    });
}

bool SceneDocument::changeSettings(const std::function<void(Settings&)>& adjust)
{
    Settings settings = plan().scene.settings;
    adjust(settings);
    return apply(tr("Change a setting"), [&](const Plan& now) { return withSettings(now, settings); });
}

void SceneDocument::removeEdit(int index)
{
    if (index >= 0 && index < plan().scene.edits.size())
        apply(tr("Remove an edit"), [index](const Plan& now) { return withoutEdit(now, index); });
}

bool SceneDocument::type(const QString& text, const QString& secondText)
{
    if (!m_typingFrom || m_typedTo != sharedPlan()) {
        m_typingFrom = sharedPlan();
        m_typingKey = newMergeKey();
    }
    Scene typed = m_typingFrom->scene;
    typed.text = text;
    (typed.chat ? typed.system : typed.secondText) = secondText;
    const bool accepted = apply(tr("Type"), [&](const Plan&) { return withTextOf(*m_typingFrom, typed); }, m_typingKey);
    m_typedTo = sharedPlan();
    return accepted;
}

void SceneDocument::setPinned(const QString& label, std::shared_ptr<const Scene> scene)
{
    push(label, m_work, {sharedPlan(), std::move(scene), hidden()}, neverMerges);
}

void SceneDocument::setHidden(const QString& label, const HiddenCells& hidden)
{
    push(label, m_work, {sharedPlan(), pinned(), hidden}, neverMerges);
}

void SceneDocument::replace(const QString& label, const PlanPtr& plan)
{
    push(label, m_work, Work::of(plan), neverMerges);
    Q_EMIT viewGiven(plan->scene.view);
    Q_EMIT changed();
}

void SceneDocument::showKeepingWork(const QString& label, const PlanPtr& plan, State state)
{
    if (isModified()) {
        forgetFile();
        replace(label, plan);
    } else {
        open({plan}, {}, state);
    }
}

void SceneDocument::beginDrag()
{
    m_draggedFrom = sharedPlan();
    m_dragKey = newMergeKey();
}

void SceneDocument::endDrag()
{
    if (std::exchange(m_draggedFrom, nullptr))
        Q_EMIT dragEnded();
}

void SceneDocument::cancelDrag()
{
    if (isDragging())
        apply({}, [this](const Plan&) { return Change{m_draggedFrom}; });
    endDrag();
}

} // namespace lab
