// Finding a fixed text or a regular expression among letters.
#pragma once

#include "core/tokenizers/letters.h"

#include <QCoreApplication>
#include <QRegularExpression>

namespace lab {
class JsonValue;
}

namespace lab::tokenizing {

/// Half-open, in letters.
struct Range {
    size_t begin = 0;
    size_t end = 0;

    Letters of(LetterSpan letters) const { return {letters.data() + begin, letters.data() + end}; }
};

using Ranges = std::vector<Range>;

class Pattern {
    Q_DECLARE_TR_FUNCTIONS(lab::tokenizing::Pattern)

public:
    /// In the dialect of tokenizer.json. Throws an Error if it isn't understood.
    explicit Pattern(const QString& expression);
    /// {"String": …} or {"Regex": …}.
    static Pattern read(const JsonValue& json);

    Ranges find(LetterSpan letters) const;

private:
    QRegularExpression m_expression;
};

} // namespace lab::tokenizing
