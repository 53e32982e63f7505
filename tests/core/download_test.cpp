// The model cache and the downloader, against a hub on loopback that fails in the ways that real networks do.
#include "core/base/file.h"
#include "core/hub/cache.h"
#include "tests/support/downloads.h"
#include "tests/support/hub_server.h"
#include "tests/support/scenes.h"

#include <QDir>
#include <QLockFile>
#include <QOperatingSystemVersion>
#include <QProcess>
#include <QScopeGuard>
#include <QSignalSpy>
#include <QSslKey>
#include <QTemporaryDir>

#include <csignal>
#include <filesystem>

#ifdef Q_OS_UNIX
#include <sys/resource.h>
#endif

using namespace lab;
using namespace lab::test;
using namespace std::chrono_literals;

namespace {

constexpr const char* model = "school/tiny";
constexpr const char* weights = "model.safetensors";
constexpr const char* shardIndex = "model.safetensors.index.json";
/// Without symbolic links a snapshot holds the files themselves, as Python's does then.
constexpr bool hasLinks = QOperatingSystemVersion::currentType() != QOperatingSystemVersion::Windows;
constexpr hub::Timeouts brief{.silence = 60s, .second = 1ms};
constexpr hub::Timeouts endless{.silence = 1h, .second = 1h};

QByteArray contents(const QString& path)
{
    return readFile(path, 1 << 24);
}

/// Bytes that would show if a piece were put in the wrong place.
QByteArray counting(qsizetype size)
{
    static QByteArray bytes;
    for (qsizetype i = bytes.size(); bytes.size() < size; ++i)
        bytes += QByteArray::number(i);
    return bytes.left(size);
}

} // namespace

