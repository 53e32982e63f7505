// Times GPT-2 and SmolLM2 in the engine: whole passes beside ONNX Runtime, PyTorch and llama.cpp, edits, the
// heads' effects and patching.
// Its argument is the Python that has the peers; without one, only the engine is timed.
#include "core/analysis/effects.h"
#include "core/analysis/why.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/editing/changes.h"
#include "core/files/scene_file.h"
#include "core/kernels/kernels.h"
#include "core/models/prepare.h"
#include "tests/benchmarks/machine_limits.h"
#include "tests/benchmarks/timing.h"
#include "tests/support/downloads.h"

#include <QFileInfo>
#include <QProcess>
#include <QThread>
#include <QThreadPool>

using namespace lab;
using namespace lab::test;

namespace {

const QString gpt2 = "openai-community/gpt2";
const QString nameCopying = ":/examples/pretrained/name-copying.attn";
const QString smolLm = "HuggingFaceTB/SmolLM2-135M-Instruct";

PlanPtr planOf(int tokens, const QString& model = gpt2)
{
    Scene scene{.model = model, .text = {}};
    for (int position = 0; position < tokens; ++position)
        scene.generated << ((position * 7919) + 13) % 49000;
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
        const QByteArrayList answer = ask(peer, ours.plan().first);
        const double logit = ours.matrix(HeadId{}[Stage::Logits])(0, answer.value(1).toInt());
        const double allowed = peer == "llama.cpp" ? 0.3 : 0.01; // it rounds what goes into each product to 16 bits
        if (std::abs(logit - answer.value(2).toDouble()) > allowed)
            throw Error(peer + " has another top logit: " + answer.join(' '));
        return answer.first().toDouble();
    }

