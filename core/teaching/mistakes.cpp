#include "core/teaching/mistakes.h"

#include "core/base/text.h"
#include "core/explanation/words.h"

namespace lab {
namespace {

using enum Stage;
using enum Mistake;
using Row = Eigen::Array<double, 1, Eigen::Dynamic>;

/// How a learner gets from the dot products to the output. The defaults are the right way.
struct Method {
    std::optional<double> divisor; ///< of the dots, in place of the model's
    double furtherDivisor = 1;     ///< of the scores
    bool totalsExcluded = false;
    bool sharesExcluded = false;
    bool dropsZeros = false;
    bool raises = true;
    bool byColumn = false;
    enum Mixing : std::uint8_t { All, WinnerWhole, WinnerPart, LargestCoordinate, PlainSum } mixing = All;
};

/// Follows a method along one row of a head, rounding where the sheet does.
class Working {
public:
    Working(const Sheet& sheet, const HeadId& head, const Method& method)
        : m_sheet(sheet)
        , m_head(head)
        , m_method(method)
    {
    }

    /// Not finite where the method leads nowhere.
    double answer(const Cell& cell) const
    {
        switch (cell.matrix.stage) {
        case Scores: return scores(cell.row)[cell.col];
        case Rescaled: return rescaled(cell.row)[cell.col];
        case Exponentials: return (powers(cell.row) * sharing(cell.row))[cell.col];
        case Totals: return m_method.byColumn ? columnTotal(cell.row) : rounded(powers(cell.row).sum());
        case Shares: return shares(cell.row)[cell.col];
        default: return output(cell.row, cell.col);
        }
    }

private:
    static constexpr double nowhere = std::numeric_limits<double>::quiet_NaN();

    Row shown(Stage stage, int row) const { return m_sheet.grid(m_head[stage]).row(row).table().array(); }
    double rounded(double value) const { return m_sheet.arithmetic().carried(value); }
    Row allRounded(const Row& values) const
    {
        return values.unaryExpr([this](double value) { return rounded(value); });
    }

    Row scores(int row) const
    {
        Row scores = shown(Scores, row);
        if (m_method.divisor) {
            Row own = shown(Dots, row) / *m_method.divisor;
            if (m_sheet.plan().catalog.has(m_head[PositionBias]))
                own += shown(PositionBias, row);
            for (int col = 0; col < own.size(); ++col) {
                if (!m_sheet.plan().overlay.editAt({m_head[Scores], row, col}))
                    scores[col] = own[col];
            }
        }
        return allRounded(scores / m_method.furtherDivisor);
    }

    Row rescaled(int row) const { return allRounded(m_sheet.value({m_head[Scale]}) * scores(row)); }

    /// 1 for the cells that get a share.
    Row sharing(int row) const
    {
        const Row mask = shown(Mask, row);
        return m_method.sharesExcluded ? Row::Ones(mask.size()) : mask;
    }

    Row powers(int row) const
    {
        const Row exponents = rescaled(row);
        Row counted = m_method.totalsExcluded ? Row::Ones(exponents.size()) : shown(Mask, row);
        if (m_method.dropsZeros)
            counted = (exponents == 0).select(0, counted);
        if (!m_method.raises)
            return exponents * counted;
        const bool shifts = m_sheet.shiftOf(m_head, row) != 0;
        const double shift = shifts ? (counted != 0).select(exponents, exponents.minCoeff()).maxCoeff() : 0;
        return allRounded((counted != 0).select((exponents - shift).exp(), 0));
    }

    double unshiftedPower(int row, int col) const
    {
        const bool allowed = m_sheet.value({m_head[Mask], row, col}) != 0;
        return allowed ? rounded(std::exp(m_sheet.value({m_head[Rescaled], row, col}))) : 0;
    }

    double columnTotal(int col) const
    {
        const Grid mask = m_sheet.grid(m_head[Mask]);
        if (col >= mask.cols())
            return nowhere;
        double total = 0;
        for (int row = 0; row < mask.rows(); ++row)
            total += unshiftedPower(row, col);
        return total;
    }

    Row shares(int row) const
    {
        if (m_method.byColumn) {
            Row shares = shown(Mask, row);
            for (int col = 0; col < shares.size(); ++col)
                shares[col] = shares[col] != 0 ? unshiftedPower(row, col) / columnTotal(col) : 0;
            return allRounded(shares);
        }
        const Row all = powers(row);
        Row shares = allRounded(all * sharing(row) / all.sum());
        if (m_method.mixing == Method::WinnerWhole || m_method.mixing == Method::WinnerPart) {
            const Row winners = (all == all.maxCoeff()).cast<double>();
            if (winners.sum() != 1)
                return Row::Constant(all.size(), nowhere);
            return m_method.mixing == Method::WinnerWhole ? winners : Row(winners * shares);
        }
        return shares;
    }

