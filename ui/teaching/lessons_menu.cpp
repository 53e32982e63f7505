#include "ui/teaching/lessons_menu.h"

#include "core/base/json.h"
#include "core/teaching/lesson_file.h"
#include "core/teaching/lesson_rules.h"
#include "core/teaching/practice_lesson.h"
#include "ui/files/model_loader.h"
#include "ui/teaching/grade_dialog.h"
#include "ui/teaching/lesson_editor.h"
#include "ui/widgets/dialogs.h"

#include <QDate>
#include <QFileInfo>
#include <QInputDialog>

namespace lab {

LessonsMenu::LessonsMenu(Teaching& teaching, Workspace& workspace, ModelLoader& loader, QWidget* parent)
    : QMenu(tr("&Lessons"), parent)
    , m_teaching(teaching)
    , m_workspace(workspace)
    , m_loader(loader)
{
    addLessons();
    addSeparator();
    addAction(tr("Present the 90-minute &class"), this, [this] {
        m_teaching.open(classPath, {}, [this] {
            Q_EMIT m_teaching.presentWanted();
            if (m_teaching.player().index() > 0)
                m_workspace.messages.tell(tr("The class goes on where you left it. The Home key goes to its start."));
        });
    })->setObjectName("class");
    addAction(tr("&Download the class’s models beforehand…"), this, [this] {
        const auto confirm = [this] {
            showNote(m_teaching.window(), tr("The class"),
                     tr("All the models of the class are on this computer. It needs no network."));
        };
        m_loader.downloadThen(missingModels(loadLesson(classPath)), confirm);
    })->setObjectName("downloadClass");
    addSeparator();
    addAuthoring();
    addAssignments();
}

void LessonsMenu::addLessons()
{
    addAction(tr("The one-minute &tour"), this, [this] { m_teaching.open(tourPath, 0); })->setObjectName("tour");
    addSeparator();
    QMenu* part = this; // the whole list is too long for a projector
    for (const QString& path : bundledLessons()) {
        if (path == lessonsOnRunning().first())
            part = addMenu(tr("Attention as it is &run today"));
        QAction* action = part->addAction(QString(), this, [this, path] { m_teaching.open(path); });
        action->setObjectName(QFileInfo(path).baseName());
        connect(this, &QMenu::aboutToShow, action, [action, path] {
            const JsonValue lesson = readJsonFile(path);
            const qsizetype steps = std::ssize(lesson["steps"].items());
            const qsizetype passed = Progress::in(path).passed.size();
            action->setText(lesson["title"].toString() + u'\t'
                            + (passed >= steps  ? tr("done")
                                   : passed > 0 ? tr("%1 of %2").arg(passed).arg(steps)
                                                : QString()));
        });
    }
    addAction(tr("&Practice: endless problems"), this, [this] {
        m_teaching.player().startPractice();
    })->setObjectName("practice");
    part->addAction(tr("Practice: the cache, and &blocks"), this,
                    [this] { m_teaching.player().startPractice({}, Practice::CacheAndBlocks); })
        ->setObjectName("practiceRunning");
}

void LessonsMenu::addAuthoring()
{
    addAction(tr("&Add this view as a step"), this, [this] {
        m_teaching.editor().addView();
        if (m_teaching.player().isOpen())
            m_teaching.player().close();
    })->setObjectName("addView");
    QAction* change = addAction(tr("&Edit this lesson"), this, [this] {
        if (m_teaching.editor().isOpen()
            && m_teaching.player().lesson() == m_teaching.editor().document().lesson()) // it is being tried
            m_teaching.player().close();
        else
            m_teaching.editor().edit(m_teaching.player().lesson(),
                                     m_teaching.player().file().path.startsWith(u':') ? FileVersion()
                                                                                      : m_teaching.player().file());
    });
    change->setObjectName("editLesson");
    connect(&m_teaching, &Teaching::rearranged, change,
            [this, change] { change->setEnabled(m_teaching.player().isOpen()); });
    change->setEnabled(false);
}

void LessonsMenu::assignPractice(Practice practice)
{
    auto* dialog = new QInputDialog(m_teaching.window());
    dialog->setWindowTitle(tr("Set an assignment"));
    dialog->setLabelText(tr("How many problems? Each student gets other numbers."));
    dialog->setIntRange(1, 30);
    dialog->setIntValue(3);
    connect(dialog, &QInputDialog::intValueSelected, this, [this, practice](int count) {
        const QString title = tr("Homework of %1").arg(QDate::currentDate().toString(Qt::ISODate));
        m_teaching.editor().edit(practiceAssignment(title, count, practice), {}, Document::Unsaved);
    });
    openDialog(dialog);
}

void LessonsMenu::showGrades()
{
    if (!m_grades) {
        m_grades = new GradeDialog(m_workspace.results, m_teaching.window());
        connect(m_grades, &GradeDialog::presentWanted, this, [this](Lesson lesson, int step) {
            lesson.assignment.reset(); // with the teacher's own numbers, and with Show me
            m_teaching.player().start(lesson, {}, step, [this] { Q_EMIT m_teaching.presentWanted(); });
        });
    }
    if (const std::optional<Lesson> lesson = m_teaching.lessonInView(); lesson && lesson->assignment)
        m_grades->setLesson(*lesson);
    m_grades->open();
}

void LessonsMenu::addAssignments()
{
    QMenu* set = addMenu(tr("&Set an assignment"));
    QAction* own = set->addAction(tr("From this &lesson"), this, [this] {
        const auto assign = [](Lesson& lesson) { lesson.assignment = lesson.assignment.value_or(Assignment()); };
        if (m_teaching.isDraftInView()) {
            m_teaching.editor().document().apply(tr("Set an assignment"), assign);
            m_teaching.player().close();
        } else if (std::optional<Lesson> lesson = m_teaching.lessonInView()) {
            assign(*lesson);
            m_teaching.editor().edit(*lesson, {}, Document::Unsaved);
        }
    });
    own->setObjectName("assignLesson");
    connect(&m_teaching, &Teaching::rearranged, own,
            [this, own] { own->setEnabled(m_teaching.editor().isOpen() || m_teaching.player().isPlaying()); });
    own->setEnabled(false);
    set->addAction(tr("&Practice problems…"), this, [this] { assignPractice(Practice::Attention); })
        ->setObjectName("assignPractice");
    set->addAction(tr("Problems on the &cache and blocks…"), this,
                   [this] { assignPractice(Practice::CacheAndBlocks); });
    addAction(tr("&Grade an assignment…"), this, &LessonsMenu::showGrades)->setObjectName("grade");
}

} // namespace lab
