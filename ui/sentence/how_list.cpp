#include "ui/sentence/how_list.h"

#include "core/base/ranking.h"
#include "core/base/text.h"
#include "core/explanation/words.h"
#include "ui/matrix/source.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"
#include "ui/widgets/dimming.h"

#include <QKeyEvent>

namespace lab {
namespace {

using enum Stage;

/// Tells the reader's row of the head in view. It names no word or coordinate that a hidden number would choose.
class Narrator {
    Q_DECLARE_TR_FUNCTIONS(lab::Narrator)

public:
    explicit Narrator(const Snapshot& snapshot)
        : m_snapshot(snapshot)
        , m_plan(snapshot.plan())
        , m_pairs(m_plan.catalog.at(snapshot[Shares]))
        , m_reader(snapshot.reader())
        , m_scores(scoresSource(snapshot, false).id.stage)
    {
        const Grid scores = snapshot.grid(snapshot[m_scores]);
        const Grid mask = snapshot.grid(snapshot[Mask]);
        for (const int col :
             largestFirst(scores.cols(), scores.cols(), [&](int at) { return scores.rough(m_reader, at); })) {
            if (mask.rough(m_reader, col) != 0)
                m_allowed << col;
        }
        m_best = m_allowed.value(0);
        m_alike = m_allowed.size() > 1 && scores.rough(m_reader, m_best) == scores.rough(m_reader, m_allowed.last());
    }

    QList<HowLine> lines() const { return {asking(), matching(), sharing(), mixing()}; }

private:
    Cell at(Stage stage, int col) const { return {m_snapshot[stage], m_reader, col}; }
    QString named(const Cell& cell) const { return m_plan.model->coordinates[cell.col] + u' ' + m_snapshot.text(cell); }

    QString beginningOf(Stage stage) const
    {
        const int size = m_plan.catalog.at(m_snapshot[stage]).cols.size;
        QStringList numbers;
        for (int col = 0; col < std::min(size, 2); ++col)
            numbers << m_snapshot.text(at(stage, col));
        return u'(' + numbers.join(", ") + (size > 2 ? ", …)" : ")");
    }

    HowLine asking() const
    {
        const QString who = nameAt(m_plan, m_pairs.rows, m_reader);
        if (!m_plan.model->isDesigned() || m_snapshot.hides(Q))
            return {tr("%1 asks with its query, a list of numbers.").arg(who), beginningOf(Q), at(Q, 0)};
        const Grid queries = m_snapshot.grid(m_snapshot[Q]);
        std::vector<int> asked
            = largestFirst(m_plan.architecture().valueSize, 2, [&](int col) { return queries.rough(m_reader, col); });
        std::erase_if(asked, [&](int col) { return queries.rough(m_reader, col) <= 0; });
        if (asked.empty())
            return {tr("%1 asks for no topic with its query.").arg(who), beginningOf(Q), at(Q, 0)};
        const Cell first = at(Q, asked.front());
        const QStringList& names = m_plan.model->coordinates;
        if (asked.size() == 1)
            return {tr("%1 asks with its query: %2?").arg(who, names[first.col]),
                    tr("query %1").arg(m_snapshot.text(first)), first};
        return {tr("%1 asks with its query: %2 or %3?").arg(who, names[first.col], names[asked.back()]),
                tr("query %1, %2").arg(m_snapshot.text(first), m_snapshot.text(at(Q, asked.back()))), first};
    }

    HowLine matching() const
    {
        const bool own = m_pairs.rows == m_pairs.cols && m_best == m_reader;
        const QString sentence = m_snapshot.hides(m_scores) ? tr("Each word offers its key as an answer.")
            : m_allowed.isEmpty()                           ? tr("It may read no word, so no key counts.")
            : m_alike                                       ? tr("No word’s key fits better than another’s.")
            : own ? tr("Its own key (what it offers) fits best.")
                  : tr("The key of %1 (what it offers) fits best.").arg(nameAt(m_plan, m_pairs.cols, m_best));
        return {sentence, tr("score %1").arg(m_snapshot.text(at(m_scores, m_best))), at(m_scores, m_best)};
    }

    HowLine sharing() const
    {
        const Cell share = at(Shares, m_best);
        return {tr("Softmax turns the scores into shares."),
                tr("share %1").arg(m_allowed.isEmpty() ? "0" : m_snapshot.text(share)), share};
    }

