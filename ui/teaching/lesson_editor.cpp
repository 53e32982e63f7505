#include "ui/teaching/lesson_editor.h"

#include "core/explanation/words.h"
#include "core/teaching/lesson_file.h"
#include "core/teaching/lesson_text.h"
#include "ui/files/model_loader.h"
#include "ui/files/prompts.h"
#include "ui/files/recent_files.h"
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

} // namespace

LessonEditor::LessonEditor(Document& document, ModelLoader& loader)
    : m_document(document)
    , m_loader(loader)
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
                         [this] {
                             change([this](Step& step) { takeView(step); });
                             refreshForm();
                         }),
                  button(tr("Delete"), "stepDelete", "link",
                         [this] {
                             const int row = m_steps->currentRow();
                             m_draft.steps.erase(m_draft.steps.begin() + row);
                             setModified(true);
                             list(std::max(row - 1, 0));
                         }),
                  button(tr("Try it"), "tryLesson", "", [this] { Q_EMIT tryWanted(m_steps->currentRow()); }),
                  button(tr("Save…"), "saveLesson", "", [this] { save(); })};
    QPushButton* close = button(tr("Close"), "closeEditor", "", [this] {
        if (mayDiscard()) {
            m_open = false;
            setModified(false);
            Q_EMIT closed();
        }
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
        m_draft.title = text;
        setModified(true);
    });
    connect(m_steps, &QListWidget::currentRowChanged, this, [this] {
        refreshForm();
        showScene();
    });
    connect(m_steps, &QListWidget::itemActivated, this, &LessonEditor::showScene);
    list(0);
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

    connect(m_title, &QLineEdit::textEdited, this, [this](const QString& text) {
        change([&](Step& step) { step.title = text; });
        list(m_steps->currentRow());
    });
    connect(m_text, &QPlainTextEdit::textChanged, this,
            [this] { change([this](Step& step) { step.text = m_text->toPlainText(); }); });
    connect(m_prompt, &QLineEdit::textEdited, this, [this](const QString& text) {
        change([&](Step& step) { (step.task ? step.task->prompt : step.question.value().prompt) = text; });
    });
    connect(number, &QPushButton::clicked, this, [this] {
        if (const std::optional<Cell>& selected = m_document.view().selection)
            m_text->insertPlainText(placeholderFor(*selected));
        m_text->setFocus();
    });
    connect(cell, &QPushButton::clicked, this, [this] { askSelected(false); });
    connect(row, &QPushButton::clicked, this, [this] { askSelected(true); });
    connect(m_unask, &QPushButton::clicked, this, [this] {
        change([](Step& step) {
            step.question.reset();
            step.task.reset();
        });
        refreshForm();
    });
    return form;
}

bool LessonEditor::edit(const Lesson& lesson, const QString& path, bool unsaved)
{
    if (!mayDiscard())
        return false;
    m_draft = lesson;
    m_path = path;
    m_name->setText(lesson.title);
    list(0);
    m_open = true;
    setModified(unsaved);
    Q_EMIT opened();
    showScene();
    return true;
}

void LessonEditor::setModified(bool modified)
{
    m_modified = modified;
    Q_EMIT draftChanged();
}

Step* LessonEditor::current()
{
    const int row = m_steps->currentRow();
    return row >= 0 && row < std::ssize(m_draft.steps) ? &m_draft.steps[row] : nullptr;
}

void LessonEditor::change(const std::function<void(Step&)>& adjust)
{
    if (Step* step = current()) {
        adjust(*step);
        setModified(true);
    }
}

void LessonEditor::takeView(Step& step)
{
    step.scene = m_document.sceneAsShown();
    const auto isThere = [&](const Cell& cell) { return m_document.plan().has(cell); };
    if (step.question && !std::ranges::all_of(step.question->cells, isThere)) {
        step.question.reset();
        m_document.refuse(tr("This view doesn’t have the cells that the step asked for, so its question was removed."));
    }
}

void LessonEditor::addView()
{
    if (!m_open && !edit({}, {}))
        return;
    const int row = m_steps->currentRow() + 1;
    takeView(*m_draft.steps.insert(m_draft.steps.begin() + row, Step()));
    setModified(true);
    list(row);
    m_title->setFocus();
}

