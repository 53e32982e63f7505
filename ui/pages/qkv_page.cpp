#include "ui/pages/qkv_page.h"

#include "core/base/text.h"
#include "core/explanation/words.h"
#include "ui/pages/parts.h"
#include "ui/theme/theme.h"

namespace lab {

using enum Stage;

QkvPage::QkvPage(Document& document)
    : PageWidget(document)
    , m_input(addBoard())
    , m_products(addBoard())
    , m_turned(addBoard())
    , m_match(new MatchPlot(document))
    , m_matchCard(addCard(m_match))
{
}

QString QkvPage::purpose(const Snapshot&) const
{
    return tr(
        "Each token gets a query (what it looks for), a key (what it can be found by) and a value (what it hands on).");
}

void QkvPage::present(const Snapshot& snapshot, const QRect& area)
{
    const Catalog& catalog = snapshot.plan().catalog;
    const bool hasWeights = snapshot.has(Wq);
    const bool cross = snapshot.view.head.stack == Stack::Cross;
    const auto shapeOf = [&](const MatrixId& id) {
        const Entry entry = catalog.at(id);
        return u'(' + shapeText(entry.rows.size, entry.cols.size) + u')';
    };

    Board::Items products;
    for (const auto& [product, weights, bias] : {std::array{Q, Wq, Bq}, {K, Wk, Bk}, {V, Wv, Bv}}) {
        if (!snapshot.has(product))
            continue;
        if (hasWeights)
            products.sign("X ·").add({snapshot[weights]}).sign(snapshot.has(bias) ? "+ b =" : "=");
        products
            .add({snapshot[product]}, RowLabels | (hasWeights ? 0 : ColLabels) | scrollsIfLong(snapshot, product, 6))
            .nextRow();
    }
    m_products.board->present(products);

    if (hasWeights) {
        const MatrixId x = throughCopy(snapshot.plan(), snapshot[AttentionInput]);
        Board::Items input;
        input.add({x}, RowLabels | ColLabels | Legend | scrollsIfLong(snapshot, AttentionInput, 6));
        if (cross)
            input.nextRow().add({catalog.memory(), tr("X for K and V")}, RowLabels);
        m_input.board->present(input);
        m_input.card->setHeading(0, tr("What goes in"));
        m_products.card->setHeading(0, tr("Three products"),
                                    shapeOf(x) + "·" + shapeOf(snapshot[Wq]) + " = " + shapeOf(snapshot[Q]) + " · "
                                        + tr("select a cell to see its row and column"));
    } else {
        m_products.card->setHeading(0, tr("The given vectors"), tr("one row for each position"));
    }

    const Stage keys = snapshot.has(KRotated) ? KRotated : K;
    m_turned.board->present(
        Board::Items().add({.id = snapshot[keys], .title = "Kᵀ", .transposed = true}, RowLabels | ColLabels));
    m_turned.card->setHeading(0, tr("K on its side"), tr("for Q · Kᵀ"));

    Demand side = Demand::larger(hasWeights ? m_input.width() : Demand(), m_turned.width());
    side.units = std::min(side.units, hasWeights ? 4.5 : side.units); // the products come first
    // With a small head on a small screen, the inspector's list of products has to do.
    const Entry dots = catalog.at(snapshot[Dots]);
    const bool withMatch = snapshot.plan().architecture().headSize > 8 || area.height() >= px(640);
    const QList<QRect> parts = down(area, {{0, 1}, {withMatch ? 1.0 * px(112) : 0}});
    const Table matches = m_match->products();
    m_matchCard->setHeading(
        0,
        tr("Which coordinates match %1 with %2")
            .arg(readerName(snapshot),
                 nameAt(snapshot.plan(), dots.cols, std::min(document().focus().source, dots.cols.size - 1))),
        matches.size() > 0 ? tr("q × k, adding up to %1").arg(formatNumber(matches.sum(), {})) : QString());
    m_matchCard->place(parts[1]);

    const QList<QRect> columns = across(parts[0], {side, m_products.width()});
    const int sideWidth = columns[0].width();
    const QList<QRect> rows
        = down(columns[0], {hasWeights ? m_input.height(sideWidth) : Demand(), m_turned.height(sideWidth)});
    m_input.card->place(rows[0]);
    m_turned.card->place(rows[1]);
    m_products.card->place(columns[1]);
}

} // namespace lab
