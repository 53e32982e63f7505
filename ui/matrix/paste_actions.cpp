#include "ui/matrix/paste_actions.h"

#include "core/base/error.h"
#include "core/editing/placing.h"
#include "core/teaching/lesson_file.h"
#include "ui/matrix/homework_dialog.h"
#include "ui/widgets/last_folder.h"

#include <QApplication>
#include <QClipboard>
#include <QFileDialog>
#include <QMenu>
#include <QMimeData>

namespace lab {
namespace {

/// Empty unless it names a file on this computer.
QString pathIn(const QMimeData& data)
{
    return data.urls().value(0).toLocalFile();
}

void place(Document& document, const Source& source, const Cell& corner, bool whole,
           const std::function<LabelledTable()>& read)
{
    document.apply(tr("Put a table into %1").arg(titleOf(corner.matrix.stage)), [&](const Plan& plan) {
        if (!plan.has(corner))
            throw Error(tr("This matrix has changed. Select a cell of it, and try again."));
        if (document.view().veil.hides(corner.matrix))
            throw Error(tr("These numbers are hidden, so they can’t be changed yet."));
        const LabelledTable table = source.transposed ? read().transposed() : read();
        const bool oneNumber = table.numbers.size() == 1 && !whole;
        if (oneNumber && corner.matrix.nature() == Nature::Derived && document.isCurrent()) { // as if it were typed
            Edit edit = editFor(document.snapshot()->now, corner, table.numbers(0, 0));
            edit.at = document.reached(edit.at);
            return withEdits(plan, {edit});
        }
        Change change
            = withTable(plan, table, {corner, document.reached(corner.matrix).place, source.rows, source.cols, whole});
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
    auto* dialog
        = new QFileDialog(parent, tr("Load a table"), {}, tr("Tables (*.csv *.tsv *.txt *.npy);;All files (*)"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFile);
    startInLastFolder(*dialog);
    QObject::connect(dialog, &QFileDialog::fileSelected, parent, take);
    dialog->open();
}

void pasteTable(Document& document, const Source& source, const Cell& corner, const QMimeData* data)
{
    place(document, source, corner, data && !pathIn(*data).isEmpty(), [data] { return tableIn(data); });
}

void checkResult(QWidget* window, Document& document, const Source& source)
{
    qDeleteAll(window->findChildren<HomeworkDialog*>());
    (new HomeworkDialog(document, source, window))->show();
}

void addPasteActions(QMenu& menu, QWidget* window, Document& document, const Source& source, const Cell& cell)
{
    if (source.kind != Source::Numbers)
        return;
    const auto clipboard = [] { return QApplication::clipboard()->mimeData(); };
    menu.addSeparator();
    if (cell.matrix.stage != Stage::Exponentials && cell.matrix.stage != Stage::Totals) {
        const QString keys = QKeySequence(QKeySequence::Paste).toString(QKeySequence::NativeText);
        menu.addAction(tr("Paste") + u'\t' + keys, &document,
                       [=, &document] { pasteTable(document, source, cell, clipboard()); });
        if (takesAnyShape(document.plan(), cell.matrix))
            menu.addAction(tr("Paste as the whole matrix"), &document, [=, &document] {
                place(document, source, cell, true, [=] { return tableIn(clipboard()); });
            });
        menu.addAction(tr("Load from a file…"), &document, [=, &document] {
            askForTable(window, [=, &document](const QString& path) {
                place(document, source, cell, true, [&] { return loadTable(path); });
            });
        });
    }
    if (cell.matrix.nature() != Nature::Learned)
        menu.addAction(tr("Check my result…"), &document, [=, &document] { checkResult(window, document, source); });
}

} // namespace lab
