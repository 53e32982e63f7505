// Any bytes are an array of finite numbers, or are refused.
#include "core/files/npy_file.h"
#include "tests/fuzz/harness.h"

using namespace lab;
using namespace lab::test;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    accepts([&] {
        const Table numbers = parseNpy({data, static_cast<qsizetype>(size)});
        require(numbers.size() > 0 && numbers.allFinite(), "it has numbers");
    });
    return 0;
}
