// The parts of the editor's form that only some steps have: choices, and what finishes a task.
#pragma once

#include "core/teaching/lesson.h"
#include "ui/document/workspace.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QPushButton;

namespace lab {

/// Changes the step that is picked. Keystrokes in one `field` merge into one undo step.
using ChangeStep
    = std::function<void(const QString& label, const std::function<void(Step&)>& adjust, const QWidget* field)>;

QLineEdit* makeTextField(const QString& name, const QString& placeholder);
/// Leaves the cursor of a field that is being typed in.
void followText(QLineEdit* field, const QString& text);

/// A row for each choice, and an empty one for another.
class ChoicesForm : public QWidget {
    Q_OBJECT

public:
    explicit ChoicesForm(ChangeStep change);
    void present(const std::vector<Choice>& choices);

private:
    struct Row {
        QWidget* whole;
        QPushButton* right;
        QLineEdit* text;
        QLineEdit* why;
        QPushButton* remove;
    };

    void addRow();
    void changeChoices(const std::function<void(std::vector<Choice>&)>& adjust, int index, const QWidget* field);

    ChangeStep m_change;
    QList<Row> m_rows;
};

/// Bounds on a number, within which a task is done in whichever way the student got there.
class BoundsForm : public QWidget {
    Q_OBJECT

public:
    BoundsForm(Workspace& workspace, ChangeStep change);
    void present(const std::optional<LessonTask::Bounds>& bounds);

private:
    void setBound(double LessonTask::Bounds::* bound, const QString& typed);

    Workspace& m_workspace;
    ChangeStep m_change;
    std::optional<LessonTask::Bounds> m_bounds;
    QLabel* m_label;
    QLineEdit* m_least;
    QLineEdit* m_most;
};

} // namespace lab
