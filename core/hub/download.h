// Fetching a model from the Hugging Face hub into the cache.
#pragma once

#include "core/base/job.h"
#include "core/hub/cache.h"
#include "core/hub/patience.h"

namespace lab {

/// Fetches whatever the cache lacks of a model's config, tokenizer and safetensors weights. An empty revision means
/// "main". Blocks, on any thread. Throws an Error or Cancelled, and the next call goes on from where this one stopped.
CachedModel downloadModel(const QString& name, const QString& revision, const Job& job);
CachedModel downloadModel(const QString& name, const QString& revision, const Job& job, const hub::Patience& patience);

} // namespace lab
