#include "ui/sentence/arc_view.h"

#include "core/base/ranking.h"
#include "ui/matrix/figure.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"
#include "ui/widgets/dimming.h"

#include <QKeyEvent>
#include <ranges>

namespace lab {
namespace {

constexpr int smallestWords = 15;
constexpr int largestWords = 38;

int captionSize(int wordPixels)
{
    return std::max(px(13), wordPixels * 4 / 9);
}

/// Side by side from 0, with the gap after the last. Their widths don't depend on any share.
QList<QRectF> wordsInLine(const Reading& reading, int pixels)
{
    const double least = textWidth(fontOf(captionSize(pixels), QFont::Bold), "<.00");
    QList<QRectF> rects;
    double left = 0;
    for (qsizetype index = 0; index < reading.items.size(); ++index) {
        const Reading::Item& item = reading.items[index];
        if (index > 0 && item.isRead != reading.items[index - 1].isRead)
            left += 1.5 * pixels; // between two texts
        const double wide = textWidth(fontOf(pixels, QFont::DemiBold), item.word.label) + (0.8 * pixels);
        rects << QRectF(left, 0, std::max({wide, least, 1.4 * pixels}), 1.55 * pixels);
        left = rects.last().right() + (0.3 * pixels);
    }
    return rects;
}

} // namespace

ArcView::ArcView(const Results& results) : m_results(results)
{
    setObjectName("arcs");
    setAccessibleName(tr("The sentence, with arcs from the reader"));
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
}

bool ArcView::fitsInOneLine(const Reading& reading, int width)
{
    return reading.items.size() <= width / px(smallestWords)
        && wordsInLine(reading, px(smallestWords)).last().right() <= width - px(8);
}

void ArcView::present(const Reading& reading, bool waiting)
{
    m_lateness.setWaiting(waiting);
    const auto label = [](const Reading::Item& item) { return item.word.label; };
    const bool sameText = std::ranges::equal(reading.items, m_reading.items, {}, label, label);
    m_newText = m_newText || !sameText;
    if (!sameText || reading.reader != m_reading.reader)
        m_chosen = -1;
    m_reading = reading;
    QStringList spoken;
    for (const Reading::Item& item : reading.items)
        spoken << item.word.label + u' ' + item.caption;
    setAccessibleDescription(spoken.join(", "));
    update();
}

ArcView::Line ArcView::layOut() const
{
    Line line{std::clamp(height() / 5, px(smallestWords), px(largestWords))};
    line.words = wordsInLine(m_reading, line.pixels);
    while (line.pixels > px(smallestWords) && line.words.last().right() > width() - px(8))
        line.words = wordsInLine(m_reading, --line.pixels);
    // A few words stand further apart, which leaves room for their arcs.
    const double spare = std::clamp(
        ((0.6 * width()) - line.words.last().right()) / static_cast<double>(line.words.size()), 0.0, 1.5 * line.pixels);
    for (int index = 0; index < line.words.size(); ++index)
        line.words[index].translate(index * spare, 0);
    const QPointF corner((width() - line.words.last().right()) / 2,
                         height() - line.words.last().height() - (1.6 * captionSize(line.pixels)));
    for (QRectF& rect : line.words)
        rect.translate(corner);
    return line;
}

/// Half an ellipse, higher for a farther word; a loop where the word is the reader.
QPainterPath ArcView::arcTo(const Line& line, int index, double readerX, double strength)
{
    const double ground = line.words[index].top();
    const double target = line.words[index].center().x();
    const double farthest
        = std::max({readerX - line.words.first().center().x(), line.words.last().center().x() - readerX, 1.0});
    const double away = std::abs(target - readerX);
    const double loop = std::max(1 - (away / line.pixels), 0.0) * line.pixels;
    const double foot = (0.13 + (0.5 * strength)) * loop; // a thick loop keeps its hole
    const double tall = (ground - px(16)) * (0.45 + (0.55 * away / farthest));
    const double start = readerX + std::clamp(target - readerX, -0.55 * line.pixels, 0.55 * line.pixels) - foot;
    const double end = target + foot;
    const double top = ground - (tall * 4 / 3);
    QPainterPath path({start, ground});
    path.cubicTo(start - (0.6 * loop), top, end + (0.6 * loop), top, end, ground);
    return path;
}

QPointF ArcView::peakOf(int index) const
{
    const Line line = layOut();
    return arcTo(line, index, line.words[m_reading.reader].center().x()).pointAtPercent(0.5);
}

double ArcView::thicknessOf(double strength) const
{
    return std::max(strength * std::min<double>(px(24), height() / 7.0), 1.0);
}

int ArcView::chosen() const
{
    return m_reading.items.value(m_chosen).hasArc() ? m_chosen : m_reading.mainLink();
}

QString ArcView::buttonText(int index) const
{
    return m_reading.items[index].link == Reading::Cut ? tr("Restore this link") : tr("Cut this link");
}

QRectF ArcView::buttonRect(int index, QPointF peak) const
{
    QRectF rect(0, 0, textWidth(fontOf(px(14), QFont::DemiBold), buttonText(index)) + px(22), px(28));
    rect.moveCenter(peak);
    rect.moveLeft(std::max(std::min(rect.left(), width() - rect.width() - 2), 2.0));
    return rect;
}

void ArcView::paintArc(QPainter& painter, const QPainterPath& path, int index, double strength) const
{
    const Theme& t = theme();
    const Reading::Item& item = m_reading.items[index];
    if (item.link == Reading::Cut)
        painter.strokePath(path, QPen(t.editMark, px(2), Qt::DashLine));
    if (item.rests && item.link == Reading::Open)
        painter.strokePath(path, QPen(t.faint, 1));
    else if (item.link == Reading::Open || strength > 0.01) // one that has been cut wanes
        painter.strokePath(
            path,
            QPen(mix(t.card, t.fullShare, 0.3 + (0.65 * strength)), thicknessOf(strength), Qt::SolidLine, Qt::FlatCap));
}

void ArcView::paintWord(QPainter& painter, const Line& line, int index, double strength) const
{
    const Theme& t = theme();
    const Reading::Item& item = m_reading.items[index];
    const QRectF& rect = line.words[index];
    const QColor fill = strength > 0 ? shadeOf(Shading::Shares, strength, 1) : t.neutral;
    const double radius = 0.3 * line.pixels;
    painter.setPen(index == m_reading.reader ? QPen(t.selection, px(3))
                       : item.unknown        ? QPen(t.muted, 1.5, Qt::DotLine)
                                             : QPen(t.border));
    painter.setBrush(item.link == Reading::Excluded ? QBrush(t.control, Qt::BDiagPattern) : QBrush(fill));
    painter.drawRoundedRect(rect, radius, radius);
    painter.setFont(fontOf(line.pixels, QFont::DemiBold));
    painter.setPen(item.link == Reading::Excluded || item.rests ? t.muted : textOn(fill));
    writeText(painter, rect, Qt::AlignCenter, item.word.label);

    const bool large = (m_reading.range < 1 && index == m_reading.mainLink()) || item.link == Reading::Cut
        || (!item.rests && item.share >= 0.15);
    const int pixels = captionSize(line.pixels);
    painter.setFont(fontOf(pixels, large ? QFont::Bold : QFont::Normal));
    painter.setPen(item.link == Reading::Cut ? t.error : large ? t.accentText : t.muted);
    writeText(painter, {rect.left(), rect.bottom(), rect.width(), 1.7 * pixels}, Qt::AlignCenter, item.caption);
}

void ArcView::paintButton(QPainter& painter, int index, QPointF peak) const
{
    const Theme& t = theme();
    const QRectF rect = buttonRect(index, peak);
    painter.setPen(hasFocus() && index == m_chosen ? QPen(t.selection, 2) : QPen(t.accentText, 1.3));
    painter.setBrush(t.card);
    painter.drawRoundedRect(rect, rect.height() / 2, rect.height() / 2);
    painter.setFont(fontOf(px(14), QFont::DemiBold));
    painter.setPen(t.accentText);
    writeText(painter, rect, Qt::AlignCenter, buttonText(index));
}

void ArcView::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.fillRect(rect(), theme().card);
    const int count = static_cast<int>(m_reading.items.size());
    if (count == 0)
        return;
    painter.setRenderHint(QPainter::Antialiasing);
    const Line line = layOut();

