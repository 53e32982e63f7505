#include "ui/window/suggestion_bar.h"

#include "core/analysis/word_path.h"
#include "core/base/text.h"
#include "core/checkpoints/known_models.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>

namespace lab {
namespace {

constexpr int mostSuggestions = 5;

} // namespace

SuggestionBar::SuggestionBar(Workspace& workspace, ModelLoader& loader) : m_workspace(workspace), m_loader(loader)
{
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QBoxLayout* row = inRow({makeLabel(tr("Try"), "label")});
    for (int index = 0; index < mostSuggestions; ++index) {
        m_buttons << makeButton({}, "suggestion" + num(index), "chip");
        row->addWidget(m_buttons.last());
        connect(m_buttons.last(), &QPushButton::clicked, this, [this, index] {
            if (index < m_suggestions.size()) // a screen reader's click comes late, and the button may have gone
                take(Suggestion(m_suggestions[index]));
        });
    }
    row->addStretch();
    row->setContentsMargins({});
    setLayout(row);
    connect(&workspace.document, &Document::changed, this, &SuggestionBar::refresh);
}

QList<SuggestionBar::Suggestion> SuggestionBar::suggestionsFor(const Plan& plan)
{
    const Scene& scene = plan.scene;
    const QString river = "She sat on the bank of the river";
    const QString& model = scene.model;
    QList<Suggestion> all;
    if (scene.chat) {
        all = {{model, "What is the capital of France?"}, {model, "Name a fruit."}};
    } else if (plan.architecture().classifies()) {
        all = {{model, "The film was good"}, {model, "The film was not good"}, {model, "The film was not bad at all"}};
    } else if (scene.isPretrained()) {
        all = {{model, readyPairs().front().example},
               {model, "he walked to the bank for a loan"},
               {model, readyPairs()[1].example},
               {meaningsModel, river, tr("← The same in a model that can be read")}};
    } else if (model == meaningsModel) {
        all = {{model, river},
               {model, "She asked the bank for a loan"},
               {model, "My watch is an hour slow"},
               {model, "We watch a film"}};
        const bool isUsers = !scene.text.isEmpty() && std::ranges::count(all, scene.text, &Suggestion::text) == 0;
        all.append(
            {miniLmModel, isUsers ? scene.text : readyPairs().front().example, tr("The same in a real model →")});
    } else {
        all = {{meaningsModel, river, tr("See why it matters: %1 →").arg(inQuotes(river))},
               {model, "the old dog sleeps"},
               {model, "a small bird sings"}};
    }
    all.removeIf([&](const Suggestion& one) { return one.model == model && one.text == scene.text; });
    return all;
}

/// One that leads to another model always stays; the others give way from the last.
void SuggestionBar::refresh()
{
    const Scene& scene = m_workspace.document.plan().scene;
    m_suggestions = suggestionsFor(m_workspace.document.plan());
    const auto leadsOn
        = [&](int index) { return index < m_suggestions.size() && m_suggestions[index].model != scene.model; };
    int room = width() - layout()->itemAt(0)->sizeHint().width();
    const auto widthOf = [&](int index) { return m_buttons[index]->sizeHint().width() + layout()->spacing(); };
    for (int index = 0; index < m_suggestions.size(); ++index) {
        const Suggestion& one = m_suggestions[index];
        m_buttons[index]->setText(one.label.isEmpty() ? one.text : one.label);
        restyle(m_buttons[index], "first", index == 0 && leadsOn(index));
        room -= leadsOn(index) ? widthOf(index) : 0;
    }
    for (int index = 0; index < m_buttons.size(); ++index) {
        room -= leadsOn(index) ? 0 : widthOf(index);
        m_buttons[index]->setVisible(index < m_suggestions.size() && (leadsOn(index) || room >= 0));
    }
}

void SuggestionBar::resizeEvent(QResizeEvent*)
{
    if (m_workspace.document.isOpen())
        refresh();
}

void SuggestionBar::take(const Suggestion& suggestion)
{
    m_workspace.view.releaseSelection();
    m_workspace.view.change([](View& view) { view.between.clear(); });
    if (suggestion.model != m_workspace.document.plan().scene.model)
        m_loader.switchTo(suggestion.model, suggestion.text);
    else
        m_workspace.document.apply(tr("Try a sentence"), [&](const Plan& plan) {
            return withText(plan, suggestion.text, plan.scene.secondText);
        });
}

} // namespace lab
