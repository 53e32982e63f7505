#include "ui/plots/row_play.h"

#include "core/base/ranking.h"
#include "core/base/text.h"
#include "core/explanation/words.h"
#include "ui/matrix/marks.h"
#include "ui/matrix/matrix_painter.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"
#include "ui/widgets/glide.h"

#include <QPainter>

namespace lab {
namespace {

using enum Stage;

constexpr int mostSources = 6;
constexpr int phaseMilliseconds = 3200;

double between(double from, double to, double part)
{
    return from + ((to - from) * QEasingCurve(QEasingCurve::InOutCubic).valueForProgress(part));
}

/// One line for the query, one for each source and one for the output; across: label, key, bar, value.
class RowPainter {
    Q_DECLARE_TR_FUNCTIONS(lab::RowPainter)

public:
    RowPainter(QPainter& painter, const Snapshot& snapshot, int reader, const QRectF& area)
        : m_painter(painter)
        , m_snapshot(snapshot)
        , m_reader(reader)
        , m_area(area)
    {
        const Table shares = row(Shares).roughTable();
        m_sources = largestFirst(shares.size(), mostSources, shares);
        std::ranges::sort(m_sources);
        m_pitch = std::min(area.height() / (count() + 2.5), 1.0 * px(84));
        const double keys = snapshot.has(Q) ? 0.3 : 0;
        const double values = snapshot.has(V) ? 0.3 : 0;
        m_edges = {0, 0.11, 0.11 + keys, 1 - values, 1};
    }

    /// `part` runs from 0 to 1, and its last fifth holds still.
    void paint(RowPlay::Phase phase, double part)
    {
        const double moved = std::min(part / 0.8, 1.0);
        const Axis sources = m_snapshot.plan().catalog.at(m_snapshot[Shares]).cols;
        for (int line = 0; line < count(); ++line) {
            write(box(line, Label), Qt::AlignRight, uniqueLabelAt(m_snapshot.plan(), sources, m_sources[line]),
                  theme().text);
            if (m_snapshot.has(Q))
                paintVector(box(line, Key), grid(keys()).row(m_sources[line]), grid(keys()).largest());
            if (m_snapshot.has(V))
                paintVector(box(line, Value), grid(V).row(m_sources[line]), grid(V).largest());
            paintBar(line, phase, phase == RowPlay::Match ? turnOf(line, moved) : moved);
        }
        if (m_snapshot.has(Q))
            paintQuery(phase == RowPlay::Match ? moved : 1);
        if (m_snapshot.has(V))
            write(box(-1, Value), Qt::AlignHCenter, tr("values"), theme().value);
        const std::array headings{tr("score"), tr("e^score"), tr("share"), tr("share")};
        write(box(-1, Bar), Qt::AlignHCenter, headings[phase], theme().muted);
        if (phase == RowPlay::Raise || phase == RowPlay::Divide)
            write(box(count() + 0.3, Bar), Qt::AlignHCenter, tr("total %1").arg(text(Totals, 0)), theme().text);
        if (phase == RowPlay::Mix)
            paintMixing(moved);
        if (const int more = sources.size - count(); more > 0)
            write(box(count() + 0.3, Key), Qt::AlignLeft, tr("and %1 with smaller shares").arg(more), theme().muted);
    }

private:
    enum Column : std::uint8_t { Label, Key, Bar, Value };

    int count() const { return static_cast<int>(m_sources.size()); }
    Grid grid(Stage stage) const { return m_snapshot.grid(m_snapshot[stage]); }
    Grid row(Stage stage) const { return grid(stage).row(m_reader); }
    Stage keys() const { return m_snapshot.has(K) ? m_snapshot.lastForm(K).stage : K; }
    QString text(Stage stage, int col) const { return m_snapshot.text({m_snapshot[stage], m_reader, col}); }
    /// The lines take their turns one after the other.
    double turnOf(int line, double moved) const { return std::clamp((moved * count()) - line, 0.0, 1.0); }

