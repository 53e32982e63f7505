#include "ui/window/top_bar.h"

#include "core/base/text.h"
#include "ui/theme/theme.h"
#include "ui/window/head_picker.h"
#include "ui/window/progress_strip.h"
#include "ui/window/settings_panel.h"

#include <QBoxLayout>
#include <QMenu>
#include <QScopedValueRollback>

namespace lab {

namespace {

/// Where the weights in view come from.
QString summaryOf(const Plan& plan, const HeadId& head)
{
    const MatrixId queries = head[Stage::Wq];
    if (head.stack == Stack::Cross && plan.model->isUntrained(queries) && !plan.overlay.supplied(queries))
        return tr("The second text reads the first, with untrained weights of its own");
    const bool ownWeights = plan.scene.isClassroom() && std::ranges::any_of(plan.scene.matrices, [](const auto& one) {
                                return one.first.nature() == Nature::Learned;
                            });
    return ownWeights ? tr("This scene has weights of its own, trained or imported") : plan.model->summary;
}

QPushButton* buttonFor(QAction& action, const QString& text, const QString& name)
{
    QPushButton* button = makeButton(text, name);
    button->setEnabled(action.isEnabled());
    QObject::connect(button, &QPushButton::clicked, &action, &QAction::trigger);
    QObject::connect(&action, &QAction::enabledChanged, button, &QWidget::setEnabled);
    return button;
}

} // namespace

TopBar::TopBar(Workspace& workspace, UndoActions& history, QMenu* models, QMenu* lessons)
    : m_workspace(workspace)
    , m_model(makeMenuButton({}, "model", models))
    , m_chat(makeButton(tr("Chat"), "chat"))
    , m_text(new TextBox("sentence", tr("Text")))
    , m_secondText(new TextBox("secondSentence", tr("Second text")))
    , m_settings(new QAction(this))
    , m_tabs(new PageTabs(workspace.view))
    , m_summary(makeLabel({}, "muted"))
    , m_generated(makeLabel({}, "muted"))
    , m_second(new QAction(this))
    , m_firstRole(makeLabel(tr("keys and\nvalues"), "muted"))
    , m_secondRole(makeLabel(tr("queries"), "muted"))
    , m_picker(new HeadPicker(workspace.view))
{
    makeBar(this, "bottom");
    m_settings->setObjectName("settings");
    m_settings->setShortcut(QKeySequence("Ctrl+,"));
    m_second->setObjectName("secondText");
    models->insertActions(models->insertSeparator(models->actions().first()), {m_settings, m_second});
    m_model->setAccessibleName(tr("Model"));
    m_chat->setCheckable(true);
    m_chat->setToolTip(
        plainTip(tr("Makes the text a user’s turn, after a system turn and before the assistant’s, as the "
                    "model was trained on it.")));
    m_text->setToolTip(plainTip(tr("Shift+Enter begins a new line.")));
    m_firstRole->setObjectName("firstRole");
    m_firstRole->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    m_secondRole->setObjectName("secondRole");

    for (const TextBox* field : {m_text, m_secondText}) {
        connect(field, &TextBox::edited, this, &TopBar::type);
        connect(field, &TextBox::finished, &workspace.document, &SceneDocument::endTyping);
    }
    connect(m_chat, &QPushButton::clicked, this, [this](bool on) {
        m_workspace.document.apply(on ? tr("Switch Chat on") : tr("Switch Chat off"),
                                   [on](const Plan& plan) { return withChat(plan, on, plan.scene.system); });
        m_chat->setChecked(m_workspace.document.plan().scene.chat);
    });

    QPushButton* undo = buttonFor(history.undo(), tr("Undo"), "undo");
    QPushButton* redo = buttonFor(history.redo(), tr("Redo"), "redo");
    QPushButton* share = makeButton(tr("Share"), "share");
    share->setToolTip(plainTip(tr("Copy a link to this scene or lesson.")));
    connect(share, &QPushButton::clicked, this, &TopBar::shareWanted);
    QPushButton* lessonsButton = makeMenuButton(tr("Lessons"), "lessons", lessons);
    QPushButton* present = makeButton(tr("Present"), "present", "accent");
    connect(present, &QPushButton::clicked, this, &TopBar::presentWanted);

    m_summary->setObjectName("summary");
    m_summary->installEventFilter(this);
    m_summary->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    m_summary->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);

    QBoxLayout* upper = inRow({m_model, m_chat, m_firstRole, m_text, m_secondRole, m_secondText, m_generated,
                               new ProgressStrip(workspace.results), undo, redo, share, lessonsButton, present});
    upper->setStretchFactor(m_text, 3);
    const auto fitSecondText
        = [this, upper] { upper->setStretchFactor(m_secondText, m_secondText->text().isEmpty() ? 1 : 2); };
    fitSecondText();
    connect(m_secondText, &TextBox::textChanged, this, fitSecondText);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(14, 4, 14, 0);
    layout->setSpacing(2);
    layout->addLayout(upper);
    layout->addLayout(inRow({m_tabs, m_summary, m_picker}, 1));

    connect(&workspace.view, &ViewState::changed, this, &TopBar::refresh);
    connect(m_settings, &QAction::triggered, this, &TopBar::openSettings);
    connect(m_second, &QAction::triggered, this, &TopBar::toggleSecondText);
}

void TopBar::focusText()
{
    m_text->setFocus();
    m_text->selectAll();
}

