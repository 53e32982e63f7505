// The two tokens or labels that a question is about, and the difference of their logits.
#pragma once

#include "core/engine/trace.h"

namespace lab {

/// The one token that a text is, that is spelt so in the vocabulary or on screen, or that "<id 262>" names; for a
/// classifier, that label. Throws an Error if there is none.
int tokenNamed(const Plan& plan, const QString& text);
/// What `tokenNamed` reads as this token: its text, if that will do.
QString nameOfToken(const Plan& plan, int id);
/// The token that was probably meant by a word that is several tokens, or that lacks its leading space.
std::optional<int> correctionOf(const Plan& plan, const QString& text);
/// The same, but what is no token at all is refused, with that as advice.
std::optional<int> checkedCorrectionOf(const Plan& plan, const QString& text);
/// The same as a notice, or none if the token is right as it stands.
QStringList noticesOnToken(const Plan& plan, const QString& text);

/// A scene's target, as columns of the logits.
struct Contrast {
    int token = 0;
    std::optional<int> versus; ///< a model with one logit has none

    /// logit(token) − logit(versus), in the first row.
    double differenceIn(const Trace& trace) const;
    Target named(const Plan& plan) const;
    bool operator==(const Contrast&) const = default;
};

/// Throws an Error if the model predicts nothing.
void checkHasAnswer(const Plan& plan);
/// The same, and if the text has nothing to predict or the target doesn't fit.
void checkTarget(const Plan& plan);
/// What the target leaves out is the unedited scene's first or second choice.
Contrast contrastOf(const Trace& trace, const Job& job = {});

} // namespace lab
