// Putting files into the cache, so that only whole, verified ones ever appear in a snapshot.
#pragma once

#include "core/hub/layout.h"
#include "core/hub/remote.h"

namespace lab::hub {

/// Fetches the file unless the cache has it undamaged, and returns its path in the snapshot.
Async<QString> store(RemoteFile file, Remote& remote, const Layout& layout, const Progress& report);

/// Writes one of the cache's small records, such as a ref, with the folders that it needs.
void writeRecord(const QString& path, const QByteArray& bytes);

} // namespace lab::hub
