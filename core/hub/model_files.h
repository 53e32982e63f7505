// The files that make up a model, and the little that must be read from them to know what to fetch.
#pragma once

#include <QStringList>

namespace lab::hub {

inline constexpr const char* configFile = "config.json";
inline constexpr const char* tokenizerFile = "tokenizer.json";
inline constexpr const char* vocabularyFile = "vocab.txt";
inline constexpr const char* weightsFile = "model.safetensors";
inline constexpr const char* indexFile = "model.safetensors.index.json";

/// Throws an Error unless this config.json is of a family that the program can run.
void checkModelType(const QString& configPath);
/// The files that an index names, sorted, each once. Throws an Error if there are none, or if one isn't safe.
QStringList shardsIn(const QString& indexPath);

} // namespace lab::hub
