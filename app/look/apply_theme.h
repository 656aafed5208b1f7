#pragma once

#include "app/style/theme.h"

namespace strideview {

/// Makes `theme` the current one, and restyles every widget with it.
void applyTheme(const Theme& theme);

} // namespace strideview
