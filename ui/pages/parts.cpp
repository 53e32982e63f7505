#include "ui/pages/parts.h"

#include "core/base/ranking.h"
#include "core/base/text.h"
#include "core/editing/cells.h"
#include "core/explanation/words.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

namespace lab {

using enum Stage;

static QString enlargedText(const Plan& plan)
{
    return "× √" + num(plan.architecture().width) + " =";
}

int scrollsIfLong(const Snapshot& snapshot, Stage stage, int mostRows)
{
    const Entry entry = snapshot.plan().catalog.at(snapshot[stage]);
    return entry.rows.size > mostRows && (entry.cols.size <= 8 || snapshot.plan().model->isDesigned()) ? Scrolls : 0;
}

bool isWide(const Plan& plan)
{
    return plan.catalog.has(HeadId{}[Embedding]) && plan.architecture().width > 32;
}

QList<int> rowsUpTo(int last, int first, int count, int most)
{
    const int start = std::max(last + 1 - most, std::min(first, last));
    QList<int> rows(std::min(most, count - start));
    std::iota(rows.begin(), rows.end(), start);
    return rows;
}

QPushButton* makeWholeWordsSwitch(ViewState& view)
{
    QPushButton* button = makeButton(tr("Whole words"), "wholeWords");
    button->setCheckable(true);
    button->setChecked(view->words);
    button->setToolTip(plainTip(tr("Joins the pieces of each word: its columns are added, and its rows averaged.")));
    QObject::connect(button, &QPushButton::clicked, &view,
                     [&view](bool on) { view.change([on](View& next) { next.words = on; }); });
    QObject::connect(&view, &ViewState::changed, button, [button, &view] { button->setChecked(view->words); });
    return button;
}

ReaderBars::ReaderBars(Workspace& workspace)
    : BarList("readerBars", tr("The largest shares of the reader"))
    , m_workspace(workspace)
{
    connect(this, &BarList::picked, this, [this](int rank) {
        ViewState& view = m_workspace.view;
        if (const Cell cell{view->head[Shares], view.focus().reader, m_cols[rank]}; view.plan().has(cell))
            view.select(cell);
    });
}

void ReaderBars::follow(const Snapshot& snapshot, int height)
{
    const int reader = snapshot.reader();
    const Grid shares = snapshot.grid(snapshot[Shares]);
    const Grid mask = snapshot.grid(snapshot[Mask]);
    const Axis sources = snapshot.plan().catalog.at(snapshot[Shares]).cols;
    m_cols = largestFirst(shares.cols(), std::max((height - px(22)) / px(24), 1),
                          [&](int col) { return shares.rough(reader, col); });
    std::erase_if(m_cols, [&](int col) { return mask.rough(reader, col) == 0; });
    QList<Row> rows;
    for (const int col : m_cols)
        rows.append({.label = uniqueLabelAt(snapshot.plan(), sources, col),
                     .value = shares.rough(reader, col),
                     .leading = {snapshot.text({snapshot[Rescaled], reader, col})},
                     .trailing = {snapshot.text({snapshot[Shares], reader, col})},
                     .current = col == snapshot.source()});
    present(rows, {QString(), tr("score"), QString(), tr("share")});
    setStale(m_workspace.results.isStale());
}

QStringList positionChoices()
{
    return {tr("Positions on: waves"), tr("Positions on: rotary"), tr("Positions off")};
}

bool sharesAreGiven(const Snapshot& snapshot)
{
    return snapshot.arithmetic().paper && snapshot.plan().scene.supplied(Shares);
}

std::vector<MatrixId> shownToMake(const Plan& plan, const MatrixId& id)
{
    const Entry entry = plan.catalog.at(id);
    std::vector<MatrixId> ids = entry.operands;
    if (entry.operation != Operation::Product && entry.operation != Operation::Norm) // these read no table
        std::erase_if(ids, [](const MatrixId& operand) {
            return operand.scope() == Scope::Model && operand.nature() == Nature::Learned;
        });
    ids.push_back(id);
    return ids;
}

MatrixId throughCopy(const Plan& plan, const MatrixId& id)
{
    if (!plan.catalog.has(id))
        return id;
    const Entry entry = plan.catalog.at(id);
    const bool copy = entry.operation == Operation::Copy && entry.operands.front().stage == Input;
    return copy && plan.overlay.touchedRows(id, entry.rows.size).count == 0 ? entry.operands.front() : id;
}

MatrixItems inputItems(const Snapshot& snapshot, int show)
{
    MatrixItems items;
    if (!snapshot.has(Embedding))
        return items.add({snapshot[Input]}, show | RowLabels);
    items.add({snapshot[Embedding]}, show | RowLabels);
    if (snapshot.has(EmbeddingScaled))
        items.sign(enlargedText(snapshot.plan())).add({snapshot[EmbeddingScaled]}, show);
    items.sign("+").add({snapshot[Position]}, show);
    if (snapshot.has(TokenType))
        items.sign("+").add({snapshot[TokenType]}, show);
    return items.sign(snapshot.has(EmbeddingSum) ? tr("norm →") : "=").add({snapshot[Input]}, show);
}

QList<int> likeliestColumns(const Snapshot& snapshot, const MatrixId& logits, int row)
{
    constexpr qsizetype most = 6;
    const Grid grid = snapshot.grid(logits);
    const bool known = row < grid.rows();
    const std::vector<int> cols = largestFirst(snapshot.plan().architecture().outcomes(), most,
                                               [&](int col) { return known ? grid.rough(row, col) : 0; });
    return {cols.begin(), cols.end()};
}

namespace {

/// The table has a row for every word, so it is only named, and only the likeliest words are shown.
MatrixItems logitItems(const Snapshot& snapshot, const MatrixId& id)
{
    const Entry entry = snapshot.plan().catalog.at(id);
    const std::optional<Cell>& cell = snapshot.view.selection;
    const bool selected = cell && cell->matrix == id;
    Source logits{.id = id, .cols = likeliestColumns(snapshot, id, selected ? cell->row : 0)};
    if (entry.cols.kind == Axis::Vocabulary)
        logits.title = tr("%1 of a few words").arg(titleOf(id.stage));
    if (selected && !logits.cols.contains(cell->col))
        logits.cols.last() = cell->col;
    std::ranges::sort(logits.cols); // so that a word stays where it is while its logit is dragged

    MatrixItems items;
    if (entry.operation == Operation::Cap) {
        items.add({.id = entry.operands[0], .cols = logits.cols}, RowLabels | ColLabels | Legend);
        return items.sign(tr("cap\n→")).add(logits, ColLabels | Legend);
    }
    const QString product
        = "· " + titleOf(entry.operands[1].stage) + "ᵀ" + (entry.operands.size() > 2 ? " + b =" : " =");
    return items.add({entry.operands[0]}, RowLabels | ColLabels | Legend).sign(product).add(logits, ColLabels | Legend);
}

} // namespace

MatrixItems equationItems(const Snapshot& snapshot, const MatrixId& id)
{
    if (id.stage == Logits || id.stage == UncappedLogits)
        return logitItems(snapshot, id);
    const Plan& plan = snapshot.plan();
    const Entry entry = plan.catalog.at(id);
    std::vector<MatrixId> operands = shownToMake(plan, id);
    operands.pop_back();
    QStringList signs; // after each operand but the last
    QString result = "=";
    switch (entry.operation) {
    case Operation::Product:
    case Operation::RowProducts: signs = {"·", "+"}; break;
    case Operation::Sum: signs = {"+", "+"}; break;
    case Operation::Share:
        operands.resize(2);
        signs = {"÷"};
        result = sharesAreGiven(snapshot) ? "≈" : "=";
        break;
    case Operation::Divide: {
        const QString divisor = divisorText(plan.architecture(), id.place.layer);
        signs = {(divisor.isEmpty() ? QString() : "÷ " + divisor + u' ') + u'+'};
        result = operands.size() > 1 || divisor.isEmpty() ? "=" : "÷ " + divisor + " =";
        break;
    }
    case Operation::Rescale:
        operands.erase(operands.begin());
        result = "× " + formatTyped(scaleOf(plan, id.place)) + " =";
        break;
    case Operation::Exponential:
        signs = {tr("with")};
        result = "→";
        break;
    case Operation::Norm:
        operands.resize(1);
        result = tr("norm\n→");
        break;
    case Operation::Activate:
        signs = {tr("activated ×")};
        result = operands.size() > 1 ? "=" : tr("activate\n→");
        break;
    case Operation::Concat:
        operands.resize(operands.size() > 4 ? 0 : operands.size()); // more would be slivers
        signs = {"|", "|", "|"};
        break;
    case Operation::Enlarge: result = enlargedText(plan); break;
    case Operation::Mean: result = tr("mean\n→"); break;
    default: result = "→";
    }

    MatrixItems items;
    std::optional<Axis> labelled;
    const auto add = [&](const MatrixId& shown, bool transposed) {
        const Entry own = plan.catalog.at(shown);
        Source source
            = shown == snapshot[Shares] ? sharesSource(snapshot) : Source{.id = shown, .transposed = transposed};
        if (entry.operation == Operation::Sum && entry.cols.size <= 16)
            source.leastRange = snapshot.grid(id).largest(); // so that a small addend looks small
        if (transposed)
            source.title = titleOf(shown.stage) + "ᵀ";
        else if (entry.operation == Operation::Concat && shown != id)
            source.title = tr("Head %1").arg(shown.place.head);
        else if (shown.stage == Result && shown != id)
            source.title = shown.place.stack == Stack::Cross ? tr("After cross-attention")
                                                             : tr("Result of layer %1").arg(shown.place.layer);
        const bool newRows = !transposed && own.rows.isTokens() && std::exchange(labelled, own.rows) != own.rows;
        items.add(source, ColLabels | Legend | (newRows ? RowLabels : 0));
    };
    for (qsizetype index = 0; index < std::ssize(operands); ++index) {
        add(operands[index], index == 1 && entry.operation == Operation::RowProducts);
        items.sign(index + 1 < std::ssize(operands) ? signs.value(index) : result);
    }
    add(id, false);
    return items;
}

QString Mixture::present(MatrixGroup& matrices, const Results& results)
{
    const Snapshot& snapshot = *results.snapshot();
    const int reader = snapshot.reader();
    const Grid shares = snapshot.grid(snapshot[Shares]);
    const int mostValues = shares.cols() > 6 && matrices.window()->height() < px(860) ? 5 : 8;
    if (shares.cols() <= mostValues) {
        m_values.clear();
    } else if (!results.isDragging() || m_values.isEmpty() || m_values.last() >= shares.cols()) {
        const Table row = shares.row(reader).roughTable();
        const std::vector<int> largest = largestFirst(row.size(), mostValues, row);
        m_values = {largest.begin(), largest.end()};
        std::ranges::sort(m_values);
    }

    const MatrixId output = snapshot[Output];
    const bool tooWideForNumbers = snapshot.plan().architecture().valueSize > 16;
    const Show key = tooWideForNumbers ? Legend : ColLabels;
    MatrixItems items;
    items.add({.id = snapshot[V], .title = tr("Values"), .rows = m_values}, RowLabels | key)
        .sign("×")
        .add({.id = snapshot[Shares], .title = tr("Share"), .rows = {reader}, .cols = m_values, .transposed = true})
        .sign("=")
        .add({.id = output, .rows = m_values, .kind = Source::Contributions, .reader = reader}, key);
    items.nextRow().skip(4).add({.id = output, .title = tr("Their sum: the output"), .rows = {reader}});

    matrices.present(items);
    return m_values.isEmpty() || snapshot.hides(Shares)
        ? QString()
        : tr("the %1 largest of %n share(s) · the sum includes them all", nullptr, shares.cols()).arg(mostValues);
}

} // namespace lab
