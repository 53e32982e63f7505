// Times the real window: from starting to its first picture, and from an edit to the painted frame.
#include "tests/support/driver.h"
#include "ui/pages/page_stack.h"

#include <QtWidgets>

#include <cstdio>

using namespace lab;
using namespace lab::test;

namespace {

constexpr int edits = 200;

double percentile(std::vector<double> times, double part)
{
    std::ranges::sort(times);
    return times[static_cast<std::size_t>(part * static_cast<double>(times.size() - 1))];
}

double millisecondsOf(const std::function<void()>& action)
{
    QElapsedTimer timer;
    timer.start();
    action();
    return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

/// A drag of one weight, on every page, beside a plain repaint of the same window.
void measure(const char* name, const Scene& scene, double target)
{
    Driver app(scene);
    for (const PageTab& tab : tabsFor(app.document().plan())) {
        app.showPage(tab.page);
        std::vector<double> frames;
        std::vector<double> repaints;
        app.document().beginDrag();
        for (int edit = 0; edit < edits; ++edit) {
            frames.push_back(millisecondsOf([&] {
                app.document().setCell({parseName("wq"), 1, 2}, -2 + (edit * 0.02));
                app.settle(); // returns once the new numbers are painted
            }));
            repaints.push_back(millisecondsOf([&] { app.window().repaint(); }));
        }
        app.document().endDrag();
        const double slow = percentile(frames, 0.95);
        std::printf("%-11s %-10s median %5.1f ms, 95%% %5.1f ms = %.2f of the target, %.1f repaints\n", name,
                    qPrintable(tab.title), percentile(frames, 0.5), slow, slow / target,
                    slow / percentile(repaints, 0.5));
    }
}

} // namespace

int main(int argc, char* argv[])
{
    if (qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    if (QApplication::arguments().contains("--first-picture")) {
        const Driver app;
        return 0;
    }

    std::vector<double> starts(9);
    for (double& time : starts)
        time = millisecondsOf([] { QProcess::execute(QApplication::applicationFilePath(), {"--first-picture"}); });
    std::printf("start, first picture and exit: median %.0f ms = %.2f of the target (%s)\n", percentile(starts, 0.5),
                percentile(starts, 0.5) / 500, qPrintable(QApplication::platformName()));

    Random random(1, "benchmark");
    measure("4 tokens", {}, 16);
    measure("256 tokens", {.text = randomText(random, 256)}, 50);
    return 0;
}
