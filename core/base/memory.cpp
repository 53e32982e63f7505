#include "core/base/memory.h"

#include "core/base/error.h"
#include "core/base/text.h"

#include <new>

#ifdef Q_OS_LINUX
#include <sys/mman.h>
#endif
#ifdef Q_OS_WIN
#include <qt_windows.h>
#else
#include <unistd.h>
#endif
#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace lab {
namespace {

/// 0 where it isn't known.
qint64 installedMemory()
{
#ifdef Q_OS_WIN
    MEMORYSTATUSEX status{.dwLength = sizeof(MEMORYSTATUSEX)};
    return GlobalMemoryStatusEx(&status) ? static_cast<qint64>(status.ullTotalPhys) : 0;
#elif defined(Q_OS_WASM)
    return 0; // the page knows the limit of a tab, and refuses a model before its files are kept
#else
    return qint64{sysconf(_SC_PHYS_PAGES)} * sysconf(_SC_PAGESIZE);
#endif
}

} // namespace

std::shared_ptr<std::byte> allocateAligned(qint64 bytes)
{
    constexpr qint64 largePage = 2 << 20;
    const auto alignment = static_cast<std::align_val_t>(bytes >= largePage ? largePage : 64);
    void* memory = operator new(bytes, alignment);
#ifdef Q_OS_LINUX
    if (bytes >= largePage)
        madvise(memory, bytes, MADV_HUGEPAGE);
#endif
    return {static_cast<std::byte*>(memory), [alignment](std::byte* block) { operator delete(block, alignment); }};
}

void keepFreedMemory()
{
#ifdef __GLIBC__
    constexpr int megabyte = 1 << 20;
    [[maybe_unused]] static const bool once = mallopt(M_MMAP_THRESHOLD, 32 * megabyte)
        && mallopt(M_TRIM_THRESHOLD, 512 * megabyte) && mallopt(M_TOP_PAD, 64 * megabyte);
#endif
}

void returnFreedMemory()
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

void checkMemoryFor(qint64 weightBytes)
{
    constexpr qint64 forTheRest = 1'000'000'000; // the system, the window and a pass
    const auto gigabytes = [](qint64 bytes) { return QString::number(static_cast<double>(bytes) / 1e9, 'f', 1); };
    if (const qint64 installed = installedMemory();
        installed > 0 && weightBytes > std::max(installed - forTheRest, installed / 2))
        throw Error(tr("its weights need %1 GB of memory, and this computer has %2 GB in all; choose a smaller model")
                        .arg(gigabytes(weightBytes), gigabytes(installed)));
}

} // namespace lab
