// Training: gradients against finite differences, and results as the engine computes them from the trained scene.
#include "core/models/classroom_weights.h"
#include "core/training/link_task.h"
#include "core/training/next_word_task.h"
#include "core/training/trainer.h"
#include "tests/support/scenes.h"

using namespace lab;
using namespace lab::test;

namespace {

Scene sceneNow(const Trainer& trainer)
{
    return withWeights(trainer.task().setting.plan->scene, trainer.moment().weights);
}

/// The largest gap between a gradient and central differences, in the rows that `counts`.
double gradientGap(const Task& task, const std::function<bool(const MatrixId&, Index)>& counts = {})
{
    constexpr double nudge = 1e-5;
    std::vector<Table> weights = task.start;
    const Loss loss = task.loss(weights);
    double gap = 0;
    for (std::size_t index = 0; index < weights.size(); ++index) {
        Table& numbers = weights[index];
        for (Index at = 0; at < numbers.size(); ++at) {
            if (counts && !counts(task.ids[index], at / numbers.cols()))
                continue;
            const double value = numbers(at);
            numbers(at) = value + nudge;
            const double above = task.loss(weights).value;
            numbers(at) = value - nudge;
            const double slope = (above - task.loss(weights).value) / (2 * nudge);
            numbers(at) = value;
            gap = std::isfinite(slope) ? std::max(gap, std::abs(slope - loss.gradients[index](at))) : 1;
        }
    }
    return gap;
}

QString refusalOf(const QByteArray& members, const std::vector<Link>& links)
{
    return errorOf([&] { linkTask(*prepare(sceneOf(members)), {}, links, 0); });
}

} // namespace

class TrainingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void linksAreLearnedInTheSceneAsItIs_data()
    {
        QTest::addColumn<QByteArray>("members");
        QTest::addColumn<QString>("name");
        const auto add = [](const char* title, const QByteArray& members, const QString& name = "shares") {
            QTest::newRow(title) << members << name;
        };
        add("default", "'text': 'Watch the man code'");
        add("masked", "'edits': [{'at': 'mask', 'set': 'no-self'}, {'at': 'mask', 'row': 1, 'col': 3, 'set': 0}]");
        add("times 10", "'edits': [{'at': 'scale', 'set': 10}]");
        add("times -0.05", "'edits': [{'at': 'scale', 'set': -0.05}]");
        add("undivided", "'settings': {'divide': false}");
        add("rotary", "'settings': {'position': 'rotary'}");
        add("no positions", "'settings': {'position': 'none', 'weights': 'random'}");
        add("edited input", "'edits': [{'at': 'input', 'row': 2, 'set': -1.5}]");
        add("unknown words", "'text': 'zorp the quux blorf'");
        add("second head", "'settings': {'embedding_size': 8, 'head_size': 4, 'heads': 3, 'block': true}",
            "layer.0.head.1.shares");
        add("shared keys", "'settings': {'embedding_size': 8, 'head_size': 4, 'heads': 4, 'key_heads': 2}",
            "layer.0.head.3.shares");
        add("a later start", "'settings': {'position': 'rotary', 'first_position': 9}");
        add("cross", "'second_text': 'a dog barks', 'settings': {'position': 'rotary'}", "cross.0.head.0.shares");
        add("given",
            "'model': 'given', 'matrices': {'input': [[1, 0], [0, 1], [-1, 0], [0, -1]], "
            "'wq': [[1, 0], [0, 1]], 'wk': [[1, 0], [0, 1]]}");
    }

    void linksAreLearnedInTheSceneAsItIs()
    {
        const QFETCH(QByteArray, members);
        const QFETCH(QString, name);
        const std::vector<Link> links{{0, 3}, {1, 2}};
        const HeadId head = parseName(name).place;
        Trainer trainer(linkTask(*prepare(sceneOf(members)), head, links, 0));
        QCOMPARE_LT(gradientGap(trainer.task()), 1e-6);

        const Table before = numbers(sceneNow(trainer), name);
        QCOMPARE_LT(std::abs(trainer.loss().value + (std::log(before(0, 3) * before(1, 2)) / 2)), 1e-5);
        trainer.runTo(Trainer::mostSteps, trainer.task().rate);

        const Scene trained = parseScene(sceneText(sceneNow(trainer)));
        const Table shares = numbers(trained, name);
        QCOMPARE_GT(std::min(shares(0, 3), shares(1, 2)), 0.94);
        QVERIFY(trained.edits == sceneOf(members).edits);
    }

    void whatWouldOverrideTheWeightsIsReleasedInThatHeadOnly()
    {
        const Scene scene = sceneOf("'settings': {'heads': 2}, 'edits': [{'at': 'layer.0.head.*.scores', 'row': 1, "
                                    "'set': 0}, {'at': 'wq', 'set': 0}, {'at': 'wv', 'set': 1}]");
        Trainer trainer(linkTask(*prepare(scene), {}, {{1, 2}}, 0));
        VERIFY_CONTAINS(trainer.task().setting.notices.join(u' '), "Dropped 2 edits");
        trainer.runTo(Trainer::mostSteps, trainer.task().rate);
        QCOMPARE_GT(numbers(sceneNow(trainer), "shares")(1, 2), 0.94);
        for (const char* name : {"layer.0.head.1.shares", "v"})
            COMPARE_NEAR(numbers(sceneNow(trainer), name), numbers(scene, name), 0);
    }

    void impossibleLinksAreRefused()
    {
        const QByteArray plain = "'text': 'Watch the man code'";
        VERIFY_CONTAINS(refusalOf(plain, {}), "nothing to learn");
        VERIFY_CONTAINS(refusalOf(plain, {{1, 4}}), "1:4 is out of range");
        VERIFY_CONTAINS(refusalOf(plain, {{-1, 0}}), "out of range");
        VERIFY_CONTAINS(refusalOf(plain, {{1, 2}, {1, 3}}), "row 1 has two");
        VERIFY_CONTAINS(refusalOf("'edits': [{'at': 'mask', 'set': 'causal'}]", {{1, 2}}), "mask excludes “man”");
        VERIFY_CONTAINS(refusalOf("'edits': [{'at': 'scale', 'set': 0}]", {{1, 2}}), "multiplied by 0");
        VERIFY_CONTAINS(refusalOf("'model': 'given', 'matrices': {'scores': [[1, 2]]}", {{0, 1}}), "no weights");
    }

    void divergenceIsReportedAndChangesNothing()
    {
        for (const double rate : {100.0, 1e6}) {
            Trainer trainer(nextWordTask(*prepare({}), 0));
            const Scene start = sceneNow(trainer);
            VERIFY_CONTAINS(errorOf([&] { trainer.runTo(10, rate); }), "diverged at step 1");
            QCOMPARE(sceneText(sceneNow(trainer)), sceneText(start));
        }
    }

    void nextWordGradientsMatchFiniteDifferences()
    {
        const QStringList words{"the", "dog", "often", "barks", "moon"}; // read, predicted, and never seen
        const QStringList& vocabulary = ClassroomWeights::bundled().vocabulary;
        Task task = nextWordTask(*prepare({}), 3);
        const auto counts = [&](const MatrixId& id, Index row) {
            return id.stage != Stage::EmbeddingTable || words.contains(vocabulary[row]);
        };
        QCOMPARE_LT(gradientGap(task, counts), 1e-7);
        task.start[1] *= 20; // scores large enough for the penalty
        task.start[2] *= 20;
        QCOMPARE_LT(gradientGap(task, counts), 1e-7);
    }

    void theLastWordLearnsToReadTheAnimal()
    {
        // Gradient descent can settle on a wrong pattern, so a few starts may fail, but not the default one.
        constexpr int seeds = 10;
        const QStringList& vocabulary = ClassroomWeights::bundled().vocabulary;
        int appeared = 0;
        for (int seed = 0; seed < seeds; ++seed) {
            Trainer trainer(nextWordTask(*prepare({}), seed));
            Scene start = sceneNow(trainer);
            trainer.runTo(400, trainer.task().rate);
            Scene scene = sceneNow(trainer);
            double least = 1;
            double loss = 0;
            for (const auto& [text, next] : nextWordCorpus()) {
                scene.text = start.text = text;
                const Sheet sheet = sheetOf(scene);
                QVERIFY(sheet.plan().notices.isEmpty()); // every word is in the vocabulary
                const Eigen::RowVectorXd powers
                    = (numbers(sheet, "projected").bottomRows(1) * numbers(sheet, "embedding_table").transpose())
                          .array()
                          .exp();
                const double penalty
                    = 0.01 * (numbers(sheet, "scores").bottomRows(1).array().abs() - 6).max(0).square().sum();
                loss += (penalty - std::log(powers[vocabulary.indexOf(next)] / powers.sum()))
                    / static_cast<double>(nextWordCorpus().size());

                const QStringList words = text.split(u' ');
                if (const Index animal = words.indexOf(QRegularExpression("dog|bird|frog")); animal >= 0) {
                    QCOMPARE_LT(numbers(start, "shares")(words.size() - 1, animal), 0.25);
                    least = std::min(least, numbers(sheet, "shares")(words.size() - 1, animal));
                }
            }
            qInfo("seed %d: %d steps, least share of an animal %.3f", seed, trainer.steps(), least);
            QCOMPARE_LT(std::abs(loss - trainer.loss().value), 1e-4);
            const bool learned = trainer.isDone() && least > 0.8;
            QVERIFY(learned || seed > 0);
            appeared += learned ? 1 : 0;
        }
        QCOMPARE_GE(appeared, 8);
    }

    void theBundledHeadsDiffer()
    {
        const Scene scene = loadScene(":/examples/two-heads-trained.attn");
        QVERIFY(scene.settings.block);
        const Table first = numbers(scene, "shares");
        const Table second = numbers(scene, "layer.0.head.1.shares");
        QCOMPARE_GT(std::min({first(1, 0), first(2, 1), first(3, 2)}), 0.8);
        QCOMPARE_GT(std::min({second(0, 2), second(1, 2), second(2, 3)}), 0.8);
    }
};

TEST_SUITE(TrainingTest)
#include "training_test.moc"
