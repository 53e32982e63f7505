#include "ui/matrix/figure.h"

#include "core/base/text.h"
#include "ui/theme/theme.h"

namespace lab {

QColor shadeOf(Shading shading, double value, double range)
{
    const Theme& t = theme();
    switch (shading) {
    case Shading::Signed: return mix(t.zero, value < 0 ? t.negative : t.positive, std::abs(value) / range);
    case Shading::Shares: return mix(t.zero, t.fullShare, value / range);
    default: return t.neutral;
    }
}

QString Figure::textAt(int row, int col) const
{
    if (isExcluded(row, col))
        return tr("excluded");
    if (isHidden(row, col))
        return tr("hidden");
    return shading == Shading::Mask ? tr("allowed") : formatNumber(grid.at(row, col), style);
}

} // namespace lab
