#include "core/teaching/cache_and_block_worksheets.h"

#include "core/analysis/kv_cache.h"
#include "core/base/text.h"
#include "core/explanation/words.h"
#include "core/teaching/quantities.h"

namespace lab {
namespace {

PaperGrid rowOfBoxes(const QString& title, const QStringList& labels, const QStringList& texts)
{
    PaperGrid grid{title, {QString()}, labels, {{}}};
    for (const QString& text : texts)
        grid.boxes.front().push_back({text});
    return grid;
}

/// The line of each number is the last of its explanation. The total also gives the factor and the powers.
WorksheetStep stepOfNumbers(const OnlineSoftmax& online, WorksheetStep step,
                            const std::vector<OnlineSoftmax::Number>& numbers)
{
    using Number = OnlineSoftmax::Number;
    QStringList labels;
    QStringList texts;
    for (const Number& number : numbers) {
        const Explanation explanation = online.explain(number, INT_MAX);
        labels << (number.kind == Number::Output ? ordinal(number.col + 1) : Quantity{number.kind, number.col}.title());
        texts << explanation.value.text;
        if (number.kind == Number::Largest)
            continue;
        for (const Section& section : explanation.sections) {
            const bool last = &section == &explanation.sections.back();
            for (const Equation& equation :
                 last || number.kind == Number::Total ? section.equations : std::vector<Equation>())
                step.lines.push_back({last                                          ? labels.last()
                                          : &section == explanation.sections.data() ? tr("factor")
                                                                                    : tr("power"),
                                      workingOf(equation)});
        }
    }
    step.grid = rowOfBoxes(step.grid.title, labels, texts);
    return step;
}

} // namespace

Worksheet cacheWorksheet(const Plan& plan, const WhatIf& whatIf)
{
    const Architecture& model = plan.architecture();
    const CacheShape shape = CacheShape::of(model, whatIf);
    Worksheet sheet{.title = tr("The size of a cache"),
                    .introduction
                    = tr("A model that generates keeps every token’s key and value, in each layer and for each key "
                         "head. A key and a value each have as many numbers as the head size.")};
    if (shape.slidingLayers > 0)
        sheet.conditions
            << tr("%1 of the layers keep only the last %2 tokens.").arg(shape.slidingLayers).arg(shape.window);
    sheet.given
        = {rowOfBoxes(tr("The model and its text"),
                      {tr("layers"), tr("heads"), tr("key heads"), tr("head size"), tr("bytes a number"), tr("tokens")},
                      {num(shape.layers()), num(model.heads), num(shape.keyHeads), num(shape.headSize),
                       num(shape.bytes), groupedText(shape.tokens)})};
    const auto add = [&](const QString& heading, const QString& instruction, const QString& unit,
                         const QString& working, qint64 result) {
        sheet.steps.push_back({heading,
                               instruction,
                               rowOfBoxes(unit, {QString()}, {groupedText(result)}),
                               {{unit, working + " = " + groupedText(result)}}});
    };
    const qint64 numbers = qint64{2} * shape.keyHeads * shape.headSize;
    add(tr("One token in one layer"), tr("Count the numbers of its keys and its values."), tr("numbers"),
        QString("2 × %1 × %2").arg(shape.keyHeads).arg(shape.headSize), numbers);
    add(tr("The whole cache"), tr("Go on to all tokens in all layers, and to bytes."), tr("bytes"), shape.formula(),
        shape.size());
    if (const CacheShape unshared = shape.withKeyHeads(model.heads); model.headsPerKey > 1)
        add(tr("Without sharing"), tr("What would it hold if every head had keys and values of its own?"), tr("bytes"),
            unshared.formula(), unshared.size());
    return sheet;
}

std::vector<WorksheetStep> blockSteps(const OnlineSoftmax& online, const QStringList& keys, int coordinates)
{
    using Number = OnlineSoftmax::Number;
    std::vector<WorksheetStep> steps;
    const auto withEachCoordinate = [&](std::vector<Number> numbers, Number::Kind kind, int block) {
        for (int col = 0; col < coordinates; ++col)
            numbers.push_back({kind, block, col});
        return numbers;
    };
    for (int block = 0; block < std::ssize(online.blocks()); ++block) {
        const Span own = online.blocks()[block].keys;
        const QString how = block == 0 ? tr("Find the largest allowed score. Add up e^(score − largest) for the total, "
                                            "and those powers times the values for the sum.")
                                       : tr("Find the largest so far. Multiply the old total and sum by e^(old largest "
                                            "− new largest), and add this block’s.");
        steps.push_back(stepOfNumbers(
            online, {tr("The block of %1").arg(keys.mid(own.first, own.count).join(", ")), how, {tr("Kept")}},
            withEachCoordinate({{Number::Largest, block}, {Number::Total, block}}, Number::Sum, block)));
    }
    steps.push_back(stepOfNumbers(
        online, {tr("The output"), tr("Divide the last sum by the last total."), {titleOf(Stage::Output)}},
        withEachCoordinate({}, Number::Output, 0)));
    return steps;
}

} // namespace lab
