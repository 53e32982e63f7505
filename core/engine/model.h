// A model: its description, its tokenizer and the way to its weights. It never changes.
#pragma once

#include "core/engine/architecture.h"
#include "core/engine/packed.h"
#include "core/tokenizers/chat.h"

namespace lab {

/// What a word means when one coordinate of its value wins.
struct Sense {
    int coordinate = 0;
    QString meaning;
};

struct Model {
    Architecture architecture;
    std::shared_ptr<const Tokenizer> tokenizer; ///< null for given numbers

    /// The weights can be large and slow to get, so only traces hold them, and undo history doesn't.
    std::function<std::shared_ptr<const Parameters>(const Job&)> loadWeights;

    /// The embedding (1 × width) of a word outside the vocabulary.
    std::function<Matrix(const QString& word)> embedUnknown;

    /// Whether training never reached these weights.
    std::function<bool(const MatrixId&)> isUntrained = [](const MatrixId&) { return false; };

    /// Only a designed model has names for its coordinates. They hold in every matrix.
    QStringList coordinates;
    std::map<int, std::array<Sense, 2>> senses; ///< by id, of its words that have two

    QString summary;             ///< where its weights come from, in a sentence or two
    QString revision;            ///< the commit of a checkpoint from the hub
    int startId = 0;             ///< what a decoder begins with
    int textStartId = unknownId; ///< what a text may begin with
    QList<int> endIds;           ///< where generating stops
    QStringList classes;         ///< a classifier's labels
    ChatTemplate chat;

    bool isDesigned() const { return !coordinates.isEmpty(); }

    /// The token or the label of a column of the logits.
    QString outcomeText(int col) const { return architecture.classifies() ? classes[col] : tokenizer->textOf(col); }

    /// How the token that stands for a word to be guessed is typed.
    QString maskText() const
    {
        return tokenizer->maskId() == unknownId ? "[MASK]" : tokenizer->textOf(tokenizer->maskId());
    }
};

using ModelPtr = std::shared_ptr<const Model>;

} // namespace lab
