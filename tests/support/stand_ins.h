// Models that stand in a cache under a real one's name. They have its depth and its heads, but are narrow and random.
#pragma once

#include <QString>

namespace lab::test {

void putStandInForGpt2(const QString& cache);
void putStandInForSmolLm2(const QString& cache);

} // namespace lab::test
