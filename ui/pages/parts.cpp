#include "ui/pages/parts.h"

#include "core/base/text.h"
#include "core/explanation/formulas.h"

namespace lab {

using enum Stage;

int scrollsIfLong(const Snapshot& snapshot, Stage stage, int mostRows)
{
    const Entry entry = snapshot.plan().catalog.at(snapshot[stage]);
    return entry.rows.size > mostRows && entry.cols.size <= 8 ? Scrolls : 0;
}

Board::Items inputItems(const Snapshot& snapshot, int show)
{
    Board::Items items;
    if (!snapshot.has(Embedding))
        return items.add({snapshot[Input]}, show | RowLabels);
    items.add({snapshot[Embedding]}, show | RowLabels).sign("+").add({snapshot[Position]}, show);
    if (snapshot.has(TokenType))
        items.sign("+").add({snapshot[TokenType]}, show);
    return items.sign(snapshot.has(EmbeddingSum) ? tr("norm →") : "=").add({snapshot[Input]}, show);
}

QString Mixture::present(Board& board, const Document& document, int reader)
{
    constexpr int mostValues = 8;
    const Snapshot& snapshot = *document.snapshot();
    const Grid shares = snapshot.grid(snapshot[Shares]);
    if (shares.cols() <= mostValues) {
        m_values.clear();
    } else if (!document.isDragging() || m_values.isEmpty() || m_values.last() >= shares.cols()) {
        const Table row = shares.row(reader).roughTable();
        const std::vector<int> largest = Formulas::largest({row.data(), row.data() + row.size()}, mostValues);
        m_values = {largest.begin(), largest.end()};
        std::ranges::sort(m_values);
    }

    const MatrixId output = snapshot[Output];
    Board::Items items;
    items.add({.id = snapshot[V], .title = tr("Values"), .rows = m_values}, RowLabels | ColLabels)
        .sign("×")
        .add({.id = snapshot[Shares], .title = tr("Share"), .rows = {reader}, .cols = m_values, .transposed = true})
        .sign("=")
        .add({.id = output, .rows = m_values, .kind = Source::Contributions, .reader = reader}, ColLabels);
    items.nextRow().skip(4).add({.id = output, .title = tr("Their sum: the output"), .rows = {reader}});

    board.present(items);
    return m_values.isEmpty()
        ? QString()
        : tr("the %1 largest of %2 shares · the sum includes them all").arg(num(mostValues), num(shares.cols()));
}

} // namespace lab
