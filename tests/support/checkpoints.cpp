#include "tests/support/checkpoints.h"

#include "core/analysis/prediction.h"
#include "core/base/file.h"
#include "core/base/json.h"
#include "core/checkpoints/safetensors.h"

#include <QDir>

namespace lab::test {
namespace {

const QString fixtures = SOURCE_DIR "/tests/fixtures/";

bool sameIds(const Tokens& tokens, const JsonValue& ids)
{
    return std::ranges::equal(tokens, ids.items(), {}, &Token::id, [](const JsonValue& id) { return id.toInt(); });
}

Table tableOf(const Tensor& tensor)
{
    return tensor.read({0, tensor.rows()}, {0, static_cast<int>(tensor.shape.last())}).cast<double>();
}

} // namespace

TinyModel::TinyModel(const QString& name, const QString& tokenizer) : m_folder(m_root.filePath("my " + name))
{
    QDir().mkpath(m_folder);
    static const QMap<QString, QString> borrowed{{"distilbert", "bert"}, {"modernbert", "bert"}, {"neox", "gpt2"},
                                                 {"qwen2", "llama"},     {"qwen3", "llama"},     {"mistral", "llama"},
                                                 {"gemma3", "llama"},    {"xlm", "xlm-roberta"}};
    const QString family = name.section(u'-', 0, 0);
    const QString own = borrowed.value(family, family);
    for (const QString& source :
         {QString("models/" + name), QString("tokenizers/" + (tokenizer.isEmpty() ? own : tokenizer))}) {
        for (const QFileInfo& one : QDir(fixtures + source).entryInfoList(QDir::Files))
            QFile::copy(one.filePath(), file(one.fileName()));
    }
}

void TinyModel::replace(const QString& name, const QByteArray& before, const QByteArray& after) const
{
    QByteArray bytes = readFile(file(name), 1 << 24);
    if (!bytes.contains(before))
        throw Error(name + " has no " + before);
    writeFile(file(name), bytes.replace(bytes.indexOf(before), before.size(), after));
}

void TinyModel::configure(QByteArray members) const
{
    QJsonObject config = readJsonFile(file("config.json")).raw().toObject();
    const JsonValue changes = parseJson('{' + members.replace('\'', '"') + '}');
    for (const QString& key : changes.keys())
        config[key] = changes[key].raw();
    writeFile(file("config.json"), jsonText(config));
}

void TinyModel::makeItChat() const
{
    writeFile(file("chat_template.jinja"),
              readJsonFile(fixtures + "chat.json").items().front()["template"].toString().toUtf8());
    configure("'max_position_embeddings': 200");
}

QStringList TinyModel::names()
{
    return QDir(fixtures + "models").entryList(QDir::Dirs | QDir::NoDotAndDotDot);
}

Agreement compareWithReference(const QString& model, const QString& references)
{
    const Tensors expected = Tensors::ofFile(references + "/expected.safetensors");
    Agreement agreement;
    std::optional<Trace> trace;
    int index = 0;
    for (const JsonValue& one : readJsonFile(references + "/cases.json").items()) {
        Scene scene = parseScene(jsonText(one["scene"].raw()));
        scene.model = model;
        trace = Trace::evaluate(prepare(scene), trace ? &*trace : nullptr);
        const Plan& plan = trace->plan();
        agreement.sameTokens
            = agreement.sameTokens && sameIds(plan.first, one["ids"]) && sameIds(plan.second, one["second_ids"]);

        const QString prefix = num(index++) + u'/';
        for (const QString& name : expected.names().filter(QRegularExpression(u'^' + prefix + R"(\w+\.)"))) {
            const Table heads = tableOf(*expected.find(name));
            const Index rows = heads.rows() / plan.architecture().heads;
            for (const MatrixId& id : plan.catalog.expand(parseName(name.mid(prefix.size()) + ".head.*.shares"))) {
                const double apart
                    = distance(trace->matrix(id).cast<double>(), heads.middleRows(id.place.head * rows, rows));
                const double step = std::numeric_limits<float>::epsilon()
                    * trace->matrix(id.place[Stage::Scores]).cwiseAbs().maxCoeff();
                agreement.shares = std::max(agreement.shares, apart);
                agreement.sharesPastRounding = std::max(agreement.sharesPastRounding, apart - step);
                ++agreement.heads;
            }
        }

        const Tensor* logits = expected.find(prefix + "logits");
        if (plan.catalog.has(parseName("logits")) != (logits != nullptr))
            throw Error("only one side has logits");
        if (!logits)
            continue;
        const Table ours = trace->matrix(parseName("logits")).cast<double>();
        agreement.logits
            = std::max(agreement.logits,
                       distance(ours(Eigen::all, Eigen::seq(0, Eigen::last, one["stride"].toInt())), tableOf(*logits)));
        const Distribution shown(ours, {}, plan.architecture().prediction);
        if (one["labels"].keys().size() != plan.model->classes.size())
            throw Error("the two sides have other labels");
        for (int id = 0; id < plan.model->classes.size(); ++id)
            agreement.logits
                = std::max(agreement.logits,
                           std::abs(shown.probabilityOf(id) - one["labels"][plan.model->classes[id]].toDouble()));
        Index row = 0;
        for (const JsonValue& top : one["top"].items()) {
            agreement.sameTokens = agreement.sameTokens && ours(row, top.toInt()) == ours.row(row).maxCoeff();
            ++row;
        }
    }
    return agreement;
}

} // namespace lab::test
