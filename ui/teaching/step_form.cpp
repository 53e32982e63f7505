#include "ui/teaching/step_form.h"

#include "core/editing/cells.h"
#include "core/explanation/words.h"
#include "core/models/prepare.h"
#include "core/teaching/lesson_file.h"
#include "core/teaching/lesson_rules.h"
#include "core/teaching/lesson_text.h"
#include "ui/teaching/spotlight.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QMenu>
#include <QPlainTextEdit>

namespace lab {

StepForm::StepForm(Workspace& workspace, ChangeStep change)
    : m_workspace(workspace)
    , m_change(std::move(change))
    , m_title(makeTextField("stepName", tr("The step’s title")))
    , m_text(makeTextBox("stepWords", tr("The step’s text"), &Step::text))
    , m_asked(makeLabel({}, "muted", true))
    , m_unask(makeButton(tr("Remove"), "unask", "link"))
    , m_prompt(makeTextField("questionText", tr("The question or the task, in words")))
    , m_choices(new ChoicesForm(m_change))
    , m_bounds(new BoundsForm(workspace, m_change))
    , m_after(makeTextBox("stepAfter", tr("Shown once it is solved"), &Step::after))
    , m_notes(makeTextBox("stepNotes", tr("Your notes, which are never projected"), &Step::notes))
{
    m_asked->setObjectName("asked");
    m_text->setFixedHeight(px(84));
    QPushButton* number = makeButton(tr("Put in the selected number"), "insertNumber", "link");
    auto* pointed = new QMenu(this);
    m_spotlight = makeMenuButton({}, "pointAt", pointed);

    auto* form = new QWidget;
    auto* layout = new QVBoxLayout(form);
    layout->setContentsMargins(0, 0, 3, 0);
    layout->setSpacing(5);
    layout->addWidget(m_title);
    layout->addWidget(m_text);
    layout->addWidget(number, 0, Qt::AlignLeft);
    layout->addWidget(makeAskButtons());
    layout->addLayout(inRow({m_asked, m_unask}, 0));
    for (QWidget* part : std::initializer_list<QWidget*>{m_prompt, m_choices, m_bounds, m_after, m_spotlight, m_notes})
        layout->addWidget(part);
    layout->addStretch(1);
    setWidget(form);
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

    connect(m_title, &QLineEdit::textEdited, this,
            [this](const QString& text) { m_change(tr("Type"), [&](Step& step) { step.title = text; }, m_title); });
    connect(m_prompt, &QLineEdit::textEdited, this, [this](const QString& text) {
        m_change(
            tr("Type"), [&](Step& step) { (step.task ? step.task->prompt : step.question.value().prompt) = text; },
            m_prompt);
    });
    connect(number, &QPushButton::clicked, this, [this] {
        if (const std::optional<Cell>& selected = m_workspace.view->selection)
            m_text->insertPlainText(placeholderFor(*selected));
        m_text->setFocus();
    });
    connect(m_unask, &QPushButton::clicked, this, [this] {
        m_change(
            tr("Remove the question"),
            [](Step& step) {
                step.question.reset();
                step.task.reset();
            },
            nullptr);
    });
    connect(pointed, &QMenu::aboutToShow, this, [this, pointed] { fillSpotlightMenu(*pointed); });
}

QPlainTextEdit* StepForm::makeTextBox(const QString& name, const QString& placeholder, QString Step::* part)
{
    auto* box = new QPlainTextEdit;
    box->setObjectName(name);
    box->setAccessibleName(placeholder);
    box->setPlaceholderText(placeholder);
    box->setTabChangesFocus(true);
    box->setFixedHeight(px(56));
    connect(box, &QPlainTextEdit::textChanged, this,
            [=, this] { m_change(tr("Type"), [&](Step& step) { step.*part = box->toPlainText(); }, box); });
    return box;
}

QWidget* StepForm::makeAskButtons()
{
    auto* buttons = new QWidget;
    auto* grid = new QGridLayout(buttons);
    grid->setContentsMargins({});
    grid->setSpacing(4);
    const auto add = [&](const QString& text, const QString& name, const std::function<void()>& action) {
        QPushButton* button = makeButton(text, name);
        grid->addWidget(button, grid->count() / 2, grid->count() % 2);
        connect(button, &QPushButton::clicked, this, [this, action] {
            if (m_workspace.messages.attempt(action))
                QTimer::singleShot(0, this, [this] { ensureWidgetVisible(m_prompt, 0, height() / 2); });
        });
        return button;
    };
    add(tr("Ask this cell"), "askCell", [this] { askSelected(false); });
    const auto pageHasNumbers
        = [this] { return questionOnPage(m_workspace.document.plan(), *m_workspace.view).has_value(); };
    QPushButton* row
        = add(tr("Ask this row"), "askRow", [=, this] { pageHasNumbers() ? askThePage() : askSelected(true); });
    add(tr("Offer choices"), "askChoices", [this] {
        if (m_step.question.value_or(Question()).choices.empty())
            ask({.choices = {{.right = true}}});
    });
    add(tr("Set my change"), "askTask", [this] {
        takeChangeAsTask();
    })->setToolTip(plainTip(tr("Make a change in this step’s scene, and it becomes the student’s task.")));
    connect(&m_workspace.view, &ViewState::changed, row,
            [=] { row->setText(pageHasNumbers() ? tr("Ask this page") : tr("Ask this row")); });
    return buttons;
}

void StepForm::focusTitle()
{
    m_title->setFocus();
    ensureWidgetVisible(m_title);
}

void StepForm::takeView(Step& step) const
{
    step.scene = m_workspace.sceneAsShown();
    if (const int reader = m_workspace.view.focus().reader; reader > 0)
        step.scene.view.reader = reader; // which a selected key or weight doesn't say
    const auto isThere = [&](const Cell& cell) { return m_workspace.document.plan().has(cell); };
    if (step.question && !std::ranges::all_of(step.question->cells, isThere)) {
        step.question.reset();
        m_workspace.messages.refuse(
            tr("This view doesn’t have the cells that the step asked for, so its question was removed."));
    }
}

void StepForm::ask(const Question& question)
{
    m_change(
        tr("Ask a question"),
        [&](Step& step) {
            step.task.reset();
            step.question = question;
            takeView(step); // the answer is that of the numbers on screen
        },
        nullptr);
}

void StepForm::askSelected(bool wholeRow)
{
    const std::optional<Cell> selected = m_workspace.view->selection;
    const Plan& plan = m_workspace.document.plan();
    if (!selected || selected->matrix.stage == Stage::Mask)
        throw Error(tr("Select the number to ask for first."));
    const Entry entry = plan.catalog.at(selected->matrix);
    if (wholeRow && entry.cols.size > Question::mostAnswers)
        throw Error(tr("A question asks for at most %n number(s), and this row has %1.", nullptr, Question::mostAnswers)
                        .arg(entry.cols.size));
    const MatrixId& id = selected->matrix;
    Question question{
        !wholeRow ? tr("Work out %1.").arg(cellName(plan, *selected))
            : entry.rows.size == 1
            ? tr("Work out the %1.").arg(titleOf(id.stage))
            : tr("Work out the row %1 of %2.").arg(nameAt(plan, entry.rows, selected->row), titleOf(id.stage))};
    const auto showsNumber = [&](int col) { // an excluded cell shows a cross
        return (id.stage != Stage::Shares && id.stage != Stage::Exponentials)
            || isAllowed(plan, {id.place[Stage::Mask], selected->row, col});
    };
    for (int col = 0; col < entry.cols.size; ++col) {
        if (wholeRow ? showsNumber(col) : col == selected->col)
            question.cells.push_back({id, selected->row, col});
    }
    if (question.cells.empty())
        throw Error(tr("Every cell of this row is excluded, so there is nothing to work out."));
    ask(question);
}

void StepForm::askThePage()
{
    const Question question = questionOnPage(m_workspace.document.plan(), *m_workspace.view).value_or(Question());
    if (question.quantities.front().kept) // those of the row in focus
        m_workspace.view.select({m_workspace.view->head[Stage::Output], m_workspace.view.focus().reader});
    ask(question);
}

void StepForm::takeChangeAsTask()
{
    const QJsonObject change = changeBetween(m_step.scene, m_workspace.sceneAsShown());
    prepare(withChange(m_step.scene, change), &m_workspace.document.plan());
    m_change(
        tr("Set a task"),
        [&](Step& step) {
            step.question.reset();
            step.task = step.task.value_or(LessonTask());
            step.task->change = change;
        },
        nullptr);
    Q_EMIT demonstrated();
    m_prompt->setFocus();
}

void StepForm::fillSpotlightMenu(QMenu& menu)
{
    menu.clear();
    QStringList names = m_step.spotlight + spotlightNamesIn(*window());
    names.removeDuplicates();
    for (const QString& name : std::as_const(names)) {
        QAction* action = menu.addAction(QString(name).replace(u'_', u' '), this, [this, name] {
            m_change(
                tr("Point at something"),
                [&](Step& step) {
                    if (!step.spotlight.removeOne(name))
                        step.spotlight << name;
                },
                nullptr);
        });
        action->setObjectName("pointAt " + name);
        action->setCheckable(true);
        action->setChecked(m_step.spotlight.contains(name));
    }
}

QString StepForm::summary() const
{
    if (m_step.task)
        return tr("The student makes your change to: %1.").arg(m_step.task->change.keys().join(", "));
    if (!m_step.question)
        return tr("Select a number to ask for it, or change the scene to set that as a task.");
    const Question& question = *m_step.question;
    if (question.cells.empty())
        return question.numbers() == 0 ? tr("The student picks an answer.")
                                       : tr("Asks for %n number(s) of the page.", nullptr, question.numbers());
    return tr("Asks for %1 of %2.").arg(question.cells.size()).arg(titleOf(question.cells.front().matrix.stage));
}

void StepForm::present(const Step& step)
{
    m_step = step;
    followText(m_title, step.title);
    for (const auto& [box, text] : {std::pair{m_text, step.text}, {m_after, step.after}, {m_notes, step.notes}}) {
        if (const QSignalBlocker quiet(box); box->toPlainText() != text)
            box->setPlainText(text);
    }
    const Question question = step.question.value_or(Question());
    followText(m_prompt, step.task ? step.task->prompt : question.prompt);
    for (QWidget* part : std::initializer_list<QWidget*>{m_prompt, m_unask, m_after})
        part->setVisible(step.task || step.question);
    m_asked->setText(summary());
    m_choices->setVisible(!question.choices.empty());
    m_choices->present(question.choices);
    m_bounds->setVisible(step.task.has_value());
    m_bounds->present(step.task.value_or(LessonTask()).until);
    m_spotlight->setText(step.spotlight.isEmpty()
                             ? tr("Point at…")
                             : tr("Points at %n thing(s)", nullptr, static_cast<int>(step.spotlight.size())));
}

} // namespace lab
