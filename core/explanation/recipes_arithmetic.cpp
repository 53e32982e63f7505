// The recipes of sums, means, products, rotations, norms, activations and caps.
#include "core/base/text.h"
#include "core/engine/operations.h"
#include "core/engine/transformer.h"
#include "core/explanation/recipe.h"
#include "core/explanation/words.h"

#include <numeric>

namespace lab {
namespace {

using enum Stage;

// Sum

Table sumOnPaper(const PaperStep& step)
{
    Table sum = step.operand(0);
    for (std::size_t index = 1; step.has(index); ++index)
        sum += step.operand(index);
    return sum;
}

Section explainSum(const Formulas& formulas, const Cell& cell, const Entry& entry)
{
    std::vector<Addend> addends;
    double total = 0;
    for (const MatrixId& id : entry.operands) {
        addends.push_back({titleOf(id.stage), {formulas.term({id, cell.row, cell.col})}});
        total += valueOf(addends.back().formula.front());
    }
    return {.heading = tr("Add, coordinate by coordinate"),
            .equations = {formulas.equation(cell, std::move(addends), total)}};
}

NumpyText sumInNumpy(const NumpyStep& step)
{
    return {step.operands.join(" + ")};
}

// Mean

Section explainMean(const Formulas& formulas, const Cell& cell, const Entry& entry)
{
    const MatrixId source = entry.operands[0];
    const Axis tokens = formulas.plan.catalog.at(source).rows;
    std::vector<double> values(tokens.size);
    for (int row = 0; row < tokens.size; ++row)
        values[row] = formulas.sheet.value({source, row, cell.col}) / tokens.size;
    const auto addend = [&](int row) {
        return Addend{uniqueLabelAt(formulas.plan, tokens, row),
                      {formulas.term({source, row, cell.col}), signTerm("÷ " + num(tokens.size))},
                      formulas.number(values[row]).text};
    };
    return {.heading = tr("Take the mean of all tokens"),
            .sources = {formulas.name(source, cell.col, false)},
            .equations
            = {formulas.equation(cell, formulas.shortened(values, addend), std::reduce(values.begin(), values.end()))}};
}

// Product and RowProducts

/// Adds the third operand, a bias or a shift, to each row.
Table plusLearnedRow(Table numbers, const PaperStep& step)
{
    if (step.has(2))
        numbers.rowwise() += step.operand(2).row(0);
    return numbers;
}

QString plusLearnedRow(const QString& formula, const NumpyStep& step)
{
    return step.operands.size() > 2 ? formula + " + " + step.operands[2] : formula;
}

Table productOnPaper(const PaperStep& step)
{
    return plusLearnedRow(Table(step.operand(0) * step.operand(1)), step);
}

Table rowProductsOnPaper(const PaperStep& step)
{
    return plusLearnedRow(Table(step.operand(0) * step.operand(1).transpose()), step);
}

Section explainProduct(const Formulas& formulas, const Cell& cell, const Entry& entry)
{
    const MatrixId left = entry.operands[0];
    const MatrixId right = entry.operands[1];
    const bool byRows = entry.operation == Operation::RowProducts;
    const bool mixing = cell.matrix.stage == Output;
    const Axis inner = formulas.plan.catalog.at(left).cols;
    const auto leftCell = [&](int i) { return Cell{left, cell.row, i}; };
    const auto rightCell = [&](int i) { return byRows ? Cell{right, cell.col, i} : Cell{right, i, cell.col}; };

    std::vector<int> indices; // an excluded value takes no part in a mixture
    std::vector<double> values;
    for (int i = 0; i < inner.size; ++i) {
        if (!mixing || formulas.sheet.value({left.place[Mask], cell.row, i}) != 0) {
            indices.push_back(i);
            values.push_back(formulas.sheet.value(leftCell(i)) * formulas.sheet.value(rightCell(i)));
        }
    }
    double total = std::reduce(values.begin(), values.end());
    std::vector<Addend> addends = formulas.shortened(values, [&](int index) {
        const int i = indices[index];
        const Term factor = formulas.term(leftCell(i));
        const bool endless = factor.text.contains(u'/');
        return Addend{uniqueLabelAt(formulas.plan, inner, i),
                      {factor, signTerm("×"), guarded(formulas.term(rightCell(i)))},
                      (endless ? formulas.rounded(values[index]) : formulas.number(values[index])).text};
    });
    if (entry.operands.size() > 2) {
        addends.push_back({tr("bias"), {formulas.term({entry.operands[2], 0, cell.col})}});
        total += valueOf(addends.back().formula.front());
    }
    return {.heading = mixing               ? tr("Multiply each value by its share, and add")
                : cell.matrix.stage == Dots ? tr("Match the query with the key")
                                            : tr("Multiply pair by pair, and add"),
            .sources = {formulas.name(left, cell.row, true), signTerm("·"), formulas.name(right, cell.col, byRows)},
            .equations = {formulas.equation(cell, std::move(addends), total)}};
}

NumpyText productInNumpy(const NumpyStep& step)
{
    return {plusLearnedRow(step.operands[0] + " @ " + step.operands[1], step)};
}

NumpyText rowProductsInNumpy(const NumpyStep& step)
{
    return {plusLearnedRow(step.operands[0] + " @ " + step.operands[1] + ".T", step)};
}

// Rotation

Table rotationOnPaper(const PaperStep& step)
{
    return rotated(step.operand(0), step.model().frequenciesIn(step.id.place), step.model().firstPosition);
}

Section explainRotation(const Formulas& formulas, const Cell& cell, const Entry& entry)
{
    const std::vector<float>& frequencies = formulas.plan.architecture().frequenciesIn(cell.matrix.place);
    const int half = static_cast<int>(frequencies.size());
    const Term own = formulas.term({entry.operands[0], cell.row, cell.col});
    if (cell.col >= 2 * half)
        return {.heading = tr("Take the number as it is"),
                .equations = {formulas.equation(cell, Formula{own}, valueOf(own))},
                .note = tr("This model turns only the first %1 of its %2 coordinates. The others say nothing of the "
                           "position.")
                            .arg(num(2 * half), num(entry.cols.size))};

    const bool first = cell.col < half;
    const int partner = first ? cell.col + half : cell.col - half;
    const float frequency = frequencies[cell.col % half];
    const int position = formulas.plan.architecture().firstPosition + cell.row;
    const double angle = rotaryAngle(position, frequency);
    const Term other = formulas.term({entry.operands[0], cell.row, partner});
    const double turned = (valueOf(own) * std::cos(angle)) + ((first ? -1 : 1) * valueOf(other) * std::sin(angle));
    return {.heading = tr("Turn coordinates %1 and %2 together").arg(num(cell.col), num(partner)),
            .equations = {formulas.equation(cell,
                                            Formula{own, signTerm("× cos("), formulas.number(angle),
                                                    signTerm(first ? ") −" : ") +"), guarded(other), signTerm("× sin("),
                                                    formulas.number(angle), signTerm(")")},
                                            turned)},
            .note = tr("The angle is the position, %1, times %2 radians.")
                        .arg(num(position), QString::number(frequency, 'g', 6))};
}

NumpyText rotationInNumpy(const NumpyStep& step)
{
    QStringList frequencies;
    for (const float frequency : step.model.frequenciesIn(step.id.place))
        frequencies << everyDigitOf(shortestDecimal(frequency));
    return {"rotate(" + step.operands[0] + u')',
            {"def rotate(m):  # " + tr("turns coordinates i and i + pairs as a point in a plane"),
             "    frequencies = np.float32([" + frequencies.join(", ") + "])", "    pairs = len(frequencies)",
             "    angle = np.outer("
                 + (step.model.firstPosition > 0 ? num(step.model.firstPosition) + " + " : QString())
                 + "np.arange(len(m), dtype=np.float32), frequencies)",
             "    a, b, rest = np.hsplit(m, [pairs, 2 * pairs])", "    cos, sin = np.cos(angle), np.sin(angle)",
             "    return np.hstack([a * cos - b * sin, b * cos + a * sin, rest])", ""}};
}

// Norm

Table normOnPaper(const PaperStep& step)
{
    return plusLearnedRow(normalized(step.operand(0), step.operand(1), step.model()), step);
}

Section explainNorm(const Formulas& formulas, const Cell& cell, const Entry& entry)
{
    const Architecture& model = formulas.plan.architecture();
    const RowSpread size = spreadOf(formulas.sheet.grid(entry.operands[0]).row(cell.row).table(), model);
    const Term x = formulas.term({entry.operands[0], cell.row, cell.col});
    const Term gain = formulas.term({entry.operands[1], 0, cell.col});
    const bool centred = model.normKind == NormKind::Layer;

    Formula formula = centred
        ? Formula{signTerm("("), x, signTerm("−"), guarded(formulas.number(size.mean)), signTerm(")")}
        : Formula{x};
    formula.insert(formula.end(), {signTerm("÷"), formulas.number(size.spread), signTerm("×"), guarded(gain)});
    double result = (valueOf(x) - size.mean) / size.spread * valueOf(gain);
    if (entry.operands.size() > 2) {
        formula.insert(formula.end(), {signTerm("+"), guarded(formulas.term({entry.operands[2], 0, cell.col}))});
        result += valueOf(formula.back());
    }
    const QString epsilon = QString::number(model.normEpsilon);
    return {.heading = tr("Bring the row to a standard size"),
            .sources = {formulas.name(entry.operands[0], cell.row, true)},
            .equations = {formulas.equation(cell, formula, result)},
            .note = centred ? tr("(number − mean) ÷ spread × gain%2. The mean is that of the row’s %n numbers, "
                                 "and the spread is √(their variance + %1).",
                                 nullptr, entry.cols.size)
                                  .arg(epsilon, entry.operands.size() > 2 ? tr(" + shift") : QString())
                            : tr("number ÷ size × gain. The size is √(the mean of the row’s %n squares + %1).", nullptr,
                                 entry.cols.size)
                                  .arg(epsilon)};
}

NumpyText normInNumpy(const NumpyStep& step)
{
    QStringList lines{"def norm(m):"};
    if (step.model.normKind == NormKind::Layer)
        lines << "    m = m - m.mean(axis=1, keepdims=True)";
    lines << "    return m / np.sqrt((m**2).mean(axis=1, keepdims=True) + " + everyDigitOf(step.model.normEpsilon)
            + u')'
          << "";
    return {plusLearnedRow("norm(" + step.operands[0] + ") * " + step.operands[1], step), lines};
}

// Activate

struct ActivationText {
    QString name;
    QString formula;
    QString numpy;
};

ActivationText textOf(Activation activation)
{
    switch (activation) {
    case Activation::Relu: return {"ReLU", "max(0, x)", "np.maximum(0, x)"};
    case Activation::Gelu:
        return {"GELU", "x ÷ 2 × (1 + erf(x ÷ √2))", "x / 2 * (1 + np.vectorize(math.erf)(x / np.sqrt(2)))"};
    case Activation::GeluTanh:
        return {"tanhGELU", "x ÷ 2 × (1 + tanh(√(2 ÷ π) × (x + 0.044715 x³)))",
                "x / 2 * (1 + np.tanh(np.sqrt(2 / np.pi) * (x + 0.044715 * x**3)))"};
    case Activation::QuickGelu: return {"quickGELU", "x ÷ (1 + e^(−1.702 x))", "x / (1 + np.exp(-1.702 * x))"};
    case Activation::Tanh: return {"tanh", "(e^(2x) − 1) ÷ (e^(2x) + 1)", "np.tanh(x)"};
    case Activation::Silu: break;
    }
    return {"SiLU", "x ÷ (1 + e^(−x))", "x / (1 + np.exp(-x))"};
}

Table activationOnPaper(const PaperStep& step)
{
    const Table active = activated(step.operand(0), step.model().activationFor(step.id.stage));
    return step.has(1) ? active.cwiseProduct(step.operand(1)).eval() : active;
}

Section explainActivation(const Formulas& formulas, const Cell& cell, const Entry& entry)
{
    const Activation kind = formulas.plan.architecture().activationFor(cell.matrix.stage);
    const Term x = formulas.term({entry.operands[0], cell.row, cell.col});
    Formula formula{signTerm(textOf(kind).name + u'('), x, signTerm(")")};
    double result = activated<double>(Table::Constant(1, 1, valueOf(x)), kind)(0, 0);
    if (entry.operands.size() > 1) {
        formula.insert(formula.end(), {signTerm("×"), guarded(formulas.term({entry.operands[1], cell.row, cell.col}))});
        result *= valueOf(formula.back());
    }
    return {.heading = tr("Apply the activation"),
            .equations = {formulas.equation(cell, formula, result)},
            .note = textOf(kind).name + "(x) = " + textOf(kind).formula};
}

NumpyText activationInNumpy(const NumpyStep& step)
{
    return {
        "activate(" + step.operands[0] + u')' + (step.operands.size() > 1 ? " * " + step.operands[1] : QString()),
        {"import math", "def activate(x):", "    return " + textOf(step.model.activationFor(step.id.stage)).numpy, ""}};
}

// Cap

Section explainCap(const Formulas& formulas, const Cell& cell, const Entry& entry)
{
    const double cap = formulas.plan.architecture().logitCap;
    const Term x = formulas.term({entry.operands[0], cell.row, cell.col});
    const Formula formula{formulas.number(cap), signTerm("× tanh("),  x,
                          signTerm("÷"),        formulas.number(cap), signTerm(")")};
    return {.heading = tr("Keep it under the cap"),
            .equations
            = {formulas.equation(cell, formula, capped<double>(Table::Constant(1, 1, valueOf(x)), cap)(0, 0))},
            .note = tr("A small logit stays nearly as it is, and none gets past %1.").arg(formatTyped(cap))};
}

} // namespace

const Recipe sumRecipe{sumOnPaper, explainSum, sumInNumpy};
const Recipe meanRecipe{.explain = explainMean};
const Recipe productRecipe{productOnPaper, explainProduct, productInNumpy};
const Recipe rowProductsRecipe{rowProductsOnPaper, explainProduct, rowProductsInNumpy};
const Recipe rotationRecipe{rotationOnPaper, explainRotation, rotationInNumpy};
const Recipe normRecipe{normOnPaper, explainNorm, normInNumpy};
const Recipe activationRecipe{activationOnPaper, explainActivation, activationInNumpy};
const Recipe capRecipe{.explain = explainCap};

} // namespace lab
