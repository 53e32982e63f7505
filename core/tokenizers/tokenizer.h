// Tokens, and what every tokenizer can do.
#pragma once

#include <QCoreApplication>
#include <QList>
#include <QString>

namespace lab {

/// The id of a word that the classroom vocabulary lacks.
constexpr int unknownId = -1;

struct Token {
    int id = unknownId;
    QString text;
    int begin = 0; ///< where it came from, in UTF-16 units of the text; empty for a token that was added
    int end = 0;
    int type = 0;       ///< 1 in the second sentence of a pair
    bool added = false; ///< put in by the tokenizer or by a chat's format, or generated
    bool inSystemTurn = false;

    bool operator==(const Token&) const = default;
};

using Tokens = QList<Token>;

class Tokenizer {
    Q_DECLARE_TR_FUNCTIONS(lab::Tokenizer)

public:
    Tokenizer() = default;
    Q_DISABLE_COPY_MOVE(Tokenizer)
    virtual ~Tokenizer() = default;

    /// May stop once it has more than `limit` tokens, so that a huge text is refused quickly.
    virtual Tokens encode(const QString& text, int limit) const = 0;
    /// Two texts in the model's template, such as [CLS] A [SEP] B [SEP]. The places of B's tokens count in `second`.
    /// Throws an Error if the tokenizer has no template.
    virtual Tokens encodePair(const QString& first, const QString& second, int limit) const;
    /// Without the tokens of the template.
    virtual Tokens encodeBare(const QString& text, int limit) const;

    /// One token as it is shown.
    virtual QString textOf(int id) const = 0;
    /// By its spelling in the vocabulary, such as "[MASK]"; unknownId if there is none.
    virtual int idOf(const QString& piece) const = 0;
    /// The token that stands for a word to be guessed; unknownId if there is none.
    virtual int maskId() const { return unknownId; }
    /// Readable text, with the characters that tokens split put together again.
    virtual QString decode(const QList<int>& ids) const;
};

} // namespace lab
