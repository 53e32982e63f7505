// What the suites of the cache and the downloader start from: an empty cache, and a hub on loopback with one model.
#pragma once

#include "core/base/file.h"
#include "core/hub/cache.h"
#include "tests/support/downloads.h"
#include "tests/support/hub_server.h"
#include "tests/support/scenes.h"

#include <QFileInfo>
#include <QOperatingSystemVersion>
#include <QTemporaryDir>

namespace lab::test {

class HubFixture {
protected:
    static constexpr const char* model = "school/tiny";
    static constexpr const char* weights = "model.safetensors";
    static constexpr const char* shardIndex = "model.safetensors.index.json";
    /// Without symbolic links a snapshot holds the files themselves, as Python's does then.
    static constexpr bool hasLinks = QOperatingSystemVersion::currentType() != QOperatingSystemVersion::Windows;
    static constexpr hub::Timeouts brief{.silence = std::chrono::seconds(60), .second = std::chrono::milliseconds(1)};

    static QByteArray contents(const QString& path) { return readFile(path, 1 << 24); }

    /// Bytes that would show if a piece were put in the wrong place.
    static QByteArray counting(qsizetype size)
    {
        static QByteArray bytes;
        for (qsizetype i = bytes.size(); bytes.size() < size; ++i)
            bytes += QByteArray::number(i);
        return bytes.left(size);
    }

    std::unique_ptr<QTemporaryDir> m_home;
    std::unique_ptr<HubServer> m_hub;
    QStringList m_said;
    QList<double> m_fractions;

    QString repo(const QString& path) const { return m_home->filePath("hub/models--school--tiny/" + path); }
    /// Where the bytes themselves are.
    QString stored(const char* file) const
    {
        return QFileInfo(repo("snapshots/" + m_hub->commit + u'/' + file)).canonicalFilePath();
    }
    QString partial() const { return repo("blobs/" + m_hub->etag(weights) + ".lab.incomplete"); }
    QStringList waits() const { return m_said.filter("Trying again").replaceInStrings("Trying again in ", ""); }

    CachedModel download(const QString& revision = {}, const hub::Timeouts& timeouts = brief)
    {
        const Download download(model, revision, nullptr, hub::theHub(timeouts));
        QObject::connect(&download, &Download::progressed, [&](const QString& what, double fraction) {
            m_said << what;
            m_fractions << fraction;
        });
        QObject::connect(&download, &Download::finished,
                         [&](const QString&, const QString& notice) { m_said << notice; });
        const QString folder = folderFrom(download);
        return {folder, QFileInfo(folder).fileName()};
    }

    QString failure(const hub::Timeouts& timeouts = brief)
    {
        return errorOf([&] { download({}, timeouts); });
    }

    bool downloadsWhole() { return contents(download().folder + u'/' + weights) == m_hub->files[weights]; }

    void startAfresh()
    {
        for (const char* name :
             {"HF_HUB_CACHE", "HUGGINGFACE_HUB_CACHE", "HF_TOKEN", "HUGGING_FACE_HUB_TOKEN", "HF_TOKEN_PATH",
              "HF_HUB_OFFLINE", "TRANSFORMERS_OFFLINE", "http_proxy", "HTTP_PROXY", "all_proxy", "ALL_PROXY",
              "no_proxy", "NO_PROXY", "https_proxy", "HTTPS_PROXY", "SSL_CERT_FILE", "SSL_CERT_DIR"})
            qunsetenv(name);
        m_home = std::make_unique<QTemporaryDir>();
        m_hub = std::make_unique<HubServer>();
        m_hub->files = {{"config.json", R"({"model_type": "gpt2"})"},
                        {"tokenizer.json", "{}"},
                        {"vocab.txt", "hello\n"},
                        {"tokenizer_config.json", "{ }"},
                        {"pytorch_model.bin", "pickle"},
                        {weights, counting(2000000)}};
        qputenv("HF_HOME", m_home->path().toLocal8Bit());
        qputenv("HF_ENDPOINT", m_hub->address() + '/');
        m_said.clear();
        m_fractions.clear();
    }
};

} // namespace lab::test