    double output(int row, int col) const
    {
        const Row values = m_sheet.grid(m_head[V]).picked({}, {col}).table().transpose().array();
        if (m_method.mixing == Method::LargestCoordinate)
            return (sharing(row) != 0).select(values, -std::numeric_limits<double>::infinity()).maxCoeff();
        return rounded(((m_method.mixing == Method::PlainSum ? sharing(row) : shares(row)) * values).sum());
    }

    const Sheet& m_sheet;
    HeadId m_head;
    Method m_method;
};

/// Collects the slips for some cells. The advice speaks of the first cell's row.
class MistakeFinder {
    Q_DECLARE_TR_FUNCTIONS(lab::MistakeFinder)

public:
    MistakeFinder(const Sheet& sheet, const std::vector<Cell>& cells)
        : m_sheet(sheet)
        , m_plan(sheet.plan())
        , m_cells(cells)
        , m_head(cells.front().matrix.place)
        , m_stage(cells.front().matrix.stage)
    {
    }

    std::vector<Slip> find()
    {
        const bool softmax = m_stage == Exponentials || m_stage == Totals || m_stage == Shares || m_stage == Output;
        if (!m_plan.scene.supplied(Shares)) { // given shares were made from no scores that a learner sees
            if (softmax || m_stage == Scores || m_stage == Rescaled)
                inScaling();
            if (softmax)
                inSoftmax();
        }
        if (softmax)
            inExcluding();
        if (m_stage == Shares || m_stage == Output)
            inMixing();
        inCoordinates();
        return std::move(m_slips);
    }

private:
    void add(Mistake mistake, const Method& method, const QString& advice)
    {
        const Working working(m_sheet, m_head, method);
        Slip slip{mistake, advice};
        for (const Cell& cell : m_cells)
            slip.answers.push_back(m_plan.overlay.editAt(cell) ? m_sheet.value(cell) : working.answer(cell));
        if (std::ranges::all_of(slip.answers, [](double answer) { return std::isfinite(answer); }))
            m_slips.push_back(std::move(slip));
    }

    double inRow(Stage stage, int col) const { return m_sheet.value({m_head[stage], m_cells.front().row, col}); }

    /// The names of the row's columns for which `chosen` holds.
    QStringList names(const std::function<bool(int)>& chosen) const
    {
        const Axis sources = m_plan.catalog.at(m_head[Mask]).cols;
        QStringList found;
        for (int col = 0; col < sources.size; ++col) {
            if (chosen(col))
                found << (m_plan.scene.isGiven() ? uniqueLabelAt(m_plan, sources, col) : nameAt(m_plan, sources, col));
        }
        return found;
    }

    /// "A, B and C", or `many` for a longer list.
    static QString listed(QStringList names, const QString& many)
    {
        if (names.size() > 3 || names.isEmpty())
            return many;
        const QString last = names.takeLast();
        return names.isEmpty() ? last : tr("%1 and %2").arg(names.join(", "), last);
    }

    void inScaling()
    {
        const Architecture& model = m_plan.architecture();
        if (!m_plan.catalog.has(m_head[Dots])) {
            // Given scores come with no d, so a learner who divides takes the only size in sight.
            if (model.valueSize > 1)
                add(DividedAgain, {.furtherDivisor = std::sqrt(model.valueSize)},
                    tr("You divided the scores by √d, but given scores are already scaled. Use them as they are."));
            return;
        }
        if (model.d() > 1)
            add(DividedAgain, {.furtherDivisor = std::sqrt(model.d())},
                model.divideByRoot
                    ? tr("You divided by d and forgot the root, or by √d twice, which comes to the same. Divide the "
                         "dot "
                         "products once, by the square root of d.")
                    : tr("You divided by √d, but that is switched off here. Use the dot products as they are."));
        if (!model.divideByRoot)
            return;
        if (model.headSize > 1)
            add(NotDivided, {.divisor = 1},
                tr("You used the dot products as they are. Divide each by √d first, where d is the head size."));
        if (model.width > 1 && model.width != model.headSize)
            add(DividedByWidth, {.divisor = std::sqrt(model.width)},
                tr("You divided by the root of the embedding size. The d in √d is the head size: the number of "
                   "coordinates in a query."));
    }

    void inSoftmax()
    {
        const QStringList zeros = names([&](int col) { return inRow(Mask, col) != 0 && inRow(Rescaled, col) == 0; });
        if (!zeros.isEmpty())
            add(ZeroAsExcluded, {.dropsZeros = true},
                tr("You left out %1, but a score of zero doesn’t exclude. Raise e to it like any other score, and "
                   "count it in the total.")
                    .arg(listed(zeros, tr("the cells whose score is zero"))));
        add(NoExponentials, {.raises = false},
            m_stage == Exponentials ? tr("That is still the score. Raise e to it.")
                : m_stage == Totals ? tr("You added the scores themselves. Raise e to each score first, and add those.")
                                    : tr("You divided the scores by their sum. Raise e to each score first, then "
                                         "divide by the total of those."));
        if (m_stage != Exponentials && m_plan.catalog.at(m_head[Mask]).rows.size > 1)
            add(NormalizedColumn, {.byColumn = true},
                tr("You took the total down a column. Softmax works along the row: each reader shares out its own "
                   "attention."));
    }

