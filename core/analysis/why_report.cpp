#include "core/analysis/why_report.h"

#include "core/analysis/effects_report.h"
#include "core/base/json.h"
#include "core/explanation/words.h"

namespace lab {
namespace {

OutgoingTable titled(const QString& name, const QString& title, const QStringList& rowLabels,
                     const QStringList& colLabels, const Table& numbers)
{
    return {.corner = name, .rowLabels = rowLabels, .colLabels = colLabels, .numbers = Grid(numbers), .caption = title};
}

QString tablesOf(const Why& why, double gap)
{
    std::vector<OutgoingTable> tables;
    if (why.words.size() > 0)
        tables.push_back(wordsTable(why));
    if (why.attribution)
        tables.push_back(attributionTable(why.plan->architecture(), *why.attribution));
    if (why.tokens.size() > 0)
        tables.push_back(tokenPatchesTable(why, gap));
    if (why.heads.size() > 0)
        tables.push_back(headPatchesTable(why, gap));
    QString text;
    for (const OutgoingTable& table : tables)
        text += layersTable(table.caption, table.rowLabels, table.colLabels, table.numbers.roughTable());
    return text;
}

QByteArray patchingJson(const Why& why, double gap)
{
    const Architecture& model = why.plan->architecture();
    const Table heads = why.heads / gap;
    JsonMembers members{{"heads", jsonText(Table(heads.topRows(model.layers)))}};
    if (model.hasDecoder) {
        members.emplace_back("decoder", jsonText(Table(heads.middleRows(model.layers, model.crossLayers))));
        members.emplace_back("cross", jsonText(Table(heads.bottomRows(model.crossLayers))));
    }
    if (why.tokens.size() > 0)
        members.emplace_back("tokens", jsonText(Table(why.tokens / gap)));
    return jsonBlock(members);
}

JsonMembers numbersJson(const Why& why, double gap)
{
    JsonMembers members{{"difference", jsonText(QJsonValue(why.difference))}};
    if (why.compared)
        members.emplace_back("compared_difference", jsonText(QJsonValue(*why.compared)));
    if (why.words.size() > 0)
        members.emplace_back("words", jsonRow(why.words));
    if (const std::optional<Attribution>& all = why.attribution)
        members.emplace_back("attribution",
                             jsonBlock({{"heads", jsonText(Table(all->parts.leftCols(all->heads())))},
                                        {"feed_forward", jsonRow(all->parts.col(all->heads()).transpose())},
                                        {"rest", jsonText(QJsonValue(all->rest))}}));
    if (why.compared)
        members.emplace_back("patching", patchingJson(why, gap));
    return members;
}

JsonMembers questionJson(const Why& why)
{
    JsonMembers members{{"token", outcomeJson(*why.plan, why.contrast.token)}};
    if (why.contrast.versus)
        members.emplace_back("versus", outcomeJson(*why.plan, *why.contrast.versus));
    return members;
}

} // namespace

QString contrastInWords(const Plan& plan, const Contrast& contrast)
{
    const auto quoted = [&](int id) { return inQuotes(labelOf(plan.model->outcomeText(id))); };
    return contrast.versus ? tr("%1 and not %2").arg(quoted(contrast.token), quoted(*contrast.versus))
                           : quoted(contrast.token);
}

OutgoingTable wordsTable(const Why& why)
{
    return titled("words", tr("Which words matter: the change in the difference when no head may read one"),
                  tokenLabels(*why.plan, Stack::Main), {tr("change")}, why.words.transpose());
}

OutgoingTable attributionTable(const Architecture& model, const Attribution& attribution)
{
    QStringList parts = headLabels(model.heads);
    for (int head = 0; model.hasDecoder && head < model.heads; ++head)
        parts << tr("cross %1").arg(head);
    // The rest belongs to no layer, so it has a row and a column to itself.
    Table all = Table::Zero(attribution.parts.rows() + 1, attribution.parts.cols() + 1);
    all.topLeftCorner(attribution.parts.rows(), attribution.parts.cols()) = attribution.parts;
    all(all.rows() - 1, all.cols() - 1) = attribution.rest;
    return titled("attribution", tr("Who writes the answer: what each part adds straight to the difference"),
                  layerLabels(attribution.parts.rows()) << tr("rest"), parts << tr("feed-forward") << tr("rest"), all);
}

OutgoingTable headPatchesTable(const Why& why, double gap)
{
    const Architecture& model = why.plan->architecture();
    QStringList layers;
    for (const HeadId& layer : layersOfAllStacks(model))
        layers << (!model.hasDecoder                   ? tr("layer %1")
                       : layer.stack == Stack::Main    ? tr("encoder %1")
                       : layer.stack == Stack::Decoder ? tr("decoder %1")
                                                       : tr("cross %1"))
                      .arg(layer.layer);
    return titled("patching.heads", tr("Which heads carry it: how much of the difference a head’s output brings back"),
                  layers, headLabels(model.heads), why.heads / gap);
}

OutgoingTable tokenPatchesTable(const Why& why, double gap)
{
    return titled("patching.tokens", tr("Where the difference travels: how much of it a token’s vector brings back"),
                  layerLabels(why.tokens.rows()), tokenLabels(*why.plan, Stack::Main), why.tokens / gap);
}

QByteArray whyReport(const Why& why, bool json)
{
    if (json) {
        JsonMembers members = questionJson(why);
        QJsonArray tokens;
        for (const Token& token : why.plan->first)
            tokens << QJsonObject{{"text", token.text}, {"id", token.id}};
        members.emplace_back("tokens", jsonText(tokens));
        std::ranges::copy(numbersJson(why, why.gap()), std::back_inserter(members));
        return jsonBlock(members) + '\n';
    }
    QString text = tr("Why %1? The logit difference is %2.")
                       .arg(contrastInWords(*why.plan, why.contrast), effectText(why.difference, 4));
    if (why.compared)
        text += u' ' + tr("On the compared text it is %1.").arg(effectText(*why.compared, 4));
    return (text + u'\n' + tablesOf(why, why.gap())).toUtf8();
}

QByteArray pairsReport(std::span<const Why> answers, bool json)
{
    const PairsSummary summary = PairsSummary::of(answers);
    summary.checkGap();
    const double gap = summary.mean.gap();
    if (json) {
        JsonMembers members = numbersJson(summary.mean, gap);
        members.emplace_back("spread", jsonBlock(numbersJson(summary.spread, std::abs(gap))));
        QByteArrayList each;
        for (const Why& why : answers)
            each << jsonText(
                QJsonObject{{"difference", why.difference}, {"compared_difference", why.compared.value_or(0)}});
        members.emplace_back("pairs", jsonList(each));
        return jsonBlock(members) + '\n';
    }
    return (tr("The mean of %n pair(s): the logit difference is %1, and on the compared texts %2.", nullptr,
               summary.count)
                .arg(effectText(summary.mean.difference, 4), effectText(summary.mean.compared.value_or(0), 4))
            + u'\n' + tablesOf(summary.mean, gap) + u'\n'
            + tr("How much the pairs disagree: each number’s standard deviation. That of the difference is %1.")
                  .arg(formatNumber(summary.spread.difference, {.decimals = 4}))
            + u'\n' + tablesOf(summary.spread, std::abs(gap)))
        .toUtf8();
}

} // namespace lab
