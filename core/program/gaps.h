#pragma once

#include <optional>
#include <string>

// A gap is a part of CUDA that the simulated device lacks.

namespace strideview {

/// Tells the user that the feature is a gap.
std::string gapText(const std::string& feature);

/// If a gap has caused this message of the compiler's or the linker's, returns the text for it.
std::optional<std::string> gapBehind(const std::string& message);

/// If a compiler's message is about something that CUDA has removed, says what replaces it.
std::optional<std::string> removalBehind(const std::string& message);

} // namespace strideview
