// Images whose pages or samples are not stored one for one.

#include "core/matrix/statistics.h"
#include "tests/core/formats/binary_files.h"

namespace strideview::test {
namespace {

using testing::Contains;
using testing::ElementsAre;

/// The sums are those of tifffile and Pillow.
void expectImage(const char* file, const Shape& shape, double sum, const char* note = nullptr) {
    SCOPED_TRACE(file);
    const LoadedMatrix loaded = load(fixture(file));
    EXPECT_EQ(loaded.matrix.shape(), shape);
    EXPECT_EQ(statisticsOf(loaded.matrix).sum, sum);
    if (note != nullptr) {
        EXPECT_THAT(loaded.notes, ElementsAre(HasSubstr(note)));
    }
}

TEST(Tiff, LeavesOutMasksAndThumbnails) {
    expectImage("mask_page.tif", Shape::matrix(40, 48), 238'754, "left out 1 page");
    expectImage("thumbnail_first.tif", Shape::matrix(40, 48), 238'754, "left out 1 page");
}

TEST(Tiff, ReadsAStackThatListsOnlyItsFirstPage) {
    expectImage("truncated_stack.tif", Shape::stack(5, 40, 48), 1'212'970);
    const std::string cut = contentsOf(fixture("truncated_stack.tif")).substr(0, 9000);
    EXPECT_THAT(refusalOfFile(Scratch().write("a.tif", cut)),
                HasSubstr("promises 5 images, and it holds 4"));
}

TEST(Tiff, TilesThatAreLeftOutAreZeros) {
    expectImage("empty_tiles.tif", Shape::matrix(32, 32), 59'108, "2 of its tiles");
    const Matrix matrix = load(fixture("empty_tiles.tif")).matrix;
    EXPECT_EQ(numberAt(matrix, 1).real, 7);
    EXPECT_EQ(numberAt(matrix, 17).real, 0);

    std::string bytes = contentsOf(fixture("empty_tiles.tif"));
    ASSERT_EQ(bytes[30], 32);
    bytes[30] = 64; // the height, so that the lists of tiles are too short
    EXPECT_THAT(refusalOfFile(Scratch().write("a.tif", bytes)), HasSubstr("damaged"));
}

TEST(Png, APaletteKeepsItsAlpha) {
    const LoadedMatrix loaded = load(fixture("palette_alpha.png"), {.sliceAxis = 0});
    EXPECT_THAT(realsOf(loaded.matrix),
                ElementsAre(1, 2, 3, 0, 4, 5, 6, 255, 4, 5, 6, 255, 1, 2, 3, 0));
}

TEST(Png, TwelveBitsKeepTheirRange) {
    const LoadedMatrix loaded = load(fixture("twelve_bit.png"));
    EXPECT_THAT(realsOf(loaded.matrix), ElementsAre(0, 4095, 1, 2048));
    EXPECT_THAT(loaded.notes, ElementsAre(HasSubstr("0 to 4095")));
}

TEST(Png, AnAnimationIsAStackOfWholeFrames) {
    expectImage("animated.png", Shape::stack(5, 40, 48), 1'212'970);
    const Matrix wanted = load(fixture("frames.npy")).matrix;
    for (const std::string way : {"kept", "blended", "cleared", "restored", "after_still"}) {
        EXPECT_EQ(realsOf(load(fixture("frames_" + way + ".png")).matrix), realsOf(wanted)) << way;
    }
    EXPECT_THAT(load(fixture("frames_after_still.png")).notes, Contains(HasSubstr("still image")));
}

TEST(Png, AnAnimationThatIsCutOrChangedIsRefused) {
    const Scratch scratch;
    const std::string whole = contentsOf(fixture("animated.png"));
    for (std::size_t place = 60; place < whole.size() - 12; place += 37) {
        EXPECT_THAT(refusalOfFile(scratch.write("a.png", whole.substr(0, place))),
                    HasSubstr("cut off"));
        std::string changed = whole;
        changed[place] ^= 4;
        EXPECT_THAT(refusalOfFile(scratch.write("a.png", changed)), HasSubstr("damaged")) << place;
    }
}

} // namespace
} // namespace strideview::test
