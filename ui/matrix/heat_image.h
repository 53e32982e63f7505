// A figure's colours as an image. Painting cell by cell is far too slow at hundreds of tokens.
#pragma once

#include "ui/matrix/figure.h"

#include <QImage>

namespace lab {

/// Keeps the last image for as long as it holds.
class HeatImage {
public:
    /// One pixel for each `pool` cells (columns × rows). Of shares it takes the largest, so that a thin line stays
    /// visible. Of signed numbers it takes one as a sample, or else all would look large; only the very largest is sure
    /// to show. Pixels with nothing allowed are transparent.
    const QImage& of(const Figure& figure, QSize pool = {1, 1});

private:
    struct Key {
        Grid grid;
        Grid mask;
        Shading shading = Shading::Signed;
        double range = 0;
        QSize pool;
        bool dark = false;
        int greyRows = 0;

        bool operator==(const Key&) const = default;
    };

    Key m_key;
    QImage m_image;
};

} // namespace lab
