// attention-lab [SCENE]: the window.
#include "app/command_line.h"
#include "app/commands.h"
#include "app/console.h"
#include "core/checkpoints/checkpoint.h"
#include "core/editing/attention_file.h"
#include "core/files/link.h"
#include "core/files/scene_file.h"
#include "core/models/prepare.h"
#include "core/teaching/lesson_file.h"
#include "ui/files/recent_files.h"
#include "ui/files/scene_files.h"
#include "ui/pages/pages.h"
#include "ui/platform/platform.h"
#include "ui/teaching/teaching.h"
#include "ui/theme/theme.h"
#include "ui/window/main_window.h"
#include "ui/window/recovery.h"

#include <QApplication>
#include <QScreen>

namespace lab {

std::unique_ptr<QWidget> openWindow(const QStringList& arguments)
{
    const CommandLine line(
        arguments,
        tr("Attention Lab: see and touch transformer attention.\n\n"
           "Without a command it opens the window. Commands, each with its own --help:\n"
           "  compute    print a scene’s matrices\n"
           "  export     save a matrix or a page as a picture or a table, or a lesson as slides\n"
           "  why        print why a model gives one token and not another\n"
           "  effects    print each head’s effect on the prediction\n"
           "  link       print a link to a scene or a lesson\n"
           "  train      train weights, and save them in a scene\n"
           "  worksheet  make a sheet to print, and its key, or a quiz for Moodle\n"
           "  grade      grade the answers that students handed in\n"
           "  download   fetch a pretrained model"),
        {{"desktop", tr("Report a file that can’t be opened in the window, as a desktop launcher needs.")}});
    const QString path = line.scenePath();
    const bool hasDisplay = qobject_cast<QApplication*>(QCoreApplication::instance()) != nullptr;
    const bool fromDesktop = line.parser().isSet("desktop") || (!hasStandardError() && !line.overridesScene());
    if (line.overridesScene() && (isLessonPath(path) || fromDesktop))
        throw UsageError(
            tr("--model, --text and the other options that override a scene go with neither a lesson nor --desktop."));
    if (isLessonPath(path) && !fromDesktop)
        loadLesson(path, allPages()); // its errors belong on standard error
    // The window can ask before it downloads a model.
    const bool windowOpensIt = !path.isEmpty()
        && (isLessonPath(path) || fromDesktop
            || (hasDisplay && !line.overridesScene() && (isAttentionPath(path) || needsDownload(loadScene(path)))));
    Change scene = windowOpensIt ? Change{prepare(openingScene())} : line.scene();
    if (path.isEmpty())
        scene = withChatIfItCan(scene);
    if (!hasDisplay)
        throw Error(tr("There is no display to open the window on. “attention-lab compute” needs none."));

    platform::prepare();
    applyTheme(MainWindow::prefersDark());
    auto made = std::make_unique<MainWindow>();
    MainWindow& window = *made;
    window.workspace().document.open(scene,
                                     windowOpensIt || isAttentionPath(path) ? FileVersion() : FileVersion::at(path),
                                     line.overridesScene() && !path.isEmpty() ? Document::Unsaved : Document::Saved);
    rememberFile(window.workspace().document.file().path);
    if (path.isEmpty()) {
        window.workspace().view.showPage(openingScene().view.page);
        window.offerTour();
    }
    window.showAsLastTime();
    if (windowOpensIt)
        window.files().open(path);
    QTimer::singleShot(0, &window,
                       [&window, free = path.isEmpty() && !line.overridesScene()] { offerRecovery(window, free); });
    return made;
}

} // namespace lab
