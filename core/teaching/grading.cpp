#include "core/teaching/grading.h"

#include "core/base/error.h"
#include "core/files/table_writers.h"
#include "core/models/prepare.h"
#include "core/teaching/assignment.h"
#include "core/teaching/checking.h"
#include "core/teaching/lesson_rules.h"
#include "core/teaching/lesson_text.h"

#include <QRegularExpression>

namespace lab {
namespace {

/// Marks the answers to one step, on one set of numbers.
class Marker {
    Q_DECLARE_TR_FUNCTIONS(lab::Marker)

public:
    Marker(const Step& step, const Job& job) : m_question(step.question.value_or(Question()))
    {
        if (m_question.numbers() == 0)
            return;
        const PlanPtr plan = prepare(step.scene);
        checkStep(step, *plan);
        m_key = AnswerKey::of(Trace::evaluate(plan, nullptr, job), step.scene.view, m_question);
    }

    Mark mark(const Response& response) const
    {
        Mark mark;
        for (const Attempt& attempt : response.earlier + QList{response.last}) {
            const auto [right, mistake] = verdictOn(attempt);
            mark.kind = attempt.isEmpty() ? Mark::Unanswered : right ? Mark::Right : Mark::Wrong;
            if (!mistake.isEmpty() && !mark.mistakes.contains(mistake))
                mark.mistakes << mistake;
        }
        return mark;
    }

private:
    std::pair<bool, QString> verdictOn(const Attempt& attempt) const
    {
        if (attempt.isEmpty())
            return {};
        if (attempt.choice) {
            const Choice& choice = m_question.choices[*attempt.choice];
            return {choice.right, choice.right ? QString() : tr("chose %1").arg(inQuotes(withBlanks(choice.text), 80))};
        }
        const Verdict verdict = judge(m_key, attempt.typed);
        return {verdict.kind == Verdict::Right, verdict.mistake ? nameOf(*verdict.mistake) : QString()};
    }

    Question m_question;
    AnswerKey m_key;
};

/// A step whose numbers are the same for all is worked out once.
std::vector<StudentGrade> gradeEach(const Lesson& lesson, const std::vector<HandedIn::File>& files, const Job& job)
{
    const QList<int> questions = lesson.questions();
    std::map<int, Marker> common;
    std::vector<StudentGrade> grades;
    for (const auto& [path, answers] : files) {
        job.report(tr("Grading"), 1.0 * std::ssize(grades) / std::ssize(files));
        const Lesson own = forStudent(lesson, answers.student);
        StudentGrade& grade = grades.emplace_back(StudentGrade{answers.student, path});
        for (const int step : questions) {
            const auto response = answers.responses.find(step);
            grade.marks.push_back(
                response == answers.responses.end() ? Mark() : within(tr("step %1").arg(step + 1), [&] {
                    return own.steps[step].scene == lesson.steps[step].scene
                        ? common.try_emplace(step, lesson.steps[step], job).first->second.mark(response->second)
                        : Marker(own.steps[step], job).mark(response->second);
                }));
        }
    }
    return grades;
}

void keepOneForEachStudent(const std::vector<StudentGrade>& all, Grades& grades)
{
    std::map<QString, std::vector<StudentGrade>> byStudent;
    for (const StudentGrade& grade : all)
        byStudent[studentKey(grade.name)].push_back(grade);
    for (const auto& [key, own] : byStudent) {
        StudentGrade& best = grades.students.emplace_back(*std::ranges::max_element(own, {}, &StudentGrade::score));
        if (own.size() == 1)
            continue;
        QStringList files;
        for (const StudentGrade& one : own)
            files << tr("%1 (score %2)").arg(one.file, num(one.score()));
        best.note = tr("appears %1 times, and the best counts: %2").arg(num(files.size()), files.join(", "));
        grades.problems << inQuotes(best.name) + u' ' + best.note;
    }
}

QuestionResult resultOf(const std::vector<StudentGrade>& students, std::size_t question)
{
    QuestionResult result;
    std::map<QString, int> counts;
    for (const StudentGrade& student : students) {
        const Mark& mark = student.marks[question];
        result.right += mark.kind == Mark::Right ? 1 : 0;
        result.unanswered += mark.kind == Mark::Unanswered ? 1 : 0;
        for (const QString& mistake : mark.mistakes)
            ++counts[mistake];
    }
    result.mistakes = {counts.begin(), counts.end()};
    std::ranges::stable_sort(result.mistakes, std::greater(), &std::pair<QString, int>::second);
    return result;
}

/// A spreadsheet would make another number, or a date, of "007", "1e5" or "3/4".
QString keptAsText(const QString& name)
{
    static const QRegularExpression changes(R"(^(?![1-9]\d{0,10}$)[\d.,][\d.,:/eE%+ -]*$)");
    return name.contains(changes) ? u'\'' + name : name;
}

} // namespace

Grades gradeFolder(const Lesson& lesson, const QString& folder, const Job& job)
{
    if (lesson.questions().isEmpty())
        throw Error(tr("This lesson asks no question, so there is nothing to grade."));
    const HandedIn handedIn = findHandedIn(folder, lesson, job);
    Grades grades{.problems = handedIn.problems};
    keepOneForEachStudent(gradeEach(lesson, handedIn.files, job), grades);
    for (const QString& stray : handedIn.strays)
        grades.problems << tr("%1: passed over, since it holds no answers").arg(stray);
    for (const int step : lesson.questions()) {
        QuestionResult& result = grades.questions.emplace_back(resultOf(grades.students, grades.questions.size()));
        result.step = step;
        result.title = lesson.steps[step].title;
    }
    return grades;
}

QByteArray gradesCsv(const Grades& grades)
{
    QStringList heading{"student", "score", "out_of"};
    for (std::size_t index = 1; index <= grades.questions.size(); ++index)
        heading << "question_" + QString::number(index);
    QList<QStringList> rows{heading + QStringList{"mistakes", "file", "note"}};
    for (const StudentGrade& student : grades.students) {
        QStringList row{keptAsText(student.name), num(student.score()), num(std::ssize(student.marks))};
        QStringList mistakes;
        for (int number = 1; const Mark& mark : student.marks) {
            row << (mark.kind == Mark::Unanswered ? QString() : num(mark.kind == Mark::Right ? 1 : 0));
            for (const QString& mistake : mark.mistakes)
                mistakes << tr("question %1: %2").arg(num(number), mistake);
            ++number;
        }
        rows << row + QStringList{mistakes.join("; "), student.file, student.note};
    }
    return csvOf(rows);
}

} // namespace lab
