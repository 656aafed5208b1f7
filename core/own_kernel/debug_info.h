#pragma once

#include "core/own_kernel/signature.h"

#include <functional>

namespace strideview {

/// Reads the functions whose symbols are wanted from the DWARF of an object file, a shared library
/// or a cubin, in the order of their lines. Throws an Error if the file has no DWARF.
std::vector<Signature> functionsIn(const std::string& path,
                                   const std::function<bool(const std::string&)>& wanted);

/// The name by which a call would spell the function that has this symbol.
std::string nameOfSymbol(const std::string& symbol);

} // namespace strideview
