// The overview of a model whose vectors are too long to read: its stages in words, and who reads whom.
#include "core/base/text.h"
#include "core/explanation/words.h"
#include "ui/pages/page_widget.h"
#include "ui/pages/parts.h"
#include "ui/prediction/predicted_row.h"
#include "ui/theme/theme.h"
#include "ui/widgets/flow_chart.h"

namespace lab {
namespace {

using enum Stage;

class WideOverviewPage : public PageWidget {
    Q_DECLARE_TR_FUNCTIONS(lab::WideOverviewPage)

public:
    explicit WideOverviewPage(Workspace& workspace);

protected:
    void present(const Snapshot& snapshot, const QRect& area) override;

private:
    void presentStages(const Snapshot& snapshot);

    FlowChart* m_stages;
    Card* m_way;
    MatrixCard m_attention;
    ReaderBars* m_bars;
    Card* m_reader;
};

WideOverviewPage::WideOverviewPage(Workspace& workspace)
    : PageWidget(workspace)
    , m_stages(new FlowChart("stages", tr("The stages of the model")))
    , m_way(addCard(m_stages))
    , m_attention(addMatrices())
    , m_bars(new ReaderBars(workspace))
    , m_reader(addCard(m_bars))
{
    m_attention.matrices->setFilling(true);
    connect(m_stages, &FlowChart::picked, this,
            [this, &workspace](int index) { workspace.view.showPage(QString(m_stages->nodes()[index].name)); });
}

/// Each box is named after the page that it leads to.
void WideOverviewPage::presentStages(const Snapshot& snapshot)
{
    const Plan& plan = snapshot.plan();
    const Architecture& model = plan.architecture();
    const Entry shares = plan.catalog.at(snapshot[Shares]);
    const int layers = model.layersOf(snapshot.view.head.stack);
    const auto each = [](int count) { return tr("%n number(s) each", nullptr, count); };
    QList<FlowChart::Node> nodes{
        {.name = "tokens", .title = tr("Tokens"), .caption = tr("%n piece(s)", nullptr, shares.rows.size)},
        {.name = "embedding", .title = tr("Embedding"), .caption = each(model.width)},
        {.name = "qkv", .title = tr("Q K V"), .caption = each(model.headSize)},
        {.name = "attention",
         .title = tr("Attention"),
         .caption = tr("%1 shares").arg(shapeText(shares.rows.size, shares.cols.size))},
        {.name = "output", .title = tr("Output"), .caption = tr("mixed values")},
        {.name = "heads",
         .title = tr("× %n head(s)", nullptr, model.heads),
         .caption = tr("× %n layer(s)", nullptr, layers)}};
    if (snapshot.has(Logits)) {
        const std::optional<PredictedRow> prediction = PredictedRow::latest(snapshot, 0);
        nodes.append({.name = "prediction",
                      .title = tr("Prediction"),
                      .caption = snapshot.plan().lacksMask() ? tr("needs %1").arg(snapshot.plan().model->maskText())
                          : prediction ? inQuotes(prediction->rows(snapshot, 0, 1).first().label.remove(u'␣'), 12)
                                       : "…"});
    }
    nodes.removeIf([&](const FlowChart::Node& node) { return !pageNamed(workspace().view.pages(), plan, node.name); });
    m_stages->present(nodes);
    m_way->setHeading(0, tr("What happens to the text?"), {}, tr("click a stage to see its numbers"));
}

void WideOverviewPage::present(const Snapshot& snapshot, const QRect& area)
{
    presentStages(snapshot);
    const Entry shares = snapshot.plan().catalog.at(snapshot[Shares]);
    MatrixItems items;
    const bool withMask = shares.cols.size <= 8;
    if (withMask)
        items.add({snapshot[Mask]}, RowLabels | ColLabels | Legend).sign("→");
    m_attention.matrices->present(items.add(sharesSource(snapshot), (withMask ? 0 : RowLabels) | ColLabels | Legend));
    const QString place = placeName(snapshot.plan(), snapshot[Shares]);
    m_attention.card->setHeading(0, place.isEmpty() ? tr("Who reads whom?") : tr("Who reads whom in %1?").arg(place),
                                 tr("each row reads from the columns"),
                                 withMask ? tr("click a mask cell") : tr("Space cuts the selected cell"));
    m_reader->setHeading(0, tr("What %1 reads most").arg(readerName(snapshot)));

    // The stages give way before a row would lose its label.
    const int way = m_stages->neededHeight() + qRound(m_way->aroundHeight().pixels);
    const bool crowded
        = shares.rows.size <= mostAlwaysLabelled && area.height() - way < px(160 + (13 * shares.rows.size));
    const QList<QRect> rows = down(area, {{crowded ? 0.0 : way}, {0, 1}});
    const QList<QRect> columns = across(rows[1], {{0, 0.7}, {0, 0.3}});
    m_way->place(rows[0]);
    m_attention.card->place(columns[0]);
    m_reader->place(columns[1]);
    m_bars->follow(snapshot, m_bars->height());
}

} // namespace

Page describeWideOverviewPage()
{
    return {.name = overviewPage,
            .title = QT_TRANSLATE_NOOP("lab", "Overview"),
            .isFor = isWide,
            .make = makePage<WideOverviewPage>};
}

} // namespace lab
