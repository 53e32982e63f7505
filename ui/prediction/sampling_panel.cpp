#include "ui/prediction/sampling_panel.h"

#include "core/base/text.h"
#include "core/explanation/words.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QDoubleSpinBox>

namespace lab {
namespace {

QString workingOf(const Plan& plan, const Sampling& sampling, const Distribution& distribution,
                  const Distribution::Draw& draw)
{
    const auto number = [](double value) { return formatNumber(value, {}); };
    const auto name = [&](int id) { return inQuotes(labelOf(plan.model->tokenizer->textOf(id))); };
    const double largest = distribution.top(1).front().logit;
    return tr("Probability = e^((logit − %1) ÷ %2) ÷ %3, the total over all %n token(s). ", nullptr,
              plan.architecture().vocabulary)
               .arg(largest < 0 ? u'(' + number(largest) + u')' : number(largest), formatTyped(sampling.temperature),
                    number(distribution.total()))
        + tr("The %1 kept hold %2, so chance = probability ÷ %3. ")
              .arg(num(distribution.keptCount()), percentText(distribution.keptProbability()),
                   number(distribution.keptProbability()))
        + tr("Laid end to end, the chances run from 0 to 1; the seed draws %1, which falls on %2 (%3 to %4).")
              .arg(number(draw.number), name(draw.id), number(draw.from), number(draw.to));
}

QDoubleSpinBox* makeBox(const QString& name, double least, double most, int decimals, double step)
{
    auto* box = new QDoubleSpinBox;
    box->setObjectName(name);
    box->setDecimals(decimals);
    box->setRange(least, most);
    box->setSingleStep(step);
    box->setKeyboardTracking(false);
    box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    ignoreWheel(box);
    return box;
}

} // namespace

SamplingPanel::SamplingPanel(Workspace& workspace)
    : m_workspace(workspace)
    , m_temperature(makeBox("temperature", Sampling::least, Sampling::hottest, 2, 0.1))
    , m_topK(makeBox("topK", 0, 999'999, 0, 1))
    , m_topP(makeBox("topP", Sampling::least, 1, 2, 0.05))
    , m_seed(makeBox("drawSeed", -999'999, 999'999, 0, 1))
    , m_working(makeLabel({}, "muted", true))
    , m_addTop(makeButton(tr("Add top token"), "addTop"))
    , m_addDrawn(makeButton(tr("Add drawn token"), "addDrawn"))
    , m_generateTop(makeButton(tr("Generate top"), "generateTop"))
    , m_generateDrawn(makeButton(tr("Generate drawn"), "generateDrawn"))
    , m_stop(makeButton(tr("Stop generating"), "stopGenerating"))
    , m_clear(makeButton(tr("Clear"), "clearGenerated"))
{
    m_topK->setSpecialValueText(tr("all"));
    m_generateTop->setToolTip(
        plainTip(tr("Adds the top token again and again, until the model ends the text or you stop it.")));
    m_generateDrawn->setToolTip(plainTip(tr("The same with drawn tokens.")));
    m_clear->setToolTip(plainTip(tr("Removes the generated tokens.")));
    m_working->setObjectName("drawWorking");
    auto* boxes = new QHBoxLayout;
    for (const auto& [title, box] : {std::pair{tr("Temperature"), m_temperature},
                                     {tr("Top-k"), m_topK},
                                     {tr("Top-p"), m_topP},
                                     {tr("Seed"), m_seed}}) {
        box->setAccessibleName(title);
        boxes->addWidget(makeLabel(title, "label"));
        boxes->addWidget(box, 1);
    }
    QBoxLayout* buttons = inRow({m_addTop, m_addDrawn, m_stop, m_generateTop, m_generateDrawn, m_clear});
    buttons->addStretch();
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(4, 0, 4, 4);
    layout->addLayout(boxes);
    layout->addWidget(m_working, 1);
    layout->addLayout(buttons);

    const auto follow = [&]<class Number>(QDoubleSpinBox* box, Number Sampling::* part) {
        connect(box, &QDoubleSpinBox::valueChanged, this, [&workspace, part](double value) {
            workspace.view.change([=](View& view) { view.sampling.*part = static_cast<Number>(value); });
        });
    };
    follow(m_temperature, &Sampling::temperature);
    follow(m_topK, &Sampling::topK);
    follow(m_topP, &Sampling::topP);
    follow(m_seed, &Sampling::seed);
    connect(m_addTop, &QPushButton::clicked, this, [this] { add(m_topId, Document::neverMerges); });
    connect(m_addDrawn, &QPushButton::clicked, this, [this] { add(m_drawnId, Document::neverMerges); });
    connect(m_clear, &QPushButton::clicked, this,
            [&workspace] { workspace.document.apply(tr("Remove generated tokens"), withoutGenerated); });
    connect(m_generateTop, &QPushButton::clicked, this, [this] { generate(false); });
    connect(m_generateDrawn, &QPushButton::clicked, this, [this] { generate(true); });
    connect(m_stop, &QPushButton::clicked, this, &SamplingPanel::stop);
}

void SamplingPanel::present(const Snapshot& snapshot, const std::optional<PredictedRow>& prediction, int row)
{
    const Plan& plan = snapshot.plan();
    const Sampling sampling = m_workspace.view->sampling;
    for (const auto& [box, value] : {std::pair{m_temperature, sampling.temperature},
                                     {m_topK, sampling.topK},
                                     {m_topP, sampling.topP},
                                     {m_seed, sampling.seed}}) {
        const QSignalBlocker quiet(box);
        if (box->value() != value)
            box->setValue(value);
    }
    m_ready = prediction && !prediction->late && m_workspace.results.isCurrent();
    if (prediction) {
        const Distribution::Draw draw = prediction->now->draw(plan.predicted[row]);
        m_row = row;
        m_topId = prediction->now->top(1).front().id;
        m_drawnId = draw.id;
        m_working->setText(workingOf(plan, snapshot.view.sampling, *prediction->now, draw));
    }
    showButtons();
    if (m_generating)
        QTimer::singleShot(0, this, &SamplingPanel::generateNext);
}

void SamplingPanel::add(int id, int mergeKey)
{
    if (!m_ready || !m_workspace.results.isCurrent()) // that prediction is of an earlier text
        return;
    m_ready = false;
    if (!m_workspace.document.apply(
            tr("Add tokens"), [&](const Plan& plan) { return withToken(plan, id, m_row); }, mergeKey))
        stop();
}

void SamplingPanel::showButtons()
{
    const Plan& plan = m_workspace.document.plan();
    const bool hadFocus = m_generating ? m_generateTop->hasFocus() || m_generateDrawn->hasFocus() : m_stop->hasFocus();
    m_stop->setVisible(m_generating != nullptr);
    for (QPushButton* button : {m_generateTop, m_generateDrawn, m_clear})
        button->setVisible(!plan.fillsMasks() && !m_generating);
    m_clear->setEnabled(!plan.scene.generated.isEmpty());
    if (hadFocus)
        (m_generating ? m_stop : m_drawing ? m_generateDrawn : m_generateTop)->setFocus();
}

void SamplingPanel::generate(bool drawing)
{
    m_generating = m_workspace.document.sharedPlan();
    m_drawing = drawing;
    m_mergeKey = m_workspace.document.newMergeKey();
    showButtons();
    generateNext();
}

void SamplingPanel::generateNext()
{
    if (m_generating != m_workspace.document.sharedPlan())
        stop();
    if (!m_generating || !m_ready)
        return;
    const int id = m_drawing ? m_drawnId : m_topId;
    const bool ends = m_generating->model->endIds.contains(id);
    add(id, m_mergeKey);
    if (ends)
        stop();
    else if (m_generating)
        m_generating = m_workspace.document.sharedPlan();
}

void SamplingPanel::stop()
{
    if (std::exchange(m_generating, nullptr))
        showButtons();
}

void SamplingPanel::hideEvent(QHideEvent*)
{
    stop();
}

} // namespace lab
