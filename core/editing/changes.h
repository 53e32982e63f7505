// The rules for changing a scene: what stays, what is dropped, and what the user is told.
#pragma once

#include "core/explanation/sheet.h"

namespace lab {

/// A changed scene. Every function here throws an Error, and so changes nothing, if the result would be invalid.
struct Change {
    PlanPtr plan;
    QStringList notices;
};

Change withScene(const Plan& plan, const Scene& scene);

/// Adds edits, and removes the earlier ones that they leave nothing of. Setting a mask or the scale back to what
/// it was leaves no edit behind, and nor does inverting twice.
Change withEdits(const Plan& plan, const QList<Edit>& edits);
Change withoutEdit(const Plan& plan, int index);
Change withoutEdits(const Plan& plan);

/// Replaces all the edits of a mask by one pattern, or by nothing, which leaves the model's own mask.
Change withMask(const Plan& plan, const MatrixId& mask, const std::optional<Edit>& pattern);

/// Weights, scales and patterns stay; edits that name a token at or after the first changed one are dropped.
Change withText(const Plan& plan, const QString& text, const QString& secondText);
/// The same goes for a chat that is switched on or off, or gets another system turn.
Change withChat(const Plan& plan, bool chat, const QString& system);
/// For a model that the user has just chosen. It says why if the model has a template that can't be used.
Change withChatIfItCan(Change change);
/// For a copy of the plan's scene with another text, second text, compared text, start token or chat.
Change withTextOf(const Plan& plan, Scene scene);
/// Adds a predicted token after the text, or puts it in the place of the [MASK] of that row of logits.
Change withToken(const Plan& plan, int id, int row = 0);
Change withoutGenerated(const Plan& plan);
/// Drops what no longer fits the sizes, and says when the trained weights are discarded.
Change withSettings(const Plan& plan, const Settings& settings);
/// The scene for another model, which drops all edits and starting values.
Scene forModel(Scene scene, const QString& model, QStringList& notices);

/// Removes the edits that switch these heads off; other heads that they covered stay off.
Change withSwitchedOn(const Plan& plan, const MatrixId& outputs);

} // namespace lab
