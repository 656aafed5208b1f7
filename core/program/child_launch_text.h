#pragma once

#include <QString>

namespace strideview {

/// Clang refuses a launch in device code. This turns each of them into a call of the header's $K,
/// without changing the length of any line. Other text is returned as it is.
QString withChildLaunchesAsCalls(QString text);

} // namespace strideview
