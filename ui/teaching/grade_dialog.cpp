#include "ui/teaching/grade_dialog.h"

#include "core/base/file.h"
#include "core/teaching/lesson_file.h"
#include "ui/platform/platform.h"
#include "ui/plots/bar_list.h"
#include "ui/teaching/lesson_editor.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QPlainTextEdit>
#include <QScreen>
#include <QScrollArea>

namespace lab {
namespace {

QWidget* barsOf(const QuestionResult& question, int students)
{
    auto* bars = new BarList("classBars" + num(question.step), GradeDialog::tr("How the class did"));
    const auto bar = [&](const QString& label, int count, std::optional<QColor> colour) {
        return BarList::Row{
            .label = label, .value = 1.0 * count, .trailing = {num(count)}, .cut = !colour, .colour = colour};
    };
    QList<BarList::Row> rows{bar(GradeDialog::tr("right"), question.right, theme().success)};
    if (const int wrong = students - question.right - question.unanswered; wrong > 0)
        rows << bar(GradeDialog::tr("wrong"), wrong, theme().error);
    if (question.unanswered > 0)
        rows << bar(GradeDialog::tr("unanswered"), question.unanswered, std::nullopt);
    bars->setLeastReach(students);
    bars->present(rows);
    bars->setFocusPolicy(Qt::NoFocus);
    bars->setFixedSize(px(270), static_cast<int>(rows.size()) * px(21));
    return bars;
}

QString mistakesText(const QuestionResult& question)
{
    QStringList lines;
    for (const auto& [mistake, students] : question.mistakes)
        lines << num(students) + u' ' + mistake;
    return lines.join(u'\n');
}

} // namespace

GradeDialog::GradeDialog(Results& results, QWidget* window)
    : QDialog(window)
    , m_job(new SideJob(results, this))
    , m_title(makeLabel(tr("Grade an assignment"), "title", true))
    , m_folder(makeButton(tr("Choose the folder of answers…"), "gradeFolder"))
    , m_message(makeLabel({}, "muted", true))
    , m_class(new QScrollArea)
    , m_showProblems(makeButton({}, "showProblems", "link"))
    , m_problems(new QPlainTextEdit)
    , m_save(makeButton(tr("Save the grades…"), "saveGrades", "accent"))
{
    setWindowTitle(tr("Grade an assignment"));
    m_message->setObjectName("gradeMessage");
    m_class->setWidgetResizable(true);
    m_class->setFrameShape(QFrame::NoFrame);
    m_problems->setObjectName("gradeProblems");
    m_problems->setAccessibleName(tr("Files to look at"));
    m_problems->setReadOnly(true);
    m_problems->setTabChangesFocus(true);
    m_problems->setMaximumHeight(px(110));
    QPushButton* lesson = makeButton(tr("Choose the assignment…"), "gradeLesson");
    QPushButton* close = makeButton(tr("Close"), "closeGrades");

    auto* layout = new QVBoxLayout(this);
    layout->addLayout(inRow({m_title, lesson, m_folder}, 0));
    layout->addWidget(m_message);
    layout->addWidget(m_class, 1);
    layout->addWidget(m_problems);
    QBoxLayout* buttons = inRow({m_showProblems, m_save, close});
    buttons->insertStretch(1);
    layout->addLayout(buttons);
    resize(QSize(px(860), px(560)).boundedTo(screen()->availableSize()));

    connect(lesson, &QPushButton::clicked, this, &GradeDialog::chooseLesson);
    connect(m_folder, &QPushButton::clicked, this, [this] {
        platform::openSmallFiles(this, tr("The folder of answers"), [this](const QString& folder) { grade(folder); });
    });
    connect(m_showProblems, &QPushButton::clicked, m_problems,
            [this] { m_problems->setVisible(m_problems->isHidden()); });
    connect(this, &QDialog::finished, m_problems, &QWidget::hide); // it has names, and may next be opened in class
    connect(m_save, &QPushButton::clicked, this, &GradeDialog::saveGrades);
    connect(close, &QPushButton::clicked, this, &QDialog::reject);
    showGrades();
}

void GradeDialog::say(const QString& message, const char* role)
{
    m_message->setText(message);
    setRole(m_message, role);
}

void GradeDialog::setLesson(const Lesson& lesson)
{
    if (m_lesson && lessonText(*m_lesson) == lessonText(lesson))
        return;
    m_job->cancel();
    m_lesson = lesson;
    m_grades = {};
    m_title->setText(lesson.title);
    showGrades();
}

void GradeDialog::chooseLesson()
{
    platform::open(this, lessonFiles(tr("Choose the assignment")), [this](const QString& path) {
        if (const QString fault = failureOf([&] { setLesson(loadLesson(path)); }); !fault.isEmpty())
            say(fault, "error");
    });
}

void GradeDialog::grade(const QString& folder)
{
    m_grades = {};
    showGrades();
    say(tr("Grading…"), "muted");
    m_job->run(
        [this, lesson = m_lesson.value_or(Lesson()), folder](const Job& job) {
            return [this, grades = gradeFolder(lesson, folder, job)] {
                m_grades = grades;
                showGrades();
            };
        },
        [this](const QString& fault) { say(fault, "error"); });
}

void GradeDialog::saveGrades()
{
    platform::save(
        this, {tr("Save the grades"), tr("CSV files (*.csv)"), "csv"}, tr("grades.csv"), [this](const QString& path) {
            const QString fault = failureOf([&] { saveFile(path, gradesCsv(m_grades)); });
            say(fault.isEmpty() ? tr("The grades are in %1.").arg(inQuotes(QFileInfo(path).fileName())) : fault,
                fault.isEmpty() ? "muted" : "error");
        });
}

/// It names no student, so that it can be shown to the class.
QWidget* GradeDialog::makeClassView()
{
    auto* view = new QWidget;
    auto* grid = new QGridLayout(view);
    grid->setContentsMargins(10, 0, 10, 0);
    grid->setHorizontalSpacing(14);
    grid->setColumnStretch(1, 1);
    for (int number = 1; !m_grades.students.empty() && number <= std::ssize(m_grades.questions); ++number) {
        const QuestionResult& question = m_grades.questions[number - 1];
        const int row = grid->rowCount();
        QPushButton* present = makeButton(tr("Present"), "presentStep" + num(question.step));
        present->setAccessibleName(tr("Present question %1").arg(number));
        QLabel* mistakes = makeLabel(mistakesText(question), "", true);
        mistakes->setObjectName("mistakes" + num(question.step));
        if (number > 1)
            grid->addWidget(makeRule(), row, 0, 1, 3);
        grid->addWidget(
            makeLabel(tr("Question %1").arg(number) + (question.title.isEmpty() ? QString() : " · " + question.title),
                      "heading", true),
            row + 1, 0, 1, 2);
        grid->addWidget(barsOf(question, static_cast<int>(m_grades.students.size())), row + 2, 0, Qt::AlignTop);
        grid->addWidget(mistakes, row + 2, 1, Qt::AlignTop);
        grid->addWidget(present, row + 1, 2, 2, 1);
        connect(present, &QPushButton::clicked, this, [this, step = question.step] {
            accept();
            Q_EMIT presentWanted(m_lesson.value_or(Lesson()), step);
        });
    }
    grid->setRowStretch(grid->rowCount(), 1);
    return view;
}

void GradeDialog::showGrades()
{
    const auto students = static_cast<int>(m_grades.students.size());
    m_class->setWidget(makeClassView());
    m_folder->setEnabled(hasLesson());
    m_save->setEnabled(students > 0);
    m_problems->setPlainText(m_grades.problems.join(u'\n'));
    m_problems->setVisible(!m_grades.problems.isEmpty());
    m_showProblems->setText(
        tr("%n file(s) or student(s) to look at", nullptr, static_cast<int>(m_grades.problems.size())));
    m_showProblems->setVisible(!m_grades.problems.isEmpty());
    if (students == 0 && !m_grades.questions.empty())
        say(tr("That folder holds no answers to this assignment. If the download is an archive, unpack it first."),
            "error");
    else
        say(students > 0
                ? tr("%n student(s). The last answer is graded, and a mistake counts if it was made on any try.",
                     nullptr, students)
                : hasLesson() ? tr("Choose the folder that your course site gave you. Its subfolders are read too.")
                              : tr("First choose the file of the assignment that you set."),
            "muted");
}

} // namespace lab
