#include "ui/matrix/matrix_painter.h"

#include "core/base/text.h"
#include "ui/matrix/marks.h"
#include "ui/theme/paint_target.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"
#include "ui/widgets/cached_mark.h"

#include <QPainter>

namespace lab {
namespace {

/// The size at which column labels fit side by side, or 0 if they have to be turned.
int levelLabelPixels(const Figure& figure, double cellWidth, int textPixels)
{
    const double widest = std::max(widestLabel(figure.colLabels, fontOf(textPixels)), 1.0);
    const int fitting = std::min(static_cast<int>(textPixels * (cellWidth - 2) / widest), textPixels);
    if (fitting >= smallestText)
        return fitting;
    const bool mayBeThinned = !figure.colsAreWords || (widest < 1.2 * textPixels && figure.cols() > mostAlwaysLabelled);
    return mayBeThinned ? textPixels : 0;
}

/// How the numbers in cells are written.
struct Lettering {
    int pixels = 0; ///< 0 if they don't fit
    NumberStyle style;
    bool brief = false; ///< long powers as "4.85e8"
    int stretch = QFont::AnyStretch;

    QFont font() const
    {
        QFont own = fontOf(pixels);
        if (stretch != QFont::AnyStretch)
            own.setStretch(stretch);
        return own;
    }

    QString of(double value) const
    {
        return brief && value >= 1e4 ? QString::number(value, 'e', 2).replace("e+0", "e").remove(u'+')
                                     : formatNumber(value, style);
    }
};

class FigurePainter {
    Q_DECLARE_TR_FUNCTIONS(lab::FigurePainter)

public:
    FigurePainter(QPainter& painter, const Figure& figure, const MatrixGeometry& geometry)
        : m_painter(painter)
        , m_figure(figure)
        , m_geometry(geometry)
        , m_area(geometry.area)
        , m_rows(geometry.visibleRows())
        , m_cols(geometry.visibleCols())
        , m_text(geometry.frame.textPixels)
    {
    }

    void paint(HeatImage& image)
    {
        m_painter.save();
        paintTitle();
        if (m_rows.count > 0 && m_cols.count > 0) {
            m_painter.save();
            m_painter.setClipRect(m_area, Qt::IntersectClip);
            paintColours(image);
            m_painter.setRenderHint(QPainter::Antialiasing);
            const bool marked = std::min(m_geometry.cell.width(), m_geometry.cell.height()) >= 7 && paintCells();
            paintArrival();
            m_painter.restore();

            m_painter.setRenderHint(QPainter::Antialiasing);
            paintOutlines();
            if (!marked)
                paintNote();
            paintRowLabels();
            paintColLabels();
            paintLegend();
        }
        m_painter.restore();
    }

private:
    void write(const QRectF& rect, Qt::Alignment alignment, const QString& text, const QColor& colour)
    {
        m_painter.setPen(colour);
        writeText(m_painter, rect, alignment, text);
    }

    void paintTitle()
    {
        if (m_geometry.frame.title == 0)
            return;
        QRectF line(m_area.left(), 0, m_area.width() + Frame::margin, m_geometry.frame.title);
        const Qt::Alignment left = Qt::AlignLeft;
        QFont font = fontOf(m_text + 1, QFont::DemiBold);
        while (font.pixelSize() > smallestText && textWidth(font, m_figure.title) > line.width())
            font.setPixelSize(font.pixelSize() - 1);
        m_painter.setFont(font);
        m_painter.setPen(m_figure.titleColour);
        writeText(m_painter, line, left, m_figure.title, true);
        line.adjust(textWidth(font, m_figure.title) + 8, 0, -Frame::margin, 0);

        m_painter.setFont(fontOf(std::max(m_text - 1, smallestText)));
        for (const auto& [text, flags] :
             {std::pair{m_figure.tag, left}, {m_figure.shape, Qt::AlignRight | Qt::AlignVCenter}}) {
            const double width = textWidth(m_painter.font(), text);
            if (width <= line.width())
                write(line, flags, text, m_theme.muted);
            line.adjust(width > 0 ? width + 6 : 0, 0, 0, 0);
        }
    }

