// Pretrained models in a browser: from the site itself or from the hub, into the browser's store.
#pragma once

#include "core/hub/source.h"

namespace lab::page {

std::unique_ptr<hub::Source> connectTo(const hub::Repository& repository);

/// Throws an Error unless a tab's memory holds weights of this size.
void checkMemoryFor(qint64 weightBytes);
/// For the name of a JavaScript error.
QString storeFailure(const QString& error);

} // namespace lab::page
