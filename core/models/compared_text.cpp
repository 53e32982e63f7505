#include "core/models/compared_text.h"

#include "core/base/error.h"
#include "core/explanation/words.h"
#include "core/models/prepare.h"
#include "core/tokenizers/word_tokenizer.h"

namespace lab {
namespace {

QString tokensInWords(const Plan& plan, Span tokens)
{
    constexpr int mostNamed = 3;
    QStringList pieces;
    for (const Token& token : plan.first.mid(tokens.first, std::min(tokens.count, mostNamed)))
        pieces << inQuotes(labelOf(token, plan.scene.text));
    return pieces.isEmpty() ? tr("nothing")
                            : pieces.join(u' ')
            + (tokens.count > mostNamed ? u' ' + tr("and %n more", nullptr, tokens.count - mostNamed) : QString());
}

} // namespace

Span differingTokens(const Tokens& a, const Tokens& b)
{
    const auto start = static_cast<int>(std::ranges::mismatch(a, b, sameWord).in1 - a.begin());
    const auto end = std::mismatch(a.rbegin(), a.rend() - start, b.rbegin(), b.rend() - start, sameWord).first;
    return {start, static_cast<int>(a.rend() - end) - start};
}

QString whereTheyPart(const Plan& plan, const Plan& compared)
{
    const Span own = differingTokens(plan.first, compared.first);
    const Span other = differingTokens(compared.first, plan.first);
    if (own.count == 0 && other.count == 0)
        return tr("They have the same tokens; change a word of one.");
    return tr("They differ from position %1, where the text has %2 and the compared text %3.")
        .arg(num(own.first), tokensInWords(plan, own), tokensInWords(compared, other));
}

PlanPtr prepareCompared(const Plan& plan)
{
    if (plan.scene.comparedText.isEmpty())
        throw Error(tr("A patch takes its numbers from a compared text, and this scene has none."));
    Scene scene = plan.scene;
    scene.text = std::exchange(scene.comparedText, {});
    scene.edits.clear();
    PlanPtr compared = within(tr("the compared text"), [&] { return prepare(scene, &plan); });
    if (compared->first.size() != plan.first.size())
        throw Error(tr("The text has %n token(s) and the compared text %1, but both need as many: try another word.",
                       nullptr, plan.first.size())
                        .arg(compared->first.size())
                    + u' ' + whereTheyPart(plan, *compared));
    if (compared->predicted.size() != plan.predicted.size() || compared->lacksMask() != plan.lacksMask())
        throw Error(tr("Both texts need %1 equally often.").arg(plan.model->maskText()) + u' '
                    + whereTheyPart(plan, *compared));
    return compared;
}

} // namespace lab
