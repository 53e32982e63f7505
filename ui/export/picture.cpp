#include "ui/export/picture.h"

#include "core/base/error.h"
#include "core/explanation/caption.h"
#include "ui/theme/theme.h"

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>
#include <QRegularExpression>
#include <QSvgGenerator>

namespace lab {
namespace {

constexpr int unitsPerInch = 96;

/// From the top: title, subtitle, body, caption.
class PictureLayout {
public:
    explicit PictureLayout(const Picture& picture)
        : m_picture(picture)
        , m_width(std::max(picture.bodySize.width(), leastInside))
    {
        const int small = std::clamp(qRound(m_width / 62), 13, 17); // a wide picture is shrunk more on a slide
        addText(picture.title, fontOf(small * 8 / 5, QFont::DemiBold),
                picture.titleColour.isValid() ? picture.titleColour : theme().text);
        addText(picture.subtitle, fontOf(small + 1), theme().muted);
        m_body = {QPointF(margin + std::floor((m_width - picture.bodySize.width()) / 2), m_bottom + gap),
                  picture.bodySize};
        m_bottom = std::ceil(m_body.bottom()) + gap;
        for (const QString& line : picture.caption)
            addText(line, fontOf(small), theme().muted);
    }

    QSize size() const { return {qCeil(m_width + (2 * margin)), qCeil(m_bottom + margin)}; }

    void paint(QPainter& painter) const
    {
        const QRectF whole(QPointF(), size());
        painter.fillRect(whole, Qt::white);
        painter.save();
        painter.translate(m_body.topLeft());
        m_picture.paintBody(painter);
        painter.restore();

        // Qt's SVG can't clip, so what a scrolled view painted past its edge is covered.
        painter.fillRect(QRectF(0, 0, whole.width(), m_body.top()), Qt::white);
        painter.fillRect(QRectF(m_body.bottomLeft(), whole.bottomRight()), Qt::white);
        painter.setLayoutDirection(Qt::LeftToRight);
        for (const Paragraph& text : m_texts) {
            painter.setFont(text.font);
            painter.setPen(text.colour);
            painter.drawText(text.rect, flags, text.words);
        }
    }

private:
    static constexpr double margin = 20;
    static constexpr double gap = 10;
    static constexpr double leastInside = 440;
    static constexpr int flags = Qt::TextWordWrap | Qt::TextDontClip | Qt::TextForceLeftToRight;

    struct Paragraph {
        QString words;
        QFont font;
        QColor colour;
        QRectF rect;
    };

    void addText(const QString& text, const QFont& font, const QColor& colour)
    {
        if (text.isEmpty())
            return;
        const QString words = withVisibleControls(text);
        QRectF rect(margin, m_bottom, m_width, 0);
        rect.setHeight(std::ceil(QFontMetricsF(font).boundingRect(rect, flags, words).height()));
        m_texts.push_back({words, font, colour, rect});
        m_bottom = rect.bottom() + 3;
    }

    const Picture& m_picture;
    double m_width;
    double m_bottom = margin - 4;
    QRectF m_body;
    std::vector<Paragraph> m_texts;
};

/// Qt writes each run of text as it is, and says nothing of its direction.
QString withSafeText(const QString& svg)
{
    static const QRegularExpression run("(?<=>)[^<]+(?=</text>)");
    QString safe;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : run.globalMatch(svg)) {
        const QString text = withVisibleControls(match.captured());
        safe += svg.sliced(done, match.capturedStart() - done);
        safe += text.isRightToLeft() ? QChar(0x202b) + text + QChar(0x202c) : text;
        done = match.capturedEnd();
    }
    return safe + svg.sliced(done);
}

} // namespace

QImage imageOf(const Picture& picture, int width)
{
    constexpr qint64 mostPixels = 100'000'000;
    const PictureLayout layout(picture);
    const double factor = 1.0 * width / layout.size().width();
    const int height = std::max(qRound(layout.size().height() * factor), 1);
    if (qint64{width} * height > mostPixels)
        throw Error(tr("A picture of %1 is past the limit of %2 million pixels. Choose a smaller width.")
                        .arg(shapeText(width, height), num(mostPixels / 1'000'000)));
    QImage image(width, height, QImage::Format_RGB32);
    if (image.isNull())
        throw Error(tr("There is not enough memory for a picture of %1.").arg(shapeText(width, height)));
    image.fill(Qt::white);
    QPainter painter(&image);
    painter.scale(factor, factor);
    layout.paint(painter);
    painter.end();
    image.setText("Title", picture.title);
    image.setText("Description", picture.caption.join(u'\n'));
    return image;
}

QByteArray pngOf(const Picture& picture, int width)
{
    QBuffer buffer;
    if (!imageOf(picture, width).save(&buffer, "PNG"))
        throw Error(tr("The picture can’t be written as PNG."));
    return buffer.data();
}

QByteArray svgOf(const Picture& picture)
{
    const PictureLayout layout(picture);
    QBuffer buffer;
    QSvgGenerator generator;
    generator.setOutputDevice(&buffer);
    generator.setResolution(unitsPerInch);
    generator.setSize(layout.size());
    generator.setViewBox(QRect(QPoint(), layout.size()));
    generator.setTitle({}); // some versions of Qt don't escape these
    generator.setDescription({});
    QPainter painter(&generator);
    layout.paint(painter);
    painter.end();

    QString svg = withSafeText(QString::fromUtf8(buffer.data()));
    // Few readers have the program's font, and the usual stand-in for an unknown one has serifs.
    svg.replace("font-family=\"" + fontOf(1).family() + u'"', "font-family=\"Inter, Arial, Helvetica, sans-serif\"");
    svg.insert(svg.indexOf("<defs>"), "<title>" + withVisibleControls(picture.title).toHtmlEscaped() + "</title>\n");
    return svg.toUtf8();
}

QByteArray pdfOf(const Picture& picture)
{
    const PictureLayout layout(picture);
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    writer.setTitle(picture.title);
    writer.setCreator("Attention Lab");
    writer.setResolution(unitsPerInch);
    const QPageSize page(QSizeF(layout.size()) / unitsPerInch, QPageSize::Inch, {}, QPageSize::ExactMatch);
    writer.setPageLayout({page, QPageLayout::Portrait, {}});
    QPainter painter(&writer);
    layout.paint(painter);
    painter.end();
    return buffer.data();
}

} // namespace lab
