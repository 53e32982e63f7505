#include "ui/matrix/source.h"

#include "core/analysis/head_survey.h"
#include "core/base/text.h"
#include "core/editing/cells.h"
#include "core/explanation/words.h"
#include "ui/matrix/word_source.h"
#include "ui/theme/theme.h"

#include <numeric>

namespace lab {
namespace {

using enum Stage;

/// Where an index of the matrix stands among the picked ones, or −1.
int placeAmong(const QList<int>& picked, int index)
{
    return picked.isEmpty() ? index : static_cast<int>(picked.indexOf(index));
}

Grid windowOf(const Grid& grid, const Source& source)
{
    const Grid part = grid.picked(source.rows, source.cols);
    return source.transposed ? part.transposed() : part;
}

QStringList makeLabels(const Plan& plan, Axis axis, const QList<int>& picked)
{
    QStringList labels;
    for (int i = 0; i < (picked.isEmpty() ? axis.size : picked.size()); ++i)
        labels << labelAt(plan, axis, picked.value(i, i));
    return labels;
}

/// A page asks for the same few long lists again and again, and an edit changes none of them.
QStringList labelsOf(const Plan& plan, Axis axis, const QList<int>& picked)
{
    struct Known {
        Tokens first; // plans of one text share their lists of tokens
        Tokens second;
        std::map<std::pair<Axis::Kind, int>, QStringList> labels;
    };
    thread_local Known known;
    if (!picked.isEmpty() || axis.isOutcomes() || plan.scene.isGiven() || plan.first.isEmpty())
        return makeLabels(plan, axis, picked);
    if (!known.first.isSharedWith(plan.first) || !known.second.isSharedWith(plan.second))
        known = {plan.first, plan.second};
    QStringList& labels = known.labels[{axis.kind, axis.size}];
    if (labels.isEmpty())
        labels = makeLabels(plan, axis, {});
    return labels;
}

bool hasWords(const Plan& plan, Axis axis)
{
    return axis.isTokens() || axis.kind == Axis::Classes
        || (axis.kind == Axis::Coordinates && plan.model->isDesigned());
}

Shading shadingOf(Stage stage)
{
    return stage == Shares                                           ? Shading::Shares
        : stage == Mask                                              ? Shading::Mask
        : stage == Exponentials || stage == Totals || stage == Scale ? Shading::Plain
                                                                     : Shading::Signed;
}

/// Where the colours are strongest. Real models have a few huge coordinates, which would leave all the rest white.
double rangeOf(const Grid& grid, bool coordinates)
{
    constexpr int samples = 4001;
    const Index size = Index{grid.rows()} * grid.cols();
    if (!coordinates || grid.cols() <= 16 || grid.largest() == 0)
        return grid.largest() > 0 ? grid.largest() : 1;
    std::vector<double> sizes;
    for (Index sample = 0; sample < std::min<Index>(size, samples); ++sample) {
        const Index at = size <= samples ? sample : sample * size / samples;
        sizes.push_back(std::abs(grid.rough(at / grid.cols(), at % grid.cols())));
    }
    const auto high = sizes.end() - 1 - (std::ssize(sizes) * 99 / 100);
    std::ranges::partial_sort(sizes, high + 1, std::greater());
    return *high > 0 ? *high : grid.largest();
}

/// The rows and columns of a matrix that made the selected cell, or that belong to its tokens.
std::pair<QList<int>, QList<int>> litBy(const Snapshot& snapshot, const MatrixId& id)
{
    if (!snapshot.view.selection)
        return {};
    const Cell cell = *snapshot.view.selection;
    const Focus& focus = snapshot.focus;
    const Catalog& catalog = snapshot.plan().catalog;
    const Entry selected = catalog.at(cell.matrix);
    const Entry entry = catalog.at(id);

    if (selected.operation == Operation::Product && selected.operands[1] == id)
        return {{}, {cell.col}};
    if (entry.operation == Operation::Product && entry.operands[1] == cell.matrix && !selected.rows.isTokens())
        return {{}, {cell.col}};
    if (const Tokens& tokens = snapshot.plan().tokensOf(snapshot.view.head.stack);
        id.stage == EmbeddingTable && cell.matrix != id && focus.reader < tokens.size())
        return {{tokens[focus.reader].id}, {}};
    if (!entry.rows.isTokens() || !selected.rows.isTokens())
        return {};

    const bool selectedIsRead = Architecture::isKeyOrValue(cell.matrix.stage);
    if (Architecture::isKeyOrValue(id.stage)) {
        const bool matched = selected.cols.isTokens() && id.stage != V;
        return {matched || id == cell.matrix ? QList{focus.source} : QList<int>(), {}};
    }
    if (entry.rows != selected.rows || (selectedIsRead && id.scope() == Scope::Head))
        return {};
    return {QList{cell.row} + focus.moreReaders, {}};
}

void addMarks(Figure& figure, const Snapshot& snapshot, const Source& source)
{
    if (source.id.stage != Mask || figure.hidden.isNull()) // in a mask, a mark tells the cell
        markEdits(figure, snapshot.plan().overlay.editsOn(source.id.behind()), source);
    if (snapshot.view.selection)
        figure.selected = source.placeOf(*snapshot.view.selection);

    auto [rows, cols] = litBy(snapshot, source.id);
    const auto placed = [](QList<int> lit, const QList<int>& picked, int size) {
        for (int& index : lit)
            index = placeAmong(picked, index);
        lit.removeIf([size](int index) { return index < 0 || index >= size || size == 1; });
        return lit;
    };
    figure.litRows = placed(rows, source.rows, source.transposed ? figure.cols() : figure.rows());
    figure.litCols = placed(cols, source.cols, source.transposed ? figure.rows() : figure.cols());
    if (source.transposed)
        std::swap(figure.litRows, figure.litCols);
}

QString noteOn(const Plan& plan, const MatrixId& id, const Grid& numbers)
{
    if (id.stage != Mask)
        return numbers.largest() == 0 ? tr("all 0") : QString();
    const bool open = plan.architecture().readBy(0, numbers.cols(), id.place).count == numbers.cols()
        && !plan.architecture().isCausal(id.place.stack) && plan.overlay.touchedRows(id, numbers.rows()).count == 0;
    return open ? tr("all allowed") : QString();
}

Figure contributionsOf(const Snapshot& snapshot, const Source& source)
{
    const HeadId head = source.id.place;
    const Source column{.rows = {source.reader}, .cols = source.rows, .transposed = true};
    const Grid values = snapshot.grid(head[V]).picked(source.rows, source.cols);
    const Grid shares = windowOf(snapshot.grid(head[Shares]), column);
    if (values.isNull() || shares.isNull())
        return {};

    const Arithmetic arithmetic = snapshot.arithmetic();
    const Entry entry = snapshot.plan().catalog.at(head[V]);
    Figure figure{.title = tr("Contributions"), .titleColour = theme().text};
    Table products = shares.table().col(0).asDiagonal() * values.table();
    if (snapshot.hides(V) || snapshot.hides(Shares) || snapshot.hides(Output)) {
        const Table hidden = Table::NullaryExpr(products.rows(), products.cols(), [&](Index row, Index col) {
            const int value = source.rows.value(row, static_cast<int>(row));
            const int coordinate = source.cols.value(col, static_cast<int>(col));
            const bool known = snapshot.value({head[V], value, coordinate})
                && snapshot.value({head[Shares], source.reader, value})
                && snapshot.value({source.id, source.reader, coordinate}); // the products would add up to it
            return known ? 0.0 : 1.0;
        });
        products = (hidden.array() != 0).select(0, products);
        figure.hidden = Grid(hidden);
    }
    figure.grid = Grid(products);
    figure.mask = Grid(windowOf(snapshot.grid(head[Mask]), column).table().replicate(1, values.cols()));
    figure.shape = source.narrowed ? QString() : shapeText(entry.rows.size, entry.cols.size);
    figure.range = rangeOf(values.cols() > 16 ? figure.grid : values, true);
    figure.style = {.decimals = arithmetic.decimals};
    figure.mayDropDecimals = true;
    // On paper the products within one sum aren't rounded, so they show every digit that they have.
    const auto endsAt = [&](int decimals) {
        return std::ranges::all_of(products.reshaped(),
                                   [&](double x) { return std::abs(roundDecimal(x, decimals) - x) < 1e-13; });
    };
    for (int decimals = 2 * arithmetic.decimals;
         arithmetic.paper && decimals >= arithmetic.decimals && endsAt(decimals); --decimals)
        figure.style.decimals = decimals;
    figure.rowLabels = labelsOf(snapshot.plan(), entry.rows, source.rows);
    figure.colLabels = labelsOf(snapshot.plan(), entry.cols, source.cols);
    figure.rowsAreWords = true;
    figure.colsAreWords = hasWords(snapshot.plan(), entry.cols);
    if (const std::optional<Cell>& cell = snapshot.view.selection;
        cell && cell->matrix == source.id && placeAmong(source.cols, cell->col) >= 0)
        figure.litCols = {placeAmong(source.cols, cell->col)};
    return figure;
}

} // namespace

Cell Source::cellAt(QPoint place) const
{
    const QPoint own = transposed ? place.transposed() : place;
    return {id, kind == Contributions ? reader : rows.value(own.y(), own.y()), cols.value(own.x(), own.x())};
}

std::optional<QPoint> Source::placeOf(const Cell& cell) const
{
    const bool same = cell.matrix == id || cell.matrix == id.behind();
    const auto among = [&](const QList<int>& picked, int index) {
        return kind == WholeWords ? static_cast<int>(std::ranges::upper_bound(picked, index) - picked.begin()) - 1
                                  : placeAmong(picked, index);
    };
    const QPoint own(among(cols, cell.col), among(rows, cell.row));
    if (!same || kind == Contributions || own.x() < 0 || own.y() < 0)
        return std::nullopt;
    if (kind == WholeWords && hiddenCols.upper_bound(cols[own.x()]) != hiddenCols.upper_bound(cell.col))
        return std::nullopt; // it is in a hidden word
    return transposed ? own.transposed() : own;
}

QString rescaledTitle(const Snapshot& snapshot)
{
    return tr("Scores × %1").arg(formatTyped(scaleOf(snapshot.plan(), snapshot.view.head)));
}

QString scalingText(const Snapshot& snapshot)
{
    QStringList steps;
    if (const QString divisor = divisorText(snapshot.plan().architecture(), snapshot.view.head.layer);
        !divisor.isEmpty())
        steps << "÷ " + divisor;
    if (snapshot.has(PositionBias))
        steps << tr("+ bias");
    return steps.join(u' ');
}

Cell cellInFocus(const Plan& plan, const Focus& focus, const MatrixId& id)
{
    const Entry entry = plan.catalog.at(id);
    const int token = Architecture::isKeyOrValue(id.stage) ? focus.source : focus.reader;
    const auto on = [](Axis axis, int index) {
        return axis.isTokens() && axis.kind != Axis::Predicted ? std::max(std::min(index, axis.size - 1), 0) : 0;
    };
    return {id, on(entry.rows, token), on(entry.cols, focus.source)};
}

Source scoresSource(const Snapshot& snapshot, bool withFormula)
{
    if (scaleOf(snapshot.plan(), snapshot.view.head) != 1)
        return {snapshot[Rescaled], rescaledTitle(snapshot)};
    if (!withFormula || !snapshot.has(Dots))
        return {snapshot[Scores]};
    return {snapshot[Scores], tr("Scores = Q·Kᵀ %1").arg(scalingText(snapshot)).trimmed()};
}

void markEdits(Figure& figure, const std::vector<Edit>& edits, const Source& source)
{
    if (edits.empty())
        return;
    figure.isEdited = [edits, source](int row, int col) {
        const Cell cell = source.cellAt({col, row});
        return std::ranges::any_of(edits,
                                   [&](const Edit& edit) { return edit.valueAt(cell.row, cell.col).has_value(); });
    };
}

Source sharesSource(const Snapshot& snapshot)
{
    Source source{snapshot[Shares]};
    const int count = snapshot.plan().catalog.at(source.id).cols.size;
    const std::set<int>& hidden = snapshot.view.hiddenColumns;
    if (const QList<int> shown = shownColumns(count, hidden, 0); shown.size() < count) {
        source.cols = shown;
        source.hiddenCols = {hidden.begin(), hidden.lower_bound(count)};
    }
    return source;
}

QString hiddenColumnsText(const std::set<int>& cols)
{
    return cols == std::set{0} ? tr("1st column hidden") : tr("%n column(s) hidden", nullptr, std::ssize(cols));
}

void foldSystemTurn(Source& source, const Snapshot& snapshot)
{
    const int folded = snapshot.folded();
    if (folded == 0 || source.kind == Source::Contributions || source.kind == Source::WholeWords)
        return;
    const auto fold = [&](Axis axis, QList<int>& picked) {
        if (axis.kind != Axis::First || !picked.isEmpty())
            return;
        picked.resize(axis.size - folded);
        std::iota(picked.begin(), picked.end(), folded);
        source.folded = true;
    };
    const Entry entry = snapshot.plan().catalog.at(source.id);
    if (!source.hiddenCols.empty())
        source.cols = shownColumns(entry.cols.size, source.hiddenCols, folded);
    fold(entry.rows, source.rows);
    fold(entry.cols, source.cols);
}

Figure figureOf(const Snapshot& snapshot, const Source& source)
{
    if (source.kind == Source::Contributions)
        return contributionsOf(snapshot, source);
    if (source.kind == Source::WholeWords)
        return figureByWords(snapshot, source);
    const Plan& plan = snapshot.plan();
    const MatrixId id = source.id;
    const bool mean = source.kind == Source::Mean;
    const Grid whole = mean ? source.mean : snapshot.grid(id);
    if (whole.isNull())
        return {};

    const Entry entry = plan.catalog.at(id);
    Figure figure{.title = source.title.isEmpty() ? titleOf(id.stage) : source.title,
                  .titleColour = theme().titleColour(id.stage),
                  .learned = id.nature() == Nature::Learned,
                  .grid = windowOf(whole, source),
                  .hidden = windowOf(snapshot.hiddenIn(id), source),
                  .shading = shadingOf(id.stage),
                  .style = snapshot.styleOf(id),
                  .mayDropDecimals = !snapshot.arithmetic().paper};
    if (figure.learned && plan.model->isUntrained(id) && !plan.overlay.supplied(id))
        figure.tag = tr("untrained");
    else if (figure.learned && plan.model->isDesigned() && !plan.overlay.supplied(id))
        figure.tag = tr("designed");
    if (source.narrowed || source.folded)
        figure.shape = tr("part of %1")
                           .arg(source.transposed ? shapeText(whole.cols(), whole.rows())
                                                  : shapeText(whole.rows(), whole.cols()));
    else if (source.rows.isEmpty() && source.cols.isEmpty())
        figure.shape = shapeText(figure.rows(), figure.cols());
    if (id.stage == Mask || id.stage == Exponentials || id.stage == Shares)
        figure.mask = windowOf(mean ? source.meanMask : snapshot.grid(id.place[Mask]), source);
    figure.style.fractions = figure.style.fractions && !mean;
    figure.note = figure.hidden.isNull() ? noteOn(plan, id, whole) : QString();
    const bool partial = source.folded || !source.hiddenCols.empty();
    if (figure.shading == Shading::Shares && partial)
        figure.title += ", " + (source.folded ? tr("system turn folded away") : hiddenColumnsText(source.hiddenCols));
    if (source.weighted) {
        figure.range = std::max(figure.grid.largest(), 1e-6);
        figure.style.share = false;
    } else if (figure.shading == Shading::Shares && partial) {
        figure.range = std::min(shareRange(figure.grid), std::max(figure.grid.largest(), 0.01));
    } else if (figure.shading == Shading::Shares) {
        figure.range = shareRange(whole);
    }
    if (figure.shading == Shading::Signed)
        figure.range = std::max(rangeOf(whole, !entry.cols.isTokens()), source.leastRange);

    figure.rowLabels = labelsOf(plan, entry.rows, source.rows);
    figure.colLabels = labelsOf(plan, entry.cols, source.cols);
    figure.rowsAreWords = hasWords(plan, entry.rows);
    figure.colsAreWords = hasWords(plan, entry.cols);
    if (source.transposed) {
        std::swap(figure.rowLabels, figure.colLabels);
        std::swap(figure.rowsAreWords, figure.colsAreWords);
    }
    addMarks(figure, snapshot, source);
    if (source.arrival) {
        figure.arrival = *source.arrival;
        figure.litRows.clear();
        figure.litCols.clear();
        if (figure.arrival.soFar == figure.arrival.earlier + 1)
            figure.litRows = {figure.arrival.earlier};
        if (figure.selected && figure.selected->y() >= figure.arrival.soFar)
            figure.selected.reset();
    }
    if (snapshot.view.compare && id.stage != Mask && !mean)
        figure.before = windowOf(snapshot.before(id), source);

    return figure;
}

} // namespace lab
