#include "ui/teaching/lesson_editor.h"

#include "core/explanation/words.h"
#include "core/teaching/lesson_file.h"
#include "core/teaching/lesson_text.h"
#include "ui/files/model_loader.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QPushButton>

namespace lab {
namespace {

constexpr int longestRow = 12;

QLineEdit* makeField(const QString& name, const QString& placeholder)
{
    auto* field = new QLineEdit;
    field->setObjectName(name);
    field->setAccessibleName(placeholder);
    field->setPlaceholderText(placeholder);
    return field;
}

/// Leaves the cursor of a field that is being typed in.
void follow(QLineEdit* field, const QString& text)
{
    if (field->text() != text) {
        field->setText(text);
        field->setCursorPosition(0);
    }
}

} // namespace

LessonEditor::LessonEditor(Workspace& workspace, ModelLoader& loader, QWidget* window)
    : m_workspace(workspace)
    , m_loader(loader)
    , m_saver(
          m_document,
          {{tr("Save the lesson"), tr("Attention Lab lessons (*.lesson)"), "lesson"},
           tr("This lesson has changes that aren’t saved. Save them?"),
           tr("The lesson was not saved.")},
          [this] {
              return m_document.lesson().steps.empty() ? DocumentSaver::Writer()
                                                       : std::bind_front(saveLesson, m_document.lesson());
          },
          workspace.messages, window)
    , m_name(makeField("lessonName", tr("The lesson’s title")))
    , m_steps(new QListWidget)
    , m_title(makeField("stepName", tr("The step’s title")))
    , m_text(new QPlainTextEdit)
    , m_prompt(makeField("questionText", tr("The question, in words")))
    , m_asked(makeLabel({}, "muted", true))
    , m_unask(makeButton(tr("Remove"), "unask", "link"))
{
    setObjectName("panel");
    setAccessibleName(tr("Make a lesson"));
    m_steps->setObjectName("steps");
    m_steps->setAccessibleName(tr("Steps"));
    m_steps->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_steps->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);

    const auto button
        = [this](const QString& text, const QString& name, const char* role, const std::function<void()>& action) {
              QPushButton* made = makeButton(text, name, role);
              connect(made, &QPushButton::clicked, this, action);
              return made;
          };
    m_needStep = {button(tr("Up"), "stepUp", "link", [this] { move(-1); }),
                  button(tr("Down"), "stepDown", "link", [this] { move(1); }),
                  button(tr("Use this view"), "stepView", "link",
                         [this] { change(tr("Use this view"), [this](Step& step) { takeView(step); }); }),
                  button(tr("Delete"), "stepDelete", "link",
                         [this] {
                             const int row = m_steps->currentRow();
                             m_document.apply(tr("Delete a step"), [row](Lesson& lesson) {
                                 lesson.steps.erase(lesson.steps.begin() + row);
                             });
                             pick(std::max(row - 1, 0));
                         }),
                  button(tr("Try it"), "tryLesson", "", [this] { Q_EMIT tryWanted(m_steps->currentRow()); }),
                  button(tr("Save…"), "saveLesson", "", [this] { m_saver.saveAs(); })};
    QPushButton* close = button(tr("Close"), "closeEditor", "", [this] {
        m_saver.askBeforeLosing([this] {
            m_open = false;
            m_document.open({});
            Q_EMIT closed();
        });
    });

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(14, 10, 14, 11);
    layout->setSpacing(5);
    layout->addWidget(m_name);
    layout->addWidget(button(tr("Add this view as a step"), "addStep", "accent", [this] { addView(); }));
    layout->addWidget(m_steps, 2);
    layout->addLayout(inRow({m_needStep[0], m_needStep[1], m_needStep[2], m_needStep[3]}));
    layout->addWidget(m_form = makeForm(), 5);
    layout->addLayout(inRow({m_needStep[4], m_needStep[5], close}));

