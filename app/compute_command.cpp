// attention-lab compute: prints a scene's matrices.
#include "app/command_line.h"
#include "app/commands.h"
#include "core/base/limits.h"
#include "core/files/report.h"

#include <QElapsedTimer>
#include <QThreadPool>

namespace lab {

void runCompute(const QStringList& arguments)
{
    const CommandLine line(
        arguments, tr("attention-lab compute: prints a scene’s matrices."),
        {{"show", tr("Print this matrix; may be repeated. Default: shares and output."), "NAME"},
         {"json", tr("Print JSON instead of tables.")},
         {"paper", tr("Round each matrix before making the next, as on paper.")},
         {"decimals", tr("Decimals on paper (default 3, unless the scene is on paper) and in tables (default 6)."),
          "N"},
         {"words", tr("Show shares by whole words: a word’s columns are added, and its rows averaged.")},
         {"repeat", tr("Evaluate from scratch N times, and report the time."), "N"},
         {"threads", tr("Use this many threads. The result is the same."), "N"}});
    const bool paper = line.parser().isSet("paper");
    const bool json = line.parser().isSet("json");
    const bool hasDecimals = line.parser().isSet("decimals");
    Arithmetic arithmetic{paper, line.number("decimals", limits::decimals, 0, limits::decimals)};
    const int repeats = line.number("repeat", 1, 1, 1'000'000);
    QThreadPool::globalInstance()->setMaxThreadCount(line.number("threads", QThread::idealThreadCount(), 1, 1024));

    const Change scene = line.scene();
    if (paper && !hasDecimals)
        arithmetic.decimals = paperDecimalsOf(scene.plan->scene.view);
    const std::vector<ShownMatrix> shown = resolveNames(*scene.plan, line.parser().values("show"));
    Trace trace = Trace::evaluate(scene.plan);
    QElapsedTimer timer;
    timer.start();
    for (int run = 1; run < repeats; ++run)
        trace = Trace::evaluate(scene.plan);
    if (repeats > 1)
        tell(tr("%1 ms a run, after the first")
                 .arg(static_cast<double>(timer.nsecsElapsed()) / 1e6 / (repeats - 1), 0, 'f', 3));

    for (const QString& notice : scene.notices + noticesFor(trace, arithmetic, shown))
        tell(notice);
    if (json && hasDecimals && !paper)
        tell(tr("JSON is rounded only with --paper, so --decimals changes nothing here."));
    (json ? writeJson : writeTables)(standardOutput(), trace, arithmetic, shown,
                                     line.parser().isSet("words") || scene.plan->scene.view.words);
}

} // namespace lab
