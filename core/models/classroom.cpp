#include "core/models/classroom.h"

#include "core/base/error.h"
#include "core/base/limits.h"
#include "core/engine/catalog.h"
#include "core/engine/operations.h"
#include "core/models/classroom_weights.h"
#include "core/tokenizers/word_tokenizer.h"

namespace lab {
namespace {

void check(const Settings& settings)
{
    const QString limit = num(limits::classroomWidth);
    if (settings.embeddingSize < 1 || settings.headSize < 1 || settings.heads < 1)
        throw Error(tr("The embedding size, the head size and the number of heads must each be at least 1."));
    if (settings.embeddingSize > limits::classroomWidth)
        throw Error(tr("An embedding size of %1 is past the limit of %2.").arg(num(settings.embeddingSize), limit));
    if (qint64{settings.heads} * settings.headSize > limits::classroomWidth)
        throw Error(tr("Heads × head size is %1, past the limit of %2.")
                        .arg(shapeText(settings.heads, settings.headSize), limit));
    if (settings.keyHeads && (*settings.keyHeads < 1 || settings.heads % *settings.keyHeads != 0))
        throw Error(
            tr("%n head(s) can’t share %1 key heads evenly. The number of key heads has to divide that of the heads.",
               nullptr, settings.heads)
                .arg(*settings.keyHeads));
    if (settings.position == Positions::Rotary && settings.headSize % 2 != 0)
        throw Error(tr("Rotary positions turn coordinates in pairs, so the head size must be even; it is %1.")
                        .arg(settings.headSize));
    if (settings.usesTrainedWeights() && !settings.hasDefaultSizes())
        throw Error(tr("Trained weights exist only for embedding size 3, head size 6 and one head. "
                       "Use random weights at other sizes."));
}

Architecture describe(const Settings& settings, bool withSecondText)
{
    Architecture model;
    model.vocabulary = static_cast<int>(ClassroomWeights::bundled().vocabulary.size());
    model.maxTokens = limits::tokens;
    model.width = settings.embeddingSize;
    model.heads = settings.heads;
    model.headsPerKey = settings.heads / settings.keyHeads.value_or(settings.heads);
    model.headSize = model.valueSize = settings.headSize;
    model.crossLayers = withSecondText ? 1 : 0;
    model.positions = settings.position;
    if (settings.position == Positions::Rotary)
        model.rotaryFrequencies = rotaryFrequencies(settings.headSize, 10000);
    if (settings.block) { // as in Vaswani et al., 2017
        model.normPlace = NormPlace::After;
        model.feedForwardWidth = 4 * model.width;
    }
    return model;
}

/// The bundled numbers of a matrix, or null where training never reached it.
const Table* trainedNumbers(const Settings& settings, const MatrixId& id)
{
    const ClassroomWeights& bundled = ClassroomWeights::bundled();
    if (!settings.usesTrainedWeights() || id.place != HeadId{})
        return nullptr;
    switch (id.stage) {
    case Stage::EmbeddingTable: return &bundled.embeddings;
    case Stage::Wq: return &bundled.wq;
    case Stage::Wk: return &bundled.wk;
    default: return nullptr;
    }
}

Matrix startingNumbers(const Settings& settings, const Catalog& catalog, const MatrixId& id)
{
    if (const Table* trained = trainedNumbers(settings, id))
        return trained->cast<float>();
    if (id.stage == Stage::EmbeddingTable)
        return randomEmbeddings(settings.seed, ClassroomWeights::bundled().vocabulary, settings.embeddingSize);

    const Entry entry = catalog.at(id);
    const int heads = catalog.architecture().slotsOf(id.stage);
    Matrix all(entry.rows.size, entry.cols.size * heads);
    for (int head = 0; head < heads; ++head) {
        const MatrixId one = catalog.architecture().inSlot(id, head);
        all.middleCols(Index{head} * entry.cols.size, entry.cols.size)
            = randomWeights(settings.seed, one, entry.rows.size, entry.cols.size);
    }
    return all;
}

} // namespace

ModelPtr makeClassroom(const Settings& settings, bool withSecondText)
{
    check(settings);
    static const auto tokenizer = std::make_shared<const WordTokenizer>(ClassroomWeights::bundled().vocabulary);

    auto model = std::make_shared<Model>();
    model->architecture = describe(settings, withSecondText);
    model->tokenizer = tokenizer;
    model->loadWeights = [settings, catalog = Catalog(model->architecture, {})](const Job&) {
        auto parameters = std::make_shared<Parameters>();
        for (const MatrixId& id : catalog.learned())
            parameters->emplace(id, startingNumbers(settings, catalog, id));
        return parameters;
    };
    model->embedUnknown = [settings](const QString& word) {
        return randomEmbeddings(settings.seed, {WordTokenizer::keyOf(word)}, settings.embeddingSize);
    };
    model->isUntrained = [settings](const MatrixId& id) { return trainedNumbers(settings, id) == nullptr; };
    model->summary = settings.usesTrainedWeights()
        ? tr("Trained so that articles and adjectives read their noun")
        : tr("Small random weights (seed %1), trained to do nothing yet").arg(settings.seed);
    return model;
}

} // namespace lab
