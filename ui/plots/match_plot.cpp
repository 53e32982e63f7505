#include "ui/plots/match_plot.h"

#include "core/base/ranking.h"
#include "core/explanation/explanation.h"
#include "core/explanation/words.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace lab {

Table MatchPlot::products() const
{
    const Snapshot* snapshot = ready();
    if (!snapshot || !snapshot->has(Stage::Dots))
        return {};
    if (m_byPairs) {
        const std::optional<PairedVectors> vectors = vectorsInFocus(snapshot);
        return vectors ? Table(vectors->products()) : Table();
    }
    const std::vector<MatrixId> operands = snapshot->plan().catalog.at((*snapshot)[Stage::Dots]).operands;
    const Grid keys = snapshot->grid(operands[1]);
    return snapshot->grid(operands[0])
        .row(snapshot->reader())
        .table()
        .cwiseProduct(keys.row(snapshot->source()).table());
}

void MatchPlot::paint(QPainter& painter, const Snapshot& snapshot)
{
    const Table values = products();
    if (values.size() == 0)
        return;
    const double high = std::max(values.maxCoeff(), 1e-9);
    const double low = std::min(values.minCoeff(), 0.0);
    const Axes axes{{0, low, 1.0 * static_cast<double>(values.size()), high - low},
                    QRectF(rect()).adjusted(0, 2, 0, -px(17))};
    const double zero = axes.toPixels({0, 0}).y();
    for (int i = 0; i < values.size(); ++i) {
        const QRectF bar
            = QRectF(axes.toPixels({i + 0.1, values(0, i)}), QPointF(axes.toPixels({i + 0.9, 0}).x(), zero))
                  .normalized();
        if (m_byPairs && i == std::min<Index>(snapshot.view.pair, values.size() - 1))
            painter.fillRect(QRectF(axes.toPixels({1.0 * i, high}), axes.toPixels({i + 1.0, low})), theme().highlight);
        painter.fillRect(bar, values(0, i) < 0 ? theme().negative : theme().positive);
    }
    painter.fillRect(QRectF(0, zero, width(), 1), theme().control);

    // The largest are named, wherever there is room.
    painter.setFont(fontOf(px(13)));
    painter.setPen(theme().text);
    QList<QRectF> taken;
    for (const int i : largestFirst(values.size(), usualAddends, [&](int at) { return std::abs(values(0, at)); })) {
        const QString text = labelAt(snapshot.plan(), {Axis::Coordinates, static_cast<int>(values.size())}, i) + ": "
            + formatNumber(values(0, i), {.decimals = 2});
        const double wide = textWidth(painter.font(), text) + px(8);
        const QRectF box(std::clamp(axes.toPixels({i + 0.5, 0}).x() - (wide / 2), 0.0, std::max(width() - wide, 0.0)),
                         height() - px(16), wide, px(16));
        if (std::ranges::none_of(taken, [&](const QRectF& other) { return other.intersects(box); })) {
            writeText(painter, box, Qt::AlignCenter, text);
            taken << box;
        }
    }
}

void MatchPlot::mousePressEvent(QMouseEvent* event)
{
    const Index count = products().size();
    const auto bar = static_cast<int>(event->pos().x() * count / width());
    if (count > 0 && m_byPairs) {
        m_view.change([bar](View& view) { view.pair = bar; });
    } else if (count > 0) {
        const MatrixId queries = ready()->plan().catalog.at((*ready())[Stage::Dots]).operands[0];
        m_view.select({queries, ready()->reader(), bar});
    }
}

} // namespace lab
