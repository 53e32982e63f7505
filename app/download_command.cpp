// attention-lab download: fetches a model into the Hugging Face cache.
#include "app/command_line.h"
#include "app/commands.h"
#include "core/files/report.h"
#include "core/hub/download.h"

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
    const Job job{.onProgress = [&](const QString& what, double) {
        if (quiet.hasExpired()) {
            tell(what);
            quiet.setRemainingTime(2000);
        }
    }};
    const CachedModel model = downloadModel(parser.positionalArguments().first(), parser.value("revision"), job);
    writeResult(standardOutput(), model.folder.toUtf8() + '\n');
}

} // namespace lab
