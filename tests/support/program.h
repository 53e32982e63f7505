// Runs the real program, without a display: the one that was built, or the one that LAB_PROGRAM names.
#pragma once

#include "core/base/json.h"

#include <QProcess>

namespace lab::test {

struct Run {
    int status = -1;
    QString out;
    QString errors;

    JsonValue json() const { return parseJson(out.toUtf8()); }
};

inline Run runProgram(const QStringList& arguments, const QString& folder = {})
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"})
        environment.remove(name);
    QProcess process;
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(folder);
    process.start(qEnvironmentVariable("LAB_PROGRAM", PROGRAM), arguments);
    process.waitForFinished(-1);
    return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1,
            QString::fromUtf8(process.readAllStandardOutput()), QString::fromUtf8(process.readAllStandardError())};
}

} // namespace lab::test
