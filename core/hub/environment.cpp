#include "core/hub/environment.h"

#include "core/base/error.h"

#include <QDir>
#include <QFile>
#include <QRegularExpression>

#include <algorithm>

namespace lab::hub {
namespace {

/// A variable that isn't set stays as it was written, as in Python.
QString expanded(QString path)
{
    if (path == "~" || QDir::fromNativeSeparators(path).startsWith("~/"))
        path.replace(0, 1, QDir::homePath());

    static const QRegularExpression variable(R"(\$(?|(\w+)|\{(\w+)\}))");
    QString result;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : variable.globalMatch(path)) {
        result += path.mid(done, match.capturedStart() - done);
        result += qEnvironmentVariable(qPrintable(match.captured(1)), match.captured());
        done = match.capturedEnd();
    }
    return result + path.mid(done);
}

} // namespace

QString setting(Variables names)
{
    for (const char* name : names) {
        if (const QString value = qEnvironmentVariable(name); !value.isEmpty())
            return value;
    }
    return {};
}

QString folderSetting(Variables names, const QString& absent)
{
    const QString path = setting(names);
    return path.isEmpty() ? absent : QDir(expanded(path)).absolutePath();
}

QString homeFolder()
{
    return folderSetting({"HF_HOME"}, folderSetting({"XDG_CACHE_HOME"}, QDir::homePath() + "/.cache") + "/huggingface");
}

bool isOffline()
{
    const QString value = setting({"HF_HUB_OFFLINE", "TRANSFORMERS_OFFLINE"});
    return QStringList{"1", "on", "yes", "true"}.contains(value, Qt::CaseInsensitive);
}

QUrl endpoint()
{
    QString text = setting({"HF_ENDPOINT"}).trimmed();
    while (text.endsWith(u'/'))
        text.chop(1);
    QUrl url(text.isEmpty() ? "https://huggingface.co" : text);
    if (!url.isValid() || url.host().isEmpty() || (url.scheme() != "https" && url.scheme() != "http"))
        throw Error(lab::tr("HF_ENDPOINT is not a web address; it should look like https://huggingface.co"));
    return url;
}

QByteArray accessToken()
{
    QByteArray token = setting({"HF_TOKEN", "HUGGING_FACE_HUB_TOKEN"}).toUtf8().trimmed();
    if (token.isEmpty()) {
        QFile file(folderSetting({"HF_TOKEN_PATH"}, homeFolder() + "/token"));
        if (file.open(QIODevice::ReadOnly))
            token = file.read(8192).trimmed();
    }
    if (!std::ranges::all_of(token, [](char c) { return c > ' ' && c <= '~'; }))
        throw Error(lab::tr("the access token has spaces or unusual characters in it; copy it into HF_TOKEN again"));
    return token;
}

Timeouts Timeouts::fromEnvironment()
{
    Timeouts timeouts;
    for (const char* variable : {"HF_HUB_ETAG_TIMEOUT", "HF_HUB_DOWNLOAD_TIMEOUT"}) {
        const std::chrono::milliseconds allowed = std::chrono::seconds(qEnvironmentVariableIntValue(variable));
        timeouts.silence = std::max(timeouts.silence, allowed);
    }
    return timeouts;
}

} // namespace lab::hub
