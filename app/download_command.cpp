// attention-lab download: fetches a model into the Hugging Face cache.
#include "app/command_line.h"
#include "app/commands.h"
#include "core/files/report.h"
#include "core/hub/download.h"
#include "ui/platform/platform.h"

#include <QDeadlineTimer>

namespace lab {

void runDownload(const QStringList& arguments)
{
    QCommandLineParser parser;
    parser.setApplicationDescription(
        tr("attention-lab download: fetches a model into the Hugging Face cache, and prints its folder."));
    parser.addPositionalArgument("name", tr("A model’s name, such as openai-community/gpt2."), "NAME");
    parser.addOption({"revision", tr("Fetch this commit instead of the latest."), "COMMIT"});
    parseArguments(parser, arguments);
    if (parser.positionalArguments().size() != 1)
        throw UsageError(tr("download takes one model’s name."));

    QDeadlineTimer quiet(0);
    QString folder;
    QString failure;
    const Download download(parser.positionalArguments().first(), parser.value("revision"), nullptr,
                            platform::modelSource());
    QObject::connect(&download, &Download::progressed, [&](const QString& what) {
        if (quiet.hasExpired()) {
            tell(what);
            quiet.setRemainingTime(2000);
        }
    });
    QObject::connect(&download, &Download::finished, [&](const QString& found, const QString& notice) {
        if (!notice.isEmpty())
            tell(notice);
        folder = found;
        QCoreApplication::exit(0);
    });
    QObject::connect(&download, &Download::failed, [&](const QString& message) {
        failure = message;
        QCoreApplication::exit(1);
    });
    if (QCoreApplication::exec() != 0)
        throw Error(failure);
    writeResult(standardOutput(), folder.toUtf8() + '\n');
}

} // namespace lab