    void paintColours(HeatImage& heat)
    {
        const QSizeF cell = m_geometry.cell;
        const QSize pool(static_cast<int>(std::ceil(1 / cell.width())), static_cast<int>(std::ceil(1 / cell.height())));
        if (!m_figure.mask.isNull()) // a little inside, or a document would show it along the edge of the colours
            paintHatching(m_painter, isLikeScreen(m_painter) ? m_area : m_area.adjusted(0.5, 0.5, -0.5, -0.5));
        const QRectF part(
            QPointF(m_geometry.scroll.x() / cell.width() / pool.width(),
                    m_geometry.scroll.y() / cell.height() / pool.height()),
            QSizeF(m_area.width() / cell.width() / pool.width(), m_area.height() / cell.height() / pool.height()));
        paintPixels(m_painter, m_area, heat.of(m_figure, pool), part);

        m_painter.setPen(QPen(m_theme.card, 1));
        for (int row = m_rows.first + 1; cell.height() >= 9 && row < m_rows.end(); ++row)
            m_painter.fillRect(QRectF(m_area.left(), qRound(m_geometry.rowRect(row).top()) - 1, m_area.width(), 1),
                               m_theme.card);
        for (int col = m_cols.first + 1; cell.width() >= 9 && col < m_cols.end(); ++col)
            m_painter.fillRect(QRectF(qRound(m_geometry.colRect(col).left()) - 1, m_area.top(), 1, m_area.height()),
                               m_theme.card);
    }

    /// The largest size, up to `wanted`, at which every visible number fits its cell.
    int fittingPixels(const Lettering& lettering, int wanted) const
    {
        QString longest;
        for (int row = m_rows.first; row < m_rows.end(); ++row) {
            for (int col = m_cols.first; col < m_cols.end(); ++col) {
                const QString text = lettering.of(m_figure.grid.rough(row, col));
                longest = text.size() > longest.size() ? text : longest;
            }
        }
        const double cell = m_geometry.cell.width();
        const double perPixel = textWidth(fontOf(wanted), longest) / wanted;
        const double tight = (cell - std::max(2.0, (cell - 36) / 3)) / perPixel;
        const double roomy = 0.72 * cell / perPixel; // only small type may fill a cell to its edges
        return std::min(static_cast<int>(std::max(std::min<double>(tight, m_text), roomy)), wanted);
    }

    Lettering fitNumbers(double height) const
    {
        Lettering fit{.style = m_figure.style};
        const int wanted = std::clamp(static_cast<int>(height * 0.42), std::min(m_text, static_cast<int>(height) - 1),
                                      m_text * 9 / 5);
        if (m_figure.shading == Shading::Mask || wanted < smallestText || m_geometry.cell.width() < 2 * smallestText)
            return fit;

        fit.brief = m_figure.shading == Shading::Plain && fittingPixels(fit, wanted) < std::min(wanted, m_text);
        for (;; --fit.style.decimals) {
            const int pixels = fittingPixels(fit, wanted);
            const bool last = !m_figure.mayDropDecimals || fit.style.decimals <= (fit.style.share ? 2 : 1);
            if (pixels >= smallestText) {
                fit.pixels = pixels;
                return fit;
            }
            if (const int stretch = 100 * pixels / smallestText;
                !m_figure.mayDropDecimals && stretch >= QFont::Condensed) { // every digit counts, so they get narrower
                fit.pixels = smallestText;
                fit.stretch = stretch;
            }
            if (last)
                return fit;
        }
    }

    void paintNote()
    {
        const bool unshaded = m_figure.shading == Shading::Plain && isLikeScreen(m_painter);
        const QString note = unshaded ? tr("zoom in for the numbers") : m_figure.note;
        m_painter.setFont(fontOf(m_text));
        QRectF box(0, 0, textWidth(m_painter.font(), note) + 8, m_text + 4);
        box.moveCenter(m_area.center());
        if (note.isEmpty() || !m_area.contains(box))
            return;
        m_painter.fillRect(box, shadeOf(m_figure.shading, 0, 1));
        write(box, Qt::AlignCenter, note, m_theme.muted);
    }