    Table target(1, count + 1);
    for (int index = 0; index < count; ++index)
        target(0, index) = m_reading.strengthOf(index);
    target(0, count) = m_reading.reader;
    const bool hides = m_results.snapshot() && !m_results.snapshot()->hidden().isEmpty();
    const Table now = m_glide.towards(target, std::exchange(m_newText, false) || m_results.isDragging() || hides);
    const int before = static_cast<int>(now(0, count));
    const double readerX = std::lerp(line.words[before].center().x(),
                                     line.words[std::min(before + 1, count - 1)].center().x(), now(0, count) - before);

    const std::vector<int> thickestFirst = largestFirst(count, count, now);
    for (const int index : thickestFirst | std::views::reverse) {
        if (m_reading.items[index].hasArc())
            paintArc(painter, arcTo(line, index, readerX, now(0, index)), index, now(0, index));
    }
    if (const int own = m_reading.reader; now(0, own) > 0.5 && m_reading.range == 1 && chosen() != own
        && (chosen() < 0 || std::abs(chosen() - own) > 2)) { // or the button would cover it
        const QPointF peak = arcTo(line, own, readerX).pointAtPercent(0.5) - QPointF(0, thicknessOf(now(0, own)) / 2);
        painter.setFont(fontOf(px(14), QFont::DemiBold));
        painter.setPen(theme().accentText);
        writeText(painter, {peak, peak}, Qt::AlignHCenter | Qt::AlignBottom, tr("reads itself"));
    }
    for (int index = 0; index < count; ++index)
        paintWord(painter, line, index, now(0, index));
    if (const int index = chosen(); index >= 0 && !isInPicture(*this))
        paintButton(painter, index, arcTo(line, index, readerX).pointAtPercent(0.5));
    if (m_results.isStale() || m_lateness.isLate())
        dim(painter, rect());
}

