#pragma once

#include <type_traits>
#include <vector_types.h>

namespace strideview {

/// The unsigned texel of Device::mallocLayeredArray() that has the size of T.
template <class T>
using Texel = std::conditional_t<
    sizeof(T) == 1, unsigned char,
    std::conditional_t<sizeof(T) == 2, unsigned short,
                       std::conditional_t<sizeof(T) == 4, unsigned,
                                          std::conditional_t<sizeof(T) == 8, uint2, uint4>>>>;

} // namespace strideview
