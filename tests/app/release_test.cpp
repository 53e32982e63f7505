// Today's program gives the answers of every release in tests/releases, and opens its files whole.
#include "core/base/file.h"
#include "core/teaching/lesson_file.h"
#include "core/teaching/lesson_text.h"
#include "tests/support/program.h"
#include "tests/support/scenes.h"

#include <QDirIterator>
#include <QRegularExpression>
#include <QStringDecoder>
#include <QTemporaryDir>

#include <cstdio>

using namespace lab;
using namespace lab::test;

namespace {

/// Float32 rounding differs between instruction sets.
bool isNearRecord(double now, double recorded, double slack = 0)
{
    return std::abs(now - recorded) <= slack + (2e-5 * std::max(1.0, std::abs(recorded)));
}

/// The same words and numbers. A third or later decimal may have been rounded the other way.
bool readsAsRecord(const QString& now, const QString& recorded)
{
    static const QRegularExpression number(R"(\d+\.(\d{3,}))");
    if (now.split(number) != recorded.split(number))
        return false;
    QRegularExpressionMatchIterator ours = number.globalMatch(now);
    for (const QRegularExpressionMatch& theirs : number.globalMatch(recorded)) {
        const double lastPlace = std::pow(10.0, -static_cast<double>(theirs.capturedLength(1)));
        if (!isNearRecord(ours.next().captured().toDouble(), theirs.captured().toDouble(), lastPlace))
            return false;
    }
    return true;
}

/// The first place where a value departs from its record, or nothing. An object may have gained keys.
QString departure(const QJsonValue& now, const QJsonValue& recorded, const QString& path = {})
{
    QString found;
    if (now.isObject() && recorded.isObject()) {
        for (const QString& key : recorded.toObject().keys())
            found = found.isEmpty() ? departure(now[key], recorded[key], path + u'/' + key) : found;
    } else if (now.isArray() && recorded.isArray() && now.toArray().size() == recorded.toArray().size()) {
        for (qsizetype index = 0; index < now.toArray().size() && found.isEmpty(); ++index)
            found = departure(now[index], recorded[index], path + u'/' + num(index));
    } else if (now.isDouble() && recorded.isDouble()       ? !isNearRecord(now.toDouble(), recorded.toDouble())
                   : now.isString() && recorded.isString() ? !readsAsRecord(now.toString(), recorded.toString())
                                                           : now != recorded) {
        found = path + " is " + (now.isUndefined() ? "missing" : jsonText(now).left(400)) + ", and was "
            + jsonText(recorded).left(400);
    }
    return found;
}

/// A step's texts with their numbers filled in, and the numbers that it asks for.
QJsonObject asTheLearnerSees(const Step& step)
{
    const Sheet sheet = sheetOf(step.scene);
    const Sheet solved = step.task ? sheetOf(withChange(step.scene, step.task->change)) : sheet;
    QJsonArray texts{filledIn(step.text, sheet), filledIn(step.after, solved)};
    QJsonArray answers;
    if (step.task)
        texts << filledIn(step.task->prompt, sheet);
    if (step.question) {
        texts << filledIn(step.question->prompt, sheet);
        for (const Choice& choice : step.question->choices)
            texts << filledIn(choice.text, sheet) << filledIn(choice.why, sheet);
        for (const Cell& cell : step.question->cells)
            answers << sheet.value(cell);
    }
    return {{"texts", texts}, {"answers", answers}};
}

QString savedCopyOf(const QString& path)
{
    return path + ".saved." + QFileInfo(path).suffix();
}

/// Opens a scene or a lesson, saves a copy beside it, and returns what that holds.
QJsonObject contentsOnceSaved(const QString& path)
{
    if (!isLessonPath(path)) {
        saveScene(loadScene(path), savedCopyOf(path));
        return {{"saved", readJsonFile(savedCopyOf(path)).raw()}};
    }
    const Lesson lesson = loadLesson(path);
    saveLesson(lesson, savedCopyOf(path));
    QJsonArray steps;
    for (const Step& step : lesson.steps) // a pretrained model would have to be downloaded
        steps << (step.scene.isPretrained() ? QJsonObject() : asTheLearnerSees(step));
    return {{"saved", readJsonFile(savedCopyOf(path)).raw()}, {"steps", steps}};
}

/// For tests/releases/record.
int printContents(const QString& path)
{
    return std::puts(jsonText(contentsOnceSaved(path)).constData()) < 0;
}

} // namespace

