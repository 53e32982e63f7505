// Comparing a tokenizer with the results that tokenizer_reference.py stored.
#pragma once

#include "core/tokenizers/tokenizer.h"

#include <QStringList>

namespace lab::test {

/// A path within tests/fixtures/tokenizers.
QString tokenizerFixture(const QString& name);

QList<int> idsOf(const Tokens& tokens);
QStringList textsOf(const Tokens& tokens);
QString digestOf(const QString& text);

/// One entry for each stored text or pair.
struct TokenResults {
    QStringList ids;
    QStringList places; ///< a digest of where the tokens are, their types, and which were added
};

TokenResults resultsOf(const Tokenizer& tokenizer);
/// One line for each text whose ids or places differ from those in the fixture.
QStringList differencesFrom(const QString& fixture, const Tokenizer& tokenizer);

} // namespace lab::test
