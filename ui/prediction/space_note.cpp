#include "ui/prediction/space_note.h"

#include "ui/document/scene_document.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace lab {

SpaceNote::SpaceNote(SceneDocument& document)
{
    QPushButton* remove = makeButton(tr("Remove it"), "removeSpace", "link");
    setLayout(
        inRow({makeLabel(tr("The final space is a token of its own, which throws the prediction off."), "notice", true),
               remove},
              0));
    layout()->setContentsMargins({});
    hide();

    connect(&document, &Document::changed, this, [this, &document] {
        const Plan& plan = document.plan();
        setVisible(!plan.predicted.isEmpty() && plan.architecture().causal && plan.scene.text.endsWith(u' ')
                   && !plan.first.last().added && plan.first.last().text.trimmed().isEmpty());
    });
    connect(remove, &QPushButton::clicked, this, [&document] {
        document.apply(tr("Remove the final space"), [](const Plan& plan) {
            QString text = plan.scene.text;
            while (text.endsWith(u' '))
                text.chop(1);
            return withText(plan, text, plan.scene.secondText);
        });
    });
}

} // namespace lab
