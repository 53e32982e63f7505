#include "ui/plots/read_lines.h"

#include "core/base/ranking.h"
#include "core/explanation/explanation.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"

#include <QMouseEvent>
#include <QPainter>
#include <QPainterPath>
#include <ranges>

namespace lab {

ReadLines::Side ReadLines::sideOf(int count) const
{
    const double top = px(26);
    const double pitch = std::min((height() - top - px(6)) / count, 1.0 * px(84));
    return {top + ((height() - top - px(6) - (pitch * count)) / 2), pitch};
}

Words ReadLines::wordsAlong(const Snapshot& snapshot, Axis tokens) const
{
    const bool whole = snapshot.view.words && m_view.page().showsWords;
    return withSystemTurnFolded((whole ? wholeWordsOf : tokensAsWords)(snapshot.plan(), tokens), snapshot.folded());
}

void ReadLines::paint(QPainter& painter, const Snapshot& snapshot)
{
    constexpr int mostLines = 48; // more would be a smear, and slow
    const Entry entry = snapshot.plan().catalog.at(snapshot[Stage::Shares]);
    const Words rows = wordsAlong(snapshot, entry.rows);
    const Words columns = wordsAlong(snapshot, entry.cols);
    const Grid shares = sharesByWords(snapshot.grid(snapshot[Stage::Shares]), rows, columns, {});
    const Side readers = sideOf(shares.rows());
    const Side sources = sideOf(shares.cols());
    const int reader = wordWith(rows, snapshot.reader());
    const double labels = std::min(width() * 0.33, 1.0 * px(110));
    const double left = labels + px(7);
    const double right = width() - left;
    const double thickest = std::clamp(std::min(readers.pitch, sources.pitch) * 0.3, 2.5, 1.0 * px(11));

    const bool crowded = shares.cols() > usualAddends;
    const auto paintRow = [&](int row, int most, double opacity) {
        const auto shareOf = [&](int col) { return shares.rough(row, col); };
        const std::vector<int> cols = largestFirst(shares.cols(), most, shareOf);

        for (const int col : cols | std::views::reverse) {
            if (shareOf(col) < 0.002)
                continue;
            QPainterPath path({left, readers.y(row)});
            path.cubicTo(width() / 2.0, readers.y(row), width() / 2.0, sources.y(col), right, sources.y(col));
            // Qt draws a line many times faster if it is opaque and at most a pixel wide. So in a crowd lines are
            // tinted, not translucent, and a faint one gets darker, not wider.
            const double wide = std::max(thickest * shareOf(col), 0.8);
            const double drawn = crowded && row != reader ? std::min(wide, 1.0) : wide;
            const double strength = opacity * std::min(0.35 + (3 * shareOf(col)), 1.0) * std::min(wide / drawn, 2.5);
            QColor colour = theme().fullShare;
            colour.setAlphaF(static_cast<float>(strength));
            painter.strokePath(
                path, QPen(crowded ? mix(theme().card, colour, strength) : colour, drawn, Qt::SolidLine, Qt::FlatCap));
        }
        return QList<int>(cols.begin(), cols.end());
    };
    constexpr double faint = 0.16;
    const int stride = ((shares.rows() - 1) / mostLines) + 1;
    for (int row = 0; row < shares.rows(); row += stride) {
        if (row != reader)
            paintRow(row, crowded ? std::max(mostLines / shares.rows(), 1) : usualAddends, faint);
    }
    const QList<int> read = paintRow(reader, mostLines / 2, 1);

    painter.setFont(fontOf(px(13)));
    painter.setPen(theme().muted);
    const double firstLabel = std::min({readers.top, sources.top, readers.y(0) - px(7), sources.y(0) - px(7)});
    const QRectF heading(0, firstLabel - px(20), labels, px(18));
    painter.drawText(heading, Qt::AlignRight | Qt::AlignVCenter, tr("reader"));
    const double start = width() - std::max<double>(labels, painter.fontMetrics().horizontalAdvance(tr("reads from")));
    painter.drawText(heading.translated(start, 0), Qt::AlignVCenter | Qt::TextDontClip, tr("reads from"));
    paintLabels(painter, rows, {0, 0, labels, 0}, Qt::AlignRight, {reader});
    paintLabels(painter, columns, {width() - labels, 0, labels, 0}, Qt::AlignLeft, read);
}

/// Where not all labels fit, those in `first` come first.
void ReadLines::paintLabels(QPainter& painter, const Words& words, const QRectF& column, Qt::Alignment alignment,
                            const QList<int>& first) const
{
    const Side side = sideOf(static_cast<int>(words.size()));
    const int pixels = std::clamp(static_cast<int>(side.pitch * 0.6), px(13), px(16));
    QList<int> order = first;
    for (int index = 0; index < words.size(); ++index)
        order << index;

    QList<double> taken;
    for (const int index : order) {
        const double y = side.y(index);
        if (std::ranges::any_of(taken, [&](double other) { return std::abs(other - y) < pixels - 0.5; }))
            continue;
        const bool chosen = taken.isEmpty() && alignment == Qt::AlignRight;
        taken << y;
        const QString& label = words[index].label;
        const QFont::Weight weight = chosen ? QFont::DemiBold : QFont::Normal;
        const double fitting = pixels * column.width() / (textWidth(fontOf(pixels, weight), label) + 2);
        painter.setFont(fontOf(std::clamp(static_cast<int>(fitting), px(13), pixels), weight));
        painter.setPen(chosen ? theme().accentText : theme().text);
        writeText(painter, {column.left(), y - pixels, column.width(), 2.0 * pixels}, alignment, label, true);
    }
}

void ReadLines::mousePressEvent(QMouseEvent* event)
{
    const Snapshot* snapshot = ready();
    if (!snapshot)
        return;
    const MatrixId id = (*snapshot)[Stage::Shares];
    const bool onReaders = event->pos().x() < width() / 2;
    const Entry entry = snapshot->plan().catalog.at(id);
    const Words words = wordsAlong(*snapshot, onReaders ? entry.rows : entry.cols);
    const int count = static_cast<int>(words.size());
    const Side side = sideOf(count);
    const int index = std::clamp(static_cast<int>((event->position().y() - side.top) / side.pitch), 0, count - 1);
    const int token = words[index].tokens.first;
    m_view.select(onReaders ? results().largestShareIn(token) : Cell{id, snapshot->reader(), token});
}

} // namespace lab
