#pragma once

#include "core/own_kernel/signature.h"

#include <QStringList>

// What CUDA programmers usually mean by a parameter's name.

namespace strideview {

/// "numARows" and "num_a_rows" both give num, a, rows.
QStringList wordsOf(const std::string& name);

bool isNamedLikeInput(const std::string& name);
bool isNamedLikeResult(const std::string& name);

enum class ExtentKind : std::uint8_t {
    None,
    Rows,
    Columns,
    Slices,
    /// The number of elements: n, size, count.
    Count,
    Channels,
    /// A pitch, a stride or a step.
    Pitch,
    /// An int2, an int3 or a dim3 with all extents, x first.
    All,
    /// The m and the k of a product. Its n is a Count.
    Letter,
};

struct NumberRole {
    ExtentKind extent = ExtentKind::None;
    /// The other words of the name, which say whose extent it is: "mask" in maskWidth.
    QStringList owner{};
};

NumberRole roleOf(const Parameter& parameter);

/// The index of the array parameter that a role's owner names, with "in" and "out" and their kin
/// standing for `input` and `result`. There is none for an owner that is empty or names no array.
std::optional<std::size_t> ownerOf(const NumberRole& role, const std::vector<Parameter>& parameters,
                                   std::optional<std::size_t> input, std::size_t result);

} // namespace strideview
