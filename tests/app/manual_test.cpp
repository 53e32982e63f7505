// The manual is true: its commands run, its scenes and lessons open, its links lead somewhere, and it names every
// option and matrix.
#include "core/base/file.h"
#include "core/files/scene_file.h"
#include "core/teaching/lesson_file.h"
#include "tests/support/checkpoints.h"
#include "tests/support/hub_server.h"
#include "tests/support/program.h"

#include <QSignalSpy>

using namespace lab;
using namespace lab::test;

namespace {

const QDir root(SOURCE_DIR);

QStringList pages()
{
    QStringList paths{root.filePath("README.md")};
    for (const QFileInfo& page : QDir(root.filePath("docs")).entryInfoList({"*.md"}))
        paths << page.filePath();
    return paths;
}

QString sourceText(const QString& path)
{
    return QString::fromUtf8(readFile(root.filePath(path), 1 << 20));
}

QStringList matchesIn(const QString& text, const QString& pattern)
{
    QStringList found;
    for (const QRegularExpressionMatch& match : QRegularExpression(pattern).globalMatch(text))
        found << match.captured(1);
    return found;
}

QStringList blocksOf(const QString& language)
{
    QStringList blocks;
    for (const QString& page : pages())
        blocks += matchesIn(sourceText(page), "(?s)```" + language + "\n(.*?)```");
    return blocks;
}

/// Unlike `runProgram`, this lets the stand-in hub answer meanwhile.
int statusOf(const QStringList& arguments)
{
    QProcess process;
    QSignalSpy finished(&process, &QProcess::finished);
    process.start(PROGRAM, arguments);
    return finished.wait(500'000) ? process.exitCode() : -1;
}

} // namespace

class ManualTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void itsCommandsRun()
    {
        const QTemporaryDir folder;
        QVERIFY(QFile::link(root.filePath("resources"), folder.filePath("resources")));
        const TinyModel model("gpt2"); // served under whatever name the manual asks for
        HubServer hub;
        for (const QFileInfo& file : QDir(model.folder()).entryInfoList(QDir::Files))
            hub.files[file.fileName().toUtf8()] = readFile(file.filePath(), 1 << 24);
        qputenv("HF_ENDPOINT", hub.address());
        qputenv("HF_HUB_CACHE", folder.filePath("cache").toUtf8());
        qputenv("no_proxy", "*");
        qunsetenv("HF_HUB_OFFLINE");

        const QString script = sourceText("run");
        int ran = 0;
        for (const QString& line : matchesIn(blocksOf("sh").join(u'\n'), "(?m)^\\./run ([^#\n]+)")) {
            QStringList words = QProcess::splitCommand(line);
            if (words.isEmpty() || script.contains(u'\n' + words.first() + ")\n"))
                continue; // the script's own, such as "test"
            if (words.first() == "download") {
                QCOMPARE(statusOf(words), 0);
                continue;
            }
            if (words.first().startsWith(u'-'))
                words.prepend("compute"); // takes the same scene as the window
            const Run run = runProgram(words, folder.path());
            QVERIFY2(run.status == 0, qUtf8Printable(line + ": " + run.errors));
            const qsizetype out = words.indexOf("--out");
            QVERIFY2(out < 0 ? !run.out.isEmpty() : QFileInfo(folder.filePath(words[out + 1])).size() > 0,
                     qUtf8Printable(line));
            ++ran;
        }
        QVERIFY(ran >= 8);
    }

    void itsScenesAndLessonsOpen()
    {
        const QStringList blocks = blocksOf("json");
        QVERIFY(blocks.size() >= 3);
        for (const QString& block : blocks) {
            const QString cause = failureOf([&] {
                if (block.contains("\"steps\""))
                    parseLesson(block.toUtf8());
                else
                    numbers(parseScene(block.toUtf8()), "shares");
            });
            QVERIFY2(cause.isEmpty(), qUtf8Printable(cause + ": " + block));
        }
    }

    void itsLinksLeadSomewhere()
    {
        for (const QString& page : pages()) {
            for (const QString& link : matchesIn(sourceText(page), R"(\]\(([^):]+)\))")) {
                const QString file = link.section(u'#', 0, 0);
                const QString path = file.isEmpty() ? page : QFileInfo(page).dir().filePath(file);
                QVERIFY2(QFileInfo::exists(path), qUtf8Printable(link));
                if (!link.contains(u'#'))
                    continue;
                const QString headings
                    = matchesIn(sourceText(path), "(?m)^#+ (.*)$").join(u'\n').toLower().replace(u' ', u'-');
                QVERIFY2(headings.split(u'\n').contains(link.section(u'#', 1)), qUtf8Printable(link));
            }
            for (const QString& path :
                 matchesIn(sourceText(page), "`((?:core|ui|app|tests|resources|\\.ci)/[\\w./-]*)`"))
                QVERIFY2(root.exists(path), qUtf8Printable(path));
        }
    }

    void itNamesEveryOption()
    {
        const QString page = sourceText("docs/command-line.md");
        for (const char* command :
             {"compute", "export", "train", "worksheet", "grade", "why", "effects", "link", "download"}) {
            const QStringList options = matchesIn(runProgram({command, "--help"}).out, "(?m)^  (--[a-z-]+)");
            QVERIFY(!options.isEmpty());
            for (const QString& option : options)
                VERIFY_CONTAINS(page, option);
        }
    }

    void itNamesEveryMatrix()
    {
        const QString reference = sourceText("docs/reference.md");
        for (const StageInfo& stage : allStages())
            QVERIFY2(reference.contains(QRegularExpression(QString("[`.]%1`").arg(stage.name))), stage.name);
    }
};

TEST_SUITE(ManualTest)
#include "manual_test.moc"
