#include "ui/matrix/paste_actions.h"

#include "core/base/error.h"
#include "core/editing/attention_file.h"
#include "core/editing/cells.h"
#include "core/editing/placing.h"
#include "core/files/link.h"
#include "core/teaching/lesson_file.h"
#include "ui/matrix/result_dialog.h"
#include "ui/platform/platform.h"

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

/// A table on its way into a matrix, with the matrix's own rows as its rows.
struct Pasting {
    Q_DECLARE_TR_FUNCTIONS(lab::Pasting)

public:
    Workspace* workspace;
    Placement placement;
    LabelledTable table;

    Change changeOf(const Plan& plan) const
    {
        const Cell& corner = placement.corner;
        if (!plan.has(corner))
            throw Error(tr("This matrix has changed. Select a cell of it, and try again."));
        if (workspace->results.hidden().hides(corner.matrix))
            throw Error(tr("These numbers are hidden, so they can’t be changed yet."));
        if (table.numbers.size() > 1 || placement.extent != Placement::Block
            || corner.matrix.nature() != Nature::Derived || isExclusion(table.numbers(0, 0)))
            return withTable(plan, table, placement);
        Edit edit = workspace->editFor(corner, table.numbers(0, 0)); // as if it were typed
        edit.at = workspace->view.reached(edit.at);
        const Change change = withEdits(plan, {edit});
        return {change.plan, table.notices + change.notices};
    }

    /// One undo step. Where the table may have been meant otherwise, one more click takes it that way.
    void apply() const
    {
        const MatrixId id = placement.corner.matrix;
        const bool placed = workspace->document.apply(tr("Put a table into %1").arg(titleOf(id.stage)),
                                                      std::bind_front(&Pasting::changeOf, this));
        const Plan& plan = workspace->document.plan();
        const auto offer = [&](const QString& text, const LabelledTable& other) {
            workspace->messages.offer({text, [again = Pasting{workspace, placement, other}] { again.apply(); }});
        };
        if (placed && id.stage == Stage::Mask && table.trueOrFalse)
            offer(tr("Invert the mask"),
                  {.numbers = 1 - table.numbers.array(),
                   .notices = {tr("True now blocks a cell, as in nn.MultiheadAttention and masked_fill.")}});
        else if (!placed && plan.has(placement.corner) && fitsOnlyTransposed(plan, id.behind(), table.numbers))
            offer(tr("Transpose it"), table.transposed());
    }
};

void place(Workspace& workspace, const Source& source, const Cell& corner, Placement::Extent extent,
           const std::function<LabelledTable()>& read)
{
    workspace.messages.attempt([&] {
        LabelledTable table = source.transposed ? read().transposed() : read();
        if (source.transposed && table.numbers.size() > 1)
            table.notices << tr("This picture is %1 transposed, so the table’s rows became its columns.")
                                 .arg(titleOf(corner.matrix.stage));
        const HeadId reach = workspace.view.reached(corner.matrix).place;
        Pasting{&workspace, {corner, reach, source.rows, source.cols, extent}, table}.apply();
    });
}

} // namespace

bool offersTable(const QMimeData* data)
{
    if (!data)
        return false;
    const QString path = pathIn(*data);
    if (path.isEmpty())
        return data->hasText() && !linkKindOf(data->text());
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
    platform::open(parent, {tr("Load a table"), tr("Tables (*.csv *.tsv *.txt *.npy *.safetensors);;All files (*)")},
                   take);
}

void pasteTable(Workspace& workspace, const Source& source, const Cell& corner, const QMimeData* data)
{
    place(workspace, source, corner, data && !pathIn(*data).isEmpty() ? Placement::Whole : Placement::Block,
          [data] { return tableIn(data); });
}

void askForTokens(QWidget* window, Workspace& workspace)
{
    platform::open(window, {tr("Load the tokens"), tr("One token a line (*.txt);;All files (*)")},
                   [&workspace](const QString& path) {
                       workspace.document.apply(tr("Load the tokens"), [&](const Plan& plan) {
                           Scene scene = plan.scene;
                           supplyLabels(scene, loadLabels(path));
                           return withScene(plan, scene);
                       });
                   });
}

void checkResult(QWidget* window, Workspace& workspace, const Source& source)
{
    qDeleteAll(window->findChildren<ResultDialog*>());
    (new ResultDialog(workspace, source, window))->show();
}

void addPasteActions(QMenu& menu, QWidget* window, Workspace& workspace, const Source& source, const Cell& cell)
{
    if (source.kind != Source::Numbers)
        return;
    menu.addSeparator();
    if (cell.matrix.stage != Stage::Exponentials && cell.matrix.stage != Stage::Totals) {
        const QString keys = QKeySequence(QKeySequence::Paste).toString(QKeySequence::NativeText);
        menu.addAction(tr("Paste") + u'\t' + keys, &workspace, [=, &workspace] {
            platform::paste(window, std::bind_front(pasteTable, std::ref(workspace), source, cell));
        });
        if (takesAnyShape(workspace.document.plan(), cell.matrix))
            menu.addAction(tr("Paste as the whole matrix"), &workspace, [=, &workspace] {
                platform::paste(window, [=, &workspace](const QMimeData* data) {
                    place(workspace, source, cell, Placement::NewShape, [=] { return tableIn(data); });
                });
            });
        menu.addAction(tr("Load from a file…"), &workspace, [=, &workspace] {
            askForTable(window, [=, &workspace](const QString& path) {
                place(workspace, source, cell, Placement::Whole, [&] { return loadTable(path); });
            });
        });
    }
    if (const Plan& plan = workspace.document.plan();
        plan.scene.isGiven() && plan.catalog.at(cell.matrix).cols.isTokens())
        menu.addAction(tr("Load the tokens…"), &workspace, [=, &workspace] { askForTokens(window, workspace); });
    if (cell.matrix.nature() != Nature::Learned)
        menu.addAction(tr("Check my result…"), &workspace, [=, &workspace] { checkResult(window, workspace, source); });
}

} // namespace lab
