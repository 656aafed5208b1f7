#include "core/formats/matrix_file.h"
#include "tests/core/formats/text/reading.h"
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

TEST(TextTable, AsProgramsWriteAndPrintIt) {
    const Matrix expected = matrixOf(Shape::matrix(2, 2), {1.5, -2, 4, 5250.5});
    for (const char* text : {
             ",x,y\n7,1.5,-2.0\n3,4.0,5250.5\n",                       // pandas, rows filtered
             ",0,1\n7,1.5,-2.0\n3,4.0,5250.5\n",                       // without names
             "0,1\n1.5,-2.0\n4.0,5250.5\n",                            // without an index
             "Unnamed: 0,x,y\n0,1.5,-2.0\n1,4.0,5250.5\n",             // read and saved again
             "     0       1\n0  1.5    -2.0\n1  4.0  5250.5\n",       // printed
             "\"V1\" \"V2\"\n\"3\" 1.5 -2\n\"1\" 4 5250.5\n",          // R's write.table
             "\"1\" 1.5 -2\n\"2\" 4 5250.5\n",                         // without names
             "     [,1]   [,2]\n[1,]  1.5   -2.0\n[2,]  4.0 5250.5\n", // printed
             "\nA =\n\n    1.5D0   -2.0000\n    4.0000    5250.5\n\n",
             "1.50\t-2.00\r\n4.00\t5,250.50\r\n", // a spreadsheet's clipboard
             "1,5;-2\n4;5.250,5\n",
             "1,5;-2\n4;5\u00a0250,5\n",
             "Heights;;\n;;\n;x;y\n;1.5;-2\n;4;5250.5\n;;\nSource: survey;;\n",
             "```\n| x | y |\n|---|--:|\n| 1.5 | -2 |\n| 4 | 5250.5 |\n```\n",
             "Rows,2\nBy,me\nname,x,y\na,1.5,-2\nb,4,5250.5\n",
             "Run 7\na b\t1.5\t-2\nc\t4\t5250.5\n",
             "My survey 2024\na 1.5 -2\nb 4 5250.5\n",
             "Run 5 of May\n1.5 -2 # the first\n4 5250.5\n",
             "x,kind,y,day\n1.5,a,-2,31.01.2024\n4,b c,5250.5,01.02.2024\n",
             "31 Jan 2024,1.5,-2\n1 Feb 2024,4,5250.5\n",
             "name,2023,2024\na,1.5,-2\nb,4,5250.5\n",
             "%%MatrixMarket matrix array real general\n2 2\n1.5\n4\n-2\n5250.5\n",
         }) {
        EXPECT_TRUE(identical(tableFrom(text).matrix, expected)) << text;
    }
    EXPECT_THAT(realsOf(tableFrom("a;1,5\nb;2,5\n").matrix), ElementsAre(1.5, 2.5));
    EXPECT_THAT(realsOf(tableFrom("Run 7\n3,2\n1,5\n").matrix), ElementsAre(3, 2, 1, 5));
    EXPECT_THAT(realsOf(tableFrom("t,400,450\n9,5,3\n").matrix), ElementsAre(9, 5, 3));
    EXPECT_THAT(realsOf(tableFrom("TRUE,False\n").matrix), ElementsAre(1, 0));
}

TEST(TextTable, MissingValuesKeepTheirRowsAndColumns) {
    EXPECT_THAT(realsOf(tableFrom("x,y\n1,\n2,\n").matrix), ElementsAre(1, IsNan(), 2, IsNan()));
    EXPECT_THAT(realsOf(tableFrom("x,y\n,1\n,2\n").matrix), ElementsAre(IsNan(), 1, IsNan(), 2));
    EXPECT_THAT(realsOf(tableFrom("x\n1\n\"\"\n2\n").matrix), ElementsAre(1, IsNan(), 2));
    EXPECT_THAT(realsOf(tableFrom("name,x,y\na,,\nb,1,2\n").matrix),
                ElementsAre(IsNan(), IsNan(), 1, 2));

    std::string late;
    for (int row = 0; row < 300; ++row) {
        late += ",,5,,\n";
    }
    const Matrix matrix = tableFrom(late + ",7,8,9,\n").matrix;
    ASSERT_EQ(matrix.shape(), Shape::matrix(301, 3));
    EXPECT_THAT(partsOf(matrix).at(0), IsNan());
    EXPECT_EQ(partsOf(matrix).back(), 9);
}

