#include "ui/window/main_window.h"

#include "core/models/prepare.h"
#include "core/teaching/lesson_file.h"
#include "ui/files/scene_files.h"
#include "ui/inspector/side_panel.h"
#include "ui/matrix/accessible_matrix.h"
#include "ui/pages/page_stack.h"
#include "ui/present/present_bar.h"
#include "ui/teaching/lesson_editor.h"
#include "ui/teaching/lesson_panel.h"
#include "ui/teaching/teaching.h"
#include "ui/theme/theme.h"
#include "ui/window/bottom_bar.h"
#include "ui/window/menus.h"
#include "ui/window/recovery.h"
#include "ui/window/tab_order.h"
#include "ui/window/top_bar.h"

#include <QApplication>
#include <QBoxLayout>
#include <QCloseEvent>
#include <QFileInfo>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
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

/// The scene or lesson that is being dragged, if any.
QString fileIn(const QDropEvent& event)
{
    const QString path = event.mimeData()->urls().value(0).toLocalFile();
    return path.endsWith(".attn", Qt::CaseInsensitive) || isLessonPath(path) ? path : QString();
}

} // namespace

MainWindow::MainWindow()
    : m_loader(new ModelLoader(m_document, this))
    , m_files(new SceneFiles(m_document, *m_loader, this))
    , m_pages(new PageStack(m_document))
    , m_side(new SidePanel(m_document))
    , m_bottom(new BottomBar(m_document))
{
    auto* examples = new QMenu(tr("E&xamples"), this);
    m_files->fillExamples(*examples);
    auto* models = new QMenu(this);
    QAction* classroom = models->addAction(tr("Classroom"), this, [this] { m_loader->switchTo(classroomModel); });
    classroom->setObjectName("toClassroom");
    classroom->setData(classroomModel);
    QAction* given = models->addAction(tr("Given numbers…"), m_files, &SceneFiles::switchToGiven);
    given->setObjectName("toGiven");
    given->setData(givenModel);
    models->addSeparator();
    m_loader->fillMenu(*models);
    setCentralWidget(new QWidget);
    m_teaching = new Teaching(m_document, *m_loader, *m_files, centralWidget());
    m_presentBar = new PresentBar(m_document, m_teaching->player());
    m_presentBar->hide();
    auto* lessons = new QMenu(tr("&Lessons"), this);
    m_teaching->fillMenu(*lessons);
    lessons->addSeparator();
    lessons->addMenu(examples);
    m_top = new TopBar(m_document, models, lessons);

    auto* middle = new QHBoxLayout;
    middle->setContentsMargins(12, 9, 12, 9);
    middle->setSpacing(10);
    middle->addWidget(m_teaching);
    middle->addWidget(m_pages, 1);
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

    addMenus(*this, *m_top, m_side->inspector(), *examples);
    setWindowIcon(QIcon(":/icons/attention-lab.svg"));
    resize(designSize);
    setAcceptDrops(true);
    installAccessibleMatrices();
    m_recovery = new Recovery(*this);
    m_top->focusText();

    connect(m_side, &SidePanel::revealed, m_pages, &PageStack::reveal);
    connect(m_top, &TopBar::presentWanted, this, [this] { setPresenting(!isPresenting()); });
    connect(m_teaching, &Teaching::presentWanted, this, [this] { setPresenting(true); });
    connect(m_presentBar, &PresentBar::exitWanted, this, [this] { setPresenting(false); });
    connect(m_teaching, &Teaching::rearranged, this, &MainWindow::arrangeColumns);
    connect(&m_document, &Document::changed, this, &MainWindow::arrangeColumns);
    connect(&m_document.history(), &QUndoStack::cleanChanged, this,
            [this] { setWindowModified(m_document.isModified()); });
    connect(&m_document, &Document::changed, this, [this] {
        const QString name = m_document.path().isEmpty() ? tr("Untitled") : QFileInfo(m_document.path()).fileName();
        setWindowTitle(name + "[*] — " + tr("Attention Lab"));
        setWindowModified(m_document.isModified());
    });
}

MainWindow::~MainWindow()
{
    // The widgets point at the document, so they go first.
    m_document.history().disconnect();
    delete m_recovery;
    delete takeCentralWidget();
}

MainWindow& MainWindow::openAnother()
{
    auto* window = new MainWindow;
    window->setAttribute(Qt::WA_DeleteOnClose);
    window->document().open({prepare({})});
    window->resize(window->size().boundedTo(window->screen()->availableSize()));
    window->show();
    return *window;
}

void MainWindow::restoreLayout()
{
    if (!restoreGeometry(QSettings().value("geometry").toByteArray()))
        resize(size().boundedTo(screen()->availableSize()));
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    if (!fileIn(*event).isEmpty())
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event)
{
    // Later, so that the other program's drag doesn't wait for an answer about unsaved work.
    QTimer::singleShot(0, this, [this, path = fileIn(*event)] { m_files->open(path); });
}

void MainWindow::setLook(bool dark, double zoom)
{
    applyTheme(dark, zoom);
    for (QWidget* widget : QApplication::topLevelWidgets()) {
        if (auto* window = qobject_cast<MainWindow*>(widget); window && window->m_document.sharedPlan()) {
            window->arrangeColumns();
            window->m_document.announce(); // figures hold colours and sizes
        }
    }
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
        m_presentBar->setFocus(); // a text field would keep the arrow keys
    } else {
        m_presentBar->end();
    }
    setWindowState(presenting ? m_stateBefore | Qt::WindowFullScreen : m_stateBefore);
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
    const bool slide = m_document.view().page == Page::Slide && m_document.refusal().isEmpty();
    const bool inLesson = teaching && m_teaching->player().isOpen();
    const bool refusedInEditor = teaching && !inLesson && !m_document.refusal().isEmpty();
    const bool asked = refusedInEditor || (inLesson && m_teaching->panel().wantsInspector());
    const bool side = asked || (teaching ? roomy : !slide);
    const int column = std::clamp(width() * 24 / 100, px(300), px(380));
    m_teaching->setFixedWidth(side && !roomy ? px(300) : std::max(column, px(330)));
    m_side->setFixedWidth(teaching && !roomy ? px(300) : column);
    m_teaching->setVisible(teaching);
    m_side->setVisible(side);
    m_teaching->panel().setInspector(roomy, side);
}

void MainWindow::resizeEvent(QResizeEvent* event)
{
    if (const double zoom = zoomFor(size()); !qFuzzyCompare(zoom, themeZoom()))
        setLook(isDark(), zoom);
    arrangeColumns();
    QMainWindow::resizeEvent(event);
    if (m_document.sharedPlan())
        m_document.announce(); // the side panel shows more in a taller window
}

bool MainWindow::focusNextPrevChild(bool next)
{
    return moveFocus({m_top, m_teaching, m_pages, m_side, m_bottom, m_presentBar}, next);
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    event->setAccepted(m_teaching->editor().mayDiscard() && m_files->mayDiscard());
    if (event->isAccepted()) {
        setPresenting(false);
        QSettings().setValue("geometry", saveGeometry());
    }
}

} // namespace lab
