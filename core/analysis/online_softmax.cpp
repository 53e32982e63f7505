#include "core/analysis/online_softmax.h"

#include "core/base/text.h"
#include "core/explanation/formulas.h"
#include "core/explanation/words.h"

namespace lab {

OnlineSoftmax::OnlineSoftmax(Sheet sheet, const HeadId& head, int row, int blockSize, Slip slip)
    : m_sheet(std::move(sheet))
    , m_head(head)
    , m_row(row)
{
    const Entry values = m_sheet.plan().catalog.at(head[Stage::V]);
    const Blocks cuts{values.rows.size, blockSize};
    const Running nothing{.sum = Eigen::RowVectorXd::Zero(values.cols.size)};
    for (int block = 0; block < cuts.count(); ++block)
        m_blocks.push_back(after(block == 0 ? nothing : m_blocks.back(), cuts[block], slip));
}

int OnlineSoftmax::blockSizeIn(const View& view, int keys)
{
    constexpr int usualBlocks = 4;
    return std::clamp(view.blockSize.value_or(Blocks{keys, usualBlocks}.count()), 1, std::max(keys, 1));
}

double OnlineSoftmax::rounded(double value) const
{
    return m_sheet.arithmetic().carried(value);
}

OnlineSoftmax::Running OnlineSoftmax::after(const Running& before, Span keys, Slip slip) const
{
    const Grid scores = m_sheet.grid(m_head[Stage::Rescaled]);
    const Grid mask = m_sheet.grid(m_head[Stage::Mask]);
    const Grid values = m_sheet.grid(m_head[Stage::V]);

    Running now{keys, before.largest, 1, Eigen::RowVectorXd::Zero(keys.count)};
    for (int key = keys.first; key < keys.end(); ++key) {
        if (mask.rough(m_row, key) != 0)
            now.largest = std::max(now.largest.value_or(scores.at(m_row, key)), scores.at(m_row, key));
    }
    if (before.largest && now.largest && slip == Slip::None)
        now.factor = rounded(std::exp(*before.largest - *now.largest));
    now.total = before.total * now.factor;
    now.sum = before.sum * now.factor;
    for (int key = keys.first; now.largest && key < keys.end(); ++key) {
        if (mask.rough(m_row, key) == 0)
            continue;
        const double power
            = rounded(std::exp(scores.at(m_row, key) - (slip == Slip::NoSubtracting ? 0 : *now.largest)));
        now.powers[key - keys.first] = power;
        now.total += power;
        now.sum += power * values.row(key).table();
    }
    now.total = rounded(now.total);
    now.sum = now.sum.unaryExpr([this](double value) { return rounded(value); });
    return now;
}

std::optional<double> OnlineSoftmax::value(const Number& number) const
{
    const Running& kept = number.kind == Number::Output ? m_blocks.back() : m_blocks[number.block];
    switch (number.kind) {
    case Number::Largest: return kept.largest;
    case Number::Total: return kept.total;
    case Number::Sum: return kept.sum[number.col];
    case Number::Output: break;
    }
    return kept.total > 0 ? rounded(kept.sum[number.col] / kept.total) : 0;
}

Term OnlineSoftmax::termOf(double value) const
{
    return Formulas(m_sheet, usualAddends).rounded(value);
}

Section OnlineSoftmax::largestSection(int block) const
{
    const Running& now = m_blocks[block];
    Section section{.heading = tr("Keep the largest score")};
    if (!now.largest) {
        section.note = tr("Every key so far is excluded, so there is no score yet.");
        return section;
    }
    const bool follows = block > 0 && m_blocks[block - 1].largest;
    const Term before = termOf(follows ? m_blocks[block - 1].largest.value_or(0) : 0);
    if (follows && before.value == now.largest) {
        section.note = tr("No allowed score of this block is above %1, so that stays.").arg(before.text);
        return section;
    }
    int best = 0;
    now.powers.maxCoeff(&best);
    const Term largest = Formulas(m_sheet, usualAddends).term({m_head[Stage::Rescaled], m_row, now.keys.first + best});
    section.sources = {largest};
    section.note = follows ? tr("It is above the old one, so what was kept shrinks by this factor.")
                           : tr("It is the largest allowed score so far.");
    if (follows)
        section.equations = {{{{.formula = {signTerm("e^("), before, signTerm("−"), guarded(largest), signTerm(")")}}},
                              termOf(now.factor)}};
    return section;
}

Section OnlineSoftmax::powersSection(int block, int mostAddends) const
{
    const Running& now = m_blocks[block];
    Section section{.heading = tr("Raise e to each score, less the largest")};
    for (const int index : listedOf({now.powers.begin(), now.powers.end()}, mostAddends)) {
        const Cell cell{m_head[Stage::Rescaled], m_row, now.keys.first + index};
        if (now.largest && m_sheet.value({m_head[Stage::Mask], cell.row, cell.col}) != 0)
            section.equations.push_back({{{.formula = {signTerm("e^("), Formulas(m_sheet, mostAddends).term(cell),
                                                       signTerm("−"), guarded(termOf(*now.largest)), signTerm(")")}}},
                                         termOf(now.powers[index])});
    }
    if (section.equations.empty())
        section.note = tr("This whole block is excluded, and can be skipped.");
    return section;
}

Section OnlineSoftmax::sumSection(const Number& number, int mostAddends) const
{
    const Running& now = m_blocks[number.block];
    const Formulas formulas(m_sheet, mostAddends);
    const Axis keys = m_sheet.plan().catalog.at(m_head[Stage::V]).rows;
    std::vector<Addend> addends;
    std::vector<double> values;
    const auto add = [&](const QString& label, const Term& first, const std::optional<Term>& second) {
        values.push_back(valueOf(first) * (second ? valueOf(*second) : 1));
        addends.push_back(
            second ? Addend{label, {first, signTerm("×"), guarded(*second)}, formulas.number(values.back()).text}
                   : Addend{label, {first}});
    };
    if (number.block > 0 && m_blocks[number.block - 1].largest)
        add(tr("kept"), termOf(value({number.kind, number.block - 1, number.col}).value_or(0)), termOf(now.factor));
    for (int key = now.keys.first; key < now.keys.end(); ++key) {
        if (m_sheet.value({m_head[Stage::Mask], m_row, key}) != 0)
            add(uniqueLabelAt(m_sheet.plan(), keys, key), termOf(now.powers[key - now.keys.first]),
                number.kind == Number::Sum ? std::optional(formulas.term({m_head[Stage::V], key, number.col}))
                                           : std::nullopt);
    }
    return {.heading = number.kind == Number::Sum ? tr("Add each power times its value") : tr("Add the powers"),
            .equations = {{formulas.shortened(values, [&](int index) { return addends[index]; }),
                           termOf(value(number).value_or(0))}}};
}

Explanation OnlineSoftmax::explain(const Number& number, int mostAddends) const
{
    const Plan& plan = m_sheet.plan();
    const QString coordinate = nameAt(plan, plan.catalog.at(m_head[Stage::V]).cols, number.col);
    const std::optional<double> own = value(number);
    Explanation explanation{.value = own ? termOf(*own) : Term{tr("none")}};
    if (number.kind == Number::Output) {
        const Running& last = m_blocks.back();
        Section section{.heading = tr("Divide the sum by the total"),
                        .sources = {Formulas(m_sheet, mostAddends).name(m_head[Stage::Output], m_row, true)}};
        if (last.total > 0)
            section.equations = {
                {{{.formula = {termOf(last.sum[number.col]), signTerm("÷"), termOf(last.total)}}}, explanation.value}};
        section.note
            = last.total > 0 ? tr("This is the only division.") : tr("Nothing is allowed, so the output is 0.");
        explanation.title = tr("Output by blocks, %1").arg(coordinate);
        explanation.sections = {section};
        return explanation;
    }
    explanation.title = (number.kind == Number::Largest     ? tr("Largest score after block %1")
                             : number.kind == Number::Total ? tr("Total after block %1")
                                                            : tr("Sum after block %1"))
                            .arg(number.block + 1)
        + (number.kind == Number::Sum ? ", " + coordinate : QString());
    explanation.sections = {largestSection(number.block)};
    if (number.kind != Number::Largest)
        explanation.sections.insert(explanation.sections.end(),
                                    {powersSection(number.block, mostAddends), sumSection(number, mostAddends)});
    return explanation;
}

} // namespace lab
