#include "ui/plots/head_grid.h"

#include "core/analysis/effects_report.h"
#include "core/analysis/prediction.h"
#include "core/analysis/trials.h"
#include "core/editing/cells.h"
#include "core/explanation/words.h"
#include "ui/theme/paint_target.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"
#include "ui/widgets/dimming.h"

#include <QPainter>

namespace lab {
namespace {

bool isOff(const Plan& plan, const HeadId& head)
{
    return plan.catalog.has(head) && isSwitchedOff(plan, head);
}

/// Weighted shares of one layer go into the same sum, so they are on one scale.
double thumbnailRange(const HeadSurvey& survey, const HeadId& head)
{
    const std::vector<HeadSummary>& heads = survey.layers[head.layer].heads;
    const auto largestOf = [](const HeadSummary& summary) { return std::max(summary.shares.largest(), 1e-6); };
    if (survey.options.weighted)
        return largestOf(*std::ranges::max_element(heads, {}, largestOf));
    const bool partial = !survey.options.hiddenColumns.empty() || survey.options.folded > 0;
    return std::min(shareRange(heads[head.head].shares), partial ? largestOf(heads[head.head]) : 1);
}

} // namespace

HeadGrid::HeadGrid(ViewState& view) : LayerGrid("allHeads", tr("All heads")), m_view(view)
{
    connect(this, &LayerGrid::picked, this,
            [this](int layer, int index) { m_view.showHeadIfAny({m_view->head.stack, layer, index}); });
}

void HeadGrid::presentCells(Cells cells, int layers, int heads, bool stale)
{
    cells.rowLabels = layerLabels(layers);
    cells.colLabels = headLabels(heads);
    cells.ofHeads = true;
    cells.colsPerGroup = m_view.plan().architecture().headsPerKey;
    cells.leastWidth = px(30);
    cells.tip = [this](int layer, int head) { return tipOf({m_stack, layer, head}); };
    present(cells, QPoint(m_view->head.head, m_view->head.layer), stale);
}

void HeadGrid::presentSurvey(const std::shared_ptr<const HeadSurvey>& survey, std::optional<HeadTrait> trait,
                             bool stale, bool hidden)
{
    const Architecture& model = m_view.plan().architecture();
    m_survey = survey;
    m_colouring.reset();
    m_stack = survey ? survey->options.stack : m_view->head.stack;
    const int layers = survey ? static_cast<int>(survey->layers.size()) : hidden ? model.layersOf(m_stack) : 0;
    const int heads = survey ? static_cast<int>(survey->layers.front().heads.size()) : model.heads;

    Cells shown{.shading = Shading::Shares, .legend = false};
    if (const auto ranking = survey && trait ? survey->ranking(*trait) : HeadSurvey::Ranking(); !ranking.empty()) {
        shown.numbers = unmeasuredTable(layers, heads);
        for (const auto& [head, number] : ranking)
            shown.numbers(head.layer, head.head) = number;
        shown.range = std::min(niceStep(std::max(ranking.front().second, 0.01)), 1.0);
        shown.legend = true;
        shown.texts = [this](int layer, int head) {
            const QString text = formatNumber(cells().numbers(layer, head), {.decimals = 2});
            return QStringList{text, text.startsWith(u'0') ? text.sliced(1) : text.chopped(1)};
        };
    }
    presentCells(shown, layers, heads, stale);
}

void HeadGrid::presentEffects(const Colouring& colouring)
{
    m_colouring = colouring;
    m_stack = colouring.stack;
    Cells shown{
        .numbers = unmeasuredTable(colouring.layers, colouring.heads), .range = colouring.range, .legend = false};
    if (colouring.latest.changes.size() == shown.numbers.size())
        shown.numbers = colouring.latest.changes;
    shown.texts = [this](int layer, int head) {
        QStringList texts;
        for (int decimals = cells().range < 0.1 ? 3 : 2; decimals > 0; --decimals)
            texts << effectText(cells().numbers(layer, head), decimals);
        return isOff(m_view.plan(), {m_stack, layer, head}) ? QStringList{tr("off")} : texts;
    };
    presentCells(shown, colouring.layers, colouring.heads, false);
}

OutgoingTable HeadGrid::currentTable(const QString& name) const
{
    OutgoingTable all = table(name);
    if (const Table& shown = cells().numbers; m_colouring)
        all.numbers
            = Grid(m_colouring->current.changes.size() == shown.size() ? m_colouring->current.changes
                                                                       : unmeasuredTable(shown.rows(), shown.cols()));
    return all;
}

int HeadGrid::leastHeight() const
{
    return showsThumbnails() ? px(24) : LayerGrid::leastHeight();
}

QRect HeadGrid::rectOf(int layer, int head) const
{
    const QRect whole = LayerGrid::rectOf(layer, head);
    if (!showsThumbnails())
        return whole;
    const int tall = whole.height() - px(3);
    QRect rect(0, 0, std::min(whole.width() - px(4), tall * 7 / 4), tall);
    rect.moveCenter(whole.center());
    return rect;
}

void HeadGrid::paintThumbnail(QPainter& painter, const HeadId& head, const QRect& rect)
{
    painter.fillRect(rect, theme().border); // too small to hatch
    if (!m_survey) {
        writeText(painter, rect, Qt::AlignCenter, "?");
        return;
    }
    const HeadSummary& summary = m_survey->layers[head.layer].heads[head.head];
    const Figure figure{.grid = summary.shares,
                        .mask = summary.mask,
                        .shading = Shading::Shares,
                        .range = thumbnailRange(*m_survey, head)};
    const QSize pool(((figure.cols() - 1) / rect.width()) + 1, ((figure.rows() - 1) / rect.height()) + 1);

    const QImage& image = m_images[head].of(figure, pool);
    paintPixels(painter, rect, image, image.rect());
}

void HeadGrid::paintCell(QPainter& painter, int layer, int head, const QRect& rect)
{
    if (showsThumbnails())
        paintThumbnail(painter, {m_stack, layer, head}, rect);
    else
        LayerGrid::paintCell(painter, layer, head, rect);
    if (m_colouring && m_colouring->latest.at(layer, head) && !m_colouring->current.at(layer, head))
        dim(painter, rect);
    if (!isOff(m_view.plan(), {m_stack, layer, head}))
        return;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(theme().editMark, 2));
    if (showsThumbnails())
        painter.drawLine(rect.bottomLeft(), rect.topRight());
    else
        painter.drawRect(rect.adjusted(1, 1, -1, -1));
}

QString HeadGrid::tipOf(const HeadId& head) const
{
    const QString place = placeName(m_view.plan(), head[Stage::Shares]);
    if (!m_colouring)
        return showsThumbnails() ? place : place + ": " + formatNumber(cells().numbers(head.layer, head.head), {});
    if (isOff(m_view.plan(), head))
        return tr("%1: switched off already").arg(place);
    const Effects& effects = m_colouring->current;
    const std::optional<double> effect = effects.at(head.layer, head.head);
    if (!effect)
        return tr("%1: not measured yet").arg(place);
    return tr("Without %1, %2 goes from %3 to %4.\nln P goes from %5 to %6: an effect of %7.")
        .arg(place, m_colouring->token, percentText(effects.probabilityWith(0)),
             percentText(effects.probabilityWith(*effect)), effectText(effects.before, 3),
             effectText(effects.before + *effect, 3), effectText(*effect, 3));
}

} // namespace lab
