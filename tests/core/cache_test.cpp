// Which of a model's files are fetched, and how they lie in the cache that Python's libraries share.
#include "tests/support/hub_fixture.h"

#include <QDir>

#include <filesystem>

using namespace lab;
using namespace lab::test;

class CacheTest : public QObject, private HubFixture {
    Q_OBJECT

private Q_SLOTS:
    void init() { startAfresh(); }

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
};

TEST_SUITE(CacheTest)
#include "cache_test.moc"
