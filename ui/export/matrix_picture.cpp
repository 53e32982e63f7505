#include "ui/export/matrix_picture.h"

#include "core/base/text.h"
#include "ui/matrix/matrix_painter.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"

#include <QPainter>

namespace lab {
namespace {

constexpr int textPixels = 16;
constexpr int keyPixels = 14;
constexpr int swatch = 18 + (2 * Frame::margin); // too small for a number

/// A mark in the key is a figure of one cell, so that it looks just as it does in the matrix.
struct KeyItem {
    Figure sample;
    QString words;

    double width() const { return swatch + textWidth(fontOf(keyPixels), words) + 16; }
};

bool anyCell(const Figure& figure, const std::function<bool(int row, int col)>& holds)
{
    for (int row = 0; row < figure.rows(); ++row) {
        for (int col = 0; col < figure.cols(); ++col) {
            if (holds(row, col))
                return true;
        }
    }
    return false;
}

std::vector<KeyItem> keyOf(const Figure& figure, QSizeF cell)
{
    const Grid zero(Table(Table::Zero(1, 1)));
    const Grid one(Table(Table::Ones(1, 1)));
    std::vector<KeyItem> key;
    const auto add = [&](bool present, const QString& words, Figure sample) {
        sample.grid = zero;
        sample.shading = Shading::Plain;
        if (present)
            key.push_back({std::move(sample), words});
    };
    add(figure.shading != Shading::Mask && anyCell(figure, std::bind_front(&Figure::isExcluded, &figure)),
        tr("excluded"), {.mask = zero});
    add(anyCell(figure, std::bind_front(&Figure::isHidden, &figure)), tr("hidden"), {.hidden = one});
    add(figure.isEdited && std::min(cell.width(), cell.height()) >= 7 && anyCell(figure, figure.isEdited), tr("edited"),
        {.isEdited = [](int, int) { return true; }});
    add(figure.selected.has_value(), tr("selected"), {.selected = QPoint()});
    add(!figure.litRows.isEmpty() || !figure.litCols.isEmpty(), tr("in focus"), {.litRows = {0}});
    add(figure.learned, tr("learned weights"), {.titleColour = figure.titleColour, .learned = true});
    return key;
}

double widestOf(const QStringList& labels)
{
    constexpr double most = 13.0 * textPixels;
    return std::min(widestLabel(labels, fontOf(textPixels, QFont::DemiBold)), most);
}

/// Room for every number while that fits a slide; then for every label; then for the colours alone.
QSizeF cellFor(const Figure& figure)
{
    constexpr QSizeF room(1040, 600);
    constexpr int mostLabelled = 72;
    constexpr double labelled = 12;
    constexpr double leastForNumbers = 32;
    const double number
        = textWidth(fontOf(20), formatNumber(-figure.grid.largest(), {.decimals = figure.style.decimals}));
    const double wanted
        = std::max({number + 26, std::min(widestOf(figure.colLabels) + 10, 130.0), 240.0 / figure.cols()});
    double width = std::min(wanted, room.width() / figure.cols());
    double height = std::min(figure.before.isNull() ? 50.0 : 62.0, room.height() / figure.rows());
    if (figure.rows() <= mostLabelled)
        height = std::max(height, labelled);
    if (figure.colsAreWords && width < leastForNumbers)
        width = std::min(width, std::max(height, figure.cols() <= mostLabelled ? labelled : 0));
    const auto whole = [](double length) { return length >= 7 ? std::floor(length) : length; };
    return {whole(width), whole(height)};
}

/// Keeps the position to the right of a right-to-left token, where it would otherwise be drawn in pieces.
void keepPositionsApart(QStringList& labels)
{
    const QChar leftToRight(0x200e);
    for (QString& label : labels) {
        if (const qsizetype mark = label.lastIndexOf(" ("); mark > 0 && label.isRightToLeft())
            label.insert(mark, leftToRight).prepend(leftToRight);
    }
}

QString subtitleOf(const Figure& figure, QSizeF cell)
{
    QStringList parts{shapeText(figure.rows(), figure.cols()), figure.tag};
    if (std::min(cell.width(), cell.height()) < 1)
        parts << tr("each dot shows the largest of the cells behind it");
    if (!figure.before.isNull())
        parts << tr("under a changed cell is its unedited value");
    parts.removeAll(QString());
    return parts.join(" · ");
}

} // namespace

Picture matrixPicture(Figure figure, const QStringList& caption)
{
    keepPositionsApart(figure.rowLabels);
    keepPositionsApart(figure.colLabels);
    const QSizeF cell = cellFor(figure);
    const int pixels = std::clamp(static_cast<int>(cell.height()) - 3, 13, textPixels); // low rows get small labels
    const auto roomFor = [&](const QStringList& labels) { return qCeil(widestOf(labels) * pixels / textPixels) + 8; };
    const Frame frame{.colLabels
                      = areColLabelsLevel(figure, cell.width(), pixels) ? pixels + 6 : roomFor(figure.colLabels),
                      .rowLabels = roomFor(figure.rowLabels),
                      .legend = figure.shading == Shading::Plain ? 0 : pixels + 12,
                      .textPixels = pixels};
    const QSizeF size((cell.width() * figure.cols()) + frame.rowLabels + (2 * Frame::margin),
                      (cell.height() * figure.rows()) + frame.colLabels + frame.legend + (2 * Frame::margin));
    const MatrixGeometry geometry(size, frame, figure.rows(), figure.cols());

    const std::vector<KeyItem> key = keyOf(figure, cell);
    double keyWidth = 0;
    for (const KeyItem& item : key)
        keyWidth += item.width();
    const QSizeF body(std::max(size.width(), keyWidth), size.height() + (key.empty() ? 0 : swatch + 4));
    const double left = std::floor((body.width() - size.width()) / 2);
    const double keyLeft
        = std::floor(std::clamp(left + geometry.area.center().x() - (keyWidth / 2), 0.0, body.width() - keyWidth));

    const auto paint = [=](QPainter& painter) {
        HeatImage image;
        painter.translate(left, 0);
        paintFigure(painter, figure, geometry, image);
        painter.translate(keyLeft - left, std::floor(size.height()) + 4);
        for (const KeyItem& item : key) {
            paintFigure(painter, item.sample, {QSizeF(swatch, swatch), {.textPixels = textPixels}, 1, 1}, image);
            painter.setFont(fontOf(keyPixels));
            painter.setPen(theme().muted);
            writeText(painter, QRectF(swatch + 3, 0, 0, swatch), Qt::AlignLeft, item.words);
            painter.translate(std::floor(item.width()), 0);
        }
    };
    return {figure.title, figure.titleColour, subtitleOf(figure, cell), caption, body, paint};
}

} // namespace lab
