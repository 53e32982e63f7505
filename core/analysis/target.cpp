#include "core/analysis/target.h"

#include "core/base/error.h"
#include "core/base/ranking.h"
#include "core/editing/changes.h"
#include "core/explanation/words.h"

#include <QRegularExpression>

namespace lab {
namespace {

constexpr int mostPieces = 6;

QString withPlainSpaces(QString label)
{
    return label.replace(u'␣', u' ').replace(u'↵', u'\n');
}

std::optional<int> findToken(const Plan& plan, const QString& text)
{
    static const QRegularExpression byId(R"(^<id (\d{1,9})>\z)");
    const Tokenizer& tokenizer = *plan.model->tokenizer;
    const Tokens tokens = tokenizer.encodeBare(text, mostPieces);
    int id = tokens.size() == 1 ? tokens.first().id : tokenizer.idOf(text);
    if (id == unknownId && tokens.size() == 2 && tokens.last().text == text) // after a space that the tokenizer adds
        id = tokens.last().id;
    if (const QRegularExpressionMatch number = byId.match(text.trimmed()); id == unknownId && number.hasMatch())
        id = number.captured(1).toInt();
    if (id == unknownId && withPlainSpaces(text) != text)
        return findToken(plan, withPlainSpaces(text));
    return Span{0, plan.architecture().vocabulary}.contains(id) ? std::optional(id) : std::nullopt;
}

std::optional<int> namedIfAny(const Plan& plan, const QString& text)
{
    return text.isEmpty() ? std::nullopt : std::optional(tokenNamed(plan, text));
}

QString suggestionOf(const Plan& plan, int id)
{
    return tr("Did you mean %1?").arg(inQuotes(plan.model->outcomeText(id)));
}

} // namespace

int tokenNamed(const Plan& plan, const QString& text)
{
    if (const QStringList& classes = plan.model->classes; plan.architecture().classifies()) {
        const qsizetype label = classes.indexOf(classes.contains(text) ? text : text.trimmed());
        if (label < 0)
            throw Error(tr("%1 is not among this model’s labels: %2").arg(inQuotes(text), classes.join(", ")));
        return static_cast<int>(label);
    }
    if (const std::optional<int> id = findToken(plan, text))
        return *id;
    const Tokens tokens = plan.model->tokenizer->encodeBare(withPlainSpaces(text), mostPieces);
    if (tokens.size() <= 1)
        throw Error(tr("%1 is not in this model’s vocabulary.").arg(inQuotes(text)));
    QStringList pieces;
    for (const Token& token : tokens.mid(0, mostPieces))
        pieces << inQuotes(labelOf(token.text));
    throw Error(tr("%1 is not one token in this model: it is cut into %2.")
                    .arg(inQuotes(text), pieces.join(", ") + (tokens.size() > mostPieces ? ", …" : "")));
}

QString nameOfToken(const Plan& plan, int id)
{
    const QString text = plan.model->outcomeText(id);
    return plan.architecture().classifies() || findToken(plan, text) == id ? text : "<id " + num(id) + u'>';
}

std::optional<int> correctionOf(const Plan& plan, const QString& text)
{
    const QString word = withPlainSpaces(text).trimmed();
    if (plan.architecture().classifies() || word.isEmpty())
        return std::nullopt;
    // A next token goes on from the last one, and a [MASK] stands where it was typed.
    const QString before = plan.fillsMasks()
        ? plan.scene.text.section(plan.model->maskText(), 0, 0)
        : plan.tokensOf(plan.predictingStack()).value(plan.predicted.value(0)).text;
    const bool followsWord = plan.fillsMasks() ? before.endsWith(u' ') : !before.isEmpty() && !before.back().isSpace();
    const bool needsSpace = followsWord && word.front().isLetterOrNumber();
    const std::optional<int> typed = findToken(plan, text);
    if (typed && !needsSpace)
        return std::nullopt;
    for (const Token& token : plan.model->tokenizer->encodeBare(needsSpace ? u' ' + word : word, mostPieces)) {
        if (token.text.trimmed().isEmpty())
            continue;
        // One that is a token as it stands is corrected only by its space.
        return token.id != typed && (!typed || token.text == u' ' + word) ? std::optional(token.id) : std::nullopt;
    }
    return std::nullopt;
}

std::optional<int> checkedCorrectionOf(const Plan& plan, const QString& text)
{
    const std::optional<int> meant = correctionOf(plan, text);
    if (const QString failure = failureOf([&] { tokenNamed(plan, text); }); meant && !failure.isEmpty())
        throw Error(failure + u' ' + suggestionOf(plan, *meant));
    return meant;
}

QStringList noticesOnToken(const Plan& plan, const QString& text)
{
    const std::optional<int> meant = checkedCorrectionOf(plan, text);
    if (!meant)
        return {};
    return {tr("%1 has no leading space, and is taken as it stands.").arg(inQuotes(text)) + u' '
            + suggestionOf(plan, *meant)};
}

double Contrast::differenceIn(const Trace& trace) const
{
    const MatrixId id{Stage::Logits};
    const MatrixPtr logits = trace.fetch(id).at(id);
    return static_cast<double>((*logits)(0, token)) - (versus ? (*logits)(0, *versus) : 0);
}

Target Contrast::named(const Plan& plan) const
{
    return {nameOfToken(plan, token), versus ? nameOfToken(plan, *versus) : QString()};
}

void checkHasAnswer(const Plan& plan)
{
    if (plan.architecture().prediction == Prediction::None)
        throw Error(tr("This scene makes no prediction to ask about. Use a language model or a classifier, such as "
                       "openai-community/gpt2."));
}

void checkTarget(const Plan& plan)
{
    checkHasAnswer(plan);
    if (plan.predicted.isEmpty())
        throw Error(tr("The text has no tokens, so there is no prediction."));
    if (plan.lacksMask())
        throw Error(maskAdvice(*plan.model));
    const std::optional<int> token = namedIfAny(plan, plan.scene.target.token);
    if (const std::optional<int> versus = namedIfAny(plan, plan.scene.target.versus); versus && versus == token)
        throw Error(tr("%1 stands on both sides, so the difference is always 0. Choose another for one of them.")
                        .arg(inQuotes(labelOf(plan.model->outcomeText(*versus)))));
    if (plan.architecture().outcomes() == 1 && !plan.scene.target.versus.isEmpty())
        throw Error(tr("This model has one logit, so there is none to set against it."));
}

Contrast contrastOf(const Trace& trace, const Job& job)
{
    const Plan& plan = trace.plan();
    checkTarget(plan);
    std::optional<int> token = namedIfAny(plan, plan.scene.target.token);
    std::optional<int> versus = namedIfAny(plan, plan.scene.target.versus);
    if (!token || !versus) {
        const Matrix logits = Trace::evaluate(withoutEdits(plan).plan, &trace, job).matrix({Stage::Logits});
        for (const int choice : largestFirst(logits.cols(), 2, [&](int col) { return logits(0, col); })) {
            if (choice != token && choice != versus && !(token && versus))
                (token ? versus : token) = choice;
        }
    }
    return {token.value_or(0), versus};
}

} // namespace lab
