#include "core/hub/source.h"

#include "core/base/text.h"

namespace lab::hub {

QString megabytes(qint64 bytes)
{
    return num((bytes + 500'000) / 1'000'000);
}

QString progressText(const RemoteFile& file, qint64 done)
{
    if (file.size.value_or(done) < 1'000'000)
        return file.name;
    return file.size ? lab::tr("%1: %2 of %3 MB").arg(file.name, megabytes(done), megabytes(*file.size))
                     : lab::tr("%1: %2 MB").arg(file.name, megabytes(done));
}

} // namespace lab::hub
