#include "ui/widgets/last_folder.h"

#include <QFileDialog>
#include <QSettings>

namespace lab {

void rememberFolderOf(const QString& path)
{
    QSettings().setValue("folder", QFileInfo(path).absolutePath());
}

void startInLastFolder(QFileDialog& dialog)
{
    if (const QString folder = QSettings().value("folder").toString(); QFileInfo(folder).isDir())
        dialog.setDirectory(folder);
    QObject::connect(&dialog, &QFileDialog::fileSelected, &dialog, rememberFolderOf);
}

} // namespace lab
