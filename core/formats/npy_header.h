#pragma once

#include "core/formats/assembly.h"

namespace strideview {

inline constexpr std::string_view npyMagic = "\x93NUMPY";

struct NpyHeader {
    /// NumPy's code for the type, without the byte order: "f4", "U5", or "[" for named fields.
    std::string code;
    bool bigEndian = false;
    bool fortranOrder = false;
    std::vector<std::size_t> axes;

    /// Throws an Error that says what the array holds, unless that is numbers.
    [[nodiscard]] ElementType type() const;
    [[nodiscard]] ArrayEntry entry(const std::string& name) const;
    /// Of all the elements, or `tooLarge`.
    [[nodiscard]] std::size_t bytes() const;
};

/// "f4"
std::string npyCodeOf(ElementType type);

/// Leaves `file` at the first element, and never seeks.
NpyHeader readNpyHeader(QIODevice& file);

/// The elements after that header, in this machine's byte order. Throws an Error if the header
/// describes no array of numbers, or more than `file` holds.
ByteSource npyElements(QIODevice& file, const NpyHeader& header);

/// For an archive's member, whose checksum is compared only at its end: throws an Error if bytes
/// follow the elements.
void requireNoSurplus(const QIODevice& file, const NpyHeader& header);

} // namespace strideview
