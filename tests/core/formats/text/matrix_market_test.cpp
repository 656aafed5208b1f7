#include "core/formats/text/matrix_market.h"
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

LoadedMatrix read(const std::string& text) {
    TextFile file(text);
    return readMatrixMarket(file);
}

LoadedMatrix market(const std::string& afterBanner) {
    return read("%%MatrixMarket matrix " + afterBanner);
}

TEST(MatrixMarket, ArraysGoDownTheColumns) {
    const Matrix matrix = market("array real general\n2 3\n1\n2\n3\n4\n5\n6.5D0\n").matrix;
    EXPECT_TRUE(identical(matrix, matrixOf(Shape::matrix(2, 3), {1, 3, 5, 2, 4, 6.5})));
    EXPECT_THAT(realsOf(market("array real skew-symmetric\n3 3\n1\n2\n3\n").matrix),
                ElementsAre(0, -1, -2, 1, 0, -3, 2, 3, 0));
    EXPECT_THAT(partsOf(market("array complex hermitian\n2 2\n1 0\n2 3\n4 0\n").matrix),
                ElementsAre(1, 0, 2, -3, 2, 3, 4, 0));
}

TEST(MatrixMarket, IntegersKeepEveryDigit) {
    const Matrix matrix = market("coordinate integer general\n1 2 1\n1 2 9007199254740993").matrix;
    ASSERT_EQ(matrix.type(), ElementType::Int64);
    EXPECT_EQ(matrix.elements<std::int64_t>()[1], 9'007'199'254'740'993);
}

TEST(MatrixMarket, RepeatedEntriesAreAddedWithANote) {
    const LoadedMatrix loaded = market("coordinate real general\n1 2 2\n1 1 2\n1 1 0.5\n");
    EXPECT_THAT(realsOf(loaded.matrix), ElementsAre(2.5, 0));
    EXPECT_THAT(loaded.notes, ElementsAre(HasSubstr("1 repeat")));
}

TEST(MatrixMarket, EveryWayOfSavingGivesTheSameMatrix) {
    const std::u16string wide = u"\ufeff%%MatrixMarket matrix array real general\r\n1 2\r\n0\r\n1";
    for (const std::string& text : std::vector<std::string>{
             "\ufeff\n%%matrixmarket  MATRIX\tCoordinate Pattern General\r\n%\r\n\r\n 1 2 1\r\n1 2",
             "%MatrixMarket matrix array double general\n%" + std::string(200'000, 'x') +
                 "\n1\t2\n0\n\n% end\n+1.0e0 \n\n",
             {reinterpret_cast<const char*>(wide.data()), 2 * wide.size()}}) {
        EXPECT_TRUE(identical(read(text).matrix, matrixOf(Shape::matrix(1, 2), {0, 1})));
    }
}

TEST(MatrixMarket, RefusalsNameThePlaceAndTheCause) {
    const std::string real = "coordinate real general\n";
    for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
             {"array real\n", "line 1: a Matrix Market banner has 5 words"},
             {"array string general\n", "\"string\" is not supported"},
             {"array pattern general\n1 1\n", "coordinate form"},
             {"array real symmetric\n2 3\n", "must be square"},
             {"array real general\n30000 30000\n1\n", "promises 900,000,000 entries"},
             {real, "cut off before"},
             {real + "0 0 0\n", "empty"},
             {real + "-2 2 0\n", "\"-2\" is negative"},
             {real + "100000 100000 1\n1 1 1\n", "would expand"},
             {real + "4294967296 4294967296 0\n", "overflows"},
             {real + "2 2 2\n1 1 1\n", "holds 1 of the 2 entries"},
             {real + "2 2 1\n1 1", "cut off"},
             {real + "2 2 1\n1 1 1\n2 2 2\n", "line 4: there are more entries"},
             {real + "2 2 1\n0 1 1\n", "rows go from 1 to 2"},
             {real + "2 2 1\n1 3 1\n", "columns go from 1 to 2"},
             {real + "2 2 1\n1 1 1,5\n", "line 3: \"1,5\" is not a real number"},
             {real + "2 2 1\n1 1 1e999\n", "too large for float64"},
             {"coordinate real skew-symmetric\n2 2 1\n1 1 5\n", "diagonal"},
             {"array integer general\n1 1\n1.5\n", "not a whole number"},
             {"array integer skew-symmetric\n2 2\n-9223372036854775808\n", "int64"},
             {"coordinate integer general\n1 1 2\n1 1 9223372036854775807\n1 1 1\n", "int64"}}) {
        const std::string& body = text;
        EXPECT_THAT(refusal([&] { market(body); }), HasSubstr(cause)) << text;
    }
    EXPECT_THAT(refusal([] { read("1 1 1\n"); }), HasSubstr("not a Matrix Market file"));
}

