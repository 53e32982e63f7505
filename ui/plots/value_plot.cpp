#include "ui/plots/value_plot.h"

#include "core/base/ranking.h"
#include "core/base/text.h"
#include "core/explanation/explanation.h"
#include "core/explanation/words.h"
#include "ui/matrix/figure.h"
#include "ui/plots/points.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"
#include "ui/widgets/cached_mark.h"

#include <QMouseEvent>
#include <QPainter>

namespace lab {
namespace {

using enum Stage;

bool hidesOutput(const Snapshot& snapshot)
{
    return snapshot.hides(Output) || snapshot.hides(Shares);
}

QString outputName(const Snapshot& snapshot, int reader, bool besideArcs)
{
    const NumberStyle style{.decimals = snapshot.arithmetic().decimals};
    const Grid numbers = snapshot.grid(snapshot[Output]);
    const Axis readers = snapshot.plan().catalog.at(snapshot[Output]).rows;
    return numbers.cols() == 2
        ? tr("output (%1, %2)")
              .arg(formatNumber(numbers.at(reader, 0), style), formatNumber(numbers.at(reader, 1), style))
        : besideArcs ? tr("%1 here").arg(nameAt(snapshot.plan(), readers, reader))
                     : tr("output");
}

} // namespace

ValuePlot::ValuePlot(Workspace& workspace) : DragPlot(workspace, tr("The values and the output as points"), {V})
{
    setMouseTracking(true);
}

QPointF ValuePlot::pointOf(const Grid& outputs, int row) const
{
    const Table point = m_projection(outputs.row(row).roughTable());
    return {point(0, 0), point(0, 1)};
}

bool ValuePlot::project()
{
    const Snapshot* snapshot = ready();
    const Grid values = snapshot ? snapshot->grid((*snapshot)[V]) : Grid();
    if (values.isNull())
        return false;
    const bool still = workspace().document.isDragging() && values.cols() == m_values.cols();
    if (values != m_values || (m_heldStill && !still)) {
        const Table numbers = values.roughTable();
        m_projection = still ? m_projection : Projection::of(numbers);
        m_points = m_projection(numbers);
        m_values = values;
        m_heldStill = still;
    }
    if (still)
        return true;

    const QPointF output = hidesOutput(*snapshot) ? QPointF(m_points(0, 0), m_points(0, 1))
                                                  : pointOf(snapshot->grid((*snapshot)[Output]), snapshot->reader());
    const QPointF low(std::min(m_points.col(0).minCoeff(), output.x()),
                      std::min(m_points.col(1).minCoeff(), output.y()));
    const QPointF high(std::max(m_points.col(0).maxCoeff(), output.x()),
                       std::max(m_points.col(1).maxCoeff(), output.y()));
    m_axes.pixels = QRectF(rect()).adjusted(px(38), px(4), -px(10), -px(22));
    m_axes.pixels.setSize(m_axes.pixels.size().expandedTo(QSizeF(px(60), px(60))));

    // One unit is as long across as up, so that distances can be compared.
    const QSizeF inner = m_axes.pixels.size() - QSizeF(px(44), px(44));
    const double spread = std::max((high.x() - low.x()) / inner.width(), (high.y() - low.y()) / inner.height());
    const double farthest = std::max(high.manhattanLength(), low.manhattanLength());
    const double perPixel = spread > 1e-7 * (farthest + 1e-3) ? spread : std::max(farthest, 2.0) / inner.height();
    m_axes.numbers = QRectF(QPointF(), m_axes.pixels.size() * perPixel);
    m_axes.numbers.moveCenter((low + high) / 2);
    return true;
}

QString ValuePlot::hint()
{
    if (ready() && hidesOutput(*ready()))
        return tr("the output is hidden");
    if (!project() || isFlat())
        return {};
    return tr("projected from %n coordinate(s) · keeps %1% of the spread", nullptr, m_values.cols())
        .arg(qRound(100 * m_projection.kept));
}

QString ValuePlot::howTo()
{
    return project() && isFlat() ? tr("drag a value") : QString();
}

QPointF ValuePlot::pixelsOf(QPointF numbers)
{
    project();
    return m_axes.toPixels(numbers);
}

QPointF ValuePlot::pixelsOfValue(int index)
{
    project();
    return m_axes.toPixels({m_points(index, 0), m_points(index, 1)});
}

void ValuePlot::paint(QPainter& painter, const Snapshot& snapshot)
{
    if (!project())
        return;
    const Theme& t = theme();
    const int reader = snapshot.reader();
    const bool besideArcs = workspace().view.page().showsArcs;

    const bool secret = hidesOutput(snapshot); // then the points are all of one size, and nothing pulls
    const Table shares = snapshot.grid(snapshot[Shares]).row(reader).roughTable() * (secret ? 0 : 1);
    const Axis sources = snapshot.plan().catalog.at(snapshot[V]).rows;
    const QPointF result = pointOf(snapshot.grid(snapshot[Output]), reader);
    const Table gliding = m_glide.towards(Table{{result.x(), result.y()}}, results().isDragging());
    const QPointF output = m_axes.toPixels({gliding(0, 0), gliding(0, 1)});
    const auto isExcluded
        = [&, mask = snapshot.grid(snapshot[Mask])](int index) { return mask.rough(reader, index) == 0; };
    const auto place = [&](int index) { return m_axes.toPixels({m_points(index, 0), m_points(index, 1)}); };
    const auto radius
        = [&](int index) { return px(sources.size > 16 ? 2.5 : 6) + (px(8) * std::sqrt(shares(0, index))); };
    const std::vector<int> largest = largestFirst(shares.size(), sources.size > 16 ? 6 : 16, shares);

    if (isFlat() || !besideArcs) // beside the output's own numbers, projected ones mislead
        m_axes.paintGrid(painter);
    QColor pull = t.value;
    pull.setAlphaF(0.35F);
    for (const int index : largest) { // each value pulls the output by its share
        painter.setPen(QPen(pull, 1 + (px(9) * shares(0, index)), Qt::SolidLine, Qt::RoundCap));
        if (shares(0, index) > (sources.size > usualAddends ? 0.02 : 0))
            painter.drawLine(place(index), output);
    }

    Labeller labels(painter, m_axes.pixels.adjusted(-px(4), -px(4), px(10), 0), px(14));
    const auto paintValue = [&](QPainter& on, QPointF centre, double size, bool excluded) {
        paintPoint(on, centre, size, excluded ? t.muted : t.value, excluded);
    };
    std::map<std::pair<double, bool>, CachedMark> marks;
    for (int index = 0; index < sources.size; ++index) {
        const bool excluded = isExcluded(index);
        const double size = std::round(4 * radius(index)) / 4; // so that most points of a long text are alike
        const auto draw = [=](QPainter& on, QPointF centre) { paintValue(on, centre, size, excluded); };
        marks.try_emplace({size, excluded}, painter, sources.size, size + 1, draw).first->second.put(place(index));
    }
    for (const int index : largest)
        labels.avoid(place(index), radius(index));
    const Grid before = snapshot.view.compare && !secret ? snapshot.before(snapshot[Output]) : Grid();
    const bool moved = !before.isNull() && pointOf(before, reader) != result;
    const QPointF was = moved ? m_axes.toPixels(pointOf(before, reader)) : output;
    if (moved) {
        paintPoint(painter, was, px(6), t.output, true);
        labels.avoid(was, px(6));
    }
    if (!secret) {
        paintPoint(painter, output, px(7), t.output, false);
        labels.avoid(output, px(7));
        labels.write(output, px(10), outputName(snapshot, reader, besideArcs), t.output, QFont::DemiBold);
    }
    for (const int index : largest) {
        const QString label = labelAt(snapshot.plan(), sources, index);
        if (isExcluded(index))
            labels.write(place(index), radius(index), tr("%1, excluded").arg(label), t.muted, QFont::Normal);
        else if (besideArcs && index == reader && snapshot.view.head.stack != Stack::Cross
                 && snapshot.view.head.layer == 0)
            labels.write(place(index), radius(index), tr("%1 alone").arg(inQuotes(label)), t.value, QFont::Bold);
        else
            labels.write(place(index), radius(index), label, t.value, QFont::Bold);
    }
    if (moved)
        labels.write(was, px(6), tr("before"), t.output, QFont::Normal);
}

std::optional<int> ValuePlot::valueAt(QPointF point)
{
    std::optional<int> nearest;
    double distance = px(16);
    const Index count = project() ? m_points.rows() : 0;
    for (int index = 0; index < count; ++index) {
        const double away = QLineF(point, m_axes.toPixels({m_points(index, 0), m_points(index, 1)})).length();
        if (away < distance) {
            nearest = index;
            distance = away;
        }
    }
    return nearest;
}

void ValuePlot::mousePressEvent(QMouseEvent* event)
{
    const std::optional<int> index = valueAt(event->position());
    if (!index || event->button() != Qt::LeftButton)
        return;
    workspace().view.select({workspace().view->head[V], *index, 0});
    if (isFlat())
        beginDrag(*index);
}

void ValuePlot::mouseMoveEvent(QMouseEvent* event)
{
    const std::optional<int> index = dragged();
    if (!index) {
        setCursor(!valueAt(event->position()) ? Qt::ArrowCursor
                      : isFlat()              ? Qt::OpenHandCursor
                                              : Qt::PointingHandCursor);
        return;
    }
    const QPointF point = m_axes.toRoundNumbers(event->position());
    QList<Edit> edits;
    for (int col = 0; col < m_values.cols(); ++col)
        edits << Edit::ofCell({workspace().view->head[V], *index, col}, col == 0 ? point.x() : point.y());
    workspace().edit(edits);
}

} // namespace lab
