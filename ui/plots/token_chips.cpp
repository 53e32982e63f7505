#include "ui/plots/token_chips.h"

#include "core/base/text.h"
#include "core/explanation/words.h"
#include "ui/matrix/figure.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/dimming.h"

#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

namespace lab {
namespace {

int captionPixelsAt(int pixels)
{
    return std::max(px(13), pixels / 2);
}

int gapAt(int pixels)
{
    return pixels / 3;
}

int roomBesideScrollBar(int width)
{
    return width - px(12);
}

int widthAt(int pixels, const TokenChips::Chip& chip)
{
    const QFont small = fontOf(captionPixelsAt(pixels));
    int width = std::max(qCeil(textWidth(fontOf(pixels, QFont::DemiBold), chip.text)) + (pixels * 6 / 5), pixels * 3);
    for (const QString& caption : chip.share ? QStringList{TokenChips::tr("excluded")} : chip.captions)
        width = std::max(width, qCeil(textWidth(small, caption)) + (chip.captions.size() > 1 ? px(8) : 2));
    return width;
}

} // namespace

QList<TokenChips::Chip> chipsOf(const Tokens& tokens, const QString& text, int current, bool withPositions)
{
    QList<TokenChips::Chip> chips;
    for (const Token& token : tokens) {
        const bool unknown = token.id == unknownId;
        TokenChips::Chip chip{.text = labelOf(token, text),
                              .captions = {unknown             ? tr("untrained")
                                               : !token.added  ? tr("id %1").arg(token.id)
                                               : withPositions ? tr("id %1, added").arg(token.id)
                                                               : tr("added")},
                              .current = chips.size() == current,
                              .special = unknown || token.added};
        if (withPositions)
            chip.captions << tr("position %1").arg(chips.size());
        chip.tip = inQuotes(chip.text) + u'\n' + chip.captions.join(", ");
        chips << chip;
    }
    return chips;
}

QList<TokenChips::Chip> chipsOf(const Plan& plan, Stack stack, int current, bool withPositions)
{
    QList<TokenChips::Chip> chips = chipsOf(plan.tokensOf(stack), plan.textOf(stack), current, withPositions);
    for (qsizetype index = 0; index < chips.size() && withPositions; ++index)
        chips[index].captions.last() = tr("position %1").arg(plan.architecture().firstPosition + index);
    for (qsizetype index = 0; index < chips.size() && plan.model->isDesigned(); ++index) {
        if (chips[index].special) // it has no trained words either
            chips[index].tip = chips[index].captions.first() = tr("unknown");
    }
    return chips;
}

TokenChips::TokenChips(int largestPixels, Qt::Alignment singleLine)
    : m_largestPixels(largestPixels)
    , m_centred(singleLine.testFlag(Qt::AlignHCenter))
{
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setAccessibleName(tr("Tokens"));
    viewport()->setMouseTracking(true);
}

void TokenChips::present(const QList<Chip>& chips, bool stale)
{
    if (chips == m_chips && stale == m_stale)
        return;
    const int wasCurrent = currentIndex();
    const bool sameShape = std::ranges::equal(chips, m_chips, [](const Chip& a, const Chip& b) {
        return a.text == b.text && (a.share || a.captions == b.captions);
    });
    m_chips = chips;
    m_stale = stale;
    if (!sameShape)
        arrange();
    if (currentIndex() != wasCurrent && m_hovered < 0)
        showCurrent();
    viewport()->update();
}

void TokenChips::showCurrent()
{
    if (const int current = currentIndex();
        current >= 0 && (chipRect(current).top() < 0 || chipRect(current).top() + m_pitch > height()))
        verticalScrollBar()->setValue(m_rects[current].top() - 2);
}

bool TokenChips::fitInOneLine(int width) const
{
    const int smallest = px(13);
    int room = roomBesideScrollBar(width) + gapAt(smallest);
    return std::ranges::all_of(
        m_chips, [&](const Chip& chip) { return (room -= widthAt(smallest, chip) + gapAt(smallest)) >= 0; });
}

int TokenChips::flow(int pixels)
{
    m_pixels = pixels;
    const int room = roomBesideScrollBar(width());
    const int gap = gapAt(pixels);
    const int lines = m_chips.isEmpty() ? 0 : static_cast<int>(m_chips.first().captions.size());
    const int height = pixels * 11 / 5;
    const int pitch = height + (lines * (captionPixelsAt(m_pixels) + 5)) + gap + 2;

    m_pitch = pitch;
    m_rects.clear();
    QPoint at(2, 2);
    for (const Chip& chip : m_chips) {
        const int wide = std::min(widthAt(pixels, chip), room);
        if (at.x() + wide > room + 2)
            at = {2, at.y() + pitch};
        m_rects << QRect(at, QSize(wide, height));
        at.rx() += wide + gap;
    }
    const int total = at.y() + pitch - gap;
    const QPoint centring(m_centred && at.y() == 2 ? std::max(width() - at.x() + gap, 0) / 2 : 0,
                          std::max(this->height() - total, 0) / 2);
    for (QRect& rect : m_rects)
        rect.translate(centring);
    return total;
}

void TokenChips::arrange()
{
    const int smallest = px(13);
    int pixels = m_chips.size() > 60 ? smallest : px(m_largestPixels);
    int total = flow(pixels);
    const auto wrapsAFew = [&] { return m_chips.size() <= 4 && total > m_pitch + 2; };
    while ((total > height() || wrapsAFew()) && pixels > smallest)
        total = flow(pixels = std::max(pixels * 9 / 10, smallest));
    // Whole lines, so that the last place to scroll to cuts none at the top.
    verticalScrollBar()->setRange(
        0,
        total > height() && !m_rects.isEmpty()
            ? std::min(Blocks{total - height(), m_pitch}.count() * m_pitch, m_rects.last().top() - 2)
            : 0);
    verticalScrollBar()->setPageStep(std::max(height() / m_pitch, 1) * m_pitch);
    verticalScrollBar()->setSingleStep(m_pitch);
    showCurrent();
}

void TokenChips::resizeEvent(QResizeEvent*)
{
    arrange();
}

QRect TokenChips::chipRect(int index) const
{
    const int lines = (verticalScrollBar()->value() + (m_pitch / 2)) / m_pitch;
    return m_rects[index].translated(0, -lines * m_pitch);
}

bool TokenChips::isShown(int index) const
{
    const QRect rect = chipRect(index);
    return rect.top() >= 0 && (rect.bottom() < height() || rect.top() < m_pitch);
}

int TokenChips::indexAt(QPoint point) const
{
    for (int index = 0; index < m_rects.size(); ++index) {
        if (isShown(index) && chipRect(index).contains(point))
            return index;
    }
    return -1;
}

int TokenChips::currentIndex() const
{
    const auto found = std::ranges::find_if(m_chips, &Chip::current);
    return found == m_chips.end() ? -1 : static_cast<int>(found - m_chips.begin());
}

void TokenChips::paintChip(QPainter& painter, const Chip& chip, const QRect& rect) const
{
    const Theme& t = theme();
    const bool shaded = chip.share || chip.fill;
    const QColor fill = chip.fill      ? *chip.fill
        : chip.share && !chip.excluded ? shadeOf(Shading::Shares, *chip.share, 1)
        : chip.current && !chip.share  ? t.accentSoft
                                       : t.neutral;
    const QColor edge = chip.current ? (chip.fill        ? t.text
                                            : chip.share ? t.selection
                                                         : t.accentText)
        : chip.special               ? t.muted
                                     : t.border;
    const double thickness = chip.current && (shaded || hasFocus()) ? 2.5 : 1.2;
    painter.setPen(QPen(edge, thickness, chip.special ? Qt::DotLine : Qt::SolidLine));
    painter.setBrush(chip.excluded ? QBrush(t.faint, Qt::BDiagPattern) : QBrush(fill));
    painter.drawRoundedRect(rect, m_pixels * 0.45, m_pixels * 0.45);

    painter.setFont(fontOf(m_pixels, QFont::DemiBold));
    painter.setPen(textOn(fill));
    writeText(painter, rect.adjusted(4, 0, -4, 0), Qt::AlignCenter, chip.text, true);
    painter.setFont(fontOf(captionPixelsAt(m_pixels)));
    painter.setPen(t.muted);
    QRect line(rect.left(), rect.bottom() + 4, rect.width(), captionPixelsAt(m_pixels) + 5);
    for (const QString& caption : chip.captions) {
        if (line.bottom() <= height() + px(2))
            writeText(painter, line, Qt::AlignCenter, caption);
        line.translate(0, line.height());
    }
}

void TokenChips::paintEvent(QPaintEvent*)
{
    QPainter painter(viewport());
    painter.setRenderHint(QPainter::Antialiasing);
    for (int index = 0; index < m_chips.size(); ++index) {
        if (isShown(index))
            paintChip(painter, m_chips[index], chipRect(index));
    }
    if (m_stale)
        dim(painter, viewport()->rect());
}

void TokenChips::hover(int index)
{
    if (std::exchange(m_hovered, index) != index)
        Q_EMIT hovered(index);
}

bool TokenChips::viewportEvent(QEvent* event)
{
    if (event->type() == QEvent::Leave)
        hover(-1);
    if (event->type() != QEvent::ToolTip)
        return QAbstractScrollArea::viewportEvent(event);
    const auto* help = dynamic_cast<QHelpEvent*>(event);
    QToolTip::showText(help->globalPos(), plainTip(m_chips.value(indexAt(help->pos())).tip), this);
    return true;
}

void TokenChips::mousePressEvent(QMouseEvent* event)
{
    if (const int index = indexAt(event->pos()); index >= 0)
        Q_EMIT picked(index, event->modifiers().testFlag(Qt::ControlModifier));
}

void TokenChips::mouseMoveEvent(QMouseEvent* event)
{
    hover(indexAt(event->pos()));
}

void TokenChips::keyPressEvent(QKeyEvent* event)
{
    const int step = event->key() == Qt::Key_Right ? 1 : event->key() == Qt::Key_Left ? -1 : 0;
    if (step == 0 || m_chips.isEmpty())
        QAbstractScrollArea::keyPressEvent(event);
    else
        Q_EMIT picked(std::clamp(currentIndex() + step, 0, static_cast<int>(m_chips.size()) - 1), false);
}

} // namespace lab
