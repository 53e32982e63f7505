#include "ui/export/export_actions.h"

#include "core/base/error.h"
#include "core/files/numpy_script.h"
#include "ui/export/export_dialog.h"
#include "ui/matrix/figure_pane.h"
#include "ui/pages/page_stack.h"
#include "ui/plots/bar_list.h"
#include "ui/theme/theme.h"

#include <QApplication>
#include <QClipboard>
#include <QContextMenuEvent>
#include <QDir>
#include <QMenu>
#include <QMimeData>
#include <QPointer>

namespace lab {
namespace {

using Maker = std::function<Exhibit(const Snapshot&)>;

Error stillWorking()
{
    return Error(tr("The numbers are still being worked out. Try again in a moment."));
}

/// Numbers that lag behind the scene would go out under the wrong caption, or uncovered.
const Snapshot& currentSnapshot(const Document& document)
{
    const Snapshot* snapshot = document.snapshot();
    if (!document.isCurrent() || snapshot->view.veil != document.view().veil
        || snapshot->view.head != document.view().head)
        throw stillWorking();
    return *snapshot;
}

/// What can be done with one exhibit. Failures are told where the window tells all refusals.
class Exporter {
public:
    Exporter(QWidget& widget, Document& document, Maker make)
        : m_widget(&widget)
        , m_document(&document)
        , m_make(std::move(make))
    {
    }

    /// The picture for a slide, and the numbers for a spreadsheet or another matrix.
    void copy(bool withNumbers) const
    {
        m_document->attempt([&] {
            lend([&](const Exhibit& exhibit) {
                auto data = std::make_unique<QMimeData>();
                data->setImageData(imageOf(exhibit.picture, Picture::usualWidth));
                if (withNumbers && exhibit.table)
                    data->setText(delimitedText(*exhibit.table, '\t'));
                QGuiApplication::clipboard()->setMimeData(data.release());
            });
        });
    }

    void copyLatex() const
    {
        m_document->attempt([&] {
            lend([](const Exhibit& exhibit) { QGuiApplication::clipboard()->setText(latexTable(*exhibit.table)); });
        });
    }

    void openDialog() const
    {
        m_document->attempt([&] {
            auto* dialog = new ExportDialog([*this](const auto& use) { lend(use); }, m_widget->window());
            dialog->setAttribute(Qt::WA_DeleteOnClose);
            QObject::connect(dialog, &ExportDialog::saved, m_document, [document = m_document](const QString& path) {
                document->tell(tr("Exported to %1.").arg(QDir::toNativeSeparators(path)));
            });
            dialog->open();
        });
    }

private:
    /// Pictures are light whatever the theme. No event is handled meanwhile, so the screen never shows the change.
    void lend(const std::function<void(const Exhibit&)>& use) const
    {
        const bool dark = isDark();
        const auto setDark = [&](bool on) {
            if (on != isDark()) {
                applyTheme(on, themeZoom());
                m_document->announce(); // figures hold colours
            }
        };
        setDark(false);
        const auto restore = qScopeGuard([&] { setDark(dark); });
        if (!m_widget)
            throw Error(tr("This is no longer on the page."));
        use(m_make(currentSnapshot(*m_document)));
    }

