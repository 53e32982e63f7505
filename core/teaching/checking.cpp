#include "core/teaching/checking.h"

#include "core/base/error.h"
#include "core/explanation/formulas.h"
#include "core/explanation/origins.h"

#include <QRegularExpression>

namespace lab {
namespace {

using enum Stage;

constexpr int fewestDecimals = 2;
constexpr int mostPaperDecimals = 6;
constexpr int mostToAsk = 6;

/// How far an exact number may lie from itself on another platform, whose floats are added in another order.
double driftOf(double value)
{
    return 2e-6 * std::max(1.0, std::abs(value));
}

using PossibleAnswer = AnswerKey::Possible;

/// A typed number, and how closely it is meant.
struct Answer {
    double value = 0;
    int decimals = 0;
    bool fraction = false; ///< or a count: it has no decimals to go by

    bool fits(const PossibleAnswer& candidate) const
    {
        const double gap = std::abs(candidate.value - value);
        if (fraction) // close enough for 7.39/10.11, and too close for 2/3 to pass as 0.665
            return gap <= 5e-4;
        const int judged = std::max(decimals, fewestDecimals);
        const Arithmetic way = candidate.arithmetic;
        if (way.paper && judged > way.decimals && roundDecimal(value, way.decimals) == value)
            return false; // 0.730 claims a third decimal, which 0.73 on paper doesn't have
        if (way.paper)
            return roundDecimal(candidate.value, judged) == roundDecimal(value, judged);
        constexpr int floatDecimals = 6;
        return gap <= (std::pow(10.0, -std::min(judged, floatDecimals)) / 2) + driftOf(candidate.value);
    }

    bool fitsAny(const std::vector<PossibleAnswer>& candidates) const
    {
        return std::ranges::any_of(candidates, [this](const PossibleAnswer& one) { return fits(one); });
    }

