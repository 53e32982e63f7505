// A link is refused, or holds JSON that a new link holds unchanged.
#include "core/files/link.h"
#include "tests/fuzz/harness.h"

using namespace lab;
using namespace lab::test;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    const QString link = QString::fromUtf8(bytesOf(data, size));
    accepts([&] {
        const JsonValue json = jsonInLink(link);
        const QString again = makeLink({}, linkKindOf(link).value_or(LinkKind::Scene), json);
        require(jsonInLink(again).raw() == json.raw(), "a link holds what it was made of");
    });
    return 0;
}
