#include "core/checkpoints/known_models.h"

#include "core/base/text.h"

namespace lab {

QList<KnownModel> knownModels()
{
    return {{"distilbert/distilgpt2", 353, tr("predicts the next token; a smaller GPT-2")},
            {"openai-community/gpt2", 548, tr("predicts the next token")},
            {"google-bert/bert-base-uncased", 440, tr("fills in a [MASK], reading both ways")},
            {"distilbert/distilbert-base-uncased", 268, tr("fills in a [MASK]; a smaller BERT")},
            {miniLmModel, 133, tr("a small BERT that tells a word’s senses apart")},
            {"google-t5/t5-small", 242, tr("begin with “translate English to German:”")},
            {"google/flan-t5-small", 308, tr("a T5 that follows instructions")},
            {"HuggingFaceTB/SmolLM2-135M-Instruct", 269, tr("a small Llama, with rotary positions")}};
}

} // namespace lab
