#pragma once

#include "core/base/progress.h"

#include <cstdint>
#include <optional>
#include <vector>

class QIODevice;

namespace strideview {

/// The sizes and checksums of a file of MATLAB 5 to 7. libmatio does not hold them against the
/// data: where elements are missing or damaged, it gives zeros or its neighbour's bytes.
class Version5Frames {
public:
    /// Throws an Error if the file ends within a variable.
    Version5Frames(QIODevice& file, const Progress& progress);

    /// Throws an Error unless that variable is whole, and has that many elements if it is dense.
    /// With a `path`, which is that of MatVariable, the same goes for one of its fields.
    /// Returns false for a compressed one that lacks its checksum.
    bool verify(std::size_t position, const std::vector<std::size_t>& path,
                std::optional<std::size_t> elements, bool complex, const Progress& progress) const;

private:
    struct Frame {
        std::int64_t start;
        std::int64_t bytes;
        bool compressed;
    };

    QIODevice& m_file;
    bool m_bigEndian = false;
    std::vector<Frame> m_frames;
};

} // namespace strideview
