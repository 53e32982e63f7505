#include "core/teaching/assignment.h"

#include "core/models/prepare.h"
#include "core/teaching/practice.h"

namespace lab {
namespace {

/// Each row keeps its order, its ties, its zeros and its exclusions, and so what the question is about.
Table scoresLike(const Table& own, Random& random)
{
    Table scores = own;
    for (Index row = 0; row < own.rows(); ++row) {
        for (const int sign : {1, -1}) {
            std::map<double, int> tenths;
            for (const double score : own.row(row)) {
                if (sign * score > 0 && !isExclusion(score))
                    tenths[sign * score] = 0;
            }
            int last = 0;
            for (auto& [size, drawn] : tenths)
                drawn = last += 4 + random.below(11);
            for (Index col = 0; col < own.cols(); ++col) {
                if (const auto found = tenths.find(sign * own(row, col)); found != tenths.end())
                    scores(row, col) = sign * found->second / 10.0;
            }
        }
    }
    return scores;
}

/// Small scores that need nothing subtracted, and no row that is all alike. The margins keep every platform to the
/// same verdict.
bool hasEasyScores(const Scene& scene)
{
    const Table scores = Sheet(Trace::evaluate(prepare(scene)), {}).grid(scene.view.head[Stage::Scores]).roughTable();
    const Eigen::VectorXd largest = scores.rowwise().maxCoeff();
    return scores.cwiseAbs().maxCoeff() < 4.01 && largest.minCoeff() > -0.01
        && (scores.cols() == 1 || (largest - scores.rowwise().minCoeff()).minCoeff() > 0.01);
}

Supplied drawnFor(const Scene& scene, std::uint64_t seed)
{
    constexpr int mostDraws = 20;
    Scene drawn{.model = scene.model, .settings = scene.settings, .matrices = scene.matrices, .view = scene.view};
    const bool scoresAreGiven = scene.supplied(Stage::Scores) || scene.supplied(Stage::Shares);
    for (int draw = 0; draw < mostDraws; ++draw) {
        for (const auto& [id, own] : scene.matrices) {
            if (staysInVariants(id))
                continue;
            Random stream(seed + draw, fullName(id)); // whatever order the matrices are in
            drawn.matrices[id] = std::make_shared<const Table>(
                id.stage == Stage::Scores ? scoresLike(*own, stream) : friendlyLike(id.stage, *own, stream));
        }
        if (scoresAreGiven || hasEasyScores(drawn))
            break;
    }
    return drawn.matrices;
}

/// Typing or pasting over given numbers makes edits. They count as given too, unless the scene sets them beside the
/// numbers from before.
Scene withEditsAsGiven(Scene scene)
{
    if (scene.view.compare || scene.pinned)
        return scene;
    for (const Edit& edit : std::exchange(scene.edits, {})) {
        const auto given = scene.matrices.find(edit.at);
        if (given == scene.matrices.end() || staysInVariants(edit.at) || edit.compared) {
            scene.edits << edit;
            continue;
        }
        const Table& old = *given->second;
        given->second = std::make_shared<const Table>(
            Table::NullaryExpr(old.rows(), old.cols(), [&, cells = edit.bounded()](Index row, Index col) {
                const std::optional<double> set = cells.valueAt(static_cast<int>(row), static_cast<int>(col));
                return set && !isExclusion(old(row, col)) ? *set : old(row, col);
            }));
    }
    return scene;
}

bool holdTheSame(const Supplied& one, const Supplied& other)
{
    return std::ranges::equal(one, other, [](const auto& first, const auto& second) {
        return first.first == second.first && EditBlock{first.second} == EditBlock{second.second};
    });
}

} // namespace

QString studentKey(const QString& name)
{
    return name.trimmed()
        .normalized(QString::NormalizationForm_D)
        .toCaseFolded()
        .normalized(QString::NormalizationForm_C);
}

Lesson forStudent(Lesson lesson, const QString& name)
{
    if (!lesson.assignment || !lesson.assignment->vary)
        return lesson;
    const QString who = Lesson::keyOf(lesson.title) + u'\n' + studentKey(name);
    std::vector<std::pair<Supplied, Supplied>> drawn; // for the lesson's own numbers
    for (int lengths = 0; Step& step : lesson.steps) {
        if (step.task || (step.question && step.question->numbers() == 0))
            continue;
        if (step.question && (step.text + step.question->prompt).contains("{cache_tokens}"))
            step.scene.view.whatIf.tokens = 10 * (2 + Random(lengths++, who + "\nlength").below(98));
        if (!step.scene.isGiven())
            continue;
        step.scene = withEditsAsGiven(step.scene);
        const Supplied& given = step.scene.matrices;
        auto found = std::ranges::find_if(drawn, [&](const auto& pair) { return holdTheSame(pair.first, given); });
        if (found == drawn.end())
            found = drawn.emplace(drawn.end(), given, drawnFor(step.scene, Random(drawn.size(), who).next()));
        if (step.scene.pinned && holdTheSame(step.scene.pinned->matrices, given)) {
            Scene pinned = *step.scene.pinned;
            pinned.matrices = found->second;
            step.scene.pinned = std::make_shared<const Scene>(pinned);
        }
        step.scene.matrices = found->second;
    }
    return lesson;
}

bool haveSameNumbers(Scene one, const Scene& other)
{
    const bool sameGiven = holdTheSame(std::exchange(one.matrices, other.matrices), other.matrices);
    one.view = other.view;
    one.hidden = other.hidden;
    one.pinned = other.pinned;
    if (one.isGiven()) // where the text is only a title
        one.text = other.text;
    return sameGiven && one == other;
}

} // namespace lab
