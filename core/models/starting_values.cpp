#include "core/models/starting_values.h"

#include "core/base/decimal.h"
#include "core/base/error.h"
#include "core/explanation/origins.h"

namespace lab {
namespace {

using enum Stage;

QString numberText(double value)
{
    return value == minusInfinity ? "−inf" : everyDigitOf(value).replace(u'-', u'−');
}

/// The cells that the scene's own mask, or else the model's, allows.
Table allowedAtFirst(const Supplied& matrices, const MatrixId& mask, const Catalog& catalog)
{
    if (const auto found = matrices.find(mask); found != matrices.end())
        return *found->second;
    const Entry entry = catalog.at(mask);
    return Table::NullaryExpr(entry.rows.size, entry.cols.size, [&](Index row, Index col) {
        return modelAllows(catalog.architecture(), {mask, static_cast<int>(row), static_cast<int>(col)}) ? 1 : 0;
    });
}

/// One matrix for each head. A later name, which has fewer "*", takes the place of an earlier one.
Supplied oneForEachHead(const Scene& scene, const Catalog& catalog, QStringList& notices)
{
    Supplied matrices;
    for (const auto& [name, written] : scene.matrices) {
        // Given shares are checked as the scores that they become.
        Overlay::check(catalog, name.stage == Shares && scene.isGiven() ? name.place[Scores] : name, *written);
        TablePtr numbers = written;
        within(inQuotes(shortName(name)), [&] {
            if (name.stage == Mask)
                numbers
                    = std::make_shared<const Table>(plainMask(*written, catalog.at(firstOf(name)).rows.size, notices));
            else if (name.stage != Scores)
                checkNoExclusions(*written);
        });
        for (const MatrixId& id : catalog.expand(name))
            matrices[catalog.architecture().canonical(id)] = numbers;
    }
    return matrices;
}

} // namespace

StartingValues startingValuesOf(const Scene& scene, const Catalog& catalog)
{
    StartingValues start;
    Supplied& matrices = start.matrices;
    matrices = within("matrices", [&] { return oneForEachHead(scene, catalog, start.notices); });
    const Architecture& model = catalog.architecture();
    if (scene.isGiven() && model.heads > 1 && scene.supplied(Mask) && !scene.supplied(HeadId{.head = 1}[Mask]))
        start.notices << tr("The mask is that of head 0 alone. For every head, name it layer.*.head.*.mask.");
    if (scene.trueAllows && scene.supplied(Mask))
        start.notices << noticeThatTrueAllows();

    QStringList first; // of the notices that each head may have
    TablePtr lastMask; // which the next head will often share
    for (const auto& [id, numbers] : Supplied(matrices)) {
        if (id.stage != Shares && (id.stage != Scores || !isExclusion(numbers->minCoeff())))
            continue;
        QStringList notices;
        auto [scores, mask]
            = id.stage == Shares ? scoresOfShares(*numbers, notices) : withoutExclusions(*numbers, notices);
        first = first.isEmpty() ? notices : first;
        mask.array() *= allowedAtFirst(matrices, id.place[Mask], catalog).array();
        if (!lastMask || lastMask->rows() != mask.rows() || lastMask->cols() != mask.cols() || *lastMask != mask)
            lastMask = std::make_shared<const Table>(std::move(mask));
        matrices.erase(id);
        matrices[id.place[Scores]] = std::make_shared<const Table>(std::move(scores));
        matrices[id.place[Mask]] = lastMask;
    }
    start.notices += first;
    start.notices.removeDuplicates();
    return start;
}

Table plainMask(const Table& written, Index rows, QStringList& notices)
{
    constexpr double excludes = -10'000; // as BERT's first code has it
    const auto cells = written.array();
    const bool additive = (cells <= excludes).any() && (cells == 0 || cells <= excludes).all();
    if (!additive && (cells != 0 && cells != 1).any())
        throw Error(tr("a mask cell is 1 (allowed) or 0 (excluded), or in an additive mask 0 (allowed) or −inf, or "
                       "−10,000 and below (excluded)"));
    if (additive)
        notices << tr("The mask was taken as additive: 0 allows a cell, and %1 excludes it.")
                       .arg(numberText(written.minCoeff()));
    Table mask = additive ? Table((cells == 0).cast<double>()) : written;
    if (mask.rows() != 1 || rows == 1)
        return mask;
    notices << tr("The mask’s one row stands for every row.");
    return mask.replicate(rows, 1);
}

QString noticeThatTrueAllows()
{
    return tr("True and 1 were taken to allow a cell, as in scaled_dot_product_attention. In nn.MultiheadAttention and "
              "masked_fill they block it; for those, invert the mask.");
}

MaskedScores withoutExclusions(const Table& scores, QStringList& notices)
{
    const Table mask = scores.unaryExpr([](double score) { return isExclusion(score) ? 0.0 : 1.0; });
    if (mask.minCoeff() == 0)
        notices
            << tr("Each score of %1 became an excluded cell, with a score of 0.").arg(numberText(scores.minCoeff()));
    return {(mask.array() == 0).select(0, scores), mask};
}

MaskedScores scoresOfShares(const Table& shares, QStringList& notices)
{
    if (shares.minCoeff() < 0 || shares.maxCoeff() > 1)
        throw Error(
            tr("Shares lie between 0 and 1, but one of these is %1. If they are scores, put them in the scores.")
                .arg(numberText(shares.minCoeff() < 0 ? shares.minCoeff() : shares.maxCoeff())));
    for (Index row = 0; row < shares.rows(); ++row) {
        if (const double total = shares.row(row).sum(); total > 0 && std::abs(total - 1) > 1e-6) {
            notices << tr("The given shares of row %1 add up to %2, so softmax brings them to 1.")
                           .arg(num(row), formatNumber(total, {.decimals = 6, .trim = true}));
            break;
        }
    }
    return {shares.unaryExpr([](double share) { return share > 0 ? std::log(share) : 0; }),
            (shares.array() > 0).cast<double>()};
}

void checkNoExclusions(const Table& numbers)
{
    if (isExclusion(numbers.minCoeff()))
        throw Error(
            tr("%1 is past the limit of 1,000,000 (10^6) in size. Only scores and masks may hold it, to exclude "
               "a cell.")
                .arg(numberText(numbers.minCoeff())));
}

} // namespace lab