    /// Returns whether each cell got a number or a mark.
    bool paintCells()
    {
        const QSizeF cell = m_geometry.cell;
        const bool twoLines = !m_figure.before.isNull() && cell.height() >= 30;
        const Lettering lettering = fitNumbers(twoLines ? cell.height() * 0.75 : cell.height());
        const int pixels = lettering.pixels;
        const auto markOf = [&](auto paintMark, double reach, const QColor& colour) {
            return CachedMark(m_painter, m_rows.count * m_cols.count, 1.2 * reach,
                              [=](QPainter& painter, QPointF centre) { paintMark(painter, centre, reach, colour); });
        };
        const double least = std::min(cell.width(), cell.height());
        CachedMark cross
            = markOf(paintCross, std::min(least / 4, m_text * 0.3), least < 14 ? m_theme.faint : m_theme.text);
        CachedMark dot = markOf(paintDot, std::min(least / 5, m_text * 0.28), m_theme.muted);
        m_painter.setFont(lettering.font());
        for (int row = m_rows.first; row < m_rows.end(); ++row) {
            for (int col = m_cols.first; col < m_cols.end(); ++col) {
                QRectF rect = m_geometry.cellRect(row, col);
                if (m_figure.isEdited && m_figure.isEdited(row, col))
                    paintEditMark(m_painter, rect.adjusted(0, 0, -1, 0), std::min(least / 2.5, m_text * 0.8),
                                  m_theme.editMark);
                if (!m_figure.before.isNull())
                    rect = paintBefore(rect, row, col, twoLines ? pixels : 0, lettering);
                if (m_figure.isExcluded(row, col)) {
                    cross.put(rect.center());
                } else if (m_figure.isHidden(row, col)) {
                    paintQuestionMark(rect);
                } else if (m_figure.shading == Shading::Mask) {
                    dot.put(rect.center());
                } else if (pixels > 0) {
                    const double value = m_figure.grid.at(row, col);
                    const QColor shade = shadeOf(m_figure.shadingIn(row), value, m_figure.range);
                    write(rect, Qt::AlignCenter, lettering.of(value), textOn(shade));
                }
            }
        }
        return pixels > 0 || m_figure.shading == Shading::Mask || !m_figure.hidden.isNull();
    }

    /// Under a changed cell goes a strip with its unedited colour and number. Returns what is left of the cell.
    QRectF paintBefore(const QRectF& rect, int row, int col, int pixels, const Lettering& lettering)
    {
        const double was = m_figure.before.at(row, col);
        if (lettering.of(was) == lettering.of(m_figure.grid.at(row, col)))
            return rect;
        const QRectF strip = rect.adjusted(0, rect.height() * (pixels > 0 ? 0.56 : 0.8), -1, -1);
        const QColor colour = shadeOf(m_figure.shading, was, m_figure.range);
        m_painter.fillRect(strip, colour);
        m_painter.fillRect(QRectF(strip.topLeft(), QSizeF(strip.width(), 1)), m_theme.faint);
        if (pixels > 0) {
            const QFont font = fontOf(std::max(pixels * 4 / 5, smallestText));
            const QString text = lettering.of(was);
            const QString worded = tr("was %1").arg(text);
            m_painter.setFont(font);
            if (textWidth(m_painter.font(), text) < strip.width())
                write(strip, Qt::AlignCenter, textWidth(m_painter.font(), worded) < strip.width() - 4 ? worded : text,
                      textOn(colour));
            m_painter.setFont(lettering.font());
        }
        return {rect.topLeft(), strip.topRight() + QPointF(1, 1)};
    }

    void paintArrival()
    {
        const Arrival& arrival = m_figure.arrival;
        if (arrival.soFar < m_figure.rows())
            m_painter.fillRect(
                QRectF(m_geometry.rowRect(arrival.soFar).topLeft(), m_area.bottomRight() + QPointF(1, 1)),
                m_theme.card);
        for (const int row : arrival.untrue) {
            const QRectF rect = m_geometry.rowRect(row);
            m_painter.setPen(QPen(m_theme.error, 2));
            m_painter.setBrush(Qt::NoBrush);
            m_painter.drawRect(rect.adjusted(1, 1, -1, -1));
            m_painter.drawLine(QLineF(rect.left(), rect.center().y(), rect.right(), rect.center().y()));
        }
    }

