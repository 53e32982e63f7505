// What differs from one platform to the next: opening, saving, keeping and sharing. One file implements it for each.
#pragma once

#include <QDir>
#include <QMimeData>
#include <functional>
#include <memory>

class QWidget;

namespace lab::platform {

struct FileKind {
    QString title;  ///< of the dialog
    QString filter; ///< "Scenes (*.attn)"
    QString suffix; ///< for a name that is typed without one
};

/// It is called later, and not at all if the user cancels or the window has gone.
using UsePath = std::function<void(const QString& path)>;

/// Asks for a file, or a folder, which can then be read at the path.
void open(QWidget* window, const FileKind& kind, const UsePath& read);
void openFolder(QWidget* window, const QString& title, const UsePath& read);

/// What `write` puts at its path becomes the user's file. With an absolute `path` that is done at once; a bare name
/// is only a suggestion, and the user is asked.
void save(QWidget* window, const FileKind& kind, const QString& path, const UsePath& write);

/// Files in this folder are still there at the next start.
QDir keptFolder();

/// Hands a picture, cells or text to other programs.
void share(std::unique_ptr<QMimeData> data);

} // namespace lab::platform
