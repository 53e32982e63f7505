#include "ui/teaching/step_parts.h"

#include "core/base/error.h"
#include "core/teaching/lesson_text.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QLineEdit>

namespace lab {

QLineEdit* makeTextField(const QString& name, const QString& placeholder)
{
    auto* field = new QLineEdit;
    field->setObjectName(name);
    field->setAccessibleName(placeholder);
    field->setPlaceholderText(placeholder);
    return field;
}

void followText(QLineEdit* field, const QString& text)
{
    if (field->text() != text) {
        field->setText(text);
        field->setCursorPosition(0);
    }
}

ChoicesForm::ChoicesForm(ChangeStep change) : m_change(std::move(change))
{
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(5);
}

void ChoicesForm::addRow()
{
    const auto index = static_cast<int>(m_rows.size());
    const Row row{new QWidget, makeButton(tr("Right"), "choiceRight" + num(index)),
                  makeTextField("choiceText" + num(index), tr("Choice %1").arg(index + 1)),
                  makeTextField("choiceWhy" + num(index), tr("Why, shown once it is picked")),
                  makeButton("✕", "choiceRemove" + num(index), "link")};
    m_rows << row;
    row.right->setCheckable(true);
    row.remove->setAccessibleName(tr("Remove this choice"));
    auto* lines = new QVBoxLayout(row.whole);
    lines->setContentsMargins({});
    lines->setSpacing(2);
    lines->addLayout(inRow({row.text, row.right, row.remove}, 0));
    lines->addWidget(row.why);
    layout()->addWidget(row.whole);

    for (const auto& [field, part] : {std::pair{row.text, &Choice::text}, {row.why, &Choice::why}}) {
        connect(field, &QLineEdit::textEdited, this, [this, index, field = field, part = part](const QString& text) {
            changeChoices([&](std::vector<Choice>& choices) { choices[index].*part = text; }, index, field);
        });
    }
    connect(row.right, &QPushButton::clicked, this, [this, index](bool right) {
        changeChoices([&](std::vector<Choice>& choices) { choices[index].right = right; }, index, nullptr);
    });
    connect(row.remove, &QPushButton::clicked, this, [this, index] {
        changeChoices([&](std::vector<Choice>& choices) { choices.erase(choices.begin() + index); }, index, nullptr);
    });
}

/// `adjust` gets a list that has that index.
void ChoicesForm::changeChoices(const std::function<void(std::vector<Choice>&)>& adjust, int index,
                                const QWidget* field)
{
    const auto adjustStep = [&](Step& step) {
        if (!step.question)
            return;
        std::vector<Choice>& choices = step.question->choices;
        choices.resize(std::max<std::size_t>(choices.size(), index + 1));
        adjust(choices);
        while (choices.size() > 1 && choices.back() == Choice())
            choices.pop_back();
        if (std::ranges::none_of(choices, &Choice::right)) // a draft can always be saved
            choices.front().right = true;
        present(choices);
    };
    m_change(tr("Change a choice"), adjustStep, field);
}

void ChoicesForm::present(const std::vector<Choice>& choices)
{
    while (m_rows.size() <= std::ssize(choices) && m_rows.size() < Question::mostAnswers)
        addRow();
    for (int index = 0; index < m_rows.size(); ++index) {
        const Row& row = m_rows[index];
        const bool has = index < std::ssize(choices);
        const Choice choice = has ? choices[index] : Choice();
        row.whole->setVisible(index <= std::ssize(choices));
        followText(row.text, choice.text);
        followText(row.why, choice.why);
        row.right->setChecked(choice.right);
        row.why->setVisible(has);
        row.right->setEnabled(has);
        row.remove->setEnabled(has && choices.size() > 1);
    }
}

BoundsForm::BoundsForm(Workspace& workspace, ChangeStep change)
    : m_workspace(workspace)
    , m_change(std::move(change))
    , m_label(makeLabel({}, "muted", true))
    , m_least(makeNumberField("untilLeast", tr("At least"),
                              [this](const QString& typed) { setBound(&LessonTask::Bounds::least, typed); }))
    , m_most(makeNumberField("untilMost", tr("At most"),
                             [this](const QString& typed) { setBound(&LessonTask::Bounds::most, typed); }))
{
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    layout->addWidget(m_label);
    layout->addLayout(inRow({makeLabel(tr("at least")), m_least, makeLabel(tr("at most")), m_most}));
}

void BoundsForm::setBound(double LessonTask::Bounds::* bound, const QString& typed)
{
    m_workspace.messages.attempt([&] {
        const std::optional<Cell>& selected = m_workspace.view->selection;
        if (!m_bounds && !selected)
            throw Error(tr("Select the number that the task is about first."));
        LessonTask::Bounds bounds = m_bounds.value_or(LessonTask::Bounds{selected.value_or(Cell())});
        const LessonTask::Bounds open{bounds.cell};
        bounds.*bound = typed.trimmed().isEmpty() ? open.*bound : parseNumber(typed);
        if (bounds.least > bounds.most)
            throw Error(tr("No number is at least the one and at most the other."));
        m_change(
            tr("Bound a task"),
            [&](Step& step) {
                if (step.task)
                    step.task->until = bounds == open ? std::nullopt : std::optional(bounds);
            },
            nullptr);
    });
}

void BoundsForm::present(const std::optional<LessonTask::Bounds>& bounds)
{
    m_bounds = bounds;
    m_label->setText(bounds ? tr("It is done, in any way, when %1 is").arg(placeholderFor(bounds->cell))
                            : tr("Or let it be done in any way, when the selected number is"));
    const LessonTask::Bounds shown = bounds.value_or(LessonTask::Bounds());
    for (const auto& [field, bound] : {std::pair{m_least, shown.least}, {m_most, shown.most}})
        followNumber(field, std::isfinite(bound) ? everyDigitOf(bound) : QString());
}

} // namespace lab