    HowLine mixing() const
    {
        const QString sentence = tr("The shares mix the values (what words pass on).");
        if (!m_plan.model->isDesigned() || m_snapshot.hides(Output))
            return {sentence, beginningOf(Output), at(Output, 0)};
        const Grid outputs = m_snapshot.grid(m_snapshot[Output]);
        const int col
            = largestFirst(outputs.cols(), 1, [&](int index) { return outputs.rough(m_reader, index); }).front();
        return {sentence, named(at(V, col)) + " → " + m_snapshot.text(at(Output, col)), at(Output, col)};
    }

    const Snapshot& m_snapshot;
    const Plan& m_plan;
    Entry m_pairs;
    int m_reader;
    Stage m_scores;
    QList<int> m_allowed; ///< by falling score
    int m_best = 0;
    bool m_alike = false;
};

} // namespace

HowList::HowList(const Results& results, ViewState& view) : m_results(results), m_view(view)
{
    setObjectName("how");
    setAccessibleName(tr("How"));
    setFocusPolicy(Qt::TabFocus);
    setCursor(Qt::PointingHandCursor);
}

void HowList::present(const Snapshot& snapshot)
{
    m_lines = Narrator(snapshot).lines();
    QStringList spoken;
    for (const HowLine& line : std::as_const(m_lines))
        spoken << line.sentence << line.number;
    setAccessibleDescription(spoken.join(u' '));
    update();
}

QRectF HowList::lineRect(int index) const
{
    const double tall = 1.0 * height() / std::max<int>(m_lines.size(), 1);
    return {0, index * tall, 1.0 * width(), tall};
}

int HowList::fittingPixels() const
{
    int pixels = std::clamp(qRound(lineRect(0).height() * 0.56), px(13), px(20));
    const auto fits = [&](const HowLine& line) {
        return textWidth(fontOf(pixels), line.sentence) + textWidth(fontOf(pixels, QFont::DemiBold), line.number)
            + (3 * pixels)
            <= width();
    };
    while (pixels > px(13) && !std::ranges::all_of(m_lines, fits))
        --pixels;
    return pixels;
}

void HowList::paintEvent(QPaintEvent*)
{
    const Theme& t = theme();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const int pixels = fittingPixels();
    const std::array colours{t.query, t.key, t.accentText, t.output};
    for (int index = 0; index < m_lines.size(); ++index) {
        const HowLine& line = m_lines[index];
        const QRectF row = lineRect(index).adjusted(px(3), 0, -px(3), 0);
        const bool open = m_view.isInspecting() && m_view->selection == line.cell;
        painter.setPen(Qt::NoPen);
        painter.setBrush(t.highlight);
        if ((open || (hasFocus() && index == m_current)) && !isInPicture(*this))
            painter.drawRoundedRect(lineRect(index), px(6), px(6));

        const QRectF badge(row.left(), row.center().y() - (0.68 * pixels), 1.36 * pixels, 1.36 * pixels);
        painter.setBrush(colours[index]);
        painter.drawEllipse(badge);
        painter.setFont(fontOf(std::max(px(13), pixels * 4 / 5), QFont::Bold));
        painter.setPen(t.card);
        writeText(painter, badge, Qt::AlignCenter, num(index + 1));

        // The sentence comes first where both don't fit.
        QRectF rest = row.adjusted(1.9 * pixels, 0, 0, 0);
        painter.setFont(fontOf(pixels));
        painter.setPen(t.text);
        writeText(painter, rest, Qt::AlignLeft, line.sentence, true);
        rest.adjust(textWidth(painter.font(), line.sentence) + px(6), 0, 0, 0);
        painter.setFont(fontOf(pixels, QFont::DemiBold));
        painter.setPen(colours[index]);
        if (textWidth(painter.font(), line.number) <= rest.width())
            writeText(painter, rest, Qt::AlignRight, line.number);
    }
    if (m_results.isStale())
        dim(painter, rect());
}

void HowList::open(int index)
{
    m_current = index;
    if (index < m_lines.size() && m_view.plan().has(m_lines[index].cell))
        m_view.inspect(Cell(m_lines[index].cell));
}

void HowList::mousePressEvent(QMouseEvent* event)
{
    if (event->button() == Qt::LeftButton)
        open(static_cast<int>(event->position().y() / lineRect(0).height()));
}

void HowList::keyPressEvent(QKeyEvent* event)
{
    const int step = event->key() == Qt::Key_Down ? 1 : event->key() == Qt::Key_Up ? -1 : 0;
    if (step != 0 && m_current + step >= 0 && m_current + step < m_lines.size())
        m_current += step;
    else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Space)
        open(m_current);
    else
        QWidget::keyPressEvent(event);
    update();
}

} // namespace lab
