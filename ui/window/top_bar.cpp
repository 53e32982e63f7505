#include "ui/window/top_bar.h"

#include "ui/pages/page_stack.h"
#include "ui/theme/theme.h"
#include "ui/window/head_picker.h"
#include "ui/window/progress_strip.h"
#include "ui/window/settings_panel.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QScopedValueRollback>
#include <QTabBar>

namespace lab {

TopBar::TopBar(Document& document, QMenu* models, QMenu* lessons)
    : m_document(document)
    , m_model(makeButton({}, "model", "menu"))
    , m_text(new QLineEdit)
    , m_secondText(new QLineEdit)
    , m_settings(makeButton({}, "settings"))
    , m_tabs(new QTabBar)
    , m_summary(makeLabel({}, "muted"))
    , m_generated(makeLabel({}, "muted"))
{
    makeBar(this, "bottom");
    m_model->setMenu(models);
    m_model->setAccessibleName(tr("Model"));
    m_text->setObjectName("sentence");
    m_text->setAccessibleName(tr("Text"));
    m_secondText->setObjectName("secondSentence");
    m_secondText->setAccessibleName(tr("Second text"));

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
    QPushButton* lessonsButton = makeButton(tr("Lessons"), "lessons", "menu");
    lessonsButton->setMenu(lessons);
    QPushButton* present = makeButton(tr("Present"), "present", "accent");
    connect(present, &QPushButton::clicked, this, &TopBar::presentWanted);
    m_tabs->setObjectName("tabs");

    m_tabs->setDrawBase(false);
    m_tabs->setExpanding(false);
    m_tabs->setUsesScrollButtons(false);
    m_tabs->setAccessibleName(tr("Pages"));
    ignoreWheel(m_tabs);
    m_summary->setObjectName("summary");
    m_summary->installEventFilter(this);
    m_summary->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    m_summary->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);

    QBoxLayout* upper
        = inRow({m_model, m_text, m_secondText, m_generated, undo, redo, m_settings, lessonsButton, present}, 1);
    upper->setStretchFactor(m_text, 5);
    upper->setStretchFactor(m_secondText, 2);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(14, 4, 14, 0);
    layout->setSpacing(2);
    layout->addLayout(upper);
    layout->addLayout(inRow({m_tabs, m_summary, new ProgressStrip(document), new HeadPicker(document)}, 1));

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
    if (m_settings->isHidden())
        return;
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
    m_secondText->setVisible(plan.architecture().takesSecondText()
                             || (scene.isClassroom() && m_secondText->hasFocus()));
    m_secondText->setPlaceholderText(plan.architecture().hasDecoder ? tr("The answer so far") : tr("Second sentence"));
    m_generated->setText(tr("+ %1 generated").arg(scene.generated.size()));
    m_generated->setToolTip(scene.generated.isEmpty() ? QString()
                                                      : plainTip(plan.model->tokenizer->decode(scene.generated)));
    m_generated->setVisible(!scene.generated.isEmpty());
    m_text->setPlaceholderText(scene.isGiven() ? tr("A title for these numbers") : tr("Type a sentence"));
    const QString name = m_model->fontMetrics().elidedText(scene.model.section(u'/', -1), Qt::ElideRight, px(170));
    m_model->setText(scene.isGiven() ? tr("Given numbers") : scene.isClassroom() ? tr("Classroom") : menuText(name));
    m_model->setToolTip(plainTip(scene.model + u'\n' + plan.model->summary));
    m_settings->setVisible(scene.isGiven() || scene.isClassroom());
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

bool TopBar::eventFilter(QObject* watched, QEvent* event)
{
    if (watched == m_summary) // left out where it would be cut; the model's tooltip has it too
        return event->type() == QEvent::Paint && m_summary->sizeHint().width() > m_summary->width();
    // The field has an undo of its own, but typing belongs in the scene's history.
    const auto* key = event->type() == QEvent::ShortcutOverride ? dynamic_cast<QKeyEvent*>(event) : nullptr;
    return key && (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo));
}

} // namespace lab
