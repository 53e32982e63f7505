#include "core/explanation/whole_words.h"

#include "core/base/text.h"
#include "core/explanation/words.h"

namespace lab {
namespace {

/// For each UTF-16 unit of a text, where its word begins; −1 for white space, and for punctuation at a word's ends.
QList<int> wordStartsIn(const QString& text)
{
    QList<int> starts(text.size(), -1);
    for (int next = 0; next < text.size(); ++next) {
        int first = next;
        while (next < text.size() && !text[next].isSpace())
            ++next;
        int end = next;
        while (first < end && text[first].isPunct())
            ++first;
        while (first < end && text[end - 1].isPunct())
            --end;
        std::fill(starts.begin() + first, starts.begin() + end, first);
    }
    return starts;
}

/// Where the word begins that a token is a piece of, or −1.
int wordStartOf(const Tokens& tokens, int index, const QList<int>& starts)
{
    const Token& token = tokens[index];
    for (int at = token.begin; at < token.end && at < starts.size(); ++at) {
        if (starts[at] >= 0)
            return starts[at];
    }
    // A space is a token of its own where the vocabulary has no piece that begins with it.
    const Token next = tokens.value(index + 1);
    const bool leads = token.text == " " && !token.added && !next.text.startsWith(u' ');
    return leads && next.end > next.begin ? starts.value(next.begin, -1) : -1;
}

Word loneToken(const Plan& plan, Axis axis, int index)
{
    const QString& text = plan.tokenAt(axis, index).text;
    return {{index, 1}, text.trimmed().isEmpty() ? text : text.trimmed(), labelAt(plan, axis, index)};
}

bool areSingleTokens(const Grid& grid, const Words& rows, const Words& cols)
{
    const auto inOrder = [](const Words& words, int size) {
        return words.size() == size
            && std::ranges::is_sorted(words, {}, [](const Word& word) { return word.tokens.first; });
    };
    return inOrder(rows, grid.rows()) && inOrder(cols, grid.cols());
}

template <class Merge>
Grid mergedByWords(const Words& rows, const Words& cols, const Merge& merge)
{
    return Grid(Table(Table::NullaryExpr(
        rows.size(), cols.size(), [&](Index row, Index col) { return merge(rows[row].tokens, cols[col].tokens); })));
}

} // namespace

Words tokensAsWords(const Plan& plan, Axis tokens)
{
    Words words;
    for (int index = 0; index < tokens.size; ++index)
        words << loneToken(plan, tokens, index);
    return words;
}

Words wholeWordsOf(const Plan& plan, Axis tokens)
{
    if (plan.scene.isGiven())
        return tokensAsWords(plan, tokens);
    const bool second = tokens.kind == Axis::Second;
    const Tokens& all = second ? plan.second : plan.first;
    QString text = second ? plan.scene.secondText : plan.scene.text;
    QList<int> starts = wordStartsIn(text);

    Words words;
    int open = -1; // where the last word begins
    for (int index = 0; index < all.size(); ++index) {
        const Token& token = all[index];
        if (token.added && index > 0 && plan.architecture().readsPairs) { // a pair's second sentence follows
            text = plan.scene.secondText;
            starts = wordStartsIn(text);
        }
        const int start = token.added ? -1 : wordStartOf(all, index, starts);
        if (std::exchange(open, start) != start || start < 0)
            words << loneToken(plan, tokens, index);
        else
            ++words.last().tokens.count;
        if (start >= 0) {
            const int begin = all[words.last().tokens.first].begin;
            words.last().text = text.mid(begin, token.end - begin).trimmed();
            words.last().label = labelOf(words.last().text);
        }
    }
    return words;
}

Words withSystemTurnFolded(Words words, int count)
{
    if (count == 0)
        return words;
    words.removeIf([count](const Word& word) { return word.tokens.first < count; });
    words.prepend({{0, count}, tr("system turn"), tr("system turn…")});
    return words;
}

int wordWith(const Words& words, int token)
{
    const auto after = std::ranges::upper_bound(words, token, {}, [](const Word& word) { return word.tokens.first; });
    return static_cast<int>(after - words.begin()) - 1;
}

QStringList uniqueLabelsOf(const Words& words)
{
    QHash<QString, int> counts;
    for (const Word& word : words)
        ++counts[word.label];
    QStringList labels;
    for (const Word& word : words)
        labels << (counts[word.label] > 1 ? word.label + " (" + num(word.tokens.first) + u')' : word.label);
    return labels;
}

Grid sharesByWords(const Grid& shares, const Words& rows, const Words& cols, Arithmetic arithmetic)
{
    if (areSingleTokens(shares, rows, cols) && !arithmetic.paper)
        return shares;
    const Grid merged = mergedByWords(rows, cols, [&](Span readers, Span sources) {
        double total = 0;
        for (int row = readers.first; row < readers.end(); ++row) {
            for (int col = sources.first; col < sources.end(); ++col)
                total += shares.rough(row, col);
        }
        return arithmetic.carried(total / readers.count);
    });
    // Exact shares have the digits of a float, and no more.
    return arithmetic.paper ? merged : Grid(std::make_shared<const Matrix>(merged.roughTable().cast<float>()));
}

Grid anyByWords(const Grid& flags, const Words& rows, const Words& cols)
{
    if (flags.isNull() || areSingleTokens(flags, rows, cols))
        return flags;
    return mergedByWords(rows, cols, [&](Span readers, Span sources) {
        for (int row = readers.first; row < readers.end(); ++row) {
            for (int col = sources.first; col < sources.end(); ++col) {
                if (flags.rough(row, col) != 0)
                    return 1.0;
            }
        }
        return 0.0;
    });
}

} // namespace lab