    void paintQuestionMark(const QRectF& rect)
    {
        m_painter.save();
        m_painter.fillRect(rect.adjusted(0, 0, -1, -1), m_theme.accentSoft);
        m_painter.setFont(
            fontOf(std::clamp(qRound(rect.height() * 0.6), smallestText, m_text * 3 / 2), QFont::DemiBold));
        write(rect, Qt::AlignCenter, "?", m_theme.accentText);
        m_painter.restore();
    }

    void outline(const QRectF& rect, const QPen& pen, double grow)
    {
        if (!rect.intersects(m_area))
            return;
        m_painter.setPen(pen);
        m_painter.setBrush(Qt::NoBrush);
        m_painter.drawRoundedRect((rect & m_area).adjusted(-grow, -grow, grow - 0.5, grow - 0.5), 3, 3);
    }

    void paintOutlines()
    {
        if (m_figure.learned)
            outline(m_area, QPen(m_figure.titleColour, 1.3, Qt::DashLine), 3);
        const bool thin = std::min(m_geometry.cell.width(), m_geometry.cell.height()) < 7;
        for (const int row : m_figure.litRows)
            outline(m_geometry.rowRect(row), QPen(m_theme.text, thin ? 0.8 : 1.4), 0.5);
        for (const int col : m_figure.litCols)
            outline(m_geometry.colRect(col), QPen(m_theme.text, thin ? 0.8 : 1.4), 0.5);
        if (m_figure.selected)
            outline(m_geometry.cellRect(m_figure.selected->y(), m_figure.selected->x()),
                    QPen(m_theme.selection, thin ? 2 : 3), thin ? 2 : 0.5);
    }

    /// Calls `draw` for as many labels as fit, the lit ones first.
    void eachLabel(Span visible, double cell, double needed, const QList<int>& lit,
                   const std::function<void(int)>& draw, int pixels, const QColor& colour)
    {
        int stride = std::max(static_cast<int>(std::ceil((needed / cell) - 1e-6)), 1);
        if (stride > 2) // round numbers
            stride = qRound(niceStep(stride));
        QList<int> taken;
        const auto isFree = [&](int index) {
            return std::ranges::none_of(taken, [&](int other) { return std::abs(other - index) < stride; });
        };
        m_painter.setFont(fontOf(pixels, QFont::DemiBold));
        m_painter.setPen(m_theme.accentText);
        for (const int index : lit) {
            if (visible.contains(index) && isFree(index)) {
                draw(index);
                taken << index;
            }
        }
        m_painter.setFont(fontOf(pixels));
        m_painter.setPen(colour);
        for (int index = (visible.first + stride - 1) / stride * stride; index < visible.end(); index += stride) {
            if (isFree(index))
                draw(index);
        }
    }

    void paintRowLabels()
    {
        const int width = m_geometry.frame.rowLabels - 3;
        const double height = m_geometry.cell.height();
        const int pixels = std::min(std::max(static_cast<int>(height), px(13)), m_text);
        const auto draw = [&](int row) {
            const double middle = m_geometry.rowRect(row).center().y();
            if (middle >= m_area.top() && middle <= m_area.bottom())
                writeText(m_painter, QRectF(0, middle - pixels, width, 2 * pixels), Qt::AlignRight | Qt::AlignVCenter,
                          m_figure.rowLabels[row], true);
        };
        if (width > 0)
            eachLabel(m_rows, height, pixels, m_figure.litRows, draw, pixels, m_theme.text);
    }

    /// A lone Chinese or Japanese character stays upright, under its position or its bytes.
    void paintTurnedLabel(QPointF foot, const QString& label)
    {
        const int pixels = m_painter.font().pixelSize();
        const QString first = label.section(u' ', 0, 0);
        const int upright = first.size() == 1 && first[0].unicode() >= 0x2e80 ? pixels + 1 : 0;
        if (upright > 0)
            writeText(m_painter, QRectF(foot, foot), Qt::AlignHCenter | Qt::AlignBottom, first);
        m_painter.save();
        m_painter.translate(foot);
        m_painter.rotate(-90);
        writeText(m_painter, QRectF(upright, -pixels, m_geometry.frame.colLabels - upright, 2 * pixels),
                  Qt::AlignLeft | Qt::AlignVCenter, upright > 0 ? label.mid(1) : label, true);
        m_painter.restore();
    }

