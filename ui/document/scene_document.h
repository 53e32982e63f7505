// The open scene, with what is pinned beside it and what is hidden in it.
#pragma once

#include "core/editing/changes.h"
#include "ui/document/document.h"
#include "ui/document/messages.h"

namespace lab {

class SceneDocument : public Document {
    Q_OBJECT

public:
    using Changer = std::function<Change(const Plan&)>;

    explicit SceneDocument(Messages& messages);

    /// Starts afresh, with no history.
    void open(const Change& scene, const FileVersion& file = {}, State state = Saved);
    bool isOpen() const { return m_work.plan != nullptr; }

    /// The scene as it is now, without a view, a pin or hidden cells.
    const Plan& plan() const { return *m_work.plan; }
    const PlanPtr& sharedPlan() const { return m_work.plan; }
    const std::shared_ptr<const Scene>& pinned() const { return m_work.pinned; }
    const HiddenCells& hidden() const { return m_work.hidden; }
    /// All of it, as a file holds it.
    Scene sceneWith(const View& view) const;

    /// Each is one undo step. If `changer` throws an Error, the scene stays as it was and the user is told why.
    bool apply(const QString& label, const Changer& changer, int mergeKey = neverMerges);
    bool changeSettings(const std::function<void(Settings&)>& adjust);
    void removeEdit(int index);
    /// Keystrokes merge, and an edit dropped by one of them returns if the text does. A chat's second text is its
    /// system turn.
    bool type(const QString& text, const QString& secondText);
    void endTyping() { m_typingFrom.reset(); }
    void setPinned(const QString& label, std::shared_ptr<const Scene> scene);
    void setHidden(const QString& label, const HiddenCells& hidden);
    /// Takes a whole scene, with its view, its pin and its hidden cells.
    void replace(const QString& label, const PlanPtr& plan);
    /// Opens a scene that belongs to no file. Unsaved work stays one undo step away.
    void showKeepingWork(const QString& label, const PlanPtr& plan, State state);

    /// Everything between these merges into one undo step.
    void beginDrag();
    void endDrag();
    void cancelDrag();
    bool isDragging() const { return m_draggedFrom != nullptr; }

    Messages& messages() const { return m_messages; }

Q_SIGNALS:
    /// A whole scene has been taken, and this is the view that came with it. It is sent before `changed`.
    void viewGiven(const lab::View& view);
    void dragEnded();

private:
    struct Work {
        PlanPtr plan;
        std::shared_ptr<const Scene> pinned;
        HiddenCells hidden;

        static Work of(const PlanPtr& whole);
        bool operator==(const Work& other) const;
    };

    Messages& m_messages;
    Work m_work;
    PlanPtr m_draggedFrom;
    int m_dragKey = neverMerges;
    PlanPtr m_typingFrom;
    PlanPtr m_typedTo;
    int m_typingKey = neverMerges;
};

} // namespace lab
