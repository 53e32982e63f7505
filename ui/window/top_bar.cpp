#include "ui/window/top_bar.h"

#include "ui/pages/page_stack.h"
#include "ui/theme/theme.h"
#include "ui/window/head_picker.h"
#include "ui/window/settings_panel.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QScopedValueRollback>
#include <QTabBar>

namespace lab {

TopBar::TopBar(Document& document, QMenu* models, QMenu* examples)
    : m_document(document)
    , m_model(makeButton({}, "model", "menu"))
    , m_text(new QLineEdit)
    , m_secondText(new QLineEdit)
    , m_settings(makeButton({}, "settings"))
    , m_tabs(new QTabBar)
    , m_summary(makeLabel({}, "muted"))
{
    makeBar(this, "bottom");
    m_model->setMenu(models);
    m_model->setAccessibleName(tr("Model"));
    m_text->setObjectName("sentence");
    m_text->setAccessibleName(tr("Text"));
    m_secondText->setObjectName("secondSentence");
    m_secondText->setAccessibleName(tr("Second text"));
    m_secondText->setPlaceholderText(tr("Second text"));
    for (QLineEdit* field : {m_text, m_secondText}) {
        field->setMaxLength(INT_MAX); // text past a limit is refused aloud, never cut
        field->installEventFilter(this);
        connect(field, &QLineEdit::textEdited, this, &TopBar::type);
        connect(field, &QLineEdit::editingFinished, &document, &Document::endTyping);
    }

    const QUndoStack& history = document.history();
    QPushButton* undo = makeButton(tr("Undo"), "undo");
    QPushButton* redo = makeButton(tr("Redo"), "redo");
    undo->setEnabled(false);
    redo->setEnabled(false);
    connect(undo, &QPushButton::clicked, &history, &QUndoStack::undo);
    connect(redo, &QPushButton::clicked, &history, &QUndoStack::redo);
    connect(&history, &QUndoStack::canUndoChanged, undo, &QWidget::setEnabled);
    connect(&history, &QUndoStack::canRedoChanged, redo, &QWidget::setEnabled);
    QPushButton* examplesButton = makeButton(tr("Examples"), "examples", "menu");
    examplesButton->setMenu(examples);

    m_tabs->setDrawBase(false);
    m_tabs->setExpanding(false);
    m_tabs->setUsesScrollButtons(false);
    m_tabs->setAccessibleName(tr("Pages"));
    ignoreWheel(m_tabs);
    m_summary->setObjectName("summary");
    m_summary->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    m_summary->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);

    QBoxLayout* upper = inRow({m_model, m_text, m_secondText, undo, redo, examplesButton, m_settings}, 1);
    upper->setStretchFactor(m_secondText, 1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(14, 4, 14, 0);
    layout->setSpacing(2);
    layout->addLayout(upper);
    layout->addLayout(inRow({m_tabs, m_summary, new HeadPicker(document)}, 1));

    connect(&document, &Document::changed, this, &TopBar::refresh);
    connect(m_settings, &QPushButton::clicked, this, &TopBar::openSettings);
    const auto showPage = [this](int index) {
        if (index >= 0)
            m_document.changeView([&](View& view) { view.page = static_cast<Page>(m_tabs->tabData(index).toInt()); });
    };
    connect(m_tabs, &QTabBar::currentChanged, this, showPage);
    connect(m_tabs, &QTabBar::tabBarClicked, this, showPage); // leaves an enlarged matrix
}

void TopBar::focusText()
{
    m_text->setFocus();
    m_text->selectAll();
}

void TopBar::openSettings()
{
    auto* panel = new SettingsPanel(m_document, this);
    panel->adjustSize();
    panel->move(m_settings->mapToGlobal(QPoint(m_settings->width() - panel->width(), m_settings->height() + 4)));
    panel->show();
}

void TopBar::type()
{
    const QScopedValueRollback typing(m_typing, true);
    const bool accepted = m_document.type(m_text->text(), m_secondText->text());
    restyle(m_text, "refused", !accepted);
}

void TopBar::refresh()
{
    const Plan& plan = m_document.plan();
    const Scene& scene = plan.scene;
    if (std::exchange(m_shown, m_document.sharedPlan()) != m_document.sharedPlan() && !m_typing) {
        for (const auto& [field, text] : {std::pair{m_text, scene.text}, {m_secondText, scene.secondText}}) {
            if (field->text() != text) {
                field->setText(text);
                field->setCursorPosition(0);
            }
        }
        restyle(m_text, "refused", false);
    }
    m_secondText->setVisible(!scene.secondText.isEmpty() || m_secondText->hasFocus());
    m_text->setPlaceholderText(scene.isGiven() ? tr("A title for these numbers") : tr("Type a sentence"));
    m_model->setText(scene.isGiven() ? tr("Given numbers") : tr("Classroom"));
    m_settings->setText(scene.isGiven() ? tr("Sizes") : tr("Settings"));
    m_summary->setText(plan.model->summary);
    refreshTabs();
}

void TopBar::refreshTabs()
{
    const QSignalBlocker quiet(m_tabs);
    const QList<PageTab> tabs = tabsFor(m_document.plan());
    while (m_tabs->count() > tabs.size())
        m_tabs->removeTab(m_tabs->count() - 1);
    const Page page = m_document.view().page == Page::Matrix ? m_document.lastPage() : m_document.view().page;
    for (int index = 0; index < tabs.size(); ++index) {
        if (index == m_tabs->count())
            m_tabs->addTab(tabs[index].title);
        else if (m_tabs->tabText(index) != tabs[index].title)
            m_tabs->setTabText(index, tabs[index].title);
        m_tabs->setTabData(index, static_cast<int>(tabs[index].page));
        if (tabs[index].page == page)
            m_tabs->setCurrentIndex(index);
    }
}

bool TopBar::eventFilter(QObject*, QEvent* event)
{
    // The field has an undo of its own, but typing belongs in the scene's history.
    const auto* key = event->type() == QEvent::ShortcutOverride ? dynamic_cast<QKeyEvent*>(event) : nullptr;
    return key && (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo));
}

} // namespace lab
