#include "ui/teaching/teaching.h"

#include "core/files/link.h"
#include "core/teaching/assignment.h"
#include "core/teaching/lesson_file.h"
#include "ui/files/model_loader.h"
#include "ui/files/recent_files.h"
#include "ui/files/scene_files.h"
#include "ui/teaching/assignment_dialogs.h"
#include "ui/teaching/lesson_editor.h"
#include "ui/teaching/lesson_panel.h"
#include "ui/teaching/spotlight.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/dialogs.h"

#include <QBoxLayout>
#include <QLabel>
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

Teaching::Teaching(Workspace& workspace, ModelLoader& loader, SceneFiles& files, QWidget* area)
    : m_workspace(workspace)
    , m_player(new LessonPlayer(workspace, loader, files.saver(), this))
    , m_panel(new LessonPanel(workspace, *m_player, loader))
    , m_editor(new LessonEditor(workspace, loader, area->window()))
    , m_spotlight(new Spotlight(workspace.results, area))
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
        else if (!m_editor->isOpen())
            m_workspace.messages.tell(tr("That was the last step. There is more under Lessons."));
    });
    refresh();
}

bool Teaching::isInUse() const
{
    if (!m_player->isOpen())
        return m_editor->isOpen() && !m_presenting;
    return !m_presenting || m_player->isAsking();
}

bool Teaching::isEditing() const
{
    return m_editor->isOpen() && !m_player->isOpen();
}

bool Teaching::isDraftInView() const
{
    return m_editor->isOpen() && (!m_player->isPlaying() || m_player->isTried());
}

std::optional<Lesson> Teaching::lessonInView() const
{
    if (isDraftInView())
        return m_editor->document().lesson();
    return m_player->isPlaying() ? std::optional(m_player->lesson()) : std::nullopt;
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
    m_spotlight->setNames(m_player->isPlaying() ? m_player->step().spotlight : QStringList());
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
