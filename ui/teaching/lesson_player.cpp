#include "ui/teaching/lesson_player.h"

#include "core/explanation/words.h"
#include "core/models/prepare.h"
#include "core/teaching/assignment.h"
#include "core/teaching/lesson_file.h"
#include "core/teaching/lesson_rules.h"
#include "core/teaching/lesson_text.h"
#include "core/teaching/practice_lesson.h"
#include "ui/files/document_saver.h"
#include "ui/files/model_loader.h"
#include "ui/teaching/progress.h"

#include <QScopedValueRollback>
#include <QSettings>

namespace lab {
namespace {

QString promptOf(const Step& step)
{
    return step.task ? step.task->prompt : step.question ? step.question->prompt : QString();
}

/// The sheet of a step's own scene, with every matrix made that its texts and its answer will read.
Sheet sheetFor(const Step& step, const Trace& trace, const Job& job)
{
    const Sheet sheet(trace, arithmeticOf(step.scene, step.scene.view));
    const Question question = step.question.value_or(Question());
    QStringList texts{step.text, promptOf(step), step.after};
    for (const Choice& choice : question.choices)
        texts << choice.text << choice.why;
    for (const Cell& cell : question.cells)
        texts << placeholderFor(cell);
    for (const QString& text : texts) {
        job.check();
        filledIn(text, sheet);
    }
    return sheet;
}

} // namespace

LessonPlayer::LessonPlayer(Workspace& workspace, ModelLoader& loader, DocumentSaver& saver, QObject* parent)
    : QObject(parent)
    , m_workspace(workspace)
    , m_loader(loader)
    , m_saver(saver)
    , m_job(new SideJob(workspace.results, this))
{
    connect(&workspace.results, &Results::changed, this, &LessonPlayer::follow);
    connect(&workspace.document, &Document::replaced, this, &LessonPlayer::wait);
}

void LessonPlayer::start(const Lesson& lesson, const Origin& origin, std::optional<int> step,
                         const std::function<void()>& then)
{
    const auto begin = [=, this] {
        m_steps = forStudent(lesson, origin.student).steps;
        m_lesson = lesson;
        m_origin = origin;
        m_work
            = lesson.assignment ? std::optional(AssignmentWork(lesson, origin.student, origin.progress)) : std::nullopt;
        m_practiceSeed.reset();
        const Progress progress = Progress::in(origin.progress);
        m_passed = progress.passed;
        open(std::clamp(step.value_or(progress.step), 0, count() - 1));
        if (then)
            then();
    };
    if (origin.isTried)
        begin();
    else
        m_saver.askBeforeLosing(begin);
}

void LessonPlayer::askBeforeLosing(const std::function<void()>& then)
{
    if (isTried())
        then();
    else
        m_saver.askBeforeLosing(then);
}

void LessonPlayer::startPractice(std::optional<int> wanted, Practice practice)
{
    const QString key = practice == Practice::Attention ? "practice" : "practiceOfCacheAndBlocks";
    const int seed = wanted.value_or(QSettings().value(key, 1).toInt());
    start(practiceLesson(seed, practice), {}, {}, [=, this] {
        m_practiceSeed = seed;
        m_practice = practice;
        QSettings().setValue(key, seed);
        Q_EMIT changed();
    });
}

void LessonPlayer::close()
{
    m_loader.cancel();
    m_job->cancel();
    const bool hidesAnswers = m_work && !isTried() && !m_waiting && m_workspace.document.isScratch();
    m_lesson = {};
    m_work.reset();
    m_plan.reset();
    m_sheet.reset();
    if (hidesAnswers)
        m_workspace.document.open({prepare(openingScene())});
    m_workspace.results.setLocked({});
    if (m_workspace.document.isScratch())
        m_workspace.document.markSaved({});
    Q_EMIT changed();
}

void LessonPlayer::remember() const
{
    if (!m_origin.progress.isEmpty()) // another window or tab may have passed other steps
        Progress{m_passed | Progress::in(m_origin.progress).passed, m_index}.saveFor(m_origin.progress);
}

void LessonPlayer::goTo(int index)
{
    if (index >= 0 && index < count())
        askBeforeLosing([this, index] { open(index); });
}

void LessonPlayer::next()
{
    if (m_index + 1 < count()) {
        goTo(m_index + 1);
    } else if (m_practiceSeed) {
        startPractice(*m_practiceSeed + 1, m_practice);
    } else if (m_work && !isTried()) {
        Q_EMIT handInWanted();
    } else {
        m_index = 0; // a finished lesson starts at its beginning next time
        remember();
        close();
        Q_EMIT ended();
    }
}

void LessonPlayer::open(int index)
{
    m_job->cancel();
    m_index = index;
    m_plan.reset();
    m_sheet.reset();
    m_workingOut = m_waiting = m_helped = false;
    m_shown = {.title = step().title, .text = filled(step().text), .prompt = filled(promptOf(step()))};
    if (!step().task && !step().question)
        m_passed << index;
    remember();
    Q_EMIT changed();

    m_loader.prepareThen(step().scene, tr("Step %1").arg(index + 1),
                         [this, before = m_workspace.document.sharedPlan()](const PlanPtr& opened) {
                             if (m_workspace.document.sharedPlan() == before)
                                 openScene(opened);
                             else
                                 askBeforeLosing([this, opened] { openScene(opened); });
                         });
}

void LessonPlayer::openScene(const PlanPtr& opened)
{
    if (const QString fault = failureOf([&] { checkStep(step(), *opened); }); !fault.isEmpty()) {
        m_shown.feedback = {Feedback::Wrong, tr("This step can’t be opened"), asText(fault)};
        Q_EMIT changed();
        return;
    }
    const OpenStep open = OpenStep::of(step(), *opened);
    m_shown.asked = step().question.value_or(Question()).cells;
    m_shown.quantities = step().question.value_or(Question()).quantities;

    const QScopedValueRollback opening(m_opening, true);
    const PlanPtr plan = prepare(open.scene, opened.get());
    if (isTried())
        m_workspace.document.showKeepingWork(tr("Try a step"), plan, Document::Scratch);
    else
        m_workspace.document.open({plan}, {}, Document::Scratch);
    m_plan = m_workspace.document.sharedPlan();
    lock(open.locked, open.locksQuantities);
    Q_EMIT changed();
    follow(); // the window may have had these very numbers already
}

void LessonPlayer::lock(std::set<MatrixId> matrices, bool quantities)
{
    for (const int other : m_work ? m_lesson.questions() : QList<int>()) {
        const Step& asking = m_steps[other];
        if (other == m_index || isPassed(other) || !haveSameNumbers(asking.scene, step().scene))
            continue;
        failureOf([&] { // a faulty step is reported when it is opened
            const PlanPtr plan = prepare(asking.scene, m_plan.get());
            checkStep(asking, *plan);
            OpenStep open = OpenStep::of(asking, *plan);
            matrices.merge(open.locked);
            quantities = quantities || open.locksQuantities;
        });
    }
    m_workspace.results.setLocked(matrices, quantities);
}

void LessonPlayer::wait()
{
    if (!isOpen() || m_opening)
        return;
    m_job->cancel();
    m_plan.reset();
    m_sheet.reset();
    m_waiting = true;
    m_shown = {.title = tr("Another scene is open"), .text = tr("The lesson waits at step %1.").arg(m_index + 1)};
    Q_EMIT changed();
}

bool LessonPlayer::isAway() const
{
    return !m_plan || m_workspace.document.plan().scene != m_plan->scene;
}

QString LessonPlayer::filled(const QString& text) const
{
    if (!m_sheet)
        return withBlanks(text);
    return filledIn(text, *m_sheet, m_shown.finished && !m_work ? HiddenCells() : m_hiddenInTexts, m_lesson.markdown);
}

QString LessonPlayer::revealed(const QString& text) const
{
    return m_sheet ? filledIn(text, *m_sheet, {}, m_lesson.markdown) : QString();
}

QString LessonPlayer::asText(const QString& message) const
{
    return m_lesson.markdown ? escapedForMarkdown(message) : message;
}

void LessonPlayer::fillTexts()
{
    m_hiddenInTexts = m_workspace.results.hidden();
    m_shown.text = filled(step().text);
}

void LessonPlayer::workOutStep(const Trace& previous)
{
    m_workingOut = true;
    m_job->run([this, previous, plan = m_plan, open = step()](const Job& job) {
        return [this, sheet = sheetFor(open, Trace::evaluate(plan, &previous, job), job)] {
            m_sheet = sheet;
            fillTexts();
            m_shown.prompt = filled(promptOf(step()));
            for (const Choice& choice : step().question.value_or(Question()).choices)
                m_shown.choices << filled(choice.text);
            Q_EMIT changed();
            answerAsBefore();
        };
    });
}

void LessonPlayer::follow()
{
    const Snapshot* snapshot = m_workspace.results.snapshot();
    if (!m_plan || !m_workspace.results.isCurrent() || !snapshot->isComplete())
        return;
    if (m_sheet && m_hiddenInTexts != m_workspace.results.hidden()) {
        fillTexts();
        Q_EMIT changed();
    }

    const Sheet& sheet = snapshot->withHiddenNumbers();
    if (!m_workingOut && snapshot->plan().model == m_plan->model)
        workOutStep(sheet.trace());
    if (step().task && isDone(*step().task, sheet, m_workspace.sceneAsShown()))
        finish({m_helped ? Feedback::Note : Feedback::Right, m_helped ? tr("Like this") : tr("Done"),
                snapshot->filledIn(step().after, m_lesson.markdown)});
}

void LessonPlayer::finish(const Feedback& feedback)
{
    m_shown.feedback = feedback;
    m_shown.finished = true;
    if (!m_helped && !m_passed.contains(m_index)) {
        m_passed << m_index;
        remember();
    }
    if (m_sheet)
        fillTexts();
    if (const std::optional<Question>& question = step().question; question) {
        // What the step itself hides stays hidden if it comes later, since the next question may ask for it.
        HiddenCells later = m_workspace.document.hidden();
        std::erase_if(later.matrices, [&](const auto& entry) {
            return question->cells.empty() || entry.first.stage <= question->cells.front().matrix.stage;
        });
        m_workspace.document.setHidden(tr("Reveal the working"), later);
        lock({}, false);
    }
    Q_EMIT changed();
}

void LessonPlayer::ask(const std::vector<Cell>& cells, const QString& prompt)
{
    m_shown.asked = cells;
    m_shown.prompt = prompt;
    m_shown.right.clear();
    lock(matricesThatTell(*m_plan, cells.front().matrix), false);
}

/// Whether the fields ask the question itself, and not the simpler one that may follow a wrong answer.
bool LessonPlayer::asksTheQuestion() const
{
    return isOpen() && m_plan && m_shown.asked == step().question.value_or(Question()).cells;
}

void LessonPlayer::type(const QStringList& typed)
{
    if (m_work && asksTheQuestion() && !m_shown.finished)
        m_work->record(m_index, {typed});
}

QStringList LessonPlayer::typedBefore() const
{
    return m_work && asksTheQuestion() ? m_work->lastAttempt(m_index).typed : QStringList();
}

void LessonPlayer::answerAsBefore()
{
    const Attempt last = m_work ? m_work->lastAttempt(m_index) : Attempt();
    if (last.choice && *last.choice < m_shown.choices.size())
        choose(*last.choice);
    else if (isPassed(m_index) && !last.isEmpty())
        answer(last.typed);
}

void LessonPlayer::answer(const QStringList& typed)
{
    if (!m_sheet || m_shown.finished || (m_shown.asked.empty() && m_shown.quantities.empty()))
        return;
    type(typed);
    const Question asked{.cells = m_shown.asked, .quantities = m_shown.quantities};
    m_job->run([this, trace = m_sheet->trace(), view = step().scene.view, asked, typed](const Job&) {
        return [this, typed, verdict = judge(AnswerKey::of(trace, view, asked), typed)] { take(verdict, typed); };
    });
}

void LessonPlayer::take(const Verdict& verdict, const QStringList& typed)
{
    if (m_shown.finished) // by "Show me", while the answer was being judged
        return;
    const Question& question = step().question.value();
    m_shown.right = verdict.kind == Verdict::Incomplete ? std::vector<bool>() : verdict.right;
    if (verdict.kind == Verdict::Right && m_shown.asked == question.cells) {
        finish({Feedback::Right, tr("Right"), revealed(step().after)});
        return;
    }
    const QString message = asText(
        haveSameNumbers(m_workspace.document.plan().scene, m_plan->scene)
            ? verdict.message
            : tr("You have changed the numbers, and the question is about the step’s own. Press “Reset this step”.")
                + u' ' + verdict.message);
    if (verdict.kind == Verdict::Right) {
        m_shown.feedback = {Feedback::Right, tr("That step is right"), tr("Now use it for the question again.")};
        ask(question.cells, filled(question.prompt));
    } else if (verdict.kind == Verdict::Incomplete) {
        m_shown.feedback = {Feedback::Note, {}, message};
    } else {
        m_shown.feedback = {Feedback::Wrong, tr("Not yet"), message};
        if (m_work && asksTheQuestion())
            m_work->record(m_index, {typed}, true);
        if (!verdict.stepBefore.empty())
            ask(verdict.stepBefore, tr("One step back: %1").arg(titleOf(verdict.stepBefore.front().matrix.stage)));
    }
    Q_EMIT changed();
}

void LessonPlayer::choose(int choice)
{
    if (!m_sheet || m_shown.finished)
        return;
    const Choice& chosen = step().question.value().choices.at(choice);
    m_shown.chosen = choice;
    if (m_work)
        m_work->record(m_index, {.choice = choice}, !chosen.right);
    if (chosen.right) {
        finish({Feedback::Right, tr("Right"), revealed((chosen.why + u' ' + step().after).trimmed())});
    } else {
        m_shown.feedback = {Feedback::Wrong, tr("Not yet"), filled(chosen.why)};
        Q_EMIT changed();
    }
}

void LessonPlayer::showMe()
{
    if (!m_sheet || m_shown.finished || m_work)
        return;
    m_helped = true;
    if (const std::optional<LessonTask>& task = step().task; task && task->change.isEmpty()) {
        Q_EMIT pressWanted();
    } else if (task) {
        m_workspace.document.replace(tr("Show me"), prepare(withChange(step().scene, task->change), m_plan.get()));
    } else if (const std::optional<Question>& question = step().question; question && question->numbers() == 0) {
        const auto right = std::ranges::find_if(question->choices, &Choice::right);
        m_shown.chosen = static_cast<int>(right - question->choices.begin());
        finish({Feedback::Note, tr("The answer"), revealed((right->why + u' ' + step().after).trimmed())});
    } else if (question) {
        m_shown.asked = question->cells;
        m_shown.prompt = filled(question->prompt);
        m_shown.right.clear();
        finish({Feedback::Note, tr("The answer: %1").arg(rightNumbers(*question, *m_sheet, step().scene.view)),
                revealed(step().after)});
    }
}

} // namespace lab
