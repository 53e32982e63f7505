// What the engine asks of the system's allocator, where the system has a way to grant it.
#pragma once

#include <cstddef>
#include <memory>

namespace lab {

/// Large pages make loading several times quicker, and spare the products most of their address look-ups.
std::shared_ptr<float> allocateFloats(std::size_t count);

/// A pass makes and drops hundreds of large matrices. Were their memory handed back to the system each time, getting
/// it again would take a fifth of the pass.
void keepFreedMemory();

} // namespace lab
