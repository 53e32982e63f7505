#include "ui/export/export_actions.h"

#include "core/base/error.h"
#include "core/files/numpy_script.h"
#include "ui/document/side_job.h"
#include "ui/document/workspace.h"
#include "ui/export/export_dialog.h"
#include "ui/matrix/figure_pane.h"
#include "ui/matrix/word_source.h"
#include "ui/pages/page_stack.h"
#include "ui/platform/platform.h"
#include "ui/plots/bar_list.h"
#include "ui/plots/layer_grid.h"
#include "ui/theme/theme.h"
#include "ui/widgets/dialogs.h"

#include <QApplication>
#include <QContextMenuEvent>
#include <QDir>
#include <QMenu>
#include <QMimeData>
#include <QPointer>

namespace lab {
namespace {

using Maker = std::function<Exportable(const Snapshot&)>;

Error stillWorking()
{
    return Error(tr("The numbers are still being worked out. Try again in a moment."));
}

/// Numbers that lag behind the scene would go out under the wrong caption.
const Snapshot& currentSnapshot(const Workspace& workspace)
{
    const Snapshot* snapshot = workspace.results.snapshot();
    if (!workspace.results.isCurrent() || snapshot->view.head != workspace.view->head)
        throw stillWorking();
    return *snapshot;
}

/// What can be done with one exportable. Failures are told where the window tells all refusals.
class Exporter {
    Q_DECLARE_TR_FUNCTIONS(lab::Exporter)

public:
    Exporter(QWidget& widget, Workspace& workspace, Maker make)
        : m_widget(&widget)
        , m_workspace(&workspace)
        , m_make(std::move(make))
    {
    }

    /// The picture for a slide, and the numbers for a spreadsheet or another matrix.
    void copy(bool withNumbers) const
    {
        m_workspace->messages.attempt([&] {
            withExportable([&](const Exportable& exportable) {
                auto data = std::make_unique<QMimeData>();
                data->setImageData(imageOf(exportable.picture, Picture::usualWidth));
                if (withNumbers && exportable.table)
                    data->setText(cellsText(*exportable.table));
                platform::share(std::move(data));
            });
        });
    }

    void copyLatex() const
    {
        m_workspace->messages.attempt([&] {
            withExportable([](const Exportable& exportable) {
                if (!exportable.table) // it had one when the menu opened
                    throw stillWorking();
                platform::shareText(latexTable(*exportable.table));
            });
        });
    }

    void showDialog() const
    {
        m_workspace->messages.attempt([&] {
            auto* dialog = new ExportDialog([*this](const auto& use) { withExportable(use); }, m_widget->window());

            QObject::connect(dialog, &ExportDialog::saved, m_workspace, [workspace = m_workspace](const QString& path) {
                workspace->messages.tell(tr("Exported to %1.").arg(QDir::toNativeSeparators(path)));
            });
            openDialog(dialog);
        });
    }

private:
    void withExportable(const std::function<void(const Exportable&)>& use) const
    {
        if (!m_widget)
            throw Error(tr("This is no longer on the page."));
        inLightTheme(m_workspace->results, [&] { use(m_make(currentSnapshot(*m_workspace))); });
    }

