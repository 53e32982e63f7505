// The files that make up a model, and the little that must be read from them to know what to fetch.
#pragma once

#include "core/base/error.h"

#include <QStringList>

namespace lab {
class JsonValue;
}

namespace lab::hub {

inline constexpr const char* configFile = "config.json";
inline constexpr const char* generationFile = "generation_config.json";
inline constexpr const char* adapterFile = "adapter_config.json";
inline constexpr const char* tokenizerFile = "tokenizer.json";
inline constexpr const char* vocabularyFile = "vocab.txt";
inline constexpr const char* weightsFile = "model.safetensors";
inline constexpr const char* indexFile = "model.safetensors.index.json";

/// The families that the program can run, by the "model_type" of their config.json.
QStringList listOfModelTypes();
/// The place of a config's type in that list. Throws an Error that lists them if it has none.
qsizetype modelTypeIn(const JsonValue& config);
/// For a folder that has that file, and no whole model.
Error adapterRefusal();
/// The files that an index names, sorted, each once. Throws an Error if there are none, or if one isn't safe.
QStringList shardsIn(const QString& indexPath);

} // namespace lab::hub