/// A random file, and the matrix that it describes.
struct Drawn {
    bool coordinate = draw(0, 1) == 1;
    std::string field =
        std::array{"real", "integer", "complex", "pattern"}.at(draw(0, coordinate ? 3 : 2));
    std::string symmetry =
        drawFrom(std::array{"general", "symmetric", "skew-symmetric", "hermitian"});
    std::size_t rows = draw(1, 6);
    std::size_t columns = symmetry == "general" ? draw(1, 6) : rows;
    std::vector<Number> cells = std::vector<Number>(rows * columns);
    std::vector<std::string> entries;

    Drawn() {
        for (std::size_t index = 0; index < cells.size(); ++index) {
            const std::size_t row = index % rows;
            const std::size_t column = index / rows;
            const bool stored = symmetry == "general" || row > column ||
                                (row == column && symmetry != "skew-symmetric");
            if (stored && (!coordinate || draw(0, 1) == 1)) {
                addEntry(row, column);
            }
        }
    }

    void addEntry(std::size_t row, std::size_t column) {
        const double real = field == "pattern" ? 1 : static_cast<double>(draw(0, 99)) - 50;
        const double imaginary = field == "complex" ? static_cast<double>(draw(0, 9)) / 4 : 0;
        if (symmetry != "general") {
            const double sign = symmetry == "skew-symmetric" ? -1 : 1;
            cells[column * columns + row] = {sign * real,
                                             (symmetry == "hermitian" ? -1 : sign) * imaginary};
        }
        cells[row * columns + column] = {real, imaginary};
        entries.push_back((coordinate ? fmt::format("{} {} ", row + 1, column + 1) : "") +
                          (field == "pattern" ? "" : fmt::format("{} ", real)) +
                          (field == "complex" ? fmt::format("{}", imaginary) : ""));
    }

    [[nodiscard]] std::string text(std::size_t entriesKept) const {
        std::string all =
            fmt::format("{} {} {}\n{} {} {}\n", coordinate ? "coordinate" : "array", field,
                        symmetry, rows, columns, coordinate ? std::to_string(entries.size()) : "");
        for (std::size_t index = 0; index < entriesKept; ++index) {
            all += entries[index] + "\n";
        }
        return all;
    }
};

TEST(MatrixMarket, AnyFormFieldAndSymmetryReadsWholeAndIsRefusedWhenCutOff) {
    expectProperty([] {
        const Drawn file;
        const Matrix matrix = market(file.text(file.entries.size())).matrix;
        RC_ASSERT(matrix.shape() == Shape::matrix(file.rows, file.columns));
        for (std::size_t index = 0; index < file.cells.size(); ++index) {
            RC_ASSERT(numberAt(matrix, index).real == file.cells[index].real);
            RC_ASSERT(numberAt(matrix, index).imaginary == file.cells[index].imaginary);
        }
        if (!file.entries.empty()) {
            const std::string cut = file.text(draw(0, file.entries.size() - 1));
            RC_ASSERT(refusal([&] { market(cut); }).starts_with("the file is cut off"));
        }
    });
}

} // namespace
} // namespace strideview::test
