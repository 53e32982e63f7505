// "Check my result…": takes a student's own numbers for a matrix, and selects the first cell that differs.
#pragma once

#include "core/tables/table_file.h"
#include "ui/document/side_job.h"
#include "ui/document/workspace.h"
#include "ui/matrix/source.h"

#include <QDialog>

class QLabel;
class QPlainTextEdit;

namespace lab {

/// It doesn't block the window, so that the inspector can be read beside it. It deletes itself when closed.
class ResultDialog : public QDialog {
    Q_OBJECT

public:
    ResultDialog(Workspace& workspace, const Source& source, QWidget* parent);

private:
    void check(const std::function<LabelledTable()>& read);
    void withdrawVerdict();
    void say(const QString& text, const char* role);

    Workspace& m_workspace;
    MatrixId m_id;
    bool m_transposed;
    QPlainTextEdit* m_numbers;
    QLabel* m_verdict;
    SideJob* m_job;
};

} // namespace lab
