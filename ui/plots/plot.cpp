#include "ui/plots/plot.h"

#include "ui/theme/text.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/dimming.h"

#include <QPainter>

namespace lab {

Plot::Plot(const Results& results, const QString& spokenName, QList<Stage> tells)
    : m_results(results)
    , m_tells(std::move(tells))
{
    setAccessibleName(spokenName);
    setAttribute(Qt::WA_OpaquePaintEvent);
    connect(&results, &Results::changed, this, qOverload<>(&QWidget::update));
}

const Snapshot* Plot::ready() const
{
    const Snapshot* snapshot = m_results.snapshot();
    const Grid shares = snapshot ? snapshot->grid((*snapshot)[Stage::Shares]) : Grid();
    return shares.rows() > 0 && shares.cols() > 0 && !tellsHidden() ? snapshot : nullptr;
}

bool Plot::tellsHidden() const
{
    const Snapshot* snapshot = m_results.snapshot();
    return snapshot && std::ranges::any_of(m_tells, [&](Stage stage) { return snapshot->hides(stage); });
}

void Plot::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.fillRect(rect(), theme().card);
    if (const Snapshot* snapshot = ready()) {
        painter.setRenderHint(QPainter::Antialiasing);
        painter.save();
        paint(painter, *snapshot);
        painter.restore();
        if (m_results.isStale())
            dim(painter, rect());
    } else if (tellsHidden()) {
        painter.setFont(fontOf(px(14)));
        painter.setPen(theme().muted);
        painter.drawText(rect(), Qt::AlignCenter | Qt::TextWordWrap,
                         tr("This picture appears once no number is hidden."));
    }
}

QPointF Axes::toPixels(QPointF point) const
{
    return {pixels.left() + ((point.x() - numbers.left()) / numbers.width() * pixels.width()),
            pixels.bottom() - ((point.y() - numbers.top()) / numbers.height() * pixels.height())};
}

QPointF Axes::toNumbers(QPointF point) const
{
    return {numbers.left() + ((point.x() - pixels.left()) / pixels.width() * numbers.width()),
            numbers.top() + ((pixels.bottom() - point.y()) / pixels.height() * numbers.height())};
}

QPointF Axes::toRoundNumbers(QPointF point) const
{
    const double step = niceStep(3 * numbers.width() / pixels.width());
    const auto snapped = [step](double value) { return roundDecimal(std::round(value / step) * step, 9); };
    return {snapped(toNumbers(point).x()), snapped(toNumbers(point).y())};
}

void Axes::paintGrid(QPainter& painter, double leastStepX) const
{
    painter.setFont(fontOf(px(13)));
    const auto eachLine = [&](double low, double high, double step, const auto& draw) {
        const bool canBeCounted = step > 0 && std::max(std::abs(low), std::abs(high)) / step < 1e15;
        if (pixels.isEmpty() || !canBeCounted)
            return;
        const NumberStyle style{.decimals = std::max(static_cast<int>(-std::floor(std::log10(step))), 0)};
        for (qint64 tick = std::llround(std::ceil(low / step)); static_cast<double>(tick) * step <= high; ++tick) {
            const double value = static_cast<double>(tick) * step;
            const QString text = step >= 1e4 ? QString::number(value, 'g', 4) : formatNumber(value, style);
            const auto [line, place, flags] = draw(value, textWidth(painter.font(), text));
            painter.setPen(tick == 0 ? theme().control : theme().border);
            painter.drawLine(line);
            painter.setPen(theme().muted);
            writeText(painter, QRectF(place, QSizeF(0, 0)), flags, text);
        }
    };
    eachLine(numbers.left(), numbers.right(), niceStep(std::max(numbers.width() * px(56) / pixels.width(), leastStepX)),
             [&](double value, double) {
                 const double x = toPixels({value, 0}).x();
                 return std::tuple{QLineF(x, pixels.top(), x, pixels.bottom()), QPointF(x, pixels.bottom() + 4),
                                   Qt::AlignHCenter | Qt::AlignTop};
             });
    eachLine(numbers.top(), numbers.bottom(),
             niceStep(numbers.height() * px(leastStepX > 0 ? 30 : 56) / pixels.height()),
             [&](double value, double width) {
                 const double y = toPixels({0, value}).y();
                 const double left = std::max(pixels.left(), width + 6); // a long number reaches into the plot
                 return std::tuple{QLineF(left, y, pixels.right(), y), QPointF(left - 6, y),
                                   Qt::AlignRight | Qt::AlignVCenter};
             });
}

} // namespace lab
