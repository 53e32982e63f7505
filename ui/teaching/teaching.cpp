#include "ui/teaching/teaching.h"

#include "core/base/json.h"
#include "core/files/link.h"
#include "core/teaching/assignment.h"
#include "core/teaching/lesson_file.h"
#include "core/teaching/practice_lesson.h"
#include "ui/files/model_loader.h"
#include "ui/files/recent_files.h"
#include "ui/files/scene_files.h"
#include "ui/teaching/assignment_dialogs.h"
#include "ui/teaching/grade_dialog.h"
#include "ui/teaching/lesson_editor.h"
#include "ui/teaching/lesson_panel.h"
#include "ui/teaching/spotlight.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/dialogs.h"

#include <QBoxLayout>
#include <QDate>
#include <QFileInfo>
#include <QInputDialog>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QSettings>

namespace lab {

Lesson loadLesson(const QString& path, Pages pages)
{
    Lesson lesson = loadLesson(path);
    for (qsizetype index = 0; const Step& step : lesson.steps) {
        within(sourceName(path) + ": steps[" + num(index++) + u']', [&] {
            checkPage(pages, step.scene);
            if (step.task)
                checkPage(pages, withChange(step.scene, step.task->change));
        });
    }
    return lesson;
}

Teaching::Teaching(Workspace& workspace, ModelLoader& loader, SceneFiles& files, QWidget* stage)
    : m_workspace(workspace)
    , m_loader(loader)
    , m_player(new LessonPlayer(workspace, loader, files.saver(), this))
    , m_panel(new LessonPanel(workspace, *m_player, loader))
    , m_editor(new LessonEditor(workspace, loader, stage->window()))
    , m_spotlight(new Spotlight(workspace.results, stage))
{
    setLayout(inRow({m_panel, m_editor}));
    layout()->setContentsMargins({});

    connect(m_player, &LessonPlayer::changed, this, &Teaching::refresh);
    connect(m_panel, &LessonPanel::inspectorToggled, this, &Teaching::rearranged);
    connect(m_editor, &LessonEditor::opened, m_player, &LessonPlayer::close);
    connect(m_editor, &LessonEditor::closed, this, &Teaching::refresh);
    connect(m_editor, &LessonEditor::tryWanted, this, [this](int step) {
        m_player->start(m_editor->document().lesson(), {.student = tr("A student"), .isTried = true}, step);
    });
    connect(m_player, &LessonPlayer::handInWanted, this, [this] { handIn(window(), *m_player, m_workspace.messages); });
    connect(&files, &SceneFiles::lessonWanted, this, [this](const QString& path) { open(path); });
    connect(m_player, &LessonPlayer::pressWanted, this, [this] {
        for (QWidget* target : m_spotlight->targets()) {
            if (auto* button = qobject_cast<QPushButton*>(target))
                button->click();
        }
    });
    connect(m_player, &LessonPlayer::ended, this, [this] { // on to the next of the numbered lessons
        const QStringList lessons = bundledLessons();
        if (const qsizetype index = lessons.indexOf(m_player->file().path);
            index >= 0 && index + 1 < lessons.size() && !m_editor->isOpen())
            open(lessons[index + 1]);
    });
    refresh();
}

bool Teaching::isInUse() const
{
    if (!m_player->isOpen())
        return m_editor->isOpen() && !m_presenting;
    return !m_presenting || (!m_player->isWaiting() && (m_player->step().task || m_player->step().question));
}

bool Teaching::isEditing() const
{
    return m_editor->isOpen() && !m_player->isOpen();
}

std::optional<Lesson> Teaching::lessonInView() const
{
    if (m_editor->isOpen())
        return m_editor->document().lesson();
    return m_player->isOpen() && !m_player->isWaiting() ? std::optional(m_player->lesson()) : std::nullopt;
}

void Teaching::setPresenting(bool presenting)
{
    m_presenting = presenting;
    m_panel->setPresenting(presenting);
    refresh();
}

void Teaching::refresh()
{
    m_panel->setVisible(m_player->isOpen());
    m_editor->setVisible(!m_player->isOpen());
    m_spotlight->setNames(m_player->isOpen() && !m_player->isWaiting() ? m_player->step().spotlight : QStringList());
    Q_EMIT rearranged();
}

void Teaching::open(const QString& path, std::optional<int> step, const std::function<void()>& then)
{
    const FileVersion file = FileVersion::at(path);
    Lesson lesson;
    if (const QString cause = failureOf([&] { lesson = loadLesson(path, m_workspace.view.pages()); });
        !cause.isEmpty()) {
        showWarning(window(), tr("The lesson was not opened.") + "\n\n" + cause);
        return;
    }
    const auto start = [=, this](const QString& student) {
        const bool isKnownByText = lesson.assignment || linkKindOf(path);
        const QString progress
            = isKnownByText ? QString::fromUtf8(lessonText(lesson)) + studentKey(student) : file.path;
        m_player->start(lesson, {file, progress, path, student}, step, [file, then] {
            rememberFile(file.path);
            if (then)
                then();
        });
    };
    if (lesson.assignment)
        askForStudent(window(), lesson, start);
    else
        start({});
}

void Teaching::addLessons(QMenu& menu)
{
    menu.addAction(tr("The one-minute &tour"), this, [this] { open(tourPath, 0); })->setObjectName("tour");
    menu.addSeparator();
    QMenu* part = &menu; // the whole list is too long for a projector
    for (const QString& path : bundledLessons()) {
        if (path == lessonsOnRunning().first())
            part = menu.addMenu(tr("Attention as it is &run today"));
        QAction* action = part->addAction(QString(), this, [this, path] { open(path); });
        action->setObjectName(QFileInfo(path).baseName());
        connect(&menu, &QMenu::aboutToShow, action, [action, path] {
            const JsonValue lesson = readJsonFile(path);
            const qsizetype steps = std::ssize(lesson["steps"].items());
            const qsizetype passed = Progress::in(path).passed.size();
            action->setText(lesson["title"].toString() + u'\t'
                            + (passed >= steps  ? tr("done")
                                   : passed > 0 ? tr("%1 of %2").arg(passed).arg(steps)
                                                : QString()));
        });
    }
    menu.addAction(tr("&Practice: endless problems"), this, [this] { m_player->startPractice(); })
        ->setObjectName("practice");
    part->addAction(tr("Practice: the cache, and &blocks"), this,
                    [this] { m_player->startPractice({}, Practice::CacheAndBlocks); })
        ->setObjectName("practiceRunning");
}

void Teaching::addAuthoring(QMenu& menu)
{
    menu.addAction(tr("&Add this view as a step"), this,
                   [this] {
                       m_editor->addView();
                       if (m_player->isOpen())
                           m_player->close();
                   })
        ->setObjectName("addView");
    QAction* change = menu.addAction(tr("&Edit this lesson"), this, [this] {
        if (m_editor->isOpen() && m_player->lesson() == m_editor->document().lesson()) // it is being tried
            m_player->close();
        else
            m_editor->edit(m_player->lesson(),
                           m_player->file().path.startsWith(u':') ? FileVersion() : m_player->file());
    });
    change->setObjectName("editLesson");
    connect(this, &Teaching::rearranged, change, [this, change] { change->setEnabled(m_player->isOpen()); });
    change->setEnabled(false);
}

void Teaching::assignPractice(Practice practice)
{
    auto* dialog = new QInputDialog(window());
    dialog->setWindowTitle(tr("Set an assignment"));
    dialog->setLabelText(tr("How many problems? Each student gets other numbers."));
    dialog->setIntRange(1, 30);
    dialog->setIntValue(3);
    connect(dialog, &QInputDialog::intValueSelected, this, [this, practice](int count) {
        const QString title = tr("Homework of %1").arg(QDate::currentDate().toString(Qt::ISODate));
        m_editor->edit(practiceAssignment(title, count, practice), {}, Document::Unsaved);
    });
    openDialog(dialog);
}

void Teaching::showGrades()
{
    if (!m_grades) {
        m_grades = new GradeDialog(m_workspace.results, window());
        connect(m_grades, &GradeDialog::presentWanted, this, [this](Lesson lesson, int step) {
            lesson.assignment.reset(); // with the teacher's own numbers, and with Show me
            m_player->start(lesson, {}, step, [this] { Q_EMIT presentWanted(); });
        });
    }
    if (const std::optional<Lesson> lesson = lessonInView(); lesson && lesson->assignment)
        m_grades->setLesson(*lesson);
    m_grades->open();
}

void Teaching::addAssignments(QMenu& menu)
{
    QMenu* set = menu.addMenu(tr("&Set an assignment"));
    QAction* own = set->addAction(tr("From this &lesson"), this, [this] {
        const auto assign = [](Lesson& lesson) { lesson.assignment = lesson.assignment.value_or(Assignment()); };
        if (m_editor->isOpen()) {
            m_editor->document().apply(tr("Set an assignment"), assign);
            m_player->close();
        } else if (std::optional<Lesson> lesson = lessonInView()) {
            assign(*lesson);
            m_editor->edit(*lesson, {}, Document::Unsaved);
        }
    });
    own->setObjectName("assignLesson");
    connect(this, &Teaching::rearranged, own,
            [this, own] { own->setEnabled(m_editor->isOpen() || (m_player->isOpen() && !m_player->isWaiting())); });
    own->setEnabled(false);
    set->addAction(tr("&Practice problems…"), this, [this] { assignPractice(Practice::Attention); })
        ->setObjectName("assignPractice");
    set->addAction(tr("Problems on the &cache and blocks…"), this,
                   [this] { assignPractice(Practice::CacheAndBlocks); });
    menu.addAction(tr("&Grade an assignment…"), this, &Teaching::showGrades)->setObjectName("grade");
}

void Teaching::fillMenu(QMenu& menu)
{
    addLessons(menu);
    menu.addSeparator();
    menu.addAction(tr("Present the 90-minute &class"), this,
                   [this] { open(classPath, {}, [this] { Q_EMIT presentWanted(); }); })
        ->setObjectName("class");
    menu.addAction(tr("&Download the class’s models beforehand…"), this,
                   [this] {
                       const auto confirm = [this] {
                           showNote(window(), tr("The class"),
                                    tr("All the models of the class are on this computer. It needs no network."));
                       };
                       m_loader.downloadThen(missingModels(loadLesson(classPath)), confirm);
                   })
        ->setObjectName("downloadClass");
    menu.addSeparator();
    addAuthoring(menu);
    addAssignments(menu);
}

QWidget* Teaching::makeTourOffer()
{
    QPushButton* take = makeButton(tr("Take the one-minute tour"), "takeTour", "accent");
    QPushButton* skip = makeButton(tr("No, thanks"), "skipTour");
    auto* offer = new QFrame;
    offer->setObjectName("offer");
    offer->setLayout(
        inRow({makeLabel(tr(
                   "New here? Every number on this screen can be traced and changed. The tour stays under Lessons.")),
               take, skip},
              0));
    offer->layout()->setContentsMargins(18, 5, 14, 5);
    if (QSettings().value("tourOffered").toBool())
        offer->hide();
    const auto dismiss = [offer] {
        offer->hide();
        QSettings().setValue("tourOffered", true);
    };
    connect(skip, &QPushButton::clicked, offer, dismiss);
    connect(m_player, &LessonPlayer::changed, offer, [offer, dismiss] {
        if (!offer->isHidden())
            dismiss();
    });
    connect(take, &QPushButton::clicked, this, [this] { open(tourPath, 0); });
    return offer;
}

} // namespace lab
