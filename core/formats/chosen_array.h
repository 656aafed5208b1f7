#pragma once

#include "core/formats/array_part.h"
#include "core/formats/assembly.h"

namespace strideview {

/// The array of a file, and the part of it, that the options ask for.
class ChosenArray {
public:
    /// A file without names has one entry with an empty name. Throws ArrayChoiceNeeded if the
    /// options leave something open, and an Error if they do not fit the file.
    ChosenArray(std::vector<ArrayEntry> arrays, const ReadOptions& options);

    /// Its place among the arrays.
    [[nodiscard]] std::size_t number() const { return m_number; }
    [[nodiscard]] const ArrayPart& part() const { return m_part; }
    [[nodiscard]] Shape shape() const { return shapeOf(m_part); }

    /// An empty matrix for the part, with the slices on the axis that the options ask for.
    [[nodiscard]] Assembly assembly(ElementType type) const;
    /// Records in `loaded` where it came from.
    [[nodiscard]] LoadedMatrix withOrigin(LoadedMatrix loaded) const;

private:
    std::vector<ArrayEntry> m_arrays;
    ReadOptions m_options;
    std::size_t m_number;
    ArrayPart m_part;
};

/// A refused array whose axes do not tell how much it holds, such as a pickle, is weighed by its
/// reader. This makes each main one a description if an array that loads weighs more.
void demoteLighter(std::vector<ArrayEntry>& arrays, const std::vector<std::size_t>& weights);

/// What to tell a user who named no array about the others that the file holds.
std::string noteOnOthers(const std::vector<ArrayEntry>& arrays, std::size_t chosen);

} // namespace strideview
