#pragma once

#include <string>
#include <vector>

class QFile;

// Formats that are known and not read. Each function throws an Error that names the format and
// says how to convert it.

namespace strideview {

/// For a file that a reader has refused. Returns if its first bytes are those of no such format.
void refuseForeignContents(QFile& file);

/// For a file that is in none of the formats that are read. Returns if it is text, or if its suffix
/// is that of no such format.
void refuseForeignName(QFile& file);

/// For a zip archive with these members, of which none is a .npy file.
[[noreturn]] void refuseForeignArchive(const std::vector<std::string>& members);

/// Git leaves a few lines of text in place of a large file that it has not fetched. They could pass
/// for a table. Returns for any other file.
void refuseGitPointer(QFile& file);

} // namespace strideview
