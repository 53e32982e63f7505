// Shows how the selected number was made. Each operand is a link, so one can walk back to the embeddings.
#pragma once

#include "core/explanation/explanation.h"
#include "ui/inspector/cell_control.h"

#include <variant>

namespace lab {

class StepsView;

class Inspector : public QWidget {
    Q_OBJECT

public:
    explicit Inspector(Workspace& workspace);

    /// Returns to the number from which a link was last followed.
    void goBack();

Q_SIGNALS:
    void followed(const lab::Cell& cell);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    using Number = std::variant<Cell, FindingPtr>;

    /// Returns whether it was shown already.
    bool turnTo(const Number& number);
    void refresh();
    void present(const Snapshot& snapshot, const Cell& cell);
    void presentFinding(const FindingPtr& finding);
    void presentSteps(const Explanation& explanation, bool sameNumber);
    void follow(const Cell& cell);

    Workspace& m_workspace;
    QList<Number> m_trail;
    std::optional<Number> m_shown;

    int m_mostAddends = usualAddends;

    QPushButton* m_back;
    QPushButton* m_close;
    QWidget* m_body;
    QLabel* m_title;
    QLabel* m_value;
    QLabel* m_before;
    CellControl* m_control;
    QLabel* m_fixed;
    QPushButton* m_release;
    StepsView* m_steps;
};

} // namespace lab
