#include "ui/teaching/lesson_editor.h"

#include "core/teaching/lesson_file.h"
#include "ui/files/model_loader.h"
#include "ui/teaching/step_form.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>

namespace lab {

platform::FileKind lessonFiles(const QString& dialogTitle)
{
    return {dialogTitle, lab::tr("Attention Lab lessons (*.lesson)"), "lesson"};
}

LessonEditor::LessonEditor(Workspace& workspace, ModelLoader& loader, QWidget* window)
    : m_workspace(workspace)
    , m_loader(loader)
    , m_saver(
          m_document,
          {lessonFiles(tr("Save the lesson")), tr("This lesson has changes that aren’t saved. Save them?"),
           tr("The lesson was not saved.")},
          [this] {
              return m_document.lesson().steps.empty() ? DocumentSaver::Writer()
                                                       : std::bind_front(saveLesson, m_document.lesson());
          },
          workspace.messages, window)
    , m_name(makeTextField("lessonName", tr("The lesson’s title")))
    , m_steps(new QListWidget)
    , m_kind(
          makeCombo("lessonKind", tr("What it is"), {tr("A lesson"), tr("An assignment"), tr("An assignment, varied")}))
    , m_markdown(makeButton(tr("Markdown"), "markdown"))
    , m_form(new StepForm(workspace, std::bind_front(&LessonEditor::change, this)))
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
                         [this] { change(tr("Use this view"), [this](Step& step) { m_form->takeView(step); }); }),
                  button(tr("Delete"), "stepDelete", "link",
                         [this] {
                             const int row = m_steps->currentRow();
                             m_document.apply(tr("Delete a step"), [row](Lesson& lesson) {
                                 lesson.steps.erase(lesson.steps.begin() + row);
                             });
                             pick(std::max(row - 1, 0));
                             showScene();
                         }),
                  button(tr("Try it"), "tryLesson", "",
                         [this] {
                             if (m_workspace.messages.attempt([this] { parseLesson(lessonText(m_document.lesson())); }))
                                 Q_EMIT tryWanted(m_steps->currentRow());
                         }),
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
    layout->addLayout(makeKindRow());
    layout->addWidget(button(tr("Add this view as a step"), "addStep", "accent", [this] { addView(); }));
    layout->addWidget(m_steps, 2);
    layout->addLayout(inRow({m_needStep[0], m_needStep[1], m_needStep[2], m_needStep[3]}));
    layout->addWidget(m_form, 5);
    layout->addLayout(inRow({m_needStep[4], m_needStep[5], close}));

    connect(m_name, &QLineEdit::textEdited, this, [this](const QString& text) {
        m_document.apply(tr("Type"), [&](Lesson& lesson) { lesson.title = text; }, mergeKeyOf(m_name));
    });
    connect(m_steps, &QListWidget::currentRowChanged, this, [this] {
        refreshForm();
        showScene();
    });
    connect(m_steps, &QListWidget::itemActivated, this, &LessonEditor::showScene);
    connect(m_form, &StepForm::demonstrated, this, &LessonEditor::showScene);
    connect(&m_document, &Document::changed, this, &LessonEditor::refresh);
    refresh();
}

QLayout* LessonEditor::makeKindRow()
{
    m_kind->setToolTip(
        plainTip(tr("An assignment has no Show me, and is handed in. If it is varied, each student gets other "
                    "given numbers, but numbers that you typed into a text stay as they are.")));
    m_markdown->setCheckable(true);
    m_markdown->setToolTip(plainTip(tr("Reads **bold**, *italic*, lists, d~k~ and e^x^ in this lesson’s texts.")));
    connect(m_kind, &QComboBox::activated, this, [this](int index) {
        m_document.apply(tr("Change what it is"), [index](Lesson& lesson) {
            lesson.assignment = index == 0 ? std::nullopt : std::optional(Assignment{.vary = index == 2});
        });
    });
    connect(m_markdown, &QPushButton::clicked, this, [this](bool on) {
        m_document.apply(tr("Switch Markdown"), [on](Lesson& lesson) { lesson.markdown = on; });
    });
    return inRow({m_kind, m_markdown}, 0);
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

void LessonEditor::addView()
{
    if (!m_open)
        edit({}, {});
    const int row = m_steps->currentRow() + 1;
    m_document.apply(tr("Add a step"),
                     [&](Lesson& lesson) { m_form->takeView(*lesson.steps.emplace(lesson.steps.begin() + row)); });
    pick(row);
    m_form->focusTitle();
}

void LessonEditor::move(int by)
{
    const int row = m_steps->currentRow();
    if (row + by < 0 || row + by >= m_steps->count())
        return;
    m_document.apply(tr("Move a step"), [&](Lesson& lesson) { std::swap(lesson.steps[row], lesson.steps[row + by]); });
    pick(row + by);
}

void LessonEditor::showScene()
{
    if (const Step* step = current()) {
        m_loader.prepareThen(step->scene, {}, [&scene = m_workspace.document](const PlanPtr& plan) {
            scene.showKeepingWork(tr("Show a step"), plan, Document::Saved);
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
    const std::optional<Assignment>& assignment = m_document.lesson().assignment;
    followText(m_name, m_document.lesson().title);
    m_kind->setCurrentIndex(!assignment ? 0 : assignment->vary ? 2 : 1);
    m_markdown->setChecked(m_document.lesson().markdown);
    m_steps->clear();
    for (const Step& step : m_document.lesson().steps)
        m_steps->addItem(QString::number(m_steps->count() + 1) + "  "
                         + (step.title.isEmpty() ? tr("Untitled") : step.title));
    pick(row);
}

void LessonEditor::refreshForm()
{
    m_form->present(current() ? *current() : Step());
    m_form->setEnabled(current());
    for (QPushButton* button : std::as_const(m_needStep))
        button->setEnabled(current());
}

} // namespace lab
