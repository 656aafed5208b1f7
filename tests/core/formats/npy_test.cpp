#include "core/formats/matrix_file.h"
#include "core/formats/npy.h"
#include "core/formats/output_file.h"
#include "tests/support/files.h"
#include "tests/support/matrices.h"
#include "tests/support/property.h"

#include <gmock/gmock.h>

namespace strideview::test {
namespace {

using testing::HasSubstr;

Matrix read(const std::string& path) {
    return readMatrixFile(QString::fromStdString(path), {}, {.bfloat16 = true}).matrix;
}

void write(const Matrix& matrix, const std::string& path) {
    OutputFile file(QString::fromStdString(path));
    writeNpy(matrix, file);
    file.commit();
}

std::string refusalOf(const std::string& bytes) {
    return refusal([&] { read(Scratch().write("bad.npy", bytes)); });
}

std::string header(const std::string& descriptor, const std::string& shape) {
    const std::string text =
        "{'descr': " + descriptor + ", 'fortran_order': False, 'shape': " + shape + "}\n";
    return std::string("\x93NUMPY\x01\x00", 8) + static_cast<char>(text.size()) + '\0' + text;
}

// NumPy wrote these from arange(24).reshape(2, 3, 4); the complex one is that times 1 - 1j.
TEST(Npy, ReadsWhatNumPyWrote) {
    for (const auto& [name, type] : {std::pair("c_order_f4.npy", ElementType::Float32),
                                     std::pair("version3_i2.npy", ElementType::Int16),
                                     std::pair("fortran_big_c16.npy", ElementType::Complex128)}) {
        const Matrix matrix = read(sampleFile(name));
        ASSERT_EQ(matrix.shape(), Shape::stack(2, 3, 4));
        ASSERT_EQ(matrix.type(), type);
        for (int element = 0; element < 24; ++element) {
            EXPECT_EQ(numberAt(matrix, element).real, element) << name;
            EXPECT_EQ(numberAt(matrix, element).imaginary, isComplex(type) ? -element : 0) << name;
        }
    }
}

TEST(Npy, WritesTheBytesThatNumPyDoes) {
    const Scratch scratch;
    write(read(sampleFile("c_order_f4.npy")), scratch.path("again.npy"));
    EXPECT_EQ(contentsOf(scratch.path("again.npy")), contentsOf(sampleFile("c_order_f4.npy")));
}

TEST(Npy, AnyMatrixSurvivesARoundTrip) {
    const Scratch scratch;
    expectProperty([&](unsigned seed) {
        std::vector<std::size_t> axes(draw(0, 3));
        std::ranges::generate(axes, [] { return draw(1, 9); });
        const Matrix matrix = randomBits(Shape::fromAxes(axes), drawFrom(allElementTypes), seed);
        write(matrix, scratch.path("matrix.npy"));
        RC_ASSERT(identical(read(scratch.path("matrix.npy")), matrix));
    });
}

TEST(Npy, AFileCutAnywhereIsRefused) {
    const std::string whole = contentsOf(sampleFile("c_order_f4.npy"));
    for (std::size_t size = 1; size < whole.size(); ++size) {
        ASSERT_THAT(refusalOf(whole.substr(0, size)), HasSubstr("cut off")) << size;
    }
}

TEST(Npy, RefusalsNameTheFileAndTheCause) {
    EXPECT_THAT(refusalOf(""), HasSubstr("bad.npy: the file is empty"));
    EXPECT_THAT(refusalOf("1,2,3\n4,5,6\n"), HasSubstr("not a .npy file"));
    EXPECT_THAT(refusalOf(header("'|O'", "(2,)")), HasSubstr("Python objects"));
    EXPECT_THAT(refusalOf(header("'<U5'", "(2,)")), HasSubstr("strings"));
    EXPECT_THAT(refusalOf(header("[('a', '<i4')]", "(2,)")), HasSubstr("structured"));
    EXPECT_THAT(refusalOf(header("'<M8[ns]'", "(2,)")), HasSubstr("'M8[ns]' is not supported"));
    EXPECT_THAT(refusalOf(header("'<f4'", "(0, 3)")), HasSubstr("empty"));
    EXPECT_THAT(refusalOf(header("'<f4'", "(-1, 3)")), HasSubstr("'shape'"));
    EXPECT_THAT(refusalOf(header("'<f4'", "(2, 2, 2, 2)")), HasSubstr("cut off"));
    EXPECT_THAT(refusalOf(header("'<f4'", "(4294967296, 4294967296, 2, 2)")),
                HasSubstr("overflows"));
    EXPECT_THAT(refusalOf(header("'<f4'", "(4294967296, 4294967296)")), HasSubstr("overflows"));
    EXPECT_THAT(refusalOf(header("'<f4'", "(99999999999999999999, 1)")), HasSubstr("overflows"));
    EXPECT_THAT(refusalOf(header("'<f4'", "(100000, 100000)")), HasSubstr("cut off"));
    EXPECT_THAT(refusal([] { read(Scratch().path("absent.npy")); }), HasSubstr("No such file"));
    EXPECT_THAT(refusal([] { read(Scratch().path("")); }), HasSubstr("folder"));
}

} // namespace
} // namespace strideview::test
