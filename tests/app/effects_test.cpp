// Effects on the prediction, in core and from the command line, against scenes that are evaluated from scratch.
#include "tests/support/checkpoints.h"
#include "tests/support/plain_effects.h"
#include "tests/support/program.h"

using namespace lab;
using namespace lab::test;

namespace {

Scene sceneFor(const TinyModel& model, const QString& name)
{
    Scene scene = model.scene(name.contains("bert") ? "the [MASK] sat on the [MASK]" : "the cat sat on the mat");
    if (name.startsWith("t5"))
        scene.secondText = "Das Haus";
    return scene;
}

void compareCells(const Trace& trace, const HeadId& head, int row, EffectTarget target)
{
    const Scene& scene = trace.plan().scene;
    const Table mask = numbers(scene, fullName(head[Stage::Mask]));
    const Effects effects = cellEffects(trace, head, row, target);
    QCOMPARE(effects.measured(), mask.row(row).sum());
    QCOMPARE(effects.wanted, effects.measured());
    for (int col = 0; col < mask.cols(); ++col) {
        QCOMPARE(effects.at(0, col).has_value(), mask(row, col) != 0);
        QVERIFY(std::abs(effects.at(0, col).value_or(0) - plainCellEffect(scene, head, row, col, target))
                < effectTolerance);
    }
}

} // namespace

class EffectsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyFamilyAgreesWithScenesFromScratch_data()
    {
        QTest::addColumn<QString>("name");
        for (const char* name : {"gpt2", "bert", "distilbert", "llama", "t5", "t5-gated"})
            QTest::newRow(name) << name;
    }

    void everyFamilyAgreesWithScenesFromScratch()
    {
        QFETCH(const QString, name);
        const TinyModel model(name);
        const Scene scene = sceneFor(model, name);
        const Trace trace = Trace::evaluate(prepare(scene));
        const int last = static_cast<int>(trace.plan().predicted.size()) - 1;
        const EffectTarget target = topTarget(trace, last);
        QVERIFY(target == plainTop(scene, last));
        for (const Stack stack : {Stack::Main, Stack::Decoder, Stack::Cross}) {
            if (!trace.plan().catalog.has(HeadId{stack}))
                continue;
            const Effects effects = headEffects(trace, stack, target);
            COMPARE_NEAR(effects.changes, plainHeadEffects(scene, stack, target), effectTolerance);
            QVERIFY(std::abs(effects.before - plainLogProbability(scene, target)) < effectTolerance);
            QCOMPARE(std::abs(effects.ranking().front().effect), effects.changes.cwiseAbs().maxCoeff());
            QVERIFY(effects.changes.cwiseAbs().maxCoeff() > 100 * effectTolerance);
            compareCells(trace, {stack, 0, 1}, 2, target);
        }
    }

    void effectsComeOnTopOfEdits()
    {
        const TinyModel model("gpt2");
        Scene scene = model.scene("the cat sat on the mat");
        scene.edits = sceneOf("'edits': [{'at': 'layer.1.head.2.output', 'set': 0},"
                              "{'at': 'layer.*.head.*.scale', 'set': 2},"
                              "{'at': 'layer.0.head.1.wv', 'row': 1, 'col': 2, 'set': 3},"
                              "{'at': 'layer.2.head.0.output', 'row': 2, 'col': 1, 'set': 4},"
                              "{'at': 'layer.1.head.0.mask', 'row': 1, 'col': 4, 'set': 1},"
                              "{'at': 'layer.0.head.1.mask', 'row': 3, 'col': 1, 'set': 0}]")
                          .edits;
        const Trace trace = Trace::evaluate(prepare(scene));
        const EffectTarget target{7};
        const Effects effects = headEffects(trace, Stack::Main, target);
        COMPARE_NEAR(effects.changes, plainHeadEffects(scene, Stack::Main, target), effectTolerance);
        QCOMPARE(effects.changes(1, 2), 0.0);
        compareCells(trace, {Stack::Main, 0, 1}, 3, target);
        compareCells(trace, {Stack::Main, 1, 0}, 1, target); // which reads ahead
        compareCells(trace, {Stack::Main, 0, 0}, 0, target); // which is left with nothing
    }

    void aLongRowComesInBatches()
    {
        const TinyModel model("gpt2");
        Scene scene = model.scene();
        for (int id = 0; id < 32; ++id)
            scene.generated << id;
        const Trace trace = Trace::evaluate(prepare(scene));
        const int last = trace.plan().predicted.first();
        QList<int> counts;
        cellEffects(trace, {}, last, {3}, {}, [&](const Effects& effects) { counts << effects.measured(); });
        QVERIFY(counts.size() > 1 && std::ranges::is_sorted(counts));
        QCOMPARE(counts.last(), last + 1);
        compareCells(trace, {}, last, {3});
    }

    void cancellingEndsTheWork()
    {
        const TinyModel model("gpt2");
        const Trace trace = Trace::evaluate(prepare(model.scene()));
        std::stop_source stop;
        QList<int> counts;
        const auto onBatch = [&](const Effects& effects) {
            counts << effects.measured();
            stop.request_stop();
        };
        QVERIFY_THROWS_EXCEPTION(Cancelled, headEffects(trace, Stack::Main, {0}, {stop.get_token()}, onBatch));
        QCOMPARE(counts, QList<int>{trace.plan().architecture().heads});
    }

    void theCommandPrintsEveryStack()
    {
        const TinyModel model("t5");
        const Scene scene = sceneFor(model, "t5");
        QStringList arguments{"effects", "--model", scene.model, "--text", scene.text, "--second-text", "Das Haus"};
        const Run table = runProgram(arguments);
        const JsonValue json = runProgram(arguments << "--json").json();
        const EffectTarget target = plainTop(scene);
        QCOMPARE(json["token"]["id"].toInt(), target.token);
        for (const auto& [key, stack] :
             {std::pair{"effects", Stack::Main}, {"decoder", Stack::Decoder}, {"cross", Stack::Cross}}) {
            COMPARE_NEAR(json[key].toTable(), plainHeadEffects(scene, stack, target), effectTolerance);
            VERIFY_CONTAINS(table.out, formatNumber(json[key].toTable()(1, 2), {.decimals = 4}));
        }
        VERIFY_CONTAINS(table.out, "(cross-attention)");
    }

    void theCommandTakesATokenAndARow()
    {
        const TinyModel model("gpt2");
        const Scene scene = model.scene();
        const Token token = prepare(model.scene(" the"))->first.first();
        const QStringList common{"effects", "--model", scene.model, "--text", scene.text, "--json"};
        const JsonValue heads = runProgram(common + QStringList{"--token", token.text}).json();
        COMPARE_NEAR(heads["effects"].toTable(), plainHeadEffects(scene, Stack::Main, {token.id}), effectTolerance);
        QVERIFY(!heads["cross"].exists());

        const std::vector<JsonValue> cells
            = runProgram(common + QStringList{"--token-id", "5", "--cells", "layer.0.head.2.mask", "--row", "1"})
                  .json()["cells"]
                  .items();
        QVERIFY(std::abs(cells[1].toDouble() - plainCellEffect(scene, {Stack::Main, 0, 2}, 1, 1, {5}))
                < effectTolerance);
        QVERIFY(!cells[2].exists());
    }

    void theCommandSaysWhatIsWrong()
    {
        const TinyModel headless("llama-linear");
        const TinyModel model("gpt2");
        const auto inGpt2 = [&](const QStringList& more) { return QStringList{"--model", model.folder()} + more; };
        const std::vector<std::tuple<QStringList, int, QString>> cases{
            {{}, 1, "makes no prediction"},
            {{"--model", headless.folder()}, 1, "makes no prediction"},
            {{SOURCE_DIR "/resources/examples/three-positions.attn"}, 1, "Given numbers make no prediction"},
            {inGpt2({"--text", ""}), 1, "no tokens"},
            {inGpt2({"--token", "the man"}), 1, "not one token"},
            {inGpt2({"--token", ""}), 1, "not in this model’s vocabulary"},
            {inGpt2({"--token-id", "99999"}), 1, "99999 is out of range"},
            {inGpt2({"--cells", "mask", "--row", "40"}), 1, "Row 40 is out of range"},
            {inGpt2({"--cells", "layer.3.head.0.mask"}), 1, "layer"},
            {inGpt2({"--cells", "shares"}), 2, "one head’s mask"},
            {{"--row", "1"}, 2, "goes with --cells"}};
        for (const auto& [arguments, status, message] : cases) {
            const Run run = runProgram(QStringList{"effects"} + arguments);
            VERIFY_CONTAINS(run.errors, message);
            QCOMPARE(run.status, status);
            QCOMPARE(run.errors.count(u'\n'), 1);
            QCOMPARE(run.out, "");
        }
    }
};

TEST_SUITE(EffectsTest)
#include "effects_test.moc"
