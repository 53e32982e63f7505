// Assignments: each student's numbers, the file of answers, grading, tasks by demonstration, and quizzes.
#include "core/base/file.h"
#include "core/teaching/assignment.h"
#include "core/teaching/grading.h"
#include "core/teaching/lesson_file.h"
#include "core/teaching/lesson_rules.h"
#include "core/teaching/lesson_text.h"
#include "core/teaching/moodle_quiz.h"
#include "core/teaching/practice_lesson.h"
#include "core/teaching/worksheet_variants.h"
#include "tests/support/scenes.h"
#include "tests/support/week_three.h"

#include <QDir>
#include <QTemporaryDir>
#include <QXmlStreamReader>

using namespace lab;
using namespace lab::test;

namespace {

struct ClassFolder : QTemporaryDir {
    void put(const QString& name, const QByteArray& bytes) const
    {
        QDir().mkpath(QFileInfo(filePath(name)).path());
        writeFile(filePath(name), bytes);
    }
    Grades grades(const Lesson& lesson = parseLesson(weekThree())) const { return gradeFolder(lesson, path()); }
};

Answers rightAnswersOf(const Lesson& lesson, const QString& student)
{
    const Lesson own = forStudent(lesson, student);
    Answers answers{lesson.title, student};
    for (const int index : own.questions()) {
        const Step& step = own.steps[index];
        const Question question = step.question.value_or(Question());
        answers.responses[index].last = question.numbers() == 0
            ? Attempt{.choice = 0}
            : Attempt{rightNumbers(question, sheetOf(step.scene, {.decimals = 4}), step.scene.view).split(", ")};
    }
    return answers;
}

/// A numerical question, as Moodle imports and grades it: the first answer within its tolerance counts.
struct MoodleQuestion {
    struct Answer {
        int percent = 0;
        double value = 0;
        double tolerance = 0;
        QString feedback;
    };
    QString text;
    QList<Answer> answers;

    Answer on(double typed) const
    {
        const auto found = std::ranges::find_if(
            answers, [&](const Answer& one) { return std::abs(typed - one.value) <= one.tolerance + 1e-14; });
        return found == answers.end() ? Answer() : *found;
    }
};

QList<MoodleQuestion> importedByMoodle(const QByteArray& quiz)
{
    QList<MoodleQuestion> questions;
    QXmlStreamReader xml(quiz);
    const auto inside = [&] { return xml.readElementText(QXmlStreamReader::IncludeChildElements).trimmed(); };
    while (!xml.atEnd()) {
        if (xml.readNext() != QXmlStreamReader::StartElement)
            continue;
        if (xml.name() == u"questiontext") {
            questions.append({inside()});
        } else if (xml.name() == u"answer") {
            questions.last().answers.append(MoodleQuestion::Answer{xml.attributes().value("fraction").toInt()});
            xml.readNextStartElement();
            questions.last().answers.last().value = inside().toDouble();
        } else if (xml.name() == u"tolerance") {
            questions.last().answers.last().tolerance = inside().toDouble();
        } else if (xml.name() == u"feedback") {
            questions.last().answers.last().feedback = inside();
        }
    }
    if (xml.hasError())
        throw Error(xml.errorString());
    return questions;
}

} // namespace

class AssignmentTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    /// From tests/references/assignment_reference.py.
    void aStudentsNumbersArePartOfTheFormat()
    {
        const Lesson own = forStudent(parseLesson(weekThree(true)), " STUDENT 7 ");
        for (const int step : {0, 1, 3}) {
            COMPARE_NEAR(numbers(own.steps[step].scene, "scores"), (Table{{1.8, 1.2, 0}}), 1e-6);
            COMPARE_NEAR(numbers(own.steps[step].scene, "v"), (Table{{3, 4}, {3, 3}, {0, 4}}), 0);
        }
        COMPARE_NEAR(numbers(own.steps[1].scene, "mask"), (Table{{1, 1, 0}}), 0);
        COMPARE_NEAR(numbers(own.steps[2].scene, "scores"), (Table{{2, 1, 0}}),
                     0); // its choices were written for these
        QCOMPARE(studentKey("Zoe\u0308 "), studentKey("ZO\u00cb"));
    }

    void studentsGetOtherNumbersThatAreAsEasy()
    {
        const Lesson lesson = parseLesson(lessonText(practiceAssignment("Week 4", 6, Practice::Attention)));
        QSet<QByteArray> different;
        for (int student = 0; student < 30; ++student) {
            const Lesson own = forStudent(lesson, "Student " + num(student));
            different << lessonText(own);
            for (const Step& step : own.steps) {
                const Table scores = numbers(step.scene, "scores");
                QVERIFY(scores.cwiseAbs().maxCoeff() < 4.3 && scores.rowwise().maxCoeff().minCoeff() >= 0);
                COMPARE_NEAR(scores * 10, (scores * 10).array().round().matrix(), 1e-5);
            }
        }
        QCOMPARE(different.size(), 30);
        const Lesson same = parseLesson(weekThree());
        QVERIFY(forStudent(same, "Student 1") == same);
    }

    void eachIsGradedOnTheirOwnNumbers()
    {
        for (const Practice practice : {Practice::Attention, Practice::CacheAndBlocks}) {
            const Lesson lesson = practiceAssignment("Week 4", 2, practice);
            const ClassFolder folder;
            Answers answers = rightAnswersOf(lesson, "Student 1");
            folder.put("own.answers", answersText(answers));
            answers.student = "Student 2";
            folder.put("copied.answers", answersText(answers));
            const Grades grades = folder.grades(parseLesson(lessonText(lesson)));
            QCOMPARE(grades.students[0].score(), lesson.questions().size());
            QCOMPARE(grades.students[1].score(), 0);
        }
    }

    void answersSurviveSavingAndSayWhatIsWrong()
    {
        const Answers answers{"Week “3”", "Student <7>", {{1, {{{"0,5", ""}}, {{{"1", "2"}}}}}, {2, {{.choice = 1}}}}};
        QVERIFY(parseAnswers(answersText(answers)) == answers);
        const auto faultIn = [](const QByteArray& file) {
            return errorOf([&] { checkAnswersFit(parseAnswers(file), parseLesson(weekThree())); });
        };
        VERIFY_CONTAINS(faultIn(answersOf(" ", {})), "no name");
        VERIFY_CONTAINS(faultIn(answersOf("A", {}, "Week 2")), "another lesson, “Week 2”");
        VERIFY_CONTAINS(faultIn(answersOf("A", "{'step': 1, 'typed': [0.7]}")), "answers[0].typed[0]");
        VERIFY_CONTAINS(faultIn(answersOf("A", "{'step': 2, 'choice': 0}, {'step': 2, 'choice': 1}")),
                        "answered already");
        for (const char* misfit : {"{'step': 0, 'choice': 0}", "{'step': 9, 'choice': 0}", "{'step': 2, 'choice': 2}",
                                   "{'step': 1, 'choice': 0}", "{'step': 2, 'typed': ['1']}"})
            VERIFY_CONTAINS(faultIn(answersOf("A", misfit)), "another version");
    }

    void aDownloadIsGradedAsItComes()
    {
        const ClassFolder folder;
        folder.put("Student 1_1234_assignsubmission_file_/Week 3 (1).answers", answersOf("Student 1", allRight));
        folder.put("late/deep/homework.txt", "\xEF\xBB\xBF" + answersOf("Student 2", keptOldShares) + "\r\n");
        folder.put("c.answers",
                   answersOf("Student 3", "{'step': 1, 'typed': ['0.731', '0.3'], 'right': true, 'score': 1}"));
        folder.put("c again.answers", answersOf("student 3 ", ""));
        folder.put("cut.answers", answersOf("Student 4", allRight).left(70));
        folder.put("old.answers", answersOf("Student 5", allRight, "Week 2"));
        folder.put("photo.png", QByteArray("\x89PNG\0\0", 6));
        folder.put("__MACOSX/._c.answers", "x");
        const Grades grades = folder.grades();

        const QByteArrayList rows = gradesCsv(grades).split('\n');
        QCOMPARE(rows.size(), 5);
        VERIFY_CONTAINS(rows[0], "student,score,out_of,question_1,");
        QVERIFY(rows[1].startsWith("Student 1,3,3,1,1,1,,"));
        QVERIFY(rows[2].startsWith("Student 2,1,3,0,0,1,\"question 1: kept the old shares"));
        VERIFY_CONTAINS(rows[3], "tudent 3,0,3,");
        QCOMPARE(grades.problems.size(), 4);
        for (const char* named :
             {"cut.answers: not graded", "old.answers, of “Student 5”", "3” appears 2 times", "photo.png"})
            VERIFY_CONTAINS(grades.problems.join(u'\n'), named);
        QCOMPARE(grades.questions[0].right, 1);
        QCOMPARE(grades.questions[1].mistakes, (QList{std::pair{QString("chose “No”"), 1}}));
    }

    void theBestOfAStudentsFilesCounts()
    {
        const ClassFolder folder;
        folder.put("a.answers", answersOf("Student 1", keptOldShares));
        folder.put("b.answers", answersOf("Student 1", allRight));
        folder.put("c.answers", answersOf("Student 1", ""));
        const Grades grades = folder.grades();
        QCOMPARE(grades.students.size(), 1U);
        QCOMPARE(grades.students[0].file, "b.answers");
        QCOMPARE(grades.students[0].score(), 3);
    }

    void aMistakeThatWasMendedIsStillSeen()
    {
        const ClassFolder folder;
        folder.put(
            "a.answers",
            answersOf("A", "{'step': 1, 'typed': ['0.73', '0.27'], 'earlier': [{'typed': ['0.665', '0.245']}]}"));
        const Grades grades = folder.grades();
        QCOMPARE(grades.students[0].score(), 1);
        QCOMPARE(grades.questions[0].mistakes.value(0).first, nameOf(Mistake::KeptOldShares));
        QCOMPARE(grades.questions[2].unanswered, 1);
    }

    void namesStayTextInASpreadsheet()
    {
        const ClassFolder folder;
        for (int index = 0; const QByteArray name : {"=1+1", "007", "3/4", "20261234", "Doe, J", "Zoë"})
            folder.put(num(index++) + ".answers", answersOf(name, allRight));
        const QByteArray csv = gradesCsv(folder.grades());
        QVERIFY(csv.startsWith("\xEF\xBB\xBFstudent,"));
        for (const char* row : {"\n'=1+1,3", "\n'007,3", "\n'3/4,3", "\n20261234,3", "\n\"Doe, J\",3", "\nZoë,3"})
            QVERIFY2(csv.contains(row), row);
    }

    void aDemonstratedTaskIsDoneByDoingTheSame()
    {
        const QByteArray excluded = "'edits': [{'at': 'mask', 'row': 0, 'col': 1, 'set': 0}]";
        const QList<std::pair<QByteArray, QByteArray>> cases{
            {"'text': 'a b'", "'text': 'b a'"},
            {"'text': 'a b'", "'text': 'a b', 'view': {'page': 'attention'}, " + excluded},
            {excluded, "'view': {}"},
            {"'edits': [{'at': 'scale', 'set': 3}]", "'view': {}"},
            {"'settings': {'divide': false, 'heads': 2, 'key_heads': 1}", "'settings': {'heads': 2}"},
            {"'view': {'paper': true}", "'view': {'selection': {'at': 'q', 'row': 1, 'col': 0}}"}};
        for (const auto& [from, to] : cases) {
            const Scene before = sceneOf(from);
            const Scene after = sceneOf(to);
            const LessonTask task{.change = changeBetween(before, after)};
            QVERIFY2(isDone(task, sheetOf(after), after) && !isDone(task, sheetOf(before), before), to);
            COMPARE_NEAR(numbers(withChange(before, task.change), "output"), numbers(after, "output"), 0);
            QCOMPARE(task.change.size(), 1);
        }
        VERIFY_CONTAINS(errorOf([] { changeBetween({}, {}); }), "First make the change");
        VERIFY_CONTAINS(errorOf([] { changeBetween(sceneOf("'edits': [{'at': 'wq', 'set': 0}]"), {}); }),
                        "can’t take this edit away");
    }

    void moodleTakesExactAndPaperAnswersAndNamesMistakes()
    {
        Scene scene = threePositions("{'at': 'mask', 'row': 0, 'col': 2, 'set': 0}");
        scene.colLabels = {"<b>", "B", "C"};
        const QList<MoodleQuestion> quiz = importedByMoodle(moodleQuiz({makeWorksheet(sheetOf(scene).trace(), {})}));
        QCOMPARE(quiz.size(), 4);
        for (const double typed : {0.731059, 0.731, 0.73})
            QCOMPARE(quiz[0].on(typed).percent, 100);
        QCOMPARE(quiz[0].on(0.74).percent, 0);
        QCOMPARE(quiz[2].on(1.46).percent, 100);
        QCOMPARE(quiz[3].on(0.49).percent, 0);
        VERIFY_CONTAINS(quiz[3].on(0.49).feedback, "old shares");
        VERIFY_CONTAINS(quiz[0].on(0.665).feedback, "old shares");
        QCOMPARE(quiz[2].on(1.33).feedback, ""); // which two mistakes give
        QVERIFY(quiz[0].text.contains("&lt;b&gt;") && !quiz[0].text.contains("<b>") && !quiz[0].text.contains("0.73"));
    }

    void everyKindOfProblemMakesAQuizThatAgreesWithItsKey()
    {
        for (int kind = 0; kind <= static_cast<int>(ProblemKind::Blocks); ++kind) {
            const std::vector<Worksheet> sheets = practiceWorksheets(static_cast<ProblemKind>(kind), {kind, 2});
            QList<MoodleQuestion> quiz = importedByMoodle(moodleQuiz(sheets));
            for (const Worksheet& sheet : sheets) {
                for (const SheetResult& result : sheet.results) {
                    const MoodleQuestion question = quiz.takeFirst();
                    const AnswerKey key = result.key();
                    for (const AnswerKey::Possible& way : key.right.front())
                        QCOMPARE(question.on(way.value).percent, 100);
                    QCOMPARE(question.on(key.right.front().front().value + 0.1).percent, 0);
                }
            }
            QVERIFY(quiz.isEmpty() && !sheets.front().results.empty());
        }
    }

    void numbersThatWereTypedOverVaryToo()
    {
        Scene given = threePositions();
        given.view.compare = false;
        Scene typed = given;
        typed.matrices[parseName("scores")] = std::make_shared<const Table>(Table::Zero(1, 3));
        typed.edits = {Edit::ofBlock({parseName("scores")}, Table{{2, 1}})};
        const auto drawn = [](const Scene& scene) {
            return forStudent({"Week 5", {{.scene = scene}}, false, Assignment{.vary = true}}, "Student 1")
                .steps[0]
                .scene;
        };
        COMPARE_NEAR(numbers(drawn(typed), "scores"), numbers(drawn(given), "scores"), 0);
        QVERIFY(distance(numbers(drawn(typed), "scores"), Table{{2, 1, 0}}) > 0.05);

        given.pinned = std::make_shared<const Scene>(given);
        COMPARE_NEAR(numbers(*drawn(given).pinned, "v"), numbers(drawn(given), "v"), 0);
    }

    void variantsKeepWhatAScoreExcludes()
    {
        Random random(1, "variants");
        QCOMPARE(friendlyLike(Stage::Scores, Table{{2, 1, -1e9}}, random)(0, 2), -1e9);
    }

    void anAnswerMayBeLargerThanAnyGivenNumber()
    {
        const Sheet sheet = sheetOf(sceneOf("'model': 'given', 'matrices': {'scores': [[15, 1]]}"));
        const AnswerKey key = AnswerKey::of(sheet.trace(), {}, {.cells = {{parseName("exponentials")}}});
        QCOMPARE(judge(key, {"3269017.37"}).kind, Verdict::Right); // e^15
    }

    void aTaskCanBeToTakeATextAway()
    {
        const Scene before{.text = "the cat", .secondText = "a dog"};
        const Scene after{.text = "the cat"};
        QVERIFY(withChange(before, changeBetween(before, after)) == after);
    }

    void aQuestionOnSharedKeysHidesThemInEveryHead()
    {
        const PlanPtr plan = prepare(sceneOf("'settings': {'heads': 2, 'key_heads': 1}"));
        QVERIFY(matricesThatTell(*plan, parseName("layer.0.head.1.k")).contains(parseName("layer.0.head.0.k")));
    }
};

TEST_SUITE(AssignmentTest)
#include "assignment_test.moc"
