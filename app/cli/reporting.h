#pragma once

#include "app/cli/options.h"

#include <nlohmann/json.hpp>

namespace strideview {

using Json = nlohmann::ordered_json;

/// Prints `json` or `text`, as the options ask, and the notes on standard error. Throws an Error
/// if they cannot be written.
void report(const Options& options, Json json, const std::string& text,
            const std::vector<std::string>& notes = {});

} // namespace strideview
