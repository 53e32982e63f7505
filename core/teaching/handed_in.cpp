#include "core/teaching/handed_in.h"

#include "core/base/error.h"
#include "core/base/file.h"

#include <QDirIterator>

namespace lab {
namespace {

constexpr qint64 largestAnswers = 1 << 20;

QStringList pathsUnder(const QDir& folder)
{
    QStringList paths;
    for (QDirIterator files(folder.path(), QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
        if (const QFileInfo file(files.next()); !file.fileName().startsWith(u'.')) // which macOS adds to an archive
            paths << folder.relativeFilePath(file.absoluteFilePath());
    }
    paths.sort();
    return paths;
}

} // namespace

HandedIn findHandedIn(const QString& folder, const Lesson& lesson, const Job& job)
{
    if (!QFileInfo(folder).isDir())
        throw Error(tr("%1: there is no such folder. If the download is an archive, unpack it first.").arg(folder));
    const QDir root(QFileInfo(folder).absoluteFilePath());
    HandedIn found;
    for (const QString& path : pathsUnder(root)) {
        job.check();
        QByteArray bytes;
        QString name = path;
        const QString fault = failureOf([&] {
            bytes = readFile(root.filePath(path), largestAnswers);
            Answers answers = parseAnswers(bytes);
            name = tr("%1, of %2").arg(path, inQuotes(answers.student));
            checkAnswersFit(answers, lesson);
            found.files.push_back({path, std::move(answers)});
        });
        if (fault.isEmpty())
            continue;
        if (QFileInfo(path).fileName().contains(".answers", Qt::CaseInsensitive) || bytes.contains("\"student\":")
            || name != path)
            found.problems << tr("%1: not graded: %2").arg(name, fault);
        else
            found.strays << path;
    }
    return found;
}

} // namespace lab
