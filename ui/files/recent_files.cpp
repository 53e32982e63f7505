#include "ui/files/recent_files.h"

#include "core/base/text.h"
#include "ui/widgets/controls.h"

#include <QDir>
#include <QMenu>
#include <QSettings>

namespace lab {

QStringList recentFiles()
{
    return QSettings().value("recent").toStringList();
}

void rememberFile(const QString& path)
{
    constexpr int most = 10;
    if (path.isEmpty() || path.startsWith(u':'))
        return;
    QSettings().setValue("folder", QFileInfo(path).absolutePath()); // where file dialogs start
    QStringList paths = QStringList{QFileInfo(path).absoluteFilePath()} + recentFiles();
    paths.removeDuplicates();
    QSettings().setValue("recent", paths.mid(0, most));
}

void listRecentFiles(QMenu& menu, const std::function<void(const QString&)>& open)
{
    QObject::connect(&menu, &QMenu::aboutToShow, &menu, [&menu, open] {
        menu.clear();
        for (const QString& path : recentFiles())
            menu.addAction(menuText(QDir::toNativeSeparators(path)), &menu, [open, path] { open(path); });
        if (menu.isEmpty())
            menu.addAction(tr("None yet"))->setEnabled(false);
    });
}

} // namespace lab
