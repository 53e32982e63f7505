// The real window's memory: after many changes of model, and with a large model.
#include "core/base/file.h"
#include "core/base/json.h"
#include "core/checkpoints/known_models.h"
#include "tests/benchmarks/window_timing.h"
#include "tests/support/downloads.h"
#include "ui/files/model_loader.h"

#include <QtEndian>
#include <QtWidgets>

using namespace lab;
using namespace lab::test;

namespace {

void measureChanges()
{
    const QList<KnownModel> models = knownModels();
    Driver app;
    for (int change = 0; change < 15; ++change) {
        app.window().loader().switchTo(models[change % models.size()].name);
        app.settle();
    }
    app.window().loader().switchTo(classroomModel);
    app.settle();
    QTest::qWait(500);
    if (!app.scene().isClassroom() || app.document().history().count() != 16)
        throw Error("not every model opened");
    report("back on the classroom model after 15 changes", residentMegabytes(), 300, "MB");
}

std::map<QString, QList<qint64>> tensorsOfQwen3()
{
    std::map<QString, QList<qint64>> shapes{{"embed_tokens", {151936, 2048}}, {"norm", {2048}}};
    const std::map<QString, QList<qint64>> ofLayer{
        {"input_layernorm", {2048}},        {"post_attention_layernorm", {2048}}, {"self_attn.q_norm", {128}},
        {"self_attn.k_norm", {128}},        {"self_attn.q_proj", {2048, 2048}},   {"self_attn.k_proj", {1024, 2048}},
        {"self_attn.v_proj", {1024, 2048}}, {"self_attn.o_proj", {2048, 2048}},   {"mlp.gate_proj", {6144, 2048}},
        {"mlp.up_proj", {6144, 2048}},      {"mlp.down_proj", {2048, 6144}}};
    for (int layer = 0; layer < 28; ++layer) {
        for (const auto& [name, shape] : ofLayer)
            shapes["layers." + num(layer) + u'.' + name] = shape;
    }
    return shapes;
}

/// Random BF16 weights in the shape of Qwen3-1.7B, with another model's tokenizer.
void writeLargeModel(const QDir& folder, const QDir& tokenizer)
{
    QFile::copy(tokenizer.filePath("tokenizer.json"), folder.filePath("tokenizer.json"));
    writeFile(folder.filePath("config.json"),
              R"({"model_type": "qwen3", "hidden_size": 2048, "intermediate_size": 6144, "num_hidden_layers": 28,
                  "num_attention_heads": 16, "num_key_value_heads": 8, "tie_word_embeddings": true})");
    QJsonObject entries;
    qint64 size = 0;
    for (const auto& [name, shape] : tensorsOfQwen3()) {
        QJsonArray sides;
        std::ranges::copy(shape, std::back_inserter(sides));
        const qint64 begin = std::exchange(size, size + (2 * shape.first() * shape.value(1, 1)));
        entries["model." + name + ".weight"]
            = QJsonObject{{"dtype", "BF16"}, {"shape", sides}, {"data_offsets", QJsonArray{begin, size}}};
    }
    const QByteArray header = jsonText(entries);
    const quint64_le length(header.size());
    Random random(1, "large");
    std::vector<Eigen::bfloat16> numbers(1'000'003);
    std::ranges::generate(numbers, [&] { return Eigen::bfloat16(static_cast<float>(random.between(-0.05, 0.05))); });

    QFile file(folder.filePath("model.safetensors"));
    if (!file.open(QIODevice::WriteOnly))
        throw Error(file.errorString());
    file.write(reinterpret_cast<const char*>(&length), sizeof length);
    file.write(header);
    for (qint64 left = size; left > 0; left -= 2 * std::ssize(numbers))
        file.write(reinterpret_cast<const char*>(numbers.data()), std::min<qint64>(left, 2 * std::ssize(numbers)));
}

void measureLargeModel()
{
    const QTemporaryDir folder;
    writeLargeModel(folder.path(), folderFrom(Download("HuggingFaceTB/SmolLM2-135M-Instruct", {})));
    Driver app({.model = folder.path(), .text = QString(" the").repeated(32)});
    Times frames;
    for (const int layer : {0, 14, 27}) {
        app.viewState().showHead({Stack::Main, layer, 3});
        app.settle();
        for (int step = 0; step < 12; ++step) { // the scale, the mask and a weight in turn
            const Stage stage = std::array{Stage::Scale, Stage::Mask, Stage::Wq}[step % 3];
            const Cell cell = stage == Stage::Scale ? Cell{app.viewState()->head[stage]}
                                                    : Cell{app.viewState()->head[stage], 20, step};
            frames.push_back(millisecondsOf([&] {
                app.workspace().setCell(cell, stage == Stage::Mask ? 0 : 1.5 + step);
                awaitHead(app);
            }));
        }
        app.document().history().setIndex(0);
    }
    app.settle();
    report("Qwen3-1.7B's shape, 32 tokens: peak memory", residentMegabytes("VmHWM"), 5000, "MB");
    reportFrames("Qwen3-1.7B's shape, 32 tokens: an edit", frames);
}

} // namespace

int main(int argc, char* argv[])
{
    goOffscreenWithoutADisplay();
    const QApplication application(argc, argv);
    const QString failure = failureOf([] {
        for (const KnownModel& model : knownModels())
            folderFrom(Download(model.name, {}));
        measureChanges();
        measureLargeModel();
    });
    std::fputs(qUtf8Printable(failure), stderr);
    return failure.isEmpty() ? 0 : 1;
}
