#include "core/analysis/effects_report.h"

#include "core/analysis/prediction.h"
#include "core/base/decimal.h"
#include "core/base/json.h"
#include "core/explanation/words.h"

namespace lab {
namespace {

constexpr int tableDecimals = 4;
constexpr int columnWidth = 10;

JsonMembers targetJson(const Plan& plan, EffectTarget target, const Effects& effects)
{
    return {{"token", outcomeJson(plan, target.token)},
            {"probability", jsonText(QJsonValue(effects.probabilityWith(0)))}};
}

QString targetLine(const Plan& plan, EffectTarget target, const Effects& effects)
{
    return tr("The %1 %2 (id %3) has a probability of %4. An effect is the change in its natural logarithm.\n")
        .arg(plan.architecture().classifies() ? tr("label") : tr("token"),
             inQuotes(labelOf(plan.model->outcomeText(target.token))), num(target.token),
             percentText(effects.probabilityWith(0)));
}

QString headsTable(const Plan& plan, Stack stack, const Effects& effects)
{
    const QString place = placeName(plan, {Stage::Input, {stack}});
    const QString title = tr("Each head switched off in turn");
    return layersTable(place.isEmpty() ? title : title + " (" + place + u')', layerLabels(effects.changes.rows()),
                       headLabels(effects.changes.cols()), effects.changes);
}

QString cellsTable(const Plan& plan, const MatrixId& mask, int row, const Effects& effects)
{
    const Entry entry = plan.catalog.at(mask);
    const QStringList labels = axisLabels(plan, entry.cols);
    qsizetype width = 0;
    for (const QString& label : labels)
        width = std::max(width, label.size() + 1);
    QString text = tr("\nEach cell excluded in turn, in the row of %1 in %2\n")
                       .arg(nameAt(plan, entry.rows, row), fullName(mask));
    for (int col = 0; col < entry.cols.size; ++col) {
        const std::optional<double> effect = effects.at(0, col);
        text += labels[col].leftJustified(width)
            + (effect ? effectText(*effect, tableDecimals) : tr("excluded")).rightJustified(columnWidth) + u'\n';
    }
    return text;
}

} // namespace

QString effectText(double effect, int decimals)
{
    return (roundDecimal(effect, decimals) > 0 ? "+" : "") + formatNumber(effect, {.decimals = decimals});
}

QStringList layerLabels(Index count)
{
    QStringList labels;
    for (Index layer = 0; layer < count; ++layer)
        labels << tr("layer %1").arg(layer);
    return labels;
}

QStringList headLabels(Index count)
{
    QStringList labels;
    for (Index head = 0; head < count; ++head)
        labels << tr("head %1").arg(head);
    return labels;
}

QString layersTable(const QString& title, const QStringList& rowLabels, const QStringList& colLabels,
                    const Table& numbers)
{
    const auto widthOf = [](const QString& label) { return std::max<qsizetype>(label.size() + 1, columnWidth); };
    const qsizetype indent = widthOf(std::ranges::max(rowLabels, {}, &QString::size));
    QString text = u'\n' + title + u'\n' + QString(indent, u' ');
    for (const QString& label : colLabels)
        text += label.rightJustified(widthOf(label));
    for (int row = 0; row < numbers.rows(); ++row) {
        text += u'\n' + rowLabels[row].leftJustified(indent);
        for (int col = 0; col < numbers.cols(); ++col)
            text += (u' ' + effectText(numbers(row, col), tableDecimals)).rightJustified(widthOf(colLabels[col]));
    }
    return text + u'\n';
}

QByteArray outcomeJson(const Plan& plan, int id)
{
    return jsonText(QJsonObject{{"text", plan.model->outcomeText(id)}, {"id", id}});
}

QByteArray headEffectsReport(const Trace& trace, EffectTarget target, bool json)
{
    const Plan& plan = trace.plan();
    JsonMembers members;
    QString text;
    for (const Stack stack : {Stack::Main, Stack::Decoder, Stack::Cross}) {
        if (!plan.catalog.has(HeadId{stack}))
            continue;
        const Effects effects = headEffects(trace, stack, target);
        if (stack == Stack::Main) {
            members = targetJson(plan, target, effects);
            text = targetLine(plan, target, effects);
        }
        members.emplace_back(stack == Stack::Main ? "effects" : stackNames[static_cast<std::size_t>(stack)],
                             jsonText(effects.changes));
        text += headsTable(plan, stack, effects);
    }
    return json ? jsonBlock(members) + '\n' : text.toUtf8();
}

QByteArray cellEffectsReport(const Trace& trace, const HeadId& head, std::optional<int> row, EffectTarget target,
                             bool json)
{
    const Plan& plan = trace.plan();
    const MatrixId mask = head[Stage::Mask];
    const bool predicts = (head.stack == Stack::Main) == (plan.predictingStack() == Stack::Main);
    const int reader = row.value_or(predicts ? plan.predicted.value(target.row) : plan.catalog.at(mask).rows.size - 1);
    const Effects effects = cellEffects(trace, head, reader, target);
    if (!json)
        return (targetLine(plan, target, effects) + cellsTable(plan, mask, reader, effects)).toUtf8();

    QJsonArray cells;
    for (const double effect : effects.changes.row(0))
        cells << (std::isnan(effect) ? QJsonValue() : QJsonValue(effect));
    JsonMembers members = targetJson(plan, target, effects);
    members.emplace_back("row", QByteArray::number(reader));
    members.emplace_back("cells", jsonText(cells));
    return jsonBlock(members) + '\n';
}

} // namespace lab
