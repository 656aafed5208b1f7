// Which array of a file is loaded, which part of it, and as what.

#include "core/formats/array_part.h"
#include "tests/core/formats/binary_files.h"
#include "tests/support/property.h"

#include <fmt/format.h>

namespace strideview::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;

/// A .npy file of int32 in which each element is its own number in C order.
std::string countingNpy(const std::vector<std::size_t>& axes, bool fortran = false) {
    std::vector<std::int32_t> stored(elementsOf(axes));
    for (std::size_t number = 0; number < stored.size(); ++number) {
        std::size_t place = 0;
        std::size_t rest = number;
        for (std::size_t axis = axes.size(); axis-- > 0; rest /= axes[axis]) {
            place = place * axes[axis] + rest % axes[axis];
        }
        stored[fortran ? place : number] = static_cast<std::int32_t>(number);
    }
    return npyBytes("<i4", fmt::format("{},", fmt::join(axes, ", ")),
                    std::as_bytes(std::span(stored)), fortran);
}

std::vector<double> countingFrom(std::size_t first, std::size_t count, std::size_t step = 1) {
    std::vector<double> values;
    while (values.size() < count) {
        values.push_back(static_cast<double>(first + values.size() * step));
    }
    return values;
}

TEST(Index, GivesWhatNumPyDoesInEitherOrder) {
    const Scratch scratch;
    expectProperty([&](bool fortran) {
        std::vector<std::size_t> axes(draw(2, 6));
        std::ranges::generate(axes, [] { return draw(1, 4); });
        std::vector<std::size_t> index(axes.size() -
                                       draw(1, std::min<std::size_t>(axes.size() - 1, 3)));
        std::size_t part = 0;
        for (std::size_t axis = 0; axis < index.size(); ++axis) {
            index[axis] = draw(0, axes[axis] - 1);
            part = part * axes[axis] + index[axis];
        }
        const Shape shape = Shape::fromAxes({axes.begin() + std::ssize(index), axes.end()});
        const LoadedMatrix loaded =
            load(scratch.write("a.npy", countingNpy(axes, fortran)), {.index = index});
        RC_ASSERT(loaded.matrix.shape() == shape);
        RC_ASSERT(realsOf(loaded.matrix) ==
                  countingFrom(part * shape.elements(), shape.elements()));
    });
    // More than one batch of the file is passed over.
    const std::string path = scratch.write("a.npy", countingNpy({3, 20, 40, 50}, true));
    EXPECT_EQ(realsOf(load(path, {.index = {1}}).matrix), countingFrom(40'000, 40'000));
}

TEST(Index, ReachesEveryFormatOfArrays) {
    for (const auto& [file, variable] :
         {std::pair("many.npz", "c"), std::pair("many.npz", "fortran"),
          std::pair("types.h5", "many"), std::pair("model.safetensors", "many")}) {
        SCOPED_TRACE(file);
        EXPECT_THROW(load(fixture(file), {variable}), ArrayChoiceNeeded);
        const LoadedMatrix loaded = load(fixture(file), {.variable = variable, .index = {1, 1}});
        EXPECT_EQ(realsOf(loaded.matrix), countingFrom(96, 24));
        EXPECT_THAT(loaded.notes,
                    ElementsAre("this is [1, 1, :, :, :] of an array of 2 × 3 × 2 × 3 × 4"));
        EXPECT_EQ(
            realsOf(load(fixture(file), {.variable = variable, .index = {1, 2, 1, 2}}).matrix),
            countingFrom(140, 4));
    }
}

TEST(Index, NamesTheLastAxesInMatlab) {
    for (const auto& [file, variable] :
         {std::pair("fields5.mat", "many"), std::pair("fields7.mat", "run.inner.many"),
          std::pair("fields73.mat", "many"), std::pair("fields73.mat", "run.inner.many"),
          std::pair("octave.txt", "many")}) {
        SCOPED_TRACE(file);
        const LoadedMatrix loaded =
            load(fixture(file), {.variable = variable, .sliceAxis = 0, .index = {2, 1}});
        EXPECT_EQ(subscriptsOf(loaded.origin.part), "[:, :, :, 2, 1]");
        EXPECT_EQ(realsOf(loaded.matrix), countingFrom(9, 12, 12));
        EXPECT_EQ(realsOf(load(fixture(file), {.variable = variable, .index = {1, 2, 1}}).matrix),
                  countingFrom(21, 6, 24));
    }
}

TEST(Index, IsNotNeededForAxesOfLengthOne) {
    const auto partRead = [](const std::vector<std::size_t>& axes,
                             const std::vector<std::size_t>& index = {}) {
        return subscriptsOf(
            load(Scratch().write("a.npy", countingNpy(axes)), {.index = index}).origin.part);
    };
    EXPECT_EQ(partRead({1, 1, 2, 5, 6}), "[0, 0, :, :, :]");
    EXPECT_EQ(partRead({7, 1, 5, 6}), "[:, 0, :, :]");
    EXPECT_EQ(partRead({1, 5, 6, 1}), "[:, :, :, 0]");
    EXPECT_EQ(partRead({1, 7, 2, 5, 6}, {4}), "[0, 4, :, :, :]");
    EXPECT_EQ(partRead({7, 1, 5, 6}, {4}), "[4, :, :, :]");
}

