// The small generated corpus on which the classroom model learns which word should read which.
#pragma once

#include "core/base/random.h"

#include <QStringList>

#include <vector>

namespace lab {

/// The token at `row` should read from the token at `col`.
struct Link {
    int row = 0;
    int col = 0;
    double importance = 1;

    bool operator==(const Link&) const = default;
};

struct Sentence {
    QStringList words;
    std::vector<Link> links;
};

/// Every word that the corpus can use, sorted.
QStringList corpusVocabulary();

/// A sentence of up to six words. Articles and adjectives are linked to their noun.
Sentence generateSentence(Random& random);

} // namespace lab
