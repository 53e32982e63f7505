#include "ui/inspector/inspector.h"

#include "core/explanation/words.h"
#include "ui/inspector/steps_view.h"
#include "ui/matrix/cell_menu.h"

#include <QBoxLayout>

namespace lab {

Inspector::Inspector(Workspace& workspace)
    : m_workspace(workspace)
    , m_back(makeButton(tr("Back"), "back", "link"))
    , m_close(makeButton("✕", "closeInspector", "link"))
    , m_body(new QWidget)
    , m_title(makeLabel({}, "title", true))
    , m_value(makeLabel({}, "value"))
    , m_before(makeLabel({}, "muted", true))
    , m_control(new CellControl(workspace))
    , m_fixed(makeLabel({}, "muted", true))
    , m_release(makeButton(tr("Release"), "release", "link"))
    , m_steps(new StepsView)
{
    m_close->setAccessibleName(tr("Close the inspector"));
    m_title->setObjectName("inspectorTitle");
    m_value->setObjectName("inspectorValue");
    m_before->setObjectName("inspectorBefore");
    m_fixed->setObjectName("inspectorFixed");

    auto* body = new QVBoxLayout(m_body);
    body->setContentsMargins({});
    body->setSpacing(2);
    body->addWidget(m_title);
    body->addLayout(inRow({m_value, m_before}, 1));
    body->addWidget(m_control);
    body->addLayout(inRow({m_fixed, m_release}, 0));
    body->addSpacing(4);
    body->addWidget(m_steps, 1);
    QSizePolicy keepsRoom = m_body->sizePolicy();
    keepsRoom.setRetainSizeWhenHidden(true);
    m_body->setSizePolicy(keepsRoom);
    m_body->hide();

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addLayout(inRow({makeLabel(tr("How this number was made"), "heading"), m_back, m_close}, 0));
    layout->addWidget(m_body, 1);

    connect(&workspace.results, &Results::changed, this, &Inspector::refresh);
    connect(&workspace.view, &ViewState::findingChanged, this, &Inspector::refresh);
    connect(m_steps, &StepsView::followed, this, &Inspector::follow);
    connect(m_steps, &StepsView::moreWanted, this, [this] {
        m_mostAddends *= 4;
        refresh();
    });
    connect(m_back, &QPushButton::clicked, this, &Inspector::goBack);
    connect(m_close, &QPushButton::clicked, &workspace.view, &ViewState::stopInspecting);
    connect(m_release, &QPushButton::clicked, this, [this] {
        if (const Cell* cell = m_shown ? std::get_if<Cell>(&*m_shown) : nullptr)
            releaseCell(m_workspace, *cell);
    });
}

void Inspector::refresh()
{
    const Plan& plan = m_workspace.document.plan();
    m_trail.removeIf([&](const Number& number) {
        const Cell* cell = std::get_if<Cell>(&number);
        return cell ? !plan.has(*cell) : !pageNamed(m_workspace.view.pages(), plan, std::get<FindingPtr>(number)->page);
    });
    m_back->setVisible(!m_trail.isEmpty());
    m_close->setVisible(m_workspace.view.isInspecting());
    if (const FindingPtr finding = m_workspace.view.finding()) {
        presentFinding(finding);
        return;
    }
    const Snapshot* snapshot = m_workspace.results.snapshot();
    const std::optional<Cell> cell = snapshot ? snapshot->view.selection : std::nullopt;
    const bool ready = cell
        && std::ranges::all_of(neededToExplain(snapshot->plan(), cell->matrix),
                               [&](const MatrixId& id) { return snapshot->isReady(id); });
    m_body->setVisible(cell.has_value());
    setDimmed(m_body, !ready || m_workspace.results.isStale());
    if (ready)
        present(*snapshot, *cell);
}

bool Inspector::turnTo(const Number& number)
{
    const bool same = std::exchange(m_shown, number) == number;
    if (!same)
        m_mostAddends = usualAddends;
    return same;
}

void Inspector::presentSteps(const Explanation& explanation, bool sameNumber)
{
    QStringList words = explanation.title.split(u' '); // it wraps, but not inside a word
    for (QString& word : words)
        word = m_title->fontMetrics().elidedText(word, Qt::ElideMiddle, width() * 2 / 3);
    m_title->setText(words.join(u' '));
    m_value->setText(explanation.value.text);
    setRole(m_value, explanation.value.text.size() > 9 ? "long value" : "value");
    m_steps->present(explanation, sameNumber);
}

void Inspector::presentFinding(const FindingPtr& finding)
{
    const bool same = turnTo(finding);
    const std::optional<Explanation> explanation = finding->explain(m_mostAddends);
    m_body->setVisible(explanation || (same && m_workspace.results.hidden().isEmpty()));
    setDimmed(m_body, !explanation);
    m_title->setToolTip({});
    m_before->clear();
    for (QWidget* ofCells : std::initializer_list<QWidget*>{m_control, m_fixed, m_release})
        ofCells->hide();
    if (explanation)
        presentSteps(*explanation, same);
}

void Inspector::present(const Snapshot& snapshot, const Cell& cell)
{
    const bool sameCell = turnTo(cell);
    const Explanation explanation = snapshot.explain(cell, m_mostAddends);
    m_title->setToolTip(plainTip(explanation.title + u'\n' + fullName(cell.matrix)));

    QStringList remarks{placeName(snapshot.plan(), cell.matrix)};
    if (const QString was = snapshot.textBefore(cell);
        !was.isEmpty() && !explanation.edit && was != explanation.value.text)
        remarks << tr("%1 before your edit(s)", nullptr, static_cast<int>(snapshot.plan().scene.edits.size())).arg(was);
    remarks.removeAll(QString());
    m_before->setText(remarks.join(u'\n'));

    m_control->present(snapshot, cell);
    const bool patched = explanation.edit && snapshot.plan().scene.edits[*explanation.edit].compared;
    const QString origin = patched ? tr("from the compared text") : tr("set by you");
    m_fixed->setText(explanation.wouldBe ? tr("%1; would be %2").arg(origin, explanation.wouldBe->text) : origin);
    m_fixed->setVisible(explanation.edit.has_value());
    m_release->setVisible(explanation.edit && cell.matrix.stage != Stage::Mask); // its own button flips it back

    presentSteps(explanation, sameCell);
}

void Inspector::follow(const Cell& cell)
{
    if (m_shown && m_shown != Number(cell))
        m_trail << *m_shown;
    if (m_workspace.document.plan().has(cell)) // the numbers on screen can be those of an earlier scene
        Q_EMIT followed(cell);
}

void Inspector::goBack()
{
    if (m_trail.isEmpty())
        return;
    if (const Number last = m_trail.takeLast(); std::holds_alternative<Cell>(last))
        Q_EMIT followed(std::get<Cell>(last));
    else
        m_workspace.view.inspect(std::get<FindingPtr>(last));
}

void Inspector::resizeEvent(QResizeEvent*)
{
    refresh();
}

} // namespace lab
