#include "core/tokenizers/pretrained_tokenizer.h"

#include "core/base/error.h"
#include "core/tokenizers/pipeline.h"

#include <QDir>
#include <QSet>

namespace lab {
namespace {

using namespace tokenizing;

class PretrainedTokenizer : public Tokenizer {
public:
    explicit PretrainedTokenizer(Pipeline pipeline) : m_pipeline(std::move(pipeline))
    {
        for (const AddedToken& token : m_pipeline.added) {
            m_addedIds << token.id;
            if (token.normalized)
                m_addedAfter.add(token, normalized(lettersOf(token.content)));
            else
                m_addedBefore.add(token, lettersOf(token.content));
        }
    }

    Tokens encode(const QString& text, int limit) const override
    {
        return filled(m_pipeline.single, encodeBare(text, limit), {});
    }

    Tokens encodePair(const QString& first, const QString& second, int limit) const override
    {
        return filled(m_pipeline.pair, encodeBare(first, limit), encodeBare(second, limit));
    }

    Tokens encodeBare(const QString& text, int limit) const override
    {
        // Ever longer beginnings of a huge text are tried. Cutting it changes only the last few tokens, so a beginning
        // that is past the limit by a wide margin shows that the whole is too.
        constexpr qsizetype margin = 1024;
        const qsizetype enough = std::max<qsizetype>(limit, 0) + 1;
        Tokens tokens;
        for (qsizetype length = 8 * (enough + margin);; length *= 4) {
            tokens = cut(QStringView(text).first(std::min(length, text.size())));
            if (length >= text.size() || tokens.size() > enough + margin)
                break;
        }
        tokens.resize(std::min(tokens.size(), enough));
        for (Token& token : tokens) {
            token.text = textOf(token.id);
            if (m_pipeline.trim != Trim::Never)
                trim(token, text, &token == tokens.constData());
        }
        return tokens;
    }

    QString textOf(int id) const override { return readable(bytesOf(id)); }
    int idOf(const QString& piece) const override { return m_pipeline.vocabulary.idOf(piece); }
    int maskId() const override { return m_pipeline.maskId; }

    QString decode(const QList<int>& ids) const override
    {
        const Spelling& spelling = m_pipeline.spelling;
        const QByteArray continuation = spelling.continuation.value_or(QString()).toUtf8();
        QByteArray bytes;
        for (const int id : ids) {
            const QByteArray piece = bytesOf(id);
            if (!spelling.continuation || bytes.isEmpty() || (piece.size() == 1 && QByteArray(".,?!").contains(piece)))
                bytes += piece;
            else
                bytes += piece.startsWith(continuation) ? piece.sliced(continuation.size()) : ' ' + piece;
        }
        return readable(spelling.leadingSpace && bytes.startsWith(' ') ? bytes.sliced(1) : bytes);
    }

private:
    Letters normalized(Letters letters) const
    {
        for (const Normalizer& normalize : m_pipeline.normalizers)
            letters = normalize(letters);
        return letters;
    }

    Words wordsOf(Letters letters) const
    {
        Words words;
        words.push_back(std::move(letters));
        for (const PreTokenizer& split : m_pipeline.preTokenizers) {
            for (const Letters& word : std::exchange(words, {}))
                std::ranges::move(split(word), std::back_inserter(words));
        }
        return words;
    }

    /// The stages in their order. The tokens have ids and places, but no text yet.
    Tokens cut(QStringView text) const
    {
        Tokens tokens;
        m_addedBefore.cut(lettersOf(text), tokens, [&](Letters original) {
            m_addedAfter.cut(normalized(std::move(original)), tokens, [&](Letters stretch) {
                for (const Letters& word : wordsOf(std::move(stretch)))
                    m_pipeline.cutter(word, tokens);
            });
        });
        return tokens;
    }

    void trim(Token& token, const QString& text, bool first) const
    {
        // An added token may have taken spaces from around it.
        const bool added = m_addedIds.contains(token.id);
        const QString shown = added ? text.sliced(token.begin, token.end - token.begin) : token.text;
        const auto isKept = [&](QChar character) { return added ? !character.isSpace() : character != u' '; };
        const auto before = std::ranges::find_if(shown, isKept) - shown.begin();
        const auto after = std::ranges::find_if(shown.rbegin(), shown.rend(), isKept) - shown.rbegin();
        const bool isPrefix = before == 1 && m_pipeline.trim == Trim::ExceptPrefixSpace && (first || token.begin == 0);
        // By whole characters: a space that was put in has the place of the next one, which may be a surrogate pair.
        for (auto left = isPrefix ? 0 : before; left > 0 && token.begin < token.end; --left)
            token.begin = std::min(token.begin + (text[token.begin].isHighSurrogate() ? 2 : 1), token.end);
        for (auto left = after; left > 0 && token.begin < token.end; --left)
            token.end = std::max(token.end - (text[token.end - 1].isLowSurrogate() ? 2 : 1), token.begin);
    }

    Tokens filled(const Template& places, const Tokens& first, const Tokens& second) const
    {
        Tokens tokens;
        for (const Slot& place : places) {
            if (place.id >= 0) {
                tokens.append({.id = place.id, .text = textOf(place.id), .type = place.type, .added = true});
                continue;
            }
            for (const Token& token : place.id == Slot::firstText ? first : second)
                tokens.emplace_back(token).type = place.type;
        }
        return tokens;
    }

    QByteArray bytesOf(int id) const
    {
        const QString piece = m_pipeline.vocabulary.pieceOf(id);
        if (piece.isEmpty())
            return "<id " + QByteArray::number(id) + '>';
        const bool literal = m_pipeline.spelling.byteSymbols && m_addedIds.contains(id);
        return literal ? piece.toUtf8() : m_pipeline.spelling.bytesOf(piece);
    }

    Pipeline m_pipeline;
    AddedTokenFinder m_addedBefore; ///< the normalizers
    AddedTokenFinder m_addedAfter;
    QSet<int> m_addedIds;
};

} // namespace

std::shared_ptr<const Tokenizer> loadTokenizer(const QString& folder)
{
    const QDir files(folder);
    if (files.exists("tokenizer.json"))
        return std::make_shared<PretrainedTokenizer>(readTokenizerJson(folder));
    if (files.exists("vocab.txt"))
        return std::make_shared<PretrainedTokenizer>(readVocabTxt(folder));
    for (const char* other : {"spiece.model", "tokenizer.model", "vocab.json"}) {
        if (files.exists(other))
            throw Error(tr("tokenizer.json is missing, and a tokenizer in %1 is not supported").arg(other));
    }
    throw Error(tr("the model has no tokenizer: tokenizer.json (or vocab.txt, for BERT) is missing"));
}

} // namespace lab
