#pragma once

#include "core/formats/arrays.h"
#include "core/matrix/element_type.h"

namespace strideview {

class Link;

struct MatVariable {
    ArrayEntry entry;
    ElementType type = ElementType::Float64;
    bool sparse = false;
    /// Its place among all that the file holds, from 0.
    std::size_t position = 0;
};

/// The work of a ReaderProcess, and the only code that calls libmatio. It
/// 1. sends the variables, for receiveVariables(),
/// 2. receives the index of one, and
/// 3. sends its elements in MATLAB's order. A sparse one comes in batches of a count, that many
///    rows and columns as int64, and the values; a count of 0 ends them.
void serveMatFile(const std::string& path, std::size_t fileBytes, Link& link);

struct MatListing {
    std::vector<MatVariable> variables;
    /// libmatio gave up before the end of the file.
    bool incomplete = false;
};

MatListing receiveVariables(Link& link);

} // namespace strideview
