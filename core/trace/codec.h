#pragma once

#include "core/trace/step.h"

#include <span>
#include <string>

namespace strideview {

/// MessagePack. Decoding throws an Error for bytes that are not such a record.
std::string encode(const TraceHeader& header);
std::string encode(const Step& step);
TraceHeader decodeHeader(std::span<const std::byte> bytes);
Step decodeStep(std::span<const std::byte> bytes);

} // namespace strideview