    QPointer<QWidget> m_widget;
    Document* m_document;
    Maker m_make;
};

Exporter exporterOf(QWidget& widget, Document& document)
{
    return {widget, document, [&widget](const Snapshot& snapshot) { return widgetExhibit(snapshot, widget); }};
}

Exporter matrixExporterOf(MatrixView& view, Document& document)
{
    return {view, document, [&view, &document](const Snapshot& now) {
                if (view.isWaiting()) // its source is still that of the old numbers
                    throw stillWorking();
                return matrixExhibit(now, document.focus(), view.source());
            }};
}

/// The matrix with the keyboard's focus, or else all of the one with the selected cell.
Exporter selectionExporterOf(QWidget& window, Document& document)
{
    if (auto* view = qobject_cast<MatrixView*>(window.focusWidget()); view && view->isVisible())
        return matrixExporterOf(*view, document);
    return {window, document, [&document](const Snapshot& now) {
                const MatrixId id = now.view.selection ? now.view.selection->matrix : now[Stage::Shares];
                const Source source = id == now[Stage::Shares] ? sharesSource(now)
                    : id == now[Stage::Scores]                 ? scoresSource(now, false)
                                                               : Source{id};
                return matrixExhibit(now, document.focus(), source);
            }};
}

void addEntry(QMenu& menu, const QString& text, const char* name, const std::function<void()>& action,
              const QKeySequence& keys = {})
{
    menu.addAction(text, keys, &menu, action)->setObjectName(name);
}

void addNumpyEntry(QMenu& menu, Document& document)
{
    addEntry(menu, tr("Copy as &NumPy"), "copyNumpy", [&document] {
        document.attempt([&] {
            const Snapshot& now = currentSnapshot(document);
            QGuiApplication::clipboard()->setText(numpyScript(now.now.trace(), now.view.head, now.view.veil));
        });
    });
}

void addMatrixEntries(QMenu& menu, const Exporter& exporter)
{
    addEntry(menu, tr("Copy"), "copy", [exporter] { exporter.copy(true); });
    addEntry(menu, tr("Copy as a picture"), "copyPicture", [exporter] { exporter.copy(false); });
    addEntry(menu, tr("Copy as LaTeX"), "copyLatex", [exporter] { exporter.copyLatex(); });
    addEntry(menu, tr("Export…"), "export", [exporter] { exporter.openDialog(); });
}

/// The entries for one matrix, as that view shows it.
void addViewEntries(QMenu& menu, Document& document, MatrixView& view)
{
    addMatrixEntries(menu, matrixExporterOf(view, document));
    const MatrixId id = view.source().id;
    if (view.source().kind != Source::Mean && id.scope() == Scope::Head && id == document.view().head[id.stage])
        addNumpyEntry(menu, document);
}

/// Answers the requests for a context menu that reach the window because no widget had one of its own.
class PictureMenus : public QObject {
public:
    PictureMenus(QWidget& window, Document& document) : QObject(&window), m_window(window), m_document(document)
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
    template <class Widget>
    static Widget* around(QWidget* widget)
    {
        while (widget && !qobject_cast<Widget*>(widget))
            widget = widget->parentWidget();
        return qobject_cast<Widget*>(widget);
    }

    void fill(QMenu& menu, QWidget* target)
    {
        auto* pane = around<FigurePane>(target);
        auto* card = around<Card>(target);
        if (auto* view = pane ? pane->findChild<MatrixView*>() : nullptr) {
            addViewEntries(menu, m_document, *view);
        } else if (pane && !pane->figure().grid.isNull()) {
            addMatrixEntries(menu,
                             {*pane, m_document, [pane](const Snapshot& now) { return paneExhibit(now, *pane); }});
        } else if (QWidget* plot = card ? static_cast<QWidget*>(card) : around<BarList>(target)) {
            const Exporter exporter = exporterOf(*plot, m_document);
            addEntry(menu, tr("Copy"), "copy", [exporter] { exporter.copy(false); });
            addEntry(menu, tr("Export…"), "export", [exporter] { exporter.openDialog(); });
        }
        if (auto* pages = around<PageStack>(target)) {
            const Exporter exporter = exporterOf(*pages, m_document);
            menu.addSeparator();
            addEntry(menu, tr("Copy the page"), "copyPage", [exporter] { exporter.copy(false); });
            addEntry(menu, tr("Export the page…"), "exportPage", [exporter] { exporter.openDialog(); });
        }
    }

    QWidget& m_window;
    Document& m_document;
};

} // namespace

void addExportMenus(QWidget& window, Document& document, QMenu& file, QMenu& edit)
{
    const auto selection = [&window, &document] { return selectionExporterOf(window, document); };
    const auto page = [&window, &document] { return exporterOf(*window.findChild<PageStack*>(), document); };
    addEntry(
        file, tr("&Export the selected matrix…"), "exportSelected", [=] { selection().openDialog(); },
        tr("Ctrl+Shift+E"));
    addEntry(file, tr("Export the &page…"), "exportShownPage", [=] { page().openDialog(); });
    edit.addSeparator();
    addEntry(
        edit, tr("&Copy the selected matrix"), "copySelected", [=] { selection().copy(true); }, QKeySequence::Copy);
    addEntry(
        edit, tr("Copy it as a p&icture"), "copySelectedPicture", [=] { selection().copy(false); }, tr("Ctrl+Shift+C"));
    addEntry(edit, tr("Copy the pa&ge"), "copyShownPage", [=] { page().copy(false); });
    addNumpyEntry(edit, document);
    new PictureMenus(window, document);
    QObject::connect(&document, &Document::cellMenuOpening, &window, [&document](QMenu* menu) {
        if (auto* view = qobject_cast<MatrixView*>(menu->parent()))
            addViewEntries(*menu, document, *view);
    });
}

} // namespace lab
