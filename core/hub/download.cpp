#include "core/hub/download.h"

#include "core/base/job.h"
#include "core/base/json.h"
#include "core/hub/cache.h"
#include "core/hub/model_files.h"
#include "core/tokenizers/chat.h"

#include <vector>

namespace lab::hub {
namespace {

/// Decides which of a repository's files a model needs, and stores them.
class ModelFetcher {
public:
    ModelFetcher(const Repository& repository, const Connect& connect)
        : m_layout(repository.layout)
        , m_revision(repository.revision)
        , m_report(
              [this, report = repository.report](const QString& what, double part) { report(what, overall(part)); })
        , m_source(connect({repository.name, m_revision, m_layout, m_report}))
    {
    }

    /// Looks everything up, so that a refusal comes before the large files. Returns their size.
    Async<qint64> choose()
    {
        m_report(configFile, 0);
        const std::optional<RemoteFile> config = co_await find(configFile);
        if (!config) {
            const std::optional<RemoteFile> adapter = co_await find(adapterFile);
            throw adapter
                ? adapterRefusal()
                : Error(lab::tr("no config.json was found; check the name, and that it is a Transformers model"));
        }
        m_commit = config->commit;
        const QString configPath = co_await m_source->store(*config);
        within(configFile, [&] { modelTypeIn(readJsonFile(configPath)); });
        co_await chooseTokenizer();
        co_await want(generationFile);
        const qint64 others = m_total;
        co_await chooseWeights();
        co_await m_source->checkRoom(m_total, m_total - others);
        co_return m_total;
    }

    /// Returns the snapshot's folder.
    Async<QString> fetch()
    {
        for (const RemoteFile& file : m_wanted) {
            m_current = file.size.value_or(0);
            co_await m_source->store(file);
            m_done += std::exchange(m_current, 0);
        }

        // The ref moves last: until then, an older snapshot that is complete can still be found.
        if (m_revision != m_commit)
            co_await m_source->record(m_layout.ref(m_revision), m_commit.toLatin1());
        m_report(lab::tr("Downloaded"), 1);
        co_return m_layout.snapshot(m_commit);
    }

    QString notice() const { return m_source->notice(); }

private:
    /// From the fraction of the current file. It never falls, even if a file has to start again.
    double overall(double fraction)
    {
        if (m_total > 0) {
            const double bytes = static_cast<double>(m_done) + (fraction * static_cast<double>(m_current));
            m_fraction = std::max(m_fraction, bytes / static_cast<double>(m_total));
        }
        return m_fraction;
    }

    /// Notes a file that surely doesn't exist, as Python does. Python never asks about it again.
    Async<std::optional<RemoteFile>> find(QString name)
    {
        const Lookup found = co_await m_source->find(name);
        if (!m_commit.isEmpty() && found.absentFrom == m_commit)
            co_await m_source->record(m_layout.absences(m_commit) + u'/' + name, QByteArray());
        co_return found.file;
    }

    /// Adds the file to those to fetch, and says whether there is one.
    Async<bool> want(QString name)
    {
        const std::optional<RemoteFile> file = co_await find(name);
        if (file) {
            m_wanted.push_back(*file);
            m_total += file->size.value_or(0);
        }
        co_return file.has_value();
    }

    Async<> chooseTokenizer()
    {
        bool found = co_await want(tokenizerFile);
        if (!found)
            found = co_await want(vocabularyFile);
        if (!found)
            throw Error(lab::tr("there is no tokenizer.json or vocab.txt; choose a copy of the model that has one"));
        co_await want("tokenizer_config.json");
        co_await want("added_tokens.json");
        co_await want("special_tokens_map.json");
        co_await want(ChatTemplate::file);
    }

    Async<> chooseWeights()
    {
        const bool inOneFile = co_await want(weightsFile);
        if (inOneFile)
            co_return;
        const std::optional<RemoteFile> index = co_await find(indexFile);
        if (index) {
            const QStringList shards = shardsIn(co_await m_source->store(*index));
            for (const QString& shard : shards) {
                const bool found = co_await want(shard);
                if (!found)
                    throw Error(lab::tr("%1 is in the model’s index, but not among its files").arg(shard));
            }
            co_return;
        }
        std::optional<RemoteFile> pickle = co_await find("pytorch_model.bin");
        if (!pickle)
            pickle = co_await find("pytorch_model.bin.index.json");
        if (pickle) {
            throw Error(lab::tr("the weights come only as pytorch_model.bin, a pickle, which can run code when it is "
                                "opened; choose a copy of the model that has model.safetensors"));
        }
        throw Error(lab::tr("there is no model.safetensors; choose a copy of the model that has one"));
    }

    Layout m_layout;
    QString m_revision;
    QString m_commit;
    Progress m_report; // takes the current file's fraction
    std::unique_ptr<Source> m_source;
    std::vector<RemoteFile> m_wanted;
    qint64 m_total = 0; // bytes, as are the next two
    qint64 m_done = 0;
    qint64 m_current = 0;
    double m_fraction = 0;
};

} // namespace
} // namespace lab::hub

namespace lab {

template <class Signal, class... Arguments>
void Download::emitLater(Signal signal, const Arguments&... arguments)
{
    QMetaObject::invokeMethod(this, [=, this] { Q_EMIT(this->*signal)(arguments...); }, Qt::QueuedConnection);
}

Download::Download(const QString& name, const QString& revision, QObject* parent, const hub::Connect& connect,
                   qint64 allowedBytes)
    : QObject(parent)
    , m_running(run(name, revision, connect, allowedBytes))
{
}

hub::Async<> Download::run(QString name, QString revision, hub::Connect connect, qint64 allowedBytes)
{
    QString place; // goes before an error's message, once the name is known to be one
    try {
        const hub::Layout layout(name);
        revision = hub::checkedRevision(revision);
        place = name + ": ";
        if (!hub::isOffline()) {
            const auto report
                = [this](const QString& what, double part) { emitLater(&Download::progressed, what, part); };
            hub::ModelFetcher fetcher({name, revision, layout, report}, connect);
            const qint64 bytes = co_await fetcher.choose();
            if (bytes > allowedBytes) {
                emitLater(&Download::exceeded, bytes);
                co_return;
            }
            const QString folder = co_await fetcher.fetch();
            emitLater(&Download::finished, folder, fetcher.notice());
        } else if (const std::optional<CachedModel> cached = findInCache(name, revision)) {
            emitLater(&Download::finished, cached->folder, QString());
        } else {
            throw Error(
                tr("it isn’t in the cache, and downloads are off; unset HF_HUB_OFFLINE and TRANSFORMERS_OFFLINE"));
        }
    } catch (const std::exception&) {
        emitLater(&Download::failed, QString(place + failureOf([] { throw; })));
    }
}

} // namespace lab
