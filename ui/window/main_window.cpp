#include "ui/window/main_window.h"

#include "core/editing/attention_file.h"
#include "core/files/link.h"
#include "core/models/prepare.h"
#include "core/teaching/lesson_file.h"
#include "ui/files/scene_files.h"
#include "ui/inspector/side_panel.h"
#include "ui/matrix/accessible_matrix.h"
#include "ui/pages/page_stack.h"
#include "ui/pages/pages.h"
#include "ui/platform/platform.h"
#include "ui/present/notes_window.h"
#include "ui/present/present_bar.h"
#include "ui/teaching/lesson_editor.h"
#include "ui/teaching/lesson_panel.h"
#include "ui/teaching/lessons_menu.h"
#include "ui/teaching/teaching.h"
#include "ui/theme/theme.h"
#include "ui/widgets/dialogs.h"
#include "ui/window/application.h"
#include "ui/window/bottom_bar.h"
#include "ui/window/menus.h"
#include "ui/window/recovery.h"
#include "ui/window/screen_fit.h"
#include "ui/window/sharing.h"
#include "ui/window/slides_export.h"
#include "ui/window/suggestion_bar.h"
#include "ui/window/tab_order.h"
#include "ui/window/top_bar.h"

#include <QBoxLayout>
#include <QCloseEvent>
#include <QFileInfo>
#include <QMenuBar>
#include <QMimeData>
#include <QSettings>

namespace lab {
namespace {

constexpr QSize designSize(1440, 900);

/// In steps, because each change styles every widget again.
double zoomFor(QSize size)
{
    const double ratio = std::min(1.0 * size.width() / designSize.width(), 1.0 * size.height() / designSize.height());
    for (const double step : {32.0 / 14, 26.0 / 14, 21.0 / 14, 16.0 / 14}) {
        if (ratio >= step * 0.97)
            return step;
    }
    return 1;
}

/// The scene, lesson, attention or link that is being dragged, if any.
QString fileIn(const QDropEvent& event)
{
    const QUrl url = event.mimeData()->urls().value(0);
    if (QString link = url.isEmpty() ? event.mimeData()->text() : url.toString();
        !url.isLocalFile() && linkKindOf(link))
        return link;
    const QString path = url.toLocalFile();
    return path.endsWith(".attn", Qt::CaseInsensitive) || isLessonPath(path) || isAttentionPath(path) ? path
                                                                                                      : QString();
}

} // namespace

MainWindow::MainWindow()
    : m_workspace(allPages())
    , m_history(new UndoActions(this))
    , m_loader(new ModelLoader(m_workspace, this))
    , m_files(new SceneFiles(m_workspace, *m_loader, this))
    , m_pages(new PageStack(m_workspace))
    , m_messages(new MessageView(m_workspace.messages))
    , m_side(new SidePanel(m_workspace))
    , m_bottom(new BottomBar(m_workspace, new SuggestionBar(m_workspace, *m_loader)))
{
    auto* examples = new QMenu(tr("E&xamples"), this);
    m_files->fillExamples(*examples);
    auto* models = new QMenu(this);
    QAction* classroom = models->addAction(tr("Classroom"), this, [this] { m_loader->switchTo(classroomModel); });
    classroom->setObjectName("toClassroom");
    classroom->setData(classroomModel);
    QAction* meanings = models->addAction(tr("Word meanings"), this, [this] { m_loader->switchTo(meaningsModel); });
    meanings->setObjectName("toMeanings");
    meanings->setData(meaningsModel);
    QAction* given = models->addAction(tr("Given numbers…"), m_files, &SceneFiles::switchToGiven);
    given->setObjectName("toGiven");
    given->setData(givenModel);
    models->addSeparator();
    m_loader->fillMenu(*models);
    setCentralWidget(new QWidget);
    m_teaching = new Teaching(m_workspace, *m_loader, *m_files, centralWidget());
    m_presentBar = new PresentBar(m_workspace, m_teaching->player());
    m_presentBar->hide();
    auto* lessons = new LessonsMenu(*m_teaching, m_workspace, *m_loader, this);
    lessons->addAction(tr("Export this lesson as sl&ides…"), this, [this] { exportSlides(*this); })
        ->setObjectName("slides");
    lessons->addSeparator();
    lessons->addMenu(examples);
    m_top = new TopBar(m_workspace, *m_history, models, lessons);

    auto* middle = new QHBoxLayout;
    middle->setContentsMargins(12, 9, 12, 9);
    middle->setSpacing(10);
    middle->addWidget(m_teaching);
    auto* page = new QVBoxLayout;
    page->addWidget(m_pages, 1);
    page->addWidget(m_messages);
    middle->addLayout(page, 1);
    middle->addWidget(m_side);
    auto* layout = new QVBoxLayout(centralWidget());
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_top);
    layout->addLayout(middle, 1);
    layout->addWidget(m_bottom);
    layout->addWidget(m_presentBar);
    layout->setSizeConstraint(QLayout::SetNoConstraint);
    setMinimumSize(1100, 620); // fixed, so that a window that was zoomed can still be made small

