#include "ui/present/notes_window.h"

#include "core/base/text.h"
#include "core/teaching/lesson_text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/markdown.h"

#include <QBoxLayout>
#include <QGuiApplication>
#include <QScreen>
#include <QSettings>

namespace lab {
namespace {

void fillScreen(QWidget& window, QScreen& screen)
{
    window.setWindowState(Qt::WindowNoState);
    window.setScreen(&screen);
    window.setGeometry(screen.geometry());
    window.showFullScreen();
}

} // namespace

std::optional<std::pair<int, int>> teacherAndProjector(const QList<QRect>& screens, int inUse, bool swapped)
{
    const auto isApart = [&](const QRect& screen) { return !screen.intersects(screens.first()); };
    const auto found = std::ranges::find_if(screens, isApart);
    if (found == screens.end())
        return std::nullopt;
    const int other
        = isApart(screens.value(inUse, screens.first())) ? inUse : static_cast<int>(found - screens.begin());
    return swapped ? std::pair(other, 0) : std::pair(0, other);
}

NotesWindow::NotesWindow(const LessonPlayer& player, QWidget& presenter)
    : QWidget(&presenter, Qt::Window | Qt::WindowDoesNotAcceptFocus) // a clicker's keys go on reaching the presenter
    , m_player(player)
    , m_presenter(presenter)
    , m_step(makeLabel({}, "title", true))
    , m_notes(makeLabel({}, "notes", true))
    , m_nextTitle(makeLabel({}, "title", true))
    , m_next(makeLabel({}, "slide text", true))
{
    setWindowTitle(tr("Your notes"));
    setAttribute(Qt::WA_ShowWithoutActivating);
    m_notes->setObjectName("notes");
    m_nextTitle->setObjectName("nextTitle");
    QPushButton* swap = makeButton(tr("Swap the screens"), "swapScreens");
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(48, 32, 48, 40);
    layout->setSpacing(14);
    layout->addLayout(inRow({m_step, swap}, 0));
    layout->addWidget(m_notes);
    layout->addStretch(1);
    layout->addWidget(makeRule());
    layout->addWidget(m_nextTitle);
    layout->addWidget(m_next);

    connect(&player, &LessonPlayer::changed, this, &NotesWindow::refresh);
    connect(swap, &QPushButton::clicked, this, [this] {
        QSettings().setValue("screensSwapped", !QSettings().value("screensSwapped").toBool());
        begin();
    });
    connect(qGuiApp, &QGuiApplication::screenRemoved, this, &QWidget::hide); // or it would land on the one that is left
}

void NotesWindow::begin()
{
    hide();
    const QList<QScreen*> screens = QGuiApplication::screens();
    QList<QRect> places;
    for (const QScreen* screen : screens) {
        places << screen->geometry();
        connect(screen, &QScreen::geometryChanged, this, &QWidget::hide, Qt::UniqueConnection); // it may mirror now
    }
    const auto pair = teacherAndProjector(places, static_cast<int>(screens.indexOf(m_presenter.screen())),
                                          QSettings().value("screensSwapped").toBool());
    if (!pair || std::ranges::all_of(m_player.lesson().steps, &QString::isEmpty, &Step::notes))
        return;
    if (m_placeBefore.isEmpty())
        m_placeBefore = m_presenter.saveGeometry();
    fillScreen(m_presenter, *screens[pair->second]);
    fillScreen(*this, *screens[pair->first]);
    refresh();
}

void NotesWindow::end()
{
    hide();
    if (!m_placeBefore.isEmpty())
        m_presenter.restoreGeometry(std::exchange(m_placeBefore, {}));
}

void NotesWindow::refresh()
{
    if (isHidden())
        return;
    const Lesson& lesson = m_player.lesson();
    const auto stepAt = [&](int index) { return index < m_player.count() ? lesson.steps[index] : Step(); };
    const int index = m_player.index();
    m_step->setText(m_player.isOpen()
                        ? tr("Step %1 of %2: %3").arg(num(index + 1), num(m_player.count()), stepAt(index).title)
                        : QString());
    setLessonText(m_notes, stepAt(index).notes, lesson.markdown);
    m_nextTitle->setText(index + 1 < m_player.count() ? tr("Next: %1").arg(stepAt(index + 1).title) : tr("The end"));
    setLessonText(m_next, withBlanks(stepAt(index + 1).text), lesson.markdown);
}

} // namespace lab
