// attention-lab grade: a folder of answers as a table of grades.
#include "app/command_line.h"
#include "app/commands.h"
#include "core/base/file.h"
#include "core/explanation/caption.h"
#include "core/files/report.h"
#include "core/teaching/grading.h"
#include "core/teaching/lesson_file.h"

namespace lab {
namespace {

QString classReport(const Grades& grades)
{
    QString text;
    for (int number = 1; const QuestionResult& question : grades.questions) {
        text += tr("Question %1, %2: %3 of %4 right, %5 unanswered")
                    .arg(num(number++), inQuotes(withVisibleControls(question.title)), num(question.right),
                         num(std::ssize(grades.students)), num(question.unanswered))
            + u'\n';
        for (const auto& [mistake, students] : question.mistakes)
            text += "  " + num(students) + u' ' + withVisibleControls(mistake) + u'\n';
    }
    return text;
}

} // namespace

void runGrade(const QStringList& arguments)
{
    QCommandLineParser parser;
    parser.setApplicationDescription(
        tr("attention-lab grade: grades the answers in a folder, and prints how the class did on each question."));
    parser.addPositionalArgument("lesson", tr("The assignment: its file, or its link."), "LESSON");
    parser.addPositionalArgument("folder", tr("What the students handed in. Its subfolders are read too."), "FOLDER");
    parser.addOption({"out", tr("Write a row for each student to this file."), "GRADES.csv"});
    parseArguments(parser, arguments);
    const QStringList paths = parser.positionalArguments();
    const QString out = parser.value("out");
    if (paths.size() != 2 || !out.endsWith(".csv", Qt::CaseInsensitive))
        throw UsageError(tr("grade takes a lesson, a folder and --out GRADES.csv."));

    const Grades grades = gradeFolder(loadLesson(paths[0]), paths[1]);
    for (const QString& problem : grades.problems)
        tell(withVisibleControls(problem));
    if (grades.students.empty())
        throw Error(tr("%1: it holds no answers to this lesson, so no grades were written.").arg(paths[1]));
    saveFile(out, gradesCsv(grades));
    writeResult(standardOutput(), classReport(grades).toUtf8());
}

} // namespace lab
