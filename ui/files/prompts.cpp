#include "ui/files/prompts.h"

#include "core/base/text.h"

#include <QFileDialog>
#include <QMessageBox>

namespace lab {

QString askWhereToSave(QWidget* window, const QString& title, const QString& suggestion, const QString& filter,
                       const QString& suffix)
{
    QFileDialog dialog(window, title, suggestion, filter);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(suffix);
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().first() : QString();
}

bool askAboutUnsaved(QWidget* window, const QString& question, const std::function<bool()>& save)
{
    const QMessageBox::StandardButton answer
        = QMessageBox::question(window, tr("Unsaved work"), question,
                                QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Save);
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

} // namespace lab
