// Times the real window against its targets, on the classroom model and on GPT-2. Name parts to run only those.
#include "core/checkpoints/checkpoint.h"
#include "tests/benchmarks/window_timing.h"
#include "ui/files/model_loader.h"
#include "ui/pages/page_stack.h"
#include "ui/sentence/arc_view.h"

#include <QtWidgets>

#include <ctime>

using namespace lab;
using namespace lab::test;
using namespace std::chrono_literals;

namespace {

constexpr auto gpt2 = "openai-community/gpt2";

bool wants(const char* part)
{
    return QApplication::arguments().size() == 1 || QApplication::arguments().contains(part);
}

/// The longest time for which the GUI thread didn't get to its timers, until the work has ended or patience has.
double stallIn(Driver& app, const std::function<void()>& action, QDeadlineTimer patience = QDeadlineTimer::Forever)
{
    double longest = 0;
    QElapsedTimer since;
    const auto beat = [&] {
        longest = std::max(longest, static_cast<double>(since.nsecsElapsed()) / 1e6);
        since.start();
    };
    QTimer pulse;
    pulse.setTimerType(Qt::PreciseTimer);
    QObject::connect(&pulse, &QTimer::timeout, beat);
    pulse.start(1);
    since.start();
    action();
    do
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    while (app.results().isBusy() && !patience.hasExpired());
    paintNow();
    beat();
    return longest;
}

/// A text of which GPT-2 makes one token a word.
QString textOf(int tokens)
{
    const QStringList words
        = QString("the old cat sat on a warm wall and watched small birds in green trees").split(u' ');
    Random random(1, "benchmark");
    QStringList text;
    while (text.size() < tokens)
        text << random.pick(words);
    return text.join(u' ');
}

void showPage(Driver& app, const QString& page)
{
    app.viewState().showPage(page);
}

void reset(Driver& app, int tokens, int layer, const QString& page)
{
    app.document().open({prepare({.model = gpt2, .text = textOf(tokens)}, &app.document().plan())});
    app.viewState().showHead({Stack::Main, layer, 3});
    showPage(app, page);
    app.settle();
}

/// One step of a drag of the scale, of the brush over the mask, or of a weight of Wq.
void editHead(Driver& app, Stage stage, int step)
{
    Workspace& workspace = app.workspace();
    const MatrixId id = workspace.view->head[stage];
    const int tokens = static_cast<int>(workspace.document.plan().first.size());
    if (stage == Stage::Mask)
        workspace.setCell({id, (tokens / 2) + (step / (tokens / 2)), step % (tokens / 2)}, 0);
    else
        workspace.setCell(stage == Stage::Wq ? Cell{id, 1, 2} : Cell{id}, 1.01 + (step * 0.01));
}

Times drag(Driver& app, Stage stage, int steps)
{
    Times frames;
    app.document().beginDrag();
    for (int step = 0; step < steps; ++step) {
        frames.push_back(millisecondsOf([&] {
            editHead(app, stage, step);
            awaitHead(app);
        }));
    }
    app.document().endDrag();
    return frames;
}

void measureStart(const QString& what, const QString& model, int runs, double target)
{
    Times starts(runs);
    for (double& time : starts) {
        QProcess process;
        time = millisecondsOf([&] {
            process.start(QApplication::applicationFilePath(), {"--first-picture", model});
            process.waitForReadyRead();
        });
        process.waitForFinished();
    }
    report(what + ": start to first picture, median", percentile(starts, 0.5), target);
}

void measureClassroom(const QString& name, const Scene& scene, double target)
{
    Driver app(scene);
    std::map<double, std::pair<QString, Times>> pages;
    for (const Page* page : app.pages()) {
        app.showPage(page->name);
        const Times frames = drag(app, Stage::Wq, 25);
        pages[percentile(frames, 0.95)] = {page->name, frames};
        app.document().history().undo();
    }
    const auto& [title, frames] = pages.rbegin()->second;
    reportFrames(name + ": drag on the slowest page", frames, target, ", " + title);
}

/// Cuts links and changes the reader, and times each frame for as long as the arcs move.
void measureArcs(Driver& app, const QString& name, const Scene& scene)
{
    app.document().open({prepare(scene, &app.document().plan())});
    showPage(app, sentencePage);
    app.settle();
    auto& arcs = app.find<ArcView>();
    auto& page = app.find<PageStack>();
    Times frames;
    for (int click = 0; click < 6; ++click) {
        const QPointF point = click % 3 < 2 ? arcs.peakOf(arcs.reading().mainLink()) : arcs.wordRect(click).center();
        QTest::mouseClick(&arcs, Qt::LeftButton, {}, point.toPoint());
        for (bool moving = true; moving; moving = arcs.isMoving() || app.results().isBusy()) {
            frames.push_back(millisecondsOf([&] {
                page.update(); // all of it, though only some of it moves
                QCoreApplication::processEvents();
                paintNow();
            }));
        }
    }
    reportFrames(name + ": moving arcs", frames);
}

void measureEdits(Driver& app, int tokens, const QString& page, const QString& title)
{
    Times dragged;
    Times single;
    int predictions = 0;
    Grid logits;
    const QObject whileMeasuring;
    QObject::connect(&app.results(), &Results::changed, &whileMeasuring, [&] {
        const Grid now = app.results().snapshot()->probabilities().logits();
        predictions += std::exchange(logits, now) != now && app.document().isDragging() ? 1 : 0;
    });
    reset(app, tokens, 0, page);
    for (const int layer : {0, 6, 11}) {
        app.viewState().showHead({Stack::Main, layer, 3});
        app.settle();
        for (const Stage stage : {Stage::Scale, Stage::Mask, Stage::Wq}) {
            for (const int step : {40, 41}) {
                single.push_back(millisecondsOf([&] {
                    editHead(app, stage, step);
                    awaitHead(app);
                }));
                app.settle();
            }
            std::ranges::copy(drag(app, stage, 15), std::back_inserter(dragged));
            app.document().history().setIndex(0);
            app.settle();
        }
    }
    const QString name = QString("GPT-2, %1 tokens, %2: ").arg(tokens).arg(title);
    reportFrames(name + "one edit", single);
    reportFrames(name + "drag", dragged, frameTarget,
                 QString(", %1 predictions in %2 edits").arg(predictions).arg(dragged.size()));
}

void measureLooking(Driver& app)
{
    const MatrixId id = app.viewState()->head[Stage::Shares];
    app.viewState().select({id, 500, 400});
    showPage(app, matrixPage);
    app.settle();
    MatrixView& view = app.view(fullName(id));
    const QPoint middle = view.rect().center();
    const auto frameOf = [&](QEvent&& event) {
        return millisecondsOf([&] {
            QCoreApplication::sendEvent(&view, &event);
            paintNow();
        });
    };
    const auto wheel = [&](QPoint angle, Qt::KeyboardModifiers keys) {
        return frameOf(QWheelEvent(middle, view.mapToGlobal(middle), {}, angle, {}, keys, Qt::NoScrollPhase, false));
    };
    Times zoom;
    Times pan;
    Times hover;
    for (int step = 0; step < 40; ++step) { // all the way in, and out again
        zoom.push_back(wheel({0, step < 20 ? 120 : -120}, Qt::ControlModifier));
        for (const int way : {-60, -60, 60, 60})
            pan.push_back(wheel({way, way}, {}));
        const QPoint point = middle + QPoint(step, step);
        hover.push_back(frameOf(QMouseEvent(QEvent::MouseMove, point, view.mapToGlobal(point), {}, {}, {}))
                        + frameOf(QHelpEvent(QEvent::ToolTip, point, view.mapToGlobal(point))));
    }
    QToolTip::hideText();
    reportFrames("1,024 x 1,024 cells: zoom", zoom);
    reportFrames("1,024 x 1,024 cells: pan", pan);
    reportFrames("1,024 x 1,024 cells: hover", hover);
}

void measureLongText(Driver& app)
{
    reset(app, 16, 0, overviewPage);
    std::map<double, QString> stalls;
    stalls[stallIn(app, [&] { app.document().type(textOf(1024), {}); })] = "pasting";
    for (const Page* page : app.pages()) // Why would go on for many minutes: it makes a pass for every word
        stalls[stallIn(app, [&] { showPage(app, page->name); }, QDeadlineTimer(20s))] = page->name;
    showPage(app, "attention");
    app.settle();
    stalls[stallIn(app, [&] { editHead(app, Stage::Scale, 0); })] = "an edit";
    QStringList longest;
    for (auto stall = stalls.rbegin(); longest.size() < 4; ++stall)
        longest << stall->second + u' ' + num(qRound(stall->first));
    report("GPT-2, 1,024 tokens: longest stall", stalls.rbegin()->first, 50, "ms", longest.join(", "));
    measureLooking(app);

    Times cancels;
    for (int step = 1; step <= 5; ++step) {
        editHead(app, Stage::Scale, step);
        QTest::qWait(50 * step);
        cancels.push_back(millisecondsOf([&] {
            app.results().setStopped(true);
            while (app.results().isBusy())
                QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        }));
    }
    report("GPT-2, 1,024 tokens: longest time to cancel", std::ranges::max(cancels), 100);
}

void measureWhy(Driver& app)
{
    const QString text = "When Mary and John went to the store, %1 gave a drink to";
    app.document().open(
        {prepare({.model = gpt2, .text = text.arg("John"), .comparedText = text.arg("Mary")}, &app.document().plan())});
    showPage(app, overviewPage);
    app.settle();
    report("GPT-2: longest stall while Why patches", stallIn(app, [&] { showPage(app, whyPage); }), 50);
}

void measureMemory(Driver& app)
{
    reset(app, 16, 6, "attention");
    const auto after = [&](int edits) {
        drag(app, Stage::Scale, edits);
        app.settle();
        return residentMegabytes();
    };
    const double before = after(100);
    if (before > 0) // the target leaves room for the allocator's own ups and downs
        report("GPT-2, 16 tokens: growth over 1,000 edits", after(1000) - before, 5, "MB",
               QString("from %1 MB").arg(qRound(before)));
}

void measureIdle(Driver& app)
{
    app.window().setFocus(); // in the text field, the caret blinks
    const auto wait = [](int milliseconds) {
        QEventLoop loop;
        QTimer::singleShot(milliseconds, &loop, &QEventLoop::quit);
        loop.exec();
    };
    wait(600); // for tooltips to go
    const std::clock_t start = std::clock();
    wait(1000);
    const double percent = 100.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    report("idle: use of one core", roundDecimal(percent, 1), 0, "%");
}

void measureGpt2()
{
    if (wants("start"))
        measureStart("GPT-2", gpt2, 3, 1000);
    Driver app;
    const double stall = stallIn(app, [&] {
        report("GPT-2: from the menu to first picture", millisecondsOf([&] {
                   app.window().loader().switchTo(gpt2);
                   while (app.results().snapshot()->plan().scene.isClassroom())
                       QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
                   paintNow();
               }),
               1000);
    });
    report("GPT-2: longest stall while loading", stall, 50);
    for (const int tokens : {16, 256}) {
        if (!wants(tokens == 16 ? "short" : "edits"))
            continue;
        measureEdits(app, tokens, overviewPage, "Overview");
        measureEdits(app, tokens, "attention", "Attention");
    }
    if (wants("arcs"))
        measureArcs(app, "GPT-2, 16 tokens", {.model = gpt2, .text = textOf(16)});
    if (wants("why"))
        measureWhy(app);
    if (wants("memory"))
        measureMemory(app);
    if (wants("long"))
        measureLongText(app);
    if (wants("idle"))
        measureIdle(app);
}

} // namespace

int main(int argc, char* argv[])
{
    goOffscreenWithoutADisplay();
    const QApplication application(argc, argv);
    if (QApplication::arguments().value(1) == "--first-picture") {
        const Driver app({.model = QApplication::arguments().value(2), .view = openingScene().view});
        std::puts("painted");
        return std::fflush(stdout);
    }

    std::printf("The window at 1,440 x 900 on %s\n", qPrintable(QApplication::platformName()));
    if (wants("classroom")) {
        Random random(1, "benchmark");
        measureStart("classroom", Scene().model, 5, 500);
        measureClassroom("classroom, 4 tokens", {}, frameTarget);
        measureClassroom("classroom, 256 tokens", {.text = randomText(random, 256)}, 50);
    }
    if (wants("arcs")) {
        Driver app;
        measureArcs(app, "Word meanings", {.model = meaningsModel, .text = "She sat on the bank of the river"});
    }
    if (needsDownload({.model = gpt2}))
        std::printf("Skipped the rest: %s is not on this computer.\n", gpt2);
    else
        measureGpt2();
    return 0;
}
