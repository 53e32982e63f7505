// The hub as a source: files go into the cache on disk, so that only whole, verified ones ever appear in a snapshot.
#pragma once

#include "core/hub/environment.h"
#include "core/hub/source.h"

namespace lab::hub {

/// It also fetches what the cache has damaged, and goes on from where an earlier download stopped.
Connect theHub(const Timeouts& timeouts = Timeouts::fromEnvironment());

} // namespace lab::hub
