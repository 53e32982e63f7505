#include "tests/support/stand_ins.h"

#include "core/base/file.h"
#include "core/base/json.h"
#include "core/base/random.h"
#include "core/base/text.h"

#include <QDir>
#include <QJsonArray>
#include <QtEndian>

namespace lab::test {
namespace {

class StandIn {
public:
    StandIn(const QString& cache, QString name, const QByteArray& config)
    {
        const QString commit(40, u'a');
        const QString root = cache + "/models--" + name.replace(u'/', "--") + u'/';
        m_folder = root + "snapshots/" + commit + u'/';
        QDir().mkpath(m_folder);
        QDir().mkpath(root + "refs");
        writeFile(root + "refs/main", commit.toLatin1());
        QFile::copy(SOURCE_DIR "/tests/fixtures/tokenizers/gpt2/tokenizer.json", m_folder + "tokenizer.json");
        writeFile(m_folder + "added_tokens.json", R"({" Mary": 384, " John": 385, " spoon": 386})");
        writeFile(m_folder + "config.json", config);
    }

    /// With no rows, it is a vector.
    void add(const QString& name, int rows, int cols)
    {
        const qsizetype start = m_numbers.size();
        for (int index = 0; index < std::max(rows, 1) * cols; ++index) {
            const auto number = static_cast<float>(m_random.between(-0.5, 0.5));
            m_numbers.append(reinterpret_cast<const char*>(&number), sizeof number);
        }
        m_header[name] = QJsonObject{{"dtype", "F32"},
                                     {"shape", rows > 0 ? QJsonArray{rows, cols} : QJsonArray{cols}},
                                     {"data_offsets", QJsonArray{start, m_numbers.size()}}};
    }

    void write() const
    {
        const QByteArray text = jsonText(m_header);
        const quint64_le length(text.size());
        writeFile(m_folder + "model.safetensors",
                  QByteArray(reinterpret_cast<const char*>(&length), sizeof length) + text + m_numbers);
    }

private:
    QString m_folder;
    QJsonObject m_header;
    QByteArray m_numbers;
    Random m_random{0, "stand-in"};
};

} // namespace

void putStandInForGpt2(const QString& cache)
{
    constexpr int width = 24;
    StandIn model(cache, "openai-community/gpt2",
                  R"({"model_type": "gpt2", "n_embd": 24, "n_positions": 64, "vocab_size": 387})");
    const auto addModule = [&](const QString& name, int rows, int cols) {
        model.add(name + ".weight", rows, cols);
        model.add(name + ".bias", 0, cols);
    };
    model.add("wte.weight", 387, width);
    model.add("wpe.weight", 64, width);
    addModule("ln_f", 0, width);
    for (int layer = 0; layer < 12; ++layer) {
        for (const auto& [name, rows, cols] : {std::tuple{"ln_1", 0, 1},
                                               {"ln_2", 0, 1},
                                               {"attn.c_attn", 1, 3},
                                               {"attn.c_proj", 1, 1},
                                               {"mlp.c_fc", 1, 4},
                                               {"mlp.c_proj", 4, 1}})
            addModule("h." + num(layer) + u'.' + name, rows * width, cols * width);
    }
    model.write();
}

void putStandInForSmolLm2(const QString& cache)
{
    constexpr int width = 36;
    constexpr int keys = 12;
    StandIn model(cache, "HuggingFaceTB/SmolLM2-135M-Instruct",
                  R"({"model_type": "llama", "hidden_size": 36, "intermediate_size": 36, "num_hidden_layers": 30,
                      "num_attention_heads": 9, "num_key_value_heads": 3, "max_position_embeddings": 8192,
                      "vocab_size": 387, "tie_word_embeddings": true})");
    model.add("model.embed_tokens.weight", 387, width);
    model.add("model.norm.weight", 0, width);
    for (int layer = 0; layer < 30; ++layer) {
        for (const auto& [name, rows] : {std::pair{"input_layernorm", 0},
                                         {"post_attention_layernorm", 0},
                                         {"self_attn.q_proj", width},
                                         {"self_attn.k_proj", keys},
                                         {"self_attn.v_proj", keys},
                                         {"self_attn.o_proj", width},
                                         {"mlp.gate_proj", width},
                                         {"mlp.up_proj", width},
                                         {"mlp.down_proj", width}})
            model.add("model.layers." + num(layer) + u'.' + name + ".weight", rows, width);
    }
    model.write();
}

} // namespace lab::test
