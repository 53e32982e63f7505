// Files of format 1 open whole and with the same numbers for ever. Their fixtures must never be changed.
#include "core/base/file.h"
#include "core/files/scene_file.h"
#include "core/teaching/lesson_file.h"
#include "core/teaching/lesson_text.h"
#include "tests/support/scenes.h"

#include <QCryptographicHash>
#include <QDir>
#include <QTest>

using namespace lab;
using namespace lab::test;

class FormatTest : public QObject {
    Q_OBJECT

    const QDir m_folder{SOURCE_DIR "/tests/fixtures/format-1"};

private Q_SLOTS:
    void scenesKeepTheirNumbersAndAllTheirKeys()
    {
        const QFileInfoList files = m_folder.entryInfoList({"*.attn"});
        QCOMPARE(files.size(), 4);
        for (const QFileInfo& file : files) {
            const Scene scene = loadScene(file.filePath());
            const JsonValue matrices = readJsonFile(m_folder.filePath(file.baseName() + ".json"))["matrices"];
            QVERIFY(!matrices.keys().isEmpty());
            for (const QString& name : matrices.keys())
                COMPARE_NEAR(numbers(scene, name), matrices[name].toTable(), 2e-5);
            QCOMPARE(parseJson(sceneText(scene)).raw(), readJsonFile(file.filePath()).raw());
        }
    }

    void aLessonKeepsItsStepsAndNumbers()
    {
        const Lesson lesson = loadLesson(m_folder.filePath("excluding.lesson"));
        QCOMPARE(lesson.steps.size(), 4U);
        const Step& task = lesson.steps[0];
        QCOMPARE(filledIn(task.text, sheetOf(task.scene)), "The total is 11.107, and the output (1.421, 0.579).");
        QCOMPARE(filledIn(task.after, sheetOf(withChange(task.scene, task.task->change))), "Now it is 10.107.");
        QVERIFY(std::abs(sheetOf(lesson.steps[1].scene).value(lesson.steps[1].question->cells[0]) - 0.7310586) < 1e-6);
        QVERIFY(lesson.steps[2].question->choices[1].right);
        QCOMPARE(lesson.steps[3].task->until->least, 0.5);
    }

    /// A lesson's "from" names them, so each keeps its name and its content. New ones may be added.
    void theBundledExamplesArePinned()
    {
        const std::map<QString, QByteArray> beginningsOfHashes{
            {"all-excluded", "457ee292"},      {"all-scores-0", "447f2c9b"},
            {"c-excluded", "4ef5fe83"},        {"causal", "c6597528"},
            {"positions-off", "0922eca7"},     {"random-start", "9c2aea5f"},
            {"scale-10", "946368a8"},          {"second-excluded", "beaccbea"},
            {"softmax-3-5-2", "87a83b0c"},     {"three-positions-on-paper", "5238f24a"},
            {"three-positions", "2bcf0efe"},   {"two-heads-trained", "27f7141a"},
            {"two-heads", "3c74278a"},         {"two-positions", "367958a9"},
            {"watch-the-man-code", "d5454739"}};
        for (const auto& [name, beginning] : beginningsOfHashes) {
            const QByteArray text = readFile(":/examples/" + name + ".attn", 1 << 20).simplified();
            QVERIFY2(QCryptographicHash::hash(text, QCryptographicHash::Sha256).toHex().startsWith(beginning),
                     qPrintable(name));
        }
    }

    void aNewerFormatIsRefusedByName()
    {
        VERIFY_CONTAINS(errorOf([] { parseScene(R"({"format": 2, "new": 1})"); }), "scene is in format 2");
        VERIFY_CONTAINS(errorOf([] { parseLesson(R"({"format": 3, "new": 1})"); }), "lesson is in format 3");
    }
};

QTEST_GUILESS_MAIN(FormatTest)
#include "format_test.moc"
