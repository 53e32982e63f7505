// MinGW frees a thread's local variables before it runs their destructors (GCC bug 80816), and the program then hangs
// at its end. Each of the two steps has a key, and they run in the order in which the keys were made.
#ifdef __MINGW32__
#include <cxxabi.h>

namespace {

[[gnu::constructor(101)]] void makeTheDestructorsKeyFirst()
{
    abi::__cxa_thread_atexit([](void*) {}, nullptr, nullptr);
}

} // namespace
#endif
