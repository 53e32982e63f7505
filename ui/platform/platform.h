// What differs between a desktop and a browser: opening, saving, keeping and sharing. One file implements it for each.
#pragma once

#include "core/hub/source.h"

#include <QDir>
#include <QMimeData>
#include <QObject>

class QCoreApplication;
class QWidget;

namespace lab::platform {

struct Facts {
    /// The program then has one window, which fills the tab, and can't reach the user's files by their paths.
    bool inTab = false;
    bool dark = false;
    QString site;                      ///< the address that the program runs from
    QHash<QString, qint64> siteModels; ///< the models that the site itself has, with their bytes
    QStringList modelFolders;          ///< the user's own, of which copies are kept
};
Facts facts();

/// What happens around the program.
class Surroundings : public QObject {
    Q_OBJECT

public:
    static Surroundings& instance()
    {
        static Surroundings surroundings;
        return surroundings;
    }

Q_SIGNALS:
    void opened(const QString& pathOrLink);
    void darkChanged();
    /// The program may end, unasked, as soon as the slots return. What they write to the kept folder is kept.
    void leaving();
};

/// Comes before the first window is made.
void prepare();

/// Lets the window answer events until it is closed. A browser does that itself, so there this returns at once, and
/// both live on.
void run(std::unique_ptr<QCoreApplication> application, std::unique_ptr<QWidget> window);

struct FileKind {
    QString title;  ///< of the dialog
    QString filter; ///< "Scenes (*.attn)"
    QString suffix; ///< for a name that is typed without one
};

/// It is called later, and not at all if the user cancels or the window has gone.
using UsePath = std::function<void(const QString& path)>;

/// Asks for a file, or a model's folder, which can then be read at the path.
void open(QWidget* window, const FileKind& kind, const UsePath& read);
void openFolder(QWidget* window, const QString& title, const UsePath& read);
/// Asks for a folder to be read once, with its subfolders. A file of more than a megabyte or two may be cut short.
void openSmallFiles(QWidget* window, const QString& title, const UsePath& read);

/// What `write` puts at its path becomes the user's file. With an absolute `path` that is done at once; a bare name
/// is only a suggestion, and the user is asked.
void save(QWidget* window, const FileKind& kind, const QString& path, const UsePath& write);

/// Until this is called, a reload opens again the link that the program was started with.
void forgetOpeningLink();

/// Files in this folder are still there at the next start, once `keep` has been called. That calls `then` with an
/// empty text, or with the cause of its failure.
QDir keptFolder();
void keep(QObject* owner, const std::function<void(const QString& failure)>& then);

/// Hands a picture, cells or text to other programs.
void share(std::unique_ptr<QMimeData> data);
inline void shareText(const QString& text)
{
    auto data = std::make_unique<QMimeData>();
    data->setText(text);
    share(std::move(data));
}
/// Calls `use` with what has been copied, now or later.
void paste(QWidget* owner, const std::function<void(const QMimeData*)>& use);

/// Where pretrained models come from.
hub::Connect modelSource();

} // namespace lab::platform
