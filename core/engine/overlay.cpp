#include "core/engine/overlay.h"

#include "core/base/decimal.h"
#include "core/base/error.h"

namespace lab {
namespace {

void checkSettable(const MatrixId& id)
{
    if (id.nature() == Nature::Derived)
        throw Error(tr("%1 can’t be set, because it follows from the scores, the scale and the mask; set one of those")
                        .arg(inQuotes(shortName(id))));
}

void checkRange(Range range, int size, const QString& side, const MatrixId& id)
{
    if (range.isAll() || (range.first >= 0 && range.last < size))
        return;
    const QString index = num(range.first < 0 ? range.first : range.last);
    throw Error(
        tr("%1 %2 is out of range: %3 has %4, counted from 0").arg(side, index, inQuotes(shortName(id)), num(size)));
}

Error badMaskValue()
{
    return Error(tr("a mask cell is 1 (allowed) or 0 (excluded)"));
}

void checkBlock(const Edit& edit, const Entry& entry)
{
    const auto countOf = [](Range range, int size) { return range.isAll() ? size : range.last - range.first + 1; };
    const int rows = countOf(edit.rows, entry.rows.size);
    const int cols = countOf(edit.cols, entry.cols.size);
    if (edit.block->rows() != rows || edit.block->cols() != cols)
        throw Error(tr("it sets %1 cells, but its table is %2")
                        .arg(shapeText(rows, cols), shapeText(edit.block->rows(), edit.block->cols())));
    if (edit.at.stage == Stage::Mask && (edit.block->array() != 0 && edit.block->array() != 1).any())
        throw badMaskValue();
}

} // namespace

Overlay::Overlay(const Catalog& catalog, Supplied supplied, const QList<Edit>& edits)
    : m_architecture(catalog.architecture())
    , m_supplied(std::move(supplied))
    , m_edits(edits)
{
    for (int index = 0; index < edits.size(); ++index) {
        const Edit& edit = edits[index];
        within("edits[" + num(index) + ']', [&] { check(catalog, edit); });
        if (const MatrixId shared = m_architecture.canonical(edit.at); shared != edit.at)
            m_edits[index].at = shared;
        m_editsByStage.emplace(edit.at.stage, index);
    }
}

void Overlay::check(const Catalog& catalog, const Edit& edit)
{
    const Entry entry = catalog.at(catalog.expand(edit.at).front());
    checkSettable(edit.at);
    checkRange(edit.rows, entry.rows.size, tr("row"), edit.at);
    checkRange(edit.cols, entry.cols.size, tr("col"), edit.at);
    checkMagnitude(edit.value);
    if (edit.block)
        checkBlock(edit, entry);
    if (edit.compared && !edit.at.dependsOnText())
        throw Error(tr("%1 is the same for every text, so there is nothing to take from the compared one")
                        .arg(inQuotes(shortName(edit.at))));
    if (edit.pattern && edit.at.stage != Stage::Mask)
        throw Error(tr("only a mask can be set to a pattern; %1 needs a number").arg(inQuotes(shortName(edit.at))));
    if (edit.at.stage == Stage::Mask && !edit.pattern && edit.value != 0 && edit.value != 1)
        throw badMaskValue();
}

void Overlay::check(const Catalog& catalog, const MatrixId& id, const Table& numbers)
{
    const Entry entry = catalog.at(catalog.expand(id).front());
    checkSettable(id);
    const bool forEveryRow = id.stage == Stage::Mask && numbers.rows() == 1;
    if ((numbers.rows() == entry.rows.size || forEveryRow) && numbers.cols() == entry.cols.size)
        return;
    const bool turned = numbers.rows() == entry.cols.size && numbers.cols() == entry.rows.size;
    throw Error(tr("%1 is %2, but this scene needs %3")
                    .arg(inQuotes(shortName(id)), shapeText(numbers.rows(), numbers.cols()),
                         shapeText(entry.rows.size, entry.cols.size))
                + (turned ? ". " + transposingAdvice(id) : QString()));
}

QString Overlay::transposingAdvice(const MatrixId& id)
{
    const QString advice = tr("It fits when transposed, as by --matrix %1.T=FILE").arg(shortName(id));
    return id.nature() == Nature::Learned ? tr("%1 (nn.Linear stores its weights out × in)").arg(advice) : advice;
}

template <class Number>
void Overlay::apply(const MatrixId& id, Eigen::Ref<MatrixOf<Number>> block, int firstRow, int firstCol) const
{
    if (const TablePtr start = supplied(id))
        block = start->block(firstRow, firstCol, block.rows(), block.cols()).template cast<Number>();
    for (const int index : indicesOn(id)) {
        const Edit& edit = m_edits[index];
        const MatrixPtr patch = edit.compared ? compared->find(m_architecture.canonical(id)) : nullptr;
        const int lastRow = std::min(edit.rows.last, firstRow + static_cast<int>(block.rows()) - 1);
        const int lastCol = std::min(edit.cols.last, firstCol + static_cast<int>(block.cols()) - 1);
        for (int row = std::max(edit.rows.first, firstRow); row <= lastRow; ++row) {
            for (int col = std::max(edit.cols.first, firstCol); col <= lastCol; ++col) {
                Number& cell = block(row - firstRow, col - firstCol);
                if (patch)
                    cell = (*patch)(row, col);
                else if (const std::optional<double> value = edit.valueAt(row, col, cell))
                    cell = static_cast<Number>(*value);
            }
        }
    }
}

template void Overlay::apply<float>(const MatrixId&, Eigen::Ref<Matrix>, int, int) const;
template void Overlay::apply<double>(const MatrixId&, Eigen::Ref<Table>, int, int) const;

TablePtr Overlay::supplied(const MatrixId& id) const
{
    const auto found = m_supplied.find(m_architecture.canonical(id));
    return found == m_supplied.end() ? nullptr : found->second;
}

std::vector<int> Overlay::indicesOn(const MatrixId& id) const
{
    const MatrixId shared = m_architecture.canonical(id);
    std::vector<int> indices;
    for (auto [it, end] = m_editsByStage.equal_range(id.stage); it != end; ++it) {
        if (m_edits[it->second].at.covers(shared))
            indices.push_back(it->second);
    }
    return indices;
}

std::vector<Edit> Overlay::editsOn(const MatrixId& id) const
{
    std::vector<Edit> edits;
    for (const int index : indicesOn(id))
        edits.push_back(m_edits[index]);
    return edits;
}

std::optional<int> Overlay::editAt(const Cell& cell) const
{
    std::optional<int> last;
    for (const int index : indicesOn(cell.matrix)) {
        if (m_edits[index].valueAt(cell.row, cell.col))
            last = index;
    }
    return last;
}

Span Overlay::touched(const MatrixId& id, Range Edit::* side, int size) const
{
    if (supplied(id))
        return {0, size};
    int first = size;
    int last = -1;
    for (const int index : indicesOn(id)) {
        const Range range = m_edits[index].*side;
        first = std::min(first, range.first);
        last = std::max(last, std::min(range.last, size - 1));
    }
    return {first, std::max(last - first + 1, 0)};
}

std::vector<std::pair<Range, int>> Overlay::openedIn(const MatrixId& mask) const
{
    if (supplied(mask))
        return {{Range(), INT_MAX}};
    std::vector<std::pair<Range, int>> opened;
    for (const int index : indicesOn(mask)) {
        if (const Edit& edit = m_edits[index]; edit.mayAllow())
            opened.emplace_back(edit.rows, edit.cols.isAll() ? INT_MAX : edit.cols.last + 1);
    }
    return opened;
}

std::optional<int> Overlay::firstRowApart(const Overlay& other,
                                          const std::function<bool(const MatrixId&)>& chosen) const
{
    const auto part = [&](const Overlay& overlay) {
        std::pair kept{overlay.m_supplied, overlay.m_edits};
        std::erase_if(kept.first, [&](const auto& entry) { return !chosen(entry.first); });
        kept.second.removeIf([&](const Edit& edit) { return !chosen(edit.at); });
        return kept;
    };
    auto [supplied, edits] = part(*this);
    auto [otherSupplied, otherEdits] = part(other);
    if (supplied != otherSupplied)
        return 0;
    std::optional<int> first;
    for (const Edit& edit : edits) { // the same patch has other numbers once the compared text has changed
        if (edit.compared && compared != other.compared)
            first = std::min(first.value_or(INT_MAX), edit.rows.first);
    }
    // A cell that only the common start and end of the two lists reach is set alike by both.
    while (!edits.isEmpty() && !otherEdits.isEmpty() && edits.last() == otherEdits.last()) {
        edits.removeLast();
        otherEdits.removeLast();
    }
    const qsizetype common = std::ranges::mismatch(edits, otherEdits).in1 - edits.begin();
    for (const Edit& edit : edits.sliced(common) + otherEdits.sliced(common))
        first = std::min(first.value_or(INT_MAX), edit.at.nature() == Nature::Learned ? 0 : edit.rows.first);
    return first;
}

} // namespace lab
