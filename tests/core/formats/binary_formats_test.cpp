// Files that other programs wrote, whole and damaged.

#include "tests/core/formats/binary_files.h"

#include <QDir>
#include <QtEndian>
#include <fmt/core.h>
#include <zlib.h>

namespace strideview::test {
namespace {

using enum ElementType;
using testing::AllOf;
using testing::ElementsAre;

/// An array of 0, 1, 2, ... times `step` in C order; a complex one is that times 1 - i.
struct Ramp {
    const char* file;
    const char* variable;
    std::vector<std::size_t> axes;
    ElementType type;
    double step = 1;
    std::size_t sliceAxis = 0;
    double tolerance = 0;
};

std::vector<Ramp> ramps() {
    std::vector<Ramp> all{{"two.npz", "stack", {2, 3, 4}, Float32},
                          {"two.npz", "row", {5}, Int16},
                          {"one.npz", "", {3, 4}, Complex128},
                          {"csr.npz", "", {3, 4}, Float64},
                          {"csc.npz", "", {3, 4}, Float64},
                          {"coo.npz", "", {3, 4}, Float64},
                          {"labelled.mat", "", {3, 4}, Float64},
                          {"grey16.png", "", {3, 4}, UInt16, 5000},
                          {"grey4.png", "", {3, 5}, UInt8},
                          {"interlaced.png", "", {9, 11, 4}, UInt16, 100, 2},
                          {"palette.png", "", {3, 4, 3}, UInt8, 1, 2},
                          {"grey16.pgm", "", {3, 4}, UInt16, 5000},
                          {"colour.ppm", "", {3, 4, 3}, UInt8, 1, 2},
                          {"grey.jpg", "", {8, 16}, UInt8, 1, 0, 1},
                          {"colour.jpg", "", {8, 8, 3}, UInt8, 1, 2, 2},
                          {"pages.tif", "", {3, 5, 6}, UInt16, 700},
                          {"tiles.tif", "", {18, 20}, Float32, -0.5},
                          {"planar.tif", "", {4, 5, 3}, UInt8, 1, 2},
                          {"colour_pages.tif", "", {6, 4, 5}, UInt8},
                          {"bits12.tif", "", {3, 5}, UInt16, 200},
                          {"complex.tif", "", {3, 4}, Complex64},
                          {"jpeg.tif", "", {8, 8, 3}, UInt8, 1, 2, 2},
                          {"unlike.tif", "page2", {2, 5}, Int32, -1},
                          {"coo3.npz", "", {2, 3, 4}, Float64},
                          {"imagej_one_page.tif", "", {5, 4, 6}, UInt16},
                          {"truncated_colour.tif", "", {6, 4, 5}, UInt16},
                          {"thumbnail_page.tif", "", {4, 5}, UInt16},
                          {"batch_of_one.npy", "", {3, 4, 6}, Float32},
                          {"struct.mat", "result.image", {4, 6}, Float32},
                          {"plain.h5", "", {4, 6}, Float32},
                          {"types.h5", "/group/inner/big", {3, 4}, Int32},
                          {"types.h5", "unsigned", {5}, UInt64},
                          {"types.h5", "half", {3, 4}, Float16},
                          {"types.h5", "complex", {3, 4}, Complex64},
                          {"types.h5", "mask", {1, 2}, Bool},
                          {"types.h5", "scalar", {}, Float64},
                          {"types.h5", "kinds", {3}, Int16},
                          {"types.h5", "chunked", {3, 5, 7}, Float64},
                          {"climate.nc", "", {3, 4}, Int16},
                          {"weights.safetensors", "", {4, 6}, Float32},
                          {"model.safetensors", "brain", {3, 4}, BFloat16},
                          {"model.safetensors", "half", {3, 4}, Float16},
                          {"model.safetensors", "mask", {1, 2}, Bool}};
    for (const char* file : {"fields5.mat", "fields7.mat", "fields73.mat"}) {
        all.push_back({file, "run.image", {3, 4}, Float32});
        all.push_back({file, "run.inner.waves", {3, 4}, Complex128});
        all.push_back({file, "points(2).at", {2, 2}, Float64});
    }
    for (const char* file : {"v4.mat", "v5.mat", "v7.mat", "v73.mat"}) {
        all.push_back({file, "plain", {3, 4}, Float64});
        all.push_back({file, "complex", {3, 4}, Complex128});
        all.push_back({file, "sparse", {3, 4}, Float64});
    }
    for (const char* file : {"v4.mat", "v5.mat", "v7.mat"}) {
        all.push_back({file, "sparseComplex", {3, 4}, Complex128});
    }
    for (const char* file : {"v5.mat", "v7.mat", "v73.mat"}) {
        all.push_back({file, "stack", {2, 3, 4}, Int16, 1, 2});
        all.push_back({file, "single", {3, 4}, Complex64});
        all.push_back({file, "mask", {1, 2}, Bool});
    }
    return all;
}

void expectRamp(const LoadedMatrix& loaded, const Ramp& ramp) {
    const Shape stored = loaded.storedShape();
    ASSERT_EQ(stored.axes(), ramp.axes);
    ASSERT_EQ(loaded.matrix.type(), ramp.type);
    for (std::size_t element = 0; element < stored.elements(); ++element) {
        const Number got = storedAt(loaded, stored.cellAt(element));
        const double wanted = static_cast<double>(element) * ramp.step;
        ASSERT_NEAR(static_cast<double>(got.real), wanted, ramp.tolerance) << element;
        ASSERT_EQ(got.imaginary, isComplex(ramp.type) ? -wanted : 0) << element;
    }
}

TEST(BinaryFormats, GiveTheStoredValuesAlongAnyAxis) {
    for (const Ramp& ramp : ramps()) {
        SCOPED_TRACE(fmt::format("{} {}", ramp.file, ramp.variable));
        EXPECT_NO_THROW({
            const LoadedMatrix loaded = load(fixture(ramp.file), {ramp.variable});
            EXPECT_EQ(loaded.origin.sliceAxis, ramp.sliceAxis);
            expectRamp(loaded, ramp);
        });
        for (std::size_t axis = 0; ramp.axes.size() == 3 && axis < 3; ++axis) {
            const LoadedMatrix loaded = load(fixture(ramp.file), {ramp.variable, false, axis});
            EXPECT_EQ(loaded.matrix.shape().slices, ramp.axes[axis]);
            expectRamp(loaded, ramp);
        }
    }
}

TEST(BinaryFormats, AreKnownByTheirFirstBytes) {
    const Scratch scratch;
    for (const char* file : {"one.npz", "labelled.mat", "grey16.png", "grey.jpg", "pages.tif",
                             "plain.h5", "weights.safetensors"}) {
        EXPECT_TRUE(identical(load(scratch.write("renamed.csv", contentsOf(fixture(file)))).matrix,
                              load(fixture(file)).matrix))
            << file;
    }
    for (const char* name : {"ascii.mat", "table.raw", "table.dat"}) {
        EXPECT_THAT(realsOf(load(scratch.write(name, "  1.0e+00  2.0e+00\n")).matrix),
                    ElementsAre(1, 2));
    }
    EXPECT_THROW(load(scratch.write("dump.bin", std::string(64, '\0'))), RawFormatNeeded);
}

TEST(BinaryFormats, ACutFileIsRefusedInSilenceOrGivesTheSameValues) {
    const Scratch scratch;
    testing::internal::CaptureStderr();
    for (const Ramp& ramp : ramps()) {
        const std::string whole = contentsOf(fixture(ramp.file));
        // Each of these readings starts a process.
        const std::size_t cuts = QDir::match("*.mat *.h5 *.nc", ramp.file) ? 3 : 25;
        for (std::size_t cut = 1; cut <= cuts; ++cut) {
            const std::size_t size = 8 + (whole.size() - 9) * cut / cuts;
            SCOPED_TRACE(fmt::format("{} {} cut to {}", ramp.file, ramp.variable, size));
            try {
                expectRamp(load(scratch.write(ramp.file, whole.substr(0, size)), {ramp.variable}),
                           ramp);
            } catch (const Error& error) {
                EXPECT_THAT(error.what(), HasSubstr("cut off"));
            }
        }
    }
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

TEST(BinaryFormats, AChangedByteIsCaughtWhereThereIsAChecksum) {
    const Scratch scratch;
    for (const Ramp& ramp :
         {Ramp{"one.npz", "", {3, 4}, Complex128}, Ramp{"two.npz", "stack", {2, 3, 4}, Float32},
          Ramp{"v7.mat", "plain", {3, 4}, Float64},
          Ramp{"fields7.mat", "run.image", {3, 4}, Float32},
          Ramp{"grey16.png", "", {3, 4}, UInt16, 5000}}) {
        const std::string whole = contentsOf(fixture(ramp.file));
        std::size_t refused = 0;
        for (std::size_t place = 8; place < std::min<std::size_t>(whole.size(), 300); place += 4) {
            SCOPED_TRACE(fmt::format("{} changed at {}", ramp.file, place));
            std::string bytes = whole;
            bytes[place] ^= 4;
            try {
                const LoadedMatrix loaded = load(scratch.write(ramp.file, bytes), {ramp.variable});
                if (loaded.notes.empty()) { // a stream that lost its end loads with a warning
                    expectRamp(loaded, ramp);
                }
            } catch (const Error&) {
                ++refused;
            }
        }
        EXPECT_GT(refused, 10) << ramp.file;
    }
}

TEST(BinaryFormats, ReportProgressAndCanBeCancelled) {
    for (const Ramp& ramp : ramps()) {
        std::vector<double> reports;
        load(fixture(ramp.file), {ramp.variable}, Progress([&](double fraction) {
                 reports.push_back(fraction);
                 return true;
             }));
        EXPECT_THAT(reports, testing::Each(AllOf(testing::Ge(0), testing::Le(1)))) << ramp.file;
        EXPECT_THROW(
            load(fixture(ramp.file), {ramp.variable}, Progress([](double) { return false; })),
            Cancelled)
            << ramp.file;
    }
}

TEST(BinaryFormats, SeveralArraysAreAChoice) {
    EXPECT_THROW(load(fixture("two.npz")), ArrayChoiceNeeded);
    EXPECT_THAT(refusalOfFile(fixture("two.npz")),
                HasSubstr("two.npz: the file holds several arrays; choose one with --variable "
                          "NAME: stack (2 × 3 × 4 float32), row (5 int16), names (1 strings)"));
    EXPECT_THAT(refusalOfFile(fixture("v7.mat"), {"Plain"}),
                AllOf(HasSubstr("no array called 'Plain'"), HasSubstr("3 × 4 sparse float64")));
    EXPECT_THAT(refusalOfFile(fixture("unlike.tif")),
                HasSubstr("page1 (3 × 4 uint8), page2 (2 × 5 int32)"));
    EXPECT_THAT(refusalOfFile(fixture("grey4.png"), {"a"}), HasSubstr("no array called 'a'"));
    EXPECT_THAT(load(fixture("labelled.mat")).notes, ElementsAre(HasSubstr("only 'plain'")));
    EXPECT_THAT(load(fixture("grey4.png"), {.sliceAxis = 2}).notes,
                ElementsAre(HasSubstr("ignored")));
}

TEST(BinaryFormats, WhatIsNoMatrixIsNamed) {
    for (const char* file : {"v5.mat", "v7.mat", "v73.mat"}) {
        EXPECT_THAT(refusalOfFile(fixture(file), {"none"}), HasSubstr("empty"));
        EXPECT_THAT(refusalOfFile(fixture(file), {"text"}), HasSubstr("string"));
        EXPECT_THAT(refusalOfFile(fixture(file), {"record"}), HasSubstr("struct"));
        EXPECT_THAT(refusalOfFile(fixture(file), {"cells"}), HasSubstr("cell array"));
    }
    EXPECT_THAT(refusalOfFile(fixture("pickle.npz")), HasSubstr("never unpickled"));
    EXPECT_THAT(refusalOfFile(fixture("two.npz"), {"names"}), HasSubstr("strings"));
    EXPECT_THAT(refusalOfFile(fixture("dia.npz")), HasSubstr("tocsr()"));
}

TEST(BinaryFormats, AVastMatrixInASmallFileIsRefused) {
    const auto pastTheLimit = AllOf(HasSubstr("would expand"), HasSubstr("limit is 2"));
    EXPECT_THAT(refusalOfFile(fixture("vast.npz")), pastTheLimit);
    EXPECT_THAT(refusalOfFile(fixture("vast.mat")), pastTheLimit);
    EXPECT_THAT(refusalOfFile(fixture("v73.mat"), {"vast"}), pastTheLimit);

    const Scratch scratch;
    std::string png = contentsOf(fixture("grey16.png"));
    qToBigEndian<quint32>(100'000, &png[16]);
    qToBigEndian<quint32>(100'000, &png[20]);
    qToBigEndian<quint32>(crc32(0, reinterpret_cast<const Bytef*>(&png[12]), 17), &png[29]);
    EXPECT_THAT(refusalOfFile(scratch.write("vast.png", png)), pastTheLimit);
    std::string jpeg = contentsOf(fixture("grey.jpg"));
    jpeg.replace(jpeg.find("\xff\xc0") + 5, 4, "\xf0\xf0\xf0\xf0");
    EXPECT_THAT(refusalOfFile(scratch.write("vast.jpg", jpeg)), pastTheLimit);
}

TEST(BinaryFormats, AMatlabHeaderMayNotPromiseMoreThanItsVariableHolds) {
    const Scratch scratch;
    std::string bytes = contentsOf(fixture("v5.mat"));
    bytes[160] = 4; // rows of the first variable, which the next one's bytes could fill
    EXPECT_THAT(refusalOfFile(scratch.write("v5.mat", bytes), {"plain"}), HasSubstr("promises"));
    bytes = contentsOf(fixture("v4.mat"));
    bytes[6] = 4;
    EXPECT_THAT(refusalOfFile(scratch.write("v4.mat", bytes), {"plain"}), HasSubstr("promises"));
}

TEST(ImageFolder, IsAStackInNaturalOrder) {
    const Scratch scratch;
    for (const int number : {10, 2, 1}) {
        scratch.write(fmt::format("slice{}.pgm", number), fmt::format("P2 2 1 99 {} 0", number));
    }
    scratch.write("Slice03.PGM", "P5 2 1 99\n\3\1");
    scratch.write("notes.txt", "taken on Monday");
    scratch.write("._slice1.pgm", "a shadow that macOS leaves");
    const LoadedMatrix loaded = load(scratch.path(""));
    EXPECT_EQ(loaded.matrix.shape(), Shape::stack(4, 1, 2));
    EXPECT_THAT(realsOf(loaded.matrix), ElementsAre(1, 0, 2, 0, 3, 1, 10, 0));
    EXPECT_THAT(loaded.notes, ElementsAre("stacked 4 images, from slice1.pgm to slice10.pgm, and "
                                          "left out 1 other file"));

    scratch.write("slice4.png", contentsOf(fixture("grey16.png")));
    EXPECT_THAT(refusalOfFile(scratch.path("")),
                HasSubstr("slice4.png: it is 3 × 4 uint16, but slice1.pgm is 1 × 2 uint8"));
}

TEST(ImageFolder, GivesEachChannelOfAColourImageASlice) {
    const Scratch scratch;
    scratch.write("a.ppm", "P3 2 1 99  0 2 4  1 3 5");
    scratch.write("b.ppm", "P3 2 1 99  6 8 10  7 9 11");
    expectRamp(load(scratch.path("")), {"", "", {6, 1, 2}, UInt8});
}

} // namespace
} // namespace strideview::test
