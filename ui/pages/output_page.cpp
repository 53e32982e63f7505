// Each value times its share, their sum, and the output among the values.
#include "ui/pages/page_widget.h"
#include "ui/pages/parts.h"
#include "ui/plots/value_plot.h"

namespace lab {
namespace {

using enum Stage;

class OutputPage : public PageWidget {
    Q_DECLARE_TR_FUNCTIONS(lab::OutputPage)

public:
    explicit OutputPage(Workspace& workspace);

protected:
    void present(const Snapshot& snapshot, const QRect& area) override;
    QString purpose(const Snapshot& snapshot) const override;
    QList<Stage> litInFormula() const override { return {Output, V}; }

private:
    MatrixCard m_mix;
    Mixture m_mixture;
    MatrixCard m_all;
    ValuePlot* m_plot;
    Card* m_plotCard;
};

OutputPage::OutputPage(Workspace& workspace)
    : PageWidget(workspace)
    , m_mix(addMatrices(14))
    , m_all(addMatrices())
    , m_plot(new ValuePlot(workspace))
    , m_plotCard(addCard(m_plot))
{
}

QString OutputPage::purpose(const Snapshot&) const
{
    return tr("The output is a mixture: each value is multiplied by its share, and the results are added up.");
}

void OutputPage::present(const Snapshot& snapshot, const QRect& area)
{
    if (!snapshot.has(Output))
        return;
    const Architecture& model = snapshot.plan().architecture();
    const int readers = snapshot.plan().catalog.at(snapshot[Output]).rows.size;
    const bool blended = snapshot.has(Wo) && (model.heads > 1 || snapshot.plan().scene.isGiven());

    const QString hint = m_mixture.present(*m_mix.matrices, workspace().results);
    m_mix.card->setHeading(
        0, readers > 1 ? tr("Mix the values for %1").arg(readerName(snapshot)) : tr("Mix the values"), hint);

    MatrixItems all;
    if (blended) {
        all.add({snapshot[Concat]}, RowLabels).sign("·").add({snapshot[Wo]});
        all.sign(snapshot.has(Bo) ? "+ b =" : "=").add({snapshot[Projected]});
    } else {
        all.add({snapshot[Output]}, RowLabels | ColLabels | Legend | scrollsIfLong(snapshot, Output, 7));
    }
    m_all.matrices->present(all);
    m_all.card->setHeading(
        0,
        blended ? (model.heads > 1 ? tr("The heads side by side, blended by Wo") : tr("Every row’s output, times Wo"))
                : tr("Every row’s output"),
        {}, tr("click a row to see its mixture"));

    if (model.valueSize <= 2 && !blended) { // narrow tables leave room for a large plot
        const QList<QRect> columns = across(area, {{0, 1}, {0, 1}});
        const int width = columns[0].width();
        const QList<QRect> rows = down(columns[0], {m_mix.height(width), readers > 1 ? m_all.height(width) : Demand()});
        m_mix.card->place(rows[0]);
        m_all.card->place(rows[1]);
        m_plotCard->place(columns[1]);
    } else {
        const QList<QRect> rows = down(area, {{0, 1.1}, {0, 1}});
        const QList<QRect> below = across(rows[1], {{0, blended ? 1.7 : 0.9}, {0, 1}});
        m_mix.card->place(rows[0]);
        m_all.card->place(below[0]);
        m_plotCard->place(below[1]);
    }
    m_plotCard->setHeading(0, model.valueSize <= 2 ? tr("The output among the values") : tr("As points"),
                           m_plot->hint(), m_plot->howTo());
}

} // namespace

Page describeOutputPage()
{
    return {.name = "output",
            .title = QT_TRANSLATE_NOOP("lab", "Output"),
            .isFor = [](const Plan& plan) { return plan.catalog.has(HeadId{}[Output]); },
            .needs
            = [](const Plan&,
                 const View& view) { return std::vector{view.head[Concat], view.head[Wo], view.head[Projected]}; },
            .isHomeOf = [](const Plan&, Stage stage) { return QList{V, Output}.contains(stage); },
            .make = makePage<OutputPage>};
}

} // namespace lab
