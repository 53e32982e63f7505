// The three products that make queries, keys and values, with their shapes, and Kᵀ.
#include "core/base/text.h"
#include "core/explanation/words.h"
#include "ui/pages/page_widget.h"
#include "ui/pages/parts.h"
#include "ui/plots/match_plot.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

namespace lab {
namespace {

using enum Stage;

class QkvPage : public PageWidget {
    Q_DECLARE_TR_FUNCTIONS(lab::QkvPage)

public:
    explicit QkvPage(Workspace& workspace);

protected:
    void present(const Snapshot& snapshot, const QRect& area) override;
    QString purpose(const Snapshot& snapshot) const override;
    QList<Stage> litInFormula() const override { return {Q, K, V}; }

private:
    void presentProducts(const Snapshot& snapshot);
    void presentGiven(const Snapshot& snapshot);
    void presentMatch(const Snapshot& snapshot);
    /// Of long vectors, a few coordinates whose numbers can be read.
    void presentExcerpt(const Snapshot& snapshot, const QRect& area);

    MatrixCard m_input;
    MatrixCard m_products;
    MatrixCard m_turned;
    MatchPlot* m_match;
    Card* m_matchCard;
    ReaderBars* m_bars;
    Card* m_keys;
    QPushButton* m_whole;
    std::optional<Cell> m_selection; ///< as last seen
    int m_coordinate = 0;            ///< that the excerpt holds
};

QkvPage::QkvPage(Workspace& workspace)
    : PageWidget(workspace)
    , m_input(addMatrices())
    , m_products(addMatrices())
    , m_turned(addMatrices())
    , m_match(new MatchPlot(workspace.results, workspace.view))
    , m_matchCard(addCard(m_match))
    , m_bars(new ReaderBars(workspace))
    , m_keys(addCard(m_bars))
    , m_whole(makeButton(tr("Weights and all coordinates"), "wholeProducts"))
{
    m_whole->setCheckable(true);
    m_products.card->setControl(m_whole);
    connect(m_whole, &QPushButton::clicked, this, &PageWidget::refresh);
    connect(&workspace.document, &Document::replaced, this, [this] {
        m_whole->setChecked(false);
        m_selection.reset();
    });
}

QString QkvPage::purpose(const Snapshot&) const
{
    return tr("Each token asks with a query, offers a key, and passes on a value.");
}

void QkvPage::presentProducts(const Snapshot& snapshot)
{
    const Catalog& catalog = snapshot.plan().catalog;
    MatrixItems products;
    for (const auto& [product, weights, bias] : {std::array{Q, Wq, Bq}, {K, Wk, Bk}, {V, Wv, Bv}}) {
        if (!snapshot.has(product))
            continue;
        const int scrolls = scrollsIfLong(snapshot, product, 6);
        products.sign("X ·").add({snapshot[weights]}).sign(snapshot.has(bias) ? "+ b =" : "=");
        products.add({snapshot[product]}, RowLabels | scrolls);
        for (const MatrixId& form : catalog.formsOf(snapshot[product])) {
            if (form.stage != product)
                products.sign("→").add({form}, scrolls);
        }
        products.nextRow();
    }
    m_products.matrices->present(products);

    const MatrixId x = throughCopy(snapshot.plan(), snapshot[AttentionInput]);
    MatrixItems input;
    input.add({x}, RowLabels | ColLabels | Legend | scrollsIfLong(snapshot, AttentionInput, 6));
    if (snapshot.view.head.stack == Stack::Cross)
        input.nextRow().add({catalog.memory(), tr("X for K and V")}, RowLabels);
    m_input.matrices->present(input);
    m_input.card->setHeading(0, tr("What goes in"));

    const auto shapeOf = [&](const MatrixId& id) {
        const Entry entry = catalog.at(id);
        return u'(' + shapeText(entry.rows.size, entry.cols.size) + u')';
    };
    m_products.card->setHeading(0, tr("Three products"),
                                shapeOf(x) + "·" + shapeOf(snapshot[Wq]) + " = " + shapeOf(snapshot[Q]),
                                tr("select a cell to see its row and column"));
}

void QkvPage::presentGiven(const Snapshot& snapshot)
{
    MatrixItems vectors;
    for (const Stage stage : {Q, K, V}) {
        if (snapshot.has(stage))
            vectors.add({snapshot[stage]}, RowLabels | ColLabels | Legend | scrollsIfLong(snapshot, stage, 6))
                .sign("  ");
    }
    m_products.matrices->present(vectors);
    m_products.card->setHeading(0, tr("The given vectors"), tr("one row for each position"));
}

void QkvPage::presentMatch(const Snapshot& snapshot)
{
    const Axis sources = snapshot.plan().catalog.at(snapshot[Dots]).cols;
    const Table matches = m_match->products();
    m_matchCard->setHeading(0,
                            tr("Which coordinates match %1 with %2")
                                .arg(readerName(snapshot), nameAt(snapshot.plan(), sources, snapshot.source())),
                            matches.size() > 0 ? tr("q × k, adding up to %1").arg(formatNumber(matches.sum(), {}))
                                               : QString());
}

void QkvPage::presentExcerpt(const Snapshot& snapshot, const QRect& area)
{
    const Plan& plan = snapshot.plan();
    const int size = plan.architecture().headSize;
    const Blocks blocks{size, snapshot.has(QNormed) ? 1 : snapshot.has(QRotated) ? 2 : 4};
    const Span shown = blocks[std::min(m_coordinate, size - 1) / blocks.size];
    QList<int> cols(shown.count);
    std::iota(cols.begin(), cols.end(), shown.first);

    MatrixItems items;
    for (const Stage stage : {Q, K, V}) {
        for (const MatrixId& id : plan.catalog.formsOf(snapshot[stage])) {
            if (id.stage != Q)
                items.sign(id.stage == stage ? "  " : "→");
            items.add({.id = id, .cols = cols, .narrowed = true},
                      (id.stage == Q || id.stage == K ? RowLabels : 0) | ColLabels | Scrolls);
        }
    }
    m_products.matrices->present(items);
    m_products.card->setHeading(0, tr("Queries, keys and values"),
                                shown.count == 1
                                    ? tr("coordinate %1 of %2").arg(shown.first).arg(size)
                                    : tr("coordinates %1 to %2 of %3").arg(shown.first).arg(shown.end() - 1).arg(size),
                                tr("click a bar above for others"));
    m_keys->setHeading(0, tr("Whose key matches %1 best?").arg(readerName(snapshot)));

    const QList<QRect> rows = down(area, {{0, 1}, {0, 1.5}});
    const QList<QRect> above = across(rows[0], {{0, 0.38}, {0, 0.62}});
    m_keys->place(above[0]);
    m_bars->follow(snapshot, m_bars->height());
    m_matchCard->place(above[1]);
    m_products.card->place(rows[1]);
    m_input.card->place({});
    m_turned.card->place({});
}

void QkvPage::present(const Snapshot& snapshot, const QRect& area)
{
    presentMatch(snapshot);
    if (const std::optional<Cell>& cell = snapshot.view.selection; std::exchange(m_selection, cell) != cell && cell) {
        const Stage stage = firstFormOf(cell->matrix.stage);
        m_coordinate = QList{Q, K, V}.contains(stage) ? cell->col : m_coordinate;
        m_whole->setChecked(m_whole->isChecked() || QList{Input, AttentionInput, Wq, Wk, Wv}.contains(stage));
    }
    m_whole->setVisible(isWide(snapshot.plan()));
    if (isWide(snapshot.plan()) && !m_whole->isChecked()) {
        presentExcerpt(snapshot, area);
        return;
    }
    m_keys->place({});

    const bool hasWeights = snapshot.has(Wq);
    if (hasWeights)
        presentProducts(snapshot);
    else
        presentGiven(snapshot);

    m_turned.matrices->present(
        MatrixItems().add({.id = snapshot.lastForm(K), .title = "Kᵀ", .transposed = true}, RowLabels | ColLabels));
    m_turned.card->setHeading(0, tr("K on its side"), tr("for Q · Kᵀ"));

    // With a small head on a small screen, the inspector's list of products has to do.
    const bool withMatch = snapshot.plan().architecture().headSize > 12 || area.height() >= px(640);

    if (!hasWeights) {
        const QList<QRect> rows = down(area, {{0, 1.15}, {0, 1}});
        const QList<QRect> below = across(rows[1], {{0, 1}, {0, 1}});
        m_input.card->place({});
        m_products.card->place(rows[0]);
        m_turned.card->place(below[0]);
        m_matchCard->place(below[1]);
        return;
    }
    const QList<QRect> parts = down(area, {{0, 1}, {withMatch ? 1.0 * px(112) : 0}});
    Demand side = Demand::larger(m_input.width(), m_turned.width());
    side.units = std::min(side.units, 4.5); // the products come first
    m_matchCard->place(parts[1]);

    const QList<QRect> columns = across(parts[0], {side, m_products.width()});
    const int sideWidth = columns[0].width();
    const QList<QRect> rows = down(columns[0], {m_input.height(sideWidth), m_turned.height(sideWidth)});
    m_input.card->place(rows[0]);
    m_turned.card->place(rows[1]);
    m_products.card->place(columns[1]);
}

} // namespace

Page describeQkvPage()
{
    return {.name = "qkv",
            .title = QT_TRANSLATE_NOOP("lab", "Q K V"),
            .isFor = [](const Plan& plan) { return plan.catalog.has(HeadId{}[Q]); },
            .isHomeOf =
                [](const Plan&, Stage stage) {
                    return QList{Input, AttentionInput, Wq, Wk, Wv, Q, K, V, QNormed, KNormed}.contains(stage);
                },
            .make = makePage<QkvPage>};
}

} // namespace lab
