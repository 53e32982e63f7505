// How long a download waits for a server, and how often it tries again.
#pragma once

#include <chrono>

namespace lab::hub {

struct Patience {
    int retries = 5;                          ///< in a row, without progress
    std::chrono::milliseconds silence{10000}; ///< after which a connection counts as lost
    std::chrono::milliseconds second{1000};   ///< how long a second of back-off lasts; tests shorten it
};

} // namespace lab::hub
