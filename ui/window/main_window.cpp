#include "ui/window/main_window.h"

#include "ui/files/scene_files.h"
#include "ui/inspector/side_panel.h"
#include "ui/matrix/cell_menu.h"
#include "ui/pages/page_stack.h"
#include "ui/plots/row_play.h"
#include "ui/present/present_bar.h"
#include "ui/teaching/lesson_editor.h"
#include "ui/teaching/lesson_panel.h"
#include "ui/teaching/teaching.h"
#include "ui/theme/theme.h"
#include "ui/window/bottom_bar.h"
#include "ui/window/glossary.h"

#include "core/models/prepare.h"
#include "core/teaching/lesson_file.h"
#include "ui/export/export_actions.h"
#include "ui/export/worksheet_dialog.h"
#include "ui/files/recent_files.h"
#include "ui/matrix/accessible_matrix.h"
#include "ui/window/recovery.h"
#include "ui/window/top_bar.h"

#include <QApplication>
#include <QBoxLayout>
#include <QCloseEvent>
#include <QFileInfo>
#include <QMenuBar>
#include <QMessageBox>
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

/// The widgets that Tab stops at, in the order in which they were added to their parents.
void collectStops(QWidget* widget, QList<QWidget*>& stops)
{
    // The widget in focus keeps its place when it has just been hidden, so that the focus moves on from there.
    const QWidget* focus = widget->window()->focusWidget();
    const bool holdsFocus = widget == focus || widget->isAncestorOf(focus);
    if (widget->isWindow() || (!holdsFocus && (!widget->isVisible() || !widget->isEnabled())))
        return;
    if ((widget->focusPolicy() & Qt::TabFocus) != 0) {
        stops << widget;
        return;
    }
    for (QWidget* child : widget->findChildren<QWidget*>(Qt::FindDirectChildrenOnly))
        collectStops(child, stops);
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

    QMenu& file = addFileMenu(examples);
    addExportMenus(*this, m_document, file, addEditMenu());
    file.addSeparator();
    file.addAction(tr("&Quit"), tr("Ctrl+Q"), this, QApplication::closeAllWindows)->setMenuRole(QAction::QuitRole);

    addViewMenu();
    addHelpMenu();
    for (const QMenu* menu : menuBar()->findChildren<QMenu*>()) // their keys work while the menu bar is away
        addActions(menu->actions());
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

QMenu& MainWindow::addFileMenu(QMenu* examples)
{
    QMenu* file = menuBar()->addMenu(tr("&File"));
    QMenu* fresh = file->addMenu(tr("&New"));
    fresh->addAction(tr("&Sentence"), QKeySequence::New, m_files, &SceneFiles::newClassroom);
    fresh->addAction(tr("&Given numbers…"), tr("Ctrl+Shift+N"), m_files, &SceneFiles::newGiven)
        ->setObjectName("newGiven");
    fresh->addAction(tr("&Window"), this, [] { openAnother(); });
    file->addAction(tr("&Open…"), QKeySequence::Open, m_files, &SceneFiles::askAndOpen);
    listRecentFiles(*file->addMenu(tr("Open &recent")), [this](const QString& path) { m_files->open(path); });
    file->addMenu(examples);
    file->addSeparator();
    file->addAction(tr("&Save"), QKeySequence::Save, m_files, &SceneFiles::save);
    file->addAction(tr("Save &as…"), tr("Ctrl+Shift+S"), m_files, &SceneFiles::saveAs);
    file->addAction(tr("&Worksheet…"), QKeySequence::Print, this, [this] { WorksheetDialog(m_document, this).exec(); });
    return *file;
}

QMenu& MainWindow::addEditMenu()
{
    QMenu* edit = menuBar()->addMenu(tr("&Edit"));
    QAction* undo = m_document.history().createUndoAction(this, tr("&Undo"));
    QAction* redo = m_document.history().createRedoAction(this, tr("&Redo"));
    undo->setShortcuts(QKeySequence::Undo);
    redo->setShortcuts(QKeySequence::Redo);
    edit->addActions({undo, redo});
    edit->addAction(tr("Switch the &head off or on"), this, [this] { toggleHead(m_document); });
    edit->addAction(tr("Reset &all edits"), this, [this] { m_document.apply(tr("Reset all edits"), withoutEdits); });
    edit->addSeparator();
    edit->addAction(tr("&Text"), tr("Ctrl+L"), m_top, &TopBar::focusText);
    edit->addAction(tr("&Settings and sizes…"), tr("Ctrl+,"), m_top, &TopBar::openSettings);
    return *edit;
}

void MainWindow::addViewMenu()
{
    QMenu* menu = menuBar()->addMenu(tr("&View"));
    for (int index = 0; index < 9; ++index) {
        QAction* action = menu->addAction(QString(), tr("Ctrl+%1").arg(index + 1), this, [this, index] {
            m_document.changeView([&](View& view) { view.page = tabsFor(m_document.plan(), view)[index].page; });
        });
        connect(&m_document, &Document::changed, action, [this, action, index] {
            const QString title = tabsFor(m_document.plan(), m_document.view()).value(index).title;
            action->setText(title);
            action->setVisible(!title.isEmpty());
        });
    }
    menu->addSeparator();
    menu->addAction(tr("&Enlarge the selected matrix, or go back"), tr("Ctrl+E"), this,
                    [this] { toggleEnlarged(m_document); });
    menu->addAction(tr("The &spread of scores as d grows"), this,
                    [this] { m_document.changeView([](View& view) { view.page = Page::Spread; }); });
    menu->addAction(tr("&Back to the previous number"), QKeySequence::Back, &m_side->inspector(), &Inspector::goBack);
    menu->addSeparator();
    QAction* hideFirst = menu->addAction(tr("&Hide the first column of shares"), this, [this](bool on) {
        m_document.changeView([on](View& view) { view.hideFirst = on; });
    });
    hideFirst->setCheckable(true);
    connect(&m_document, &Document::changed, hideFirst,
            [this, hideFirst] { hideFirst->setChecked(m_document.view().hideFirst); });
    QAction* dark = menu->addAction(tr("&Dark"), tr("Ctrl+D"), this, [this](bool on) {
        setLook(on, themeZoom());
        saveTheme();
    });
    dark->setObjectName("dark");
    dark->setCheckable(true);
    dark->setChecked(isDark());
    menu->addAction(tr("&Full screen"), tr("F11"), this,
                    [this] { setWindowState(windowState() ^ Qt::WindowFullScreen); });
    menu->addAction(tr("&Present"), tr("F5"), this, [this] { setPresenting(!isPresenting()); });
    QAction* animated = menu->addAction(tr("&Animation"), this, lab::setAnimated);
    animated->setObjectName("animation");
    animated->setCheckable(true);
    animated->setChecked(isAnimated());
}

void MainWindow::addHelpMenu()
{
    QMenu* help = menuBar()->addMenu(tr("&Help"));
    help->addAction(tr("&Terms"), QKeySequence::HelpContents, this,
                    [glossary = new Glossary(this)] { glossary->lookUp(); });
    help->addAction(tr("&Mouse and keys"), this, [this] {
        QMessageBox::about(
            this, tr("Mouse and keys"),
            tr("<p><b>Select</b> a number with a click or the arrow keys. Tab goes to the next matrix.</p>"
               "<p><b>Change</b> it by dragging it, by typing, or with Shift+↑ and Shift+↓. Esc cancels, "
               "and Delete releases a number that you set.</p>"
               "<p><b>Exclude</b> with a click or a drag in the Mask, with Space, or by right-clicking "
               "the label of a row or column.</p>"
               "<p><b>Zoom</b> with Ctrl+wheel, or Ctrl and + or −. Ctrl+E gives a matrix the whole page.</p>"
               "<p><b>Trace</b> a number by clicking its operands on the right. Alt+← goes back.</p>"));
    });
    help->addAction(tr("&About Attention Lab"), this,
                    [this] {
                        QMessageBox::about(
                            this, tr("Attention Lab"),
                            tr("Attention Lab %1\n\nSee and touch transformer attention, the method of Vaswani et al., "
                               "“Attention Is All You Need” (2017).")
                                .arg(QApplication::applicationVersion()));
                    })
        ->setMenuRole(QAction::AboutRole);
}

void MainWindow::setLook(bool dark, double zoom)
{
    applyTheme(dark, zoom);
    if (m_document.sharedPlan())
        m_document.announce(); // figures hold colours and sizes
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

/// Pages and their matrices are made late, so Qt's own order would put them after everything else.
bool MainWindow::focusNextPrevChild(bool next)
{
    QList<QWidget*> stops;
    for (QWidget* region : std::initializer_list<QWidget*>{m_top, m_teaching, m_pages, m_side, m_bottom, m_presentBar})
        collectStops(region, stops);
    if (!next)
        std::ranges::reverse(stops);
    std::ranges::rotate(stops, stops.begin() + (stops.indexOf(focusWidget()) + 1));
    const auto target
        = std::ranges::find_if(stops, [](const QWidget* stop) { return stop->isVisible() && stop->isEnabled(); });
    if (target == stops.end())
        return false;
    // Only a real Tab may select a cell of the matrix that it arrives in.
    const bool pushedOut = focusWidget() && (!focusWidget()->isVisible() || !focusWidget()->isEnabled());
    (*target)->setFocus(pushedOut ? Qt::OtherFocusReason : next ? Qt::TabFocusReason : Qt::BacktabFocusReason);
    return true;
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
