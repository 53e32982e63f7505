#include "ui/export/worksheet_pages.h"

#include "core/base/text.h"
#include "ui/matrix/marks.h"
#include "ui/theme/theme.h"

#include <QPainter>
#include <QTextLayout>

namespace lab {
namespace {

using Block = WorksheetPages::Block;
using BlockList = std::vector<Block>;

constexpr double margin = 480;
constexpr double footerHeight = 160;
constexpr double gap = 160;
constexpr double labelHeight = 140;
constexpr double mostLabelWidth = 900;
constexpr double wordsWidth = 1750; // of a step's instruction, where its grid stands beside it
constexpr QColor ink(0, 0, 0);
constexpr QColor grey(80, 80, 80);
constexpr QColor rule(150, 150, 150);
constexpr QColor tint(240, 240, 240);

QFont print(double points, QFont::Weight weight = QFont::Normal)
{
    QFont font = fontOf(qRound(points * 10), weight);
    font.setHintingPreference(QFont::PreferNoHinting);
    return font;
}

double widthOf(const QFont& font, const QStringList& texts)
{
    const QFontMetricsF metrics(font);
    double widest = 0;
    for (const QString& text : texts)
        widest = std::max(widest, std::ceil(metrics.horizontalAdvance(text)) + 2);
    return widest;
}

/// One line; only a user's label can be too long, and then it ends in "…".
void put(QPainter& painter, const QRectF& rect, Qt::Alignment side, const QString& text, const QFont& font,
         const QColor& colour = ink)
{
    painter.setFont(font);
    painter.setPen(colour);
    painter.drawText(rect, static_cast<int>(side | Qt::AlignVCenter) | Qt::TextDontClip | Qt::TextSingleLine,
                     QFontMetricsF(font).elidedText(text, Qt::ElideRight, rect.width()));
}

Block paragraph(const QString& text, const QFont& font, double width, const QColor& colour = ink)
{
    auto layout = std::make_shared<QTextLayout>(text, font);
    QTextOption option;
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    option.setTextDirection(Qt::LeftToRight);
    layout->setTextOption(option);
    double height = 0;
    layout->beginLayout();
    for (QTextLine line = layout->createLine(); line.isValid(); line = layout->createLine()) {
        line.setLineWidth(width);
        line.setPosition({0, height});
        height += font.pixelSize() * 1.4;
    }
    layout->endLayout();
    return {{width, height}, [layout, colour](QPainter& painter) {
                painter.setPen(colour);
                layout->draw(&painter, {});
            }};
}

Block space(double height)
{
    return {{0, height}, [](QPainter&) {}};
}

/// Blocks side by side, or one below the other, as one.
Block joined(Qt::Orientation direction, const BlockList& parts, double between)
{
    std::vector<QPointF> corners;
    QSizeF size(0, 0);
    QPointF corner;
    for (const Block& part : parts) {
        corners.push_back(corner);
        size = size.expandedTo(part.size + QSizeF(corner.x(), corner.y()));
        corner += direction == Qt::Horizontal ? QPointF(part.size.width() + between, 0)
                                              : QPointF(0, part.size.height() + between);
    }
    return {size, [parts, corners](QPainter& painter) {
                for (std::size_t i = 0; i < parts.size(); ++i) {
                    painter.translate(corners[i]);
                    parts[i].paint(painter);
                    painter.translate(-corners[i]);
                }
            }};
}

/// Fills lines of that width from the left, and leaves some space below each.
BlockList flowed(const BlockList& parts, double width, double below)
{
    std::vector<BlockList> lines;
    double used = width;
    for (const Block& part : parts) {
        if (used + gap + part.size.width() > width + 1) {
            lines.emplace_back();
            used = -gap;
        }
        lines.back().push_back(part);
        used += gap + part.size.width();
    }
    BlockList blocks;
    for (const BlockList& line : lines)
        blocks.push_back(joined(Qt::Vertical, {joined(Qt::Horizontal, line, gap), space(0)}, below));
    return blocks;
}

enum class Fill : std::uint8_t { Given, Blank, Answers };

void paintBox(QPainter& painter, const QRectF& rect, const PaperGrid::Box& box, Fill fill)
{
    if (fill == Fill::Given)
        painter.fillRect(rect, tint);
    if (box.excluded && fill != Fill::Blank) {
        paintHatchLines(painter, rect, 60, QPen(rule, 4));
        paintCross(painter, rect.center(), 30, ink);
    } else if (fill != Fill::Blank || box.edited) {
        put(painter, rect, Qt::AlignHCenter, box.text,
            print(9.5, fill == Fill::Given ? QFont::Normal : QFont::DemiBold));
    }
    if (box.edited)
        paintEditMark(painter, rect, 50, ink);
    painter.setPen(QPen(rule, 5));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(rect);
}

/// A grid under its title. One that is wider than `width` is cut into several, each with the row labels.
BlockList gridBlocks(const PaperGrid& grid, Fill fill, double width)
{
    QStringList texts;
    for (const auto& row : grid.boxes) {
        for (const PaperGrid::Box& box : row)
            texts << box.text;
    }
    const double left = std::min(widthOf(print(8.5), grid.rowLabels), mostLabelWidth) + 40;
    const double needed = std::max(widthOf(print(9.5, QFont::DemiBold), texts) + 70,
                                   std::min(widthOf(print(8.5), grid.colLabels) + 30, mostLabelWidth));
    const QSizeF box
        = fill == Fill::Blank ? QSizeF(std::max(needed, 450.0), 250) : QSizeF(std::max(needed, 300.0), 180);
    const int cols = static_cast<int>(grid.colLabels.size());
    const int fitting = std::max(1, static_cast<int>((width - left) / box.width()));
    const int pieces = (cols + fitting - 1) / fitting;
    const int perPiece = (cols + pieces - 1) / pieces;
    const double top = grid.colLabels.front().isEmpty() ? labelHeight + 20 : 2 * labelHeight;

    BlockList blocks;
    for (int first = 0; first < cols; first += perPiece) {
        const int count = std::min(perPiece, cols - first);
        const QString title = first == 0 ? grid.title : tr("%1, continued").arg(grid.title);
        const QRectF frame(left, top, count * box.width(), static_cast<double>(grid.boxes.size()) * box.height());
        const QRectF titleRect(left, 0, widthOf(print(9.5, QFont::DemiBold), {title}), labelHeight);
        const auto paint = [=](QPainter& painter) {
            put(painter, titleRect, Qt::AlignLeft, title, print(9.5, QFont::DemiBold));
            for (int col = 0; col < count; ++col)
                put(painter, {left + (col * box.width()), top - labelHeight, box.width(), labelHeight},
                    Qt::AlignHCenter, grid.colLabels[first + col], print(8.5), grey);
            for (int row = 0; row < grid.rowLabels.size(); ++row) {
                const double y = top + (row * box.height());
                put(painter, {0, y, left - 40, box.height()}, Qt::AlignRight, grid.rowLabels[row], print(8.5), grey);
                for (int col = 0; col < count; ++col)
                    paintBox(painter, {{left + (col * box.width()), y}, box}, grid.boxes[row][first + col], fill);
            }
            painter.setPen(QPen(Qt::white, 8)); // for the gaps of a dashed frame
            painter.drawRect(frame);
            painter.setPen(QPen(ink, 8, grid.learned ? Qt::DashLine : Qt::SolidLine, Qt::FlatCap, Qt::MiterJoin));
            painter.drawRect(frame);
        };
        blocks.push_back({{std::max(frame.right(), titleRect.right()), frame.bottom()}, paint});
    }
    return blocks;
}

Block ruled(double width)
{
    return {{width, 70}, [width](QPainter& painter) {
                painter.setPen(QPen(rule, 4));
                painter.drawLine(QPointF(0, 0), QPointF(width, 0));
            }};
}

Block heading(const Worksheet& worksheet, Handout handout, double width)
{
    const bool key = handout == Handout::Key;
    return {{width, key ? 500.0 : 800.0},
            [=, title = worksheet.title, label = worksheet.label(key)](QPainter& painter) {
                put(painter, {0, 0, width / 2, 240}, Qt::AlignLeft, key ? tr("Answer key") : tr("Attention by hand"),
                    print(18, QFont::Bold));
                put(painter, {width / 2, 0, width / 2, 240}, Qt::AlignRight, label, print(10, QFont::DemiBold));
                put(painter, {0, 250, width, 170}, Qt::AlignLeft, title, print(12), grey);
                if (key)
                    return;
                const auto field = [&](const QString& name, double from, double to) {
                    put(painter, {from, 560, to - from, 150}, Qt::AlignLeft, name, print(10));
                    painter.setPen(QPen(ink, 5));
                    painter.drawLine(QPointF(from + widthOf(print(10), {name}) + 60, 680), QPointF(to, 680));
                };
                field(tr("Name"), 0, width * 0.66);
                field(tr("Date"), width * 0.7, width);
            }};
}

/// The key's lines, in as many columns as fit.
BlockList workedLines(const WorksheetStep& step, double width)
{
    QStringList cells;
    QStringList workings;
    for (const WorkedLine& line : step.lines) {
        cells << line.cell;
        workings << line.working;
    }
    const double left = std::min(widthOf(print(8.5), cells), 2 * mostLabelWidth);
    const double needed = left + 70 + widthOf(print(8.5), workings);
    int columns = std::clamp(static_cast<int>((width + gap) / (needed + gap)), 1, 4);
    while (columns > 2 && step.grid.colLabels.size() > columns && step.grid.colLabels.size() % columns != 0)
        --columns; // so that each row of the grid begins a line
    const double each = ((width + gap) / columns) - gap;
    BlockList lines;
    for (const WorkedLine& line : step.lines) {
        const QString cell = QFontMetricsF(print(8.5)).elidedText(line.cell, Qt::ElideMiddle, left);
        lines.push_back(joined(
            Qt::Horizontal,
            {paragraph(cell, print(8.5), left, grey), paragraph(line.working, print(8.5), each - left - 70)}, 70));
    }
    return flowed(lines, width, 10);
}

BlockList stepBlocks(const WorksheetStep& step, int number, Handout handout, double width)
{
    const bool key = handout == Handout::Key;
    const BlockList grids = gridBlocks(step.grid, key ? Fill::Answers : Fill::Blank, width);
    const bool beside = grids.size() == 1 && wordsWidth + gap + grids.front().size.width() <= width;
    const double room = beside ? wordsWidth : width;
    const Block words
        = joined(Qt::Vertical,
                 {paragraph(tr("%1. %2").arg(num(number), step.heading), print(11, QFont::DemiBold), room),
                  paragraph(step.instruction, print(9), room, grey)},
                 10);
    BlockList blocks{
        joined(Qt::Vertical,
               {ruled(width), joined(beside ? Qt::Horizontal : Qt::Vertical, {words, grids.front()}, beside ? gap : 50),
                space(key ? 70 : 100)},
               0)};
    std::ranges::copy(flowed({grids.begin() + 1, grids.end()}, width, 100), std::back_inserter(blocks));
    if (!key)
        return blocks;
    blocks.back().keepsNext = true;
    std::ranges::copy(workedLines(step, width), std::back_inserter(blocks));
    for (const QString& remark : step.remarks)
        blocks.push_back(paragraph(remark, print(8.5), width, grey));
    blocks.back().size.rheight() += 70;
    return blocks;
}

BlockList allBlocks(const Worksheet& worksheet, Handout handout, double width)
{
    BlockList blocks{heading(worksheet, handout, width), paragraph(worksheet.introduction, print(9.5), width),
                     space(40), paragraph(worksheet.conditions.join(u' '), print(9.5), width), space(110)};
    BlockList given;
    for (const PaperGrid& grid : worksheet.given)
        std::ranges::copy(gridBlocks(grid, Fill::Given, width), std::back_inserter(given));
    std::ranges::copy(flowed(given, width, 130), std::back_inserter(blocks));
    int number = 0;
    for (const WorksheetStep& step : worksheet.steps)
        std::ranges::copy(stepBlocks(step, ++number, handout, width), std::back_inserter(blocks));
    return blocks;
}

} // namespace

WorksheetPages::WorksheetPages(const Worksheet& worksheet, Handout handout, QPageSize::PageSizeId paper)
    : m_size(QPageSize(paper).size(QPageSize::Inch) * unitsPerInch)
    , m_footer(handout == Handout::Key ? tr("Answer key · %1").arg(worksheet.label(true)) : worksheet.label(false))
{
    const BlockList blocks = allBlocks(worksheet, handout, m_size.width() - (2 * margin));
    double left = 0;
    for (std::size_t i = 0; i < blocks.size(); ++i) {
        const double height = blocks[i].size.height();
        if (height + (blocks[i].keepsNext ? blocks[i + 1].size.height() : 0) > left) {
            m_pages.emplace_back();
            left = m_size.height() - (2 * margin);
        }
        m_pages.back().push_back(blocks[i]);
        left -= height;
    }
}

void WorksheetPages::paint(QPainter& painter, int page) const
{
    painter.save();
    painter.setLayoutDirection(Qt::LeftToRight);
    const QRectF footer(margin, m_size.height() - margin, m_size.width() - (2 * margin), footerHeight);
    painter.translate(margin, margin);
    joined(Qt::Vertical, m_pages[page], 0).paint(painter);
    painter.translate(-margin, -margin);
    put(painter, footer, Qt::AlignLeft, m_footer, print(8), grey);
    put(painter, footer, Qt::AlignRight, tr("Page %1 of %2").arg(num(page + 1), num(count())), print(8), grey);
    painter.restore();
}

} // namespace lab
