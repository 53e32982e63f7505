#include "ui/platform/browser_models.h"

#include "core/base/error.h"
#include "ui/platform/browser_page.h"

#include <QFileInfo>
#include <QUrl>

namespace lab::page {
namespace {

/// A browser follows the hub's redirects itself, and so hides a large file's checksum: only its size is checked.
class BrowserSource final : public hub::Source {
    Q_DECLARE_TR_FUNCTIONS(lab::page::BrowserSource)

public:
    explicit BrowserSource(const hub::Repository& repository)
        : m_repository(repository)
        , m_hub(call("facts")["hub"].toString())
        , m_onSite(call("facts")["siteModels"][repository.name].toObject())
        , m_commit(m_onSite.value("commit").toString())
    {
    }

    hub::Async<hub::Lookup> find(QString file) override
    {
        if (!m_onSite.isEmpty()) {
            const QJsonValue size = m_onSite.value("files")[file];
            co_return size.isDouble() ? hub::Lookup{hub::RemoteFile{file, m_commit, {}, size.toInteger()}}
                                      : hub::Lookup();
        }
        const Request request("lookUp", {addressOf(file)});
        co_await request.waitForEnd();
        const QJsonValue reply = request.value();
        if (reply["status"] == 404 && reply["code"] != "RevisionNotFound" && reply["code"] != "RepoNotFound")
            co_return hub::Lookup();
        check(request);
        if (m_commit.isEmpty())
            m_commit = reply["commit"].toString();
        if (!hub::isCommit(m_commit))
            throw Error(
                tr("the reply for %1 names no commit; check whether the network wants you to sign in").arg(file));
        const qint64 size = reply["size"].toString().toLongLong();
        co_return hub::Lookup{hub::RemoteFile{file, m_commit, {}, size > 0 ? std::optional(size) : std::nullopt}};
    }

    hub::Async<> checkRoom(qint64 fileBytes, qint64 weightBytes) override
    {
        checkMemoryFor(weightBytes);
        const Request request("freeSpace", {});
        co_await request.waitForEnd();
        if (const qint64 space = request.value().toInteger(fileBytes); space < fileBytes)
            throw Error(tr("it needs %1 MB, and the browser lets this site keep only %2 MB more; free some disk space, "
                           "or leave the private window")
                            .arg(hub::megabytes(fileBytes), hub::megabytes(space)));
    }

    hub::Async<QString> store(hub::RemoteFile file) override
    {
        QString path = m_repository.layout.snapshot(file.commit) + u'/' + file.name;
        if (QFileInfo::exists(path))
            co_return path;
        const Request request("fetchModelFile", {addressOf(file.name), path, file.size ? *file.size : QJsonValue()});
        QObject::connect(&request, &Request::progressed, &request, [&](double done) {
            m_repository.report(hub::progressText(file, static_cast<qint64>(done)),
                                file.size ? done / static_cast<double>(*file.size) : 0);
        });
        co_await request.waitForEnd();
        check(request);
        co_return path;
    }

    hub::Async<> record(QString path, QByteArray bytes) override
    {
        const Request request("record", {path, QString::fromLatin1(bytes)});
        co_await request.waitForEnd();
        if (!request.error().isEmpty())
            throw Error(storeFailure(request.error()));
    }

private:
    QString addressOf(const QString& file) const
    {
        if (!m_onSite.isEmpty())
            return "models/" + m_repository.name + u'/' + file;
        return m_hub + u'/' + m_repository.name + "/resolve/"
            + QUrl::toPercentEncoding(m_commit.isEmpty() ? m_repository.revision : m_commit) + u'/' + file;
    }

    void check(const Request& request) const
    {
        const QString host = m_onSite.isEmpty() ? QUrl(m_hub).host() : tr("this site");
        const int status = request.value()["status"].toInt();
        const QString code = request.value()["code"].toString();
        if (request.error() == "TypeError"
            || request.error() == "AbortError") // all that a browser tells of the network
            throw Error(
                tr("can’t reach %1, or the connection was lost; try again, or open a model’s folder").arg(host));
        if (!request.error().isEmpty())
            throw Error(storeFailure(request.error()));
        if (code == "RevisionNotFound")
            throw Error(tr("there is no revision %1").arg(inQuotes(m_repository.revision)));
        if (code == "GatedRepo")
            throw Error(tr("this model is gated, and a browser can’t sign in for it; open a folder with its files"));
        if (code == "RepoNotFound" || status == 401)
            throw Error(tr("%1 has no such public model; check the name").arg(host));
        if (status != 200)
            throw Error(tr("%1 answered with HTTP %2; try again later").arg(host, num(status)));
    }

    hub::Repository m_repository;
    QString m_hub;
    QJsonObject m_onSite; ///< its commit and its files' sizes; empty if the site hasn't got it
    QString m_commit;
};

} // namespace

std::unique_ptr<hub::Source> connectTo(const hub::Repository& repository)
{
    return std::make_unique<BrowserSource>(repository);
}

void checkMemoryFor(qint64 weightBytes)
{
    // A tab can address 4 GB. A pass needs room beside the weights, and so does the model that was open before.
    constexpr double mostGigabytes = 1;
    const double gigabytes = std::min(mostGigabytes, call("facts")["gigabytes"].toDouble(4) / 3);
    if (const qint64 room = qRound64(gigabytes * 1e9); weightBytes > room)
        throw Error(lab::tr("its weights need %1 MB of memory, and this browser has room for %2 MB; choose a smaller "
                            "model, or use the desktop program")
                        .arg(hub::megabytes(weightBytes), hub::megabytes(room)));
}

QString storeFailure(const QString& error)
{
    return error == "QuotaExceededError" ? lab::tr("the browser has no room left for this site; free some disk space")
                                         : lab::tr("the browser refused to keep it (%1)").arg(error);
}

} // namespace lab::page
