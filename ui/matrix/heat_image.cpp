#include "ui/matrix/heat_image.h"

#include "core/base/job.h"
#include "ui/theme/theme.h"

#include <array>

namespace lab {
namespace {

/// Takes one row of cells into a line of pixels, `pool` cells to each.
void gather(const Figure& figure, int row, int pool, std::vector<double>& largest, std::vector<int>& allowed)
{
    const int cols = figure.cols();
    for (int first = 0; first < pool; ++first) { // strides make long loops, which are quicker than many short ones
        for (int col = first, x = 0; col < cols; col += pool, ++x) {
            const std::array both{largest[x], figure.grid.rough(row, col)};
            largest[x] = both[std::abs(both[1]) > std::abs(both[0]) ? 1 : 0];
        }
        for (int col = first, x = 0; !figure.mask.isNull() && col < cols; col += pool, ++x)
            allowed[x] |= figure.mask.rough(row, col) != 0 ? 1 : 0;
    }
}

} // namespace

const QImage& HeatImage::of(const Figure& figure, QSize pool)
{
    Key key{figure.grid, figure.mask, figure.shading, figure.range, pool, isDark(), figure.arrival.earlier};
    if (key == m_key)
        return m_image;
    m_key = std::move(key);

    constexpr int steps = 127; // on each side of 0
    const auto coloursOf = [](Shading shading) {
        std::array<QRgb, (2 * steps) + 1> colours{};
        for (int step = -steps; step <= steps; ++step)
            colours[step + steps] = shadeOf(shading, step, steps).rgb();
        return colours;
    };
    const auto own = coloursOf(figure.shading);
    const auto first = figure.shadingIn(0) == figure.shading ? own : coloursOf(figure.shadingIn(0));

    const Blocks rows{figure.rows(), pool.height()};
    const Blocks cols{figure.cols(), pool.width()};
    m_image = QImage(cols.count(), rows.count(), QImage::Format_ARGB32_Premultiplied);
    auto* pixels = reinterpret_cast<QRgb*>(m_image.bits());
    const double perUnit = steps / figure.range;
    const bool sampled = figure.shading == Shading::Signed;
    const Blocks bands{rows.count(), 32};
    parallelFor(bands.count(), 1.0 * figure.rows() * figure.cols(), {}, [&](int band) {
        std::vector<double> largest(cols.count());
        std::vector<int> allowed(cols.count());
        for (int y = bands[band].first; y < bands[band].end(); ++y) {
            std::ranges::fill(largest, 0);
            std::ranges::fill(allowed, figure.mask.isNull() ? 1 : 0);
            for (int row = rows[y].first; row < rows[y].end(); ++row)
                gather(figure, row, cols.size, largest, allowed);
            const auto& colours = rows[y].first < figure.arrival.earlier ? first : own;
            QRgb* line = pixels + (Index{y} * cols.count());
            for (int x = 0; x < cols.count(); ++x) {
                if (sampled && std::abs(largest[x]) < figure.grid.largest())
                    largest[x] = figure.grid.rough(rows[y].first, cols[x].first);
                const int step = qRound(std::clamp<double>(largest[x] * perUnit, -steps, steps));
                line[x] = allowed[x] != 0 ? colours[step + steps] : 0;
            }
        }
    });
    return m_image;
}

} // namespace lab