    void inExcluding()
    {
        const QStringList excluded = names([&](int col) { return inRow(Mask, col) == 0; });
        const QStringList allowed = names([&](int col) { return inRow(Mask, col) != 0; });
        if (excluded.isEmpty())
            return;
        const QString gone = listed(excluded, tr("the excluded cells"));
        const QString mend = allowed.size() < 2
            ? tr("Only what is allowed goes into the new total.")
            : tr("Divide by the new total first, so that %1 add up to 1.").arg(listed(allowed, tr("the other shares")));
        if (m_stage == Output || m_stage == Shares) {
            const QString dropped = m_stage == Output && excluded.size() == 1
                ? tr("You dropped %1’s part but kept the old shares.")
                : tr("You dropped %1 but kept the old shares.");
            add(KeptOldShares, {.totalsExcluded = true}, dropped.arg(gone) + u' ' + mend);
            add(KeptOldShares, {.totalsExcluded = true, .sharesExcluded = true},
                tr("You kept the old shares, from before %1 was excluded.").arg(gone) + u' ' + mend);
        } else {
            add(KeptOldShares, {.totalsExcluded = true, .sharesExcluded = true},
                tr("You still counted %1. What is excluded takes no part in the total.").arg(gone));
        }
    }

    void inMixing()
    {
        if (m_stage == Shares) {
            add(LargestValueOnly, {.mixing = Method::WinnerWhole},
                tr("You gave everything to the largest score. Softmax picks no winner: every allowed cell gets a "
                   "share."));
            return;
        }
        const QString mend = tr("The output is a mixture: multiply every allowed value by its share, and add.");
        const QString winner = tr("You kept only the value with the largest share.") + u' ' + mend;
        add(LargestValueOnly, {.mixing = Method::WinnerWhole}, winner);
        add(LargestValueOnly, {.mixing = Method::WinnerPart}, winner);
        add(LargestValueOnly, {.mixing = Method::LargestCoordinate},
            tr("You kept only the largest value.") + u' ' + mend);
        add(AddedValues, {.mixing = Method::PlainSum}, tr("You added the values without their shares.") + u' ' + mend);
    }

    void inCoordinates()
    {
        constexpr int most = 6; // among more, some coordinate would fit a wrong answer by chance
        const Axis cols = m_plan.catalog.at(m_cells.front().matrix).cols;
        if (cols.kind != Axis::Coordinates || cols.size > most)
            return;
        const QString advice = m_stage == Output
            ? tr("You mixed up the coordinates. Each coordinate of the output comes from that same coordinate of "
                 "every value.")
            : tr("You mixed up the coordinates: that number belongs in another column of this row.");
        for (int first = 0; first < cols.size; ++first) {
            for (int second = first + 1; second < cols.size; ++second) {
                Slip slip{MixedCoordinates, advice};
                for (Cell cell : m_cells) {
                    if (cell.col == first || cell.col == second)
                        cell.col = first + second - cell.col;
                    slip.answers.push_back(m_sheet.value(cell));
                }
                m_slips.push_back(std::move(slip));
            }
        }
    }

    const Sheet& m_sheet;
    const Plan& m_plan;
    const std::vector<Cell>& m_cells;
    HeadId m_head;
    Stage m_stage;
    std::vector<Slip> m_slips;
};

} // namespace

QString nameOf(Mistake mistake)
{
    switch (mistake) {
    case Mistake::KeptOldShares: return tr("kept the old shares after excluding");
    case Mistake::ZeroAsExcluded: return tr("took a score of 0 as excluded");
    case Mistake::NoExponentials: return tr("left out the exponentials");
    case Mistake::DividedAgain: return tr("divided by √d again");
    case Mistake::NotDivided: return tr("didn’t divide by √d");
    case Mistake::DividedByWidth: return tr("divided by the wrong size");
    case Mistake::NormalizedColumn: return tr("normalized the column");
    case Mistake::LargestValueOnly: return tr("kept only one value");
    case Mistake::AddedValues: return tr("added the values without their shares");
    case Mistake::MixedCoordinates: return tr("mixed up the coordinates");
    case Mistake::NotShrunk: return tr("didn’t shrink what was kept");
    case Mistake::NotSubtracted: return tr("didn’t subtract the largest score");
    case Mistake::KeysAlone: return tr("counted the keys alone");
    case Mistake::KeysForEveryHead: return tr("counted keys for every head");
    case Mistake::OneLayer: break;
    }
    return tr("counted one layer");
}

std::vector<Slip> slipsFor(const Sheet& sheet, const std::vector<Cell>& cells)
{
    return cells.empty() ? std::vector<Slip>() : MistakeFinder(sheet, cells).find();
}

} // namespace lab
