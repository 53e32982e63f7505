#include "core/analysis/head_survey.h"

#include "core/tokenizers/word_tokenizer.h"
#include <ranges>

namespace lab {
namespace {

constexpr int pictureSide = 48;

Grid gridOf(Matrix numbers)
{
    return Grid(std::make_shared<const Matrix>(std::move(numbers)));
}

Grid shrunk(const Matrix& numbers, const HeadSurvey::Options& options)
{
    const QList<int> shown = shownColumns(static_cast<int>(numbers.cols()), options.hiddenColumns, options.folded);
    const auto blocksOf
        = [](Index size) { return Blocks{static_cast<int>(size), static_cast<int>((size - 1) / pictureSide) + 1}; };
    const Blocks rows = blocksOf(numbers.rows() - options.folded);
    const Blocks cols = blocksOf(shown.size());
    return gridOf(Matrix::NullaryExpr(rows.count(), cols.count(), [&](Index down, Index across) {
        const Span r = rows[static_cast<int>(down)];
        const Span c = cols[static_cast<int>(across)];
        float largest = 0;
        for (int row = r.first; row < r.end(); ++row) {
            for (int col = c.first; col < c.end(); ++col)
                largest = std::max(largest, numbers(options.folded + row, shown[col]));
        }
        return largest;
    }));
}

/// Nothing if no row has a choice.
std::optional<double> focusOf(const Matrix& shares, const Matrix& mask)
{
    double total = 0;
    int choosing = 0;
    for (Index row = 0; row < shares.rows(); ++row) {
        if (const double allowed = mask.row(row).sum(); allowed > 1) {
            const auto own = shares.row(row).array();
            total += 1 + ((own * own.max(std::numeric_limits<float>::min()).log()).sum() / std::log(allowed));
            ++choosing;
        }
    }
    return choosing > 0 ? std::optional(total / choosing) : std::nullopt;
}

/// How far each value would move a token that read only it (Kobayashi et al., 2020).
Matrix lengthsOf(const Trace& trace, const HeadId& head)
{
    Matrix moves = trace.matrix(head[Stage::V]);
    if (const Catalog& catalog = trace.plan().catalog; catalog.has(head[Stage::Wo])) {
        const int size = trace.plan().architecture().valueSize;
        moves *= trace.weights().block(head[Stage::Wo], {head.head * size, size},
                                       {0, catalog.at(head[Stage::Wo]).cols.size});
    }
    return moves.rowwise().norm().transpose();
}

std::map<HeadTrait, double> traitsOf(const Matrix& shares, const Tokens& tokens, const HeadSurvey::Options& options)
{
    std::map<HeadTrait, double> traits;
    if (options.cell && options.cell->first < shares.rows() && options.cell->second < shares.cols())
        traits[HeadTrait::Cell] = shares(options.cell->first, options.cell->second);
    if (options.stack == Stack::Cross
        || shares.rows() != shares.cols()) { // the other two compare a token's place with its reader's
        traits[HeadTrait::FirstToken] = shares.col(0).mean();
        return traits;
    }
    if (shares.rows() < 2)
        return traits;
    traits[HeadTrait::PreviousToken] = shares.diagonal(-1).mean();
    traits[HeadTrait::FirstToken] = shares.col(0).tail(shares.rows() - 1).mean();

    double induction = 0;
    int repeats = 0;
    for (int row = 1; row < shares.rows(); ++row) {
        bool repeated = false;
        for (int earlier = 0; earlier < row; ++earlier) {
            if (sameWord(tokens[earlier], tokens[row])
                || tokens[earlier].text == tokens[row].text) { // labels have no ids
                induction += shares(row, earlier + 1);
                repeated = true;
            }
        }
        repeats += repeated ? 1 : 0;
    }
    if (repeats > 0)
        traits[HeadTrait::Induction] = induction / repeats;
    return traits;
}

std::vector<HeadLink> linksOf(const Plan& plan, const HeadId& head, const Matrix& shares)
{
    const Entry entry = plan.catalog.at(head[Stage::Shares]);
    const Matrix counts = Matrix::NullaryExpr(1, shares.cols(), [&](Index, Index col) {
        return isAttentionSink(plan, entry.cols, static_cast<int>(col)) ? 0.0F : 1.0F;
    });
    std::vector<HeadLink> links(shares.rows(), {head});
    Matrix others;
    for (int row = 0; row < shares.rows() && shares.cols() > 0; ++row) {
        others = shares.row(row).cwiseProduct(counts);
        if (entry.rows == entry.cols)
            others(0, row) = 0;
        links[row].share = others.row(0).maxCoeff(&links[row].col);
    }
    return links;
}

HeadSurvey::Layer surveyLayer(const Trace& trace, int layer, const HeadSurvey::Options& options, const Job& job)
{
    const int heads = trace.plan().architecture().heads;
    const Entry entry = trace.plan().catalog.at(HeadId{options.stack, layer}[Stage::Shares]);
    HeadSurvey::Layer result{trace.partOf(HeadId{options.stack, layer}[Stage::Shares])};
    Matrix total = Matrix::Zero(entry.rows.size, entry.cols.size);
    Matrix allowed = total;
    for (int index = 0; index < heads; ++index) {
        const HeadId head{options.stack, layer, index};
        const Record record = trace.fetch(head[Stage::Shares], job);
        const Matrix& shares = *record.at(head[Stage::Shares]);
        const Matrix& mask = *record.at(head[Stage::Mask]);
        const Matrix lengths = options.weighted ? lengthsOf(trace, head) : Matrix();
        const Matrix weighted = options.weighted ? Matrix(shares * lengths.row(0).asDiagonal()) : Matrix();
        const Matrix& shown = options.weighted ? weighted : shares;
        total += shown;
        allowed = allowed.cwiseMax(mask);
        result.heads.push_back({shrunk(shown, options), shrunk(mask, options), lengths,
                                traitsOf(shares, trace.plan().tokensOf(options.stack), options),
                                linksOf(trace.plan(), head, shares)});
        if (const std::optional<double> focus = options.focus ? focusOf(shares, mask) : std::nullopt)
            result.heads.back().traits[HeadTrait::Focus] = *focus;
    }
    result.mean = gridOf(total / heads);
    result.mask = gridOf(allowed);
    return result;
}

} // namespace

bool isAttentionSink(const Plan& plan, Axis tokens, int index)
{
    const bool endsWithGenerated = (tokens.kind == Axis::Second) == plan.architecture().hasDecoder;
    const bool generated = endsWithGenerated && index >= tokens.size - plan.scene.generated.size();
    return (plan.tokenAt(tokens, index).added && !generated) || (index == 0 && plan.architecture().causal);
}

QList<int> shownColumns(int count, const std::set<int>& hidden, int folded)
{
    QList<int> shown;
    for (int col = folded; col < count; ++col) {
        if (!hidden.contains(col))
            shown << col;
    }
    return shown.isEmpty() && !hidden.empty() ? shownColumns(count, {}, folded) : shown;
}

HeadSurvey HeadSurvey::of(const Trace& trace, const Options& options, const HeadSurvey* previous, const Job& job)
{
    const int count = trace.plan().architecture().layersOf(options.stack);
    const Entry entry = trace.plan().catalog.at(HeadId{options.stack}[Stage::Shares]);
    HeadSurvey survey{options};
    Table total = Table::Zero(entry.rows.size, entry.cols.size);
    Table allowed = total;
    for (int layer = 0; layer < count; ++layer) {
        const bool unchanged = previous && previous->options == options && layer < std::ssize(previous->layers)
            && previous->layers[layer].part == trace.partOf(HeadId{options.stack, layer}[Stage::Shares]);
        const Layer& added
            = survey.layers.emplace_back(unchanged ? previous->layers[layer] : surveyLayer(trace, layer, options, job));
        total += added.mean.roughTable();
        allowed = allowed.cwiseMax(added.mask.roughTable());
    }
    survey.mean = Grid(Table(total / count));
    survey.mask = Grid(allowed);
    return survey;
}

HeadSurvey::Ranking HeadSurvey::ranking(HeadTrait trait) const
{
    Ranking all;
    for (int layer = 0; layer < std::ssize(layers); ++layer) {
        for (int head = 0; head < std::ssize(layers[layer].heads); ++head) {
            if (const std::map<HeadTrait, double>& traits = layers[layer].heads[head].traits; traits.contains(trait))
                all.emplace_back(HeadId{options.stack, layer, head}, traits.at(trait));
        }
    }
    std::ranges::stable_sort(all, std::greater(), &std::pair<HeadId, double>::second);
    return all;
}

std::vector<HeadLink> HeadSurvey::sharpestFrom(int row) const
{
    std::map<int, HeadLink> byColumn;
    for (const Layer& layer : layers) {
        for (const HeadSummary& head : layer.heads) {
            if (const HeadLink& link = head.links[row]; link.share > 0 && link.share > byColumn[link.col].share)
                byColumn[link.col] = link;
        }
    }
    std::vector<HeadLink> links;
    std::ranges::copy(byColumn | std::views::values, std::back_inserter(links));
    std::ranges::stable_sort(links, std::greater(), &HeadLink::share);
    return links;
}

} // namespace lab
