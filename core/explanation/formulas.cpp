#include "core/explanation/formulas.h"

#include "core/base/text.h"
#include "core/engine/operations.h"
#include "core/explanation/origins.h"
#include "core/explanation/words.h"

#include <numeric>

namespace lab {
namespace {

using enum Stage;

Term sign(const QString& text)
{
    return {text};
}

double valueOf(const Term& term)
{
    return term.value.value_or(0);
}

/// A negative number after a sign goes in brackets.
Term guarded(Term term)
{
    if (term.text.startsWith(u'−'))
        term.text = u'(' + term.text + u')';
    return term;
}

QString activationName(Activation activation)
{
    switch (activation) {
    case Activation::Relu: return "ReLU";
    case Activation::Gelu: return "GELU";
    case Activation::GeluTanh: return "tanhGELU";
    case Activation::QuickGelu: return "quickGELU";
    case Activation::Silu: break;
    }
    return "SiLU";
}

QString activationFormula(Activation activation)
{
    switch (activation) {
    case Activation::Relu: return "max(0, x)";
    case Activation::Gelu: return "x ÷ 2 × (1 + erf(x ÷ √2))";
    case Activation::GeluTanh: return "x ÷ 2 × (1 + tanh(√(2 ÷ π) × (x + 0.044715 x³)))";
    case Activation::QuickGelu: return "x ÷ (1 + e^(−1.702 x))";
    case Activation::Silu: break;
    }
    return "x ÷ (1 + e^(−x))";
}

} // namespace

Formulas::Formulas(const Sheet& sheet, int mostAddends)
    : m_sheet(sheet)
    , m_plan(sheet.plan())
    , m_mostAddends(mostAddends)
    , m_decimals(sheet.arithmetic().paper ? sheet.arithmetic().decimals : std::max(sheet.arithmetic().decimals, 3))
{
}

Term Formulas::printed(double value, NumberStyle style)
{
    const bool rounded
        = !style.fractions && std::abs(roundDecimal(value, style.decimals) - value) > 1e-13 * std::abs(value);
    return {formatNumber(value, style), value, std::nullopt, rounded};
}

Term Formulas::inPlaceOf(const Cell& cell, double value) const
{
    NumberStyle style = m_sheet.styleOf(cell.matrix);
    style.decimals = m_decimals;
    style.share = false;
    return printed(value, style);
}

Term Formulas::term(const Cell& cell) const
{
    Term result = inPlaceOf(cell, m_sheet.value(cell));
    result.cell = cell;
    return result;
}

Term Formulas::shown(const Cell& cell) const
{
    Term result = term(cell);
    const Stage stage = cell.matrix.stage;
    if (stage == Mask)
        result.text = valueOf(result) != 0 ? tr("allowed") : tr("excluded");
    else if ((stage == Shares || stage == Exponentials)
             && m_sheet.value({cell.matrix.place[Mask], cell.row, cell.col}) == 0)
        result.text = "0";
    else if (stage == Shares && !result.text.contains(u'/'))
        result.text = formatNumber(valueOf(result), {.decimals = m_decimals, .share = true});
    return result;
}

QString Formulas::shiftNote(double shift) const
{
    return tr("The largest, %1, is subtracted first, which changes no share.")
        .arg(formatNumber(shift, {.decimals = m_decimals}));
}

Term Formulas::number(double value) const
{
    if (!m_sheet.arithmetic().paper)
        return printed(value, {.decimals = m_decimals});
    const int decimals = std::max(2 * m_decimals, m_decimals + 5);
    return printed(roundDecimal(value, decimals), {.decimals = decimals, .trim = true});
}

Term Formulas::name(const MatrixId& id, int index, bool isRow) const
{
    const Entry entry = m_plan.catalog.at(id);
    const QString label = uniqueLabelAt(m_plan, isRow ? entry.rows : entry.cols, index);
    return {titleOf(id.stage) + u'[' + (isRow ? label : tr("column %1").arg(label)) + u']', std::nullopt,
            isRow ? Cell{id, index, 0} : Cell{id, 0, index}};
}

Equation Formulas::equation(const Cell& cell, std::vector<Addend> addends, double computed) const
{
    Equation result{std::move(addends), isFixed(m_plan, cell) ? inPlaceOf(cell, computed) : term(cell)};
    if (m_sheet.arithmetic().paper && !m_sheet.isWorkedOnPaper(cell.matrix))
        result.addends.front().formula.front().rounded = true; // the engine's operands had more digits
    return result;
}

Equation Formulas::equation(const Cell& cell, Formula formula, double computed) const
{
    return equation(cell, std::vector<Addend>{{.formula = std::move(formula)}}, computed);
}

std::vector<Addend> Formulas::shortened(const std::vector<double>& values,
                                        const std::function<Addend(int)>& addend) const
{
    std::vector<Addend> addends;
    std::vector<double> rest = values;
    for (const int index : listedOf(values, m_mostAddends)) {
        addends.push_back(addend(index));
        rest[index] = 0;
    }
    if (const qint64 more = std::ssize(values) - std::ssize(addends); more > 0)
        addends.push_back({tr("%1 more").arg(more), {number(std::reduce(rest.begin(), rest.end()))}});
    if (addends.empty())
        addends.push_back({tr("nothing"), {{"0", 0}}});
    return addends;
}

Section Formulas::products(const Cell& cell, const Entry& entry) const
{
    const MatrixId left = entry.operands[0];
    const MatrixId right = entry.operands[1];
    const bool byRows = entry.operation == Operation::RowProducts;
    const bool mixing = cell.matrix.stage == Output;
    const Axis inner = m_plan.catalog.at(left).cols;
    const auto leftCell = [&](int i) { return Cell{left, cell.row, i}; };
    const auto rightCell = [&](int i) { return byRows ? Cell{right, cell.col, i} : Cell{right, i, cell.col}; };

    std::vector<int> indices; // an excluded value takes no part in a mixture
    std::vector<double> values;
    for (int i = 0; i < inner.size; ++i) {
        if (!mixing || m_sheet.value({left.place[Mask], cell.row, i}) != 0) {
            indices.push_back(i);
            values.push_back(m_sheet.value(leftCell(i)) * m_sheet.value(rightCell(i)));
        }
    }
    double total = std::reduce(values.begin(), values.end());
    std::vector<Addend> addends = shortened(values, [&](int index) {
        const int i = indices[index];
        const Term factor = term(leftCell(i));
        const bool endless = factor.text.contains(u'/');
        return Addend{uniqueLabelAt(m_plan, inner, i),
                      {factor, sign("×"), guarded(term(rightCell(i)))},
                      (endless ? printed(values[index], {.decimals = m_decimals}) : number(values[index])).text};
    });
    if (entry.operands.size() > 2) {
        addends.push_back({tr("bias"), {term({entry.operands[2], 0, cell.col})}});
        total += valueOf(addends.back().formula.front());
    }
    return {.heading = mixing               ? tr("Multiply each value by its share, and add")
                : cell.matrix.stage == Dots ? tr("Match the query with the key")
                                            : tr("Multiply pair by pair, and add"),
            .sources = {name(left, cell.row, true), sign("·"), name(right, cell.col, byRows)},
            .equations = {equation(cell, std::move(addends), total)}};
}

Section Formulas::sum(const Cell& cell, const Entry& entry) const
{
    std::vector<Addend> addends;
    double total = 0;
    for (const MatrixId& id : entry.operands) {
        addends.push_back({titleOf(id.stage), {term({id, cell.row, cell.col})}});
        total += valueOf(addends.back().formula.front());
    }
    return {.heading = tr("Add, coordinate by coordinate"), .equations = {equation(cell, std::move(addends), total)}};
}

Section Formulas::copied(const Cell& cell, const Entry& entry) const
{
    const Architecture& model = m_plan.architecture();
    Cell source{entry.operands[0], cell.row, cell.col};
    Section section{.heading = tr("Take the number as it is")};
    double factor = 1;
    if (entry.operation == Operation::Lookup) {
        source.row = m_plan.tableRow(cell.matrix, cell.row);
        section.heading = tr("Look up row %1 of the table").arg(source.row);
        if (source.row == unknownId) {
            const Matrix row = m_plan.model->embedUnknown(m_plan.tokenAt(entry.rows, cell.row).text);
            const double drawn = shortestDecimal(row(0, cell.col));
            const double value = m_sheet.arithmetic().paper ? roundDecimal(drawn, m_decimals) : drawn;
            return {.heading = tr("Draw a stand-in"),
                    .equations = {equation(cell, Formula{printed(value, {.decimals = m_decimals})}, value)},
                    .note = tr("This word is not in the vocabulary, so it is untrained. Its vector is random, and "
                               "the same every time.")};
        }
    } else if (entry.operation == Operation::Bucket) {
        const HeadId place = cell.matrix.place;
        source = {source.matrix, distanceBucket(cell.col - cell.row, model.isCausal(place.stack), model), place.head};
        section.heading = tr("Look up the distance, %1").arg(formatTyped(cell.col - cell.row));
    } else if (entry.operation == Operation::Concat) {
        source = {entry.operands[cell.col / model.valueSize], cell.row, cell.col % model.valueSize};
        section.heading = tr("Take it from head %1").arg(source.matrix.place.head);
    } else if (entry.operation == Operation::Pick) {
        source.row = m_plan.predicted[cell.row];
        factor = model.predictionFactor;
    }
    Formula formula{term(source)};
    if (factor != 1)
        formula.insert(formula.end(), {sign("×"), number(factor)});
    section.sources = {{cellName(m_plan, source), std::nullopt, source}};
    section.equations = {equation(cell, formula, valueOf(formula.front()) * factor)};
    return section;
}

Section Formulas::wave(const Cell& cell, const Entry& entry) const
{
    const int width = entry.cols.size;
    const QString text
        = QString("%1(%2 ÷ 10000^(%3/%4))")
              .arg(cell.col % 2 == 0 ? "sin" : "cos", num(cell.row), num(cell.col - (cell.col % 2)), num(width));
    return {.heading = tr("Read wave %1 at position %2").arg(num(cell.col), num(cell.row)),
            .equations = {equation(cell, Formula{sign(text)}, positionWave(cell.row, cell.col, width))},
            .note = tr("Angles are in radians. The waves are fixed, not learned, and the same for every text.")};
}

Section Formulas::rotation(const Cell& cell, const Entry& entry) const
{
    const int half = entry.cols.size / 2;
    const bool first = cell.col < half;
    const int partner = first ? cell.col + half : cell.col - half;
    const float frequency = m_plan.architecture().rotaryFrequencies[cell.col % half];
    const double angle = rotaryAngle(cell.row, frequency);
    const Term own = term({entry.operands[0], cell.row, cell.col});
    const Term other = term({entry.operands[0], cell.row, partner});
    const double turned = (valueOf(own) * std::cos(angle)) + ((first ? -1 : 1) * valueOf(other) * std::sin(angle));
    return {.heading = tr("Turn coordinates %1 and %2 together").arg(num(cell.col), num(partner)),
            .equations = {equation(cell,
                                   Formula{own, sign("× cos("), number(angle), sign(first ? ") −" : ") +"),
                                           guarded(other), sign("× sin("), number(angle), sign(")")},
                                   turned)},
            .note = tr("The angle is the position, %1, times %2 radians.")
                        .arg(num(cell.row), QString::number(frequency, 'g', 6))};
}

Section Formulas::division(const Cell& cell, const Entry& entry) const
{
    const Architecture& model = m_plan.architecture();
    const QString divisor = divisorText(model, cell.matrix.place.layer);
    Formula formula{term({entry.operands[0], cell.row, cell.col})};
    double score = valueOf(formula.front()) / model.divisor(cell.matrix.place.layer);
    if (!divisor.isEmpty())
        formula.push_back(sign("÷ " + divisor));
    if (entry.operands.size() > 1) {
        formula.insert(formula.end(), {sign("+"), guarded(term({entry.operands[1], cell.row, cell.col}))});
        score += valueOf(formula.back());
    }
    const QString heading = !divisor.isEmpty() ? tr("Scale by the head size")
        : entry.operands.size() > 1            ? tr("Add the position bias")
                                               : tr("Leave the dot product unscaled");
    return {.heading = heading, .equations = {equation(cell, formula, score)}};
}

Section Formulas::softmaxStep(const Cell& cell, const Entry& entry) const
{
    const HeadId head = cell.matrix.place;
    const auto here = [&](Stage stage) { return term({head[stage], cell.row, cell.col}); };
    const auto allowed = [&](int col) { return m_sheet.value({head[Mask], cell.row, col}) != 0; };

    if (entry.operation == Operation::Rescale)
        return {.heading = tr("Multiply by your scale"),
                .equations = {equation(cell, Formula{term({head[Scale]}), sign("×"), guarded(here(Scores))}, 0)}};
    if (entry.operation == Operation::Total) {
        const Axis sources = m_plan.catalog.at(head[Mask]).cols;
        std::vector<int> cols;
        std::vector<double> powers;
        for (int col = 0; col < sources.size; ++col) {
            if (allowed(col)) {
                cols.push_back(col);
                powers.push_back(m_sheet.value({head[Exponentials], cell.row, col}));
            }
        }
        const auto addend = [&](int i) {
            return Addend{uniqueLabelAt(m_plan, sources, cols[i]), {term({head[Exponentials], cell.row, cols[i]})}};
        };
        return {.heading = tr("Add the row’s exponentials"),
                .equations = {equation(cell, shortened(powers, addend), 0)}};
    }
    if (!allowed(cell.col))
        return {.heading = tr("Leave it out"),
                .sources = {{cellName(m_plan, {head[Mask], cell.row, cell.col}), std::nullopt,
                             Cell{head[Mask], cell.row, cell.col}}},
                .note = tr("An excluded cell takes no part in the total, and its share is exactly 0. "
                           "A score of 0 is different: e^0 = 1, so it still gets a share.")};
    if (entry.operation == Operation::Share && m_sheet.arithmetic().paper && keepsGivenShares(m_sheet, head, cell.row))
        return {.heading = tr("Take the given share"),
                .equations = {equation(cell, Formula{inPlaceOf(cell, m_sheet.value(cell))}, 0)},
                .note = tr("Nothing has changed this row, so its shares stand as they were given.")};
    if (entry.operation == Operation::Share)
        return {.heading = tr("Divide by the total"),
                .equations
                = {equation(cell, Formula{here(Exponentials), sign("÷"), term({head[Totals], cell.row})}, 0)}};

    Section section{.heading = tr("Raise e to the score")};
    Formula formula{sign("e^("), here(Rescaled), sign(")")};
    if (const double shift = m_sheet.shiftOf(head, cell.row); shift != 0) {
        formula.insert(formula.end() - 1, {sign("−"), guarded(printed(shift, {.decimals = m_decimals}))});
        section.note = shiftNote(shift);
    }
    section.equations = {equation(cell, formula, 0)};
    return section;
}

Section Formulas::norm(const Cell& cell, const Entry& entry) const
{
    const Architecture& model = m_plan.architecture();
    const RowSpread size = spreadOf(m_sheet.grid(entry.operands[0]).row(cell.row).table(), model);
    const Term x = term({entry.operands[0], cell.row, cell.col});
    const Term gain = term({entry.operands[1], 0, cell.col});
    const bool centred = model.normKind == NormKind::Layer;

    Formula formula = centred ? Formula{sign("("), x, sign("−"), guarded(number(size.mean)), sign(")")} : Formula{x};
    formula.insert(formula.end(), {sign("÷"), number(size.spread), sign("×"), guarded(gain)});
    double result = (valueOf(x) - size.mean) / size.spread * valueOf(gain);
    if (entry.operands.size() > 2) {
        formula.insert(formula.end(), {sign("+"), guarded(term({entry.operands[2], 0, cell.col}))});
        result += valueOf(formula.back());
    }
    const QString epsilon = QString::number(model.normEpsilon);
    return {.heading = tr("Bring the row to a standard size"),
            .sources = {name(entry.operands[0], cell.row, true)},
            .equations = {equation(cell, formula, result)},
            .note = centred ? tr("(number − mean) ÷ spread × gain + shift. The mean is that of the row’s %1 numbers, "
                                 "and the spread is √(their variance + %2).")
                                  .arg(num(entry.cols.size), epsilon)
                            : tr("number ÷ size × gain. The size is √(the mean of the row’s %1 squares + %2).")
                                  .arg(num(entry.cols.size), epsilon)};
}

Section Formulas::activation(const Cell& cell, const Entry& entry) const
{
    const Activation kind = m_plan.architecture().activation;
    const Term x = term({entry.operands[0], cell.row, cell.col});
    Formula formula{sign(activationName(kind) + u'('), x, sign(")")};
    double result = activated<double>(Table::Constant(1, 1, valueOf(x)), kind)(0, 0);
    if (entry.operands.size() > 1) {
        formula.insert(formula.end(), {sign("×"), guarded(term({entry.operands[1], cell.row, cell.col}))});
        result *= valueOf(formula.back());
    }
    return {.heading = tr("Apply the activation"),
            .equations = {equation(cell, formula, result)},
            .note = activationName(kind) + "(x) = " + activationFormula(kind)};
}

/// A cell that is made from no other.
Section Formulas::origin(const Cell& cell, const Entry& entry) const
{
    const Stage stage = cell.matrix.stage;
    if (entry.operation == Operation::OwnMask) {
        const bool future = !modelAllows(m_plan.architecture(), cell);
        const TablePtr supplied = m_plan.overlay.supplied(cell.matrix);
        if (supplied && (*supplied)(cell.row, cell.col) == 0)
            return {.note = tr("The scene starts with this cell excluded.")};
        return {.note = future ? tr("The model itself excludes this cell: it predicts the next token, so no token "
                                    "may read one that comes after it.")
                               : tr("The model itself allows this cell.")};
    }
    if (entry.operation == Operation::Constant)
        return {.note = stage == Scale ? meaningOf(Scale) : tr("No position is added to the embeddings here.")};
    const TablePtr shares = m_plan.scene.supplied(Shares);
    if (stage == Scores && shares && (*shares)(cell.row, cell.col) == 0)
        return {
            .note = tr(
                "The given share is 0, which has no logarithm. The cell starts excluded, with a stand-in score of 0.")};
    if (stage == Scores && shares)
        return {.note = tr("The natural logarithm of the given share, so that softmax gives that share back.")};
    if (stage == Scores)
        return {.note = tr("A given score. It counts as already scaled, so it isn’t divided by √d again.")};
    if (m_plan.overlay.supplied(cell.matrix))
        return {.note = tr("A starting value that the scene gives.")};
    return {.note = m_plan.model->isUntrained(cell.matrix)
                ? tr("A weight that training never reached: it still has its starting value.")
                : tr("A learned weight. Training chose it, and it is the same for every text.")};
}

Section Formulas::derive(const Cell& cell) const
{
    const Entry entry = m_plan.catalog.at(cell.matrix);
    if (m_plan.overlay.supplied(cell.matrix))
        return origin(cell, entry);
    switch (entry.operation) {
    case Operation::Product:
    case Operation::RowProducts: return products(cell, entry);
    case Operation::Sum: return sum(cell, entry);
    case Operation::Lookup:
    case Operation::Bucket:
    case Operation::Copy:
    case Operation::Pick:
    case Operation::Concat: return copied(cell, entry);
    case Operation::Wave: return wave(cell, entry);
    case Operation::Rotation: return rotation(cell, entry);
    case Operation::Divide: return division(cell, entry);
    case Operation::Rescale:
    case Operation::Exponential:
    case Operation::Total:
    case Operation::Share: return softmaxStep(cell, entry);
    case Operation::Norm: return norm(cell, entry);
    case Operation::Activate: return activation(cell, entry);
    default: return origin(cell, entry);
    }
}

} // namespace lab
