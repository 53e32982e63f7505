#include "ui/prediction/text_note.h"

#include "ui/document/scene_document.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace lab {

namespace {

/// One who has typed the turns out needs no telling.
bool lacksChat(const Plan& plan)
{
    return plan.model->chat.isUsable() && !plan.scene.chat
        && std::ranges::none_of(plan.first, [&](const Token& token) { return plan.model->endIds.contains(token.id); });
}

bool endsInSpace(const Plan& plan)
{
    return plan.architecture().causal && plan.scene.text.endsWith(u' ') && !plan.first.isEmpty()
        && !plan.first.last().added && plan.first.last().text.trimmed().isEmpty();
}

Change withoutFinalSpace(const Plan& plan)
{
    QString text = plan.scene.text;
    while (text.endsWith(u' '))
        text.chop(1);
    return withText(plan, text, plan.scene.secondText);
}

} // namespace

TextNote::TextNote(SceneDocument& document)
{
    QLabel* note = makeLabel({}, "notice", true);
    note->setObjectName("textNote");
    QPushButton* mend = makeButton({}, "mendText", "link");
    setLayout(inRow({note, mend}, 0));
    layout()->setContentsMargins({});
    hide();

    connect(&document, &Document::changed, this, [=, this, &document] {
        const Plan& plan = document.plan();
        const bool continues = !plan.predicted.isEmpty() && plan.architecture().prediction == Prediction::NextToken;
        const bool space = continues && endsInSpace(plan);
        mend->setVisible(!plan.lacksMask());
        note->setText(plan.lacksMask()
                          ? tr("No prediction: type %1 where a word should be guessed.").arg(plan.model->maskText())
                          : space ? tr("The final space is a token of its own, which throws the prediction off.")
                                  : tr("This model answers in a chat. Outside one, it may just end its turn."));
        mend->setText(space ? tr("Remove it") : tr("Chat on"));
        setVisible(space || plan.lacksMask() || (continues && lacksChat(plan)));
    });
    connect(mend, &QPushButton::clicked, this, [&document] {
        if (endsInSpace(document.plan()))
            document.apply(tr("Remove the final space"), withoutFinalSpace);
        else
            document.apply(tr("Switch Chat on"),
                           [](const Plan& plan) { return withChat(plan, true, plan.scene.system); });
    });
}

} // namespace lab
