#include "core/formats/output_file.h"
#include "core/formats/text/csv_writer.h"
#include "tests/core/formats/text/reading.h"
#include "tests/support/files.h"
#include "tests/support/matrices.h"
#include "tests/support/property.h"

#include <gmock/gmock.h>

namespace strideview::test {
namespace {

std::string csvOf(const Matrix& matrix, const Progress& progress = {}) {
    const Scratch scratch;
    OutputFile file(QString::fromStdString(scratch.path("out.csv")));
    writeCsv(matrix, file, progress);
    file.commit();
    return contentsOf(scratch.path("out.csv"));
}

bool sameAsFloat64(long double written, long double read) {
    return std::isnan(written) ? std::isnan(read)
                               : static_cast<double>(written) == read &&
                                     std::signbit(written) == std::signbit(read);
}

TEST(CsvWriter, WritesPlainRows) {
    EXPECT_EQ(csvOf(matrixOf(Shape::matrix(2, 3), {0, 1.5, -0.0, NAN, -INFINITY, 1e300})),
              "0.0,1.5,-0.0\nnan,-inf,1e+300\n");
    Matrix integers(Shape::vector(2), ElementType::Int64);
    integers.elements<std::int64_t>()[1] = 9'007'199'254'740'993;
    EXPECT_EQ(csvOf(integers), "0,9007199254740993\n");
}

TEST(CsvWriter, AFirstRowThatCountsIsNotLostAsAHeader) {
    const Matrix matrix = matrixOf(Shape::matrix(3, 2), {0, 1, 0.5, 1.5, 2.5, 3.5});
    EXPECT_TRUE(identical(tableFrom(csvOf(matrix)).matrix, matrix));
}

TEST(CsvWriter, AnyBitsOfAnyTypeReadBackRaggedOrNot) {
    expectProperty([] {
        const bool ragged = draw(0, 1) == 1;
        std::vector<std::size_t> lengths(draw(1, 8), draw(1, 8));
        for (std::size_t row = 0; ragged && row + 1 < lengths.size(); ++row) {
            lengths[row] = draw(0, 8);
        }
        Matrix matrix = Matrix::ragged(lengths, drawFrom(allElementTypes));
        std::mt19937 bits(draw(0, 1'000'000));
        std::ranges::generate(matrix.bytes(), [&] { return static_cast<std::byte>(bits()); });

        const Matrix read = tableFrom(csvOf(matrix), ragged).matrix;
        RC_ASSERT(rowLengthsOf(read) == lengths);
        RC_ASSERT(isComplex(read.type()) == isComplex(matrix.type()));
        for (std::size_t index = 0; index < matrix.rowStart(lengths.size()); ++index) {
            const Number before = numberAt(matrix, index);
            RC_ASSERT(sameAsFloat64(before.real, numberAt(read, index).real));
            RC_ASSERT(sameAsFloat64(before.imaginary, numberAt(read, index).imaginary));
        }
    });
}

TEST(CsvWriter, RefusesAStackAndCanBeCancelled) {
    EXPECT_THAT(refusal([] { csvOf(Matrix(Shape::stack(2, 1, 1), ElementType::Int8)); }),
                testing::HasSubstr("save one slice"));
    EXPECT_EQ(csvOf(Matrix(Shape::stack(1, 1, 2), ElementType::Bool)), "0,0\n");
    EXPECT_THROW(csvOf(Matrix(Shape::vector(1 << 20), ElementType::Int8),
                       Progress([](double done) { return done > 0.9; })),
                 Cancelled);
}

} // namespace
} // namespace strideview::test
