// The first stage of a pretrained tokenizer, which rewrites the text: case, accents, spaces.
#pragma once

#include "core/tokenizers/letters.h"

#include <functional>

namespace lab {
class JsonValue;
}

namespace lab::tokenizing {

using Normalizer = std::function<Letters(const Letters&)>;

/// One step, not a Sequence. Throws an Error that names a kind it doesn't know.
Normalizer readNormalizer(const JsonValue& json);

} // namespace lab::tokenizing
