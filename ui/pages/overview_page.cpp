// The whole way from tokens to output on one screen.
#include "core/explanation/words.h"
#include "ui/pages/page_widget.h"
#include "ui/pages/parts.h"
#include "ui/plots/token_chips.h"
#include "ui/theme/theme.h"

namespace lab {
namespace {

using enum Stage;

/// "Q = X · Wq", with the bias where there is one.
Source productSource(const Snapshot& snapshot, Stage product, Stage weights, Stage bias)
{
    if (!snapshot.has(weights))
        return {snapshot[product]};
    return {snapshot[product], titleOf(product) + " = X · " + titleOf(weights) + (snapshot.has(bias) ? " + b" : "")};
}

constexpr int mostRows = 4; // past this, the upper cards scroll and leave the room to attention

class OverviewPage : public PageWidget {
    Q_DECLARE_TR_FUNCTIONS(lab::OverviewPage)

public:
    explicit OverviewPage(Workspace& workspace);

protected:
    void present(const Snapshot& snapshot, const QRect& area) override;

private:
    void presentProducts(const Snapshot& snapshot, int number, bool withWeights);

    TokenChips* m_chips;
    Card* m_tokens;
    MatrixCard m_input;
    MatrixCard m_products;
    MatrixCard m_attention;
};

OverviewPage::OverviewPage(Workspace& workspace)
    : PageWidget(workspace)
    , m_chips(new TokenChips(16))
    , m_tokens(addCard(m_chips))
    , m_input(addMatrices())
    , m_products(addMatrices())
    , m_attention(addMatrices())
{
    connect(m_chips, &TokenChips::picked, this,
            [&workspace](int row) { workspace.view.select(workspace.results.largestShareIn(row)); });
}

void OverviewPage::presentProducts(const Snapshot& snapshot, int number, bool withWeights)
{
    MatrixItems items;
    if (withWeights) {
        items.add({snapshot[Wq]}).sign("  ").add({snapshot[Wk]});
        if (snapshot.has(Wv))
            items.sign("  ").add({snapshot[Wv]});
        items.nextRow();
    }
    const int scrolls = scrollsIfLong(snapshot, Q, mostRows);
    const bool ownLabels = scrolls != 0 || snapshot.view.head.stack == Stack::Cross;
    items.add(productSource(snapshot, Q, Wq, Bq), RowLabels | scrolls).sign("  ");
    items.add(productSource(snapshot, K, Wk, Bk), (ownLabels ? RowLabels : 0) | scrolls);
    if (snapshot.has(V))
        items.sign("  ").add(productSource(snapshot, V, Wv, Bv), scrolls);
    m_products.matrices->present(items);
    const QString hint = withWeights ? tr("dashed: weights · plain: computed for this sentence")
                                     : tr("the weights are on the Q K V page");
    const QString place = placeName(snapshot.plan(), snapshot[Q]);
    const bool deep = snapshot.plan().architecture().layers > 1;
    m_products.card->setHeading(number, tr("Queries, keys and values") + (place.isEmpty() ? place : ": " + place),
                                snapshot.view.head.stack == Stack::Cross
                                    ? tr("Q is of the second text, K and V of the first · %1").arg(hint)
                                    : deep ? tr("here X is what this layer reads · %1").arg(hint)
                                           : hint);
}

void OverviewPage::present(const Snapshot& snapshot, const QRect& area)
{
    const bool hasTokens = snapshot.has(Embedding);
    const int first = hasTokens ? 2 : 1;
    const Stack stack = snapshot.view.head.stack;
    m_tokens->setHeading(1, stack == Stack::Main ? tr("Tokens") : tr("Tokens of the second text"));
    QList<TokenChips::Chip> chips = chipsOf(snapshot.plan(), stack, snapshot.reader(), false);
    for (TokenChips::Chip& chip : chips)
        chip.captions.resize(chips.size() > mostRows ? 0 : 1); // the ids are on the Tokens page too
    m_chips->present(chips, workspace().results.isStale());
    m_input.card->setHeading(first, hasTokens ? tr("Meaning plus position") : tr("The input"), tr("one row per token"));
    m_input.matrices->present(inputItems(snapshot, scrollsIfLong(snapshot, Input, mostRows)));

    MatrixItems attention;
    attention.add(scoresSource(snapshot, true), RowLabels | ColLabels | Legend).sign("→");
    attention.add({snapshot[Mask]}, ColLabels | Legend).sign("→").add(sharesSource(snapshot), ColLabels | Legend);
    if (snapshot.has(Output))
        attention.sign("· V =").add({snapshot[Output]}, ColLabels | Legend);
    m_attention.matrices->present(attention);
    m_attention.card->setHeading(first + 2, tr("Attention"), tr("each row reads from the columns"),
                                 tr("click a mask cell · select a number, then drag or type"));

    // The weights fold away before rows get too low for their text. Comparing needs room for two numbers a cell.
    const QList<QRect> top = across(area, {{0, hasTokens ? 0.31 : 0}, {0, 0.69}});
    const bool comparing = snapshot.view.compare && snapshot.hasUnedited();
    QList<Demand> heights{m_input.height(top[1].width()), {}, m_attention.height(area.width())};
    heights[0].units = std::min<double>(heights[0].units, mostRows);
    heights[2].units = std::min(heights[2].units * (comparing ? 1.35 : 1), 7.0);
    const Catalog& catalog = snapshot.plan().catalog;
    const int productRows
        = (catalog.at(snapshot[Wq]).rows.size > 16 ? 4 : std::min(catalog.at(snapshot[Wq]).rows.size, 12))
        + std::min(catalog.at(snapshot[K]).rows.size, mostRows);
    const Demand unfolded = heights[0] + heights[2] + Demand{1.0 * px(120), 1.0 * productRows};
    const bool withWeights = unfolded.unitIn(area.height()) >= px(comparing ? 29 : 21);
    presentProducts(snapshot, first + 1, withWeights);
    heights[1] = m_products.height(area.width());
    heights[1].units = std::min<double>(heights[1].units, withWeights ? productRows : mostRows);
    // Every row of attention keeps its label. The upper cards scroll in what is left, or give way from the top.
    if (const int readers = catalog.at(snapshot[Q]).rows.size; readers > mostRows && !withWeights) {
        const double least = (readers <= 12 ? px(16) * readers * (comparing ? 1.35 : 1)
                                            : px(13) * std::min(readers, mostAlwaysLabelled));
        const double upper = px(3 * 15);
        const double room = area.height() - px(8); // each unit takes at least a pixel
        heights[2] = {std::min(heights[2].pixels + least, room), 3};
        double spare = room - heights[2].pixels;
        for (const int card : {1, 0}) {
            const double needed = heights[card].pixels + upper + px(10);
            const bool stays = spare >= needed && (card == 1 || heights[1].pixels > 0);
            heights[card] = stays ? Demand{heights[card].pixels + upper, 2} : Demand();
            spare -= stays ? needed : 0;
        }
        if (heights[0].pixels == 0) { // numbers would begin in the middle
            m_products.card->setNumber(0);
            m_attention.card->setNumber(0);
        }
    }
    const QList<QRect> rows = down(area, heights);
    m_tokens->place(top[0] & rows[0]);
    m_input.card->place(top[1] & rows[0]);
    m_products.card->place(rows[1]);
    m_attention.card->place(rows[2]);
}

} // namespace

Page describeOverviewPage()
{
    return {.name = overviewPage,
            .title = QT_TRANSLATE_NOOP("lab", "Overview"),
            .isFor = [](const Plan& plan) { return plan.catalog.has(HeadId{}[Wq]) && !isWide(plan); },
            .make = makePage<OverviewPage>};
}

} // namespace lab
