#include "core/analysis/comparison.h"

#include "core/base/text.h"
#include "core/explanation/caption.h"
#include "core/explanation/without_hidden.h"
#include "core/explanation/words.h"

#include <numeric>

namespace lab {
namespace {

struct Pairing {
    enum Kind : std::uint8_t { Alike, Reordered, OtherWords };
    Kind kind = Alike;
    QList<int> pinned;
};

/// The axes are equally long. A word that occurs twice is paired in the order of its occurrences.
Pairing pairUp(const Plan& pinned, Axis pinnedAxis, const Plan& now, Axis axis)
{
    QList<int> byPlace(axis.size);
    std::iota(byPlace.begin(), byPlace.end(), 0);
    if (!axis.isTokens())
        return {Pairing::Alike, byPlace};

    std::map<QString, QList<int>> places;
    for (const int index : byPlace)
        places[labelAt(pinned, pinnedAxis, index).toCaseFolded()] << index;
    QList<int> byWord;
    for (const int index : byPlace) {
        QList<int>& left = places[labelAt(now, axis, index).toCaseFolded()];
        if (left.isEmpty())
            return {Pairing::OtherWords, byPlace};
        byWord << left.takeFirst();
    }
    return {byWord == byPlace ? Pairing::Alike : Pairing::Reordered, byWord};
}

/// Why two matrices can't be subtracted; empty if they can.
QString obstacle(const Plan& pinned, const MatrixId& pinnedId, const Plan& now, const MatrixId& id)
{
    if (!pinned.catalog.has(pinnedId))
        return tr("The pinned scene has no %1, so there is no difference to take.").arg(inQuotes(titleOf(id.stage)));
    const Entry before = pinned.catalog.at(pinnedId);
    const Entry after = now.catalog.at(id);
    if (before.rows.size != after.rows.size || before.cols.size != after.cols.size)
        return tr("The shapes differ, %1 pinned and %2 now, so the cells can’t be paired and subtracted.")
            .arg(shapeText(before.rows.size, before.cols.size), shapeText(after.rows.size, after.cols.size));
    if (after.rows.size == 0 || after.cols.size == 0)
        return tr("There are no tokens to compare.");
    if (pinned.scene.model != now.scene.model && !after.cols.isTokens())
        return tr("These are two models, and a coordinate of one means nothing in the other, so they aren’t "
                  "subtracted. Their shares can be.");
    return {};
}

} // namespace

Stage comparedStage(const Plan& plan, const View& view)
{
    using enum Stage;
    const Stage stage = view.selection ? view.selection->matrix.stage : Shares;
    if (!plan.catalog.has(view.head[stage]) || stage == Mask || stage == Scale)
        return Shares;
    const Entry entry = plan.catalog.at(view.head[stage]);
    if (entry.rows.kind == Axis::Vocabulary || entry.cols.kind == Axis::Vocabulary)
        return Shares;
    return stage == Scores ? Rescaled : stage;
}

Comparison Comparison::of(const Sheet& pinned, const HeadId& pinnedHead, const Sheet& now, const HeadId& head,
                          Stage stage)
{
    const MatrixId pinnedId = pinnedHead[stage];
    const MatrixId id = head[stage];
    if (const QString reason = obstacle(pinned.plan(), pinnedId, now.plan(), id); !reason.isEmpty())
        return {.verdict = reason};

    const Entry pinnedEntry = pinned.plan().catalog.at(pinnedId);
    const Entry entry = now.plan().catalog.at(id);
    const Pairing rows = pairUp(pinned.plan(), pinnedEntry.rows, now.plan(), entry.rows);
    const Pairing cols = pairUp(pinned.plan(), pinnedEntry.cols, now.plan(), entry.cols);
    const Grid before = pinned.grid(pinnedId).picked(rows.pinned, cols.pinned);
    const Grid after = now.grid(id);
    const Table change = after.roughTable() - before.roughTable();

    Comparison result{Grid(change), rows.pinned, cols.pinned};
    Index row = 0;
    Index col = 0;
    // Sums in another order round differently, in about the seventh digit.
    result.same = change.cwiseAbs().maxCoeff(&row, &col) <= 2e-6 * std::max(before.largest(), after.largest());
    const bool reordered = rows.kind == Pairing::Reordered || cols.kind == Pairing::Reordered;
    if (rows.kind == Pairing::OtherWords || cols.kind == Pairing::OtherWords)
        result.matching = tr("Where the words differ, cells are paired by their place.");
    else if (reordered)
        result.matching = tr("The words are the same in another order, so each word is compared with itself.");

    if (result.same) {
        result.verdict = !reordered  ? tr("No difference: every number is the same.")
            : stage == Stage::Output ? tr("The difference is 0: the outputs only changed places.")
                                     : tr("The difference is 0: the numbers only changed places.");
        return result;
    }
    NumberStyle style{.decimals = now.arithmetic().decimals};
    while (style.decimals < 6 && roundDecimal(change(row, col), style.decimals) == 0)
        ++style.decimals;
    result.verdict
        = tr("The largest difference is %1, in row %2 at %3: from %4 pinned to %5 now.")
              .arg(formatNumber(change(row, col), style), nameAt(now.plan(), entry.rows, static_cast<int>(row)),
                   nameAt(now.plan(), entry.cols, static_cast<int>(col)), formatNumber(before.at(row, col), style),
                   formatNumber(after.at(row, col), style));
    return result;
}

QString particularsOf(const Plan& plan, const HeadId& head, const HiddenCells& hidden)
{
    const Scene& scene = plan.scene;
    QStringList parts
        = QStringList{modelNameOf(scene), placeName(plan, head[Stage::Shares])} + settingsInWords(plan, head);
    parts << (scene.edits.isEmpty()         ? tr("no edits")
                  : scene.edits.size() == 1 ? describe(plan, scene.edits.last(), hidden)
                                            : tr("%n edit(s), the last: %1", nullptr, scene.edits.size())
                                                  .arg(describe(plan, scene.edits.last(), hidden)));
    parts.removeAll(QString());
    return parts.join(" · ");
}

} // namespace lab
