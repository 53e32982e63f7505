#include "core/training/next_word_task.h"

#include "core/base/error.h"
#include "core/models/classroom_weights.h"
#include "core/models/prepare.h"
#include "core/training/head_pass.h"

namespace lab {
namespace {

using enum Stage;

constexpr std::array learned{EmbeddingTable, Wq, Wk, Wv, Wo};

struct Example {
    std::vector<Index> ids;
    Index next = 0;

    HeadRules rules; ///< of the last row, which a causal mask lets read every token
};

Table logProbabilities(const Table& projected, const Table& embeddings)
{
    return logSoftmax(projected.bottomRows(1) * embeddings.transpose());
}

/// Adds one sentence's part of the loss, which counts `part` of the whole.
void addExample(Loss& loss, const Example& example, const std::vector<Table>& weights, double part)
{
    const auto [table, wq, wk, wv, wo] = std::tie(weights[0], weights[1], weights[2], weights[3], weights[4]);
    const Table x = table(example.ids, Eigen::all); // tokens × width
    const HeadPass pass(example.rules, x * wq, x * wk);
    const Table v = x * wv;                                // tokens × head size
    const Table output = pass.shares * v;                  // 1 × head size
    const Table projected = output * wo;                   // 1 × width
    const Table logs = logProbabilities(projected, table); // 1 × vocabulary
    loss.value -= part * logs(0, example.next);
    loss.reached.push_back(std::exp(logs(0, example.next)));

    // A share that is all but 0 passes no gradient, so without a penalty an early wrong guess could stay for good.
    constexpr double freeScores = 6;
    constexpr double penalty = 0.01;
    const Table excess = excessOver(pass.scores, freeScores);
    loss.value += part * penalty * excess.squaredNorm();

    // The same steps, backwards.
    Table logitsGradient = part * logs.array().exp();
    logitsGradient(0, example.next) -= part;
    const Table projectedGradient = logitsGradient * table;
    const Table outputGradient = projectedGradient * wo.transpose();
    const Table sharesGradient = outputGradient * v.transpose();
    const Table vGradient = pass.shares.transpose() * outputGradient;
    const Table scoresGradient
        = pass.shares.array() * (sharesGradient.array() - sharesGradient.cwiseProduct(pass.shares).sum());
    const auto [qGradient, kGradient] = pass.back(scoresGradient + (2 * part * penalty * excess));
    const auto throughWeights = [&](int index, const Table& productGradient) -> Table {
        loss.gradients[index] += x.transpose() * productGradient;
        return productGradient * weights[index].transpose();
    };
    const Table xGradient = throughWeights(1, qGradient) + throughWeights(2, kGradient) + throughWeights(3, vGradient);
    loss.gradients[4] += output.transpose() * projectedGradient;
    loss.gradients[0] += logitsGradient.transpose() * projected;
    for (Index position = 0; position < x.rows(); ++position)
        loss.gradients[0].row(example.ids[position]) += xGradient.row(position);
}

Example exampleOf(const Continuation& sentence, const Plan& setting)
{
    Scene scene = setting.scene;
    scene.text = sentence.text;
    const PlanPtr plan = prepare(scene, &setting);
    const Index count = plan->first.size();
    Example example{.next = ClassroomWeights::bundled().vocabulary.indexOf(sentence.next),

                    .rules = {{count - 1}, Table::Ones(1, count), 1 / plan->architecture().divisor(0)}};
    for (const Token& token : plan->first)
        example.ids.push_back(token.id);
    return example;
}

} // namespace

const std::vector<Continuation>& nextWordCorpus()
{
    static const std::vector<Continuation> corpus = [] {
        const std::vector<Continuation> habits{{"dog", "barks"}, {"bird", "sings"}, {"frog", "jumps"}, {"", "eats"}};
        std::vector<Continuation> all;
        for (const char* frame :
             {"the %1 family at home often", "the big old %1 family often", "a little %1 family here always"}) {
            for (const auto& [animal, verb] : habits)
                all.push_back({QString(frame).arg(animal).simplified(), verb});
        }
        return all;
    }();
    return corpus;
}

Task nextWordTask(const Plan& plan, int seed)
{
    if (!plan.scene.isClassroom() && !plan.scene.isGiven())
        throw Error(tr("A pretrained model can’t be trained here. Use the classroom model."));
    const std::vector<Continuation>& corpus = nextWordCorpus();
    const bool keepsText = std::ranges::count(corpus, plan.scene.text, &Continuation::text) > 0;
    const Scene scene{.text = keepsText ? plan.scene.text : corpus.front().text,
                      .settings = {.embeddingSize = 8, .headSize = 4, .position = Positions::None, .seed = seed},
                      .edits = {Edit{.at = HeadId{}[Mask], .pattern = Pattern::Causal}},
                      .view = {.page = "train"}};

    Task task{.setting = {prepare(scene)}, .rate = 0.02};
    if (!predictsNextWord(plan) || !keepsText || plan.scene.edits != scene.edits)
        task.setting.notices << tr("Predicting the next word takes a scene of its own: a sentence of the corpus, "
                                   "embedding size %1, head size %2, no positions and a causal mask.")
                                    .arg(num(scene.settings.embeddingSize), num(scene.settings.headSize));
    const Trace trace = Trace::evaluate(task.setting.plan);
    for (const Stage stage : learned) {
        task.ids.push_back(HeadId{}[stage]);
        task.start.emplace_back(trace.matrix(HeadId{}[stage]).cast<double>());
    }

    std::vector<Example> examples;
    examples.reserve(corpus.size());
    for (const Continuation& sentence : corpus)
        examples.push_back(exampleOf(sentence, *task.setting.plan));
    task.loss = [examples](const std::vector<Table>& weights) {
        Loss loss;
        for (const Table& numbers : weights)
            loss.gradients.emplace_back(Table::Zero(numbers.rows(), numbers.cols()));
        for (const Example& example : examples)
            addExample(loss, example, weights, 1.0 / static_cast<double>(examples.size()));
        return loss;
    };
    return task;
}

bool predictsNextWord(const Plan& plan)
{
    return plan.scene.isClassroom() && plan.architecture().heads == 1
        && std::ranges::all_of(learned, [&](Stage stage) { return plan.overlay.supplied(HeadId{}[stage]) != nullptr; });
}

Eigen::RowVectorXd nextWordProbabilities(const Table& projected, const Table& embeddings)
{
    return logProbabilities(projected, embeddings).array().exp();
}

} // namespace lab
