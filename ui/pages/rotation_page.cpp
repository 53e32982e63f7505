// Rotary positions: one pair of q and of k as arrows, the score against distance, and what each pair adds.
#include "core/base/text.h"
#include "core/explanation/words.h"
#include "ui/pages/page_widget.h"
#include "ui/pages/parts.h"
#include "ui/plots/match_plot.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/drag_slider.h"

#include <QBoxLayout>

#include <numbers>

namespace lab {
namespace {

using enum Stage;

class RotationPage : public PageWidget {
    Q_DECLARE_TR_FUNCTIONS(lab::RotationPage)

public:
    explicit RotationPage(Workspace& workspace);

protected:
    void present(const Snapshot& snapshot, const QRect& area) override;
    QString purpose(const Snapshot& snapshot) const override;
    QString whyEmpty(const Snapshot& snapshot) const override;

private:
    void presentControls(const Snapshot& snapshot, const std::optional<PairedVectors>& vectors);
    void selectScore();

    QFrame* m_controls;
    QComboBox* m_query;
    QComboBox* m_key;
    QComboBox* m_positions;
    QPushButton* m_score;
    QSlider* m_pair;
    QLabel* m_pairText;
    DragSlider* m_first;
    QLabel* m_firstText;
    Card* m_arrows;
    Card* m_distances;
    MatchPlot* m_products;
    Card* m_pairs;
};

RotationPage::RotationPage(Workspace& workspace)
    : PageWidget(workspace)
    , m_controls(addPanel(new QFrame))
    , m_query(makeCombo("queryOf", tr("Whose query")))
    , m_key(makeCombo("keyOf", tr("Whose key")))
    , m_positions(makeCombo("positions", tr("Positions"), positionChoices()))
    , m_score(makeButton({}, "score", "finding"))
    , m_pair(makeSlider("pair", tr("Which pair of coordinates")))
    , m_pairText(makeLabel({}, "label"))
    , m_first(new DragSlider(workspace.document, "firstPosition", tr("The position of the first token")))
    , m_firstText(makeLabel({}, "label"))
    , m_arrows(addCard(new ArrowPlot(workspace)))
    , m_distances(addCard(new DistancePlot(workspace.results)))
    , m_products(new MatchPlot(workspace.results, workspace.view, true))
    , m_pairs(addCard(m_products))
{
    m_controls->setObjectName("panel");
    QLabel* score = makeLabel(tr("score"), "muted");
    score->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    auto* layout = new QVBoxLayout(m_controls);
    layout->setContentsMargins(14, 7, 14, 7);
    layout->addLayout(inRow({makeLabel(tr("Query of"), "label"), m_query, makeLabel(tr("key of"), "label"), m_key,
                             m_positions, score, m_score},
                            5));
    QBoxLayout* sliders = inRow({m_firstText, m_first, m_pairText, m_pair}, 1);
    sliders->insertSpacing(2, 12);
    sliders->setStretchFactor(m_pair, 1);
    layout->addLayout(sliders);

    for (QComboBox* tokens : {m_query, m_key}) {
        tokens->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        tokens->setMinimumContentsLength(6);
        keepInPictures(tokens);
        connect(tokens, &QComboBox::activated, this, &RotationPage::selectScore);
    }
    connect(m_score, &QPushButton::clicked, this, &RotationPage::selectScore);
    connect(m_positions, &QComboBox::activated, this, [&workspace](int index) {
        workspace.document.changeSettings(
            [index](Settings& settings) { settings.position = static_cast<Positions>(index); });
    });
    connect(m_pair, &QSlider::valueChanged, this,
            [&workspace](int pair) { workspace.view.change([pair](View& view) { view.pair = pair; }); });
    connect(m_first, &QSlider::valueChanged, this, [&workspace](int first) {
        workspace.document.changeSettings([first](Settings& settings) { settings.firstPosition = first; });
    });
}

void RotationPage::selectScore()
{
    const Cell score{workspace().view->head[Scores], m_query->currentIndex(), m_key->currentIndex()};
    if (workspace().document.plan().has(score))
        workspace().view.inspect(score);
}

QString RotationPage::purpose(const Snapshot& snapshot) const
{
    switch (snapshot.plan().architecture().positions) {
    case Positions::Rotary:
        return tr("Rotary positions (RoPE) turn q and k by their places. Slide the first position: both turn, and the "
                  "score stays.");
    case Positions::Sinusoidal:
        return tr(
            "Waves are added before Wq and Wk, and nothing is turned. Slide the first position: the score changes.");
    default: return tr("Without positions, the score is the same at any distance.");
    }
}

QString RotationPage::whyEmpty(const Snapshot& snapshot) const
{
    return snapshot.plan().architecture().headSize < 2 ? tr("Turning takes two coordinates, and this head has one.")
                                                       : PageWidget::whyEmpty(snapshot);
}

void RotationPage::presentControls(const Snapshot& snapshot, const std::optional<PairedVectors>& vectors)
{
    constexpr int usualLastStart = 100;
    const Plan& plan = snapshot.plan();
    const Stack stack = snapshot.view.head.stack;
    setItems(m_query, tokenLabels(plan, stack), snapshot.reader());
    setItems(m_key, tokenLabels(plan, Stack::Main), snapshot.source());
    m_positions->setVisible(plan.scene.isClassroom());
    m_positions->setCurrentIndex(static_cast<int>(plan.architecture().positions));
    const std::optional<double> score = snapshot.value({snapshot[Scores], snapshot.reader(), snapshot.source()});
    m_score->setText(score ? formatNumber(*score, {.decimals = std::max(snapshot.arithmetic().decimals, 3)}) : "?");

    const int first = workspace().document.plan().scene.settings.firstPosition;
    m_first->follow(0, usualLastStart, first);
    m_firstText->setText(tr("First position %1").arg(first));
    const int pair = vectors ? pairInView(snapshot.view, *vectors) : 0;
    followSlider(m_pair, 0, vectors ? vectors->pairs() - 1 : 0, pair);
    m_pairText->setText(tr("Pair %1").arg(pair));
    // So that a slider doesn't move under the mouse as its number grows.
    m_firstText->setMinimumWidth(
        m_firstText->fontMetrics().horizontalAdvance(tr("First position %1").arg(m_first->maximum())));
    m_pairText->setMinimumWidth(m_pairText->fontMetrics().horizontalAdvance(tr("Pair %1").arg(m_pair->maximum())));
}

void RotationPage::present(const Snapshot& snapshot, const QRect& area)
{
    const std::optional<PairedVectors> vectors = vectorsInFocus(&snapshot);
    presentControls(snapshot, vectors);

    QString title = tr("One pair of coordinates");
    QString speed;
    QString sum;
    if (vectors) {
        const int pair = pairInView(snapshot.view, *vectors);
        const double frequency = vectors->frequency(pair);
        title = tr("Coordinates %1 and %2").arg(pair).arg(pair + vectors->pairs());
        if (frequency > 0)
            speed = tr("one turn in %1 places")
                        .arg(formatNumber(2 * std::numbers::pi / frequency, {.decimals = frequency > 0.1 ? 1 : 0}));
        const Eigen::RowVectorXd products = vectors->products();
        sum = tr("in all %1: the cell of dots").arg(formatNumber(products.sum(), {}));
        if (snapshot.plan().overlay.editAt({snapshot[Dots], snapshot.reader(), snapshot.source()}))
            sum = tr("in all %1, but you set the dots").arg(formatNumber(products.sum(), {}));
        if (products.size() > vectors->pairs())
            sum += " · " + tr("the last bar is what isn’t turned");
    }
    const bool rotary = snapshot.has(QRotated);
    m_arrows->setHeading(0, title, speed, tr("drag a ring"));
    m_distances->setHeading(0, tr("The score against distance"), tr("dashed: this pair’s part"));
    m_pairs->setHeading(0, rotary ? tr("What each pair adds, fast to slow") : tr("What each pair adds"), sum);

    const QList<QRect> rows = down(area, {{1.0 * m_controls->sizeHint().height()}, {0, 1}});
    const QList<QRect> columns = across(rows[1], {{0, 1}, {0, 1.15}});
    const QList<QRect> right = down(columns[1], {{0, 1.5}, {0, 1}});
    m_controls->setGeometry(rows[0]);
    m_arrows->place(columns[0]);
    m_distances->place(right[0]);
    m_pairs->place(right[1]);
}

} // namespace

Page describeRotationPage()
{
    return {.name = "rotation",
            .title = QT_TRANSLATE_NOOP("lab", "Rotation"),
            .place = Page::More,
            .isFor =
                [](const Plan& plan) {
                    return plan.scene.isClassroom() || plan.architecture().positions == Positions::Rotary;
                },
            .hasBar = false,
            .presents = true,
            .make = makePage<RotationPage>};
}

} // namespace lab
