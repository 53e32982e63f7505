#include "core/explanation/remarks.h"

#include "core/base/text.h"
#include "core/explanation/words.h"

namespace lab {

QString rowsInWords(const Plan& plan, const HeadId& head, const std::vector<int>& rows)
{
    const QString first = nameAt(plan, plan.catalog.at(head[Stage::Shares]).rows, rows.front());
    return rows.size() == 1 ? first : tr("%1 and %n more", nullptr, std::ssize(rows) - 1).arg(first);
}

QStringList shiftRemarks(const Sheet& sheet, const HeadId& head)
{
    const int readers = sheet.plan().catalog.at(head[Stage::Shares]).rows.size;
    std::vector<int> shifted;
    for (int row = 0; row < readers; ++row) {
        if (sheet.shiftOf(head, row) != 0)
            shifted.push_back(row);
    }
    if (shifted.empty())
        return {};
    return {tr("For %1, the row’s largest score is subtracted first; that changes no share.")
                .arg(rowsInWords(sheet.plan(), head, shifted))};
}

} // namespace lab
