#include "core/layout/host_matrix.h"
#include "core/matrix/sample.h"
#include "kernels/fft.h"
#include "kernels/kernel_run.h"
#include "tests/kernels/references.h"
#include "tests/support/files.h"
#include "tests/support/on_each_device.h"

#include <gmock/gmock.h>

namespace strideview::test {
namespace {

using testing::HasSubstr;

constexpr std::array inexactTypes{ElementType::Float32, ElementType::Float64,
                                  ElementType::Complex64, ElementType::Complex128};

/// For values that reach 100.
double toleranceOf(ElementType type) {
    return type == ElementType::Float32 || type == ElementType::Complex64 ? 1e-4 : 1e-11;
}

Matrix raggedList(const std::vector<std::size_t>& lengths, ElementType type) {
    Matrix list = Matrix::ragged(lengths, type);
    const Matrix values = makeSample(Pattern::Random, Shape::vector(list.elementCount()), type);
    std::ranges::copy(values.bytes(), list.bytes().begin());
    return list;
}

/// 1x1, 1xN, Nx1, 5x3, stacks, and widths on both sides of a pitch boundary.
std::vector<Shape> shapesFor(ElementType type) {
    const std::size_t full = 512 / elementBytes(type);
    return {Shape::matrix(1, 1),        Shape::matrix(1, 37),   Shape::matrix(37, 1),
            Shape::matrix(5, 3),        Shape::matrix(2, 2),    Shape::stack(3, 9, 4),
            Shape::matrix(4, full - 1), Shape::matrix(4, full), Shape::stack(2, 4, full + 1),
            Shape::matrix(full + 1, 3)};
}

class Kernels : public OnEachDevice {
protected:
    struct Outcome {
        Matrix result;
        std::optional<double> change;
    };

    Outcome run(const Matrix& input, Layout layout, Kernel kernel, int launches = 1,
                double degrees = 0) {
        Runtime runtime(device());
        DeviceMatrix onDevice(runtime, placementOf(layout, input));
        onDevice.upload(viewOf(input));
        KernelRun running(runtime, launcher(), kernel, std::move(onDevice), {}, sweeps(kernel));
        running.setAngle(degrees);
        std::optional<double> change;
        for (int launch = 0; launch < launches; ++launch) {
            change = running.advance(runtime);
        }
        EXPECT_TRUE(sweeps(kernel) || identical(running.input().download(), input));
        return {running.latest().download(), change};
    }

    template <class Types, class Check>
    static void forEachInput(const Types& types, const Check& check) {
        for (const ElementType type : types) {
            for (const Shape& shape : shapesFor(type)) {
                SCOPED_TRACE(describe(shape, type));
                check(shape, type);
            }
        }
    }

    template <class Types, class Check>
    static void forEachCase(const Types& types, const Check& check) {
        for (const Layout layout : allLayouts) {
            SCOPED_TRACE(nameOf(layout));
            forEachInput(types,
                         [&](const Shape& shape, ElementType type) { check(layout, shape, type); });
        }
    }