class ReleaseTest : public QObject {
    Q_OBJECT

    const QDir m_releases{SOURCE_DIR "/tests/releases"};
    QTemporaryDir m_copy; // of all the releases, to write in

    /// A row for each item of that file in each release.
    void addRows(const QString& file, const std::function<QString(const JsonValue&)>& nameOf) const
    {
        QTest::addColumn<QString>("folder");
        QTest::addColumn<QJsonValue>("record");
        for (const QString& release : m_releases.entryList(QDir::Dirs | QDir::NoDotAndDotDot)) {
            for (const JsonValue& item : readJsonFile(m_releases.filePath(release + u'/' + file)).items())
                QTest::newRow(qUtf8Printable(release + u' ' + nameOf(item).left(120)))
                    << m_copy.filePath(release) << item.raw();
        }
    }

private Q_SLOTS:
    void initTestCase()
    {
        qputenv("HF_HUB_OFFLINE", "1");
        qputenv("HF_HUB_CACHE", m_copy.filePath("no-models").toUtf8());
        for (QDirIterator files(m_releases.path(), QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
            const QString copy = m_copy.filePath(m_releases.relativeFilePath(files.next()));
            QVERIFY(QDir().mkpath(QFileInfo(copy).path()) && QFile::copy(files.filePath(), copy));
        }
        QVERIFY(QFile::exists(m_copy.filePath("0.1.0/answers.json")));
    }

    void commandsGiveTheSameAnswers_data()
    {
        addRows("answers.json", [](const JsonValue& item) { return item["arguments"].toStrings().join(u' '); });
    }

    void commandsGiveTheSameAnswers()
    {
        QFETCH(const QString, folder);
        QFETCH(const QJsonValue, record);
        const Run run = runProgram(JsonValue(record)["arguments"].toStrings(), folder);
        QJsonObject now{{"arguments", record["arguments"]}, {"status", run.status}, {"out", run.out}};
        if (record["out"].isObject() && run.status == 0)
            now["out"] = run.json().raw();
        for (const QFileInfo& file : QDir(folder).entryInfoList({"out.*"})) {
            const QByteArray bytes = readFile(file.filePath(), 1 << 24);
            QStringDecoder utf8(QStringDecoder::Utf8, QStringDecoder::Flag::ConvertInitialBom);
            now["file"] = record["file"].isObject() ? parseJson(bytes).raw()
                : record["file"].isString()         ? QJsonValue(QString(utf8(bytes)).remove(u'\r'))
                                                    : QJsonValue(!bytes.isEmpty());
            QFile::remove(file.filePath());
        }
        QVERIFY2(run.status == record["status"].toInt(), qUtf8Printable(num(run.status) + ": " + run.errors));
        QCOMPARE(now.contains("file"), record.toObject().contains("file"));
        const QString found = departure(now, record);
        QVERIFY2(found.isEmpty(), qUtf8Printable(found));
    }

    void filesOpenSaveAndOpenAgainWhole_data()
    {
        addRows("files.json", [](const JsonValue& item) { return item["file"].toString(); });
    }

    void filesOpenSaveAndOpenAgainWhole()
    {
        QFETCH(const QString, folder);
        QFETCH(const QJsonValue, record);
        const QString file = record["file"].toString();
        const QString path = folder + u'/' + file;
        const QJsonObject now = contentsOnceSaved(path);
        const QString found = departure(now, record["holds"]);
        QVERIFY2(found.isEmpty(), qUtf8Printable(found));
        QCOMPARE(contentsOnceSaved(savedCopyOf(path)), now);

        // A lesson's "from" names the bundled examples, so each keeps its name and its content.
        if (file.startsWith("examples/"))
            QCOMPARE(readJsonFile(":/" + file).raw(), readJsonFile(path).raw());
    }

    void aNewerFormatIsRefusedByName()
    {
        VERIFY_CONTAINS(errorOf([] { parseScene(R"({"format": 2, "new": 1})"); }), "scene is in format 2");
        VERIFY_CONTAINS(errorOf([] { parseLesson(R"({"format": 3, "new": 1})"); }), "lesson is in format 3");
    }
};

TEST_COMMAND("--contents", printContents)
TEST_SUITE(ReleaseTest)
#include "release_test.moc"
