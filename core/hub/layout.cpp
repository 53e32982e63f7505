#include "core/hub/layout.h"

#include "core/base/error.h"
#include "core/hub/cache.h"

#include <QRegularExpression>

#include <algorithm>

namespace lab::hub {
namespace {

bool isHex(const QString& text)
{
    return std::ranges::all_of(text, [](QChar c) { return (c >= u'0' && c <= u'9') || (c >= u'a' && c <= u'f'); });
}

} // namespace

bool isCommit(const QString& text)
{
    return text.size() == 40 && isHex(text);
}

bool isChecksum(const QString& text)
{
    return (text.size() == 40 || text.size() == 64) && isHex(text);
}

bool isEtag(const QString& text)
{
    static const QRegularExpression pattern(R"(\A\w[\w-]{0,127}\z)");
    return pattern.match(text).hasMatch();
}

bool isSafePath(const QString& path)
{
    static const QRegularExpression pattern(R"(\A\w[\w.+=@-]*(/\w[\w.+=@-]*)*\z)");
    return path.size() <= 200 && pattern.match(path).hasMatch() && !path.contains("..");
}

QString checkedRevision(const QString& revision)
{
    if (revision.isEmpty())
        return "main";
    if (!isSafePath(revision))
        throw Error(
            lab::tr("%1 is not a revision; give a branch, a tag or a commit, such as main").arg(inQuotes(revision)));
    return revision;
}

Layout::Layout(const QString& name) : m_root(cacheRoot()), m_folder("models--" + QString(name).replace(u'/', "--"))
{
    if (!isModelName(name))
        throw Error(lab::tr("%1 is not a model’s name; names look like distilbert/distilgpt2").arg(inQuotes(name)));
}

} // namespace lab::hub