    connect(m_name, &QLineEdit::textEdited, this, [this](const QString& text) {
        m_document.apply(tr("Type"), [&](Lesson& lesson) { lesson.title = text; }, mergeKeyOf(m_name));
    });
    connect(m_steps, &QListWidget::currentRowChanged, this, [this] {
        refreshForm();
        showScene();
    });
    connect(m_steps, &QListWidget::itemActivated, this, &LessonEditor::showScene);
    connect(&m_document, &Document::changed, this, &LessonEditor::refresh);
    refresh();
}

QWidget* LessonEditor::makeForm()
{
    m_text->setObjectName("stepWords");
    m_text->setAccessibleName(tr("The step’s text"));
    m_text->setPlaceholderText(tr("The step’s text"));
    m_text->setTabChangesFocus(true);
    m_text->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_asked->setObjectName("asked");
    QPushButton* number = makeButton(tr("Put the selected number in the text"), "insertNumber", "link");
    QPushButton* cell = makeButton(tr("Ask this cell"), "askCell");
    QPushButton* row = makeButton(tr("Ask this row"), "askRow");

    auto* form = new QWidget;
    auto* layout = new QVBoxLayout(form);
    layout->setContentsMargins({});
    layout->setSpacing(5);
    layout->addWidget(m_title);
    layout->addWidget(m_text, 1);
    layout->addWidget(number, 0, Qt::AlignLeft);
    layout->addLayout(inRow({cell, row}));
    layout->addLayout(inRow({m_asked, m_unask}, 0));
    layout->addWidget(m_prompt);

    connect(m_title, &QLineEdit::textEdited, this,
            [this](const QString& text) { change(tr("Type"), [&](Step& step) { step.title = text; }, m_title); });
    connect(m_text, &QPlainTextEdit::textChanged, this,
            [this] { change(tr("Type"), [this](Step& step) { step.text = m_text->toPlainText(); }, m_text); });
    connect(m_prompt, &QLineEdit::textEdited, this, [this](const QString& text) {
        change(
            tr("Type"), [&](Step& step) { (step.task ? step.task->prompt : step.question.value().prompt) = text; },
            m_prompt);
    });
    connect(number, &QPushButton::clicked, this, [this] {
        if (const std::optional<Cell>& selected = m_workspace.view->selection)
            m_text->insertPlainText(placeholderFor(*selected));
        m_text->setFocus();
    });
    connect(cell, &QPushButton::clicked, this, [this] { askSelected(false); });
    connect(row, &QPushButton::clicked, this, [this] { askSelected(true); });
    connect(m_unask, &QPushButton::clicked, this, [this] {
        change(tr("Remove the question"), [](Step& step) {
            step.question.reset();
            step.task.reset();
        });
    });
    return form;
}

void LessonEditor::edit(const Lesson& lesson, const FileVersion& file, Document::State state,
                        const std::function<void()>& then)
{
    m_saver.askBeforeLosing([=, this] {
        m_open = true;
        m_document.open(lesson, file, state);
        pick(0);
        Q_EMIT opened();
        showScene();
        if (then)
            then();
    });
}

const Step* LessonEditor::current() const
{
    const std::vector<Step>& steps = m_document.lesson().steps;
    const int row = m_steps->currentRow();
    return row >= 0 && row < std::ssize(steps) ? &steps[row] : nullptr;
}

int LessonEditor::mergeKeyOf(const QWidget* field)
{
    if (const std::pair place{field, m_steps->currentRow()}; std::exchange(m_typingIn, place) != place)
        m_typingKey = m_document.newMergeKey();
    return field ? m_typingKey : Document::neverMerges;
}

void LessonEditor::change(const QString& label, const std::function<void(Step&)>& adjust, const QWidget* field)
{
    if (current())
        m_document.apply(
            label, [&](Lesson& lesson) { adjust(lesson.steps[m_steps->currentRow()]); }, mergeKeyOf(field));
}

void LessonEditor::takeView(Step& step)
{
    step.scene = m_workspace.sceneAsShown();
    const auto isThere = [&](const Cell& cell) { return m_workspace.document.plan().has(cell); };
    if (step.question && !std::ranges::all_of(step.question->cells, isThere)) {
        step.question.reset();
        m_workspace.messages.refuse(
            tr("This view doesn’t have the cells that the step asked for, so its question was removed."));
    }
}

