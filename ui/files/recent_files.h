// The scenes and lessons that were last opened or saved.
#pragma once

#include <QStringList>

#include <functional>

class QMenu;

namespace lab {

/// The newest first.
QStringList recentFiles();
/// Bundled files are left out.
void rememberFile(const QString& path);

/// Has the menu list them each time that it opens.
void listRecentFiles(QMenu& menu, const std::function<void(const QString& path)>& open);

} // namespace lab
