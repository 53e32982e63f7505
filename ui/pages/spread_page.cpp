// Why scores are divided by √d: their spread as d grows, and what it does to softmax. It uses no number of the scene.
#include "ui/document/side_job.h"
#include "ui/pages/page_widget.h"
#include "ui/plots/spread_plots.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QSlider>
#include <array>

namespace lab {
namespace {

using enum Stage;

class SpreadPage : public PageWidget {
    Q_DECLARE_TR_FUNCTIONS(lab::SpreadPage)

public:
    explicit SpreadPage(Workspace& workspace);

protected:
    QString purpose(const Snapshot& snapshot) const override;
    void present(const Snapshot& snapshot, const QRect& area) override;

private:
    void measure();

    QSlider* m_size;
    QLabel* m_method;
    Card* m_sizeCard;
    SpreadCurves* m_curves;
    Card* m_curvesCard;
    std::array<ShareColumns*, 2> m_rows; ///< without ÷ √d, and with it
    std::array<Card*, 2> m_rowCards;
    SideJob* m_job;
    int m_seed = 0;
    std::shared_ptr<const Spread> m_spread;
};

SpreadPage::SpreadPage(Workspace& workspace)
    : PageWidget(workspace)
    , m_size(makeSlider("spreadSize", tr("Head size d")))
    , m_method(makeLabel({}, "muted", true))
    , m_sizeCard([this] {
        auto* body = new QWidget;
        auto* lines = new QVBoxLayout(body);
        lines->setContentsMargins(px(4), 0, px(4), 0);
        lines->addWidget(m_size);
        lines->addWidget(m_method, 1);
        return addCard(body);
    }())
    , m_curves(new SpreadCurves)
    , m_curvesCard(addCard(m_curves))
    , m_rows{new ShareColumns("unscaledShares", tr("One row of shares without ÷ √d")),
             new ShareColumns("scaledShares", tr("The same row with ÷ √d"))}
    , m_rowCards{addCard(m_rows[0]), addCard(m_rows[1])}
    , m_job(new SideJob(workspace.results, this))
{
    m_size->setRange(1, Spread::largestSize);
    m_size->setPageStep(32);
    m_size->setValue(4);
    m_method->setObjectName("spreadMethod");
    QPushButton* again = makeButton(tr("Draw again"), "spreadAgain");
    m_sizeCard->setControl(again);

    connect(m_size, &QSlider::valueChanged, this, &PageWidget::refresh);
    connect(m_curves, &SpreadCurves::sizePicked, m_size, &QSlider::setValue);
    connect(again, &QPushButton::clicked, this, [this] {
        ++m_seed;
        measure();
    });
    measure();
}

void SpreadPage::measure()
{
    m_job->run([this, seed = m_seed](const Job& job) {
        return [this, spread = std::make_shared<const Spread>(seed, job)] {
            m_spread = spread;
            refresh();
        };
    });
}

QString SpreadPage::purpose(const Snapshot&) const
{
    return tr(
        "A dot product adds up d terms, so it spreads as d grows, until softmax gives one key nearly everything.");
}

void SpreadPage::present(const Snapshot&, const QRect& area)
{
    const int size = m_size->value();
    m_sizeCard->setHeading(0, tr("Head size d = %1").arg(size), {}, tr("drag the slider"));
    m_method->setText(tr("Measured here on %1 random queries with %2 random keys each (seed %3), not on your sentence. "
                         "Every coordinate is drawn from a normal distribution with mean 0 and standard deviation 1. "
                         "The spread is the standard deviation of all the scores; the bars are the row with the median "
                         "largest share.")
                          .arg(Spread::queries)
                          .arg(Spread::keys)
                          .arg(m_seed));
    m_curves->present(m_spread, size);
    m_curvesCard->setHeading(0, tr("The spread of the scores"), tr("standard deviation"));

    const QList<QRect> rows = down(area, {{1.0 * px(area.width() < px(940) ? 134 : 120)}, {0, 1}});
    const QList<QRect> columns = across(rows[1], {{0, 1}, {0, 1.1}});
    const QList<QRect> samples = down(columns[1], {{0, 1}, {0, 1}});
    for (const int index : {0, 1}) {
        const bool scaled = index == 1;
        QString hint;
        if (m_spread) {
            const Table shares = m_spread->shares(size, scaled);
            const int row = m_spread->typicalRow(size);
            m_rows.at(index)->present(m_spread->scores(size, scaled).row(row), shares.row(row));
            hint = tr("a row’s largest share is %1 on average")
                       .arg(formatNumber(shares.rowwise().maxCoeff().mean(), {.decimals = 2}));
        }
        m_rowCards.at(index)->setHeading(0, scaled ? tr("With ÷ √d") : tr("Without ÷ √d"), hint);
        m_rowCards.at(index)->place(samples[index]);
    }
    m_sizeCard->place(rows[0]);
    m_curvesCard->place(columns[0]);
}

} // namespace

Page describeSpreadPage()
{
    return {.name = "spread",
            .title = QT_TRANSLATE_NOOP("lab", "Spread of scores"),
            .place = Page::More,
            .side = Page::NoColumn,
            .hasBar = false,
            .caption = QT_TRANSLATE_NOOP("lab", "Queries and keys drawn at random, from no model."),
            .make = makePage<SpreadPage>};
}

} // namespace lab
