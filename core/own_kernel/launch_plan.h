#pragma once

#include "core/layout/layout.h"
#include "core/own_kernel/expression.h"
#include "core/own_kernel/signature.h"

namespace strideview {

/// What an array holds before the launch.
enum class ArrayStart : std::uint8_t { Input, File, Zeros, Empty };

/// An array that is allocated for a parameter.
struct BoundArray {
    /// Its type and its element are always known.
    Parameter parameter;
    ArrayStart start = ArrayStart::Empty;
    Layout layout = Layout::Flat;
    /// The columns count the parameter's elements, each of which may have several lanes.
    Quantity slices{};
    Quantity rows{};
    Quantity columns{};
    std::uint8_t rank = 2;
    /// It is null unless the array starts from the input or a file. It has storedShape().
    std::shared_ptr<const Matrix> contents{};
    /// The name of that input or file.
    std::string origin{};
    /// Each launch gets one of its slices. Otherwise each gets all of it.
    bool sliced = false;

    [[nodiscard]] const std::string& name() const { return parameter.name; }
    [[nodiscard]] ElementType type() const { return *parameter.type; }
    /// In numbers, of which an element has one for each lane.
    [[nodiscard]] Shape storedShape() const {
        return {slices.size(), rows.size(), columns.size() * parameter.lanes, rank};
    }
    [[nodiscard]] std::size_t rowBytes() const {
        return storedShape().columns * elementBytes(type());
    }
};

/// What is passed for one parameter.
struct BoundArgument {
    enum class Kind : std::uint8_t { Number, Array, Pitch };

    Kind kind = Kind::Number;
    /// A number has one for each lane.
    std::vector<Quantity> numbers{};
    /// An index into LaunchPlan::arrays.
    std::size_t array = 0;
    /// A pitch is given in units of this many bytes.
    std::size_t pitchUnit = 1;
};

/// All that is needed to run a kernel on a matrix, on either device.
struct LaunchPlan {
    Signature entry;
    /// The shape for which `rows`, `columns`, `slices` and `count` stand.
    Shape matrix;
    Layout layout = Layout::Flat;
    std::vector<BoundArray> arrays{};
    /// There is one for each parameter.
    std::vector<BoundArgument> arguments{};
    /// These are indices into `arrays`. They are equal if the kernel works in place.
    std::optional<std::size_t> input{};
    std::size_t result = 0;
    /// A host function has no use for these three.
    std::array<Quantity, 3> grid{};
    std::array<Quantity, 3> block{};
    Quantity sharedBytes{0, "0"};
    /// The kernel knows of rows and columns only, so it is launched once for each slice.
    bool launchPerSlice = false;
    /// If the result's rows are interleaved channels, how many there are, and how many are shown.
    std::size_t resultChannels = 0;
    std::size_t shownChannels = 0;
    /// The slices of shownShape() are the channels of a picture.
    bool colourResult = false;

    [[nodiscard]] const BoundArray& resultArray() const { return arrays.at(result); }
    /// The result's shape once its channels have become slices.
    [[nodiscard]] Shape shownShape() const {
        const Shape stored = resultArray().storedShape();
        return resultChannels == 0
                   ? stored
                   : Shape::stack(shownChannels, stored.rows, stored.columns / resultChannels);
    }
    /// Whether the result can become the input of another launch.
    [[nodiscard]] bool iterable() const {
        if (!input) {
            return false;
        }
        const BoundArray& from = arrays[*input];
        const BoundArray& to = resultArray();
        return from.type() == to.type() && from.storedShape() == to.storedShape() &&
               (from.layout == to.layout ||
                (from.layout == Layout::StackedTexture && to.layout == Layout::Flat));
    }
};

} // namespace strideview