TEST(TextTable, RaggedRowsAreRefusedUnlessAskedFor) {
    EXPECT_THROW(tableFrom("1,2,3\n4\n"), RaggedRows);
    EXPECT_THAT(refusalOf("1,2,3\n4\n"), HasSubstr("--ragged"));
    for (const char* text : {"1,2\n3\n4,5,6\n", "1 2\n\n3\n4 5 6", "x;y;z\n1;2;\n3;;\n4;5;6\n",
                             "Lists\na,1,2\nb,3\nc,4,5,6\n"}) {
        const Matrix list = tableFrom(text, true).matrix;
        EXPECT_THAT(rowLengthsOf(list), ElementsAre(2, 1, 3)) << text;
        EXPECT_THAT(partsOf(list), ElementsAre(1, 2, 3, 4, 5, 6)) << text;
    }
    EXPECT_THAT(rowLengthsOf(tableFrom("a,1,,2\nb\nc,3\n", true).matrix), ElementsAre(3, 0, 1));
    EXPECT_FALSE(tableFrom("1,2\n3,4\n", true).matrix.isRagged());
}

TEST(TextTable, LinesAndLineBreaksMayStraddleWhatIsReadAtOnce) {
    for (std::size_t padding = 0; padding < 6; ++padding) {
        std::string row(padding, ' ');
        constexpr std::size_t columns = 43'690; // a line break lands near 128 KiB
        for (std::size_t column = 1; column < columns; ++column) {
            row += "12,";
        }
        const LoadedMatrix loaded = tableFrom(fmt::format("{0}34\r\n{0}56", row));
        ASSERT_EQ(loaded.matrix.shape(), Shape::matrix(2, columns));
        EXPECT_EQ(std::ranges::count(partsOf(loaded.matrix), 12), 2 * (columns - 1));
        EXPECT_THAT(loaded.notes, ElementsAre());
    }
}

TEST(TextTable, ReportsProgressAndCanBeCancelled) {
    std::string text;
    for (int row = 0; row < 100'000; ++row) {
        text += "1.5,2\n";
    }
    TextFile file(text);
    std::vector<double> seen;
    const Progress untilHalf([&seen](double done) { return seen.emplace_back(done) < 0.5; });
    EXPECT_THROW(readTextTable(file, untilHalf), Cancelled);
    EXPECT_TRUE(std::ranges::is_sorted(seen));
    EXPECT_LT(seen.back(), 0.75);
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
    const auto& [matrix, notes] = loaded;
    EXPECT_EQ(matrix.shape(), Shape::matrix(2, 2));
    EXPECT_EQ(notes, loaded.notes);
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
    EXPECT_THAT(refusalOf("$1,$2\n3,4\n"), HasSubstr("\"$1\" is not a number"));
    EXPECT_THAT(refusalOf("1 + 2i  5 + 0i\n3 + 4i  6 + 1i\n"), HasSubstr("writematrix"));
    EXPECT_THAT(refusalOf("1,2\n\nNext\n3,4\n"), HasSubstr("line 3: \"Next\" is not a number"));
    EXPECT_THAT(refusalOf("a,1\nb,2\nc"), HasSubstr("cut off"));
    EXPECT_THAT(refusalOf("2 3\n1 2 3\n4 5 6\n"), HasSubstr("gives the size, start it with #"));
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
    EXPECT_THAT(refusalOf("1,234.5\t1,5\n"), HasSubstr("\"1,5\" is ambiguous"));
    EXPECT_THAT(refusalOf(",5,9\n1,2,3\n"), HasSubstr("line 1 starts with an empty cell"));
}

