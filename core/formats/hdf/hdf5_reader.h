#pragma once

#include <string>
#include <vector>

namespace strideview {

class Link;

/// The work of a ReaderProcess. It
/// 1. sends a 1 and an entry for each dataset, and then a 0,
/// 2. receives the number of one,
/// 3. sends its element type, a count of notes, the notes, and the size of a tile as Loops, and
/// 4. sends its part at `index`, a tile at a time in the order of forEachTile().
void serveHdf5File(const std::string& path, std::size_t fileBytes,
                   const std::vector<std::size_t>& index, Link& link);

} // namespace strideview
