#include "app/commands.h"

#include "app/command_line.h"
#include "app/console.h"
#include "ui/platform/platform.h"
#include "ui/window/application.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <QWidget>

namespace lab {
namespace {

void dispatch(int& argc, char** argv)
{
    struct Command {
        void (*run)(const QStringList&);
        bool paints = false; ///< which needs fonts, but no display
    };
    const std::map<QString, Command> commands{
        {"compute", {runCompute}},     {"download", {runDownload}}, {"effects", {runEffects}},
        {"export", {runExport, true}}, {"grade", {runGrade}},       {"link", {runLink}},
        {"train", {runTrain}},         {"why", {runWhy}},           {"worksheet", {runWorksheet, true}}};
    const QString word = argc > 1 ? QString::fromLocal8Bit(argv[1]) : QString();
    if (const auto command = commands.find(word); command != commands.end()) {
        if (command->second.paints)
            doWithoutDisplay();
        const auto application = command->second.paints ? std::make_unique<Application>(argc, argv)
                                                        : std::make_unique<QCoreApplication>(argc, argv);
        QStringList arguments = QCoreApplication::arguments();
        arguments.removeAt(1);
        command->second.run(arguments);
        return;
    }
    if (word.contains(QRegularExpression("^[a-z]+$")) && !QFileInfo::exists(word))
        throw UsageError(tr("%1 is neither a command nor a scene file.").arg(inQuotes(word)));

    // Without a display, help and the errors of a scene still have to come out.
    auto application
        = hasDisplay() ? std::make_unique<Application>(argc, argv) : std::make_unique<QCoreApplication>(argc, argv);
    std::unique_ptr<QWidget> window = openWindow(QCoreApplication::arguments());
    platform::run(std::move(application), std::move(window));
}

} // namespace

int runProgram(int& argc, char** argv)
{
    prepareConsole();
    QCoreApplication::setApplicationName("attention-lab");
    QCoreApplication::setOrganizationName("attention-lab");
    QCoreApplication::setApplicationVersion(ATTENTION_LAB_VERSION);
    int status = 1;
    const QString failure = failureOf([&] {
        try {
            dispatch(argc, argv);
            status = 0;
        } catch (const UsageError& error) {
            status = 2;
            throw Error(error.message() + u' ' + tr("See “attention-lab --help”."));
        }
    });
    if (status != 0)
        tell(failure);
    return status;
}

} // namespace lab