class DownloadTest : public QObject {
    Q_OBJECT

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
        connect(&download, &Download::progressed, [&](const QString& what, double fraction) {
            m_said << what;
            m_fractions << fraction;
        });
        connect(&download, &Download::finished, [&](const QString&, const QString& notice) { m_said << notice; });
        const QString folder = folderFrom(download);
        return {folder, QFileInfo(folder).fileName()};
    }

    QString failure(const hub::Timeouts& timeouts = brief)
    {
        return errorOf([&] { download({}, timeouts); });
    }

    bool downloadsWhole() { return contents(download().folder + u'/' + weights) == m_hub->files[weights]; }

    /// Destroys a download inside the first report with these words. Says whether that came, and was its last signal.
    static bool cancelsAt(const QString& words)
    {
        auto download = std::make_unique<Download>(model, QString(), nullptr, hub::theHub(endless));
        const QSignalSpy finished(download.get(), &Download::finished);
        const QSignalSpy failed(download.get(), &Download::failed);
        bool spokeAgain = false;
        connect(download.get(), &Download::progressed, [&](const QString& what) {
            spokeAgain = !download;
            if (what.contains(words))
                download.reset();
        });
        const bool came = QTest::qWaitFor([&] { return !download; }, 60'000);
        QTest::qWait(20);
        return came && !spokeAgain && finished.isEmpty() && failed.isEmpty();
    }

    void tamperWithWeights(const std::function<void(HubReply&, qsizetype attempt)>& change)
    {
        m_hub->tamper = [this, change](const HubRequest& request, HubReply& reply) {
            if (request.gets(weights))
                change(reply, m_hub->ranges(weights).size());
        };
    }

    void leavePartial(const QByteArray& bytes) const
    {
        QDir().mkpath(repo("blobs"));
        writeFile(partial(), bytes);
    }

private Q_SLOTS:
    void init()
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

    void checksNames()
    {
        for (const char* name : {"gpt2", "google/flan-t5-small", "a_b/C1.5"})
            QVERIFY2(isModelName(name), name);
        for (const char* name :
             {"", "/a", "a/", "a/b/c", "../a", "a--b", "a..b", "a.git", "-a", "a.", "a b", "a\n", "é"})
            QVERIFY2(!isModelName(name), name);
        QVERIFY(!isModelName(QString(97, u'a')));
        VERIFY_CONTAINS(errorOf([] { findInCache("../a"); }), "not a model’s name");
        for (const char* revision : {"../main", "/main", "a/../b", "a\\b"}) {
            VERIFY_CONTAINS(errorOf([&] { findInCache(model, revision); }), "not a revision");
            VERIFY_CONTAINS(errorOf([&] { download(revision); }), "not a revision");
        }
        QVERIFY(m_hub->requests.isEmpty());
    }

    void refusesAModelThatWontFitBeforeFetchingIt()
    {
        m_hub->tamper = [](const HubRequest& request, HubReply& reply) {
            if (request.file() == weights)
                reply.headers["X-Linked-Size"] = "9000000000000";
        };
        VERIFY_CONTAINS(failure(), "its weights need 9000.0 GB of memory, and this computer has");
        QVERIFY(m_hub->ranges(weights).isEmpty());
    }

    void fetchesAChatTemplate()
    {
        m_hub->files["chat_template.jinja"] = "{{ messages }}";
        QCOMPARE(contents(download().folder + "/chat_template.jinja"), "{{ messages }}");
    }

    void findsTheRoot()
    {
        QCOMPARE(cacheRoot(), m_home->filePath("hub"));
        qputenv("HF_HUB_CACHE", "${HF_HOME}/other");
        QCOMPARE(cacheRoot(), m_home->filePath("other"));
        qputenv("HF_HUB_CACHE", "~/models");
        QCOMPARE(cacheRoot(), QDir::homePath() + "/models");
    }

    void laysOutAModel()
    {
        QVERIFY(!findInCache(model));
        const CachedModel got = download();
        QCOMPARE(got.revision, m_hub->commit);
        QCOMPARE(got.folder, repo("snapshots/" + m_hub->commit));
        QCOMPARE(contents(repo("refs/main")), m_hub->commit);
        const QStringList files{"config.json", weights, "tokenizer.json", "tokenizer_config.json"};
        QCOMPARE(QDir(got.folder).entryList(QDir::Files), files);
        QCOMPARE(QDir(repo("blobs")).entryList(QDir::Files).size(), hasLinks ? files.size() : 0);
        for (const QString& file : files) {
            QCOMPARE(contents(got.folder + u'/' + file), m_hub->files[file.toUtf8()]);
            if (!hasLinks)
                continue;
            const auto target = std::filesystem::read_symlink((got.folder + u'/' + file).toStdString());
            QCOMPARE(QByteArray(target.generic_string().c_str()), "../../blobs/" + m_hub->etag(file.toUtf8()));
        }
        QVERIFY(QFile::exists(repo(".no_exist/" + m_hub->commit + "/added_tokens.json")));
        for (const HubRequest& request : m_hub->requests.mid(1))
            QVERIFY(request.target.startsWith("/school/tiny/resolve/" + m_hub->commit));

        QCOMPARE(findInCache(model).value().folder, got.folder);
        QCOMPARE(findInCache(model, got.revision).value().folder, got.folder);
        QVERIFY(!findInCache(model, "v2"));
        QVERIFY(QFile::remove(stored(weights)));
        QVERIFY(!findInCache(model));
        QVERIFY(downloadsWhole());
    }

    void reusesBlobsInAnotherRevision()
    {
        const CachedModel first = download();
        m_hub->commit.fill('b');
        m_hub->requests.clear();
        QCOMPARE(download("refs/pr/1").revision, m_hub->commit);
        QCOMPARE(m_hub->requests[0].target, "/school/tiny/resolve/refs%2Fpr%2F1/config.json");
        QCOMPARE(m_hub->ranges(weights).isEmpty(), hasLinks);
        QCOMPARE(findInCache(model, "refs/pr/1").value().revision, m_hub->commit);
        QCOMPARE(findInCache(model).value().revision, first.revision);
        VERIFY_CONTAINS(errorOf([&] { download(first.revision); }), "another commit");
    }

    void fetchesShardsAndAVocabulary()
    {
        m_hub->files.remove(weights);
        m_hub->files.remove("tokenizer.json");
        m_hub->files[shardIndex] = R"({"weight_map": {"a": "1.safetensors", "b": "sub/2.safetensors"}})";
        m_hub->files["1.safetensors"] = "one";
        VERIFY_CONTAINS(failure(), "sub/2.safetensors is in the model’s index");
        m_hub->files["sub/2.safetensors"] = "two";
        const QString folder = download().folder;
        QCOMPARE(contents(folder + "/1.safetensors") + contents(folder + "/sub/2.safetensors"), "onetwo");
        QCOMPARE(contents(folder + "/vocab.txt"), "hello\n");
        QVERIFY(findInCache(model));
        QVERIFY(QFile::remove(folder + "/1.safetensors"));
        QVERIFY(!findInCache(model));
    }

    void refusesWhatItCantRun()
    {
        m_hub->files["config.json"] = R"({"model_type": "mamba"})";
        VERIFY_CONTAINS(failure(), "school/tiny: config.json: the model_type “mamba” is not supported");
        QCOMPARE(m_hub->requests.size(), 2);
        m_hub->files["config.json"] = R"({"model_type": "t5"})";
        m_hub->files.remove(weights);
        VERIFY_CONTAINS(failure(), "only as pytorch_model.bin");
        QVERIFY(m_hub->ranges("pytorch_model.bin").isEmpty());
        m_hub->files.remove("pytorch_model.bin");
        VERIFY_CONTAINS(failure(), "no model.safetensors");
        m_hub->files.remove("tokenizer.json");
        m_hub->files.remove("vocab.txt");
        VERIFY_CONTAINS(failure(), "no tokenizer.json");
        m_hub->files["adapter_config.json"] = m_hub->files.take("config.json");
        VERIFY_CONTAINS(failure(), "LoRA adapter");
    }

    void refusesUnsafeShards()
    {
        m_hub->files.remove(weights);
        for (const char* shard :
             {"../a.safetensors", "/a.safetensors", "C:a.safetensors", "a\\\\b.safetensors", "a.bin"}) {
            m_hub->commit[0] = static_cast<char>('0' + m_hub->ranges(shardIndex).size());
            m_hub->files[shardIndex] = QByteArray(R"({"weight_map": {"a": "X"}})").replace("X", shard);
            VERIFY_CONTAINS(failure(), "not a safetensors file in the model’s folder");
            QCOMPARE(m_hub->requests.last().file(), shardIndex);
        }
    }

    void refusesUnsafeHeaders()
    {
        for (const char* header : {"ETag", "X-Linked-Etag", "X-Repo-Commit", "X-Linked-Size"}) {
            m_hub->tamper
                = [&](const HubRequest&, HubReply& reply) { reply.headers[header] = "../" + QByteArray(37, 'a'); };
            VERIFY_CONTAINS(failure(), "no valid commit, checksum or size");
        }
        QVERIFY(QDir(m_home->path()).isEmpty());
    }

    void reportsProgress()
    {
        download();
        QVERIFY(m_said.contains("model.safetensors: 2 of 2 MB"));
        QVERIFY(std::ranges::is_sorted(m_fractions));
        QCOMPARE(m_fractions.first(), 0.0);
        QCOMPARE(m_fractions.last(), 1.0);
    }

    void leavesTheWeightsIfTheyAreLargerThanAllowed()
    {
        const Download download(model, {}, nullptr, hub::theHub(brief), 1'000'000);
        const QSignalSpy exceeded(&download, &Download::exceeded);
        QVERIFY(QTest::qWaitFor([&] { return exceeded.size() == 1; }, 60'000));
        QCOMPARE(exceeded[0][0].toLongLong() / 1000, 2000);
        QVERIFY(m_hub->ranges(weights).isEmpty());
        QVERIFY(!findInCache(model));
    }

    void cancelsAndResumes()
    {
        tamperWithWeights([](HubReply& reply, qsizetype attempt) {
            if (attempt == 1)
                reply = {200, reply.headers, reply.body, 1000000, true};
        });
        QVERIFY(cancelsAt("1 of 2 MB"));
        QVERIFY(!findInCache(model));
        const qint64 kept = QFileInfo(partial()).size();
        QVERIFY(kept >= 500000);
        QVERIFY(downloadsWhole());
        QCOMPARE(m_hub->ranges(weights), (QByteArrayList{"", "bytes=" + QByteArray::number(kept) + '-'}));
        QVERIFY(!QFile::exists(partial()));
    }

    void cancelsWhileWaiting()
    {
        m_hub->tamper = [](const HubRequest&, HubReply& reply) { reply = {503}; };
        QVERIFY(cancelsAt("Trying again"));

        auto waiting = std::make_unique<Download>(model, QString(), nullptr, hub::theHub(endless));
        const QSignalSpy failed(waiting.get(), &Download::failed);
        m_hub->tamper = [&](const HubRequest&, HubReply& reply) {
            reply.hangs = true;
            waiting.reset();
        };
        QVERIFY(QTest::qWaitFor([&] { return !waiting; }, 60'000));
        QTest::qWait(20);
        QVERIFY(failed.isEmpty());
    }

    void cancelsWhileChecking()
    {
        m_hub->files[weights] = counting(8000000);
        leavePartial(m_hub->files[weights]);
        QVERIFY(cancelsAt("model.safetensors: checking"));
        QVERIFY(QFile::exists(partial())); // so events ran before the whole file was read
        QVERIFY(downloadsWhole());
        QVERIFY(m_hub->ranges(weights).isEmpty());
    }

    void saysNothingIfCancelledAtOnce()
    {
        for (const char* name : {model, "not a name"}) {
            auto download = std::make_unique<Download>(name, QString());
            const QSignalSpy progressed(download.get(), &Download::progressed);
            const QSignalSpy failed(download.get(), &Download::failed);
            download.reset();
            QTest::qWait(20);
            QVERIFY(progressed.isEmpty() && failed.isEmpty());
        }
    }

    void givesUpOnSilence()
    {
        m_hub->tamper = [](const HubRequest&, HubReply& reply) { reply.hangs = true; };
        VERIFY_CONTAINS(failure({.retries = 1, .silence = 30ms, .second = 1ms}), "isn’t answering");
        QCOMPARE(waits(), QStringList{"1 s"});
    }

    void survivesMoreCutsThanRetries()
    {
        tamperWithWeights([](HubReply& reply, qsizetype) { reply.cutAfter = 250000; });
        QVERIFY(downloadsWhole());
        QVERIFY(m_hub->ranges(weights).size() >= 8);
    }

    void restartsIfTheRangeFails_data()
    {
        QTest::addColumn<int>("status");
        QTest::newRow("ignored") << 200;
        QTest::newRow("misplaced") << 206;
        QTest::newRow("refused") << 416;
    }

    void restartsIfTheRangeFails()
    {
        QFETCH(const int, status);
        leavePartial(counting(1000));
        tamperWithWeights([&](HubReply& reply, qsizetype attempt) {
            if (attempt == 1)
                reply = {status, {{"Content-Range", "bytes 0-1999999/2000000"}}, m_hub->files[weights]};
        });
        QVERIFY(downloadsWhole());
        QCOMPARE(m_hub->ranges(weights).first(), "bytes=1000-");
        QCOMPARE(m_hub->ranges(weights).size(), status == 200 ? 1 : 2);
    }

    void givesUpWithoutProgress()
    {
        tamperWithWeights([&](HubReply& reply, qsizetype) { reply = {200, {}, m_hub->files[weights], 1000}; });
        VERIFY_CONTAINS(failure(), "try again");
        QCOMPARE(waits(), (QStringList{"1 s", "2 s", "4 s", "8 s", "8 s"}));
    }

    void checksWhatWasLeft()
    {
        leavePartial(m_hub->files[weights]);
        QVERIFY(downloadsWhole());
        QVERIFY(m_hub->ranges(weights).isEmpty());

        QVERIFY(QFile::remove(stored(weights)));
        leavePartial("wrong");
        QVERIFY(downloadsWhole());
        QCOMPARE(m_hub->ranges(weights), (QByteArrayList{"bytes=5-", ""}));
    }

    void refusesDamagedFiles()
    {
        for (const char* file : {"config.json", weights}) {
            m_hub->tamper = [&](const HubRequest& request, HubReply& reply) {
                if (request.gets(file))
                    reply.body[3] = '!';
            };
            VERIFY_CONTAINS(failure(), QString(file) + " arrived damaged");
            QVERIFY(QDir(repo("blobs")).entryList({m_hub->etag(file) + '*'}).isEmpty());
        }
        QVERIFY(!findInCache(model));
    }

    void explainsRefusals()
    {
        const QList<std::pair<HubReply, QString>> refusals{
            {{401, {{"WWW-Authenticate", "Bearer realm=\"hub\""}}}, "no such model"},
            {{401, {{"X-Error-Message", "Invalid credentials in Authorization header"}}}, "didn’t accept"},
            {{401, {{"X-Error-Code", "GatedRepo"}}}, "gated"},
            {{403, {{"X-Error-Code", "GatedRepo"}}}, "gated"},
            {{403}, "HTTP 403"},
            {{404, {{"X-Error-Code", "RepoNotFound"}}}, "no such model"},
            {{404, {{"X-Error-Code", "RevisionNotFound"}}}, "no revision “main”"},
            {{404}, "no config.json"},
            {{429, {{"Retry-After", "86400"}}}, "too many requests"},
        };
        for (const auto& refusal : refusals) {
            m_hub->tamper = [&](const HubRequest&, HubReply& reply) { reply = refusal.first; };
            VERIFY_CONTAINS(failure(), refusal.second);
        }
        QCOMPARE(m_hub->requests.size(), refusals.size() + 1); // without a config, it may be an adapter
    }

    void waitsAsLongAsItIsTold()
    {
        QList<HubReply> replies{{429, {{"RateLimit", "\"resolvers\";r=0;t=41"}, {"Retry-After", "3"}}},
                                {429, {{"RateLimit", "\"resolvers\";r=10;t=41"}, {"Retry-After", "7"}}},
                                {429},
                                {502}};
        m_hub->tamper = [&](const HubRequest&, HubReply& reply) {
            if (!replies.isEmpty())
                reply = replies.takeFirst();
        };
        QVERIFY(downloadsWhole());
        QCOMPARE(waits(), (QStringList{"42 s", "7 s", "4 s", "8 s"}));
    }

    void keepsTheTokenOnTheHub()
    {
        HubServer storage;
        storage.files = m_hub->files;
        storage.tamper = [](const HubRequest&, HubReply& reply) { reply.headers = {{"ETag", "\"other\""}}; };
        m_hub->tamper = [&](const HubRequest& request, HubReply& reply) {
            if (!request.target.startsWith("/moved")) {
                reply = {307, {{"Location", "/moved" + request.target}}};
            } else if (request.file() == weights) {
                reply = {302,
                         {{"Location", storage.address() + request.target},
                          {"X-Repo-Commit", m_hub->commit},
                          {"X-Linked-Etag", '"' + m_hub->etag(weights) + '"'},
                          {"X-Linked-Size", "2000000"}}};
            }
        };
        writeFile(m_home->filePath("token"), "from_file\n");
        qputenv("HF_TOKEN", "made_up");
        QVERIFY(downloadsWhole());
        for (const HubRequest& request : m_hub->requests)
            QCOMPARE(request.headers["authorization"], "Bearer made_up");
        QCOMPARE(storage.requests.size(), 1);
        QVERIFY(!storage.requests[0].headers.contains("authorization"));

        qunsetenv("HF_TOKEN");
        download();
        QCOMPARE(m_hub->requests.last().headers["authorization"], "Bearer from_file");
        qputenv("HF_TOKEN", "two\nlines");
        VERIFY_CONTAINS(failure(), "unusual characters");
    }

    void aMirrorsRedirectKeepsTheToken()
    {
        HubServer mirror;
        mirror.tamper = [&](const HubRequest& request, HubReply& reply) {
            reply = {308, {{"Location", m_hub->address() + request.target}}};
        };
        qputenv("HF_ENDPOINT", mirror.address());
        qputenv("HF_TOKEN", "made_up");
        QVERIFY(downloadsWhole());
        for (const HubRequest& request : m_hub->requests)
            QCOMPARE(request.headers["authorization"], "Bearer made_up");

        m_hub->requests.clear();
        qputenv("HF_ENDPOINT", mirror.address().replace("127.0.0.1", "localhost")); // so the hub is another host
        QVERIFY(downloadsWhole());
        QVERIFY(!m_hub->requests.isEmpty());
        for (const HubRequest& request : m_hub->requests)
            QVERIFY(!request.headers.contains("authorization"));
    }

    void aStaleTokenIsLeftOutAndNamed()
    {
        bool isPrivate = false;
        m_hub->tamper = [&](const HubRequest& request, HubReply& reply) {
            if (isPrivate || request.headers.contains("authorization"))
                reply = {401};
        };
        qputenv("HF_TOKEN", "made_up");
        QVERIFY(downloadsWhole());
        VERIFY_CONTAINS(m_said.last(), "didn’t accept the access token");
        isPrivate = true;
        VERIFY_CONTAINS(failure(), "didn’t accept the access token");
    }

    void onlyTheHubsOwnWordMarksAFileAsAbsent()
    {
        for (const Headers& headers :
             {Headers(), {{"X-Error-Code", "EntryNotFound"}}, {{"X-Repo-Commit", m_hub->commit}}}) {
            m_hub->tamper = [&](const HubRequest&, HubReply& reply) {
                if (reply.status == 404)
                    reply.headers = headers;
            };
            QVERIFY(downloadsWhole());
            QVERIFY(!QFile::exists(repo(".no_exist")));
        }
    }

    void takesRepliesWithoutALength_data()
    {
        QTest::addColumn<bool>("inGet");
        QTest::newRow("the GET has one") << true;
        QTest::newRow("none has one") << false;
    }

    void takesRepliesWithoutALength()
    {
        QFETCH(const bool, inGet);
        m_hub->tamper
            = [&](const HubRequest& request, HubReply& reply) { reply.hasLength = inGet && request.method == "GET"; };
        QVERIFY(downloadsWhole());
        QVERIFY(downloadsWhole());
        QCOMPARE(m_hub->ranges(weights).size(), 1);
    }

    void takesAnEtagThatIsNoChecksum()
    {
        m_hub->files["generation_config.json"] = "{  }";
        m_hub->tamper = [&](const HubRequest& request, HubReply& reply) {
            reply.headers["ETag"] = m_hub->etag(request.file()).left(32);
        };
        QVERIFY(downloadsWhole());
        QCOMPARE(contents(stored("generation_config.json")), "{  }");
        QCOMPARE(QFile::exists(repo("blobs/" + m_hub->etag("generation_config.json").left(32))), hasLinks);
    }

    void repairsADamagedFileOfTheRightSize()
    {
        download();
        for (const char* file : {"config.json", weights})
            writeFile(stored(file), QByteArray(m_hub->files[file].size(), '!'));
        QVERIFY(downloadsWhole());
    }

    void trustsTheCertificatesThatItIsGiven()
    {
#ifdef Q_OS_WIN
        QSKIP("needs the openssl command");
#endif
        const QString certificate = m_home->filePath("school.pem");
        const QString key = m_home->filePath("key");
        QProcess openssl;
        openssl.start("openssl",
                      {"req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=school", "-addext",
                       "subjectAltName=IP:127.0.0.1", "-out", certificate, "-keyout", key});
        QVERIFY(openssl.waitForFinished(-1) && openssl.exitCode() == 0);
        QSslConfiguration identity = QSslConfiguration::defaultConfiguration();
        identity.setLocalCertificate(QSslCertificate(contents(certificate)));
        identity.setPrivateKey(QSslKey(contents(key), QSsl::Rsa));
        HubServer secure(identity);
        secure.files = m_hub->files;
        qputenv("HF_ENDPOINT", secure.address());

        VERIFY_CONTAINS(failure(), "no secure connection");
        qputenv("SSL_CERT_DIR", m_home->path().toLocal8Bit());
        QVERIFY(downloadsWhole());
        qputenv("SSL_CERT_FILE", key.toLocal8Bit());
        VERIFY_CONTAINS(failure(), "no PEM certificates");
        qputenv("SSL_CERT_FILE", certificate.toLocal8Bit());
        QVERIFY(downloadsWhole());
    }

    void refusesBadRedirects()
    {
        m_hub->tamper
            = [](const HubRequest& request, HubReply& reply) { reply = {302, {{"Location", request.target}}}; };
        VERIFY_CONTAINS(failure(), "redirects without end");
        QCOMPARE(m_hub->requests.size(), 21);
        const QByteArray local = "file://" + m_home->filePath("a").toUtf8();
        m_hub->tamper = [&](const HubRequest&, HubReply& reply) { reply = {302, {{"Location", local}}}; };
        VERIFY_CONTAINS(failure(), "isn’t secure");
    }

    void staysOffline()
    {
        qputenv("HF_HUB_OFFLINE", "Yes");
        VERIFY_CONTAINS(failure(), "HF_HUB_OFFLINE");
        QVERIFY(m_hub->requests.isEmpty());
        qputenv("HF_HUB_OFFLINE", "0");
        download();
        m_hub->requests.clear();
        qputenv("HF_HUB_OFFLINE", "1");
        QVERIFY(downloadsWhole());
        QVERIFY(m_hub->requests.isEmpty());
    }

    void saysAtOnceThatThereIsNoConnection()
    {
        m_hub->close();
        VERIFY_CONTAINS(failure(), "can’t reach 127.0.0.1");
        QVERIFY(waits().isEmpty());
    }

    void goesThroughAProxy()
    {
        HubServer proxy;
        proxy.files = m_hub->files;
        qputenv("http_proxy", proxy.address());
        QVERIFY(downloadsWhole());
        QVERIFY(m_hub->requests.isEmpty());
        QCOMPARE(proxy.requests.value(0).target, m_hub->address() + "/school/tiny/resolve/main/config.json");

        proxy.close();
        VERIFY_CONTAINS(failure(), "can’t reach the proxy");
        qputenv("no_proxy", "localhost, 127.0.0.1");
        QVERIFY(downloadsWhole());
    }

    void resumesAfterAFullDisk()
    {
#ifdef Q_OS_UNIX
        rlimit usual{};
        QCOMPARE(getrlimit(RLIMIT_FSIZE, &usual), 0);
        const auto failureWithin = [&](rlim_t bytes) {
            const auto handler = std::signal(SIGXFSZ, SIG_IGN);
            const auto restore = qScopeGuard([&] {
                setrlimit(RLIMIT_FSIZE, &usual);
                std::signal(SIGXFSZ, handler);
            });
            const rlimit small{bytes, usual.rlim_max};
            setrlimit(RLIMIT_FSIZE, &small);
            return failure();
        };
        VERIFY_CONTAINS(failureWithin(1000000), "free some disk space");
        QVERIFY(!findInCache(model));
        QVERIFY(downloadsWhole());
        QCOMPARE(m_hub->ranges(weights), (QByteArrayList{"", "bytes=1000000-"}));
#else
        QSKIP("needs a limit on the size of files");
#endif
    }

    void waitsForItsOwnLockButNotPythons()
    {
        const QString path = m_home->filePath("hub/.locks/models--school--tiny/" + m_hub->etag(weights));
        QDir().mkpath(QFileInfo(path).path());
        writeFile(path + ".lock", {});
        QLockFile other(path + ".lab");
        QVERIFY(other.tryLock());
        QVERIFY(cancelsAt("waiting for another download"));
        QVERIFY(m_hub->ranges(weights).isEmpty());
        other.unlock();
        QVERIFY(downloadsWhole());
        QVERIFY(QFile::exists(path + ".lock"));
    }

    void sharesTheWorkBetweenTwoDownloads()
    {
        const Download other(model, {}, nullptr, hub::theHub(brief));
        const QSignalSpy finished(&other, &Download::finished);
        QVERIFY(downloadsWhole());
        QVERIFY(QTest::qWaitFor([&] { return finished.size() == 1; }, 60'000));
        QCOMPARE(contents(finished[0][0].toString() + u'/' + weights), m_hub->files[weights]);
        QCOMPARE(m_hub->ranges(weights).size(), 1);
    }
};

TEST_SUITE(DownloadTest)
#include "download_test.moc"
