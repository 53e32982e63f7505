// The hand-worked cases that must hold in the engine, on the command line and through the window.
#pragma once

#include "core/base/matrix.h"

#include <QList>
#include <QStringList>

namespace lab::test {

struct WorkedCase {
    const char* name;
    Table scores;
    Table values;
    QList<int> excluded;
    double scale;
    bool paper;
    Table shares;
    Table output;
};

inline QList<WorkedCase> workedCases()
{
    const Table scores{{2, 1, 0}};
    const Table level{{0, 0, 0}};
    const Table values{{2, 0}, {0, 2}, {1, 1}};
    const Table pair{{4, 0}, {0, 2}};
    const Table thirds = Table::Constant(1, 3, 1.0 / 3);
    return {
        {"on paper", scores, values, {}, 1, true, Table{{0.665, 0.245, 0.090}}, Table{{1.420, 0.580}}},
        {"exact", scores, values, {}, 1, false, Table{{0.665241, 0.244728, 0.090031}}, Table{{1.420512, 0.579488}}},
        {"C excluded", scores, values, {2}, 1, true, Table{{0.731, 0.269, 0}}, Table{{1.462, 0.538}}},
        {"scale 10", scores, values, {}, 10, false, Table{{0.999955, 0.000045, 0}}, Table{{1.999909, 0.000091}}},
        {"all scores 0", level, values, {}, 1, false, thirds, Table{{1, 1}}},
        {"all scores 0, on paper", level, values, {}, 1, true, thirds, Table{{1, 1}}},
        {"all excluded", scores, values, {0, 1, 2}, 1, false, level, Table{{0, 0}}},
        {"two positions", Table{{0, 0}}, pair, {}, 1, false, Table{{0.5, 0.5}}, Table{{2, 1}}},
        {"second excluded", Table{{0, 0}}, pair, {1}, 1, false, Table{{1, 0}}, Table{{4, 0}}},
    };
}

} // namespace lab::test
