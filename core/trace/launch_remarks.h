#pragma once

#include "core/trace/trace.h"

#include <map>

namespace strideview {

/// Row lengths in elements that take the place of the recorded ones, as the user has chosen them.
using ChosenColumns = std::map<BlockId, std::size_t>;

/// Says what a launch has left unread or unwritten, and where it indexes an array with another row
/// length than the host does. A remark is no finding: many correct kernels earn one. Each reads on
/// from the kernel's name: "reads 64 of the 80 cells of A_d: never columns 8 and 9".
std::vector<std::string> remarksOn(const Trace& trace, const Launch& launch,
                                   const ChosenColumns& chosen = {});

} // namespace strideview
