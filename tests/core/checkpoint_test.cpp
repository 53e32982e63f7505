// Tiny checkpoints of every family against transformers, and what happens to broken ones.
#include "core/analysis/head_survey.h"
#include "core/analysis/logit_lens.h"
#include "core/analysis/neighbours.h"
#include "core/analysis/prediction.h"
#include "core/base/file.h"
#include "core/base/json.h"
#include "core/checkpoints/safetensors.h"
#include "core/explanation/words.h"
#include "tests/support/calculator.h"
#include "tests/support/checkpoints.h"

#include <QDir>

using namespace lab;
using namespace lab::test;

namespace {

QString errorIn(const Scene& scene)
{
    return errorOf([&] { Trace::evaluate(prepare(scene)); });
}

} // namespace

class CheckpointTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyFamilyMatchesTransformers_data()
    {
        QTest::addColumn<QString>("name");
        QVERIFY(TinyModel::names().size() >= 31);
        for (const QString& name : TinyModel::names())
            QTest::newRow(qPrintable(name)) << name;
    }

    void everyFamilyMatchesTransformers()
    {
        QFETCH(const QString, name);
        const TinyModel model(name);
        const Agreement agreement = compareWithReference(model.folder(), SOURCE_DIR "/tests/fixtures/models/" + name);
        QVERIFY(agreement.sameTokens && agreement.heads >= 12);
        QVERIFY2(agreement.shares <= 1e-4, qPrintable(QString::number(agreement.shares)));
        QVERIFY2(agreement.logits <= 2e-3, qPrintable(QString::number(agreement.logits)));
    }

    void editsAndExplanationsHoldInEveryFamily_data() { everyFamilyMatchesTransformers_data(); }

    void editsAndExplanationsHoldInEveryFamily()
    {
        QFETCH(const QString, name);
        const TinyModel model(name);
        Random random(1, name);
        PlanPtr plan = prepare(model.scene());
        if (plan->architecture().takesSecondText())
            plan = withText(*plan, "the cat [MASK]", "a dog").plan;
        Trace trace = Trace::evaluate(plan);
        for (int step = 0; step < 12; ++step) {
            const Sheet sheet(trace, {step % 2 == 1});
            const Sheet fresh(Trace::evaluate(plan), sheet.arithmetic());
            for (const MatrixId& id : allMatrices(*plan)) {
                const Grid grid = sheet.grid(id);
                COMPARE_NEAR(grid.roughTable(), fresh.grid(id).roughTable(), 0);
                if (!sheet.arithmetic().paper || sheet.isWorkedOnPaper(id))
                    QCOMPARE(faultIn(sheet, {id, random.below(grid.rows()), random.below(grid.cols())}), "");
            }
            plan = withEdits(*plan, {randomEdit(random, *plan)}).plan;
            trace = Trace::evaluate(plan, &trace);
        }
    }

    void settingAWeightToWhatItIsChangesNothing_data() { everyFamilyMatchesTransformers_data(); }

    void settingAWeightToWhatItIsChangesNothing()
    {
        QFETCH(const QString, name);
        const TinyModel model(name);
        Scene scene = model.scene();
        const Trace plain = Trace::evaluate(prepare(scene));
        const Catalog& catalog = plain.plan().catalog;
        for (const MatrixId& id : catalog.learned()) {
            const int col = std::min(catalog.at(id).cols.size - 1, 1);
            scene.edits << Edit::ofCell({id, 0, col}, plain.matrix(id)(0, col));
        }

        const MatrixId logits = parseName("logits");
        const MatrixId end = catalog.has(logits) ? logits : catalog.endOf(Stack::Main);
        COMPARE_NEAR(Trace::evaluate(prepare(scene)).matrix(end).cast<double>(), plain.matrix(end).cast<double>(),
                     1e-5);
    }

    void paperNeverFlowsOn()
    {
        const TinyModel model("gpt2");
        COMPARE_NEAR(numbers(model.scene(), "logits", {true, 1}), numbers(model.scene(), "logits"), 0.05 + 1e-9);
    }

    void headsThatShareKeysShareTheirEdits()
    {
        const TinyModel model("llama");
        Scene scene = model.scene();
        scene.edits = {Edit::ofCell({parseName("layer.0.head.1.k"), 0, 0}, 9)};
        QCOMPARE(numbers(scene, "layer.0.head.0.k")(0, 0), 9);
        QVERIFY(numbers(scene, "layer.0.head.2.k")(0, 0) != 9);
    }

    void aTiedTableAlsoPredicts()
    {
        const TinyModel model("gpt2");
        Scene scene = model.scene();
        scene.edits = {{.at = parseName("embedding_table"), .rows = Range::only(7)}};
        QCOMPARE(numbers(scene, "logits")(0, 7), 0);
    }

    void aVocabularyFileIsEnough()
    {
        const TinyModel model("bert", "bert-vocab-only");
        const PlanPtr plan = prepare(model.scene("the [MASK] and [MASK]"));
        QCOMPARE(plan->predicted.size(), 2);
        QVERIFY(plan->first.first().added && plan->first.last().added);
    }

    void unsupportedSettingsAreRefusedByName()
    {
        const QList<std::tuple<QString, QByteArray, QString>> cases{
            {"gpt2", "'model_type': 'mamba'", "model_type “mamba” is not supported"},
            {"gpt2", "'activation_function': 'mish'", "“mish” is not supported"},
            {"gpt2", "'quantization_config': {}", "quantized"},
            {"gpt2", "'n_head': 4", "15 can’t be cut into 4 heads"},
            {"gpt2", "'n_layer': 4", "h.3.ln_1.weight is missing"},
            {"gpt2", "'n_layer': 2", "has more layers"},
            {"gpt2", "'n_embd': 18", "but config.json implies"},
            {"gpt2", "'n_layer': 0", "n_layer: 0 is out of range"},
            {"bert", "'position_embedding_type': 'relative_key'", "“relative_key” is not supported"},
            {"llama", "'rope_scaling': {'type': 'yarn', 'factor': 2}", "“yarn” are not supported"},
            {"llama", "'head_dim': 5", "head size must be even"},
            {"llama", "'num_key_value_heads': 3", "can’t share"},
            {"llama", "'partial_rotary_factor': 0.5", "partial_rotary_factor is not supported"},
            {"neox", "'rope_parameters': {'partial_rotary_factor': 0.3}", "the part of it that turns; it is 3"},
            {"qwen2", "'layer_types': ['full_attention']", "one for each of the 3 layers"},
            {"mistral", "'layer_types': ['linear_attention', 'a', 'b']", "“linear_attention”"},
            {"mistral", "'sliding_window': 0", "sliding_window: 0 is out of range"},
            {"roberta", "'pad_token_id': 40", "pad_token_id: 40 is out of range"},
            {"modernbert-classifier", "'classifier_pooling': 'max'", "“max”"},
            {"roberta-classifier", "'id2label': {'0': 'a', '1': 'b'}", "but config.json implies"},
            {"t5", "'feed_forward_proj': 'gated-tanh', 'dense_act_fn': null", "“tanh” is not supported"},
            {"t5", "'is_causal': false", "is_causal: false is not supported"}};
        for (const auto& [name, change, message] : cases) {
            const TinyModel model(name);
            model.configure(change);
            VERIFY_CONTAINS(errorIn(model.scene()), message);
        }
    }

    void generationConfigAloneSaysHowToStartAndEnd()
    {
        const TinyModel model("t5");
        const auto preparedWith = [&](const char* members) {
            writeFile(model.file("generation_config.json"), QByteArray(members).replace('\'', '"'));
            return prepare(model.scene());
        };
        QCOMPARE(prepare(model.scene())->model->endIds, QList{1});
        QCOMPARE(preparedWith("{'bos_token_id': 7, 'decoder_start_token_id': 5}")->second.first().id, 5);
        QCOMPARE(preparedWith("{'bos_token_id': 7}")->second.first().id, 7);
        QVERIFY(preparedWith("{'bos_token_id': 7}")->model->endIds.isEmpty());
        QCOMPARE(preparedWith("{'bos_token_id': 7, 'eos_token_id': [3, 4]}")->model->endIds, (QList{3, 4}));
        VERIFY_CONTAINS(errorOf([&] { preparedWith("{}"); }), "generation_config.json: it has neither");
    }

    void theTokenizerSaysWhichTokenIsTheMask()
    {
        const TinyModel usual("bert");
        const TinyModel model("bert");
        model.replace("tokenizer.json", "[MASK]", "<mask>"); // among the added tokens
        model.replace("tokenizer.json", "[MASK]", "<mask>"); // in the vocabulary
        writeFile(model.file("tokenizer_config.json"), R"({"mask_token": "<mask>"})");
        QCOMPARE(prepare(model.scene("the <mask> sat"))->predicted, QList{2});
        COMPARE_NEAR(numbers(model.scene("the <mask> sat"), "logits"), numbers(usual.scene("the [MASK] sat"), "logits"),
                     0);
    }

    void aFileThatShrinksWhileItIsReadIsNamed()
    {
        const TinyModel model("gpt2");
        const Tensors tensors = Tensors::ofFolder(model.folder());
        QVERIFY(QFile::resize(model.file("model.safetensors"), 0));
        VERIFY_CONTAINS(errorOf([&] { tensors.find("transformer.wte.weight")->read({0, 300}, {0, 15}); }), "cut short");
    }

    void olderRotarySettingsMeanTheSame()
    {
        const TinyModel newer("llama-linear");
        const TinyModel older("llama-linear");
        older.configure("'rope_parameters': null, 'rope_theta': 100, 'rope_scaling': {'type': 'linear', 'factor': 3}");
        COMPARE_NEAR(numbers(older.scene(), "q_rotated"), numbers(newer.scene(), "q_rotated"), 0);
    }

    void brokenFilesGetOneClearLine()
    {
        const QString weights = "model.safetensors";
        const auto resized = [&](qint64 more) {
            return [=](const TinyModel& model) {
                QFile::resize(model.file(weights), QFileInfo(model.file(weights)).size() + more);
            };
        };
        const auto without
            = [](const QString& name) { return [=](const TinyModel& model) { QFile::remove(model.file(name)); }; };
        const auto replaced = [&](const QByteArray& before, const QByteArray& after) {
            return [=](const TinyModel& model) { model.replace(weights, before, after); };
        };
        const QList<std::pair<std::function<void(const TinyModel&)>, QString>> cases{
            {resized(-1), "cut short"},
            {resized(4), "leave bytes unused"},
            {[&](const TinyModel& model) { QFile::resize(model.file(weights), 100); }, "cut short"},
            {[&](const TinyModel& model) {
                 writeFile(model.file(weights), "version https://git-lfs.github.com/spec/v1");
             },
             "Git LFS"},
            {[&](const TinyModel& model) { QFile::rename(model.file(weights), model.file("pytorch_model.bin")); },
             "pickle"},
            {[&](const TinyModel& model) {
                 model.replace(weights, readFile(model.file(weights), 1 << 24).right(40), QByteArray(40, '\xff'));
             },
             "NaN"},
            {replaced("\"F32\"", "\"I32\""), "only F32, F16 and BF16"},
            {replaced("\"F32\"", "\"X32\""), "unknown type"},
            {replaced("\"F32\"", "\"F16\""), "offsets don’t match"},
            {replaced("\"dtype\"", "?dtype\""), "not valid JSON"},
            {[&](const TinyModel& model) {
                 QFile::rename(model.file("config.json"), model.file("adapter_config.json"));
                 QFile::rename(model.file(weights), model.file("adapter_model.safetensors"));
             },
             "LoRA adapter"},
            {without("config.json"), "config.json: can’t be read"},
            {without("tokenizer.json"), "tokenizer.json"},
            {without(weights), "model.safetensors is missing"}};
        for (const auto& [damage, message] : cases) {
            const TinyModel model("gpt2");
            damage(model);
            VERIFY_CONTAINS(errorIn(model.scene()), message);
            VERIFY_CONTAINS(errorIn(model.scene()), "my gpt2");
        }

        const TinyModel sharded("llama-sharded");
        sharded.replace("model.safetensors.index.json", "\"model-0", "\"../model-0");
        VERIFY_CONTAINS(errorIn(sharded.scene()), "not a safetensors file in the model’s folder");
    }

    void aDamaged16BitWeightIsNamed()
    {
        for (const auto& [name, infinity] : {std::pair{"llama", "\x80\x7f"}, {"neox", "\x01\x7c"}}) {
            const TinyModel model(name);
            QByteArray bytes = readFile(model.file("model.safetensors"), 1 << 24);
            writeFile(model.file("model.safetensors"), bytes.replace(bytes.size() - 100, 2, infinity));
            VERIFY_CONTAINS(errorIn(model.scene()), "NaN or infinity");
        }
    }

    void theModelsOwnLimitsAreNamed()
    {
        const TinyModel roberta("roberta"); // 41 rows of positions, of which the first two are not for tokens
        QCOMPARE(numbers(roberta.scene(QString(" the").repeated(37)), "position").rows(), 39);
        VERIFY_CONTAINS(errorIn(roberta.scene(QString(" the").repeated(38))), "limit of 39 tokens");
        const TinyModel bert("bert");
        QCOMPARE(prepare(bert.scene(QString("a ").repeated(39)))->first.size(), 41);
        VERIFY_CONTAINS(errorIn(bert.scene(QString("a ").repeated(40))), "limit of 41 tokens, which includes");
        const TinyModel gpt2("gpt2");
        VERIFY_CONTAINS(errorIn({.model = gpt2.folder(), .secondText = "a"}), "single text");
        QCOMPARE(numbers(gpt2.scene(""), "logits").rows(), 0);
    }

    void aNewModelKeepsTheSecondTextIfItCan()
    {
        const TinyModel t5("t5");
        const TinyModel gpt2("gpt2");
        QStringList notices;
        QCOMPARE(forModel({.secondText = "a dog"}, t5.folder(), notices).secondText, "a dog");
        QVERIFY(notices.isEmpty());
        QCOMPARE(forModel({.secondText = "a dog"}, gpt2.folder(), notices).secondText, "");
        VERIFY_CONTAINS(notices.join(u' '), "“a dog” was dropped");
    }

    void aNameIsFoundInTheCacheAndItsRevisionChecked()
    {
        const TinyModel model("gpt2");
        const QTemporaryDir cache;
        qputenv("HF_HUB_CACHE", cache.path().toUtf8());
        VERIFY_CONTAINS(errorIn({.model = "lab/tiny"}), "attention-lab download lab/tiny");

        const QString repo = cache.filePath("models--lab--tiny/");
        QVERIFY(QDir().mkpath(repo + "refs") && QDir().mkpath(repo + "snapshots"));
        QVERIFY(QDir().rename(model.folder(), repo + "snapshots/" + QString(40, u'a')));
        writeFile(repo + "refs/main", QByteArray(40, 'a'));
        QCOMPARE(prepare({.model = "lab/tiny"})->model->revision, QString(40, u'a'));
        QVERIFY(prepare({.model = "lab/tiny", .revision = QString(40, u'a')})->notices.isEmpty());
        QVERIFY(prepare({.model = "lab/tiny", .revision = "main"})->notices.isEmpty());
        VERIFY_CONTAINS(prepare({.model = "lab/tiny", .revision = "v2"})->notices.join(u' '), "revision v2");
        VERIFY_CONTAINS(prepare({.model = "lab/tiny", .revision = QString(40, u'b')})->notices.join(u' '),
                        "revision bbbbbbbb");
        qunsetenv("HF_HUB_CACHE");
    }

    void bytesAreShownWithTheirCharacter()
    {
        QCOMPARE(labelOf({.text = "<0xE7><0x8C>", .begin = 1, .end = 2}, "a猫"), "猫 ‹E7 8C›");
        QCOMPARE(labelOf(QString(" <0xE5><0xA5>")), "␣‹E5 A5›");
        QCOMPARE(labelOf(QString("><0xE5>")), ">‹E5›");
        QCOMPARE(labelOf({.text = " ", .end = 1}, " "), "␣");
    }

    void samplingFollowsItsArithmetic()
    {
        const Table logits{{0, 2, 1, -1}};
        const Distribution plain(logits, {.topK = 3});
        QCOMPARE(plain.top(1).front().id, 1);
        QVERIFY(std::abs(plain.probabilityOf(1) - 0.643914) < 1e-6
                && std::abs(plain.top(4)[0].chance - 0.665241) < 1e-6);
        QCOMPARE(plain.top(4)[3].chance, 0);
        QVERIFY(std::abs(Distribution(logits, {.temperature = 2}).probabilityOf(1) - 0.455054) < 1e-6);
        QCOMPARE(Distribution(logits, {.topK = 0, .topP = 0.64}).keptCount(), 1);
        QCOMPARE(Distribution(logits, {.topK = 0, .topP = 0.65}).keptCount(), 2);

        std::array<int, 4> drawn{};
        for (int position = 0; position < 10'000; ++position)
            ++drawn[plain.draw(position).id];
        QVERIFY(std::abs(drawn[1] - 6652) < 150 && std::abs(drawn[0] - 900) < 100 && drawn[3] == 0);
        QVERIFY(plain.draw(3).number != Distribution(logits, {.seed = 1}).draw(3).number);
    }

    void theLensEndsOnThePredictionAndMatchesAShorterModel()
    {
        for (const char* name : {"gpt2", "bert", "t5-gated", "gemma3", "modernbert-classifier"}) {
            const TinyModel model(name);
            const Trace trace = Trace::evaluate(prepare(model.scene()));
            const Plan& plan = trace.plan();
            const int last = plan.architecture().layersOf(plan.predictingStack()) - 1;
            const int token = plan.predicted.first();
            const Table lens = logitLens(trace, std::vector<LensPlace>{{0, token}, {last, token}}).cast<double>();
            COMPARE_NEAR(lens.bottomRows(1), trace.matrix(parseName("logits")).cast<double>(), 1e-5);
            QVERIFY(distance(lens.topRows(1), lens.bottomRows(1)) > 0.01);
        }
        const TinyModel model("gpt2");
        const Trace whole = Trace::evaluate(prepare(model.scene()));
        Scene silenced = model.scene();
        for (const char* name :
             {"layer.1.projected", "layer.1.feed_forward", "layer.2.projected", "layer.2.feed_forward"})
            silenced.edits << Edit{parseName(name)};
        COMPARE_NEAR(logitLens(whole, std::vector<LensPlace>{{0, whole.plan().predicted.first()}}).cast<double>(),
                     numbers(silenced, "logits"), 1e-5);
    }

    void inductionTakesAnUnknownWordInAnyCase()
    {
        const Trace trace = Trace::evaluate(prepare({.text = "Zzz the zzz"}));
        const auto ranking = HeadSurvey::of(trace, {}).ranking(HeadTrait::Induction);
        QCOMPARE(ranking.size(), 1U);
        QVERIFY(std::abs(ranking.front().second - trace.matrix(parseName("shares"))(2, 1)) < 1e-6);
    }

    void neighboursAreByCosine()
    {
        const TinyModel model("gpt2");
        const Table table = numbers(model.scene(), "embedding_table").rowwise().normalized();
        Eigen::VectorXd cosines = table * table.row(5).transpose();
        cosines[5] = -1;
        Index nearest = 0;
        const double best = cosines.maxCoeff(&nearest);
        const Neighbour found = nearestNeighbours(Trace::evaluate(prepare(model.scene())), 5, 3).front();
        QCOMPARE(found.id, nearest);
        QVERIFY(std::abs(found.similarity - best) < 1e-6);
    }

    void findRanksHeadsThatWereMadeToFit()
    {
        const Scene scene
            = sceneOf("'text': 'a dog cat a', 'settings': {'heads': 4}, 'edits': ["
                      "{'at': 'layer.0.head.1.scores', 'col': 0, 'set': 50},"
                      "{'at': 'layer.0.head.2.mask', 'set': 'causal'}, {'at': 'layer.0.head.2.mask', 'set': 'no-self'},"
                      "{'at': 'layer.0.head.2.mask', 'set': 'window'},"
                      "{'at': 'layer.0.head.3.scores', 'row': 3, 'col': 1, 'set': 50}]");
        const HeadSurvey survey = HeadSurvey::of(Trace::evaluate(prepare(scene)), {.cell = std::pair(3, 2)});
        for (const auto& [trait, head] : {std::pair{HeadTrait::FirstToken, 1},
                                          {HeadTrait::PreviousToken, 2},
                                          {HeadTrait::Induction, 3},
                                          {HeadTrait::Cell, 2}}) {
            QCOMPARE(survey.ranking(trait).front().first.head, head);
            QVERIFY(std::abs(survey.ranking(trait).front().second - 1) < 1e-6);
        }
        Table total = Table::Zero(4, 4);
        for (int head = 0; head < 4; ++head)
            total += numbers(scene, "layer.0.head." + num(head) + ".shares");
        COMPARE_NEAR(survey.mean.table(), total / 4, 1e-6);
    }
};

TEST_SUITE(CheckpointTest)
#include "checkpoint_test.moc"