void LessonEditor::addView()
{
    if (!m_open)
        edit({}, {});
    const int row = m_steps->currentRow() + 1;
    m_document.apply(tr("Add a step"),
                     [&](Lesson& lesson) { takeView(*lesson.steps.emplace(lesson.steps.begin() + row)); });
    pick(row);
    m_title->setFocus();
}

void LessonEditor::move(int by)
{
    const int row = m_steps->currentRow();
    if (row + by < 0 || row + by >= m_steps->count())
        return;
    m_document.apply(tr("Move a step"), [&](Lesson& lesson) { std::swap(lesson.steps[row], lesson.steps[row + by]); });
    pick(row + by);
}

void LessonEditor::askSelected(bool wholeRow)
{
    const std::optional<Cell> selected = m_workspace.view->selection;
    const Plan& plan = m_workspace.document.plan();
    if (!selected || selected->matrix.stage == Stage::Mask) {
        m_workspace.messages.refuse(tr("Select the number to ask for first."));
        return;
    }
    const Entry entry = plan.catalog.at(selected->matrix);
    if (wholeRow && entry.cols.size > longestRow) {
        m_workspace.messages.refuse(
            tr("A question asks for at most %n number(s), and this row has %1.", nullptr, longestRow)
                .arg(entry.cols.size));
        return;
    }
    Question question{wholeRow ? tr("Work out the row %1 of %2.")
                                     .arg(nameAt(plan, entry.rows, selected->row), titleOf(selected->matrix.stage))
                               : tr("Work out %1.").arg(cellName(plan, *selected))};
    for (int col = 0; col < entry.cols.size; ++col) {
        if (wholeRow || col == selected->col)
            question.cells.push_back({selected->matrix, selected->row, col});
    }
    change(tr("Ask a question"), [&](Step& step) {
        step.task.reset();
        step.question = question;
        takeView(step); // the answer is that of the numbers on screen
    });
}

/// A step's scene belongs to no scene file. Unsaved work stays one undo step away.
void LessonEditor::showScene()
{
    if (const Step* step = current()) {
        m_loader.prepareThen(step->scene, {}, [&scene = m_workspace.document](const PlanPtr& plan) {
            if (scene.isModified()) {
                scene.forgetFile();
                scene.replace(tr("Show a step"), plan);
            } else {
                scene.open({plan});
            }
        });
    }
}

void LessonEditor::pick(int row)
{
    const QSignalBlocker quiet(m_steps);
    m_steps->setCurrentRow(std::min(row, m_steps->count() - 1));
    refreshForm();
}

void LessonEditor::refresh()
{
    const QSignalBlocker quiet(m_steps);
    const int row = std::max(m_steps->currentRow(), 0);
    follow(m_name, m_document.lesson().title);
    m_steps->clear();
    for (const Step& step : m_document.lesson().steps)
        m_steps->addItem(QString::number(m_steps->count() + 1) + "  "
                         + (step.title.isEmpty() ? tr("Untitled") : step.title));
    pick(row);
}

void LessonEditor::refreshForm()
{
    const Step step = current() ? *current() : Step();
    m_form->setEnabled(current());
    for (QPushButton* button : std::as_const(m_needStep))
        button->setEnabled(current());
    const QSignalBlocker quiet(m_text);
    follow(m_title, step.title);
    if (m_text->toPlainText() != step.text)
        m_text->setPlainText(step.text);
    const Question question = step.question.value_or(Question());
    follow(m_prompt, step.task ? step.task->prompt : question.prompt);
    m_prompt->setVisible(step.task || step.question);
    m_unask->setVisible(step.task || step.question);
    m_asked->setText(
        step.task                     ? tr("The student has a task.")
            : !step.question          ? tr("For a question, select a number on the page.")
            : question.numbers() == 0 ? tr("The student picks an answer.")
            : question.cells.empty()
            ? tr("Asks for %n number(s) of the page.", nullptr, question.numbers())
            : tr("Asks for %1 of %2.").arg(question.cells.size()).arg(titleOf(question.cells.front().matrix.stage)));
}

} // namespace lab
