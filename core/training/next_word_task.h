// Training a whole small model to predict the next word. Nothing tells it where to look.
#pragma once

#include "core/training/task.h"

namespace lab {

/// The word that follows a text depends on its animal, which stands at different places and never last. Some texts
/// have no animal: without those, a model can learn to skip one animal, and to know it by the absence of the others.
struct Continuation {
    QString text;
    QString next;
};

const std::vector<Continuation>& nextWordCorpus();

/// Trains the embeddings, Wq, Wk, Wv and Wo of a classroom model of its own sizes, under a causal mask. Of the scene,
/// only a text from the corpus stays. Throws an Error for a pretrained model.
Task nextWordTask(const Plan& plan, int seed);

/// Whether the scene holds weights such as this task leaves.
bool predictsNextWord(const Plan& plan);

/// For each word of the vocabulary, the probability that it follows the text: the softmax of the dot products of the
/// last row of `projected` (tokens × width) with the rows of `embeddings` (vocabulary × width).
Eigen::RowVectorXd nextWordProbabilities(const Table& projected, const Table& embeddings);

} // namespace lab