TEST(Index, RefusalsSayWhatWouldDo) {
    const auto problem = [](const std::vector<std::size_t>& index) {
        return refusalOfFile(fixture("many.npz"), {.variable = "c", .index = index});
    };
    EXPECT_THAT(problem({}), HasSubstr("--index 0,0 chooses [0, 0, :, :, :]"));
    EXPECT_THAT(problem({1}), HasSubstr("must leave one to three of the 5 axes"));
    EXPECT_THAT(problem({0, 0, 0, 0, 0}), HasSubstr("must leave one to three"));
    EXPECT_THAT(problem({1, 3}), HasSubstr("axis 1 of 2 × 3 × 2 × 3 × 4 goes from 0 to 2"));
    EXPECT_THAT(refusalOfFile(fixture("pages.tif"), {.index = {0}}), HasSubstr("--index is for"));
    EXPECT_THAT(refusalOfFile(fixture("v7.mat"), {.variable = "sparse", .index = {0}}),
                HasSubstr("sparse"));
}

TEST(ArrayChoice, NeverFallsToALesserArrayUnasked) {
    EXPECT_THROW(load(fixture("lesser.npz")), ArrayChoiceNeeded);
    EXPECT_THAT(refusalOfFile(fixture("lesser.npz")),
                AllOf(HasSubstr("x (3 objects) cannot be loaded"), HasSubstr("never unpickled"),
                      HasSubstr("If you mean labels")));
    EXPECT_THAT(realsOf(load(fixture("lesser.npz"), {"labels"}).matrix), ElementsAre(0, 1, 2));
    EXPECT_THAT(load(fixture("settings.npz")).notes,
                ElementsAre("only 'x' can be loaded; the file also holds settings (objects)"));

    std::string damaged = contentsOf(fixture("two.npz"));
    damaged[damaged.find("NUMPY")] = 'n';
    EXPECT_THAT(refusalOfFile(Scratch().write("a.npz", damaged)),
                HasSubstr("stack (damaged) cannot"));
}

TEST(ArrayChoice, AMinorArrayGivesWayOnlyToALargerOne) {
    const ArrayEntry main{"main", {3, 4}};
    const auto minor = [](std::size_t length, const char* problem = "") {
        return ArrayEntry{
            .name = "minor", .axes = {length}, .problem = problem, .role = ArrayRole::Minor};
    };
    EXPECT_EQ(chooseArray({minor(12), main}, ""), 1);
    EXPECT_EQ(chooseArray({minor(11, "refused"), main}, ""), 1);
    EXPECT_THROW(chooseArray({minor(13), main}, ""), ArrayChoiceNeeded);
    EXPECT_THROW(chooseArray({minor(12, "refused"), main}, ""), ArrayChoiceNeeded);
    EXPECT_THROW(chooseArray({minor(12), minor(1)}, ""), ArrayChoiceNeeded);
}

TEST(ArrayChoice, TwoBareBytesAreBfloat16OnlyIfTheUserSaysSo) {
    for (const auto& [file, variable] :
         {std::pair("bfloat16.npy", ""), std::pair("types.h5", "untyped")}) {
        EXPECT_THROW(load(fixture(file), {variable}), ArrayChoiceNeeded);
        EXPECT_THAT(refusalOfFile(fixture(file), {variable}), HasSubstr("--dtype bfloat16"));
        const Matrix matrix = load(fixture(file), {.variable = variable, .bfloat16 = true}).matrix;
        EXPECT_EQ(matrix.type(), ElementType::BFloat16);
        EXPECT_EQ(realsOf(matrix), countingFrom(0, matrix.elementCount()));
    }
}

TEST(Colour, IsTheChannelsOfOnePicture) {
    for (const char* file :
         {"colour.ppm", "colour.jpg", "planar.tif", "jpeg.tif", "interlaced.png"}) {
        EXPECT_TRUE(load(fixture(file)).origin.colour) << file;
        EXPECT_FALSE(load(fixture(file), {.sliceAxis = 0}).origin.colour) << file;
    }
    EXPECT_FALSE(load(fixture("colour_pages.tif")).origin.colour);
    EXPECT_FALSE(load(fixture("pages.tif")).origin.colour);
    EXPECT_FALSE(load(fixture("v7.mat"), {"stack"}).origin.colour);

    const Scratch scratch;
    const std::string path = scratch.write("a.npy", countingNpy({1, 5, 6, 3}));
    EXPECT_EQ(load(path).matrix.shape(), Shape::stack(5, 6, 3));
    EXPECT_FALSE(load(path).origin.colour);
    EXPECT_EQ(load(path, {.preferColour = true}).matrix.shape(), Shape::stack(3, 5, 6));
    EXPECT_TRUE(load(path, {.preferColour = true}).origin.colour);
    EXPECT_TRUE(load(path, {.sliceAxis = 2}).origin.colour);
    EXPECT_FALSE(load(path, {.sliceAxis = 0, .preferColour = true}).origin.colour);
}

} // namespace
} // namespace strideview::test
