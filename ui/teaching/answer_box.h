// Where a question is answered: a field for each number, or a button for each choice.
#pragma once

#include "ui/teaching/lesson_player.h"

#include <QWidget>

class QGridLayout;
class QLineEdit;
class QPushButton;

namespace lab {

class AnswerBox : public QWidget {
    Q_OBJECT

public:
    explicit AnswerBox(LessonPlayer& player);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void refresh();
    void addFields();
    void addChoices();
    QStringList typed() const;
    void check();

    LessonPlayer& m_player;
    QGridLayout* m_grid;
    std::tuple<PlanPtr, std::vector<Cell>, std::vector<Quantity>, QStringList> m_builtFor;
    QList<QLineEdit*> m_fields;
    QList<QPushButton*> m_choices;
    QPushButton* m_check = nullptr;
};

} // namespace lab
