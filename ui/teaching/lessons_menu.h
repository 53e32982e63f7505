// The Lessons menu: those that come with the program, the class, and making and grading one's own.
#pragma once

#include "ui/teaching/teaching.h"

#include <QMenu>

namespace lab {

class GradeDialog;

class LessonsMenu : public QMenu {
    Q_OBJECT

public:
    LessonsMenu(Teaching& teaching, Workspace& workspace, ModelLoader& loader, QWidget* parent);

private:
    void addLessons();
    void addAuthoring();
    void addAssignments();
    void assignPractice(Practice practice);
    void showGrades();

    Teaching& m_teaching;
    Workspace& m_workspace;
    ModelLoader& m_loader;
    GradeDialog* m_grades = nullptr;
};

} // namespace lab
