// Any bytes are .npy or safetensors with finite numbers, or are refused.
#include "core/base/file_kind.h"
#include "core/tables/array_file.h"
#include "tests/fuzz/harness.h"

using namespace lab;
using namespace lab::test;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    accepts([&] {
        const QByteArray bytes = bytesOf(data, size);
        const TableStack stack = kindOfFile(bytes) == FileKind::Safetensors ? parseSafetensors(bytes) : parseNpy(bytes);
        require(!stack.tables.empty() && stack.tables.size() % stack.heads == 0, "every layer has every head");
        for (const LabelledTable& table : stack.tables)
            require(table.numbers.size() > 0 && table.numbers.allFinite(), "it has numbers");
    });
    return 0;
}
