// What transformers' tokenizer classes do, whatever tokenizer.json says.
#include "core/tokenizers/pipeline.h"

namespace lab::tokenizing {
namespace {

bool isOfType(const JsonValue& step, const char* type)
{
    return step["type"].toString() == type;
}

JsonValue metaspaceStep(const char* scheme, bool splits)
{
    return JsonValue(
        QJsonObject{{"type", "Metaspace"}, {"replacement", "▁"}, {"prepend_scheme", scheme}, {"split", splits}});
}

JsonValue bertNormalizerStep(const TokenizerSettings& settings)
{
    const bool lowercase = settings.flag("do_lower_case", true);
    return JsonValue(QJsonObject{{"type", "BertNormalizer"},
                                 {"handle_chinese_chars", settings.flag("tokenize_chinese_chars", true)},
                                 {"strip_accents", settings.flag("strip_accents", lowercase)},
                                 {"lowercase", lowercase}});
}

} // namespace

TextSteps stepsOfClass(TokenizerClass kind, const TokenizerSettings& settings, TextSteps ofFile)
{
    const auto plain = [](const char* type) { return JsonValue(QJsonObject{{"type", type}}); };
    switch (kind) {
    case TokenizerClass::Bert: return {{bertNormalizerStep(settings)}, {plain("BertPreTokenizer")}};
    case TokenizerClass::T5:
    case TokenizerClass::XlmRoberta: {
        std::erase_if(ofFile.normalizers, [](const JsonValue& step) { return !isOfType(step, "Precompiled"); });
        const bool addsSpace = kind == TokenizerClass::T5 || settings.flag("add_prefix_space", true);
        return {ofFile.normalizers, {plain("WhitespaceSplit"), metaspaceStep(addsSpace ? "always" : "never", true)}};
    }
    case TokenizerClass::Llama:
        return {{},
                {metaspaceStep(!settings.flag("add_prefix_space", true) ? "never"
                                   : settings.flag("legacy", false)     ? "always"
                                                                        : "first",
                               false)}};
    case TokenizerClass::Gpt2:
    case TokenizerClass::GptNeox:
    case TokenizerClass::Roberta:
        // The file's other steps stay. The class drops them, but SmolLM2 was trained with its file's Digits.
        for (JsonValue& step : ofFile.preTokenizers) {
            if (!isOfType(step, "ByteLevel"))
                continue;
            QJsonObject changed = step.raw().toObject();
            changed["add_prefix_space"] = settings.flag("add_prefix_space", false);
            step = JsonValue(changed, step.path());
        }
        break;
    case TokenizerClass::Generic: break;
    }
    return ofFile;
}

void useTemplatesOfClass(TokenizerClass kind, const TokenizerSettings& settings, Pipeline& pipeline)
{
    const auto idOf = [&](const char* role) {
        return within(role, [&] { return pipeline.vocabulary.require(settings.roles[role]); });
    };
    if (kind == TokenizerClass::Bert) {
        pipeline.useBertTemplates(idOf("cls_token"), idOf("sep_token"));
    } else if (kind == TokenizerClass::T5) {
        const Slot end{idOf("eos_token")};
        pipeline.single = {{Slot::firstText}, end};
        pipeline.pair = {{Slot::firstText}, end, {Slot::secondText}, end};
    } else if (kind == TokenizerClass::GptNeox) {
        pipeline.single = {{Slot::firstText}};
        pipeline.trim = Trim::Never;
    } else if (kind == TokenizerClass::XlmRoberta) {
        pipeline.useRobertaTemplates(idOf("bos_token"), idOf("eos_token"));
        pipeline.trim = Trim::Never;
    } else if (kind == TokenizerClass::Roberta) {
        pipeline.useRobertaTemplates(idOf("cls_token"), idOf("sep_token"));
        pipeline.trim = !settings.flag("trim_offsets", true) ? Trim::Never
            : settings.flag("add_prefix_space", false)       ? Trim::ExceptPrefixSpace
                                                             : Trim::Always;
    }
}

} // namespace lab::tokenizing
