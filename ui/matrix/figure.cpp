#include "ui/matrix/figure.h"

#include "core/base/text.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"

namespace lab {

QColor shadeOf(Shading shading, double value, double range)
{
    const Theme& t = theme();
    switch (shading) {
    case Shading::Signed: return mix(t.zero, value < 0 ? t.negative : t.positive, std::abs(value) / range);
    case Shading::Shares: return mix(t.zero, t.fullShare, value / range);
    case Shading::Grey: return mix(t.neutral, t.faint, std::min(std::abs(value) / range, 1.0));
    default: return t.neutral;
    }
}

double shareRange(const Grid& shares)
{
    if (shares.cols() <= 16 || shares.rows() == 0)
        return 1;
    constexpr int sampled = 15;
    std::array<double, sampled> peaks{};
    for (int sample = 0; sample < sampled; ++sample) {
        for (int col = 0; col < shares.cols(); ++col)
            peaks[sample]
                = std::max(peaks[sample], shares.rough(((2 * sample) + 1) * shares.rows() / (2 * sampled), col));
    }
    std::ranges::sort(peaks);
    const double typical = peaks[sampled / 2];
    return typical > 0 ? std::clamp(niceStep(1.5 * typical), 0.002, 1.0) : 1;
}

QString Figure::textAt(int row, int col) const
{
    if (row >= arrival.soFar)
        return lab::tr("not there yet");
    if (isExcluded(row, col))
        return lab::tr("excluded");
    if (isHidden(row, col))
        return lab::tr("hidden");
    return shading == Shading::Mask ? lab::tr("allowed") : formatNumber(grid.at(row, col), style);
}

} // namespace lab