void TopBar::openSettings()
{
    auto* panel = new SettingsPanel(m_workspace.document, this);
    panel->adjustSize();
    panel->move(m_model->mapToGlobal(QPoint(0, m_model->height() + 4)));
    panel->show();
}

void TopBar::type()
{
    const QScopedValueRollback typing(m_typing, true);
    const bool newSecond = m_secondText->text() != m_workspace.document.plan().scene.secondText;
    const bool accepted = m_workspace.document.type(m_text->text(), m_secondText->text());
    restyle(m_text, "refused", !accepted);

    const HeadId cross{Stack::Cross, 0, m_workspace.view->head.head};
    if (const Plan& plan = m_workspace.document.plan();
        newSecond && plan.scene.isClassroom() && plan.catalog.has(cross) && m_workspace.view->head != cross)
        m_workspace.view.showHead(cross);
}

void TopBar::toggleSecondText()
{
    if (m_workspace.document.plan().scene.chat) {
        m_workspace.view.change([](View& view) { view.systemTurn = !view.systemTurn; });
        return;
    }
    m_secondWanted = m_secondText->isHidden();
    if (m_secondWanted) {
        refreshSecondText();
        m_secondText->setFocus();
        return;
    }
    m_text->setFocus();
    m_secondText->setText({});
    m_workspace.document.apply(tr("Remove the second text"),
                               [](const Plan& plan) { return withText(plan, plan.scene.text, {}); });
    refreshSecondText();
}

void TopBar::refreshSecondText()
{
    const Plan& plan = m_workspace.document.plan();
    m_secondText->setAccessibleName(plan.scene.chat ? tr("System turn") : tr("Second text"));
    m_secondRole->setText(plan.scene.chat ? tr("system") : tr("queries"));
    if (plan.scene.chat) {
        const bool unfolded = m_workspace.view->systemTurn;
        m_secondText->setVisible(unfolded);
        m_secondText->setPlaceholderText(tr("What the assistant is told first"));
        m_secondRole->setVisible(unfolded);
        m_firstRole->hide();
        m_second->setVisible(true);
        m_second->setText(unfolded ? tr("Fold the system turn away") : tr("Show the system turn"));
        return;
    }
    const bool classroom = plan.scene.isClassroom();
    const bool shown = plan.architecture().takesSecondText() || (classroom && m_secondWanted);
    m_secondText->setVisible(shown);
    m_secondText->setPlaceholderText(plan.architecture().hasDecoder ? tr("The answer so far")
                                         : classroom                ? tr("The text that reads")
                                                                    : tr("Second text"));
    m_second->setVisible(classroom);
    m_second->setText(shown ? tr("Remove the second text") : tr("Cross-attention from a second text"));
    for (QLabel* role : {m_firstRole, m_secondRole})
        role->setVisible(m_workspace.view->head.stack == Stack::Cross);
}

void TopBar::refresh()
{
    const Plan& plan = m_workspace.document.plan();
    const Scene& scene = plan.scene;
    if (std::exchange(m_shown, m_workspace.document.sharedPlan()) != m_workspace.document.sharedPlan() && !m_typing) {
        const QString& second = scene.chat ? scene.system : scene.secondText;
        for (const auto& [field, text] : {std::pair{m_text, scene.text}, {m_secondText, second}}) {
            if (field->text() != text)
                field->setText(text);
        }
        restyle(m_text, "refused", false);
        m_secondWanted = false;
    }
    m_secondWanted = m_secondWanted || (m_typing && m_secondText->hasFocus());
    refreshSecondText();
    m_chat->setVisible(plan.model->chat.exists());
    m_chat->setChecked(scene.chat);

    const QString generated = scene.generated.isEmpty() ? QString() : plan.model->tokenizer->decode(scene.generated);
    m_generated->setText("+ " + m_generated->fontMetrics().elidedText(generated.simplified(), Qt::ElideLeft, px(150)));
    m_generated->setToolTip(plainTip(tr("Generated: %1").arg(generated)));
    m_generated->setVisible(!scene.generated.isEmpty());
    m_text->setPlaceholderText(scene.isGiven() ? tr("A title for these numbers") : tr("Type a sentence"));
    const QString name = m_model->fontMetrics().elidedText(scene.model.section(u'/', -1), Qt::ElideRight, px(170));
    m_model->setText(scene.isPretrained()      ? menuText(name)
                         : scene.isGiven()     ? tr("Given numbers")
                         : scene.isClassroom() ? tr("Classroom")
                                               : tr("Word meanings"));
    m_model->setToolTip(plainTip(scene.model + u'\n' + plan.model->summary));
    m_settings->setVisible(scene.isGiven() || scene.isClassroom());
    m_settings->setText(scene.isGiven() ? tr("&Sizes…") : tr("&Sizes, heads and weights…"));
    m_summary->setText(summaryOf(plan, m_workspace.view->head));
    fitTabs();
}

void TopBar::fitTabs()
{
    m_tabs->setRoom(width() - m_picker->sizeHint().width() - px(60));
}

void TopBar::resizeEvent(QResizeEvent*)
{
    fitTabs();
}

bool TopBar::eventFilter(QObject* watched, QEvent* event)
{
    // The summary is left out where it would be cut; the model's tooltip has it too.
    return watched == m_summary && event->type() == QEvent::Paint && m_summary->sizeHint().width() > m_summary->width();
}

} // namespace lab
