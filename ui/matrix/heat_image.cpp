#include "ui/matrix/heat_image.h"

#include "core/base/job.h"
#include "ui/theme/theme.h"

#include <array>

namespace lab {

const QImage& HeatImage::of(const Figure& figure, QSize pool)
{
    Key key{figure.grid, figure.mask, figure.shading, figure.range, pool, isDark()};
    if (key == m_key)
        return m_image;
    m_key = std::move(key);

    constexpr int steps = 127; // on each side of 0
    std::array<QRgb, (2 * steps) + 1> colours{};
    for (int step = -steps; step <= steps; ++step)
        colours[step + steps] = shadeOf(figure.shading, step, steps).rgb();

    const Blocks rows{figure.rows(), pool.height()};
    const Blocks cols{figure.cols(), pool.width()};
    m_image = QImage(cols.count(), rows.count(), QImage::Format_ARGB32_Premultiplied);
    const double perUnit = steps / figure.range;
    for (int y = 0; y < m_image.height(); ++y) {
        auto* line = reinterpret_cast<QRgb*>(m_image.scanLine(y));
        const Span rowSpan = rows[y];
        for (int x = 0; x < m_image.width(); ++x) {
            const Span colSpan = cols[x];
            double largest = 0;
            bool allowed = false;
            for (int row = rowSpan.first; row < rowSpan.end(); ++row) {
                for (int col = colSpan.first; col < colSpan.end(); ++col) {
                    const double value = figure.grid.rough(row, col);
                    largest = std::abs(value) > std::abs(largest) ? value : largest;
                    allowed = allowed || !figure.isExcluded(row, col);
                }
            }
            line[x] = allowed ? colours[qRound(std::clamp<double>(largest * perUnit, -steps, steps)) + steps] : 0;
        }
    }
    return m_image;
}

} // namespace lab
