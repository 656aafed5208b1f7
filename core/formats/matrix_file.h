#pragma once

#include "core/base/progress.h"
#include "core/formats/arrays.h"
#include "core/formats/read_options.h"
#include "core/matrix/matrix.h"

#include <QString>
#include <tuple>

namespace strideview {

/// Where in its file a matrix came from.
struct MatrixOrigin {
    /// The stored axis that became the first; the other two keep their order.
    std::size_t sliceAxis = 0;
    /// All that a file with named arrays holds, and the index of this one.
    std::vector<ArrayEntry> arrays{};
    std::size_t chosen = 0;
    /// The slices are the red, green, blue and perhaps alpha channels of one picture.
    bool colour = false;
    /// Which part of the stored array the matrix is. It has no axes if the matrix is all of it.
    ArrayPart part{};
};

struct LoadedMatrix {
    Matrix matrix;
    /// What the user should know: lines that were skipped, digits that were lost.
    std::vector<std::string> notes;
    MatrixOrigin origin{};

    /// The matrix's shape before its slices were put first.
    [[nodiscard]] Shape storedShape() const;

    // For `auto [matrix, notes] = ...`, however many fields follow those two.
    template <std::size_t Index>
    [[nodiscard]] auto& get() {
        return std::get<Index>(std::tie(matrix, notes));
    }
    template <std::size_t Index>
    [[nodiscard]] const auto& get() const {
        return std::get<Index>(std::tie(matrix, notes));
    }
};

/// A file seems to be a raw dump, and no format was given.
class RawFormatNeeded : public Error {
public:
    using Error::Error;
};

/// Reads a file in any of the formats of docs/file-formats.md, or a folder of images. Throws an
/// Error that names the file, the place and the cause. It is an ArrayChoiceNeeded, a
/// RawFormatNeeded or a RaggedRows where other options would help.
LoadedMatrix readMatrixFile(const QString& path, const Progress& progress = {},
                            const ReadOptions& options = {});

} // namespace strideview

template <>
struct std::tuple_size<strideview::LoadedMatrix> : std::integral_constant<std::size_t, 2> {};
template <std::size_t Index>
struct std::tuple_element<Index, strideview::LoadedMatrix>
    : std::tuple_element<Index, std::tuple<strideview::Matrix, std::vector<std::string>>> {};