    QRectF box(double line, Column column) const
    {
        const QRectF whole(m_area.width() * m_edges[column], (line + 1.2) * m_pitch,
                           m_area.width() * (m_edges[column + 1] - m_edges[column]), m_pitch);
        return whole.adjusted(px(7), px(4), -px(7), -px(4));
    }

    void write(const QRectF& rect, Qt::Alignment alignment, const QString& words, const QColor& colour)
    {
        m_painter.setFont(fontOf(std::min(px(28), qRound(m_pitch * 0.55)), QFont::DemiBold));
        m_painter.setPen(colour);
        writeText(m_painter, rect, alignment, words, true);
    }

    void paintVector(const QRectF& rect, const Grid& numbers, double range, const QColor& frame = {})
    {
        const Figure figure{.grid = numbers,
                            .range = std::max(range, 1e-9),
                            .style = {.decimals = m_snapshot.arithmetic().decimals},
                            .mayDropDecimals = true};
        HeatImage image;
        m_painter.save();
        m_painter.translate(rect.topLeft().toPoint() - QPoint(Frame::margin, Frame::margin));
        paintFigure(
            m_painter, figure,
            MatrixGeometry(rect.size() + QSizeF(2, 2) * Frame::margin, {.textPixels = px(20)}, 1, figure.cols()),
            image);
        m_painter.restore();
        m_painter.setPen(frame.isValid() ? QPen(frame, px(3)) : QPen(theme().border));
        m_painter.setBrush(Qt::NoBrush);
        m_painter.drawRect(rect);
    }

    /// The query stays at the top, and a frame goes from key to key.
    void paintQuery(double moved)
    {
        const Stage queries = m_snapshot.lastForm(Q).stage;
        write(box(-1.15, Label), Qt::AlignRight, tr("query"), theme().query);
        paintVector(box(-1.15, Key), row(queries), grid(queries).largest(), theme().query);
        if (moved >= 1)
            return;
        const int line = static_cast<int>(moved * count());
        m_painter.setPen(QPen(theme().query, px(4)));
        m_painter.drawRect(box(between(line - 1, line, std::min(turnOf(line, moved) * 2.5, 1.0)), Key));
    }

    void paintBar(int line, RowPlay::Phase phase, double moved)
    {
        const int col = m_sources[line];
        const QRectF track = box(line, Bar).adjusted(0, m_pitch * 0.08, -px(128), -m_pitch * 0.08);
        const QRectF number(track.right(), track.top(), px(128), track.height());
        if (phase != RowPlay::Match && grid(Mask).rough(m_reader, col) == 0) {
            paintHatching(m_painter, track);
            write(number, Qt::AlignRight, tr("excluded"), theme().muted);
            return;
        }
        // As parts of the track: scores grow both ways from its middle, and the rest from its left end.
        const std::array stages{Rescaled, Exponentials, Shares, Shares};
        const auto endsOf = [&](Stage stage) {
            const double part
                = grid(stage).rough(m_reader, col) / (stage == Shares ? 1 : std::max(row(stage).largest(), 1e-9));
            return stage == Rescaled ? QPointF(0.5, 0.5 + (part / 2)) : QPointF(0, part);
        };
        const auto colourOf = [&](Stage stage) {
            return stage == Shares        ? theme().fullShare
                : stage == Exponentials   ? theme().faint
                : endsOf(stage).y() < 0.5 ? theme().negative
                                          : theme().positive;
        };
        const Stage now = stages[phase];
        const Stage before = stages[std::max(phase - 1, 0)];
        const QPointF from = phase == RowPlay::Match ? QPointF(0.5, 0.5) : endsOf(before);
        const auto x = [&](double a, double b) { return track.left() + (track.width() * between(a, b, moved)); };
        m_painter.fillRect(track, theme().neutral);
        m_painter.fillRect(QRectF(QPointF(x(from.x(), endsOf(now).x()), track.top()),
                                  QPointF(x(from.y(), endsOf(now).y()), track.bottom()))
                               .normalized(),
                           mix(colourOf(before), colourOf(now), moved));
        if (phase != RowPlay::Match || moved > 0.5)
            write(number, Qt::AlignRight, text(moved > 0.5 ? now : before, col), theme().text);
    }

