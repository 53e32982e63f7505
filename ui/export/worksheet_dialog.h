// Chooses what goes on a worksheet, shows its first page and its key's, and saves both.
#pragma once

#include "ui/export/worksheet_pages.h"

#include <QDialog>

class QComboBox;
class QFormLayout;
class QLabel;
class QSpinBox;

namespace lab {

class Workspace;

class WorksheetDialog : public QDialog {
    Q_OBJECT

public:
    explicit WorksheetDialog(Workspace& workspace, QWidget* parent = nullptr);

    /// Saves the sheet, and beside it the key with "-key" in its name. A failure is shown, and the dialog stays open.
    void saveTo(const QString& path);

private:
    class Preview;

    /// The first `most` of them. Throws an Error that says why there are none.
    std::vector<Worksheet> worksheets(int most) const;
    QPageSize::PageSizeId paper() const;
    void refresh();
    void say(const QString& message, const char* role);
    void chooseFile();
    void saveQuiz();

    Workspace& m_workspace;
    QFormLayout* m_form;
    QComboBox* m_source;
    QComboBox* m_rows;
    QSpinBox* m_variants;
    QSpinBox* m_seed;
    QComboBox* m_paper;
    QLabel* m_message;
    QPushButton* m_save;
    QPushButton* m_quiz;
    Preview* m_sheet;
    Preview* m_key;
};

} // namespace lab
