#pragma once

#include "core/matrix/element_type.h"

#include <optional>
#include <string>
#include <vector>

namespace strideview {

/// How the bytes of a dump without a header are laid out.
struct RawFormat {
    ElementType type = ElementType::Float32;
    /// In elements.
    std::size_t width = 1;
    /// Rows in a slice; 0 for as many as the file holds.
    std::size_t height = 0;
    /// From one row's start to the next one's; 0 for packed rows.
    std::size_t pitchBytes = 0;
    std::size_t offsetBytes = 0;
    /// Each follows the last row of the one before, as cudaMalloc3D lays them out.
    std::size_t slices = 1;
    bool bigEndian = false;
};

/// What a file cannot say about itself.
struct ReadOptions {
    /// One array of a file that has several.
    std::string variable{};
    /// Text rows may differ in length.
    bool ragged = false;
    /// Which of three stored axes holds the slices, from 0. The default depends on the format.
    std::optional<std::size_t> sliceAxis{};
    /// Read the file as a dump, whatever it seems to be.
    std::optional<RawFormat> raw{};
    /// Which part of an array to read: a place along each of its leading axes, counted from 0.
    /// An array of more than three axes needs it.
    std::vector<std::size_t> index{};
    /// Elements that are stored as two bytes without a type, NumPy's V2, are bfloat16.
    bool bfloat16 = false;
    /// Without a `sliceAxis`, an array of rows × columns × 3 or 4 has its channels as slices, as a
    /// colour image has.
    bool preferColour = false;
};

} // namespace strideview
