// Times GPT-2 in the engine: whole passes beside ONNX Runtime and PyTorch, edits, and the heads' effects.
// Its argument is the Python that has the peers; without one, only the engine is timed.
#include "core/analysis/effects.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/editing/changes.h"
#include "core/kernels/kernels.h"
#include "core/models/prepare.h"
#include "tests/benchmarks/machine_limits.h"
#include "tests/benchmarks/timing.h"
#include "tests/support/downloads.h"

#include <QProcess>
#include <QThread>
#include <QThreadPool>

using namespace lab;
using namespace lab::test;

namespace {

const QString gpt2 = "openai-community/gpt2";

PlanPtr planOf(int tokens)
{
    Scene scene{.model = gpt2, .text = {}};
    for (int position = 0; position < tokens; ++position)
        scene.generated << ((position * 7919) + 13) % 50000;
    return prepare(scene);
}

const char* verdict(bool met)
{
    return met ? "met" : "MISSED";
}

/// Without an earlier trace, it is a whole pass on weights that are loaded already.
double timeOf(const PlanPtr& plan, const Trace* earlier = nullptr)
{
    return millisecondsOf([&] { Trace::evaluate(plan, earlier); });
}

class Peers {
public:
    Peers(const QString& python, const QString& folder)
    {
        m_process.setProcessChannelMode(QProcess::ForwardedErrorChannel);
        m_process.start(
            python,
            {SOURCE_DIR "/tests/benchmarks/peers.py", folder, num(QThreadPool::globalInstance()->maxThreadCount())});
        QByteArray line;
        while (!line.startsWith("ready"))
            line = nextLine();
        std::printf("peers %s", line.constData());
    }
    Q_DISABLE_COPY_MOVE(Peers)
    ~Peers()
    {
        m_process.closeWriteChannel();
        m_process.waitForFinished();
    }

    /// Throws an Error unless the peer predicts what we do.
    double time(const QByteArray& peer, const Trace& ours)
    {
        QByteArray request = peer;
        for (const Token& token : ours.plan().first)
            request += ' ' + QByteArray::number(token.id);
        m_process.write(request + '\n');
        const QByteArrayList answer = nextLine().trimmed().split(' ');
        const double logit = ours.matrix(HeadId{}[Stage::Logits])(0, answer.value(1).toInt());
        if (std::abs(logit - answer.value(2).toDouble()) > 0.01)
            throw Error(peer + " has another top logit: " + answer.join(' '));
        return answer.first().toDouble();
    }

private:
    QByteArray nextLine()
    {
        while (!m_process.canReadLine()) {
            if (!m_process.waitForReadyRead(-1))
                throw Error("the peers have stopped");
        }
        return m_process.readLine();
    }

