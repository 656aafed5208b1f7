#pragma once

#include <cstdint>

namespace strideview {

enum class ViewId : std::uint8_t { Steps, Live, Lessons, Compare };

} // namespace strideview
