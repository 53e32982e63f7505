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
            if (id.stage == Stage::Mask || id.stage == Stage::Scale)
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
        const Supplied& given = step.scene.matrices;
        auto found = std::ranges::find_if(drawn, [&](const auto& pair) { return holdTheSame(pair.first, given); });
        if (found == drawn.end())
            found = drawn.emplace(drawn.end(), given, drawnFor(step.scene, Random(drawn.size(), who).next()));
        step.scene.matrices = found->second;
    }
    return lesson;
}

bool haveSameNumbers(const Step& one, const Step& other)
{
    Scene scene = one.scene;
    scene.matrices = other.scene.matrices;
    scene.view = other.scene.view;
    scene.hidden = other.scene.hidden;
    scene.pinned = other.scene.pinned;
    if (scene.isGiven()) // where the text is only a title
        scene.text = other.scene.text;
    return scene == other.scene && holdTheSame(one.scene.matrices, other.scene.matrices);
}

} // namespace lab
