#include "ui/theme/paint_target.h"

namespace lab {

void paintPixels(QPainter& painter, const QRectF& rect, const QImage& image, const QRectF& part)
{
    if (!isVector(painter)) {
        painter.drawImage(rect, image, part);
        return;
    }
    // A few large cells become shapes that can be edited; many small ones would make a slow, heavy file.
    const QSizeF cell(rect.width() / part.width(), rect.height() / part.height());
    const QRect shown = part.toAlignedRect() & image.rect();
    if (std::min(cell.width(), cell.height()) >= 16) {
        for (int y = shown.top(); y <= shown.bottom(); ++y) {
            for (int x = shown.left(); x <= shown.right(); ++x) {
                const QPointF corner((x - part.left()) * cell.width(), (y - part.top()) * cell.height());
                if (const QColor colour = image.pixelColor(x, y); colour.alpha() > 0)
                    painter.fillRect(QRectF(rect.topLeft() + corner, cell) & rect, colour);
            }
        }
        return;
    }
    const auto sharp = [](double length, double cells) { return qRound(cells * std::ceil(3 * length / cells)); };
    QImage enlarged(sharp(rect.width(), part.width()), sharp(rect.height(), part.height()), image.format());
    enlarged.fill(Qt::transparent);
    QPainter(&enlarged).drawImage(enlarged.rect(), image, part);
    painter.setRenderHint(QPainter::LosslessImageRendering);
    painter.drawImage(rect, enlarged);
}

} // namespace lab
