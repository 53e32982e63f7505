// What the files beside tokenizer.json or vocab.txt say, in the order in which transformers lets them overrule each
// other.
#pragma once

#include "core/base/json.h"
#include "core/tokenizers/added_tokens.h"

#include <QMap>

namespace lab::tokenizing {

/// A class of transformers that builds its own stages. Generic stands for all that keep those of tokenizer.json.
enum class TokenizerClass : std::uint8_t { Generic, Bert, Gpt2, Llama, T5, Roberta, XlmRoberta, GptNeox };

struct TokenizerSettings {
    static constexpr const char* file = "tokenizer_config.json";

    JsonValue config{QJsonObject()}; ///< of that file
    QString className;               ///< empty if no file names one
    TokenizerClass kind = TokenizerClass::Generic;
    QMap<QString, QString> roles;  ///< "mask_token" and the like, with the class's defaults
    std::vector<AddedToken> added; ///< in the order of their written ids
    bool listsAdded = false;       ///< `added` is from added_tokens_decoder, which comes before every other list
    std::vector<AddedToken>
        specials; ///< those with a role and the additional ones; they count where the vocabulary has them

    /// Each file is optional, and the errors name it.
    static TokenizerSettings ofFolder(const QString& folder, TokenizerClass unnamed);

    /// A setting of `config`. The error names the file.
    bool flag(const QString& key, bool absent) const;
};

} // namespace lab::tokenizing