    /// Each value, times its share, sinks into the running sum.
    void paintMixing(double moved)
    {
        const double range = grid(V).largest();
        const auto contribution = [&](int line) {
            return Table(grid(V).row(m_sources[line]).table() * grid(Shares).at(m_reader, m_sources[line]));
        };
        const int moving = std::min(static_cast<int>(moved * count()), count());
        Table sum = Table::Zero(1, grid(V).cols());
        for (int line = 0; line < moving; ++line)
            sum += contribution(line);
        write(box(count() + 0.3, Bar), Qt::AlignRight, moved < 1 ? tr("the sum so far") : tr("output"), theme().output);
        paintVector(box(count() + 0.3, Value), moved < 1 ? Grid(sum) : row(Output), range, theme().output);
        if (moving < count())
            paintVector(box(between(moving, count() + 0.3, turnOf(moving, moved)), Value), Grid(contribution(moving)),
                        range, theme().value);
    }

    QPainter& m_painter;
    const Snapshot& m_snapshot;
    int m_reader;
    QRectF m_area;
    std::vector<int> m_sources;
    double m_pitch = 0;
    std::array<double, 5> m_edges{}; ///< of the columns, as parts of the width
};

} // namespace

RowPlay::RowPlay(const Results& results)
    : Plot(results, tr("The selected row, from query to output"),
           {Q, K, V, QNormed, KNormed, QRotated, KRotated, Rescaled, Mask, Exponentials, Totals, Shares, Output})
{
    connect(&m_clock, &QVariantAnimation::valueChanged, this, [this](const QVariant& time) {
        if (isMoving())
            setTime(time.toDouble());
    });
}

int RowPlay::phaseCount() const
{
    return results().snapshot()->has(Output) ? Mix + 1 : Mix;
}

RowPlay::Phase RowPlay::phase() const
{
    return static_cast<Phase>(std::clamp(static_cast<int>(std::ceil(m_time.value_or(0))) - 1, 0, phaseCount() - 1));
}

void RowPlay::setTime(std::optional<double> time)
{
    const std::pair before{isShowing(), phase()};
    m_time = time;
    update();
    if (before != std::pair{isShowing(), phase()})
        Q_EMIT phaseChanged();
}

void RowPlay::start()
{
    m_clock.stop();
    setTime(isAnimated() ? 0 : 1);
    if (!isAnimated())
        return;
    m_clock.setStartValue(0.0);
    m_clock.setEndValue(1.0 * phaseCount());
    m_clock.setDuration(phaseCount() * phaseMilliseconds);
    m_clock.start();
}

void RowPlay::step(int by)
{
    const int end = phase() + 1 + (isMoving() && by > 0 ? 0 : by);
    m_clock.stop();
    setTime(end >= 1 && end <= phaseCount() ? std::optional<double>(end) : std::nullopt);
}

void RowPlay::dismiss()
{
    m_clock.stop();
    setTime(std::nullopt);
}

QString RowPlay::title() const
{
    const bool hasQueries = results().snapshot()->has(Q);
    return std::array{hasQueries ? tr("Match the query with each key") : tr("Start from the scores"),
                      tr("Softmax: raise e to each allowed score"), tr("Softmax: divide by the total"),
                      tr("Mix the values")}[phase()];
}

QString RowPlay::caption() const
{
    return std::array{tr("A better match has a higher score."), tr("Now all are positive, and the gaps have grown."),
                      tr("The shares add up to 1."), tr("Each value is multiplied by its share, and added.")}[phase()];
}

void RowPlay::paint(QPainter& painter, const Snapshot& snapshot)
{
    if (m_time && (phase() != Mix || snapshot.has(Output)))
        RowPainter(painter, snapshot, snapshot.reader(), rect()).paint(phase(), *m_time - static_cast<int>(phase()));
}

} // namespace lab
