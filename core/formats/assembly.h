#pragma once

#include "core/formats/matrix_file.h"

class QIODevice;

namespace strideview {

/// One number for each of three nested loops, the outermost first.
using Loops = std::array<std::size_t, 3>;

/// Where consecutive elements of a file go: the one at turn (i, j, k) of the loops becomes element
/// start + i * steps[0] + j * steps[1] + k * steps[2] of the matrix.
struct Walk {
    Loops lengths{};
    Loops steps{};
    std::size_t start = 0;

    /// The walk through a box of these loops.
    [[nodiscard]] Walk within(const Loops& first, const Loops& box) const;
};

inline std::size_t productOf(const Loops& lengths) {
    return lengths[0] * lengths[1] * lengths[2];
}

using BoxVisitor = std::function<void(const Loops& first, const Loops& lengths)>;

/// Cuts the loops into boxes of the size of `tile`, or less at their ends.
void forEachTile(const Loops& lengths, const Loops& tile, const BoxVisitor& visit);

/// Cuts the loops into consecutive boxes of at most `most` turns.
void forEachBox(const Loops& lengths, std::size_t most, const BoxVisitor& visit);

/// Fills its argument, which is a whole number of elements, with the next bytes, or throws.
using ByteSource = std::function<void(std::span<std::byte>)>;

void readExactly(QIODevice& file, std::span<std::byte> bytes);

/// From one byte order to the other.
void swapBytes(std::span<std::byte> bytes, ElementType type);

/// Whether an array can be taken for rows × columns × colour channels. The channels must be the
/// shortest axis, since a small stack such as 2 × 3 × 4 is no picture.
bool seemsColour(const Shape& stored, ElementType type);

/// A dense matrix while it is read. Elements go straight to their place, whatever the order in the
/// file and whichever axis holds the slices, so there is never a second copy.
class Assembly {
public:
    /// `sliceAxis` counts only if there are three axes.
    Assembly(const Shape& stored, ElementType type, std::size_t sliceAxis);

    /// The last stored axis varies fastest, as in C.
    [[nodiscard]] const Walk& rowMajor() const { return m_rowMajor; }
    /// The first does, as in Fortran and MATLAB.
    [[nodiscard]] Walk columnMajor() const;

    /// `elements` holds one for each turn of the walk.
    void place(const Walk& walk, const std::byte* elements);
    void fill(const Walk& walk, const ByteSource& source, const Progress& progress);

    [[nodiscard]] LoadedMatrix finish(std::vector<std::string> notes = {});

private:
    std::size_t m_sliceAxis;
    Matrix m_matrix;
    Walk m_rowMajor;
};

} // namespace strideview
