#include "core/formats/matrix_file.h"
#include "tests/support/files.h"
#include "tests/support/matrices.h"
#include "tests/support/property.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

namespace strideview::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsNan;

LoadedMatrix load(const std::string& text) {
    return readMatrixFile(QString::fromStdString(Scratch().write("table.csv", text)));
}

std::string refusalOf(const std::string& text) {
    return refusal([&] { load(text); });
}

TEST(TextTable, EveryWayOfSavingGivesTheSameMatrix) {
    const Matrix expected = matrixOf(Shape::matrix(2, 3), {1.5, -2, 3, 4, 5.25, 600});
    const std::u16string wide = u"\ufeff1.5\t-2\t3\r\n4\t5.25\t600\r\n";
    for (const std::string& text :
         std::vector<std::string>{"1.5,-2,3\n4,5.25,600\n",
                                  "1.5,-2,3\r\n4,5.25,600",
                                  "1.5,-2,3\r4,5.25,600\r",
                                  "\ufeff1.5,-2,3\n4,5.25,600\n",
                                  {reinterpret_cast<const char*>(wide.data()), 2 * wide.size()},
                                  "1,5;-2;3\n4;5,25;600\n",
                                  "1,5\t-2\t3\n4\t5,25\t600\n",
                                  "\"1,5\",-2,3\n4,\"5,25\",600\n",
                                  "  1.5   -2 \t 3\n  4.0  5.25  6e2  \n",
                                  " 1.5 , -2 , +3 \n\n\"4\",\"5.25\",\"6.0E+02\"\n,,\n",
                                  "1.5,\u22122,3\u00a0\n4,5.25,600\n",
                                  "1.5,-2,3,\n4,5.25,600,\n",
                                  "\" \"\n1.5,-2,3\n4,5.25,600\n",
                                  "# made by savetxt\n1.5,-2,3\n4,5.25,600\n",
                                  "Heights, 2024\n\nx,y,z\n1.5,-2,3\n4,5.25,600\n",
                                  "Heights,,\n\"x\nin m\",y,z\n1.5,-2,3\n4,5.25,600\n",
                                  "sep=;\n1.5;-2;3\n4;5.25;600\n",
                                  ",0,1,2\n0,1.5,-2,3\n1,4,5.25,600\n",
                                  "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",1.5,-2,3\n\"2\",4,5.25,600\n",
                                  "name,x,y,z\nH\xf6he,1.5,-2,3\n\"b, c\",4,5.25,600\n"}) {
        EXPECT_TRUE(identical(load(text).matrix, expected)) << text;
    }
}

TEST(TextTable, SingleRowsAndColumns) {
    EXPECT_EQ(load("7").matrix.shape(), Shape::matrix(1, 1));
    EXPECT_EQ(load("1,2,3").matrix.shape(), Shape::matrix(1, 3));
    EXPECT_EQ(load("x\n1\n2\n3\n").matrix.shape(), Shape::matrix(3, 1));
}

TEST(TextTable, SaysWhatItSkippedOrFilledIn) {
    EXPECT_THAT(load("1,2\n3,4\n").notes, ElementsAre());
    EXPECT_THAT(realsOf(load("#DIV/0!,2\n3,4\n").matrix), ElementsAre(IsNan(), 2, 3, 4));
    const LoadedMatrix loaded = load("title\nname,x,y\na,1,\nb,NA,4\n");
    EXPECT_THAT(realsOf(loaded.matrix), ElementsAre(1, IsNan(), IsNan(), 4));
    EXPECT_THAT(loaded.notes, ElementsAre(HasSubstr("2 title or header rows above line 3"),
                                          HasSubstr("1 label"), HasSubstr("2 missing cells")));
}