    QProcess m_process;
};

void measurePasses(Peers* peers, double multiplyAdds)
{
    for (const auto& [tokens, rounds] : {std::pair{16, 15}, {256, 7}, {1024, 3}}) {
        const PlanPtr plan = planOf(tokens);
        const Trace ours = Trace::evaluate(plan);
        std::map<QByteArray, std::vector<double>> times;
        for (int round = -1; round < rounds; ++round) { // the first only warms up
            for (const QByteArray& who :
                 peers ? QByteArrayList{"ours", "onnx", "torch", "torch-bare"} : QByteArrayList{"ours"}) {
                QThread::msleep(peers ? 100 : 5); // until the last one's threads have stopped spinning
                const double time = who == "ours" ? timeOf(plan) : peers->time(who, ours);
                if (round >= 0)
                    times[who].push_back(time);
            }
        }
        const auto median = [&](const char* who) { return percentile(times.at(who), 0.5); };
        // The layers' weights, a causal half of q · kᵀ and shares · v, and one row of logits.
        const double work = (12.0 * 768 * tokens * ((12.0 * 768) + tokens)) + (768.0 * 50257);
        std::printf("pass of %4d tokens: %6.1f ms, %.0f%% of the peak", tokens, median("ours"),
                    1e5 * work / multiplyAdds / median("ours"));
        if (peers) {
            const double lead = std::min(median("onnx"), median("torch")) / median("ours");
            std::printf("; ONNX Runtime %.1f, PyTorch %.1f (%.1f without shares); %.2f× the faster: %s", median("onnx"),
                        median("torch"), median("torch-bare"), lead, verdict(lead >= 1));
        }
        std::puts("");
    }
}

void measureEdits()
{
    const PlanPtr plan = planOf(256);
    const Trace base = Trace::evaluate(plan);
    const std::vector<std::tuple<const char*, PlanPtr, double>> changes{
        {"an edit in the middle layer", withEdits(*plan, {{.at = parseName("layer.6.head.3.scale"), .value = 2}}).plan,
         0.6},
        {"an edit in the last row of layer 0", withEdits(*plan, {Edit::ofCell({parseName("mask"), 255, 0}, 0)}).plan,
         0.15},
        {"one more token", withToken(*plan, 262).plan, 0.15}};
    for (const auto& [name, changed, target] : changes) {
        std::vector<double> ratios;
        std::vector<double> times;
        for (int round = 0; round < 5; ++round) {
            times.push_back(timeOf(changed, &base));
            ratios.push_back(times.back() / timeOf(plan));
        }
        const double ratio = percentile(ratios, 0.5);
        std::printf("%s, 256 tokens: %.1f ms = %.3f of a pass, target %.2f: %s\n", name, percentile(times, 0.5), ratio,
                    target, verdict(ratio <= target));
    }
}

void measureEffects()
{
    const PlanPtr plan = planOf(16);
    const Trace trace = Trace::evaluate(plan);
    std::vector<double> ratios(3);
    double time = 0;
    for (double& ratio : ratios) {
        time = millisecondsOf([&] { headEffects(trace, Stack::Main, topTarget(trace)); });
        ratio = time / 144 / medianOf(15, [&] { Trace::evaluate(plan); });
    }
    const double ratio = percentile(ratios, 0.5);
    std::printf("the effects of 144 heads, 16 tokens: %.0f ms = %.2f of 144 passes, target 0.5: %s\n", time, ratio,
                verdict(ratio <= 0.5));
}

void measureMemory()
{
    QProcess compute;
    compute.setStandardOutputFile(QProcess::nullDevice());
    compute.start("/usr/bin/time",
                  {"-f", "%M", PROGRAM, "compute", "--model", gpt2, "--text", QString(" the").repeated(1024), "--show",
                   "logits"});
    compute.waitForFinished(-1);
    const double gigabytes = compute.readAllStandardError().trimmed().toDouble() * 1024 / 1e9;
    std::printf("peak memory of compute, 1024 tokens: %.2f GB, target 1.3: %s\n", gigabytes,
                verdict(gigabytes > 0 && gigabytes <= 1.3));
}

void measure(const QString& python)
{
    const QString folder = test::folderFrom(Download(gpt2, {}));
    const double multiplyAdds = multiplyAddsPerSecond();
    std::printf("%s on %d threads: %.0f billion multiply-adds a second; GPT-2's weights are read in %.1f ms\n",
                kernels::instructionSets().front().name, QThreadPool::globalInstance()->maxThreadCount(),
                multiplyAdds / 1e9, millisecondsToRead(124.4e6 * sizeof(float)));
    const Trace loaded = Trace::evaluate(prepare({.model = gpt2, .text = "Hello"})); // holds the weights
    measurePasses((python.isEmpty() ? nullptr : std::make_unique<Peers>(python, folder)).get(), multiplyAdds);
    measureEdits();
    measureEffects();
    measureMemory();
}

} // namespace

int main(int argc, char* argv[])
{
    const QCoreApplication application(argc, argv);
    const QString failure = failureOf([] { measure(QCoreApplication::arguments().value(1)); });
    std::fputs(qUtf8Printable(failure), stderr);
    return failure.isEmpty() ? 0 : 1;
}
