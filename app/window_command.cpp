// attention-lab [SCENE]: the window.
#include "app/command_line.h"
#include "app/commands.h"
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
                              "  download   fetch a pretrained model"),
                           {});
    const Change scene = line.scene();
    if (!qobject_cast<QApplication*>(QCoreApplication::instance()))
        throw Error(tr("There is no display to open the window on. “attention-lab compute” needs none."));

    applySavedTheme();
    MainWindow window;
    window.document().open(scene, line.scenePath(),
                           line.overridesScene() && !line.scenePath().isEmpty() ? Document::Unsaved : Document::Saved);
    window.resize(window.size().boundedTo(window.screen()->availableSize()));
    window.show();
    QApplication::exec();
}

} // namespace lab
