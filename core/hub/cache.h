// Finding a model in the Hugging Face cache, which this program shares with the Python libraries.
#pragma once

#include <QString>

#include <optional>

namespace lab {

struct CachedModel {
    QString folder;   ///< the snapshot
    QString revision; ///< its commit, 40 hex digits
};

/// Whether this can name a repository on the hub, as "gpt2" and "google/flan-t5-small" can.
bool isModelName(const QString& name);

/// A snapshot with config.json, all its safetensors weights and a tokenizer. An empty revision means "main". Never
/// uses the network. Throws an Error if the name or the revision isn't valid.
std::optional<CachedModel> findInCache(const QString& name, const QString& revision = {});

/// Follows HF_HUB_CACHE and HF_HOME. The folder may not exist yet.
QString cacheRoot();

} // namespace lab
