#include "core/tables/table_totals.h"

#include "core/base/matrix.h"

#include <QRegularExpression>

namespace lab {
namespace {

enum class Summary : std::uint8_t { None, Sum, Mean, Largest, Smallest };

Summary summaryNamed(QStringView label)
{
    static const QRegularExpression names(
        R"(^[\s*]*(?:(?:grand|row|col|column)[ _]?)?(?:(totals?|sums?|Σ|all)|(means?|averages?|avg\.?)|(max)|(min))[\s*:]*$)",
        QRegularExpression::CaseInsensitiveOption);
    return static_cast<Summary>(std::max(names.match(label.toString()).lastCapturedIndex(), 0));
}

double roughNumber(QStringView cell)
{
    return spelledPlainly(cell).replace(u',', u'.').toDouble();
}

/// Allows for numbers that were rounded after they were summed up.
bool sumsUp(Summary summary, QStringView cell, const Eigen::ArrayXd& parts)
{
    const double right = summary == Summary::Sum ? parts.sum()
        : summary == Summary::Mean               ? parts.mean()
        : summary == Summary::Largest            ? parts.maxCoeff()
                                                 : parts.minCoeff();
    const qsizetype point = std::max(cell.indexOf(u'.'), cell.indexOf(u','));
    const double rounding = point < 0 ? 0 : std::pow(10.0, point + 1 - cell.size());
    const double size = summary == Summary::Sum ? parts.abs().sum() : parts.abs().mean();
    return isNumber(cell) && std::abs(roughNumber(cell) - right) <= rounding + (0.01 * size);
}

/// The indices, up to `count`, whose labels name no total.
std::vector<std::size_t> plainAmong(const Cells& labels, std::size_t count)
{
    std::vector<std::size_t> plain;
    for (std::size_t index = 0; index < count; ++index) {
        if (index >= labels.size() || !namesATotal(labels[index]))
            plain.push_back(index);
    }
    return plain;
}

/// Takes out the rows, or else the columns, that are totals.
void takeOutTotals(TextTable& table, bool rows)
{
    Cells& labels = rows ? table.rowLabels : table.colLabels;
    const std::vector<std::size_t> parts = plainAmong(labels, labels.size());
    const std::vector<std::size_t> across = rows ? plainAmong(table.colLabels, table.rows.front().cells.size())
                                                 : plainAmong(table.rowLabels, table.rows.size());
    const auto cellAt = [&](std::size_t index, std::size_t other) {
        const Cells& cells = table.rows[rows ? index : other].cells;
        return (rows ? other : index) < cells.size() ? cells[rows ? other : index] : QStringView();
    };
    const auto isTotal = [&](std::size_t index) {
        return parts.size() > 1 && std::ranges::all_of(across, [&](std::size_t other) {
                   const auto part = [&](Index at) { return roughNumber(cellAt(parts[at], other)); };
                   return sumsUp(summaryNamed(labels[index]), cellAt(index, other),
                                 Eigen::ArrayXd::NullaryExpr(std::ssize(parts), part));
               });
    };

    std::vector<std::size_t> totals; // the last first
    for (std::size_t index = labels.size(); index-- > 0;) {
        if (!namesATotal(labels[index]))
            continue;
        const bool total = isTotal(index);
        const QString name = (rows ? tr("The row %1") : tr("The column %1")).arg(inQuotes(labels[index].toString()));
        table.notices << (total ? tr("%1 sums up the others, so it was left out.")
                                : tr("%1 doesn’t sum up the others, so it was taken as part of the matrix."))
                             .arg(name);
        if (total)
            totals.push_back(index);
    }
    const auto takeOut = [&](Cells& cells, std::size_t index) {
        if (index < cells.size()) {
            table.explained.push_back(cells[index]);
            cells.erase(cells.begin() + static_cast<std::ptrdiff_t>(index));
        }
    };
    for (const std::size_t index : totals) {
        takeOut(labels, index);
        if (rows) {
            std::ranges::copy(table.rows[index].cells, std::back_inserter(table.explained));
            table.rows.erase(table.rows.begin() + static_cast<std::ptrdiff_t>(index));
        } else {
            for (TextRow& row : table.rows)
                takeOut(row.cells, index);
        }
    }
}

} // namespace

bool namesATotal(QStringView label)
{
    return summaryNamed(label) != Summary::None;
}

void takeOutTotals(TextTable& table)
{
    takeOutTotals(table, true);
    takeOutTotals(table, false);
}

} // namespace lab
