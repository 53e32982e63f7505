// Everything about the step that is picked in the editor: its words, what it asks, and what it points at.
#pragma once

#include "ui/teaching/step_parts.h"

#include <QScrollArea>

class QPlainTextEdit;

namespace lab {

class StepForm : public QScrollArea {
    Q_OBJECT

public:
    StepForm(Workspace& workspace, ChangeStep change);

    void present(const Step& step);
    /// Gives a step the scene that the window shows.
    void takeView(Step& step) const;
    void focusTitle();

Q_SIGNALS:
    /// The window shows the scene as a task leaves it, and should go back to the step's own.
    void demonstrated();

private:
    QPlainTextEdit* makeTextBox(const QString& name, const QString& placeholder, QString Step::* part);
    QWidget* makeAskButtons();
    void ask(const Question& question);
    void askSelected(bool wholeRow);
    void askThePage();
    void takeChangeAsTask();
    void fillSpotlightMenu(QMenu& menu);
    QString summary() const;

    Workspace& m_workspace;
    ChangeStep m_change;
    Step m_step;
    QLineEdit* m_title;
    QPlainTextEdit* m_text;
    QLabel* m_asked;
    QPushButton* m_unask;
    QLineEdit* m_prompt;
    ChoicesForm* m_choices;
    BoundsForm* m_bounds;
    QPlainTextEdit* m_after;
    QPlainTextEdit* m_notes;
    QPushButton* m_spotlight = nullptr;
};

} // namespace lab
