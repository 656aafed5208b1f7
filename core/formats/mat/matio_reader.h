#pragma once

#include "core/formats/arrays.h"
#include "core/matrix/element_type.h"

namespace strideview {

class Link;

struct MatVariable {
    ArrayEntry entry;
    ElementType type = ElementType::Float64;
    bool sparse = false;
    /// The place of its variable among all that the file holds, from 0.
    std::size_t position = 0;
    /// For a field, its place among the members of each struct around it, the outermost first.
    std::vector<std::size_t> path{};
    /// How many it holds. For a cell array, those of all its cells.
    std::size_t numbers = 0;
};

/// The work of a ReaderProcess, outside which libmatio reads nothing. It
/// 1. sends the variables, for receiveVariables(),
/// 2. receives the number of one, and
/// 3. sends its part at `index` in MATLAB's order. A sparse one comes in batches of a count, that
/// many
///    rows and columns as int64, and the values; a count of 0 ends them.
void serveMatFile(const std::string& path, std::size_t fileBytes,
                  const std::vector<std::size_t>& index, Link& link);

struct MatListing {
    std::vector<MatVariable> variables;
    /// libmatio gave up before the end of the file.
    bool incomplete = false;
};

MatListing receiveVariables(Link& link);

} // namespace strideview