    addMenus(*this, *m_top, m_side->inspector());
    setWindowIcon(QIcon(":/icons/attention-lab.svg"));
    resize(designSize);
    setAcceptDrops(true);
    installAccessibleMatrices();
    m_top->focusText();

    connect(m_side, &SidePanel::revealed, m_pages, &PageStack::reveal);
    connect(m_top, &TopBar::shareWanted, this, [this] { shareLink(*this); });
    connect(m_top, &TopBar::presentWanted, this, [this] { setPresenting(!isPresenting()); });
    connect(m_teaching, &Teaching::presentWanted, this, [this] { setPresenting(true); });
    connect(m_presentBar, &PresentBar::exitWanted, this, [this] { setPresenting(false); });
    connect(m_teaching, &Teaching::rearranged, this, &MainWindow::arrangeColumns);
    connect(&m_workspace.view, &ViewState::changed, this, &MainWindow::arrangeColumns);
    connect(&m_workspace.messages, &Messages::changed, this, &MainWindow::arrangeColumns);
    connect(m_teaching, &Teaching::rearranged, this, &MainWindow::followDocuments);
    for (const Document* document :
         std::initializer_list<Document*>{&m_workspace.document, &m_teaching->editor().document()}) {
        connect(document, &Document::changed, this, &MainWindow::followDocuments);
        connect(document, &Document::changed, this, platform::forgetOpeningLink);
        connect(document, &Document::replaced, this, [this] { closeDialogsOf(*this); });
    }
    const platform::Surroundings* around = &platform::Surroundings::instance();
    connect(around, &platform::Surroundings::opened, m_files, &SceneFiles::open);
    connect(around, &platform::Surroundings::darkChanged, this, [] { setLook(prefersDark(), themeZoom()); });
    connect(around, &platform::Surroundings::leaving, this, [this] { rememberPlace(*this); });
    if (const auto* application = qobject_cast<Application*>(qApp)) {
        connect(application, &Application::failed, this, [this](const QString& message) {
            const QWidget* active = QApplication::activeWindow(); // perhaps one of a window's dialogs
            while (active && active->parentWidget())
                active = active->parentWidget();
            if (!active || active == this)
                m_workspace.messages.refuse(message);
        });
    }
}

void MainWindow::followDocuments()
{
    Document& scene = m_workspace.document;
    Document& lesson = m_teaching->editor().document();
    m_history->setDocuments(m_teaching->isEditing() ? QList{&scene, &lesson} : QList{&scene});

    const bool editing = m_teaching->editor().isOpen();
    const QString& path = (editing ? lesson : scene).file().path;
    const LessonPlayer& player = m_teaching->player();
    const QString untitled = editing ? tr("Untitled lesson")
        : player.isPlaying()         ? QString(player.lesson().title).remove("[*]")
                                     : tr("Untitled");
    setWindowTitle((path.isEmpty() ? untitled : QFileInfo(path).fileName()) + "[*] — " + tr("Attention Lab"));
    setWindowModified((editing ? lesson : scene).isModified());
}

DocumentSaver& MainWindow::saver()
{
    return m_teaching->editor().isOpen() ? m_teaching->editor().saver() : m_files->saver();
}

MainWindow::~MainWindow()
{
    // These point at the workspace, so they go first.
    qDeleteAll(findChildren<QDialog*>(Qt::FindDirectChildrenOnly));
    delete m_notes;
    delete takeCentralWidget();
    delete m_files;
    delete m_loader;
}

MainWindow& MainWindow::openAnother()
{
    auto* window = new MainWindow;
    window->setAttribute(Qt::WA_DeleteOnClose);
    window->workspace().document.open({prepare(openingScene())});
    showOnScreen(*window);
    return *window;
}

void MainWindow::showAsLastTime()
{
    if (platform::facts().inTab) {
        fillTab();
        return;
    }
    restoreGeometry(QSettings().value("geometry").toByteArray());
    showOnScreen(*this);
}

void MainWindow::fillTab()
{
    setWindowFlag(Qt::FramelessWindowHint);
    setMinimumSize(1, 1); // the page has a least size of its own
    showMaximized();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    if (!fileIn(*event).isEmpty())
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event)
{
    m_files->open(fileIn(*event));
}

void MainWindow::setLook(bool dark, double zoom)
{
    applyTheme(dark, zoom);
    for (QWidget* widget : QApplication::topLevelWidgets()) {
        if (auto* window = qobject_cast<MainWindow*>(widget); window && window->m_workspace.document.isOpen()) {
            window->arrangeColumns();
            Q_EMIT window->m_workspace.results.changed(); // figures hold colours and sizes
        }
    }
}

