// Attention that was saved from any model, as given numbers.
#pragma once

#include "core/scene/scene.h"
#include "core/tables/table_file.h"

namespace lab {

/// Whether a file's name ends in .npy or .safetensors.
bool isAttentionPath(const QString& path);
/// Given numbers with the file's name as their title. The errors name the file.
Scene loadAttention(const QString& path);

/// Makes the matrices the scene's shares, one for each head, in place of any that it had. Several are shown on the
/// Heads page.
void supplyShares(Scene& scene, TableStack stack);

/// Names the columns of given numbers, and their rows too if there are as many. Where there aren't, the list may go on
/// with the rows. Throws an Error if it has another length.
void supplyLabels(Scene& scene, const QStringList& labels);

} // namespace lab
