#include "ui/matrix/paste_actions.h"

#include "core/base/error.h"
#include "core/editing/placing.h"
#include "core/teaching/lesson_file.h"
#include "ui/matrix/homework_dialog.h"
#include "ui/platform/platform.h"

#include <QApplication>
#include <QClipboard>
#include <QFileInfo>
#include <QMenu>
#include <QMimeData>

namespace lab {
namespace {

/// Empty unless it names a file on this computer.
QString pathIn(const QMimeData& data)
{
    return data.urls().value(0).toLocalFile();
}

void place(Workspace& workspace, const Source& source, const Cell& corner, bool whole,
           const std::function<LabelledTable()>& read)
{
    workspace.document.apply(tr("Put a table into %1").arg(titleOf(corner.matrix.stage)), [&](const Plan& plan) {
        if (!plan.has(corner))
            throw Error(tr("This matrix has changed. Select a cell of it, and try again."));
        if (workspace.results.hidden().hides(corner.matrix))
            throw Error(tr("These numbers are hidden, so they can’t be changed yet."));
        const LabelledTable table = source.transposed ? read().transposed() : read();
        const bool oneNumber = table.numbers.size() == 1 && !whole;
        if (oneNumber && corner.matrix.nature() == Nature::Derived) { // as if it were typed
            Edit edit = workspace.editFor(corner, table.numbers(0, 0));
            edit.at = workspace.view.reached(edit.at);
            return withEdits(plan, {edit});
        }
        Change change = withTable(
            plan, table, {corner, workspace.view.reached(corner.matrix).place, source.rows, source.cols, whole});
        if (source.transposed && !oneNumber)
            change.notices << tr("This picture is %1 transposed, so the table’s rows became its columns.")
                                  .arg(titleOf(corner.matrix.stage));
        return change;
    });
}

} // namespace

bool offersTable(const QMimeData* data)
{
    if (!data)
        return false;
    const QString path = pathIn(*data);
    if (path.isEmpty())
        return data->hasText();
    return data->urls().size() == 1 && !isLessonPath(path) && !path.endsWith(".attn", Qt::CaseInsensitive)
        && !QFileInfo(path).isDir();
}

LabelledTable tableIn(const QMimeData* data)
{
    if (!offersTable(data))
        throw Error(tr("There is no table to paste. Copy some cells or a printed array first."));
    if (const QString path = pathIn(*data); !path.isEmpty())
        return loadTable(path);
    // Copied cells are parted by tabs, so in a single column of them "0,5" is one number.
    const bool cells = data->html().contains("<td", Qt::CaseInsensitive) && !data->text().trimmed().contains(u' ');
    return within(tr("The pasted text"), [&] { return parseTable(data->text(), cells ? u'\t' : QChar()); });
}

void askForTable(QWidget* parent, const std::function<void(const QString&)>& take)
{
    platform::open(parent, {tr("Load a table"), tr("Tables (*.csv *.tsv *.txt *.npy);;All files (*)")}, take);
}

void pasteTable(Workspace& workspace, const Source& source, const Cell& corner, const QMimeData* data)
{
    place(workspace, source, corner, data && !pathIn(*data).isEmpty(), [data] { return tableIn(data); });
}

void checkResult(QWidget* window, Workspace& workspace, const Source& source)
{
    qDeleteAll(window->findChildren<HomeworkDialog*>());
    (new HomeworkDialog(workspace, source, window))->show();
}

void addPasteActions(QMenu& menu, QWidget* window, Workspace& workspace, const Source& source, const Cell& cell)
{
    if (source.kind != Source::Numbers)
        return;
    const auto clipboard = [] { return QApplication::clipboard()->mimeData(); };
    menu.addSeparator();
    if (cell.matrix.stage != Stage::Exponentials && cell.matrix.stage != Stage::Totals) {
        const QString keys = QKeySequence(QKeySequence::Paste).toString(QKeySequence::NativeText);
        menu.addAction(tr("Paste") + u'\t' + keys, &workspace,
                       [=, &workspace] { pasteTable(workspace, source, cell, clipboard()); });
        if (takesAnyShape(workspace.document.plan(), cell.matrix))
            menu.addAction(tr("Paste as the whole matrix"), &workspace, [=, &workspace] {
                place(workspace, source, cell, true, [=] { return tableIn(clipboard()); });
            });
        menu.addAction(tr("Load from a file…"), &workspace, [=, &workspace] {
            askForTable(window, [=, &workspace](const QString& path) {
                place(workspace, source, cell, true, [&] { return loadTable(path); });
            });
        });
    }
    if (cell.matrix.nature() != Nature::Learned)
        menu.addAction(tr("Check my result…"), &workspace, [=, &workspace] { checkResult(window, workspace, source); });
}

} // namespace lab
