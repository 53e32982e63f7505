// One row of attention a block of keys at a time (online softmax), and how little is held meanwhile.
#include "core/analysis/kv_cache.h"
#include "core/analysis/online_softmax.h"
#include "core/base/text.h"
#include "core/explanation/words.h"
#include "ui/pages/page_widget.h"
#include "ui/pages/parts.h"
#include "ui/plots/layer_grid.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/stepper.h"

#include <QSlider>

namespace lab {
namespace {

using enum Stage;
using Number = OnlineSoftmax::Number;

int keysOf(const Snapshot& snapshot)
{
    return snapshot.plan().catalog.at(snapshot[V]).rows.size;
}

/// Nothing while any number that it would tell is hidden.
std::optional<OnlineSoftmax> onlineSoftmaxOf(const Snapshot& snapshot)
{
    const Sheet* sheet = snapshot.sheetToTell({Rescaled, Mask, Exponentials, Totals, Shares, V, Output});
    if (!sheet || snapshot.hidden().quantities || !snapshot.isReady(snapshot[Output]) || keysOf(snapshot) == 0
        || snapshot.reader() < 0)
        return std::nullopt;
    return OnlineSoftmax(*sheet, snapshot.view.head, snapshot.reader(),
                         OnlineSoftmax::blockSizeIn(snapshot.view, keysOf(snapshot)));
}

/// The grid has a column for the largest score, the total and each coordinate, and a row for each block and then the
/// output.
Number numberAt(int row, int col, int blocks)
{
    return row >= blocks ? Number{Number::Output, 0, std::max(col - 2, 0)}
                         : Number{static_cast<Number::Kind>(std::min(col, 2)), row, std::max(col - 2, 0)};
}

class BlocksPage : public PageWidget {
    Q_DECLARE_TR_FUNCTIONS(lab::BlocksPage)

public:
    explicit BlocksPage(Workspace& workspace);

protected:
    void present(const Snapshot& snapshot, const QRect& area) override;
    QString purpose(const Snapshot& snapshot) const override;

private:
    void presentKeys(const Snapshot& snapshot, Span block);
    void presentKept(const Snapshot& snapshot, int done);
    void presentMemory(const Snapshot& snapshot);
    void inspect(int row, int col);

