#include "core/hub/download.h"

#include "core/base/json.h"
#include "core/hub/environment.h"
#include "core/hub/model_files.h"
#include "core/hub/store.h"

#include <vector>

namespace lab {
namespace {

using namespace hub;

class Download {
public:
    Download(const QString& name, const QString& revision, Layout layout, const Job& job, const Patience& patience)
        : m_layout(std::move(layout))
        , m_revision(revision)
        , m_job{job.stop, [this, &job](const QString& what, double fraction) { job.report(what, overall(fraction)); }}
        , m_remote(name, revision, patience, m_job)
    {
    }

    CachedModel run()
    {
        m_job.report(configFile, 0);
        const std::optional<RemoteFile> config = m_remote.find(configFile);
        if (!config)
            throw Error(tr("no config.json was found; check the name, and that it is a Transformers model"));
        m_commit = config->commit;
        const QString configPath = store(*config, m_remote, m_layout, m_job);
        within(configFile, [&] { modelTypeIn(readJsonFile(configPath)); });

        // Everything is looked up first, so that a refusal comes before the big files and progress has a total.
        chooseTokenizer();
        chooseWeights();
        for (const RemoteFile& file : m_wanted) {
            m_current = file.size;
            store(file, m_remote, m_layout, m_job);
            m_done += std::exchange(m_current, 0);
        }

        // The ref moves last: until then, an older snapshot that is complete can still be found.
        if (m_revision != m_commit)
            writeRecord(m_layout.ref(m_revision), m_commit.toLatin1());
        m_job.report(tr("Downloaded"), 1);
        return {m_layout.snapshot(m_commit), m_commit};
    }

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

    /// Notes a file that doesn't exist, as Python does to avoid asking again.
    std::optional<RemoteFile> find(const QString& name)
    {
        std::optional<RemoteFile> file = m_remote.find(name);
        if (!file)
            writeRecord(m_layout.absences(m_commit) + u'/' + name, {});
        return file;
    }

    bool want(const QString& name)
    {
        const std::optional<RemoteFile> file = find(name);
        if (file) {
            m_wanted.push_back(*file);
            m_total += file->size;
        }
        return file.has_value();
    }

    void chooseTokenizer()
    {
        if (!want(tokenizerFile) && !want(vocabularyFile))
            throw Error(tr("there is no tokenizer.json or vocab.txt; choose a copy of the model that has one"));
        for (const char* name : {"tokenizer_config.json", "added_tokens.json", "special_tokens_map.json"})
            want(name);
    }

    void chooseWeights()
    {
        if (want(weightsFile))
            return;
        if (const std::optional<RemoteFile> index = find(indexFile)) {
            for (const QString& shard : shardsIn(store(*index, m_remote, m_layout, m_job))) {
                if (!want(shard))
                    throw Error(tr("%1 is in the model’s index, but not among its files").arg(shard));
            }
            return;
        }
        if (find("pytorch_model.bin") || find("pytorch_model.bin.index.json")) {
            throw Error(tr("the weights come only as pytorch_model.bin, a pickle, which can run code when it is "
                           "opened; choose a copy of the model that has model.safetensors"));
        }
        throw Error(tr("there is no model.safetensors; choose a copy of the model that has one"));
    }

    Layout m_layout;
    QString m_revision;
    QString m_commit;
    Job m_job; // takes the current file's fraction
    Remote m_remote;
    std::vector<RemoteFile> m_wanted;
    qint64 m_total = 0; // bytes, as are the next two
    qint64 m_done = 0;
    qint64 m_current = 0;
    double m_fraction = 0;
};

} // namespace

CachedModel downloadModel(const QString& name, const QString& revision, const Job& job)
{
    // A slow mirror may need longer than usual, which Python's users allow with these variables.
    Patience patience;
    for (const char* variable : {"HF_HUB_ETAG_TIMEOUT", "HF_HUB_DOWNLOAD_TIMEOUT"}) {
        const std::chrono::milliseconds allowed = std::chrono::seconds(qEnvironmentVariableIntValue(variable));
        patience.silence = std::max(patience.silence, allowed);
    }
    return downloadModel(name, revision, job, patience);
}

CachedModel downloadModel(const QString& name, const QString& revision, const Job& job, const Patience& patience)
{
    const Layout layout(name);
    const QString wanted = checkedRevision(revision);
    return within(name, [&] {
        if (!isOffline())
            return Download(name, wanted, layout, job, patience).run();
        if (const std::optional<CachedModel> cached = findInCache(name, wanted))
            return *cached;
        throw Error(tr("it isn’t in the cache, and downloads are off; unset HF_HUB_OFFLINE and TRANSFORMERS_OFFLINE"));
    });
}

} // namespace lab
