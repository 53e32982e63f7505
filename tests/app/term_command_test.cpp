// What a teacher does on the command line in a term: grades, quizzes, slides, and links without notes.
#include "core/base/file.h"
#include "core/teaching/lesson_file.h"
#include "tests/support/program.h"
#include "tests/support/scenes.h"
#include "tests/support/week_three.h"

#include <QDir>
#include <QTemporaryDir>

using namespace lab;
using namespace lab::test;

namespace {

struct TermFolder : QTemporaryDir {
    TermFolder()
    {
        QDir(path()).mkdir("in");
        writeFile(filePath("week.lesson"), weekThree());
    }
    Run run(const QString& arguments) const { return runProgram(arguments.split(u' '), path()); }
    QString text(const QString& name) const { return decodeText(readFile(filePath(name), 1 << 24)); }
    QString printedBy(const QString& tool, const QStringList& arguments) const
    {
        QProcess process;
        process.setWorkingDirectory(path());
        process.start(tool, arguments);
        process.waitForFinished();
        return QString::fromUtf8(process.readAllStandardOutput());
    }
};

} // namespace

class TermCommandTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void gradeListsWhatItCantGradeAndGradesTheRest()
    {
        const TermFolder folder;
        writeFile(folder.filePath("in/broken.answers"), "{");
        Run run = folder.run("grade week.lesson in --out grades.csv");
        QCOMPARE(run.status, 1);
        QVERIFY(!QFile::exists(folder.filePath("grades.csv")));

        writeFile(folder.filePath("in/a.answers"), answersOf("Student 1", allRight));
        writeFile(folder.filePath("in/b.answers"), answersOf("Student 2", keptOldShares));
        run = folder.run("grade week.lesson in --out grades.csv");
        QCOMPARE(run.status, 0);
        VERIFY_CONTAINS(run.errors, "broken.answers: not graded");
        VERIFY_CONTAINS(run.out, "“Shares”: 1 of 2 right, 0 unanswered\n  1 kept the old shares");
        VERIFY_CONTAINS(folder.text("grades.csv"), "\nStudent 2,1,3,");

        QCOMPARE(folder.run("grade week.lesson in --out week.lesson").status, 2);
        VERIFY_CONTAINS(folder.run("grade week.lesson in.zip --out grades.csv").errors, "unpack it first");
    }

    void aLinkHasNoNotes()
    {
        const TermFolder folder;
        const Lesson sent = loadLesson(folder.run("link week.lesson").out);
        QVERIFY(sent.assignment && sent.steps.size() == 4 && sent.steps[0].notes.isEmpty());
        QCOMPARE(parseLesson(lessonText(parseLesson(weekThree()))).steps[0].notes, "A private remark.");
    }

    void aQuizNeedsNoKey()
    {
        const TermFolder folder;
        QCOMPARE(folder.run("worksheet --kind scores --variants 2 --seed 4242 --out quiz.xml").errors, "");
        QVERIFY(folder.text("quiz.xml").startsWith("<?xml") && !folder.text("quiz.xml").contains("seed"));
        QCOMPARE(folder.text("quiz.xml").count("type=\"numerical\""), 10);
    }

    void slidesHaveAPageForEachRevealWithRealText()
    {
        const TermFolder folder;
        writeFile(folder.filePath("talk.lesson"), R"({"format": 1, "title": "Talk", "markdown": true, "steps": [
            {"title": "Reveal", "text": "The **total** is {totals}.", "notes": "A private remark.", "from": "three-positions",
             "scene": {"view": {"hide": ["totals", "shares"]}}},
            {"title": "Ask", "from": "c-excluded", "ask": {"prompt": "And A?", "cells": [{"at": "shares", "row": 0, "col": 0}]}}]})");
        QCOMPARE(folder.run("export talk.lesson --out talk.pdf").errors, "");
        const QStringList pages = folder.printedBy("pdftotext", {"talk.pdf", "-"}).split(u'\f', Qt::SkipEmptyParts);
        QCOMPARE(pages.size(), 5);
        VERIFY_CONTAINS(pages[0], "The total is ?");
        VERIFY_CONTAINS(pages[1], "The total is 11.107");
        QVERIFY(!pages[1].contains("0.665") && pages[2].contains("0.665"));
        QVERIFY(pages[3].contains("And A?") && !pages[3].contains("0.731") && pages[4].contains("0.731"));
        QVERIFY(!pages.join(QString()).contains("private"));

        writeFile(folder.filePath("far.lesson"), R"({"format": 1, "steps": [{"scene": {"model": "./nowhere"}}]})");
        VERIFY_CONTAINS(folder.run("export far.lesson --out far.pdf").errors, "step 1");
        QVERIFY(!QFile::exists(folder.filePath("far.pdf")));
    }
};

TEST_SUITE(TermCommandTest)
#include "term_command_test.moc"