    bool isCutShort(const PossibleAnswer& candidate) const
    {
        return !fraction && decimals < fewestDecimals && roundDecimal(candidate.value, decimals) == value;
    }
};

Answer readCount(QString text)
{
    static const QRegularExpression grouped(R"(^\d{1,3}([,.'\s]\d{3})+$)",
                                            QRegularExpression::UseUnicodePropertiesOption);
    text = text.trimmed();
    if (text.contains(grouped))
        text.removeIf([](QChar sign) { return !sign.isDigit(); });
    bool isNumber = false;
    const double count = text.toDouble(&isNumber);
    if (!isNumber)
        throw Error(tr("Type a whole number, with no unit."));
    return {count, 0, true};
}

Answer readAnswer(QString text, double expected)
{
    static const QRegularExpression digits(R"(^[^.,eE]*(?:[.,](\d*))?(?:[eE]([+-]?\d{1,3}))?$)");
    text = text.trimmed().replace(u'−', u'-');
    if (std::abs(expected) < 1000) // so 1,420 can only be a decimal
        text.replace(u',', u'.');
    const QRegularExpressionMatch parts = digits.match(text);
    const int decimals = static_cast<int>(parts.capturedLength(1)) - parts.captured(2).toInt();
    return {parseNumberOfAnySize(text), std::clamp(decimals, 0, 15), text.contains(u'/')};
}

/// What a calculator makes of the last step alone, from the exact numbers as the screen rounds them. Another
/// platform's screen may round one the other way, as a `drift` of −1 or 1 does.
std::optional<double> fromScreen(const Sheet& exact, const Cell& cell, int decimals, int drift)
{
    using enum Operation;
    const Plan& plan = exact.plan();
    const Operation operation = plan.catalog.at(cell.matrix).operation;
    const bool addsProducts
        = operation == Product || operation == RowProducts || operation == Sum || operation == Total;
    if (!addsProducts || isFixed(plan, cell))
        return std::nullopt;
    const Section section = Formulas(exact, INT_MAX).derive(cell);
    double total = 0;
    for (const Addend& addend : section.equations.front().addends) {
        double product = 1;
        for (const Term& term : addend.formula)
            product *= term.value
                ? roundDecimal(*term.value + (drift * std::min(driftOf(*term.value), std::pow(10.0, -decimals) / 4)),
                               decimals)
                : 1;
        total += product;
    }
    return total;
}

/// The exact sheet, and then one on paper for each number of decimals.
std::vector<Sheet> waysOfWorking(const Trace& trace)
{
    std::vector<Sheet> sheets{{trace, {}}};
    for (int decimals = fewestDecimals; decimals <= mostPaperDecimals; ++decimals)
        sheets.emplace_back(trace, Arithmetic{.paper = true, .decimals = decimals});
    return sheets;
}

/// `sheets` begins with the exact one.
std::vector<PossibleAnswer> rightAnswers(const std::vector<Sheet>& sheets, const Cell& cell)
{
    const Sheet& exact = sheets.front();
    std::vector<PossibleAnswer> candidates;
    for (const Sheet& sheet : sheets) {
        candidates.push_back({sheet.value(cell), sheet.arithmetic()});
        if (!sheet.arithmetic().paper)
            continue;
        for (const int drift : {0, -1, 1}) {
            if (const std::optional<double> value = fromScreen(exact, cell, sheet.arithmetic().decimals, drift))
                candidates.push_back({*value, sheet.arithmetic()});
        }
    }
    // Subtracting the largest score first is a convenience, which a learner may do without.
    if (cell.matrix.stage == Exponentials || cell.matrix.stage == Totals) {
        const double shift = exact.shiftOf(cell.matrix.place, cell.row);
        candidates.push_back({exact.value(cell) * std::exp(shift), {}});
    }
    return candidates;
}

/// The advice for each mistake that gives the answers. One that gives them all beats one that gives only those that
/// are wrong.
std::map<Mistake, QString> mistakesBehind(const AnswerKey& key, const std::vector<Answer>& answers,
                                          const std::vector<bool>& right)
{
    std::map<Mistake, QString> whole;
    std::map<Mistake, QString> partly;
    for (const auto& [slip, arithmetic] : key.slips()) {
        bool all = true;
        bool allWrong = true;
        for (std::size_t i = 0; i < answers.size(); ++i) {
            const bool fits = answers[i].fits({slip.answers[i], arithmetic});
            all = all && fits;
            allWrong = allWrong && (fits || right[i]);
        }
        if (allWrong)
            (all ? whole : partly).emplace(slip.mistake, slip.advice);
    }
    return whole.empty() ? partly : whole;
}

/// The allowed cells of a row, or the largest of them if they are too many to type.
std::vector<Cell> allowedCells(const Sheet& sheet, const MatrixId& id, int row)
{
    std::vector<Cell> cells;
    for (int col = 0; col < sheet.grid(id).cols(); ++col) {
        if (sheet.value({id.place[Mask], row, col}) != 0)
            cells.push_back({id, row, col});
    }
    if (cells.size() > mostToAsk) {
        std::ranges::stable_sort(cells, std::greater(), [&](const Cell& cell) { return sheet.value(cell); });
        cells.resize(mostToAsk);
        std::ranges::sort(cells);
    }
    return cells;
}

/// The cells that a learner works out just before this one.
std::vector<Cell> cellsBefore(const Sheet& sheet, const Cell& cell)
{
    const Plan& plan = sheet.plan();
    const Entry entry = plan.catalog.at(cell.matrix);
    const HeadId head = cell.matrix.place;
    if (isFixed(plan, cell))
        return {};
    switch (entry.operation) {
    case Operation::Share: return {{head[Totals], cell.row, 0}};
    case Operation::Total: return allowedCells(sheet, head[Exponentials], cell.row);
    case Operation::Exponential:
        return {{head[sheet.value({head[Scale]}) != 1 ? Rescaled : Scores], cell.row, cell.col}};
    case Operation::Rescale: return {{entry.operands[1], cell.row, cell.col}};
    case Operation::Concat: {
        const int size = plan.architecture().valueSize;
        return {{entry.operands[cell.col / size], cell.row, cell.col % size}};
    }
    case Operation::Sum: return {{entry.operands[1], cell.row, cell.col}};
    case Operation::Copy:
    case Operation::Divide:
    case Operation::Rotation:
    case Operation::Norm:
    case Operation::Activate: return {{entry.operands[0], cell.row, cell.col}};
    case Operation::Product:
    case Operation::RowProducts: break;
    default: return {};
    }
    if (cell.matrix.stage == Output)
        return allowedCells(sheet, head[Shares], cell.row);
    const Entry left = plan.catalog.at(entry.operands[0]);
    const MatrixId source = left.operation == Operation::Copy ? left.operands[0] : entry.operands[0];
    std::vector<Cell> row;
    for (int col = 0; left.cols.size <= mostToAsk && col < left.cols.size; ++col)
        row.push_back({source, cell.row, col});
    return row;
}

/// A few cells of one matrix, none of which is simply given.
std::vector<Cell> stepBefore(const Sheet& sheet, const std::vector<Cell>& cells, const std::vector<bool>& right)
{
    const Plan& plan = sheet.plan();
    std::vector<Cell> asked;
    for (std::size_t i = 0; i < cells.size(); ++i) {
        for (const Cell& cell : right[i] ? std::vector<Cell>() : cellsBefore(sheet, cells[i])) {
            const bool given = isFixed(plan, cell) || plan.scene.supplied(cell.matrix);
            const bool belongs = asked.empty() || asked.front().matrix == cell.matrix;
            if (!given && belongs && asked.size() < mostToAsk && std::ranges::count(asked, cell) == 0)
                asked.push_back(cell);
        }
    }
    return asked;
}

QString askFor(const std::vector<Cell>& cells)
{
    if (cells.empty())
        return tr("Check which numbers go in, and work it through once more.");
    switch (const Stage stage = cells.front().matrix.stage) {
    case Shares: return tr("Go back one step: what are the shares?");
    case Totals: return tr("Go back one step: what is the total of the row’s exponentials?");
    case Exponentials: return tr("Go back one step: what is e to each allowed score?");
    case Scores: return tr("Go back one step: which scores did you use?");
    case Dots: return tr("Go back one step: which dot products did you get?");
    default: return tr("Go back one step: what did you get for %1?").arg(titleOf(stage));
    }
}

/// Each sheet's slips, when they are first asked for.
std::function<AnswerKey::Slips()> slipsIn(const std::vector<Sheet>& sheets,
                                          const std::function<std::vector<Slip>(const Sheet&)>& slipsOf)
{
    return [=, known = std::optional<AnswerKey::Slips>()]() mutable {
        if (!known) {
            known.emplace();
            for (const Sheet& sheet : sheets) {
                for (Slip& slip : slipsOf(sheet))
                    known->emplace_back(std::move(slip), sheet.arithmetic());
            }
        }
        return *known;
    };
}

} // namespace

AnswerKey AnswerKey::of(const Trace& trace, const std::vector<Cell>& cells)
{
    const std::vector<Sheet> sheets = waysOfWorking(trace);
    AnswerKey key;
    for (const Cell& cell : cells)
        key.right.push_back(rightAnswers(sheets, cell));
    key.slips = slipsIn(sheets, [cells](const Sheet& sheet) { return slipsFor(sheet, cells); });
    key.stepBefore = [exact = sheets.front(), cells](const std::vector<bool>& right) {
        return lab::stepBefore(exact, cells, right);
    };
    return key;
}

AnswerKey AnswerKey::of(const Trace& trace, const View& view, const Question& question)
{
    const std::vector<Quantity>& quantities = question.quantities;
    if (quantities.empty())
        return of(trace, question.cells);
    AnswerKey key{.counts = std::ranges::all_of(quantities, [](const Quantity& one) { return !one.kept; })};
    key.right.resize(quantities.size());
    const std::vector<Sheet> sheets = waysOfWorking(trace);
    for (const Sheet& sheet : sheets) {
        const std::vector<double> values = valuesOf(sheet, view, quantities);
        for (std::size_t i = 0; i < values.size(); ++i)
            key.right[i].push_back({values[i], sheet.arithmetic()});
    }
    key.slips = slipsIn(sheets, [view, quantities](const Sheet& sheet) { return slipsFor(sheet, view, quantities); });
    key.stepBefore = [](const std::vector<bool>&) { return std::vector<Cell>(); };
    return key;
}

Verdict judge(const Trace& trace, const std::vector<Cell>& cells, const QStringList& typed)
{
    return judge(AnswerKey::of(trace, cells), typed);
}

Verdict judge(const AnswerKey& key, const QStringList& typed)
{
    const std::size_t count = key.right.size();
    Verdict verdict{.right = std::vector<bool>(count)};
    std::vector<Answer> answers;
    bool onlyCutShort = true; // every answer that isn't right is the right one with too few decimals
    bool onlyWhole = true;    // and has none at all
    for (std::size_t i = 0; i < count; ++i) {
        const std::vector<PossibleAnswer>& candidates = key.right[i];
        const QString text = typed.value(static_cast<qsizetype>(i));
        try {
            if (text.trimmed().isEmpty())
                throw Error(count == 1 ? tr("Type a number first.") : tr("Type a number in every box."));
            answers.push_back(key.counts ? readCount(text) : readAnswer(text, candidates.front().value));
        } catch (const Error& error) {
            verdict.message = verdict.message.isEmpty() ? error.message() : verdict.message;
            continue;
        }
        const Answer& answer = answers.back();
        verdict.right[i] = answer.fitsAny(candidates);
        onlyCutShort = onlyCutShort && (verdict.right[i] || answer.isCutShort(candidates.front()));
        onlyWhole = onlyWhole && (verdict.right[i] || answer.decimals == 0);
    }
    if (answers.size() < count)
        return verdict;
    if (std::ranges::count(verdict.right, false) == 0) {
        verdict.kind = Verdict::Right;
        verdict.message = tr("That’s right.");
        return verdict;
    }

    const std::map<Mistake, QString> mistakes = mistakesBehind(key, answers, verdict.right);
    if (onlyCutShort && (mistakes.empty() || !onlyWhole)) {
        verdict.message = tr("Give at least two decimals, so that the answer can be checked.");
        return verdict;
    }
    verdict.kind = Verdict::Wrong;
    if (mistakes.size() == 1) {
        verdict.mistake = mistakes.begin()->first;
        verdict.message = mistakes.begin()->second;
        return verdict;
    }
    verdict.stepBefore = key.stepBefore(verdict.right);
    const QString opening = !mistakes.empty()         ? tr("More than one slip leads there.")
        : std::ranges::count(verdict.right, true) > 0 ? tr("Part of that is right.")
                                                      : tr("That isn’t it yet.");
    verdict.message = opening + u' ' + askFor(verdict.stepBefore);
    return verdict;
}

std::vector<bool> whichAreRight(const Trace& trace, const std::vector<Cell>& cells, const QStringList& typed)
{
    const std::vector<Sheet> sheets = waysOfWorking(trace);
    std::vector<bool> right(cells.size());
    for (std::size_t i = 0; i < cells.size(); ++i) {
        failureOf([&] {
            const Answer answer = readAnswer(typed.value(static_cast<qsizetype>(i)), sheets.front().value(cells[i]));
            right[i] = answer.fitsAny(rightAnswers(sheets, cells[i]));
        });
    }
    return right;
}

} // namespace lab
