// Something to paint under a title and over a caption, and its PNG, SVG and PDF.
#pragma once

#include <QImage>
#include <QStringList>

#include <functional>

namespace lab {

struct Picture {
    static constexpr int usualWidth = 1920; ///< of a PNG, in pixels
    static constexpr int leastWidth = 100;
    static constexpr int mostWidth = 8000;

    QString title;
    QColor titleColour;
    QString subtitle;
    QStringList caption;

    QSizeF bodySize;                          ///< at 96 units an inch
    std::function<void(QPainter&)> paintBody; ///< from the origin
};

/// All are on white. The first throws an Error if that width makes too many pixels.
QImage imageOf(const Picture& picture, int width);
QByteArray pngOf(const Picture& picture, int width);
QByteArray svgOf(const Picture& picture);
QByteArray pdfOf(const Picture& picture);

} // namespace lab
