// The ways to bring a table of pairs into the scene, and to take it out.
#pragma once

#include "ui/document/workspace.h"

class QMenu;

namespace lab {

QMenu* makePairsMenu(Workspace& workspace, QWidget* parent);
/// One undo step. If `pairs` throws an Error, the user is told why.
void setPairs(Workspace& workspace, const QString& label, const std::function<QList<TextPair>()>& pairs);

} // namespace lab