    MatrixCard m_keys;
    QComboBox* m_reader;
    LayerGrid* m_grid;
    Card* m_kept;
    BarList* m_held;
    Card* m_memory;
    QSlider* m_size;
    QLabel* m_sizeText;
    Stepper* m_stepper;
    Blocks m_blocks;
    QPoint m_inspected;
    FindingPtr m_finding;
};

BlocksPage::BlocksPage(Workspace& workspace)
    : PageWidget(workspace)
    , m_keys(addMatrices(14))
    , m_reader(makeCombo("blocksRow", tr("Whose row")))
    , m_grid(new LayerGrid("running", tr("What is kept after each block")))
    , m_kept(addCard(m_grid))
    , m_held(new BarList("held", tr("The numbers that are held at once")))
    , m_memory(addCard(m_held))
    , m_size(makeSlider("blockSize", tr("Keys in a block")))
    , m_sizeText(makeLabel({}, "label"))
    , m_stepper(addPanel(new Stepper(workspace.view, tr("Next block"), {m_size, m_sizeText})))
{
    m_reader->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_reader->setMinimumContentsLength(6);
    keepInPictures(m_reader);
    m_keys.card->setControl(m_reader);
    m_held->setFocusPolicy(Qt::NoFocus);
    connect(m_reader, &QComboBox::activated, this, [&workspace](int row) {
        if (const Cell output{workspace.view->head[Output], row}; workspace.document.plan().has(output))
            workspace.view.select(output);
    });
    connect(m_size, &QSlider::valueChanged, this, [&workspace](int size) {
        workspace.view.change([size](View& view) {
            view.blockSize = size;
            view.step.reset();
        });
    });
    connect(m_grid, &LayerGrid::picked, this, &BlocksPage::inspect);
}

QString BlocksPage::purpose(const Snapshot&) const
{
    return tr(
        "Online softmax, the idea of FlashAttention, takes the keys a block at a time, and reaches the same output.");
}

void BlocksPage::inspect(int row, int col)
{
    m_inspected = {col, row};
    if (const Cell output{workspace().view->head[Output], workspace().view.focus().reader, std::max(col - 2, 0)};
        row > m_blocks.count()) {
        if (workspace().document.plan().has(output))
            workspace().view.inspect(output);
        return;
    }
    const auto explain = [this, row, col](int mostAddends) -> std::optional<Explanation> {
        const Snapshot& snapshot = *workspace().results.snapshot();
        const std::optional<OnlineSoftmax> online = snapshot.has(Output) ? onlineSoftmaxOf(snapshot) : std::nullopt;
        if (!online || col - 2 >= snapshot.plan().architecture().valueSize)
            return std::nullopt;
        return online->explain(numberAt(row, col, static_cast<int>(online->blocks().size())), mostAddends);
    };
    m_finding = std::make_shared<const Finding>(Finding{blocksPage, explain});
    workspace().view.inspect(m_finding);
}

void BlocksPage::presentKeys(const Snapshot& snapshot, Span block)
{
    const int reader = snapshot.reader();
    const QList<int> keys = rowsUpTo(block.end() - 1, 0, m_blocks.total, 16);
    const Arrival arrival{std::max(block.first - keys.first(), 0), block.end() - keys.first()};
    Source scores = scoresSource(snapshot, false);
    Source mask{snapshot[Mask]};
    for (Source* column : {&scores, &mask}) {
        std::tie(column->rows, column->cols, column->transposed) = std::tuple(QList{reader}, keys, true);
        column->arrival = Arrival{.soFar = arrival.soFar};
    }
    scores.arrival = arrival;
    m_keys.matrices->present(MatrixItems()
                                 .add(scores, RowLabels)
                                 .add(mask)
                                 .add({.id = snapshot[V], .rows = keys, .arrival = arrival}, ColLabels));
    setItems(m_reader, axisLabels(snapshot.plan(), snapshot.plan().catalog.at(snapshot[Output]).rows), reader);
    m_reader->setVisible(m_reader->count() > 1);
    m_keys.card->setHeading(1, tr("Take a block"), m_reader->isHidden() ? tr("grey is done") : tr("for the row of"));
}

void BlocksPage::presentKept(const Snapshot& snapshot, int done)
{
    const Plan& plan = snapshot.plan();
    const std::optional<OnlineSoftmax> online = onlineSoftmaxOf(snapshot);
    const int blocks = m_blocks.count();
    LayerGrid::Cells cells{.colLabels = {tr("largest"), tr("total")}, .shading = Shading::Plain, .legend = false};
    cells.range = std::numeric_limits<double>::max(); // no number stands out
    for (const QString& coordinate : axisLabels(plan, plan.catalog.at(snapshot[V]).cols))
        cells.colLabels << tr("sum, %1").arg(coordinate);
    for (int block = 0; block < blocks; ++block)
        cells.rowLabels << tr("block %1").arg(block + 1);
    cells.rowLabels << tr("sum ÷ total") << tr("all at once");

    // Numbers that may not be told are 0, and print as "?".
    cells.numbers = Table::NullaryExpr(blocks + 2, cells.colLabels.size(), [&](Index down, Index across) {
        const auto [row, col] = std::pair(static_cast<int>(down), static_cast<int>(across));
        const double none = std::numeric_limits<double>::quiet_NaN();
        if ((row >= blocks && col < 2) || (row >= done && done < blocks && row <= blocks))
            return none;
        if (!online)
            return 0.0;
        return (row > blocks ? snapshot.value({snapshot[Output], snapshot.reader(), col - 2})
                             : online->value(numberAt(row, col, blocks)))
            .value_or(none);
    });
    const NumberStyle style{.decimals = std::max(snapshot.arithmetic().decimals, 3)};
    cells.leastWidth = px(66);
    cells.longestText = formatNumber(-cells.numbers.cwiseAbs().maxCoeff<Eigen::PropagateNumbers>(), style);
    cells.texts = [this, style, known = online.has_value()](int row, int col) {
        return QStringList{known ? formatNumber(m_grid->cells().numbers(row, col), style) : "?"};
    };
    cells.tip = [this](int row, int col) {
        const LayerGrid::Cells& all = m_grid->cells();
        return all.rowLabels[row] + ", " + all.colLabels[col]
            + (std::isnan(all.numbers(row, col)) ? QString() : ": " + all.texts(row, col).first());
    };
    const bool inspected = m_finding && workspace().view.finding() == m_finding;
    m_grid->present(cells, inspected ? m_inspected : QPoint(1, done - 1), workspace().results.isStale());
    const bool set = plan.overlay.touchedRows(snapshot[Output], INT_MAX).contains(snapshot.reader());
    m_kept->setHeading(2, tr("Keep only these"), set ? tr("your edit sets the output") : QString(),
                       tr("click one for its arithmetic"));
    m_kept->setExported({online ? std::function([this] { return m_grid->table(tr("blocks")); }) : nullptr});
}

void BlocksPage::presentMemory(const Snapshot& snapshot)
{
    const int sum = snapshot.plan().architecture().valueSize;
    const auto bar = [](const QString& label, int numbers, bool byBlocks) {
        return BarList::Row{
            .label = label, .value = 1.0 * numbers, .trailing = {groupedText(numbers)}, .cut = !byBlocks};
    };
    const int many = snapshot.view.whatIf.tokens;
    m_held->present({bar(tr("all %1 at once").arg(groupedText(m_blocks.total)), m_blocks.total + sum, false),
                     bar(tr("if there were %1").arg(groupedText(many)), many + sum, false),
                     bar(tr("by blocks, either way"), m_blocks.size + 2 + sum, true)});
    m_memory->setHeading(0, tr("Numbers held for this row"), tr("its scores, and what is kept"));
}

void BlocksPage::present(const Snapshot& snapshot, const QRect& area)
{
    const int keys = keysOf(snapshot);
    m_blocks = {keys, OnlineSoftmax::blockSizeIn(snapshot.view, keys)};
    const int done = m_stepper->follow(snapshot.view, m_blocks.count(), false);
    followSlider(m_size, 1, keys, m_blocks.size);
    m_sizeText->setText(tr("%n key(s) a block", nullptr, m_blocks.size));
    m_sizeText->setMinimumWidth(m_sizeText->fontMetrics().horizontalAdvance(tr("%n key(s) a block", nullptr, keys)));

    const QList<QRect> rows = down(area, {{0, 1}, {1.0 * m_stepper->sizeHint().height()}});
    const QList<QRect> columns = across(rows[0], {{0, 1}, {0, 1.15}});
    const QList<QRect> right = down(columns[1], {{0, 1}, {1.0 * px(116)}});
    presentKeys(snapshot, m_blocks[done - 1]);
    m_keys.card->place(columns[0]);
    m_kept->place(right[0]);
    m_memory->place(right[1]);
    m_stepper->setGeometry(rows[1]);
    presentKept(snapshot, done);
    presentMemory(snapshot);
}

} // namespace

Page describeBlocksPage()
{
    return {.name = blocksPage,
            .title = QT_TRANSLATE_NOOP("lab", "Blocks of keys"),
            .place = Page::More,
            .isFor = [](const Plan& plan) { return plan.catalog.has(HeadId{}[Output]); },
            .presents = true,
            .make = makePage<BlocksPage>};
}

} // namespace lab
