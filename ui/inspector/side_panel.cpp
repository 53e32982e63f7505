#include "ui/inspector/side_panel.h"

#include "ui/inspector/edit_list.h"
#include "ui/prediction/prediction_strip.h"
#include "ui/prediction/text_note.h"
#include "ui/theme/theme.h"

#include <QBoxLayout>

namespace lab {

SidePanel::SidePanel(Workspace& workspace)
    : m_workspace(workspace)
    , m_inspector(new Inspector(workspace))
    , m_messages(new MessageView(workspace.messages))
    , m_reset(makeButton(tr("Reset all"), "resetAll", "link"))
    , m_noEdits(makeLabel({}, "muted"))
    , m_edits(new QWidget)
{
    setObjectName("panel");
    m_inspector->setObjectName("inspector");

    auto* edits = new EditList(workspace);
    auto* prediction = new PredictionStrip(workspace);
    prediction->setObjectName("prediction");
    connect(prediction, &PredictionStrip::picked, this, &SidePanel::revealed);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(14, 11, 14, 9);
    layout->addWidget(m_inspector, 100);
    layout->addWidget(prediction, 1);
    layout->addWidget(new TextNote(workspace.document));
    layout->addWidget(m_messages);
    layout->addWidget(m_edits);

    auto* lower = new QVBoxLayout(m_edits);
    lower->setContentsMargins({});
    lower->addWidget(makeRule());
    lower->addLayout(inRow({makeLabel(tr("Your edits"), "heading"), m_reset}, 0));
    lower->addWidget(m_noEdits);
    lower->addWidget(edits);

    connect(&workspace.view, &ViewState::changed, this, &SidePanel::refresh);
    connect(&workspace.results, &Results::changed, this, &SidePanel::refresh);
    connect(&workspace.messages, &Messages::changed, this, &SidePanel::refresh);
    connect(m_inspector, &Inspector::followed, this, &SidePanel::revealed);
    connect(edits, &EditList::picked, this, &SidePanel::revealed);
    connect(m_reset, &QPushButton::clicked, this,
            [&workspace] { workspace.document.apply(tr("Reset all edits"), withoutEdits); });
}

void SidePanel::refresh()
{
    const Plan& plan = m_workspace.document.plan();
    // Where the prediction comes first it takes the inspector's place, unless there is room for both.
    m_inspector->setVisible(m_workspace.view.page().side != Page::PredictionFirst || plan.predicted.isEmpty()
                            || window()->height() >= px(860));
    const Snapshot* snapshot = m_workspace.results.snapshot();
    m_messages->setRemarks(plan.notices + (snapshot ? snapshot->remarks() : QStringList()));
    m_reset->setVisible(!plan.scene.edits.isEmpty());
    m_noEdits->setText(m_workspace.view.page().showsArcs ? tr("None yet. Try cutting a link.")
                                                         : tr("None yet. Try a cell of the Mask."));
    m_noEdits->setVisible(plan.scene.edits.isEmpty());
    const bool crowded = window()->height() < px(860) && !m_inspector->isHidden()
        && (!plan.predicted.isEmpty() || m_messages->hasNotices());
    m_edits->setVisible(!plan.scene.edits.isEmpty() || !crowded);
}

} // namespace lab
