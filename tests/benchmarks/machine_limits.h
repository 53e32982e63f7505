// What this machine can do at best, on all the pool's threads.
#pragma once

namespace lab::test {

double multiplyAddsPerSecond();
double millisecondsToRead(double bytes);

} // namespace lab::test