TEST(TextTable, TheLikelierReadingComesWithANoteOnTheOther) {
    for (const auto& [text, rows, note] : std::vector<std::tuple<std::string, int, std::string>>{
             {"0,1,2\n5,3,9\n", 2, "may be a header of numbers; if it is, start it with #"},
             {"2021,2022\n5,3\n", 2, "may be a header"},
             {",400,450\n0.5,3,1\n0.7,4,2\n", 3, "may be a header"},
             {"0,1\n0.5,1.5\n2.0,3.5\n", 2, "if they are data, write the first as 0.0"},
             {"id,x\n1,7\n2,5\n3,9\n", 3, "kept column 1, which counts the rows"},
             {"a,1\nb,2\nTotal,3\n", 3, "kept line 3, \"Total\""},
             {"1,05\n2,5\n", 2, "if the comma marks decimals"},
             {"1,250.75\n12,100.5\n", 2, "if the comma separates thousands"},
             {"1.250;987\n12.500;3\n", 2, "if they separate thousands"},
             {"1,2\n,\n3,4\n", 2, "skipped 1 empty row"},
             {"# x\n1,2\n", 1, "skipped 1 comment line"},
             {"9007199254740993\n", 1, "was rounded"}}) {
        const LoadedMatrix loaded = tableFrom(text);
        EXPECT_EQ(loaded.matrix.shape().rows, rows) << text;
        EXPECT_THAT(loaded.notes, testing::Contains(HasSubstr(note))) << text;
    }
    EXPECT_THAT(tableFrom("0,1,2\n3,4,5\n6,7,8\n").notes, ElementsAre());
}

std::string drawCell(double value, bool decimalComma) {
    std::string text = draw(0, 1) == 0 ? fmt::format("{}", value) : fmt::format("{:.17E}", value);
    std::ranges::replace(text, '.', decimalComma ? ',' : '.');
    return drawFrom(std::array{text, " " + text + " ", '"' + text + '"'});
}

/// Or nothing.
std::string drawHeader(std::size_t names, const std::string& separator) {
    std::string header = "c0";
    for (std::size_t name = 1; name < names; ++name) {
        header += fmt::format("{}c{}", separator, name);
    }
    return draw(0, 1) == 1 ? header : "";
}

TEST(TextTable, AnyMixOfTitlesLabelsAndMarksGivesTheSameMatrix) {
    expectProperty([] {
        const Shape shape = Shape::matrix(draw(1, 6), draw(2, 6));
        const std::string separator = drawFrom(std::array{",", ";", "\t", " ", "|"});
        const std::string end = drawFrom(std::array{"\n", "\r\n", "\r"});
        const bool decimalComma = separator != "," && draw(0, 1) == 1;
        const bool labels = draw(0, 1) == 1;
        std::string text = drawFrom(std::array{"", "\ufeff"});
        text += drawFrom(std::array{"", "Heights", "Survey of May, by region", "My survey 2024",
                                    "# 1,2"}) +
                end;
        text += drawHeader(shape.columns + (labels ? 1 : 0), separator) + end;
        std::vector<double> values;
        for (std::size_t row = 0; row < shape.rows; ++row) {
            text += labels ? drawFrom(std::array{"a", "\"b; c, 2\"", "Höhe"}) + separator : "";
            for (std::size_t column = 1; column <= shape.columns; ++column) {
                values.push_back((static_cast<double>(draw(0, 40'000)) - 20'000.5) / 16);
                text += drawCell(values.back(), decimalComma);
                text += column < shape.columns ? separator : end;
            }
            text += drawFrom(std::array{std::string(), end, "% remark" + end});
        }
        RC_LOG() << text;
        RC_ASSERT(identical(tableFrom(text).matrix, matrixOf(shape, values)));
    });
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
