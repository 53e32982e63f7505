// The tokenizer that comes with a pretrained model.
#pragma once

#include "core/tokenizers/tokenizer.h"

#include <memory>

namespace lab {

/// Reads tokenizer.json, or else BERT's vocab.txt, and the settings beside it. Throws an Error that names the file if
/// it is missing, is damaged or asks for something unsupported. The tokenizer may be used by several threads at once.
std::shared_ptr<const Tokenizer> loadTokenizer(const QString& folder);

} // namespace lab
