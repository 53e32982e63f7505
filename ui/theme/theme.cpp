#include "ui/theme/theme.h"

#include "core/base/file.h"
#include "core/base/limits.h"

#include <QApplication>
#include <QDir>
#include <QFontDatabase>
#include <QPalette>
#include <QRegularExpression>

#include <cmath>

namespace lab {
namespace {

constexpr int baseFontPixels = 14;

// clang-format off
const Theme light{
    .window = 0xf3f4f8, .card = 0xffffff, .border = 0xe0e3eb, .control = 0xc6cbd8, .neutral = 0xf0f2f6,
    .text = 0x1b2233, .muted = 0x566075, .faint = 0xa3aaba,
    .accent = 0x5b3fd1, .accentText = 0x5b3fd1, .accentSoft = 0xebe7fb,
    .highlight = 0xfff4cf, .selection = 0xf0b400, .editMark = 0xd81b60, .error = 0xb3261e, .errorSoft = 0xfdf0ee, .success = 0x14653d, .successSoft = 0xe7f6ed,
    .query = 0x0072b2, .key = 0x8a5700, .value = 0x00785a, .output = 0xad4c00,
    .zero = 0xfafafa, .negative = 0xe9a072, .positive = 0x74a9d8, .fullShare = 0x4a2db8};
const Theme dark{
    .window = 0x11141c, .card = 0x1b202c, .border = 0x2c3344, .control = 0x465069, .neutral = 0x272d3c,
    .text = 0xe9ecf4, .muted = 0xa5aec2, .faint = 0x626c84,
    .accent = 0x6a4fe0, .accentText = 0xb3a3ff, .accentSoft = 0x322c5c,
    .highlight = 0x3d3620, .selection = 0xffc933, .editMark = 0xff5c93, .error = 0xffb1a8, .errorSoft = 0x45242a, .success = 0x86e0ae, .successSoft = 0x1c3a2d,
    .query = 0x62b8f0, .key = 0xe3b257, .value = 0x4fd1a8, .output = 0xffa463,
    .zero = 0x252a37, .negative = 0x9f4e1a, .positive = 0x25679f, .fullShare = 0xb3a3ff};
// clang-format on

QString fontFamily()
{
    static const QString family = [] {
        for (const QFileInfo& file : QDir(":/fonts").entryInfoList())
            QFontDatabase::addApplicationFont(file.filePath());
        return QString("Inter Tabular");
    }();
    return family;
}

QPalette paletteOf(const Theme& t)
{
    QPalette palette(t.text, t.card, t.card, t.control, t.border, t.text, t.text, t.card, t.card);
    palette.setColor(QPalette::Highlight, t.accent);
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::AlternateBase, t.neutral);
    palette.setColor(QPalette::PlaceholderText, t.muted);
    palette.setColor(QPalette::Link, t.accentText);
    for (const QPalette::ColorRole role : {QPalette::Text, QPalette::WindowText, QPalette::ButtonText})
        palette.setColor(QPalette::Disabled, role, t.faint);
    return palette;
}

QString styleSheetOf(const Theme& t)
{
    const QHash<QString, QColor> colours{{"window", t.window},         {"card", t.card},
                                         {"border", t.border},         {"control", t.control},
                                         {"neutral", t.neutral},       {"text", t.text},
                                         {"muted", t.muted},           {"faint", t.faint},
                                         {"accent", t.accent},         {"accentText", t.accentText},
                                         {"accentSoft", t.accentSoft}, {"highlight", t.highlight},
                                         {"selection", t.selection},   {"output", t.output},
                                         {"error", t.error},           {"errorSoft", t.errorSoft},
                                         {"success", t.success},       {"successSoft", t.successSoft}};
    const QString pattern = QString::fromUtf8(readFile(":/theme/style.qss", limits::sceneBytes));
    QString sheet;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : QRegularExpression(R"(@(\w+)|(\d+)u\b)").globalMatch(pattern)) {
        sheet += pattern.sliced(done, match.capturedStart() - done);
        sheet += match.hasCaptured(1) ? colours[match.captured(1)].name()
                                      : QString::number(px(match.captured(2).toInt())) + "px";
        done = match.capturedEnd();
    }
    return sheet + pattern.sliced(done);
}

double luminance(const QColor& colour)
{
    static const std::array<double, 256> linear = [] {
        std::array<double, 256> table{};
        for (std::size_t level = 0; level < table.size(); ++level) {
            const double part = static_cast<double>(level) / 255;
            table[level] = part <= 0.04045 ? part / 12.92 : std::pow((part + 0.055) / 1.055, 2.4);
        }
        return table;
    }();
    return (0.2126 * linear[colour.red()]) + (0.7152 * linear[colour.green()]) + (0.0722 * linear[colour.blue()]);
}

} // namespace

QColor Theme::titleColour(Stage stage) const
{
    switch (firstFormOf(stage)) {
    case Stage::Wq:
    case Stage::Q: return query;
    case Stage::Wk:
    case Stage::K: return key;
    case Stage::Wv:
    case Stage::V: return value;
    case Stage::Shares: return accentText;
    case Stage::Output: return output;
    default: return text;
    }
}

bool isDark()
{
    return QGuiApplication::palette().base().color() == dark.card;
}

const Theme& theme()
{
    return isDark() ? dark : light;
}

void applyTheme(bool useDark, double zoom)
{
    const Theme& chosen = useDark ? dark : light;
    if (qApp->styleSheet().isEmpty()) { // before the font, since a new style brings back the system's for menus
        QApplication::setStyle("Fusion");
        qApp->setStyleSheet(styleSheetOf(chosen));
    }
    QApplication::setFont(fontOf(qRound(baseFontPixels * zoom)));
    QApplication::setPalette(paletteOf(chosen));
    qApp->setStyleSheet(styleSheetOf(chosen));
}

double themeZoom()
{
    return std::max(QGuiApplication::font().pixelSize(), baseFontPixels) / static_cast<double>(baseFontPixels);
}

int px(double length)
{
    return qRound(length * themeZoom());
}

QFont fontOf(int pixels, QFont::Weight weight)
{
    static QHash<std::pair<int, int>, QFont> fonts; // a copy of a font that has been used needs no new look-up
    if (const auto found = fonts.constFind({pixels, weight}); found != fonts.cend())
        return *found;
    QFont& font = fonts[{pixels, weight}] = QFont(fontFamily());
    font.setPixelSize(std::max(pixels, 1));
    font.setWeight(weight);
    font.setHintingPreference(QFont::PreferVerticalHinting);
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    return font;
}

QColor mix(const QColor& from, const QColor& to, double amount)
{
    const auto part = [&](int a, int b) { return qRound(a + ((b - a) * std::clamp(amount, 0.0, 1.0))); };
    return {part(from.red(), to.red()), part(from.green(), to.green()), part(from.blue(), to.blue())};
}

double contrast(const QColor& a, const QColor& b)
{
    const double ratio = (luminance(a) + 0.05) / (luminance(b) + 0.05);
    return std::max(ratio, 1 / ratio);
}

QColor textOn(const QColor& background)
{
    for (const QColor& colour : {theme().text, light.text, QColor(Qt::white)}) {
        if (contrast(colour, background) >= 4.5)
            return colour;
    }
    return Qt::black; // where white fails, black never does
}

} // namespace lab
