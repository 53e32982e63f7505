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
    connect(m_steps, &StepsView::followed, this, &Inspector::follow);
    connect(m_steps, &StepsView::moreWanted, this, [this] {
        m_mostAddends *= 4;
        refresh();
    });
    connect(m_back, &QPushButton::clicked, this, &Inspector::goBack);
    connect(m_close, &QPushButton::clicked, &workspace.view, &ViewState::stopInspecting);
    connect(m_release, &QPushButton::clicked, this, [this] {
        if (m_shown)
            releaseCell(m_workspace, *m_shown);
    });
}

void Inspector::refresh()
{
    m_trail.removeIf([&](const Cell& cell) { return !m_workspace.document.plan().has(cell); });
    m_back->setVisible(!m_trail.isEmpty());
    m_close->setVisible(m_workspace.view.isInspecting());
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

void Inspector::present(const Snapshot& snapshot, const Cell& cell)
{
    const bool sameCell = std::exchange(m_shown, cell) == cell;
    if (!sameCell)
        m_mostAddends = usualAddends;
    const Explanation explanation = snapshot.explain(cell, m_mostAddends);

    QStringList words = explanation.title.split(u' '); // it wraps, but not inside a word
    for (QString& word : words)
        word = m_title->fontMetrics().elidedText(word, Qt::ElideMiddle, width() * 2 / 3);
    m_title->setText(words.join(u' '));
    m_title->setToolTip(plainTip(explanation.title + u'\n' + fullName(cell.matrix)));
    m_value->setText(explanation.value.text);
    setRole(m_value, explanation.value.text.size() > 9 ? "long value" : "value");

    QStringList remarks{placeName(snapshot.plan(), cell.matrix)};
    if (const QString was = snapshot.textBefore(cell);
        !was.isEmpty() && !explanation.edit && was != explanation.value.text)
        remarks << tr("%1 before your edit(s)", nullptr, static_cast<int>(snapshot.plan().scene.edits.size())).arg(was);
    remarks.removeAll(QString());
    m_before->setText(remarks.join(u'\n'));

    m_control->present(snapshot, cell);
    m_fixed->setText(explanation.wouldBe ? tr("set by you; would be %1").arg(explanation.wouldBe->text)
                                         : tr("set by you"));
    m_fixed->setVisible(explanation.edit.has_value());
    m_release->setVisible(explanation.edit && cell.matrix.stage != Stage::Mask); // its own button flips it back

    m_steps->present(explanation, sameCell);
}

void Inspector::follow(const Cell& cell)
{
    if (m_shown && m_shown != cell)
        m_trail << *m_shown;
    if (m_workspace.document.plan().has(cell)) // the numbers on screen can be those of an earlier scene
        Q_EMIT followed(cell);
}

void Inspector::goBack()
{
    if (!m_trail.isEmpty())
        Q_EMIT followed(m_trail.takeLast());
}

void Inspector::resizeEvent(QResizeEvent*)
{
    refresh();
}

} // namespace lab