TEST(TextTable, ComplexNumbersAsNumPyAndMatlabWriteThem) {
    const Matrix matrix = load("7, (1.5e+00+2.0e+00j),3-4i\n-2j,(1+-1j),8\n").matrix;
    ASSERT_EQ(matrix.type(), ElementType::Complex128);
    const auto parts = matrix.elements<double>();
    EXPECT_THAT(std::vector(parts.begin(), parts.end()),
                ElementsAre(7, 0, 1.5, 2, 3, -4, 0, -2, 1, -1, 8, 0));
}

TEST(TextTable, RefusalsNameThePlaceAndTheCause) {
    EXPECT_THAT(refusalOf("\n  \n"), HasSubstr("table.csv: the file is empty"));
    EXPECT_THAT(refusalOf("a,b\nc,d\n"), HasSubstr("not numeric"));
    EXPECT_THAT(refusalOf("1,2\r\n\r\n3,x4\r\n"),
                HasSubstr("line 3, column 2: \"x4\" is not a number"));
    EXPECT_THAT(refusalOf("1,2,o\n4,5,6\n"), HasSubstr("line 1, column 3"));
    EXPECT_THAT(refusalOf("l,2,3\n4,5,6\n"), HasSubstr("line 1, column 1"));
    EXPECT_THAT(refusalOf("1,2\n(3),4\n"), HasSubstr("\"(3)\" is not a number"));
    EXPECT_THAT(refusalOf("$1,2\n$3,4\n"), HasSubstr("\"$1\" is not a number"));
    EXPECT_THAT(refusalOf("1,2,3\n4,5"), HasSubstr("line 2 has 2 cells, but line 1 has 3"));
    EXPECT_THAT(refusalOf("1,2,3\n4,5,6\n7,8,"), HasSubstr("cut off"));
    EXPECT_THAT(refusalOf("1,2\n3,4,5\n"), HasSubstr("line 2 has 3 cells"));
    EXPECT_THAT(refusalOf("1,2\n3,\"4"), HasSubstr("line 2 opens a quotation"));
    EXPECT_THAT(refusalOf("1,1e999\n"), HasSubstr("too large for float64"));
    EXPECT_THAT(refusalOf(std::string("1,2\0\1\2", 6)), HasSubstr("binary"));
}

TEST(TextTable, AmbiguityIsNamedNotGuessed) {
    EXPECT_THAT(refusalOf("1,234\t5\n6\t7\n"), HasSubstr("\"1,234\" is ambiguous"));
    EXPECT_THAT(refusalOf("1.234;5,5\n6;7\n"), HasSubstr("decimal mark is ambiguous"));
    EXPECT_THAT(refusalOf(",5,9\n1,2,3\n"), HasSubstr("line 1 starts with an empty cell"));
}

TEST(TextTable, AnyValuesReadBackExactly) {
    expectProperty([] {
        const Shape shape = Shape::matrix(draw(1, 12), draw(1, 12));
        const auto values = *rc::gen::container<std::vector<double>>(shape.elements(),
                                                                     rc::gen::arbitrary<double>());
        const char* separator = drawFrom(std::array{",", ";", "\t", " ", ", "});
        const char* lineEnd = drawFrom(std::array{"\n", "\r\n", "\r"});
        std::string text;
        for (std::size_t index = 0; index < values.size(); ++index) {
            text += fmt::format("{}{}", values[index],
                                (index + 1) % shape.columns == 0 ? lineEnd : separator);
        }
        RC_ASSERT(identical(load(text).matrix, matrixOf(shape, values)));
    });
}

TEST(TextTable, AnyTextLoadsOrIsRefused) {
    expectProperty([] {
        const auto text = *rc::gen::container<std::string>(
            rc::gen::elementOf(std::string("0123,,;;\t \n\n\r\".-+ex#(j)")));
        std::size_t elements = 0;
        const std::string message =
            refusal([&] { elements = load(text).matrix.shape().elements(); });
        RC_ASSERT(elements > 0U || message.find("table.csv: ") != std::string::npos);
    });
}

} // namespace
} // namespace strideview::test
