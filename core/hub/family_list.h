// The families of checkpoints that can be downloaded and run. A new one needs a file in core/checkpoints that defines
// its function, and a line here.
//
//     FAMILY(the "model_type" of its config.json, the prefix that its tensors' names may have, its function)
//
// Each file that includes this list first defines FAMILY, to take the part of the lines that it needs.

FAMILY("gpt2", "transformer.", gpt2Family)
FAMILY("bert", "bert.", bertFamily)
FAMILY("distilbert", "distilbert.", distilBertFamily)
FAMILY("llama", "model.", llamaFamily)
FAMILY("t5", "transformer.", t5Family)

#undef FAMILY
