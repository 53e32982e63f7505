// The second stage of a pretrained tokenizer, which cuts the text into words that no token may cross.
#pragma once

#include "core/tokenizers/letters.h"

#include <functional>

namespace lab {
class JsonValue;
}

namespace lab::tokenizing {

using Words = std::vector<Letters>;
/// Is given no empty text, and gives no empty word.
using PreTokenizer = std::function<Words(const Letters&)>;

/// One step, not a Sequence. Throws an Error that names a kind it doesn't know.
PreTokenizer readPreTokenizer(const JsonValue& json);

} // namespace lab::tokenizing
