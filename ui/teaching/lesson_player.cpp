#include "ui/teaching/lesson_player.h"

#include "core/explanation/formulas.h"
#include "core/explanation/words.h"
#include "core/models/prepare.h"
#include "core/teaching/lesson_file.h"
#include "core/teaching/lesson_rules.h"
#include "core/teaching/lesson_text.h"
#include "ui/files/model_loader.h"
#include "ui/files/scene_files.h"

#include <QCryptographicHash>
#include <QSettings>

namespace lab {
namespace {

QString groupOf(const QString& path)
{
    return "lessons/" + QCryptographicHash::hash(path.toUtf8(), QCryptographicHash::Sha1).toHex();
}

QString promptOf(const Step& step)
{
    return step.task ? step.task->prompt : step.question ? step.question->prompt : QString();
}

/// The sheet of a step's own scene, with every matrix made that its texts and its answer will read.
Sheet sheetFor(const Step& step, const Trace& trace, const Job& job)
{
    const Scene& scene = trace.plan().scene;
    const Sheet sheet(trace, arithmeticOf(scene, scene.view));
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

LessonPlayer::LessonPlayer(Document& document, ModelLoader& loader, SceneFiles& files, QObject* parent)
    : QObject(parent)
    , m_document(document)
    , m_loader(loader)
    , m_files(files)
    , m_job(new SideJob(document, this))
{
    connect(&document, &Document::repaintDue, this, &LessonPlayer::follow);
}

int LessonPlayer::passedIn(const QString& path)
{
    return static_cast<int>(QSettings().value(groupOf(path) + "/passed").toStringList().size());
}

bool LessonPlayer::start(Lesson lesson, const QString& path, std::optional<int> step)
{
    if (!m_files.mayDiscard())
        return false;
    m_lesson = std::move(lesson);
    m_path = path;
    m_practiceSeed.reset();
    m_passed.clear();
    const QSettings settings;
    for (const QString& index : settings.value(groupOf(path) + "/passed").toStringList())
        m_passed << index.toInt();
    open(std::clamp(step.value_or(settings.value(groupOf(path) + "/step").toInt()), 0, count() - 1));
    return true;
}

void LessonPlayer::startPractice(std::optional<int> wanted)
{
    const int seed = wanted.value_or(QSettings().value("practice", 1).toInt());
    if (!start(practiceLesson(seed)))
        return;
    m_practiceSeed = seed;
    QSettings().setValue("practice", seed);
    Q_EMIT changed();
}

void LessonPlayer::close()
{
    m_loader.cancel();
    m_job->cancel();
    m_lesson = {};
    m_plan.reset();
    m_sheet.reset();
    m_document.endScratch();
    m_document.changeView([](View& view) { view.veil.unlock(); });
    Q_EMIT changed();
}

void LessonPlayer::remember() const
{
    if (m_path.isEmpty())
        return;
    QStringList passed;
    for (const int index : m_passed)
        passed << QString::number(index);
    QSettings settings;
    settings.setValue(groupOf(m_path) + "/passed", passed);
    settings.setValue(groupOf(m_path) + "/step", m_index);
}

void LessonPlayer::goTo(int index)
{
    if (index >= 0 && index < count() && m_files.mayDiscard())
        open(index);
}

void LessonPlayer::next()
{
    if (m_index + 1 < count()) {
        goTo(m_index + 1);
    } else if (m_practiceSeed) {
        startPractice(*m_practiceSeed + 1);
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
    m_workingOut = false;
    m_shown = {.text = filled(step().text), .prompt = filled(promptOf(step()))};
    if (!step().task && !step().question)
        m_passed << index;
    remember();
    Q_EMIT changed();

    m_loader.prepareThen(
        step().scene, tr("Step %1").arg(index + 1), [this, before = m_document.sharedPlan()](const PlanPtr& opened) {
            if (m_document.sharedPlan() != before && !m_files.mayDiscard())
                return;
            if (const QString fault = failureOf([&] { checkStep(step(), *opened); }); !fault.isEmpty()) {
                m_shown.feedback = {Feedback::Wrong, tr("This step can’t be opened"), fault};
            } else {
                Scene scene = opened->scene;
                m_hidden = scene.view.veil;
                if (step().question && !step().question->cells.empty()) {
                    m_shown.asked = step().question->cells;
                    lockAnswer(scene.view.veil, *opened, m_shown.asked.front().matrix);
                } else if (step().question) { // what a step with choices hides is their answer
                    for (auto& [id, cover] : scene.view.veil.covers)
                        cover.locked = true;
                }
                const PlanPtr plan = prepare(scene, opened.get());
                m_document.open({plan}, {}, Document::Scratch);
                m_plan = plan;
            }
            Q_EMIT changed();
        });
}

bool LessonPlayer::isAway() const
{
    return !m_plan || m_document.plan().scene != m_plan->scene || !m_document.isScratch();
}

QString LessonPlayer::filled(const QString& text) const
{
    if (!m_sheet)
        return withBlanks(text);
    return filledIn(text, *m_sheet, m_shown.finished ? Veil() : m_plan->scene.view.veil);
}

void LessonPlayer::workOutStep(const Trace& previous)
{
    m_workingOut = true;
    m_job->run([this, previous, plan = m_plan, open = step()](const Job& job) {
        return [this, sheet = sheetFor(open, Trace::evaluate(plan, &previous, job), job)] {
            m_sheet = sheet;
            m_shown.text = filled(step().text);
            m_shown.prompt = filled(promptOf(step()));
            for (const Choice& choice : step().question.value_or(Question()).choices)
                m_shown.choices << filled(choice.text);
            Q_EMIT changed();
        };
    });
}

void LessonPlayer::follow()
{
    const Snapshot* snapshot = m_document.snapshot();
    if (!m_plan || !m_document.isScratch() || !m_document.isCurrent() || !snapshot->now.trace().isComplete())
        return;
    if (!m_workingOut && snapshot->plan().model == m_plan->model)
        workOutStep(snapshot->now.trace());

    // A trip to another model takes the covers of the missing matrices with it.
    if (const MatrixId asked = m_shown.asked.empty() ? MatrixId() : m_shown.asked.front().matrix; !m_shown.asked.empty()
        && !m_shown.finished && snapshot->plan().catalog.has(asked) && !m_document.view().veil.hides(asked))
        m_document.changeView([&](View& view) { lockAnswer(view.veil, m_document.plan(), asked); });

    if (step().task && isDone(*step().task, snapshot->now, m_document.view()))
        finish({Feedback::Right, tr("Done"), filledIn(step().after, snapshot->now, m_document.view().veil)});
}

void LessonPlayer::finish(const Feedback& feedback)
{
    m_shown.feedback = feedback;
    m_shown.finished = true;
    if (!m_passed.contains(m_index)) {
        m_passed << m_index;
        remember();
    }
    if (m_sheet)
        m_shown.text = filled(step().text);
    if (const std::optional<Question>& question = step().question; question && m_document.isScratch()) {
        // What the step itself hides stays hidden if it comes later, since the next question may ask for it.
        Veil later = question->cells.empty() ? Veil() : m_hidden;
        std::erase_if(later.covers,
                      [&](const auto& cover) { return cover.first.stage <= question->cells.front().matrix.stage; });
        m_document.changeView([&](View& view) { view.veil = later; });
    }
    Q_EMIT changed();
}

void LessonPlayer::ask(const std::vector<Cell>& cells, const QString& prompt)
{
    m_shown.asked = cells;
    m_shown.prompt = prompt;
    m_shown.right.clear();
    if (!m_document.isScratch() || !m_document.plan().catalog.has(cells.front().matrix))
        return;
    m_document.changeView([&](View& view) {
        view.veil.unlock();
        lockAnswer(view.veil, m_document.plan(), cells.front().matrix);
    });
}

void LessonPlayer::answer(const QStringList& typed)
{
    if (!m_sheet || m_shown.finished || m_shown.asked.empty())
        return;
    m_job->run([this, trace = m_sheet->trace(), asked = m_shown.asked, typed](const Job&) {
        return [this, verdict = judge(trace, asked, typed)] { take(verdict); };
    });
}

void LessonPlayer::take(const Verdict& verdict)
{
    if (m_shown.finished) // by "Show me", while the answer was being judged
        return;
    const Question& question = step().question.value();
    m_shown.right = verdict.kind == Verdict::Incomplete ? std::vector<bool>() : verdict.right;
    if (verdict.kind == Verdict::Right && m_shown.asked == question.cells) {
        finish({Feedback::Right, tr("Right"), filledIn(step().after, *m_sheet)});
        return;
    }
    if (verdict.kind == Verdict::Right) {
        m_shown.feedback = {Feedback::Right, tr("That step is right"), tr("Now use it for the question again.")};
        ask(question.cells, filled(question.prompt));
    } else if (verdict.kind == Verdict::Incomplete) {
        m_shown.feedback = {Feedback::Note, {}, verdict.message};
    } else {
        m_shown.feedback = {Feedback::Wrong, tr("Not yet"), verdict.message};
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
    if (chosen.right) {
        finish({Feedback::Right, tr("Right"), filledIn((chosen.why + u' ' + step().after).trimmed(), *m_sheet)});
    } else {
        m_shown.feedback = {Feedback::Wrong, tr("Not yet"), filled(chosen.why)};
        Q_EMIT changed();
    }
}

void LessonPlayer::showMe()
{
    if (!m_sheet || m_shown.finished)
        return;
    if (const std::optional<LessonTask>& task = step().task; task && task->change.isEmpty()) {
        Q_EMIT pressWanted(step().spotlight);
    } else if (task) {
        const PlanPtr done = prepare(withChange(m_plan->scene, task->change), m_plan.get());
        if (!m_document.isScratch() && !m_files.mayDiscard())
            return;
        if (!m_document.isScratch())
            m_document.open({m_plan}, {}, Document::Scratch);
        m_document.apply(tr("Show me"), [&](const Plan&) { return Change{done}; });
        m_document.changeView([&](View& view) { view = done->scene.view; });
    } else if (const std::optional<Question>& question = step().question; question && question->cells.empty()) {
        const auto right = std::ranges::find_if(question->choices, &Choice::right);
        m_shown.chosen = static_cast<int>(right - question->choices.begin());
        finish({Feedback::Note, tr("The answer"), filledIn((right->why + u' ' + step().after).trimmed(), *m_sheet)});
    } else if (question) {
        QStringList numbers;
        for (const Cell& cell : question->cells)
            numbers << Formulas(*m_sheet, usualAddends).shown(cell).text;
        m_shown.asked = question->cells;
        m_shown.prompt = filled(question->prompt);
        m_shown.right.clear();
        finish({Feedback::Note, tr("The answer: %1").arg(numbers.join(", ")), filledIn(step().after, *m_sheet)});
    }
}

} // namespace lab
