// What the engine asks of the system's memory, where the system has a way to grant it.
#pragma once

#include <QtGlobal>

#include <cstddef>
#include <memory>

namespace lab {

/// Large pages make loading several times quicker, and spare the products most of their address look-ups.
std::shared_ptr<std::byte> allocateAligned(qint64 bytes);

/// A pass makes and drops hundreds of large matrices. Were their memory handed back to the system each time, getting
/// it again would take a fifth of the pass.
void keepFreedMemory();
/// For when a model has gone.
void returnFreedMemory();

/// Throws an Error if weights of that size leave no room to work in this computer's memory.
void checkMemoryFor(qint64 weightBytes);

} // namespace lab
