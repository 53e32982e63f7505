// Chats against transformers' apply_chat_template, and what a scene does with one.
#include "core/base/file.h"
#include "core/base/json.h"
#include "tests/support/checkpoints.h"

using namespace lab;
using namespace lab::test;

namespace {

Scene chatWith(const TinyModel& model, const QString& text = "the cat sat")
{
    Scene scene = model.scene(text);
    scene.chat = true;
    return scene;
}

QString textOf(const Plan& plan, const std::function<bool(const Token&)>& wanted)
{
    QString text;
    for (const Token& token : plan.first)
        text += wanted(token) ? token.text : QString();
    return text;
}

} // namespace

class ChatTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyFormatGivesTheTokensOfTransformers()
    {
        const std::vector<JsonValue> formats = readJsonFile(SOURCE_DIR "/tests/fixtures/chat.json").items();
        QCOMPARE(formats.size(), 11U);
        for (const JsonValue& format : formats) {
            const TinyModel model("llama", format["base"].toString());
            model.configure("'max_position_embeddings': 400");
            writeFile(model.file("tokenizer_config.json"),
                      jsonText(QJsonObject{{"tokenizer_class", "PreTrainedTokenizerFast"},
                                           {"bos_token", "<s>"},
                                           {"chat_template", format["template"].raw()}}));
            const ModelPtr opened = prepare(model.scene(""))->model;
            for (const JsonValue& one : format["cases"].items()) {
                QJsonArray ids;
                for (const Token& token :
                     opened->chat.encode(one["system"].toString(), one["text"].toString(), *opened->tokenizer, 400))
                    ids << token.id;
                QVERIFY2(ids == one["ids"].raw().toArray(),
                         qUtf8Printable(format["name"].toString() + ": " + one["text"].toString()));
            }
        }
    }

    void whatTheFormatAddsIsMarked()
    {
        const TinyModel model("llama");
        model.makeItChat();
        const PlanPtr plan = prepare(chatWith(model));
        QCOMPARE(textOf(*plan, [](const Token& token) { return !token.added; }), "the cat sat");
        QCOMPARE(textOf(*plan, &Token::inSystemTurn), "<|im_start|>system\nYou are a helpful assistant.<|im_end|>\n");
        for (const Token& token : plan->first)
            QCOMPARE(plan->scene.text.sliced(token.begin, token.end - token.begin), token.added ? "" : token.text);
        QVERIFY(std::ranges::all_of(prepare(chatWith(model, ""))->first, &Token::added));
    }

    void theTemplatesOwnFileComesFirst()
    {
        const TinyModel model("llama");
        model.configure("'max_position_embeddings': 200");
        writeFile(
            model.file("tokenizer_config.json"),
            R"({"chat_template": [{"name": "tool_use", "template": "[INST]"}, {"name": "default", "template": "<start_of_turn>"}]})");
        QVERIFY(textOf(*prepare(chatWith(model)), &Token::added).startsWith("<start_of_turn>user"));
        model.makeItChat();
        QVERIFY(textOf(*prepare(chatWith(model)), &Token::added).startsWith("<|im_start|>system"));
    }

    void aTemplateSavedOnWindowsMeansTheSame()
    {
        const TinyModel model("llama");
        model.makeItChat();
        writeFile(model.file("chat_template.jinja"), "\xef\xbb\xbf{{ '<|im_start|>assistant\r\n<think>\r\n' }}\r\n");
        QVERIFY(textOf(*prepare(chatWith(model)), &Token::added).endsWith("assistant\n<think>\n"));
    }

    void aTemplateThatFitsNoFormatIsNamed()
    {
        const TinyModel model("llama");
        VERIFY_CONTAINS(errorOf([&] { prepare(chatWith(model)); }), "has no chat template");
        VERIFY_CONTAINS(errorOf([&] { prepare({.chat = true}); }), "has no chat template");
        for (const auto& [marker, more] : {std::pair<QByteArray, QByteArray>{"<|user|>", ""},
                                           {"<<SYS>>", "[INST] "},
                                           {"<|im_sep|>", "<|im_start|>"}}) {
            writeFile(model.file("chat_template.jinja"), "{{ '" + marker + more + "' }}");
            VERIFY_CONTAINS(errorOf([&] { prepare(chatWith(model)); }),
                            "chat_template.jinja, which writes “" + marker + "”, is none of");
            const Change opened = withChatIfItCan({prepare(model.scene())});
            QVERIFY(!opened.plan->scene.chat);
            VERIFY_CONTAINS(opened.notices.join(u' '), marker);
        }
    }

    void aSceneKeepsItsChatAndOneWithoutTheKeyHasNone()
    {
        const TinyModel model("llama");
        model.makeItChat();
        Scene scene = chatWith(model);
        scene.system = "";
        scene.view.systemTurn = true;
        QVERIFY(parseScene(sceneText(scene)) == scene);
        QVERIFY(!sceneText(model.scene()).contains("chat") && !sceneText(model.scene()).contains("system"));
        QVERIFY(!prepare(parseScene(sceneText(model.scene())))->scene.chat);
    }

    void switchingItDropsWhatNamedOtherTokens()
    {
        const TinyModel model("llama");
        model.makeItChat();
        Scene scene = model.scene();
        scene.generated = {7};
        scene.edits = {Edit::ofCell({parseName("mask"), 2, 1}, 0), {.at = parseName("scale"), .value = 2}};
        const Change change = withChat(*prepare(scene), true, scene.system);
        QVERIFY(change.plan->scene.generated.isEmpty() && change.plan->scene.edits == scene.edits.mid(1));
        QCOMPARE(change.notices.size(), 2);
    }
};

TEST_SUITE(ChatTest)
#include "chat_test.moc"
