#include "core/base/matrix.h"

#include <bit>

namespace lab {

Matrix widened(const MatrixOf<Bits16>& bits, Precision precision)
{
    using Eigen::numext::bit_cast;
    if (precision == Precision::Float16)
        return bits.unaryExpr([](Bits16 one) { return static_cast<float>(bit_cast<Eigen::half>(one)); });
    return bits.unaryExpr([](Bits16 one) { return std::bit_cast<float>(std::uint32_t{one} << 16U); });
}

} // namespace lab
