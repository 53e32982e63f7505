#include "core/checkpoints/known_models.h"

#include "core/base/text.h"

namespace lab {

QList<KnownModel> knownModels()
{
    const QString next = tr("Predict the next token");
    const QString gap = tr("Fill a gap, reading both ways");
    const QString meaning = tr("Read for meaning");
    const QString answer = tr("Answer and translate");
    return {{next, "distilbert/distilgpt2", 353, tr("a smaller GPT-2")},
            {next, "openai-community/gpt2", 548, tr("the one that most articles take apart")},
            {next, "EleutherAI/pythia-70m", 166, tr("attention and feed-forward in parallel")},
            {gap, "distilbert/distilbert-base-uncased", 268, tr("a smaller BERT")},
            {gap, "google-bert/bert-base-uncased", 440, tr("fills in a [MASK]")},
            {gap, "FacebookAI/roberta-base", 499, tr("fills in a <mask>, and minds capitals")},
            {gap, "FacebookAI/xlm-roberta-base", 1116, tr("a hundred languages")},
            {gap, "answerdotai/ModernBERT-base", 599, tr("sliding windows")},
            {meaning, miniLmModel, 133, tr("tells a word’s senses apart")},
            {meaning, "distilbert/distilbert-base-uncased-finetuned-sst-2-english", 268, tr("positive or negative?")},
            {answer, "HuggingFaceTB/SmolLM2-135M-Instruct", 269, tr("chats; a small Llama")},
            {answer, "google-t5/t5-small", 242, tr("begin with “translate English to German:”")},
            {answer, "google/flan-t5-small", 308, tr("a T5 that follows instructions")}};
}

} // namespace lab
