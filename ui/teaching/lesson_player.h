// Takes a learner through a lesson: opens each step's scene, watches its task, and judges its answers.
#pragma once

#include "core/teaching/checking.h"
#include "core/teaching/lesson.h"
#include "ui/document/side_job.h"

namespace lab {

class ModelLoader;
class SceneFiles;

class LessonPlayer : public QObject {
    Q_OBJECT

public:
    struct Feedback {
        enum Kind : std::uint8_t { None, Right, Wrong, Note };
        Kind kind = None;
        QString heading;
        QString text;
    };
    /// The open step, with the engine's numbers in its texts.
    struct Shown {
        QString text;
        QString prompt;
        QStringList choices;
        std::vector<Cell> asked; ///< the question's cells, or those of a step before it
        std::vector<bool> right; ///< of the last answer
        int chosen = -1;
        Feedback feedback;
        bool finished = false;
    };

    LessonPlayer(Document& document, ModelLoader& loader, SceneFiles& files, QObject* parent);

    /// Goes on from where the learner left the lesson of that file. With no `path`, nothing is remembered.
    /// Returns false if the user would rather keep unsaved work.
    bool start(Lesson lesson, const QString& path = {}, std::optional<int> step = std::nullopt);
    /// Without a seed, at the problem where the learner stopped.
    void startPractice(std::optional<int> wanted = std::nullopt);
    void close();

    bool isOpen() const { return !m_lesson.steps.empty(); }
    bool isPractice() const { return m_practiceSeed.has_value(); }
    const Lesson& lesson() const { return m_lesson; }
    /// The file of the lesson that was last started, if it came from one.
    const QString& path() const { return m_path; }
    int count() const { return static_cast<int>(m_lesson.steps.size()); }
    int index() const { return m_index; }
    const Step& step() const { return m_lesson.steps[m_index]; }
    const Shown& shown() const { return m_shown; }
    bool isPassed(int index) const { return m_passed.contains(index); }
    /// The step's scene, once it is open.
    const PlanPtr& plan() const { return m_plan; }
    bool isReady() const { return m_sheet.has_value(); }
    /// Whether the window shows other numbers than those of the step.
    bool isAway() const;
    /// How many steps of the lesson in that file have been passed.
    static int passedIn(const QString& path);

    void goTo(int index);
    /// After the last step: another problem, or the end.
    void next();
    void answer(const QStringList& typed);
    void choose(int choice);
    void showMe();

Q_SIGNALS:
    void changed();
    void ended();
    /// "Show me" of a task that is done with a button.
    void pressWanted(const QStringList& controls);

private:
    void open(int index);
    void follow();
    void workOutStep(const Trace& previous);
    void ask(const std::vector<Cell>& cells, const QString& prompt);
    void take(const Verdict& verdict);
    void finish(const Feedback& feedback);
    void remember() const;
    QString filled(const QString& text) const;

    Document& m_document;
    ModelLoader& m_loader;
    SceneFiles& m_files;
    SideJob* m_job;
    Lesson m_lesson;
    QString m_path;
    std::optional<int> m_practiceSeed;
    QSet<int> m_passed;
    int m_index = 0;
    PlanPtr m_plan;
    bool m_workingOut = false;
    Veil m_hidden;                ///< by the step itself
    std::optional<Sheet> m_sheet; ///< of the step's own scene, wherever the learner has wandered
    Shown m_shown;
};

} // namespace lab
