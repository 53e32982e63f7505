#include "core/base/memory.h"

#include <QtGlobal>
#include <new>

#ifdef Q_OS_LINUX
#include <sys/mman.h>
#endif
#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace lab {

std::shared_ptr<float> allocateFloats(std::size_t count)
{
    constexpr std::size_t largePage = std::size_t{2} << 20;
    const std::size_t bytes = count * sizeof(float);
    const std::align_val_t alignment{bytes >= largePage ? largePage : 64};
    void* memory = operator new(bytes, alignment);
#ifdef Q_OS_LINUX
    if (bytes >= largePage)
        madvise(memory, bytes, MADV_HUGEPAGE);
#endif
    return {static_cast<float*>(memory), [alignment](float* numbers) { operator delete(numbers, alignment); }};
}

void keepFreedMemory()
{
#ifdef __GLIBC__
    constexpr int megabyte = 1 << 20;
    [[maybe_unused]] static const bool once = mallopt(M_MMAP_THRESHOLD, 32 * megabyte)
        && mallopt(M_TRIM_THRESHOLD, 512 * megabyte) && mallopt(M_TOP_PAD, 64 * megabyte);
#endif
}

} // namespace lab
