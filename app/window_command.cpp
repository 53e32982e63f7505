// attention-lab [SCENE]: the window.
#include "app/command_line.h"
#include "app/commands.h"
#include "core/models/prepare.h"
#include "core/teaching/lesson_file.h"
#include "ui/teaching/teaching.h"
#include "ui/theme/theme.h"
#include "ui/window/main_window.h"

#include <QApplication>
#include <QScreen>

namespace lab {

void runWindow(const QStringList& arguments)
{
    const CommandLine line(arguments,
                           tr("Attention Lab: see and touch transformer attention.\n\n"
                              "Without a command it opens the window. Commands, each with its own --help:\n"
                              "  compute    print a scene’s matrices\n"
                              "  effects    print each head’s effect on the prediction\n"
                              "  train      train weights, and save them in a scene\n"
                              "  worksheet  make a sheet to print, and its key\n"
                              "  download   fetch a pretrained model"),
                           {});
    const bool isLesson = isLessonPath(line.scenePath());
    if (isLesson)
        loadLesson(line.scenePath()); // its errors belong on standard error
    const Change scene = isLesson ? Change{prepare({})} : line.scene();
    if (!qobject_cast<QApplication*>(QCoreApplication::instance()))
        throw Error(tr("There is no display to open the window on. “attention-lab compute” needs none."));

    applySavedTheme();
    MainWindow window;
    const QString path = isLesson ? QString() : line.scenePath();
    window.document().open(scene, path, line.overridesScene() && !path.isEmpty() ? Document::Unsaved : Document::Saved);
    if (isLesson)
        window.teaching().open(line.scenePath());
    else if (path.isEmpty())
        window.offerTour();
    window.resize(window.size().boundedTo(window.screen()->availableSize()));
    window.show();
    QApplication::exec();
}

} // namespace lab
