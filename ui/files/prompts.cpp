#include "ui/files/prompts.h"

#include "core/base/text.h"
#include "ui/widgets/last_folder.h"

#include <QFileDialog>
#include <QMessageBox>

namespace lab {
namespace {

QString answerOf(QFileDialog& dialog)
{
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().first() : QString();
}

} // namespace

QString askWhatToOpen(QWidget* window, const QString& title, const QString& filter)
{
    QFileDialog dialog(window, title, {}, filter);
    dialog.setFileMode(QFileDialog::ExistingFile);
    startInLastFolder(dialog);
    return answerOf(dialog);
}

QString askForFolder(QWidget* window, const QString& title)
{
    QFileDialog dialog(window, title);
    dialog.setFileMode(QFileDialog::Directory);
    dialog.setOption(QFileDialog::ShowDirsOnly);
    startInLastFolder(dialog);
    return answerOf(dialog);
}

QString askWhereToSave(QWidget* window, const QString& title, const QString& suggestion, const QString& filter,
                       const QString& suffix)
{
    QFileDialog dialog(window, title, {}, filter);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(suffix);
    startInLastFolder(dialog);
    dialog.selectFile(QFileInfo(suggestion).fileName());
    return answerOf(dialog);
}

bool askAboutUnsaved(QWidget* window, const QString& question, const std::function<bool()>& save)
{
    const QMessageBox::StandardButton answer
        = QMessageBox::question(window, tr("Unsaved work"), question,
                                QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Save);
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

} // namespace lab
