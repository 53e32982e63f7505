// The downloader, against a hub on loopback that fails in the ways that real networks do.
#include "tests/support/hub_fixture.h"

#include <QDir>
#include <QLockFile>
#include <QScopeGuard>
#include <QSignalSpy>
#include <QSslKey>

#include <csignal>
#include <filesystem>

#ifdef Q_OS_UNIX
#include <sys/resource.h>
#endif

using namespace lab;
using namespace lab::test;
using namespace std::chrono_literals;

class DownloadTest : public QObject, private HubFixture {
    Q_OBJECT

    static constexpr hub::Timeouts endless{.silence = 1h, .second = 1h};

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
    void init() { startAfresh(); }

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
        const QString openssl = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=school -addext "
                                "subjectAltName=IP:127.0.0.1 -out '%1' -keyout '%2' 2>/dev/null";
        // NOLINTNEXTLINE(bugprone-command-processor): after QProcess's vfork, ThreadSanitizer allows no new thread
        QCOMPARE(std::system(qPrintable(openssl.arg(certificate, key))), 0);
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
