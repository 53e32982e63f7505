// Takes a student through a lesson: opens each step's scene, watches its task, and judges its answers.
#pragma once

#include "core/teaching/checking.h"
#include "core/teaching/practice.h"
#include "ui/document/side_job.h"
#include "ui/document/workspace.h"
#include "ui/teaching/assignment_work.h"

namespace lab {

class ModelLoader;
class DocumentSaver;

class LessonPlayer : public QObject {
    Q_OBJECT

public:
    struct Feedback {
        enum Kind : std::uint8_t { None, Right, Wrong, Note };
        Kind kind = None;
        QString heading;
        QString text;
    };
    /// The open step, with the engine's numbers in its texts. But for titles and headings, they are Markdown if the
    /// lesson's are.
    struct Shown {
        QString title;
        QString text;
        QString prompt;
        QStringList choices;
        std::vector<Cell> asked;          ///< the question's cells, or those of a step before it
        std::vector<Quantity> quantities; ///< in place of cells
        std::vector<bool> right;          ///< of the last answer
        int chosen = -1;
        Feedback feedback;
        bool finished = false;
    };

    struct Origin {
        FileVersion file;
        QString progress;     ///< what progress is kept under: the file's path, or all the text of a link's lesson
        QString source;       ///< the path or the link
        QString student;      ///< who does an assignment
        bool isTried = false; ///< from the editor. Unsaved work then stays one undo step away, and nothing is asked
    };

    LessonPlayer(Workspace& workspace, ModelLoader& loader, DocumentSaver& saver, QObject* parent);

    /// Goes on from where the student left the lesson. With no origin, nothing is remembered. Nothing
    /// happens, and `then` isn't called, if the user would rather keep unsaved work.
    void start(const Lesson& lesson, const Origin& origin, std::optional<int> step = std::nullopt,
               const std::function<void()>& then = {});
    /// Without a seed, at the problem where the student stopped.
    void startPractice(std::optional<int> wanted = std::nullopt, Practice practice = Practice::Attention);
    void close();

    bool isOpen() const { return !m_lesson.steps.empty(); }
    /// It is open, and no other scene has taken its place.
    bool isPlaying() const { return isOpen() && !m_waiting; }
    /// It is at a task or a question.
    bool isAsking() const { return isPlaying() && (step().task || step().question); }
    bool isPractice() const { return m_practiceSeed.has_value(); }
    Practice practice() const { return m_practice; }
    bool isTried() const { return m_origin.isTried; }
    /// As it was written, and not with this student's numbers.
    const Lesson& lesson() const { return m_lesson; }
    /// Of an assignment.
    const std::optional<AssignmentWork>& work() const { return m_work; }
    /// The file of the lesson that was last started, if it came from one.
    const FileVersion& file() const { return m_origin.file; }
    const QString& source() const { return m_origin.source; }
    int count() const { return static_cast<int>(m_lesson.steps.size()); }
    int index() const { return m_index; }
    const Step& step() const { return m_steps[m_index]; }
    const Shown& shown() const { return m_shown; }
    bool isPassed(int index) const { return m_passed.contains(index); }
    /// The step's scene, once it is open.
    const PlanPtr& plan() const { return m_plan; }
    bool isReady() const { return m_sheet.has_value(); }
    /// Whether the window shows other numbers than those of the step.
    bool isAway() const;
    /// Whether another scene has been opened in its place. The lesson then waits, and says nothing about the screen.
    bool isWaiting() const { return m_waiting; }

    void goTo(int index);
    /// After the last step: another problem, or the end.
    void next();
    /// An assignment keeps what has been typed, even if it is never checked.
    void type(const QStringList& typed);
    /// What it has kept for the fields that are shown.
    QStringList typedBefore() const;
    void answer(const QStringList& typed);
    void choose(int choice);
    /// Whether there is an answer that `showMe` would give, and hasn't yet been asked to.
    bool canShow() const { return isAsking() && isReady() && !m_shown.finished && !m_helped && !m_work; }
    void showMe();

Q_SIGNALS:
    void changed();
    void ended();
    void handInWanted();
    /// "Show me" of a task that is done with a button.
    void pressWanted();

private:
    void askBeforeLosing(const std::function<void()>& then);
    void open(int index);
    /// In an assignment, the answers of other steps that are still open stay hidden too.
    void lock(std::set<MatrixId> matrices, bool quantities);
    bool asksTheQuestion() const;
    void answerAsBefore();
    void openScene(const PlanPtr& opened);
    void wait();
    void follow();
    void fillTexts();
    void workOutStep(const Trace& previous);
    void ask(const std::vector<Cell>& cells, const QString& prompt);
    void take(const Verdict& verdict, const QStringList& typed);
    void finish(const Feedback& feedback);
    void remember() const;
    QString filled(const QString& text) const;
    QString revealed(const QString& text) const;
    /// One of the program's own messages, as a text of this lesson.
    QString asText(const QString& message) const;

    Workspace& m_workspace;
    ModelLoader& m_loader;
    DocumentSaver& m_saver;
    SideJob* m_job;
    Lesson m_lesson;
    std::vector<Step> m_steps; ///< with this student's numbers
    std::optional<AssignmentWork> m_work;
    Origin m_origin;
    std::optional<int> m_practiceSeed;
    Practice m_practice = Practice::Attention;
    QSet<int> m_passed;
    int m_index = 0;
    PlanPtr m_plan;
    bool m_workingOut = false;
    bool m_opening = false;
    bool m_waiting = false;
    bool m_helped = false; ///< by "Show me", so that the step doesn't count as passed
    HiddenCells m_hiddenInTexts;
    std::optional<Sheet> m_sheet; ///< of the step's own scene, wherever the student has wandered
    Shown m_shown;
};

} // namespace lab