    void expectRelaxAgrees(Layout layout, const Shape& shape, ElementType type, int count,
                           Kernel kernel = Kernel::Relax) {
        const Matrix input = makeSample(Pattern::Random, shape, type);
        Reference before;
        Reference expected = valuesOf(input);
        for (int sweep = 0; sweep < count; ++sweep) {
            before =
                std::exchange(expected, swept(expected, shape, kernel == Kernel::RelaxRedBlack));
        }
        const Outcome outcome = run(input, layout, kernel, count);
        long double change = 0;
        for (std::size_t element = 0; element < expected.size(); ++element) {
            change += std::abs(expected[element] - before[element]) /
                      static_cast<long double>(expected.size());
        }
        EXPECT_LT(worstError(valuesOf(outcome.result), expected), toleranceOf(type));
        EXPECT_NEAR(outcome.change.value(), static_cast<double>(change), toleranceOf(type));
    }
};

TEST_P(Kernels, CopyIsBitExact) {
    forEachCase(allElementTypes, [this](Layout layout, const Shape& shape, ElementType type) {
        const Matrix input = randomBits(shape, type);
        EXPECT_TRUE(identical(run(input, layout, Kernel::Copy).result, input));
    });
}

TEST_P(Kernels, TransposeSwapsRowsAndColumnsOfEachSlice) {
    forEachCase(allElementTypes, [this](Layout layout, const Shape& shape, ElementType type) {
        const Matrix input = randomBits(shape, type);
        Matrix expected({shape.slices, shape.columns, shape.rows, shape.rank}, type);
        const std::size_t bytes = elementBytes(type);
        const std::size_t area = shape.rows * shape.columns;
        for (std::size_t from = 0; from < shape.elements(); ++from) {
            const std::size_t to = from / area * area + from % shape.columns * shape.rows +
                                   from % area / shape.columns;
            std::copy_n(&input.bytes()[from * bytes], bytes, &expected.bytes()[to * bytes]);
        }
        EXPECT_TRUE(identical(run(input, layout, Kernel::Transpose).result, expected));
    });
}

TEST_P(Kernels, RelaxAgreesWithTheDefinition) {
    forEachCase(inexactTypes, [this](Layout layout, const Shape& shape, ElementType type) {
        for (const int count : {1, 2, 3}) {
            expectRelaxAgrees(layout, shape, type, count);
        }
    });
}

TEST_P(Kernels, RedBlackAgreesWithTheDefinition) {
    forEachCase(inexactTypes, [this](Layout layout, const Shape& shape, ElementType type) {
        if (layout != Layout::StackedTexture) {
            expectRelaxAgrees(layout, shape, type, 2, Kernel::RelaxRedBlack);
        }
    });
}

TEST_P(Kernels, RowBoundsAreExactInEveryRealType) {
    std::vector<ElementType> realTypes(allElementTypes.begin(), allElementTypes.end());
    std::erase_if(realTypes, isComplex);
    forEachCase(realTypes, [this](Layout layout, const Shape& shape, ElementType type) {
        const Matrix input = kindOf(type) == 'f' ? makeSample(Pattern::Random, shape, type)
                                                 : randomBits(shape, type);
        const Matrix result = run(input, layout, Kernel::RowBounds).result;
        EXPECT_EQ(result.shape(), (Shape{shape.slices, shape.rows, 2, shape.rank}));
        EXPECT_EQ(valuesOf(result), boundsOf(input));
    });
}

TEST_P(Kernels, RowBoundsOfANanOrOfNothingAreNan) {
    Matrix list = Matrix::ragged({0, 3, 2, 2, 0}, ElementType::Float64);
    std::ranges::copy(std::array<double, 7>{1, NAN, 2, NAN, 3, HUGE_VAL, -4},
                      list.elements<double>().begin());
    const auto nan = testing::IsNan();
    for (const Layout layout : {Layout::Jagged, Layout::JaggedSlab}) {
        EXPECT_THAT(realsOf(run(list, layout, Kernel::RowBounds).result),
                    testing::ElementsAre(nan, nan, nan, nan, nan, nan, -4, HUGE_VAL, nan, nan));
    }
}

TEST_P(Kernels, RaggedRowsAreCopiedAndBounded) {
    for (const Layout layout : {Layout::Jagged, Layout::JaggedSlab}) {
        for (const ElementType type : allElementTypes) {
            SCOPED_TRACE(std::string(nameOf(layout)) + " " + std::string(nameOf(type)));
            const Matrix gaps = raggedList({0, 3, 0, 700, 1, 0}, type);
            const Matrix copy = run(gaps, layout, Kernel::Copy).result;
            EXPECT_TRUE(identical(copy, gaps) && copy.rowStarts() == gaps.rowStarts());
            if (!isComplex(type)) {
                const Matrix list = raggedList({3, 700, 1, 2}, type);
                EXPECT_EQ(valuesOf(run(list, layout, Kernel::RowBounds).result), boundsOf(list));
            }
        }
    }
}

TEST_P(Kernels, RotateAgreesWithTheDefinition) {
    forEachInput(inexactTypes, [this](const Shape& shape, ElementType type) {
        const Matrix input = makeSample(Pattern::Random, shape, type);
        for (const double degrees : {30.0, -101.5, 585.0}) {
            const Reference expected = rotated(valuesOf(input), shape, degrees);
            for (const Layout layout : allLayouts) {
                const Matrix result = run(input, layout, Kernel::Rotate, 1, degrees).result;
                EXPECT_LT(worstError(valuesOf(result), expected), toleranceOf(type))
                    << nameOf(layout) << " " << degrees;
            }
        }
    });
}

TEST_P(Kernels, QuarterTurnsAreAnticlockwiseAndOnlyMoveElements) {
    const double inf = HUGE_VAL;
    const Matrix input = matrixOf(Shape::matrix(2, 2), {0.1, inf, 3, 4});
    const auto turned = [&](double degrees) {
        return realsOf(run(input, Layout::Flat, Kernel::Rotate, 1, degrees).result);
    };
    EXPECT_EQ(turned(90), (std::vector{inf, 4.0, 0.1, 3.0}));
    EXPECT_EQ(turned(-270), turned(90));
    EXPECT_EQ(turned(180), (std::vector{4.0, 3.0, inf, 0.1}));
    EXPECT_EQ(turned(3600), realsOf(input));
}

TEST_P(Kernels, FftAgreesWithTheSum) {
    const std::array types{ElementType::Complex64, ElementType::Complex128};
    forEachInput(types, [this](const Shape& shape, ElementType type) {
        const Matrix input = makeSample(Pattern::Random, shape, type);
        const Reference expected = transformed(valuesOf(input), shape);
        for (const Layout layout : allLayouts) {
            // The second run must start from the input again.
            EXPECT_LT(worstError(valuesOf(run(input, layout, Kernel::Fft, 2).result), expected),
                      toleranceOf(type) * static_cast<double>(shape.rows * shape.columns))
                << nameOf(layout);
        }
    });
}

TEST_P(Kernels, ThreeThousandComplexImagesWorkInEveryStackedLayout) {
    const Shape shape = Shape::stack(3000, 4, 6);
    const Matrix input = makeSample(Pattern::Random, shape, ElementType::Complex64);
    const Reference turned = rotated(valuesOf(input), shape, 30);
    const Reference spectrum = transformed(valuesOf(input), shape);
    for (const Layout layout : {Layout::Stacked, Layout::StackedPitched, Layout::StackedTexture}) {
        SCOPED_TRACE(nameOf(layout));
        EXPECT_TRUE(identical(run(input, layout, Kernel::Copy).result, input));
        EXPECT_LT(worstError(valuesOf(run(input, layout, Kernel::Rotate, 1, 30).result), turned),
                  1e-4);
        EXPECT_LT(worstError(valuesOf(run(input, layout, Kernel::Fft).result), spectrum), 2e-3);
        expectRelaxAgrees(layout, shape, input.type(), 2);
    }
}

TEST_P(Kernels, ReachPastTheLimitsOfOneGrid) {
    expectRelaxAgrees(Layout::Flat, Shape::matrix(8 * 65535 + 20, 3), ElementType::Float32, 1);
    expectRelaxAgrees(Layout::Flat, Shape::stack(65540, 3, 3), ElementType::Float32, 1);
}

TEST_P(Kernels, RelaxIsNotLaunchedOnIntegers) {
    EXPECT_THROW(run(Matrix(Shape::matrix(3, 3), ElementType::Int32), Layout::Flat, Kernel::Relax),
                 std::runtime_error);
    EXPECT_EQ(workingType(Kernel::Relax, ElementType::Int64), ElementType::Float32);
    EXPECT_EQ(workingType(Kernel::Copy, ElementType::Int64), ElementType::Int64);
}

RUN_ON_EACH_DEVICE(Kernels);

TEST(Kernel, PairsThatCannotWorkSayWhy) {
    using enum Layout;
    using enum ElementType;
    const Matrix list = Matrix::ragged({2, 0, 3}, Int32);
    const Matrix plain(Shape::matrix(3, 3), Complex64);
    EXPECT_THAT(obstacleTo(Pitched, Kernel::Copy, list), HasSubstr("jagged and jagged-slab"));
    EXPECT_THAT(obstacleTo(Jagged, Kernel::Fft, list), HasSubstr("rows of one length"));
    EXPECT_THAT(obstacleTo(Jagged, Kernel::RowBounds, list), HasSubstr("row 1 is empty"));
    EXPECT_THAT(obstacleTo(Flat, Kernel::RowBounds, plain), HasSubstr("complex"));
    EXPECT_THAT(obstacleTo(StackedTexture, Kernel::RelaxRedBlack, plain), HasSubstr("in place"));
    EXPECT_THAT(obstacleTo(StackedTexture, Kernel::Copy, {Shape::vector(32769), UInt8}),
                HasSubstr("32,768"));
    EXPECT_EQ(obstacleTo(JaggedSlab, Kernel::Copy, list), "");
    EXPECT_EQ(obstacleTo(JaggedSlab, Kernel::Copy, {Shape::matrix(maxTableSlots + 1, 1), UInt8}),
              "");
    EXPECT_EQ(obstacleTo(StackedTexture, Kernel::Fft, plain), "");
}

TEST(Kernel, FftNamesAMissingCufft) {
    EXPECT_THAT(
        refusal([] { return planCufft({"/no/libcufft.so"}, ElementType::Complex64, {}, {}); }),
        testing::AllOf(HasSubstr("/no/libcufft.so"), HasSubstr("simulated device")));
}

} // namespace
} // namespace strideview::test
