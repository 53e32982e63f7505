// Grades a folder of answers, and shows how the class did on each question. It keeps its result while it is closed.
#pragma once

#include "core/teaching/grading.h"
#include "ui/document/side_job.h"

#include <QDialog>

class QLabel;
class QPlainTextEdit;
class QScrollArea;

namespace lab {

class GradeDialog : public QDialog {
    Q_OBJECT

public:
    GradeDialog(Results& results, QWidget* window);

    /// Forgets the grades of another lesson.
    void setLesson(const Lesson& lesson);
    bool hasLesson() const { return m_lesson.has_value(); }
    void grade(const QString& folder);

Q_SIGNALS:
    void presentWanted(const lab::Lesson& lesson, int step);

private:
    void chooseLesson();
    void saveGrades();
    QWidget* makeClassView();
    void showGrades();
    void say(const QString& message, const char* role);

    SideJob* m_job;
    std::optional<Lesson> m_lesson;
    Grades m_grades;
    QLabel* m_title;
    QPushButton* m_folder;
    QLabel* m_message;
    QScrollArea* m_class;
    QPushButton* m_showProblems;
    QPlainTextEdit* m_problems;
    QPushButton* m_save;
};

} // namespace lab
