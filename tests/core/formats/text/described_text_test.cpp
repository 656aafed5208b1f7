// Text whose header describes its values, and numbers as Fortran writes them.

#include "tests/core/formats/binary_files.h"

#include <cmath>

namespace strideview::test {
namespace {

using testing::ElementsAre;
using testing::IsNan;

std::vector<double> valuesOfText(const std::string& text) {
    return realsOf(load(Scratch().write("a.txt", text)).matrix);
}

std::string refusalOfText(const std::string& text) {
    return refusalOfFile(Scratch().write("a.txt", text));
}

TEST(AsciiGrid, CellsWithoutDataAreNan) {
    const LoadedMatrix loaded = load(fixture("no_data.asc"));
    EXPECT_EQ(loaded.matrix.shape(), Shape::matrix(3, 4));
    EXPECT_THAT(realsOf(loaded.matrix),
                ElementsAre(IsNan(), 12.5, 13, 14, 11, 12, 13.5, IsNan(), 10, 11.5, 12, 13));
    EXPECT_THAT(loaded.notes, ElementsAre("read 2 cells without data as NaN"));
}

TEST(AsciiGrid, MayBeWrittenInManyWays) {
    for (const char* text :
         {"NROWS\t2\r\nNCOLS\t2\r\nXLLCENTER 0\r\nnodata_value -1\r\n\r\n1,5 -1.0 3\r\n4",
          "ncols 2\nnrows 2\nNODATA_value -3.4028234663852886e+38\n1.5 -3.402823e+38\n3 4\n",
          "north: 2\nsouth: 0\nrows: 2\ncols:2\n1.5 *\n3 4\n"}) {
        EXPECT_THAT(valuesOfText(text), ElementsAre(1.5, IsNan(), 3, 4)) << text;
    }
    std::string oneLongLine = "ncols 30000\nnrows 2\n";
    for (int cell = 0; cell < 60'000; ++cell) {
        oneLongLine += "123.25 ";
    }
    EXPECT_EQ(std::ranges::count(valuesOfText(oneLongLine), 123.25), 60'000);
}

TEST(AsciiGrid, MustHoldWhatItsHeaderSays) {
    EXPECT_THAT(refusalOfText("ncols 2\nnrows 2\n1 2\n3\n"),
                HasSubstr("2 × 2 cells, and 3 follow"));
    EXPECT_THAT(refusalOfText("ncols 99999\nnrows 99999\n1 2\n"), HasSubstr("cut off"));
    EXPECT_THAT(refusalOfText("ncols 2\nnrows 1\n1 2\n3\n"),
                HasSubstr("line 4: \"3\" is one value too many"));
    EXPECT_THAT(refusalOfText("ncols 2\nnrows 1\n1 x\n"),
                HasSubstr("line 3: \"x\" is not a number"));
}

TEST(OctaveText, ItsVariablesAreAChoice) {
    EXPECT_THAT(refusalOfFile(fixture("octave_text.mat")),
                HasSubstr("A (2 × 2 float64), B (1 × 2 float64)"));
    EXPECT_THAT(realsOf(load(fixture("octave_text.mat"), {"B"}).matrix), ElementsAre(5, 6));
}

TEST(OctaveText, ReadsEachFormThatOctaveWrote) {
    const auto variable = [](const char* name) {
        return load(fixture("octave.txt"), {name, false, 0}).matrix;
    };
    for (const char* name : {"plain", "whole", "waves", "scattered"}) {
        EXPECT_EQ(variable(name).shape(), Shape::matrix(3, 4));
        EXPECT_THAT(realsOf(variable(name)), ElementsAre(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11))
            << name;
    }
    EXPECT_EQ(numberAt(variable("waves"), 5).imaginary, -5);
    EXPECT_EQ(numberAt(variable("run.inner.image"), 17).real, 17);
    EXPECT_THAT(realsOf(variable("run.zero")), ElementsAre(0));
    EXPECT_THAT(realsOf(variable("range")), ElementsAre(0, 0.1, 0.2, 0.3));
    EXPECT_THAT(realsOf(variable("diagonal")), ElementsAre(1, 0, 0, 1));
    EXPECT_THAT(realsOf(variable("mask")), ElementsAre(0, 1));
    EXPECT_THAT(realsOf(variable("odd")), ElementsAre(IsNan(), HUGE_VAL, -HUGE_VAL));
    EXPECT_THAT(refusalOfFile(fixture("octave.txt"), {"words"}), HasSubstr("string"));
    EXPECT_THAT(refusalOfFile(fixture("octave.txt"), {"cells"}), HasSubstr("cell"));
    EXPECT_THAT(refusalOfFile(fixture("octave.txt"), {"none"}), HasSubstr("empty"));
}

TEST(OctaveText, MustHoldWhatItsHeaderSays) {
    const std::string header = "# name: A\n# type: matrix\n# rows: 2\n# columns: 2\n";
    EXPECT_THAT(valuesOfText(header + " 1 2\n 3 4\n"), ElementsAre(1, 2, 3, 4));
    EXPECT_THAT(refusalOfText(header + " 1 2\n 3"), HasSubstr("cut off"));
    EXPECT_THAT(refusalOfText(header + " 1 2\n 3 4\n 5 6\n"), HasSubstr("one value too many"));
    EXPECT_THAT(refusalOfText(header + " 1 2\n 3 4\n# name: B\n# type: matrix\n# rows: 9"),
                HasSubstr("cut off"));
    EXPECT_THAT(valuesOfText("# name: heights\n# type: survey\n1 2\n"), ElementsAre(1, 2));
}

TEST(FortranText, AnExponentOfThreeDigitsNeedsNoLetter) {
    EXPECT_THAT(realsOf(load(fixture("fortran_exponents.txt")).matrix),
                ElementsAre(0.125e-112, 0.25e-101, 0.4e-100, 0.75, 0.5125e-4, 1, 3, 2, 0.0625));
    EXPECT_THAT(valuesOfText("-1.500+100 -.250-300\n"), ElementsAre(-1.5e100, -0.25e-300));
    EXPECT_THAT(valuesOfText("0.5-100,7\n2.5-200,8\n"), ElementsAre(7, 8));
    EXPECT_THAT(refusalOfText("0.15E+01-0.25E+01\n0.1E+01 0.2E+01\n"), HasSubstr("wider fields"));
}

} // namespace
} // namespace strideview::test
