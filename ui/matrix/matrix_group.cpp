#include "ui/matrix/matrix_group.h"

#include "ui/matrix/coordinates_in_use.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"

#include <QPainter>

namespace lab {
namespace {

constexpr int mostUnits = 12; // a larger matrix takes no more room, and shrinks its own cells

/// The width of a figure's cells, in units of a usual cell.
Demand widthOf(const Figure& figure, int text)
{
    if (figure.cols() > 16 && !figure.colsAreWords)
        return {0, 5}; // too wide for numbers anyway
    const double units = std::clamp(figure.cols(), 1, mostUnits);
    if (figure.shading == Shading::Mask && figure.cols() > 4)
        return {0, std::max(units * 0.7, 4.0)};
    // Exponentials and totals can be long.
    const double largest = std::clamp(figure.grid.largest(), 1.0, 9999.0); // longer ones are written briefly
    const double digits = figure.shading == Shading::Plain ? std::log10(largest) : 0;
    const double stretch = std::max(1 + ((std::floor(digits) - 1) * 0.16), 1.0);
    if (figure.cols() == 1) // a single column also has to hold its title
        return {2.4 * text * stretch, 0.55 * stretch};
    return {0, units * (figure.cols() > 8 ? 1 : stretch)};
}

double heightUnits(const Figure& figure, int show)
{
    if ((show & Scrolls) != 0 || (figure.learned && figure.rows() > 16))
        return std::min(figure.rows(), 4);
    return std::clamp(figure.rows(), 1, mostUnits);
}

/// Room for numbers where rows have to be `leastRow` high, and for the labels of a few words. A view that scrolls shows
/// a whole number of rows.
QSizeF leastCellOf(const Figure& figure, int height, double leastRow)
{
    const auto forLabels = [](bool words, int count) { return words && count <= mostAlwaysLabelled ? px(13) : 0; };
    const double row = std::max<double>(leastRow, forLabels(figure.rowsAreWords, figure.rows()));
    return {1.0 * forLabels(figure.colsAreWords, figure.cols()),
            row > 0 ? height / std::max(std::floor(height / row), 1.0) : 0};
}

template <class Tracks>
Demand totalOf(const Tracks& tracks)
{
    Demand total;
    for (const auto& track : tracks)
        total = total + track.whole();
    return total;
}

template <class Track>
Track& grownTo(std::vector<Track>& tracks, int index)
{
    tracks.resize(std::max<std::size_t>(tracks.size(), index + 1));
    return tracks[index];
}

QFont signFont(const QString& sign, int text)
{
    if (sign == "·") // hard to see from the back of a room
        return fontOf(text * 2, QFont::Bold);
    return fontOf(sign.size() == 1 ? text * 3 / 2 : text + 1);
}

} // namespace

MatrixGroup::Items& MatrixGroup::Items::add(const Source& source, int show)
{
    m_items.push_back({m_row, m_col++, source, show});
    return *this;
}

MatrixGroup::Items& MatrixGroup::Items::sign(const QString& text)
{
    m_items.push_back({.row = m_row, .col = m_col++, .sign = text});
    return *this;
}

MatrixGroup::Items& MatrixGroup::Items::skip(int columns)
{
    m_col += columns;
    return *this;
}

MatrixGroup::Items& MatrixGroup::Items::nextRow()
{
    ++m_row;
    m_col = 0;
    return *this;
}

MatrixGroup::MatrixGroup(Workspace& workspace, int textPixels) : m_workspace(workspace), m_textPixels(textPixels)
{
}

int MatrixGroup::text() const
{
    return px(m_textPixels);
}

void MatrixGroup::present(const Items& items)
{
    m_items = items.all();
    const Snapshot& snapshot = *m_workspace.results.snapshot();
    for (Item& item : m_items) {
        if (item.source)
            foldSystemTurn(*item.source, snapshot);
    }
    if (snapshot.plan().model->isDesigned() && snapshot.view.page != matrixPage)
        narrowToCoordinatesInUse(m_items, snapshot);
    m_viewOf.clear();
    std::size_t used = 0;
    for (const Item& item : m_items) {
        if (item.source && used == m_views.size()) {
            auto* view = m_views.emplace_back(new MatrixView(m_workspace, this));
            connect(view, &MatrixView::moved, this, [this, view] { level(*view); });
        }
        m_viewOf.push_back(item.source ? m_views[used++] : nullptr);
        if (item.source)
            m_viewOf.back()->present(*item.source);
    }
    for (std::size_t index = 0; index < m_views.size(); ++index)
        m_views[index]->setVisible(index < used);
    arrange();
}

std::vector<MatrixGroup::Track> MatrixGroup::columns() const
{
    std::vector<Track> tracks;
    for (std::size_t index = 0; index < m_items.size(); ++index) {
        const Item& item = m_items[index];
        Track& track = grownTo(tracks, item.col);
        if (const MatrixView* view = m_viewOf[index]) {
            track.cells = Demand::larger(track.cells, widthOf(view->figure(), text()) + Demand{2 * Frame::margin});
            if ((item.show & RowLabels) != 0)
                track.labels = std::max(track.labels, rowLabelWidth(view->figure(), text()));
        } else {
            const double width = textWidth(signFont(item.sign, text()), item.sign.section(u'\n', 0, 0));
            track.cells = Demand::larger(track.cells, {width + 4, 0.06});
        }
    }
    return tracks;
}

std::vector<MatrixGroup::Track> MatrixGroup::rows(double cellWidth) const
{
    std::vector<Track> tracks;
    for (std::size_t index = 0; index < m_items.size(); ++index) {
        const Item& item = m_items[index];
        Track& track = grownTo(tracks, item.row);
        if (!m_viewOf[index])
            continue;
        const Figure& figure = m_viewOf[index]->figure();
        track.cells = Demand::larger(track.cells, {2 * Frame::margin, heightUnits(figure, item.show)});
        if ((item.show & NoTitle) == 0)
            track.title = text() + 7;
        if ((item.show & Legend) != 0)
            track.legend = text() + 6;
        if ((item.show & ColLabels) != 0) {
            const double own = widthOf(figure, text()).at(cellWidth) / std::max(figure.cols(), 1);
            track.labels = std::max(track.labels, colLabelHeight(figure, own, text()));
        }
    }
    return tracks;
}

double MatrixGroup::cellWidthIn(int width) const
{
    const bool wide = m_filling && !m_viewOf.empty() && m_viewOf.front()->figure().cols() > mostUnits;
    return std::min(widthDemand().unitIn(width), wide ? width : (m_filling ? 11 : 8.5) * text());
}

Demand MatrixGroup::widthDemand() const
{
    return totalOf(columns());
}

Demand MatrixGroup::heightDemand(int width) const
{
    return totalOf(rows(cellWidthIn(width)));
}

void MatrixGroup::arrange()
{
    const std::vector<Track> across = columns();
    const double cellWidth = cellWidthIn(width());
    const std::vector<Track> down = rows(cellWidth);
    const double cellHeight
        = std::min(totalOf(down).unitIn(height()), std::clamp(cellWidth, 2.4 * text(), (m_filling ? 7 : 4.6) * text()));

    // Spare width goes around the whole, and spare height evenly around the rows.
    const auto startsOf = [](const std::vector<Track>& tracks, double unit, double first, double gap) {
        std::vector<double> starts{first};
        for (const Track& track : tracks)
            starts.push_back(starts.back() + track.whole().at(unit) + gap);
        return starts;
    };
    const double gap = std::max(height() - totalOf(down).at(cellHeight), 0.0) / static_cast<double>(down.size() + 1);
    const double between = std::min(gap, 1.5 * text());
    const std::vector<double> xs = startsOf(across, cellWidth, (width() - totalOf(across).at(cellWidth)) / 2, 0);
    const std::vector<double> ys
        = startsOf(down, cellHeight, gap + ((gap - between) * (static_cast<double>(down.size()) - 1) / 2), between);

    const auto oldSigns = std::exchange(m_signs, {});
    for (std::size_t index = 0; index < m_items.size(); ++index) {
        const Item& item = m_items[index];
        const Track& column = across[item.col];
        const Track& row = down[item.row];
        const QPointF corner(xs[item.col] + column.labels, ys[item.row] + row.title + row.labels);
        MatrixView* view = m_viewOf[index];
        if (!view) {
            m_signs.emplace_back(QRectF(corner, QSizeF(column.cells.at(cellWidth), row.cells.at(cellHeight))),
                                 item.sign);
            continue;
        }
        const auto part = [&](Show show, int size) { return (item.show & show) != 0 ? size : 0; };
        const Frame frame{row.title - part(NoTitle, row.title), part(ColLabels, row.labels),
                          part(RowLabels, column.labels), part(Legend, row.legend), text()};
        const Figure& figure = view->figure();
        const bool fills = figure.rows() > heightUnits(figure, item.show);
        double tall = (fills ? row.cells.units : heightUnits(figure, item.show)) * cellHeight;
        double top = corner.y() + (((row.cells.units * cellHeight) - tall) / 2);
        if (fills && down.size() == 1) { // a long matrix can use all the height there is
            const double room = height() - row.whole().pixels;
            const bool alone = std::ranges::all_of(
                m_viewOf, [&](const MatrixView* other) { return !other || other->figure().shape == figure.shape; });
            const bool square = alone && figure.colsAreWords && figure.rows() == figure.cols();
            tall = square ? std::min(room, 1.25 * mostUnits * cellWidth) : room;
            top = row.title + row.labels + ((room - tall) / 2);
        }
        const int margins = 2 * Frame::margin;
        view->setGeometry(qRound(corner.x()) - frame.rowLabels, qRound(top) - frame.title - frame.colLabels,
                          qRound(widthOf(figure, text()).at(cellWidth)) + frame.rowLabels + margins,
                          qRound(tall) + frame.title + frame.colLabels + frame.legend + margins);
        view->setFrame(frame, leastCellOf(figure, qRound(tall), (item.show & Scrolls) != 0 ? 1.5 * text() : 0));
    }
    for (std::size_t index = 0; index < m_items.size(); ++index) { // each has just scrolled by itself
        if (m_viewOf[index] && (m_items[index].show & RowLabels) != 0)
            level(*m_viewOf[index]);
    }
    if (m_signs != oldSigns)
        update();
}

void MatrixGroup::level(const MatrixView& moved)
{
    const auto leaderOf = [&](std::size_t index) {
        while (index > 0 && (m_items[index].show & RowLabels) == 0 && m_items[index - 1].row == m_items[index].row)
            --index;
        return index;
    };
    const auto found = std::ranges::find(m_viewOf, &moved);
    for (std::size_t index = 0; found != m_viewOf.end() && index < m_items.size(); ++index) {
        MatrixView* view = m_viewOf[index];
        if (view && view != &moved && leaderOf(index) == leaderOf(found - m_viewOf.begin())
            && view->figure().rowLabels == moved.figure().rowLabels && !view->figure().learned)
            view->keepLevelWith(moved);
    }
}

void MatrixGroup::resizeEvent(QResizeEvent*)
{
    arrange();
}

void MatrixGroup::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.setPen(theme().muted);
    for (const auto& [rect, sign] : m_signs) {
        painter.setFont(signFont(sign, text()));
        painter.drawText(rect, Qt::AlignCenter | Qt::TextDontClip, sign);
    }
}

} // namespace lab
