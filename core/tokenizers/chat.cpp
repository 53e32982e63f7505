#include "core/tokenizers/chat.h"

#include "core/base/file.h"
#include "core/base/limits.h"
#include "core/tokenizers/tokenizer_settings.h"

#include <QDir>
#include <QRegularExpression>

namespace lab {

/// What goes around the system's text and the user's. After it, the assistant speaks.
struct TurnFormat {
    const char* marker; ///< a regular expression that only templates of this format match
    const char* beforeSystem;
    const char* afterSystem;
    const char* beforeText;
    const char* afterText;
    bool trimsSystem = false;
    bool trimsText = false;
};

namespace {

// The first that matches counts. A format with no texts is a relative that writes its turns in another way.
// clang-format off
constexpr auto turnFormats = std::to_array<TurnFormat>({
    // ChatML, also for models that always think first
    {R"(<\|im_sep\|>|<\|im_middle\|>|## Metadata)", nullptr, nullptr, nullptr, nullptr},
    {R"(^(?!.*enable_thinking).*<\|im_start\|>assistant(\\n|\s+)<think>)",
     "<|im_start|>system\n", "<|im_end|>\n", "<|im_start|>user\n", "<|im_end|>\n<|im_start|>assistant\n<think>\n"},
    {R"(<\|im_start\|>)",
     "<|im_start|>system\n", "<|im_end|>\n", "<|im_start|>user\n", "<|im_end|>\n<|im_start|>assistant\n"},

    // Llama 3.1 and later write a date. It is the one that they fall back on, so that a scene is the same on any day.
    {R"(^(?=.*<\|start_header_id\|>).*Cutting Knowledge Date)",
     "<|start_header_id|>system<|end_header_id|>\n\nCutting Knowledge Date: December 2023\nToday Date: 26 Jul 2024\n\n",
     "<|eot_id|>", "<|start_header_id|>user<|end_header_id|>\n\n",
     "<|eot_id|><|start_header_id|>assistant<|end_header_id|>\n\n", true, true},
    {R"(<\|start_header_id\|>)",
     "<|start_header_id|>system<|end_header_id|>\n\n", "<|eot_id|>", "<|start_header_id|>user<|end_header_id|>\n\n",
     "<|eot_id|><|start_header_id|>assistant<|end_header_id|>\n\n", true, true},

    // Gemma has no turn for the system, and puts its text before the user's.
    {"<start_of_turn>", "<start_of_turn>user\n", "\n\n", "", "<end_of_turn>\n<start_of_turn>model\n", false, true},

    // Mistral's versions differ in their spaces, and the older ones do as Gemma does.
    {"<<SYS>>", nullptr, nullptr, nullptr, nullptr},
    {R"(\[SYSTEM_PROMPT\] )", "[SYSTEM_PROMPT] ", "[/SYSTEM_PROMPT]", "[INST] ", "[/INST]"},
    {R"(\[SYSTEM_PROMPT\])", "[SYSTEM_PROMPT]", "[/SYSTEM_PROMPT]", "[INST]", "[/INST]"},
    {R"(['"] \[INST\] )", " [INST] ", "\n\n", "", " [/INST]"},
    {R"(['"] \[/INST\])", "[INST] ", "\n\n", "", " [/INST]"},
    {R"(\[INST\] )", "[INST] ", "\n\n", "", "[/INST]"},
    {R"(\[INST\])", "[INST]", "\n\n", "", "[/INST]"},
});
// clang-format on

const TurnFormat* formatOf(const QString& program)
{
    for (const TurnFormat& format : turnFormats) {
        if (program.contains(QRegularExpression(format.marker, QRegularExpression::DotMatchesEverythingOption)))
            return format.beforeSystem ? &format : nullptr;
    }
    return nullptr;
}

/// It is one text, or a list of named ones.
QString programIn(const QJsonValue& json)
{
    for (const auto& item : json.toArray()) {
        if (const QJsonObject named = item.toObject(); named["name"] == "default")
            return named["template"].toString();
    }
    return json.toString();
}

} // namespace

ChatTemplate ChatTemplate::ofFolder(const QString& folder)
{
    using tokenizing::TokenizerSettings;
    const auto settings = TokenizerSettings::ofFolder(folder, tokenizing::TokenizerClass::Generic);
    const bool ownFile = QDir(folder).exists(file);
    const QString source = ownFile ? file : TokenizerSettings::file;
    const QString program = within(source, [&] {
        return ownFile ? QString::fromUtf8(readFile(QDir(folder).filePath(file), limits::sceneBytes))
                       : programIn(settings.config["chat_template"].raw());
    });
    if (program.isEmpty())
        return {};

    static const QRegularExpression marker(R"(<[|｜<][^\s<>]{1,30}>>?|\[[A-Z_]{3,30}\])");
    ChatTemplate chat;
    chat.m_source = source;
    chat.m_marker = marker.match(program).captured();
    chat.m_start = settings.roles.value("bos_token");
    if (!program.contains("bos_token") && !program.contains(chat.m_start + "<|start_header_id|>"))
        chat.m_start.clear();
    chat.m_format = formatOf(program);
    return chat;
}

QString ChatTemplate::whyUnusable() const
{
    if (!exists())
        return tr("This model has no chat template, so its text can’t be a chat.");
    return tr("The chat template in %1%2 is none of ChatML, Llama 3, Gemma and Mistral. Type the turns into the text, "
              "with their markers.")
        .arg(m_source, m_marker.isEmpty() ? QString() : tr(", which writes %1,").arg(inQuotes(m_marker)));
}

Tokens ChatTemplate::encode(const QString& system, const QString& text, const Tokenizer& tokenizer, int limit) const
{
    if (!m_format)
        throw Error(whyUnusable());
    const TurnFormat& format = *m_format;
    const QString systemTurn
        = m_start + format.beforeSystem + (format.trimsSystem ? system.trimmed() : system) + format.afterSystem;
    const QString before = systemTurn + format.beforeText;
    const QString own = format.trimsText ? text.trimmed() : text;
    const auto first = static_cast<int>(before.size());
    const auto end = static_cast<int>(first + own.size());
    const auto placeInText = [&, skipped = static_cast<int>(text.indexOf(own))](int place) {
        return skipped + std::clamp(place, first, end) - first;
    };

    // The turns are cut as one text, since a token may span two of them.
    Tokens tokens = tokenizer.encodeBare(before + own + format.afterText, limit);
    for (Token& token : tokens) {
        const int last = std::max(token.end - 1, token.begin); // a token's place may be empty
        token.added = last < first || token.begin >= end || own.isEmpty();
        token.inSystemTurn = last < systemTurn.size();
        token.begin = token.added ? 0 : placeInText(token.begin);
        token.end = token.added ? 0 : placeInText(token.end);
    }
    return tokens;
}

} // namespace lab
