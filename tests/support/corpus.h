// The small generated corpus on which the classroom model learns which word should read which.
#pragma once

#include "core/base/random.h"
#include "core/training/link_task.h"

#include <QStringList>

#include <vector>

namespace lab {

struct Sentence {
    QStringList words;
    std::vector<Link> links;
};

/// Every word that the corpus can use, sorted.
QStringList corpusVocabulary();

/// A sentence of up to six words. Articles and adjectives are linked to their noun.
Sentence generateSentence(Random& random);

} // namespace lab
