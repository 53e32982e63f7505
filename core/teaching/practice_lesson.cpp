#include "core/teaching/practice_lesson.h"

#include "core/base/text.h"
#include "core/editing/cells.h"
#include "core/models/prepare.h"

namespace lab {
namespace {

std::vector<Step> attentionSteps(const Step& start)
{
    using enum Stage;
    const PlanPtr plan = prepare(start.scene);
    const HeadId head;
    Question shares{tr("First the shares, to at least two decimals.")};
    for (int col = 0; col < plan->first.size(); ++col) {
        if (isAllowed(*plan, {head[Mask], 0, col}))
            shares.cells.push_back({head[Shares], 0, col});
    }
    Question output{tr("Now the output.")};
    for (int col = 0; col < plan->architecture().valueSize; ++col)
        output.cells.push_back({head[Output], 0, col});

    Step first = start;
    first.question = shares;
    first.after = tr("Next, mix the values with these shares.");
    for (const Stage working : {Dots, Scores, Exponentials, Totals, Output}) { // a click reveals them
        if (plan->catalog.has(head[working]) && !plan->overlay.supplied(head[working]))
            first.scene.hidden.hide(head[working]);
    }
    Step second = start;
    second.question = output;
    second.after = tr("The output is {output[0]}.");
    return {first, second};
}

std::vector<Step> blocksSteps(const Step& start)
{
    std::vector<Step> steps(2, start);
    for (const int blocks : {2, 3}) {
        Step& step = steps[blocks - 2];
        step.scene.view.step = blocks;
        step.question
            = {.prompt = tr("What is kept after block %1, to at least two decimals?").arg(blocks),
               .quantities = {{Quantity::Largest}, {Quantity::Total}, {Quantity::Sum, 0}, {Quantity::Sum, 1}}};
    }
    steps.back().after = tr("The sum over the total is the output, {output[0]}.");
    return steps;
}

/// A problem on the cache is one step, and any other is two.
std::vector<Step> stepsOf(const Problem& problem, const QString& title)
{
    Step step{.title = title, .text = problem.text, .scene = problem.scene};
    if (problem.scene.view.page != cachePage)
        return problem.scene.view.page == blocksPage ? blocksSteps(step) : attentionSteps(step);
    step.question = {.prompt = tr("How many bytes does its cache hold?"), .quantities = {Quantity()}};
    return {step};
}

} // namespace

Lesson practiceLesson(int seed, Practice practice)
{
    return {tr("Practice"), stepsOf(practiceProblem(seed, practice), tr("Problem %1").arg(seed))};
}

Lesson practiceAssignment(const QString& title, int count, Practice practice)
{
    Lesson lesson{.title = title, .assignment = Assignment{.vary = true}};
    for (int index = 0; index < count; ++index) {
        std::vector<Step> steps = stepsOf(practiceProblem(index, practice), tr("Problem %1").arg(index + 1));
        for (int part = 1; steps.size() > 1 && part <= std::ssize(steps); ++part)
            steps[part - 1].title = tr("Problem %1, part %2").arg(index + 1).arg(part);
        std::ranges::move(steps, std::back_inserter(lesson.steps));
    }
    return lesson;
}

} // namespace lab
