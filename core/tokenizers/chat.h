// A text as a user's turn in a chat. A model's template is a Jinja program, which is never run: its markers say which
// of the known turn formats it writes.
#pragma once

#include "core/tokenizers/tokenizer.h"

namespace lab {

struct TurnFormat;

class ChatTemplate {
    Q_DECLARE_TR_FUNCTIONS(lab::ChatTemplate)

public:
    static constexpr const char* file = "chat_template.jinja";

    ChatTemplate() = default;
    /// From that file, or else from tokenizer_config.json. Throws an Error that names the file if it is damaged.
    static ChatTemplate ofFolder(const QString& folder);

    bool exists() const { return !m_source.isEmpty(); }
    bool isUsable() const { return m_format != nullptr; }
    QString whyUnusable() const;

    /// The system's turn, the user's, and the start of the assistant's. All but the text's tokens are marked as added.
    /// Throws an Error if the template isn't usable.
    Tokens encode(const QString& system, const QString& text, const Tokenizer& tokenizer, int limit) const;

private:
    QString m_source; ///< the file that holds it
    QString m_marker; ///< its first, by which the user may know it
    QString m_start;  ///< the token that it puts before everything, if any
    const TurnFormat* m_format = nullptr;
};

} // namespace lab
