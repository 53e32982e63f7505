// The families of checkpoints that can be downloaded and run. A new one needs a file in core/checkpoints that defines
// its function, and a line here.
//
//     FAMILY(the "model_type" of its config.json, the prefixes that its tensors' names may have, its function)
//
// Each file that includes this list first defines FAMILY, to take the part of the lines that it needs.

FAMILY("gpt2", "transformer.", gpt2Family)
FAMILY("bert", "bert.", bertFamily)
FAMILY("distilbert", "distilbert.", distilBertFamily)
FAMILY("roberta", "roberta.", robertaFamily)
FAMILY("xlm-roberta", "roberta.", xlmRobertaFamily)
FAMILY("modernbert", "model.", modernBertFamily)
FAMILY("gpt_neox", "gpt_neox.", gptNeoxFamily)
FAMILY("llama", "model.", llamaFamily)
FAMILY("mistral", "model.", mistralFamily)
FAMILY("qwen2", "model.", qwen2Family)
FAMILY("qwen3", "model.", qwen3Family)
FAMILY("gemma3_text", "model.", gemma3TextFamily)
FAMILY("gemma3", "language_model.model.|model.language_model.|language_model.", gemma3Family)
FAMILY("t5", "transformer.", t5Family)

#undef FAMILY
