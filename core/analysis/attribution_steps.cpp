#include "core/analysis/attribution_steps.h"

#include "core/base/ranking.h"
#include "core/base/text.h"
#include "core/explanation/formulas.h"
#include "core/explanation/words.h"

namespace lab {
namespace {

/// A worth is small, so it gets more decimals than a cell.
Term worthTerm(double value)
{
    return {formatNumber(value, {.decimals = 4}), value, std::nullopt, true};
}

std::vector<double> flattened(const Table& numbers)
{
    return {numbers.data(), numbers.data() + numbers.size()};
}

class PartExplainer {
    Q_DECLARE_TR_FUNCTIONS(lab::PartExplainer)

public:
    PartExplainer(const Sheet& sheet, int mostAddends) : m_formulas(sheet, mostAddends), m_plan(sheet.plan()) {}

    /// The sum of several, each by the name of its matrix.
    Section sumOf(const std::vector<Contribution>& parts, double total) const
    {
        std::vector<double> sums;
        sums.reserve(parts.size());
        for (const Contribution& part : parts)
            sums.push_back(part.addends().sum());
        const std::vector<Addend> addends = m_formulas.shortened(sums, [&](int index) {
            const Cell cell = cellOf(parts[index], 0, 0);
            const QString title = titleOf(cell.matrix.stage);
            return Addend{placeName(m_plan, cell.matrix),
                          {{parts[index].fixed ? tr("%1, set").arg(title) : title, std::nullopt, cell}},
                          m_formulas.rounded(sums[index]).text};
        });
        return {.heading = tr("Add them up"), .equations = {{addends, m_formulas.rounded(total)}}};
    }

    /// Its own sum, and then where the worth of its largest addend comes from, back to the logits.
    std::vector<Section> sectionsOf(const Contribution& part, const QString& heading) const
    {
        const Table addends = part.addends();
        const auto cols = static_cast<int>(addends.cols());
        const std::vector<Addend> listed = m_formulas.shortened(flattened(addends), [&](int index) {
            const Cell cell = cellOf(part, index / cols, index % cols);
            Term value = m_formulas.inPlaceOf(cell, part.values(index / cols, index % cols));
            value.cell = cell;
            return Addend{num(cell.col),
                          {value, signTerm("×"),
                           guarded(worthTerm(part.worth->each(index / cols, part.firstCol + (index % cols))))},
                          m_formulas.rounded(addends(index / cols, index % cols)).text};
        });
        std::vector<Section> sections{
            {.heading = heading,
             .equations = {{listed, m_formulas.rounded(addends.sum())}},
             .note = tr("A coordinate’s worth is what one unit of it adds to the difference.")}};
        Spot spot{part.worth.get()};
        addends.cwiseAbs().maxCoeff(&spot.row, &spot.col);
        spot.col += part.firstCol;
        for (; spot.worth->later; spot.worth = spot.worth->later.get()) {
            if (const std::optional<Section> step = stepBack(spot))
                sections.push_back(*step);
        }
        return sections;
    }

private:
    struct Spot {
        const Worth* worth;
        int row = 0;
        int col = 0;
    };

    /// A head's columns of the concat are its output.
    Cell cellOf(const Contribution& part, int row, int col) const
    {
        MatrixId id = part.worth->id;
        if (id.stage == Stage::Concat)
            id = HeadId{id.place.stack, id.place.layer, part.firstCol / m_plan.architecture().valueSize}[Stage::Output];
        return {id, id.nature() == Nature::Learned ? 0 : part.worth->firstRow + row, col};
    }

    /// Moves the spot to the later number that it owes most to. Nothing for a step that changes no worth.
    std::optional<Section> stepBack(Spot& spot) const
    {
        const Worth& worth = *spot.worth;
        const Worth& later = *worth.later;
        const Entry entry = m_plan.catalog.at(later.id);
        const Term result = worthTerm(worth.each(spot.row, spot.col));
        if (worth.id != entry.operands.front() || entry.operation == Operation::Sum
            || entry.operation == Operation::Copy)
            return std::nullopt;
        if (entry.operation == Operation::Product || entry.operation == Operation::RowProducts)
            return throughWeights(spot, entry, result);

        const int row = std::exchange(spot.row, std::min(spot.row, static_cast<int>(later.each.rows()) - 1));
        const Term before = worthTerm(later.each(spot.row, spot.col));
        Section section{.heading = tr("The worth %1 comes through %2").arg(result.text, titleOf(later.id.stage))};
        if (entry.operation == Operation::Norm) {
            const Formula formula{signTerm("("),
                                  before,
                                  signTerm("×"),
                                  guarded(m_formulas.term({entry.operands[1], 0, spot.col})),
                                  signTerm("−"),
                                  guarded(worthTerm(worth.held(row, 1))),
                                  signTerm(")"),
                                  signTerm("÷"),
                                  m_formulas.rounded(worth.held(row, 0))};
            section.equations = {{{{.formula = formula}}, result}};
            section.note = tr("Times the norm’s gain, less any mean that it takes off, over its real divisor.");
            return section;
        }
        if (worth.held(row, spot.col) == 1)
            return std::nullopt;
        section.equations
            = {{{{.formula = {before, signTerm("×"), guarded(worthTerm(worth.held(row, spot.col)))}}}, result}};
        section.note = tr("That step multiplied this number by so much.");
        return section;
    }

