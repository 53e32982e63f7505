#include "ui/sentence/meaning_plot.h"

#include "core/base/ranking.h"
#include "core/base/text.h"
#include "core/explanation/words.h"
#include "ui/plots/points.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"

#include <QMouseEvent>

namespace lab {
namespace {

/// The two coordinates that say most about the reader: its own, and then those that it takes on.
struct Plane {
    int across = 0;
    int up = 1;

    static Plane of(const Snapshot& snapshot)
    {
        const Grid values = snapshot.grid(snapshot[Stage::V]);
        const Grid outputs = snapshot.grid(snapshot[Stage::Output]);
        const int reader = snapshot.reader();
        const std::vector<int> largest = largestFirst(values.cols(), 2, [&](int col) {
            return std::abs(values.rough(reader, col)) + (1e-3 * std::abs(outputs.rough(reader, col)));
        });
        return {std::ranges::min(largest), std::ranges::max(largest)};
    }

    QPointF pointOf(const Grid& numbers, int row) const { return {numbers.rough(row, across), numbers.rough(row, up)}; }
};

struct Landmark {
    QString words;
    QPointF point;
};

/// The first few words of the vocabulary that lie on one axis, and where their value is.
std::optional<Landmark> landmarkOn(int coordinate, const Plane& plane, const Snapshot& snapshot)
{
    const Grid table = snapshot.grid(snapshot[Stage::EmbeddingTable]);
    const Grid weights = snapshot.grid(snapshot[Stage::Wv]);
    if (table.isNull() || weights.isNull() || snapshot.hides(Stage::Wv))
        return std::nullopt;
    QStringList words;
    for (int id = 0; id < table.rows() && words.size() < 3; ++id) {
        if (table.rough(id, coordinate) == 1 && table.row(id).roughTable().squaredNorm() == 1)
            words << snapshot.plan().model->tokenizer->textOf(id);
    }
    return Landmark{words.join(", "), plane.pointOf(weights, coordinate)};
}

void paintNamedAxes(QPainter& painter, const Axes& axes, const QString& across, const QString& up)
{
    const QPointF origin = axes.toPixels({0, 0});
    painter.setPen(QPen(theme().control, 1.5));
    painter.drawLine(QLineF(axes.pixels.left(), origin.y(), axes.pixels.right(), origin.y()));
    painter.drawLine(QLineF(origin.x(), axes.pixels.top(), origin.x(), axes.pixels.bottom()));
    painter.setFont(fontOf(px(14), QFont::Medium));
    painter.setPen(theme().muted);
    writeText(painter, {axes.pixels.bottomLeft(), QSizeF(axes.pixels.width() / 2, px(24))}, Qt::AlignCenter,
              tr("more about %1 →").arg(across));
    painter.save();
    painter.translate(axes.pixels.bottomLeft());
    painter.rotate(-90);
    writeText(painter, {0, -1.0 * px(28), axes.pixels.height(), 1.0 * px(22)}, Qt::AlignCenter, up + " →");
    painter.restore();
}

void paintMove(QPainter& painter, QPointF from, QPointF to)
{
    const double length = QLineF(from, to).length();
    if (length < px(30))
        return;
    const QPointF unit = (to - from) / length * themeZoom();
    const QPointF tip = to - (11 * unit);
    const QPointF aside(-unit.y(), unit.x());
    painter.setPen(QPen(theme().output, px(3), Qt::SolidLine, Qt::FlatCap));
    painter.drawLine(from + (11 * unit), tip - (10 * unit));
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme().output);
    painter.drawPolygon(QPolygonF({tip, tip - (13 * unit) + (7 * aside), tip - (13 * unit) - (7 * aside)}));
}

} // namespace

MeaningPlot::MeaningPlot(const Results& results, ViewState& view)
    : Plot(results, tr("Where the word’s meaning moves"), {Stage::V, Stage::Shares, Stage::Output})
    , m_view(view)
{
    setObjectName("meaning");
    connect(&results, &Results::changed, this, [this] {
        const auto [lead, meaning] = verdict();
        setAccessibleDescription(lead + u' ' + meaning);
    });
}

std::pair<QString, QString> MeaningPlot::verdict() const
{
    constexpr double clearLead = 1.25;
    const Snapshot* snapshot = ready();
    if (!snapshot || !snapshot->plan().model->isDesigned())
        return {};
    const Plan& plan = snapshot->plan();
    const int reader = snapshot->reader();
    const QString who = inQuotes(plan.first[reader].text, 16);
    const auto senses = plan.model->senses.find(plan.first[reader].id);
    const bool neutral = snapshot->grid((*snapshot)[Stage::V]).row(reader).largest() == 0;
    if (senses == plan.model->senses.end())
        return {plan.first[reader].id == unknownId ? tr("%1 is not in the vocabulary, so it is neutral.").arg(who)
                    : neutral                      ? tr("%1 is neutral: it has no topic of its own.").arg(who)
                                                   : tr("%1 has only one sense in this model.").arg(who),
                {}};
    const Grid outputs = snapshot->grid((*snapshot)[Stage::Output]);
    const auto strength = [&](const Sense& sense) { return outputs.rough(reader, sense.coordinate); };
    const auto [weaker, stronger] = std::ranges::minmax(senses->second, {}, strength);
    if (strength(stronger) > std::max(clearLead * strength(weaker), 0.0))
        return {tr("Here %1 means").arg(who), stronger.meaning};
    return {tr("Here %1 could mean either").arg(who),
            tr("%1, or %2").arg(senses->second[0].meaning, senses->second[1].meaning)};
}

