// The platform of Linux, Windows and macOS: file dialogs, the disk and the clipboard.
#include "core/hub/store.h"
#include "ui/platform/platform.h"
#include "ui/widgets/dialogs.h"

#include <QApplication>
#include <QClipboard>
#include <QFileDialog>
#include <QSettings>
#include <QStandardPaths>

namespace lab {

namespace {

/// It starts in the folder that was last used.
QFileDialog* makeFileDialog(QWidget* window, const platform::FileKind& kind, const platform::UsePath& use)
{
    auto* dialog = new QFileDialog(window, kind.title, {}, kind.filter);
    if (const QString folder = QSettings().value("folder").toString(); QFileInfo(folder).isDir())
        dialog->setDirectory(folder);
    QObject::connect(dialog, &QDialog::accepted, window, [dialog, use] {
        const QString path = dialog->selectedFiles().first();
        QSettings().setValue("folder", QFileInfo(path).absolutePath());
        use(path);
    });
    return dialog;
}

} // namespace

platform::Facts platform::facts()
{
    return {};
}

void platform::prepare()
{
    QGuiApplication::setDesktopFileName("attention-lab");
}

void platform::run(std::unique_ptr<QCoreApplication> application, std::unique_ptr<QWidget> window)
{
    QApplication::exec();
    window.reset();
    application.reset();
}

void platform::open(QWidget* window, const FileKind& kind, const UsePath& read)
{
    QFileDialog* dialog = makeFileDialog(window, kind, read);
    dialog->setFileMode(QFileDialog::ExistingFile);
    openDialog(dialog);
}

void platform::openFolder(QWidget* window, const QString& title, const UsePath& read)
{
    QFileDialog* dialog = makeFileDialog(window, {title}, read);
    dialog->setFileMode(QFileDialog::Directory);
    dialog->setOption(QFileDialog::ShowDirsOnly);
    openDialog(dialog);
}

void platform::openSmallFiles(QWidget* window, const QString& title, const UsePath& read)
{
    openFolder(window, title, read);
}

void platform::save(QWidget* window, const FileKind& kind, const QString& path, const UsePath& write)
{
    if (QFileInfo(path).isAbsolute()) {
        write(path);
        return;
    }
    QFileDialog* dialog = makeFileDialog(window, kind, write);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(kind.suffix);
    dialog->selectFile(path);
    openDialog(dialog);
}

void platform::forgetOpeningLink()
{
}

QDir platform::keptFolder()
{
    return {QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation)};
}

void platform::keep(QObject*, const std::function<void(const QString&)>& then)
{
    then({});
}

void platform::share(std::unique_ptr<QMimeData> data)
{
    QGuiApplication::clipboard()->setMimeData(data.release());
}

void platform::paste(QWidget*, const std::function<void(const QMimeData*)>& use)
{
    use(QGuiApplication::clipboard()->mimeData());
}

hub::Connect platform::modelSource()
{
    return hub::theHub();
}

} // namespace lab
