#include "core/models/meanings.h"

#include "core/base/file.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/tokenizers/word_tokenizer.h"

#include <QRegularExpression>

namespace lab {
namespace {

/// The words under one heading of resources/meanings/words.txt, which explains its own format.
struct WordList {
    QStringList topics;
    QStringList lines;
};

QList<WordList> readWordLists()
{
    QList<WordList> lists;
    for (const QString& line : decodeText(readFile(":/meanings/words.txt", limits::sceneBytes)).split(u'\n')) {
        if (line.startsWith(u'['))
            lists.append({line.sliced(1).section(u']', 0, 0).split(", ")});
        else if (!line.trimmed().isEmpty() && !line.startsWith(u'#'))
            lists.last().lines << line.trimmed();
    }
    for (WordList& list : lists)
        list.topics.removeAll("neutral");
    return lists;
}

/// A word asks for its own topics and is found by them. With 9 coordinates, a word of two senses scores
/// (6 × 0.5) × 5 ÷ √9 = 5 with a word of either topic. It would score as much with itself, which tells it nothing, so
/// "unsure" takes 3 × 1.5 ÷ √9 off that. The value is the topics, unchanged.
Parameters designedWeights(Matrix embeddings)
{
    const Index width = embeddings.cols();
    const Index topics = width - 1;
    const auto diagonal = [=](float ofTopics, float ofUnsure) {
        Matrix weights = ofTopics * Matrix::Identity(width, width);
        weights(topics, topics) = ofUnsure;
        return weights;
    };
    const HeadId head;
    Parameters weights;
    weights.emplace(head[Stage::EmbeddingTable], std::move(embeddings));
    weights.emplace(head[Stage::Wq], diagonal(6, 3));
    weights.emplace(head[Stage::Wk], diagonal(5, -1.5));
    weights.emplace(head[Stage::Wv], Matrix(Matrix::Identity(width, topics)));
    weights.emplace(head[Stage::Wo], Matrix(Matrix::Identity(topics, width)));
    return weights;
}

ModelPtr makeWordMeanings()
{
    const QList<WordList> lists = readWordLists();
    auto model = std::make_shared<Model>();
    for (const WordList& list : lists)
        model->coordinates += list.topics;
    model->coordinates.removeDuplicates();
    model->coordinates << "unsure";
    const int width = static_cast<int>(model->coordinates.size());

    static const QRegularExpression gaps("[, ]+");
    QStringList words;
    std::vector<float> numbers;
    for (const WordList& list : lists) {
        const auto coordinate
            = [&](int topic) { return static_cast<int>(model->coordinates.indexOf(list.topics[topic])); };
        const bool twoSenses = list.topics.size() == 2;
        std::vector<float> embedding(width);
        for (int topic = 0; topic < list.topics.size(); ++topic)
            embedding[coordinate(topic)] = twoSenses ? 0.5 : 1;
        embedding.back() = twoSenses ? 1 : 0;
        for (const QString& line : list.lines) {
            const QStringList meanings = line.section(": ", 1).split(", ");
            for (const QString& word : line.section(u':', 0, 0).split(gaps)) {
                if (twoSenses)
                    model->senses[static_cast<int>(words.size())]
                        = {Sense{coordinate(0), meanings[0]}, Sense{coordinate(1), meanings[1]}};
                words << word;
                std::ranges::copy(embedding, std::back_inserter(numbers));
            }
        }
    }
    for (const QChar mark : QString(".,!?;:'’\"“”()-")) // neutral
        words << mark;
    numbers.resize(words.size() * width);

    model->architecture = {.vocabulary = static_cast<int>(words.size()),
                           .maxTokens = limits::tokens,
                           .width = width,
                           .headSize = width,
                           .valueSize = width - 1};
    model->tokenizer = std::make_shared<const WordTokenizer>(words);
    model->loadWeights = [table = Matrix(Matrix::Map(numbers.data(), words.size(), width))](const Job&) {
        return std::make_shared<const Parameters>(designedWeights(table));
    };
    model->embedUnknown = [width](const QString&) { return Matrix::Zero(1, width); };
    model->summary = tr("Designed, with simple numbers; a real model learns its own coordinates");
    return model;
}

} // namespace

ModelPtr wordMeanings()
{
    static const ModelPtr model = makeWordMeanings();
    return model;
}

} // namespace lab
