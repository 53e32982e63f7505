// Waiting for a download, which tests and benchmarks may do though the program may not.
#pragma once

#include "core/base/error.h"
#include "core/hub/download.h"

#include <QEventLoop>

namespace lab::test {

/// Runs events until the download ends, and returns its folder. Throws its failure as an Error.
inline QString folderFrom(const Download& download)
{
    QEventLoop loop;
    QString outcome;
    const auto endWith = [&](int status) {
        return [&, status](const QString& text) {
            outcome = text;
            loop.exit(status);
        };
    };
    QObject::connect(&download, &Download::finished, &loop, endWith(0));
    QObject::connect(&download, &Download::failed, &loop, endWith(1));
    if (loop.exec() != 0)
        throw Error(outcome);
    return outcome;
}

} // namespace lab::test