bool MainWindow::prefersDark()
{
    return QSettings().value("dark", platform::facts().dark).toBool();
}

void MainWindow::chooseDark(bool dark)
{
    setLook(dark, themeZoom());
    if (dark == platform::facts().dark)
        QSettings().remove("dark");
    else
        QSettings().setValue("dark", dark);
}

void MainWindow::offerTour()
{
    qobject_cast<QBoxLayout*>(centralWidget()->layout())->insertWidget(1, m_teaching->makeTourOffer());
}

bool MainWindow::isPresenting() const
{
    return !m_presentBar->isHidden();
}

void MainWindow::setPresenting(bool presenting)
{
    if (presenting == isPresenting())
        return;
    m_presentBar->setVisible(presenting);
    menuBar()->setVisible(!presenting);
    if (auto* offer = findChild<QWidget*>("offer"))
        offer->hide();
    m_teaching->setPresenting(presenting);
    if (presenting) {
        m_stateBefore = windowState();
        m_presentBar->begin();
        if (!m_notes)
            m_notes = new NotesWindow(m_teaching->player(), *this);
        m_notes->begin();
        m_presentBar->setFocus(); // a text field would keep the arrow keys
    } else {
        m_presentBar->end();
    }
    setWindowState(presenting ? m_stateBefore | Qt::WindowFullScreen : m_stateBefore);
    if (!presenting)
        m_notes->end();
}

void MainWindow::keyPressEvent(QKeyEvent* event)
{
    if (event->key() != Qt::Key_Escape || !isPresenting())
        QMainWindow::keyPressEvent(event);
    else if (!m_presentBar->stopPlaying())
        setPresenting(false);
}

void MainWindow::arrangeColumns()
{
    const bool teaching = m_teaching->isInUse();
    const bool roomy = width() >= px(1660);
    const bool hasMessage = !m_workspace.messages.refusal().isEmpty() || !m_workspace.messages.notices().isEmpty();
    const bool hasNoColumn = m_workspace.document.isOpen() && m_workspace.view.page().side == Page::NoColumn;
    const bool inLesson = teaching && m_teaching->player().isOpen();
    const bool asked = teaching && (inLesson ? m_teaching->panel().wantsInspector() : hasMessage);
    const bool side = asked || m_workspace.view.isInspecting() || (teaching ? roomy : !hasNoColumn);
    const int column = std::clamp(width() * 24 / 100, px(300), px(380));
    m_teaching->setFixedWidth(side && !roomy ? px(300) : std::max(column, px(330)));
    m_side->setFixedWidth(teaching && !roomy ? px(300) : column);
    m_teaching->setVisible(teaching);
    m_side->setVisible(side);
    m_teaching->panel().setInspector(roomy, side);
    m_messages->setSilent(side || inLesson);
    if (!m_workspace.document.isOpen())
        return;
    m_bottom->setVisible(m_workspace.view.page().hasBar);
    // The Sentence page marks unknown words itself, and so holds still while one is being typed.
    const Plan& plan = m_workspace.document.plan();
    QStringList notices = plan.notices;
    if (m_workspace.view.page().showsArcs && !isPresenting())
        notices.removeAll(noticeOnUnknownWords(*plan.model, plan.first + plan.second));
    m_messages->setRemarks(notices);
    m_messages->setLarge(isPresenting());
}

void MainWindow::resizeEvent(QResizeEvent* event)
{
    if (const double zoom = zoomFor(size()); !qFuzzyCompare(zoom, themeZoom()))
        setLook(isDark(), zoom);
    arrangeColumns();
    QMainWindow::resizeEvent(event);
    if (m_workspace.document.isOpen())
        Q_EMIT m_workspace.results.changed(); // the side panel shows more in a taller window
}

bool MainWindow::focusNextPrevChild(bool next)
{
    return moveFocus({m_top, m_teaching, m_pages, m_messages, m_side, m_bottom, m_presentBar}, next);
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    DocumentSaver& lesson = m_teaching->editor().saver();
    if (!m_mayClose) {
        // Without unsaved work there is no question, and the window may close at once.
        const auto asking = std::make_shared<bool>(false);
        lesson.askBeforeLosing([this, asking] {
            m_files->saver().askBeforeLosing([this, asking] {
                m_mayClose = true;
                if (*asking)
                    close();
            });
        });
        *asking = true;
    }
    event->setAccepted(std::exchange(m_mayClose, false));
    if (event->isAccepted()) {
        lesson.autosave().discard();
        m_files->saver().autosave().discard();
        setPresenting(false);
        QSettings().setValue("geometry", saveGeometry());
    }
}

} // namespace lab
