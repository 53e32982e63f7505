#include "core/analysis/pairs.h"

#include "core/analysis/effects_report.h"
#include "core/base/error.h"
#include "core/base/file.h"
#include "core/base/file_kind.h"
#include "core/base/limits.h"
#include "core/files/scene_reader.h"
#include "core/models/compared_text.h"
#include "core/tables/records.h"

namespace lab {
namespace {

/// The spaces around a typed cell are noise, but for the one that begins a token.
QString tokenIn(const Field& field)
{
    const QString word = field.text.trimmed();
    if (field.quoted && word.isEmpty())
        return field.text;
    return !word.isEmpty() && field.text.front().isSpace() ? u' ' + word : word;
}

QString placeOfPair(const QList<TextPair>& pairs, qsizetype index)
{
    return tr("pair %1, %2").arg(num(index + 1), inQuotes(pairs[index].text));
}

/// The mean and the standard deviation of each cell.
std::pair<Table, Table> momentsOf(std::span<const Why> answers, const std::function<Table(const Why&)>& tableOf)
{
    const auto count = static_cast<double>(answers.size());
    Table mean = 0 * tableOf(answers.front());
    Table squares = mean;
    for (const Why& why : answers)
        mean += tableOf(why) / count;
    for (const Why& why : answers)
        squares += (tableOf(why) - mean).cwiseAbs2() / count;
    return {mean, squares.cwiseSqrt()};
}

} // namespace

QList<TextPair> parsePairs(const QString& table)
{
    QList<TextPair> pairs;
    for (const TextRecord& record : parseRecords(table, {"text", "compared_text", "token", "versus"})) {
        const std::vector<Field>& cells = record.fields;
        pairs.append({cells[0].text.trimmed(), cells[1].text.trimmed(), {tokenIn(cells[2]), tokenIn(cells[3])}});
        if (pairs.last().text.isEmpty() || pairs.last().comparedText.isEmpty())
            throw Error(tr("line %1: a pair needs both a text and a compared text").arg(record.line));
    }
    if (pairs.isEmpty())
        throw Error(tr("there is no pair under the header"));
    checkCountOf(pairs);
    return pairs;
}

QList<TextPair> loadPairs(const QString& path)
{
    return within(path, [&] {
        const QByteArray bytes = readFile(path, limits::linkBytes);
        checkIsText(bytes, tr("a table of pairs"));
        return parsePairs(decodeText(bytes));
    });
}

Scene withPair(Scene scene, const TextPair& pair)
{
    std::tie(scene.text, scene.comparedText, scene.target) = std::tie(pair.text, pair.comparedText, pair.target);
    scene.generated.clear();
    return scene;
}

PreparedPairs preparePairs(const Plan& plan, const Job& job)
{
    const QList<TextPair>& pairs = plan.scene.pairs;
    PreparedPairs prepared{.corrected = pairs};
    for (qsizetype index = 0; index < pairs.size(); ++index) {
        job.check();
        within(placeOfPair(pairs, index), [&] {
            const Plan& own = *prepared.plans.emplace_back(withScene(plan, withPair(plan.scene, pairs[index])).plan);
            for (QString* name : {&prepared.corrected[index].target.token, &prepared.corrected[index].target.versus}) {
                if (const std::optional<int> meant = checkedCorrectionOf(own, *name))
                    *name = nameOfToken(own, *meant);
            }
            checkTarget(own);
            prepareCompared(own);
            prepared.oneLength = prepared.oneLength && own.first.size() == prepared.plans.front()->first.size();
        });
    }
    if (const auto first = std::ranges::mismatch(pairs, prepared.corrected).in1; first != pairs.end())
        prepared.notice = tr("A token lacks its leading space, first in %1. It is taken as it stands, but a word "
                             "that follows another has one.")
                              .arg(placeOfPair(pairs, first - pairs.begin()));
    return prepared;
}

Why answerPair(const PreparedPairs& pairs, std::size_t index, const Trace& other, const Job& job)
{
    const PlanPtr& plan = pairs.plans[index];
    return within(placeOfPair(plan->scene.pairs, static_cast<qsizetype>(index)), [&] {
        const Trace trace = Trace::evaluate(plan, &other, job);
        const Trace compared = traceOfCompared(trace, job);
        Why why = beginWhy(trace, job);
        if (why.attribution)
            why.attribution->workings.reset(); // those of a thousand would fill the memory
        why.compared = why.contrast.differenceIn(compared);
        if (!pairs.oneLength)
            why.words = why.tokens = Table();
        measurePatches(why, trace, compared, job);
        measureWords(why, trace, job);
        return why;
    });
}

PairsSummary PairsSummary::of(std::span<const Why> answers)
{
    PairsSummary summary{answers.front(), answers.front(), static_cast<int>(answers.size())};
    Why& mean = summary.mean;
    Why& spread = summary.spread;
    for (Table Why::* const table : {&Why::words, &Why::heads, &Why::tokens})
        std::tie(mean.*table, spread.*table) = momentsOf(answers, [table](const Why& why) { return why.*table; });

    const auto [means, spreads] = momentsOf(answers, [](const Why& why) {
        return Table{{why.difference, why.compared.value_or(0), why.attribution ? why.attribution->rest : 0}};
    });
    std::tie(mean.difference, mean.compared) = std::pair(means(0), means(1));
    std::tie(spread.difference, spread.compared) = std::pair(spreads(0), spreads(1));
    if (mean.attribution) {
        const auto [parts, partSpreads]
            = momentsOf(answers, [](const Why& why) { return why.attribution.value_or(Attribution()).parts; });
        mean.attribution = {parts, means(2)};
        spread.attribution = {partSpreads, spreads(2)};
    }
    summary.agreeing
        = static_cast<int>(std::ranges::count_if(answers, [&](const Why& why) { return why.gap() * mean.gap() > 0; }));
    return summary;
}

void PairsSummary::checkGap() const
{
    if (!mean.hasGap())
        throw Error(tr("The texts and the compared texts have the same mean difference, %1, so a patch has nothing to "
                       "bring back. Each pair’s token should be the answer to its text.")
                        .arg(effectText(mean.difference, 2)));
}

} // namespace lab
