#include "ui/plots/spread_plots.h"

#include "ui/matrix/figure.h"
#include "ui/plots/plot.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace lab {

SpreadCurves::SpreadCurves()
{
    setAccessibleName(tr("The standard deviation of the scores against d"));
}

void SpreadCurves::present(std::shared_ptr<const Spread> spread, int size)
{
    m_spread = std::move(spread);
    m_size = size;
    update();
}

Axes SpreadCurves::axes() const
{
    return {{0, 0, Spread::largestSize, 1.12 * std::sqrt(Spread::largestSize)},
            QRectF(rect()).adjusted(px(30), px(6), -px(14), -px(38))};
}

void SpreadCurves::paintEvent(QPaintEvent*)
{
    if (!m_spread)
        return;
    const Theme& t = theme();
    const Axes plot = axes();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    plot.paintGrid(painter, 1);
    painter.setFont(fontOf(px(13)));
    painter.setPen(t.muted);
    writeText(painter, rect(), Qt::AlignHCenter | Qt::AlignBottom, tr("head size d"));

    double keyY = plot.pixels.top() + px(12);
    const auto draw = [&](const QString& name, const QPen& pen, const std::function<double(int)>& height) {
        QPolygonF curve;
        for (int size = 1; size <= Spread::largestSize; ++size)
            curve << plot.toPixels({1.0 * size, height(size)});
        const double left = plot.pixels.left() + px(10);
        painter.setPen(pen);
        painter.drawPolyline(curve);
        painter.drawLine(QLineF(left, keyY, left + px(22), keyY));
        painter.setBrush(pen.color());
        if (pen.style() == Qt::SolidLine)
            painter.drawEllipse(curve[m_size - 1], px(4), px(4));
        painter.setPen(t.text);
        writeText(painter, QRectF(left + px(30), keyY, 0, 0), Qt::AlignLeft | Qt::AlignVCenter,
                  name + ": " + formatNumber(height(m_size), {.decimals = 2}));
        keyY += px(20);
    };
    painter.setFont(fontOf(px(14), QFont::Medium));
    draw(tr("without ÷ √d"), QPen(t.output, px(2)), [&](int size) { return m_spread->deviation(size, false); });
    draw(tr("with ÷ √d"), QPen(t.query, px(2)), [&](int size) { return m_spread->deviation(size, true); });
    draw(tr("√d itself"), QPen(t.muted, 1, Qt::DashLine), [](int size) { return std::sqrt(size); });
}

void SpreadCurves::mousePressEvent(QMouseEvent* event)
{
    Q_EMIT sizePicked(qRound(axes().toNumbers(event->position()).x()));
}

void SpreadCurves::mouseMoveEvent(QMouseEvent* event)
{
    mousePressEvent(event);
}

ShareColumns::ShareColumns(const QString& name, const QString& spokenName)
{
    setObjectName(name);
    setAccessibleName(spokenName);
}

void ShareColumns::present(const Table& scores, const Table& shares)
{
    m_scores = scores;
    m_shares = shares;
    update();
}

void ShareColumns::paintEvent(QPaintEvent*)
{
    if (m_shares.size() == 0)
        return;
    const Theme& t = theme();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(fontOf(px(13)));
    const int line = px(20);
    const QRectF bars = QRectF(rect()).adjusted(px(46), line, 0, -line);
    const double wide = bars.width() / static_cast<double>(m_shares.cols());
    painter.setPen(t.muted);
    writeText(painter, QRectF(px(4), bars.bottom() - line, 0, line), Qt::AlignLeft | Qt::AlignVCenter, tr("share"));
    writeText(painter, QRectF(px(4), bars.bottom(), 0, line), Qt::AlignLeft | Qt::AlignVCenter, tr("score"));
    painter.setPen(t.control);
    painter.drawLine(bars.bottomLeft(), bars.bottomRight());

    for (int key = 0; key < m_shares.cols(); ++key) {
        const double share = m_shares(0, key);
        const double left = bars.left() + (key * wide);
        const double top = bars.bottom() - (share * bars.height());
        painter.fillRect(QRectF(left + px(4), top, wide - px(8), bars.bottom() - top),
                         shadeOf(Shading::Shares, 0.35 + (0.65 * share), 1));
        painter.setPen(t.text);
        writeText(painter, QRectF(left, top - line, wide, line), Qt::AlignCenter,
                  formatNumber(share, {.decimals = 2, .share = true}));
        painter.setPen(t.muted);
        writeText(painter, QRectF(left, bars.bottom(), wide, line), Qt::AlignCenter,
                  formatNumber(m_scores(0, key), {.decimals = 1}));
    }
}

} // namespace lab
