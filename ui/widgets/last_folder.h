// The folder that was last used, in which every file dialog starts.
#pragma once

class QFileDialog;
class QString;

namespace lab {

void rememberFolderOf(const QString& path);
/// The dialog also remembers the folder of what is chosen in it.
void startInLastFolder(QFileDialog& dialog);

} // namespace lab
