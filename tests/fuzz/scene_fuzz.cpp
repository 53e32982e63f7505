// A scene that is read can be saved and read again, and a small one evaluates or is refused.
#include "core/engine/trace.h"
#include "core/files/scene_file.h"
#include "core/models/prepare.h"
#include "tests/fuzz/harness.h"

using namespace lab;
using namespace lab::test;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    accepts([&] {
        const Scene scene = parseScene(bytesOf(data, size));
        require(accepts([&] { parseScene(sceneText(scene)); }), "what is saved opens again");
        if (!scene.isGiven() && !scene.isClassroom()) // any other model names files to open
            return;
        const PlanPtr plan = prepare(scene);
        checkView(*plan);
        if (plan->first.size() + plan->second.size() <= 32 && plan->architecture().width <= 32)
            Trace::evaluate(plan);
    });
    return 0;
}
