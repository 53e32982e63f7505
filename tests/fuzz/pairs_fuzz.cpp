// Any text is a table of pairs that a scene can hold, or is refused.
#include "core/analysis/pairs.h"
#include "core/files/scene_file.h"
#include "tests/fuzz/harness.h"

using namespace lab;
using namespace lab::test;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    accepts([&] {
        const Scene scene{.pairs = parsePairs(QString::fromUtf8(bytesOf(data, size)))};
        require(parseScene(sceneText(scene)).pairs == scene.pairs, "they survive saving");
    });
    return 0;
}
