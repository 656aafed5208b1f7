#include "kernels/kernel.h"

#include <algorithm>

namespace strideview {

std::string_view nameOf(Kernel kernel) {
    constexpr std::array names{"copy", "transpose", "relax"};
    return names.at(static_cast<std::size_t>(kernel));
}

std::string_view purposeOf(Kernel kernel) {
    constexpr std::array purposes{
        "Each thread copies one element, bit for bit.",
        "Each thread reads element [c][r] and writes it to [r][c].",
        "Each thread writes 0.2 × (its cell + the four neighbours); the border is copied as it is.",
    };
    return purposes.at(static_cast<std::size_t>(kernel));
}

Shape resultShape(Kernel kernel, const Shape& input) {
    return kernel == Kernel::Transpose ? input.transposed() : input;
}

ElementType workingType(Kernel kernel, ElementType input) {
    const bool asItIs =
        kernel != Kernel::Relax || input == ElementType::Float64 || isComplex(input);
    return asItIs ? input : ElementType::Float32;
}

LaunchGeometry LaunchGeometry::covering(std::size_t slices, std::size_t rows, std::size_t columns) {
    constexpr unsigned blockColumns = 32; // a warp reads along a row
    constexpr unsigned blockRows = 8;
    constexpr std::size_t gridLimit = 65535; // of y and z
    return {{static_cast<unsigned>(divideRoundingUp(columns, blockColumns)),
             static_cast<unsigned>(std::min(divideRoundingUp(rows, blockRows), gridLimit)),
             static_cast<unsigned>(std::min(slices, gridLimit))},
            {blockColumns, blockRows, 1}};
}

} // namespace strideview
