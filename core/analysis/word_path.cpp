#include "core/analysis/word_path.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/models/prepare.h"
#include "core/tokenizers/word_tokenizer.h"

namespace lab {
namespace {

Words wordsOfText(const Plan& plan)
{
    return wholeWordsOf(plan, {Axis::First, static_cast<int>(plan.first.size())});
}

} // namespace

std::span<const ReadyPair> readyPairs()
{
    static const std::array pairs{
        ReadyPair{"bank",
                  {"they fished from the muddy bank of the stream", "she paid the cheque into her bank this morning"},
                  {QT_TRANSLATE_NOOP("lab", "a riverbank"), QT_TRANSLATE_NOOP("lab", "a money bank")},
                  "he walked to the bank of the river"},
        ReadyPair{"watch",
                  {"tonight there is a good film to watch", "on her wrist she wore a gold watch"},
                  {QT_TRANSLATE_NOOP("lab", "looking"), QT_TRANSLATE_NOOP("lab", "a clock")},
                  "every hour he checks his watch"},
        ReadyPair{"bat",
                  {"out of the dark tree flew a hungry bat", "he hit the ball hard with his wooden bat"},
                  {QT_TRANSLATE_NOOP("lab", "an animal"), QT_TRANSLATE_NOOP("lab", "a stick")},
                  "the cricket player dropped his bat"},
        ReadyPair{"mouse",
                  {"under the floor nibbling cheese was a grey mouse", "click on the icon with your wireless mouse"},
                  {QT_TRANSLATE_NOOP("lab", "an animal"), QT_TRANSLATE_NOOP("lab", "a device")},
                  "the cat chased the mouse"}};
    return pairs;
}

const ReadyPair* readyPairFor(const QString& word)
{
    const auto found = std::ranges::find(readyPairs(), WordTokenizer::keyOf(word), &ReadyPair::word);
    return found == readyPairs().end() ? nullptr : &*found;
}

std::optional<int> firstWithTwoSenses(const Plan& plan)
{
    for (const Word& word : wordsOfText(plan)) {
        if (plan.model->senses.contains(plan.first[word.tokens.first].id)
            || (plan.scene.isPretrained() && readyPairFor(word.text)))
            return word.tokens.first;
    }
    return std::nullopt;
}

Table resultsOf(const Trace& trace, Span tokens, const Job& job)
{
    const Architecture& model = trace.plan().architecture();
    Table rows(model.layers, model.width);
    for (int layer = 0; layer < model.layers; ++layer) {
        const MatrixId id = HeadId{Stack::Main, layer}[Stage::Result];
        rows.row(layer)
            = trace.fetch(id, job).at(id)->middleRows(tokens.first, tokens.count).cast<double>().colwise().mean();
    }
    return rows;
}

Table resultsIn(const QString& sentence, const QString& word, const Trace& model, const Job& job)
{
    const Scene& scene = model.plan().scene;
    const PlanPtr plan = prepare({.model = scene.model, .revision = scene.revision, .text = sentence}, &model.plan());
    for (const Word& found : wordsOfText(*plan)) {
        if (WordTokenizer::keyOf(found.text) == WordTokenizer::keyOf(word))
            return resultsOf(Trace::evaluate(plan, &model, job), found.tokens, job);
    }
    throw Error(tr("Both sentences need the word %1.").arg(inQuotes(word)));
}

VectorXd positionsBetween(const Table& x, const Table& a, const Table& b)
{
    const Eigen::ArrayXd squaredDistance = (b - a).rowwise().squaredNorm();
    if ((squaredDistance <= 1e-10 * a.rowwise().squaredNorm().array()).any())
        throw Error(
            tr("The word has the same numbers in both sentences. They have to differ in words that it may read."));
    return (x - a).cwiseProduct(b - a).rowwise().sum().array() / squaredDistance;
}

} // namespace lab