    QPointer<QWidget> m_widget;
    Workspace* m_workspace;
    Maker m_make;
};

template <class Widget>
Widget* around(QWidget* widget)
{
    while (widget && !qobject_cast<Widget*>(widget))
        widget = widget->parentWidget();
    return qobject_cast<Widget*>(widget);
}

Exporter exporterOf(QWidget& widget, Workspace& workspace)
{
    return {
        widget, workspace, [&](const Snapshot& snapshot) {
            const QList<LayerGrid*> grids = widget.findChildren<LayerGrid*>();
            if (std::ranges::any_of(grids, [](const LayerGrid* grid) { return grid->isVisible() && grid->isStale(); }))
                throw stillWorking(); // they are measured later than the snapshot is made
            return exportableWidget(snapshot, widget, workspace.view.page());
        }};
}

Exporter matrixExporterOf(MatrixView& view, Workspace& workspace)
{
    return {view, workspace, [&view](const Snapshot& now) {
                if (view.isWaiting()) // its source is still that of the old numbers
                    throw stillWorking();
                return exportableMatrix(now, view.source());
            }};
}

/// The matrix or the grid with the keyboard's focus, or else all of the one with the selected cell.
Exporter selectionExporterOf(QWidget& window, Workspace& workspace)
{
    if (auto* view = qobject_cast<MatrixView*>(window.focusWidget()); view && view->isVisible())
        return matrixExporterOf(*view, workspace);
    if (auto* card = around<Card>(window.focusWidget()); card && card->isVisible() && card->exported().table)
        return exporterOf(*card, workspace);
    return {window, workspace, [](const Snapshot& now) {
                const MatrixId id = now.view.selection ? now.view.selection->matrix : now[Stage::Shares];
                const Source source = id == now[Stage::Shares] ? sharesByWordsIfAsked(now)
                    : id == now[Stage::Scores]                 ? scoresSource(now, false)
                                                               : Source{id};
                return exportableMatrix(now, source);
            }};
}

void addEntry(QMenu& menu, const QString& text, const char* name, const std::function<void()>& action,
              const QKeySequence& keys = {})
{
    menu.addAction(text, keys, &menu, action)->setObjectName(name);
}

void addNumpyEntry(QMenu& menu, Workspace& workspace)
{
    addEntry(menu, tr("Copy as &NumPy"), "copyNumpy", [&workspace] {
        workspace.messages.attempt([&] {
            const Snapshot& now = currentSnapshot(workspace);

            const Trace& whole = now.wholeTrace();
            auto* job = new SideJob(workspace.results, &workspace); // the menu may be gone before it ends
            job->run([job, trace = whole, head = now.view.head](const Job&) {
                return [job, script = numpyScript(trace, head)] {
                    platform::shareText(script);
                    job->deleteLater();
                };
            });
        });
    });
}

void addMatrixEntries(QMenu& menu, const Exporter& exporter)
{
    addEntry(menu, tr("Copy"), "copy", [exporter] { exporter.copy(true); });
    addEntry(menu, tr("Copy as a picture"), "copyPicture", [exporter] { exporter.copy(false); });
    addEntry(menu, tr("Copy as LaTeX"), "copyLatex", [exporter] { exporter.copyLatex(); });
    addEntry(menu, tr("Export…"), "export", [exporter] { exporter.showDialog(); });
}

/// The entries for one matrix, as that view shows it.
void addViewEntries(QMenu& menu, Workspace& workspace, MatrixView& view)
{
    addMatrixEntries(menu, matrixExporterOf(view, workspace));
    const MatrixId id = view.source().id;
    if (view.source().kind != Source::Mean && id.scope() == Scope::Head && id == workspace.view->head[id.stage])
        addNumpyEntry(menu, workspace);
}

/// Answers the requests for a context menu that reach the window because no widget had one of its own.
class PictureMenus : public QObject {
    Q_DECLARE_TR_FUNCTIONS(lab::PictureMenus)

public:
    PictureMenus(QWidget& window, Workspace& workspace) : QObject(&window), m_window(window), m_workspace(workspace)
    {
        window.installEventFilter(this);
    }

protected:
    bool eventFilter(QObject*, QEvent* event) override
    {
        if (event->type() != QEvent::ContextMenu)
            return false;
        const auto& request = dynamic_cast<const QContextMenuEvent&>(*event);
        auto menu = std::make_unique<QMenu>(&m_window);
        fill(*menu,
             request.reason() == QContextMenuEvent::Mouse ? m_window.childAt(request.pos()) : m_window.focusWidget());
        if (menu->isEmpty())
            return false;
        menu->setAttribute(Qt::WA_DeleteOnClose);
        menu.release()->popup(request.globalPos());
        event->accept();
        return true;
    }

private:
    void fill(QMenu& menu, QWidget* target)
    {
        auto* pane = around<FigurePane>(target);
        auto* card = around<Card>(target);
        if (auto* view = pane ? pane->findChild<MatrixView*>() : nullptr) {
            addViewEntries(menu, m_workspace, *view);
        } else if (pane && !pane->figure().grid.isNull()) {
            addMatrixEntries(menu,
                             {*pane, m_workspace, [pane](const Snapshot& now) { return exportablePane(now, *pane); }});
        } else if (card && card->exported().table) {
            addMatrixEntries(menu, exporterOf(*card, m_workspace));
        } else if (QWidget* plot = card ? static_cast<QWidget*>(card) : around<BarList>(target)) {
            const Exporter exporter = exporterOf(*plot, m_workspace);
            addEntry(menu, tr("Copy"), "copy", [exporter] { exporter.copy(false); });
            addEntry(menu, tr("Export…"), "export", [exporter] { exporter.showDialog(); });
        }
        if (auto* pages = around<PageStack>(target)) {
            const Exporter exporter = exporterOf(*pages, m_workspace);
            menu.addSeparator();
            addEntry(menu, tr("Copy the page"), "copyPage", [exporter] { exporter.copy(false); });
            addEntry(menu, tr("Export the page…"), "exportPage", [exporter] { exporter.showDialog(); });
        }
    }

    QWidget& m_window;
    Workspace& m_workspace;
};

} // namespace

void addExportMenus(QWidget& window, Workspace& workspace, QMenu& file, QMenu& edit)
{
    const auto selection = [&window, &workspace] { return selectionExporterOf(window, workspace); };
    const auto page = [&window, &workspace] { return exporterOf(*window.findChild<PageStack*>(), workspace); };
    addEntry(
        file, tr("&Export the selected matrix…"), "exportSelected", [=] { selection().showDialog(); },
        QKeySequence("Ctrl+Shift+E"));
    addEntry(file, tr("Export the &page…"), "exportShownPage", [=] { page().showDialog(); });
    edit.addSeparator();
    addEntry(
        edit, tr("&Copy the selected matrix"), "copySelected", [=] { selection().copy(true); }, QKeySequence::Copy);
    addNumpyEntry(edit, workspace);
    new PictureMenus(window, workspace);
    QObject::connect(&workspace, &Workspace::cellMenuOpening, &window, [&workspace](QMenu* menu) {
        if (auto* view = qobject_cast<MatrixView*>(menu->parent()))
            addViewEntries(*menu, workspace, *view);
    });
}

} // namespace lab