QRectF MeaningPlot::paintVerdict(QPainter& painter) const
{
    const auto [lead, meaning] = verdict();
    constexpr int flags = Qt::AlignRight | Qt::TextWordWrap;
    const QRectF room(width() * 0.46, 0, (width() * 0.54) - px(4), height());
    QRectF first;
    QRectF second;
    painter.setFont(fontOf(px(14)));
    painter.setPen(theme().muted);
    painter.drawText(room, flags, lead, &first);
    const QFont large = fontOf(px(21), QFont::Bold);
    painter.setFont(textWidth(large, meaning) < room.width() ? large : fontOf(px(15), QFont::Bold));
    painter.setPen(theme().output);
    painter.drawText(room.adjusted(0, first.height(), 0, 0), flags, meaning, &second);
    return first | second;
}

void MeaningPlot::paint(QPainter& painter, const Snapshot& snapshot)
{
    using enum Stage;
    constexpr double leastPull = 0.03;
    const Plan& plan = snapshot.plan();
    if (!plan.model->isDesigned())
        return;
    const Theme& t = theme();
    const int reader = snapshot.reader();
    const Plane plane = Plane::of(snapshot);
    const Grid values = snapshot.grid(snapshot[V]);
    const Grid shares = snapshot.grid(snapshot[Shares]);
    const Grid mask = snapshot.grid(snapshot[Mask]);
    const QPointF alone = plane.pointOf(values, reader);
    const QPointF here = plane.pointOf(snapshot.grid(snapshot[Output]), reader);

    // Words of one topic lie on one point, and so share a label.
    QList<std::pair<int, QStringList>> others;
    QPolygonF all({{0, 0}, {1, 1}, alone, here});
    for (const int col : largestFirst(shares.cols(), 24, [&](int at) { return shares.rough(reader, at); })) {
        const QPointF point = plane.pointOf(values, col);
        if (col == reader || point.isNull() || point == alone
            || (mask.rough(reader, col) != 0 && shares.rough(reader, col) < leastPull))
            continue;
        const auto same
            = std::ranges::find(others, point, [&](const auto& other) { return plane.pointOf(values, other.first); });
        const QString& text = plan.first[col].text;
        (same == others.end() ? others.emplace_back(col, QStringList()) : *same).second
            << (mask.rough(reader, col) == 0 ? tr("%1 (not read)").arg(text) : text);
        all << point;
    }
    const QRectF bounds = all.boundingRect();
    const Axes axes{bounds.adjusted(0, 0, 0.1 * bounds.width(), 0.06 * bounds.height()),
                    QRectF(rect()).adjusted(px(34), px(4), -px(12), -px(26))};
    paintNamedAxes(painter, axes, plan.model->coordinates[plane.across], plan.model->coordinates[plane.up]);

    Labeller labels(painter, QRectF(rect()).adjusted(px(36), 0, 0, 0), px(15));
    labels.avoid(paintVerdict(painter));
    labels.avoid({axes.pixels.bottomLeft(), QSizeF(axes.pixels.width() * 0.45, px(24))});
    const Table now = m_glide.towards(Table{{alone.x(), alone.y()}, {here.x(), here.y()}}, results().isDragging());
    const QPointF from = axes.toPixels({now(0, 0), now(0, 1)});
    const QPointF to = axes.toPixels({now(1, 0), now(1, 1)});
    m_points = {{to, {snapshot[Output], reader, here.y() > here.x() ? plane.up : plane.across}},
                {from, {snapshot[V], reader, plane.across}}};
    for (const auto& [col, names] : std::as_const(others)) {
        const QPointF value = plane.pointOf(values, col);
        m_points.append({axes.toPixels(value), {snapshot[V], col, value.y() > value.x() ? plane.up : plane.across}});
        paintPoint(painter, m_points.last().first, px(9), mask.rough(reader, col) == 0 ? t.faint : t.value, false);
    }
    paintMove(painter, from, to);
    paintPoint(painter, from, px(8), t.value, true);
    paintPoint(painter, to, px(9), t.output, false);
    for (const auto& point : std::as_const(m_points))
        labels.avoid(point.first, px(8));
    for (int part = 1; part < 20; ++part) // the arrow
        labels.avoid(from + ((to - from) * part / 20), px(4));

    for (const auto& [col, names] : std::as_const(others))
        labels.write(axes.toPixels(plane.pointOf(values, col)), px(9), names.join(", "),
                     mask.rough(reader, col) == 0 ? t.muted : t.value, QFont::DemiBold);
    const QString who = inQuotes(plan.first[reader].text, 16);
    labels.write(from, px(8), tr("%1 alone").arg(who), t.value, QFont::DemiBold);
    labels.write(to, px(9), tr("%1 here").arg(who), t.output, QFont::DemiBold);
    for (const int coordinate : {plane.across, plane.up}) {
        const std::optional<Landmark> landmark = landmarkOn(coordinate, plane, snapshot);
        if (!landmark || !bounds.contains(landmark->point) || all.mid(2).contains(landmark->point))
            continue;
        paintPoint(painter, axes.toPixels(landmark->point), px(5), t.faint, false);
        labels.write(axes.toPixels(landmark->point), px(5), tr("words like %1").arg(landmark->words), t.muted,
                     QFont::Normal);
    }
}

void MeaningPlot::mousePressEvent(QMouseEvent* event)
{
    const auto found = std::ranges::find_if(
        m_points, [&](const auto& point) { return QLineF(point.first, event->position()).length() < px(14); });
    if (ready() && found != m_points.end() && m_view.plan().has(found->second))
        m_view.inspect(found->second);
}

} // namespace lab
