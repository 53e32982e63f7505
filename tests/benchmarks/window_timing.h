// What the benchmarks of the real window share.
#pragma once

#include "tests/benchmarks/timing.h"
#include "tests/support/driver.h"

#include <QFile>
#include <QLoggingCategory>
#include <QRegularExpression>

#include <cstdio>

namespace lab::test {

constexpr double frameTarget = 16; // ms

using Times = std::vector<double>;

/// For before the application is made.
inline void goOffscreenWithoutADisplay()
{
    if (qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    QLoggingCategory::setFilterRules("default.warning=false"); // the offscreen platform has much to say
}

inline void report(const QString& what, double figure, double target, const char* unit = "ms", const QString& note = {})
{
    std::printf("%-52s %7.1f %-2s  target %4.0f  %-6s  %s\n", qPrintable(what), figure, unit, target,
                figure <= target ? "met" : "missed", qPrintable(note));
    std::fflush(stdout);
}

inline void reportFrames(const QString& what, const Times& times, double target = frameTarget, const QString& note = {})
{
    report(what + ", 95%", percentile(times, 0.95), target, "ms",
           QString("median %1").arg(percentile(times, 0.5), 0, 'f', 1) + note);
}

inline void paintNow()
{
    QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
    QCoreApplication::sendPostedEvents(nullptr, QEvent::UpdateRequest);
}

/// Returns once the head in view is painted with the numbers of the scene.
inline void awaitHead(Driver& app)
{
    while (!app.results().isCurrent())
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    paintNow();
}

/// Now, or with "VmHWM" at its peak. 0 where the system doesn't tell.
inline double residentMegabytes(const QString& kind = "VmRSS")
{
    QFile status("/proc/self/status");
    const QString text = status.open(QIODevice::ReadOnly) ? status.readAll() : QByteArray();
    return QRegularExpression(kind + R"(:\s*(\d+))").match(text).captured(1).toDouble() * 1024 / 1e6;
}

} // namespace lab::test
