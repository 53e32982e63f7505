// Opens a pretrained model from a folder, or by name from the Hugging Face cache. It never downloads.
#pragma once

#include "core/engine/model.h"

namespace lab {

/// Whether the model is a name that has to be downloaded before it can be opened.
bool needsDownload(const Scene& scene);

/// Checks every tensor's shape, and leaves the weights to be read when they are first needed. A model that is open
/// already is shared. Where `revision` isn't in the cache, the cached one is used.
ModelPtr openCheckpoint(const QString& model, const QString& revision = {});

} // namespace lab
