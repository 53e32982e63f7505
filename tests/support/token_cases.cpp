#include "tests/support/token_cases.h"

#include "core/base/json.h"

#include <QCryptographicHash>

namespace lab::test {
namespace {

std::vector<JsonValue> rowsOf(const QString& fixture)
{
    return readJsonFile(tokenizerFixture(fixture)).items();
}

} // namespace

QString tokenizerFixture(const QString& name)
{
    return SOURCE_DIR "/tests/fixtures/tokenizers/" + name;
}

QList<int> idsOf(const Tokens& tokens)
{
    QList<int> ids;
    for (const Token& token : tokens)
        ids << token.id;
    return ids;
}

QStringList textsOf(const Tokens& tokens)
{
    QStringList texts;
    for (const Token& token : tokens)
        texts << token.text;
    return texts;
}

QString digestOf(const QString& text)
{
    return QString::fromLatin1(QCryptographicHash::hash(text.toUtf8(), QCryptographicHash::Sha256).toHex().first(8));
}

TokenResults resultsOf(const Tokenizer& tokenizer)
{
    TokenResults results;
    for (const JsonValue& row : rowsOf("texts.json")) {
        const QStringList texts = row.toStrings();
        const Tokens tokens = texts.size() == 1 ? tokenizer.encode(texts[0], INT_MAX)
                                                : tokenizer.encodePair(texts[0], texts[1], INT_MAX);
        QStringList ids;
        QString places;
        for (const Token& token : tokens) {
            ids << num(token.id);
            places += QString("%1 %2 %3 %4;").arg(num(token.begin), num(token.end), num(token.type), num(token.added));
        }
        results.ids << ids.join(u' ');
        results.places << digestOf(places);
    }
    return results;
}

QStringList differencesFrom(const QString& fixture, const Tokenizer& tokenizer)
{
    const std::vector<JsonValue> texts = rowsOf("texts.json");
    const std::vector<JsonValue> rows = rowsOf(fixture);
    if (rows.size() != texts.size())
        return {fixture + " is out of date"};
    const TokenResults results = resultsOf(tokenizer);
    QStringList differences;
    for (int at = 0; at < std::ssize(rows); ++at) {
        const QStringList expected = rows[at].toStrings();
        const QString text = QString::fromUtf8(jsonText(texts[at].raw()));
        if (results.ids[at] != expected[0])
            differences << text + " gives " + results.ids[at] + ", not " + expected[0];
        else if (results.places[at] != expected[1])
            differences << text + " has other places";
    }
    return differences;
}

} // namespace lab::test