    /// As large as the columns and the room above them allow.
    int turnedLabelPixels() const
    {
        const double widest = std::max(widestLabel(m_figure.colLabels, fontOf(m_text, QFont::DemiBold)), 1.0);
        const double fitting = std::min(m_text * (m_geometry.frame.colLabels - 3) / widest, m_geometry.cell.width());
        return std::min(std::max(static_cast<int>(fitting), px(13)), m_text);
    }

    void paintColLabels()
    {
        const int height = m_geometry.frame.colLabels;
        if (height == 0)
            return;
        const double cell = m_geometry.cell.width();
        const int level = levelLabelPixels(m_figure, cell, m_text);
        const int pixels = level > 0 ? level : turnedLabelPixels();
        const double bottom = m_area.top() - 3;
        double lastEnd = 0;
        const auto draw = [&](int col) {
            const double middle = m_geometry.colRect(col).center().x();
            const QString& label = m_figure.colLabels[col];
            if (middle < m_area.left() || middle > m_area.right())
                return;
            if (level > 0) {
                // A label that would be cut at the right edge moves in, or gives way if the one before is there.
                const double width = textWidth(m_painter.font(), label);
                const double excess = std::max(middle + (width / 2) - m_area.right() - Frame::margin, 0.0);
                const double left = middle - (width / 2) - excess;
                if (excess == 0 || left > lastEnd + 2)
                    writeText(m_painter, QRectF(left, bottom - height, width, height), Qt::AlignBottom, label);
                lastEnd = left + width;
                return;
            }
            paintTurnedLabel({middle, bottom}, label);
        };
        const double widest = widestLabel(m_figure.colLabels, fontOf(pixels));
        const double needed = level == 0 ? pixels : widest < cell ? cell : widest + 6;
        eachLabel(m_cols, cell, needed, m_figure.litCols, draw, pixels, m_theme.muted);
    }

    void paintLegend()
    {
        const int height = m_geometry.frame.legend;
        if (height == 0 || m_figure.shading == Shading::Plain
            || ((!m_figure.hidden.isNull() || m_figure.shading == Shading::Signed) && m_figure.grid.largest() == 0))
            return;
        const QRectF line(m_area.left(), m_area.bottom() + Frame::margin + 1, m_area.width(), height);
        if (m_figure.shading == Shading::Mask)
            paintMaskLegend(m_painter, line, m_text);
        else
            paintScale(m_painter, line, m_figure.shading, m_figure.range,
                       m_figure.grid.largest() > m_figure.range * 1.001, m_text);
    }

    QPainter& m_painter;
    const Figure& m_figure;
    const MatrixGeometry& m_geometry;
    const Theme& m_theme = theme();
    QRectF m_area;
    Span m_rows;
    Span m_cols;
    int m_text;
};

} // namespace

void paintFigure(QPainter& painter, const Figure& figure, const MatrixGeometry& geometry, HeatImage& image)
{
    FigurePainter(painter, figure, geometry).paint(image);
}

bool areColLabelsLevel(const Figure& figure, double cellWidth, int textPixels)
{
    return levelLabelPixels(figure, cellWidth, textPixels) > 0;
}

int rowLabelWidth(const Figure& figure, int textPixels)
{
    const double widest = widestLabel(figure.rowLabels, fontOf(textPixels, QFont::DemiBold));
    return widest == 0 ? 0 : static_cast<int>(std::min(widest, 6.5 * textPixels)) + 6;
}

int colLabelHeight(const Figure& figure, double cellWidth, int textPixels)
{
    if (areColLabelsLevel(figure, cellWidth, textPixels))
        return textPixels + 4;
    return static_cast<int>(std::min(widestLabel(figure.colLabels, fontOf(px(13))) + 1, 4.4 * textPixels)) + 3;
}

} // namespace lab