int ArcView::wordAt(QPointF point) const
{
    const QList<QRectF> words = layOut().words;
    const auto found = std::ranges::find_if(
        words, [&](const QRectF& rect) { return rect.adjusted(0, 0, 0, height()).contains(point); });
    return found == words.end() ? -1 : static_cast<int>(found - words.begin());
}

int ArcView::arcAt(QPointF point) const
{
    if (const int index = chosen(); index >= 0 && buttonRect(index, peakOf(index)).contains(point))
        return index;
    const Line line = layOut();
    int nearest = -1;
    double least = px(9);
    for (int index = 0; index < m_reading.items.size(); ++index) {
        const Reading::Item& item = m_reading.items[index];
        const QPainterPath path
            = arcTo(line, index, line.words[m_reading.reader].center().x(), m_reading.strengthOf(index));
        const int samples = item.hasArc() ? qCeil(path.length() / px(6)) : 0;
        for (int sample = 0; sample < samples; ++sample) {
            const double away = QLineF(point, path.pointAtPercent(1.0 * sample / samples)).length()
                - (thicknessOf(m_reading.strengthOf(index)) / 2);
            nearest = away < least ? index : nearest;
            least = std::min(away, least);
        }
    }
    return nearest;
}

void ArcView::choose(int index)
{
    if (std::exchange(m_chosen, index) != index)
        update();
}

void ArcView::mousePressEvent(QMouseEvent* event)
{
    if (event->button() != Qt::LeftButton || m_reading.items.isEmpty())
        return;
    if (const int word = wordAt(event->position()); word >= 0) {
        Q_EMIT wordPicked(word);
    } else if (const int arc = arcAt(event->position()); arc >= 0) {
        choose(arc);
        Q_EMIT arcPicked(arc);
    }
}

void ArcView::mouseMoveEvent(QMouseEvent* event)
{
    if (m_reading.items.isEmpty())
        return;
    const bool onWord = wordAt(event->position()) >= 0;
    choose(onWord ? -1 : arcAt(event->position()));
    setCursor(onWord || m_chosen >= 0 ? Qt::PointingHandCursor : Qt::ArrowCursor);
}

void ArcView::leaveEvent(QEvent*)
{
    choose(-1);
}

void ArcView::keyPressEvent(QKeyEvent* event)
{
    const int count = static_cast<int>(m_reading.items.size());
    const int key = event->key();
    if (key == Qt::Key_Left || key == Qt::Key_Right) {
        if (const int next = m_reading.reader + (key == Qt::Key_Left ? -1 : 1);
            next >= 0 && next < count && m_reading.items[next].reads)
            Q_EMIT wordPicked(next);
    } else if ((key == Qt::Key_Up || key == Qt::Key_Down)
               && std::ranges::any_of(m_reading.items, &Reading::Item::hasArc)) {
        int next = std::max(chosen(), 0);
        for (bool moved = false; !moved; moved = m_reading.items[next].hasArc())
            next = (next + count + (key == Qt::Key_Up ? -1 : 1)) % count;
        choose(next);
    } else if ((key == Qt::Key_Space || key == Qt::Key_Return) && chosen() >= 0) {
        choose(chosen());
        Q_EMIT arcPicked(m_chosen);
    } else {
        QWidget::keyPressEvent(event);
    }
}

} // namespace lab
