#include "ui/theme/text.h"

#include "ui/theme/paint_target.h"
#include "ui/theme/theme.h"

#include <QCoreApplication>
#include <QPainter>
#include <QStaticText>

#include <algorithm>
#include <array>
#include <cmath>

namespace lab {
namespace {

struct Shaped {
    QStaticText text;
    QSizeF size;
};

/// By text and by font; the program has one family, so size, stretch and weight tell fonts apart. GUI thread only.
QHash<std::pair<QString, int>, Shaped>& shapedTexts()
{
    static QHash<std::pair<QString, int>, Shaped> texts;
    [[maybe_unused]] static const bool clearedWhileFontsExist = (qAddPostRoutine([] { texts.clear(); }), true);
    return texts;
}

/// Turned text is kept apart, since a change of angle shapes it again.
const Shaped& shaped(const QFont& font, const QString& text, bool turned = false)
{
    constexpr qsizetype mostKept = 8000;
    auto& texts = shapedTexts();
    if (texts.size() > mostKept)
        texts.clear();
    const int fontKey = (((font.pixelSize() * 200) + font.stretch()) * 1000) + font.weight();
    Shaped& entry = texts[{text, turned ? -fontKey : fontKey}];
    if (!entry.size.isValid()) {
        entry.text.setTextFormat(Qt::PlainText);
        entry.text.setText(text);
        entry.text.prepare({}, font);
        entry.size = entry.text.size();
    }
    return entry;
}

/// The widths of a text's letters, added up. It ranks texts as shaping them would, at a small part of the cost.
double roughWidth(const QString& text)
{
    constexpr int pixels = 13;
    static std::array<double, 0x500> widths{}; // up to Cyrillic; any later letter counts as a square
    double sum = 0;
    for (const QChar letter : text) {
        if (letter.unicode() >= widths.size()) {
            sum += pixels;
            continue;
        }
        double& width = widths[letter.unicode()];
        if (width == 0)
            width = QFontMetricsF(fontOf(pixels)).horizontalAdvance(letter);
        sum += width;
    }
    return sum;
}

} // namespace

double niceStep(double rough)
{
    const double power = std::pow(10.0, std::floor(std::log10(rough)));
    for (const double factor : {1.0, 2.0, 5.0}) {
        if (factor * power >= rough)
            return factor * power;
    }
    return 10 * power;
}

double textWidth(const QFont& font, const QString& text)
{
    return shaped(font, text).size.width();
}

double widestLabel(const QStringList& labels, const QFont& font)
{
    constexpr qsizetype measured = 12; // shaping all of them would be slow
    QStringList likeliest(std::min(labels.size(), measured));
    std::ranges::partial_sort_copy(labels, likeliest, std::greater(), roughWidth, roughWidth);
    double widest = 0;
    for (const QString& label : likeliest)
        widest = std::max(widest, textWidth(font, label));
    return widest;
}

void writeText(QPainter& painter, const QRectF& rect, Qt::Alignment alignment, const QString& text, bool mayCut)
{
    const QFont& font = painter.font();
    const bool cut = mayCut && textWidth(font, text) > rect.width() + 0.5;
    const Shaped& line = shaped(font, cut ? QFontMetricsF(font).elidedText(text, Qt::ElideRight, rect.width()) : text,
                                painter.transform().isRotating());
    const QSizeF spare = rect.size() - line.size;
    const double across = alignment.testFlag(Qt::AlignRight) ? 1 : alignment.testFlag(Qt::AlignHCenter) ? 0.5 : 0;
    const double down = alignment.testFlag(Qt::AlignBottom) ? 1 : alignment.testFlag(Qt::AlignTop) ? 0 : 0.5;
    const QPointF corner(std::round(rect.left() + (spare.width() * across)),
                         std::round(rect.top() + (spare.height() * down)));
    if (isLikeScreen(painter))
        painter.drawStaticText(corner, line.text);
    else // enlarged text would be shaped again anyway, and documents should hold real text
        painter.drawText(corner + QPointF(0, QFontMetricsF(font).ascent()), line.text.text());
}

} // namespace lab