void LessonEditor::move(int by)
{
    const int row = m_steps->currentRow();
    if (row + by < 0 || row + by >= m_steps->count())
        return;
    std::swap(m_draft.steps[row], m_draft.steps[row + by]);
    setModified(true);
    list(row + by);
}

void LessonEditor::askSelected(bool wholeRow)
{
    const std::optional<Cell> selected = m_document.view().selection;
    const Plan& plan = m_document.plan();
    if (!selected || selected->matrix.stage == Stage::Mask) {
        m_document.refuse(tr("Select the number to ask for first."));
        return;
    }
    const Entry entry = plan.catalog.at(selected->matrix);
    if (wholeRow && entry.cols.size > longestRow) {
        m_document.refuse(
            tr("A question asks for at most %1 numbers, and this row has %2.").arg(longestRow).arg(entry.cols.size));
        return;
    }
    Question question{wholeRow ? tr("Work out the row %1 of %2.")
                                     .arg(nameAt(plan, entry.rows, selected->row), titleOf(selected->matrix.stage))
                               : tr("Work out %1.").arg(cellName(plan, *selected))};
    for (int col = 0; col < entry.cols.size; ++col) {
        if (wholeRow || col == selected->col)
            question.cells.push_back({selected->matrix, selected->row, col});
    }
    change([&](Step& step) {
        step.task.reset();
        step.question = question;
        takeView(step); // the answer is that of the numbers on screen
    });
    refreshForm();
}

/// As one undo step, so that the scene that was open can be had back.
void LessonEditor::showScene()
{
    if (const Step* step = current()) {
        m_loader.prepareThen(step->scene, {}, [this](const PlanPtr& plan) {
            m_document.apply(tr("Show a step"), [&](const Plan&) { return Change{plan}; });
            m_document.changeView([&](View& view) { view = plan->scene.view; });
        });
    }
}

void LessonEditor::list(int picked)
{
    const QSignalBlocker quiet(m_steps);
    m_steps->clear();
    for (const Step& step : m_draft.steps)
        m_steps->addItem(QString::number(m_steps->count() + 1) + "  "
                         + (step.title.isEmpty() ? tr("Untitled") : step.title));
    m_steps->setCurrentRow(picked);
    refreshForm();
}

void LessonEditor::refreshForm()
{
    const Step step = current() ? *current() : Step();
    m_form->setEnabled(current());
    for (QPushButton* button : std::as_const(m_needStep))
        button->setEnabled(current());
    const QSignalBlocker quiet(m_text);
    if (m_title->text() != step.title)
        m_title->setText(step.title);
    if (m_text->toPlainText() != step.text)
        m_text->setPlainText(step.text);
    const Question question = step.question.value_or(Question());
    m_prompt->setText(step.task ? step.task->prompt : question.prompt);
    m_prompt->setCursorPosition(0);
    m_prompt->setVisible(step.task || step.question);
    m_unask->setVisible(step.task || step.question);
    m_asked->setText(
        step.task            ? tr("The learner has a task.")
            : !step.question ? tr("For a question, select a number on the page.")
            : question.cells.empty()
            ? tr("The learner picks an answer.")
            : tr("Asks for %1 of %2.").arg(question.cells.size()).arg(titleOf(question.cells.front().matrix.stage)));
}

bool LessonEditor::save()
{
    const QString path
        = askWhereToSave(this, tr("Save the lesson"), m_path, tr("Attention Lab lessons (*.lesson)"), "lesson");
    return !path.isEmpty() && saveTo(path);
}

bool LessonEditor::saveTo(const QString& path)
{
    if (const QString cause = failureOf([&] { saveLesson(m_draft, path); }); !cause.isEmpty()) {
        showWarning(window(),
                    tr("The lesson was not saved. Your work is still here, and any earlier file is unchanged.") + "\n\n"
                        + cause);
        return false;
    }
    m_path = path;
    rememberFile(path);
    setModified(false);
    return true;
}

bool LessonEditor::mayDiscard()
{
    return !isModified()
        || askAboutUnsaved(window(), tr("This lesson has changes that aren’t saved. Save them?"),
                           [this] { return save(); });
}

} // namespace lab
