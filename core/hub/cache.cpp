#include "core/hub/cache.h"

#include "core/base/error.h"
#include "core/base/file.h"
#include "core/hub/environment.h"
#include "core/hub/layout.h"
#include "core/hub/model_files.h"

#include <QDir>
#include <QFileInfo>
#include <QRegularExpression>

#include <algorithm>

namespace lab {
namespace {

bool isComplete(const QDir& snapshot)
{
    // Follows links, so one whose blob was deleted doesn't count.
    const auto has = [&](const QString& file) { return QFileInfo(snapshot.filePath(file)).isFile(); };
    if (!has(hub::configFile) || !(has(hub::tokenizerFile) || has(hub::vocabularyFile)))
        return false;
    return has(hub::weightsFile) || std::ranges::all_of(hub::shardsIn(snapshot.filePath(hub::indexFile)), has);
}

} // namespace

bool isModelName(const QString& name)
{
    static const QRegularExpression pattern(R"(\A((?=\w)[\w.-]{1,96}(?<=\w)/)?(?=\w)[\w.-]{1,96}(?<=\w)\z)");
    return pattern.match(name).hasMatch() && !name.contains("--") && !name.contains("..") && !name.endsWith(".git");
}

std::optional<CachedModel> findInCache(const QString& name, const QString& revision)
{
    const hub::Layout layout(name);
    const QString wanted = hub::checkedRevision(revision);
    try {
        const QString commit
            = hub::isCommit(wanted) ? wanted : QString::fromLatin1(readFile(layout.ref(wanted), 1024).trimmed());
        if (hub::isCommit(commit) && isComplete(layout.snapshot(commit)))
            return CachedModel{layout.snapshot(commit), commit};
        return std::nullopt;
    } catch (const Error&) {
        return std::nullopt; // the ref or the index is missing or damaged, which a download puts right
    }
}

QString cacheRoot()
{
    return hub::folderSetting({"HF_HUB_CACHE", "HUGGINGFACE_HUB_CACHE"}, hub::homeFolder() + "/hub");
}

} // namespace lab
