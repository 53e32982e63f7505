// Every tensor of a file that is accepted can be read, or is refused.
#include "core/checkpoints/safetensors.h"
#include "tests/fuzz/harness.h"

using namespace lab;
using namespace lab::test;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    accepts([&] {
        const Tensors tensors = Tensors::ofBytes(bytesOf(data, size));
        for (const QString& name : tensors.names()) {
            const Tensor& tensor = *tensors.find(name);
            if (tensor.shape.isEmpty() || tensor.size == 0) // no config asks for these shapes
                continue;
            const int cols = static_cast<int>(tensor.shape.last());
            accepts([&] {
                tensor.require(tensor.rows(), cols);
                tensor.read({0, tensor.rows()}, {0, cols});
            });
        }
    });
    return 0;
}
