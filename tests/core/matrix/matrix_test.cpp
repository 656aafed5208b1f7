#include "core/matrix/convert.h"
#include "core/matrix/sample.h"
#include "core/matrix/statistics.h"
#include "tests/support/files.h"
#include "tests/support/matrices.h"

#include <bit>
#include <gmock/gmock.h>

namespace strideview::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using enum ElementType;

TEST(Matrix, RefusesShapesThatAreEmptyOrPastALimit) {
    const auto making = [](Shape shape) { return refusal([&] { return Matrix(shape, Float32); }); };
    EXPECT_THAT(making(Shape::matrix(0, 3)), HasSubstr("empty"));
    EXPECT_THAT(making(Shape::matrix(1ULL << 32, 1ULL << 32)), HasSubstr("overflows"));
    EXPECT_THAT(making(Shape::matrix(1 << 20, 1 << 20)), HasSubstr("the limit is 256.0 GiB"));
    EXPECT_THAT(making(Shape::vector(1ULL << 31)), HasSubstr("one axis"));
    EXPECT_THAT(refusal([] { requireHostBytes(1ULL << 60, "this"); }), HasSubstr("host memory"));
}

TEST(Element, EveryHalfSurvivesARoundTrip) {
    for (unsigned bits = 0; bits <= 0xffff; ++bits) {
        const Element half(Float16, reinterpret_cast<const std::byte*>(&bits));
        const Element again = Element::from(half.number(), Float16).value();
        ASSERT_TRUE(std::isnan(half.shade()) ? std::isnan(again.shade())
                                             : std::ranges::equal(half.bytes(), again.bytes()))
            << bits;
    }
}

TEST(Element, HalvesRoundToEven) {
    const auto bits = [](long double value) {
        return Element::from({value}, Float16).value().hexText();
    };
    EXPECT_EQ(bits(1), "0x3c00");
    EXPECT_EQ(bits(2049), "0x6800");
    EXPECT_EQ(bits(2051), "0x6802");
    EXPECT_EQ(bits(0x1p-24), "0x0001");
    EXPECT_EQ(bits(65519), "0x7bff");
    EXPECT_FALSE(Element::from({65520}, Float16));
}

TEST(Element, Texts) {
    const auto of = [](Number number, ElementType type) {
        return Element::from(number, type).value();
    };
    EXPECT_EQ(of({0.1L}, Float32).exactText(), "0.1");
    EXPECT_EQ(of({8}, Float32).hexText(), "0x41000000");
    EXPECT_EQ(of({-5}, Int8).exactText(), "-5");
    EXPECT_EQ(of({18446744073709551615.0L}, UInt64).exactText(), "18446744073709551615");
    EXPECT_EQ(of({1.5, -2}, Complex64).exactText(), "1.5-2i");
    EXPECT_EQ(of({3.14159265L}, Float64).shortText(5), "3.142");
    EXPECT_EQ(of({123456789}, Int32).shortText(6), "1.23e8");
}

TEST(Convert, TellsOfLostDigitsAndRefusesWhatDoesNotFit) {
    const Matrix source = matrixOf(Shape::matrix(1, 3), {1, 16777217, -2.5});
    const Conversion single = convert(source, Float32);
    EXPECT_THAT(realsOf(single.matrix), ElementsAre(1, 16777216, -2.5));
    EXPECT_THAT(single.loss, HasSubstr("1 value, the first being 16777217 at [0][1]"));
    EXPECT_THAT(realsOf(convert(source, Int32).matrix), ElementsAre(1, 16777217, -2));
    EXPECT_EQ(convert(source, Complex128).loss, "");
    EXPECT_THAT(refusal([&] { convert(source, Int16); }),
                HasSubstr("[0][1] does not fit in int16"));
    EXPECT_THAT(refusal([] { convert(matrixOf({}, {NAN}), UInt8); }), HasSubstr("nan"));
}

TEST(Convert, KeepsTheRowsOfARaggedList) {
    Matrix list = Matrix::ragged({1, 0, 3}, Float64);
    std::ranges::copy(std::array{1.0, 2.0, 300.0, 4.0}, list.elements<double>().begin());
    const Matrix converted = convert(list, Int16).matrix;
    EXPECT_EQ(describe(converted), "3 ragged rows of 0 to 3 int16");
    EXPECT_EQ(statisticsOf(converted).sum, 307);
    EXPECT_THAT(refusal([&] { convert(list, Int8); }), HasSubstr("300 at [2][1]"));
}

TEST(Statistics, AreOfTheFiniteValues) {
    const Matrix matrix = matrixOf(Shape::matrix(1, 5), {NAN, -1, INFINITY, 4, 2});
    const Statistics statistics = statisticsOf(matrix);
    EXPECT_EQ(statistics.minimum, -1);
    EXPECT_EQ(statistics.maximum, 4);
    EXPECT_EQ(statistics.sum, 5);
    EXPECT_EQ(statistics.nonFinite, 2U);
    EXPECT_EQ(shadeRangeOf(matrix).high, 4);
    EXPECT_FALSE(statisticsOf(matrixOf({}, {NAN})).minimum);
}

TEST(Sample, EveryPatternHasSeveralValuesInEveryType) {
    EXPECT_THAT(realsOf(makeSample(Pattern::Counting, Shape::matrix(2, 2), Int8)),
                ElementsAre(1, 2, 3, 4));
    for (const Pattern pattern : allPatterns) {
        for (const ElementType type : allElementTypes) {
            const Statistics statistics =
                statisticsOf(makeSample(pattern, Shape::stack(2, 200, 200), type));
            EXPECT_LT(statistics.minimum, statistics.maximum) << nameOf(pattern) << nameOf(type);
            EXPECT_EQ(statistics.nonFinite, 0U);
        }
    }
}

TEST(BFloat16, IsTheUpperHalfOfAFloatRoundedToEven) {
    for (std::uint32_t upper = 0; upper < 0x7f7f; upper += 3) {
        for (const std::uint32_t lower : {0U, 0x7fffU, 0x8000U, 0x8001U}) {
            const float value = std::bit_cast<float>(0x8000'0000 | upper << 16 | lower);
            const std::uint32_t rounded = upper + (lower + upper % 2 > 0x8000 ? 1 : 0);
            ASSERT_EQ(Element::from({value}, ElementType::BFloat16).value().number().real,
                      -std::bit_cast<float>(rounded << 16));
        }
    }
    EXPECT_FALSE(Element::from({3.4e38}, ElementType::BFloat16));
    EXPECT_EQ(Element::from({NAN}, ElementType::BFloat16).value().hexText(), "0x7fc0");
    EXPECT_EQ(Element::from({-HUGE_VAL}, ElementType::BFloat16).value().hexText(), "0xff80");
}

} // namespace
} // namespace strideview::test
