#include "core/models/given.h"

#include "core/base/decimal.h"
#include "core/base/error.h"
#include "core/base/limits.h"

namespace lab {
namespace {

using enum Stage;

void checkSizes(const Supplied& matrices)
{
    qint64 total = 0;
    for (const auto& [id, numbers] : matrices) {
        checkGivenSide(*numbers, inQuotes(shortName(id)));
        total += numbers->size();
    }
    if (total > limits::givenNumbers)
        throw Error(tr("There are %1 given numbers, past the limit of 4 million in all.").arg(total));
}

/// Which starting point the matrices are; each needs all of its own and none of another's.
Start startOf(const Scene& scene)
{
    struct Way {
        Start start;
        std::vector<Stage> needs;
        Stage values;
    };
    const std::vector<Way> ways{{Start::Input, {Input, Wq, Wk}, Wv},
                                {Start::QueriesAndKeys, {Q, K}, V},
                                {Start::Scores, {Scores}, V},
                                {Start::Scores, {Shares}, V}};
    const auto has = [&](Stage stage) { return scene.supplied(stage) != nullptr; };
    const auto way = std::ranges::find_if(ways, [&](const Way& one) { return std::ranges::any_of(one.needs, has); });
    if (way == ways.end())
        throw Error(tr("Given numbers need “matrices” to start from: “scores”, “shares”, “q” and “k”, "
                       "or “input”, “wq” and “wk”."));

    const QString present = inQuotes(infoOf(*std::ranges::find_if(way->needs, has)).name);
    for (const Stage stage : way->needs) {
        if (!has(stage))
            throw Error(
                tr("Given numbers that start from %1 also need %2.").arg(present, inQuotes(infoOf(stage).name)));
    }
    for (const auto& [id, numbers] : scene.matrices) {
        const bool belongs = std::ranges::count(way->needs, id.stage) > 0 || id.stage == way->values || id.stage == Mask
            || id.stage == Scale;
        if (!belongs)
            throw Error(tr("Given numbers start from one place, so %1 can’t be given together with %2.")
                            .arg(inQuotes(shortName(id)), present));
    }
    return way->start;
}

void turnSharesIntoScores(Given& given, const Table& shares)
{
    auto [scores, mask, notices] = scoresOfShares(shares);
    given.notices += notices;
    TablePtr& supplied = given.supplied[HeadId{}[Mask]];
    if (supplied) // one of another shape is left for the overlay to refuse
        mask = supplied->rows() == mask.rows() && supplied->cols() == mask.cols() ? mask.cwiseProduct(*supplied).eval()
                                                                                  : *supplied;
    supplied = std::make_shared<const Table>(std::move(mask));
    given.supplied[HeadId{}[Scores]] = std::make_shared<const Table>(std::move(scores));
    given.supplied.erase(HeadId{}[Shares]);
}

Tokens labelled(const QStringList& labels, Index count, const QString& side, const std::function<QString(int)>& standIn)
{
    if (!labels.isEmpty() && labels.size() != count)
        throw Error(
            tr("labels.%1 has %n labels, but the matrices need %2", nullptr, labels.size()).arg(side, num(count)));
    Tokens tokens;
    for (int index = 0; index < count; ++index)
        tokens.append({.id = index, .text = labels.isEmpty() ? standIn(index) : labels[index]});
    return tokens;
}

} // namespace

Given readGiven(const Scene& scene)
{
    checkSizes(scene.matrices);
    Architecture architecture{.start = startOf(scene)};
    Given given{.supplied = scene.matrices};
    const auto size = [&](Stage stage, bool cols) {
        const TablePtr numbers = scene.supplied(stage);
        return !numbers ? 0 : static_cast<int>(cols ? numbers->cols() : numbers->rows());
    };

    // Only one starting point is present, so the sizes of the others are 0.
    const int readers = size(Input, false) + size(Q, false) + size(Scores, false) + size(Shares, false);
    const int sources = size(Input, false) + size(K, false) + size(Scores, true) + size(Shares, true);
    architecture.width = size(Input, true);
    architecture.headSize = size(Wq, true) + size(Q, true);
    architecture.valueSize = size(Wv, true) + size(V, true);
    if (const TablePtr shares = scene.supplied(Shares))
        turnSharesIntoScores(given, *shares);

    const bool readsItself = architecture.start == Start::Input;
    if (readsItself && !scene.rowLabels.isEmpty() && !scene.colLabels.isEmpty() && scene.rowLabels != scene.colLabels)
        throw Error(tr("labels.rows and labels.cols differ, but the rows of “input” both read and are read"));
    const bool rowsNameBoth = readers == sources && scene.colLabels.isEmpty();
    given.sources = labelled(rowsNameBoth ? scene.rowLabels : scene.colLabels, sources, rowsNameBoth ? "rows" : "cols",
                             positionLetter);
    given.readers = labelled(scene.rowLabels, readers, "rows", [&](int index) {
        if (readers == 1 && !readsItself)
            return tr("query");
        return readers == sources ? given.sources[index].text : tr("query %1").arg(index + 1);
    });

    auto model = std::make_shared<Model>();
    model->architecture = architecture;
    model->loadWeights = [supplied = given.supplied](const Job&) {
        auto parameters = std::make_shared<Parameters>();
        for (const auto& [id, numbers] : supplied) {
            if (id.nature() == Nature::Learned)
                parameters->emplace(id, numbers->cast<float>());
        }
        return parameters;
    };
    model->summary = tr("Given numbers, not learned from any text");
    given.model = model;
    return given;
}

void checkGivenSide(const Table& numbers, const QString& name)
{
    if (std::max(numbers.rows(), numbers.cols()) > limits::givenSide)
        throw Error(tr("%1 is %2, past the limit of 1,024 a side for given numbers.")
                        .arg(name, shapeText(numbers.rows(), numbers.cols())));
}

ScoresOfShares scoresOfShares(const Table& shares)
{
    if (shares.minCoeff() < 0 || shares.maxCoeff() > 1)
        throw Error(
            tr("Shares lie between 0 and 1, but one of these is %1. If they are scores, put them in the scores.")
                .arg(formatTyped(shares.minCoeff() < 0 ? shares.minCoeff() : shares.maxCoeff())));
    ScoresOfShares result{shares.unaryExpr([](double share) { return share > 0 ? std::log(share) : 0; }),
                          (shares.array() > 0).cast<double>()};
    for (Index row = 0; row < shares.rows() && result.notices.isEmpty(); ++row) {
        if (const double total = shares.row(row).sum(); total > 0 && std::abs(total - 1) > 1e-6)
            result.notices << tr("The given shares of row %1 add up to %2, so softmax brings them to 1.")
                                  .arg(num(row), formatNumber(total, {.decimals = 6, .trim = true}));
    }
    return result;
}

QString positionLetter(int index)
{
    constexpr int letters = 26;
    return (index >= letters ? positionLetter((index / letters) - 1) : QString()) + QChar('A' + (index % letters));
}

} // namespace lab
