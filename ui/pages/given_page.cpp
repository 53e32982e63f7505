// The overview of given scores, or of given queries and keys.
#include "ui/pages/page_widget.h"
#include "ui/pages/parts.h"
#include "ui/plots/share_bars.h"
#include "ui/plots/value_plot.h"
#include "ui/theme/theme.h"

#include <QVBoxLayout>

namespace lab {
namespace {

using enum Stage;

QWidget* stacked(QWidget* upper, QWidget* lower)
{
    auto* both = new QWidget;
    auto* layout = new QVBoxLayout(both);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(upper, 1);
    layout->addWidget(lower);
    return both;
}

class GivenPage : public PageWidget {
    Q_DECLARE_TR_FUNCTIONS(lab::GivenPage)

public:
    explicit GivenPage(Workspace& workspace);

protected:
    void present(const Snapshot& snapshot, const QRect& area) override;

private:
    MatrixGroup* m_softmax;
    QWidget* m_bars;
    Card* m_shares;
    MatrixCard m_mix;
    Mixture m_mixture;
    ValuePlot* m_plot;
    Card* m_plotCard;
};

GivenPage::GivenPage(Workspace& workspace)
    : PageWidget(workspace)
    , m_softmax(new MatrixGroup(workspace, 15))
    , m_bars(new ShareBars(workspace.results))
    , m_shares(addCard(stacked(m_softmax, m_bars)))
    , m_mix(addMatrices(15))
    , m_plot(new ValuePlot(workspace))
    , m_plotCard(addCard(m_plot))
{
}

void GivenPage::present(const Snapshot& snapshot, const QRect& area)
{
    const int readers = snapshot.plan().catalog.at(snapshot[Shares]).rows.size;
    const bool hasValues = snapshot.has(V);
    const bool comparing = snapshot.view.compare && snapshot.hasUnedited();

    MatrixItems items;
    items.add(scoresSource(snapshot, true), ColLabels | Legend | (readers > 1 ? RowLabels : 0)).sign("→");
    items.add({snapshot[Mask]}, ColLabels | Legend).sign("→");
    if (snapshot.plan().catalog.at(snapshot[Shares]).cols.size <= 6) // more would be too small to read
        items.add({snapshot[Exponentials]}, ColLabels)
            .sign("÷")
            .add({snapshot[Totals]})
            .sign(sharesAreGiven(snapshot) ? "≈" : "=");
    items.add({snapshot[Shares]}, ColLabels | Legend);
    m_softmax->present(items);
    m_shares->setHeading(1, tr("From scores to shares"),
                         snapshot.has(Q) ? tr("the queries and keys are on the Q K V page")
                                         : tr("these scores are already scaled"));
    const int barsHeight = px(comparing ? 78 : 52);
    m_bars->setFixedHeight(barsHeight);

    Demand lower;
    if (hasValues) {
        const QString hint = m_mixture.present(*m_mix.matrices, workspace().results);
        m_mix.card->setHeading(
            2, readers > 1 ? tr("Mix the values for %1").arg(readerName(snapshot)) : tr("Mix the values"), hint);
        lower = m_mix.height(area.width() / 2);
    }
    Demand upper = m_softmax->heightDemand(Card::bodyWidth(area.width())) + m_shares->aroundHeight()
        + Demand{1.0 * barsHeight, readers == 1 ? 0.2 : 0};
    upper.units = std::min(upper.units, hasValues ? 5.0 : upper.units); // the mixture has to keep its numbers
    const QList<QRect> rows = down(area, {upper, lower});
    const QList<QRect> below = across(rows[1], {m_mix.width(), {1.0 * px(120), 4}});
    m_shares->place(rows[0]);
    m_mix.card->place(below[0]);
    m_plotCard->place(below[1]);
    m_plotCard->setHeading(3, tr("The output is a mixture"), m_plot->hint(), m_plot->howTo());
}

} // namespace

Page describeGivenPage()
{
    return {.name = overviewPage,
            .title = QT_TRANSLATE_NOOP("lab", "Overview"),
            .isFor = [](const Plan& plan) { return !plan.catalog.has(HeadId{}[Wq]); },
            .make = makePage<GivenPage>};
}

} // namespace lab
