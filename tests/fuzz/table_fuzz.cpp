// Any text is a table of finite numbers with fitting labels, or is refused.
#include "core/tables/table_file.h"
#include "tests/fuzz/harness.h"

using namespace lab;
using namespace lab::test;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    accepts([&] {
        const LabelledTable table = parseTable(QString::fromUtf8(bytesOf(data, size)));
        const Table& numbers = table.numbers;
        require(numbers.size() > 0 && numbers.allFinite(), "it has numbers");
        require(table.typed.isEmpty() || table.typed.size() == numbers.size(), "each is written once");
        require(table.rowLabels.isEmpty() || table.rowLabels.size() == numbers.rows(), "a label a row");
        require(table.colLabels.isEmpty() || table.colLabels.size() == numbers.cols(), "a label a column");
    });
    return 0;
}