    Section throughWeights(Spot& spot, const Entry& entry, const Term& result) const
    {
        const Worth& later = *spot.worth->later;
        const MatrixId weights = entry.operands[1];
        const bool byRows = entry.operation == Operation::RowProducts;
        const auto weightAt
            = [&, own = spot.col](int col) { return byRows ? Cell{weights, col, own} : Cell{weights, own, col}; };
        std::vector<int> cols; // of the logits, only the two that are asked about
        std::vector<double> products;
        for (int col = 0; col < later.each.cols(); ++col) {
            if (later.each(spot.row, col) != 0) {
                cols.push_back(col);
                products.push_back(later.each(spot.row, col) * m_formulas.sheet.value(weightAt(col)));
            }
        }
        const std::vector<Addend> addends = m_formulas.shortened(products, [&](int index) {
            const double worth = later.each(spot.row, cols[index]);
            return Addend{labelAt(m_plan, entry.cols, cols[index]),
                          {std::abs(worth) == 1 ? Term{formatTyped(worth), worth} : worthTerm(worth), signTerm("×"),
                           guarded(m_formulas.term(weightAt(cols[index])))},
                          worthTerm(products[index]).text};
        });
        if (!cols.empty())
            spot.col
                = cols[largestFirst(std::ssize(cols), 1, [&](int index) { return std::abs(products[index]); }).front()];
        return {.heading = tr("The worth %1 comes through %2").arg(result.text, titleOf(weights.stage)),
                .equations = {{addends, result}}};
    }

    Formulas m_formulas;
    const Plan& m_plan;
};

} // namespace

std::vector<PartGroup> groupsOf(const Plan& plan, const Attribution& attribution, int most)
{
    const int heads = attribution.heads();
    const auto layers = static_cast<int>(attribution.parts.rows());
    const auto sizeAt = [&](int index) { return std::abs(attribution.parts(index / heads, index % heads)); };
    const int count = layers * heads;
    const auto add = [&](PartGroup& group, int layer, int col) {
        group.cells.emplace_back(layer, col);
        group.adds += attribution.parts(layer, col);
    };

    std::vector<PartGroup> groups;
    const int named = count <= most + 1 ? count : most;
    PartGroup others{tr("%n other head(s)", nullptr, count - named)};
    for (const int index : largestFirst(count, count, sizeAt)) {
        const HeadId head = attributedHead(plan.architecture(), index / heads, index % heads);
        const bool alone = std::ssize(groups) < named;
        const QString title = head.stack == Stack::Cross ? tr("cross %1, head %2") : tr("layer %1, head %2");
        add(alone ? groups.emplace_back(PartGroup{title.arg(head.layer).arg(head.head)}) : others, index / heads,
            index % heads);
    }
    if (!others.cells.empty())
        groups.push_back(others);
    groups.push_back({tr("feed-forward steps")});
    for (int layer = 0; layer < layers; ++layer)
        add(groups.back(), layer, heads);
    groups.push_back(
        {plan.scene.edits.isEmpty() ? tr("input and biases") : tr("input, biases, edits"), {}, attribution.rest});
    return groups;
}

Explanation explainGroup(const Sheet& sheet, const Attribution::Workings& workings, const PartGroup& group,
                         int mostAddends)
{
    std::vector<Contribution> parts = group.cells.empty() ? workings.rest : std::vector<Contribution>();
    for (const auto& cell : group.cells)
        parts.push_back(workings.parts.at(cell));
    const PartExplainer explainer(sheet, mostAddends);
    Explanation explanation{.title = tr("Added by %1").arg(group.title),
                            .value = Formulas(sheet, mostAddends).rounded(group.adds),
                            .note = tr("Elsewhere: direct logit attribution.")};
    if (parts.size() != 1)
        explanation.sections = {explainer.sumOf(parts, group.adds)};
    if (parts.empty())
        return explanation;
    const auto sizeOf = [](const Contribution& part) { return std::abs(part.addends().sum()); };
    const QString heading = parts.size() == 1 ? tr("Multiply each coordinate by its worth")
                                              : tr("The largest: each coordinate times its worth");
    std::ranges::copy(explainer.sectionsOf(*std::ranges::max_element(parts, {}, sizeOf), heading),
                      std::back_inserter(explanation.sections));
    return explanation;
}

Explanation explainDifference(const Sheet& sheet, const Contrast& contrast)
{
    const Formulas formulas(sheet, usualAddends);
    const MatrixId logits{Stage::Logits};
    Formula formula{formulas.term({logits, 0, contrast.token})};
    if (contrast.versus)
        formula.insert(formula.end(), {signTerm("−"), guarded(formulas.term({logits, 0, *contrast.versus}))});
    const Term value = formulas.rounded(contrast.differenceIn(sheet.trace()));
    return {.title = tr("Logit difference"),
            .value = value,
            .sections = {{.equations = {{{{.formula = formula}}, value}}}},
            .note = tr("A difference of 1 makes the first e times as likely as the second, whatever the others have.")};
}

} // namespace lab