    /// Throws an Error unless the peer has the same largest patch.
    double timePatching(const Why& ours, const Tokens& compared)
    {
        const Tokens asked{{.id = ours.contrast.token}, {.id = ours.contrast.versus.value_or(0)}};
        const QByteArrayList answer = ask("patching", asked + ours.plan->first + compared);
        if (std::abs(std::max(ours.heads.maxCoeff(), ours.tokens.maxCoeff()) - answer.value(2).toDouble()) > 0.001)
            throw Error("PyTorch has another largest patch: " + answer.join(' '));
        return answer.first().toDouble();
    }

private:
    QByteArrayList ask(QByteArray request, const Tokens& tokens)
    {
        for (const Token& token : tokens)
            request += ' ' + QByteArray::number(token.id);
        m_process.write(request + '\n');
        return nextLine().trimmed().split(' ');
    }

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

/// The median time of each, taking turns. "ours" goes on from `earlier`, if there is one.
std::map<QByteArray, double> race(const PlanPtr& plan, Peers* peers, QByteArrayList runners, int rounds,
                                  const Trace* earlier = nullptr)
{
    const Trace ours = Trace::evaluate(plan);
    runners = peers ? QByteArrayList{"ours"} + runners : QByteArrayList{"ours"};
    std::map<QByteArray, std::vector<double>> times;
    for (int round = -1; round < rounds; ++round) { // the first only warms up
        for (const QByteArray& who : std::as_const(runners)) {
            QThread::msleep(peers ? 100 : 5); // until the last one's threads have stopped spinning
            const double time = who == "ours" ? timeOf(plan, earlier) : peers->time(who, ours);
            if (round >= 0)
                times[who].push_back(time);
        }
    }
    std::map<QByteArray, double> medians;
    for (const auto& [who, all] : times)
        medians[who] = percentile(all, 0.5);
    return medians;
}

void measurePass(const PlanPtr& plan, Peers* peers, int rounds, double target)
{
    const std::map<QByteArray, double> times = race(plan, peers, {"onnx", "torch", "torch-bare"}, rounds);
    std::printf("pass of %4d tokens: %6.1f ms", static_cast<int>(plan->first.size()), times.at("ours"));
    if (peers) {
        const double lead = std::min(times.at("onnx"), times.at("torch")) / times.at("ours");
        std::printf("; ONNX Runtime %.1f, PyTorch %.1f (%.1f without shares); %.2f× the faster, target %.2f: %s",
                    times.at("onnx"), times.at("torch"), times.at("torch-bare"), lead, target, verdict(lead >= target));
    }
    std::puts("");
}

void measureOneMoreToken(Peers* peers)
{
    const Trace before = Trace::evaluate(planOf(128, smolLm));
    const std::map<QByteArray, double> times
        = race(withToken(before.plan(), 262).plan, peers, {"llama.cpp"}, 31, &before);
    std::printf("one more token after 128: %.1f ms", times.at("ours"));
    if (peers) {
        const double lead = times.at("llama.cpp") / times.at("ours");
        std::printf("; llama.cpp %.1f; %.2f×, target 1: %s", times.at("llama.cpp"), lead, verdict(lead >= 1));
    }
    std::puts("");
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

/// Each side also runs the two texts.
void measurePatching(Peers* peers)
{
    const PlanPtr plan = prepare(loadScene(nameCopying));
    std::vector<double> ours;
    std::vector<double> theirs;
    for (int round = 0; round < 5; ++round) {
        Why why;
        Tokens compared;
        QThread::msleep(100);
        ours.push_back(millisecondsOf([&] {
            const Trace trace = Trace::evaluate(plan);
            why = beginWhy(trace);
            const Trace other = compareTexts(why, trace);
            measurePatches(why, trace, other);
            compared = other.plan().first;
        }));
        theirs.push_back(peers ? peers->timePatching(why, compared) : 0);
    }
    const double lead = percentile(theirs, 0.5) / percentile(ours, 0.5);
    std::printf("both patching grids, 14 tokens: %.0f ms", percentile(ours, 0.5));
    if (peers)
        std::printf("; PyTorch %.0f; %.2f×, target 3: %s", percentile(theirs, 0.5), lead, verdict(lead >= 3));
    std::puts("");
}

void measureMemory(const QString& what, const QStringList& arguments, double targetBytes)
{
    QProcess program;
    program.setStandardOutputFile(QProcess::nullDevice());
    program.start("/usr/bin/time", QStringList{"-f", "%M", PROGRAM} + arguments);
    program.waitForFinished(-1);
    const double bytes = program.readAllStandardError().trimmed().toDouble() * 1024;
    std::printf("peak memory of %s: %.0f MB, target %.0f: %s\n", qUtf8Printable(what), bytes / 1e6, targetBytes / 1e6,
                verdict(bytes > 0 && bytes <= targetBytes));
}

void measureMemory(const QString& model, int tokens, double targetBytes)
{
    measureMemory("compute, " + num(tokens) + " tokens",
                  {"compute", "--model", model, "--text", QString(" the").repeated(tokens), "--show", "logits"},
                  targetBytes);
}

void measureGpt2(const QString& python)
{
    const QString folder = folderFrom(Download(gpt2, {}));
    std::printf("GPT-2, whose weights are read in %.1f ms\n", millisecondsToRead(124.4e6 * sizeof(float)));
    const Trace loaded = Trace::evaluate(planOf(1)); // holds the weights
    std::unique_ptr<Peers> peers = python.isEmpty() ? nullptr : std::make_unique<Peers>(python, folder);
    measurePass(planOf(16), peers.get(), 15, 1.3);
    measurePass(planOf(256), peers.get(), 7, 1.15);
    measurePass(planOf(1024), peers.get(), 3, 1.15);
    measurePatching(peers.get());
    peers.reset();
    measureEdits();
    measureEffects();
    measureMemory(gpt2, 1024, 1.3e9);
    measureMemory("why", {"why", nameCopying}, 1.3e9);
}

void measureSmolLm(const QString& python)
{
    const QString folder = folderFrom(Download(smolLm, {}));
    const auto bytes = static_cast<double>(QFileInfo(folder + "/model.safetensors").size());
    std::printf("SmolLM2-135M, whose weights are read in %.1f ms\n", millisecondsToRead(bytes));
    const Trace loaded = Trace::evaluate(planOf(1, smolLm));
    const std::unique_ptr<Peers> peers = python.isEmpty() ? nullptr : std::make_unique<Peers>(python, folder);
    measurePass(planOf(16, smolLm), peers.get(), 15, 1.6);
    measureOneMoreToken(peers.get());
    measureMemory(smolLm, 16, 1.5 * bytes);
}

void measure(const QString& python)
{
    std::printf("%s on %d threads: %.0f billion multiply-adds a second\n", kernels::instructionSets().front().name,
                QThreadPool::globalInstance()->maxThreadCount(), multiplyAddsPerSecond() / 1e9);
    measureGpt2(python);
    measureSmolLm(python);
}

} // namespace

int main(int argc, char* argv[])
{
    const QCoreApplication application(argc, argv);
    const QString failure = failureOf([] { measure(QCoreApplication::arguments().value(1)); });
    std::fputs(qUtf8Printable(failure), stderr);
    return failure.isEmpty() ? 0 : 1;
}
