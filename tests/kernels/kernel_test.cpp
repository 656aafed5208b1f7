#include "core/layout/host_matrix.h"
#include "core/matrix/sample.h"
#include "kernels/kernel_run.h"
#include "tests/support/matrices.h"
#include "tests/support/on_each_device.h"

#include <complex>

namespace strideview::test {
namespace {

using Reference = std::vector<std::complex<long double>>;

Reference valuesOf(const Matrix& matrix) {
    Reference values(matrix.shape().elements());
    for (std::size_t element = 0; element < values.size(); ++element) {
        values[element] = {numberAt(matrix, element).real, numberAt(matrix, element).imaginary};
    }
    return values;
}

/// The definition of a sweep, in higher precision and with none of the product's code.
Reference swept(const Reference& in, const Shape& shape) {
    Reference out = in;
    const std::size_t n = shape.columns;
    for (std::size_t i = 0; i < in.size(); ++i) {
        const std::size_t row = i / n % shape.rows;
        if (row > 0 && row + 1 < shape.rows && i % n > 0 && i % n + 1 < n) {
            out[i] = (in[i - n] + in[i - 1] + in[i] + in[i + 1] + in[i + n]) / 5.0L;
        }
    }
    return out;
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

    Outcome run(const Matrix& input, Layout layout, Kernel kernel, int launches = 1) {
        Runtime runtime(device());
        DeviceMatrix onDevice(runtime, {layout, input.shape(), input.type()});
        onDevice.upload(viewOf(input));
        KernelRun running(runtime, launcher(), kernel, std::move(onDevice), {},
                          kernel == Kernel::Relax);
        Outcome outcome{Matrix(resultShape(kernel, input.shape()), input.type()), {}};
        for (int launch = 0; launch < launches; ++launch) {
            outcome.change = running.advance(runtime);
        }
        running.latest().download(viewOf(outcome.result));
        return outcome;
    }

    template <class Types, class Check>
    static void forEachCase(const Types& types, const Check& check) {
        for (const Layout layout : allLayouts) {
            for (const ElementType type : types) {
                for (const Shape& shape : shapesFor(type)) {
                    SCOPED_TRACE(std::string(nameOf(layout)) + " " + describe(shape, type));
                    check(layout, shape, type);
                }
            }
        }
    }

    void expectRelaxAgrees(Layout layout, const Shape& shape, ElementType type, int sweeps) {
        const Matrix input = makeSample(Pattern::Random, shape, type);
        Reference before;
        Reference expected = valuesOf(input);
        for (int sweep = 0; sweep < sweeps; ++sweep) {
            before = std::exchange(expected, swept(expected, shape));
        }
        const Outcome outcome = run(input, layout, Kernel::Relax, sweeps);
        const Reference got = valuesOf(outcome.result);
        long double change = 0;
        long double worst = 0;
        for (std::size_t element = 0; element < got.size(); ++element) {
            worst = std::max(worst, std::abs(got[element] - expected[element]));
            change += std::abs(expected[element] - before[element]) /
                      static_cast<long double>(got.size());
        }
        const bool single = type == ElementType::Float32 || type == ElementType::Complex64;
        const double tolerance = single ? 1e-4 : 1e-12; // the values reach 100
        EXPECT_LT(worst, tolerance);
        EXPECT_NEAR(outcome.change.value(), static_cast<double>(change), tolerance);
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
    const std::array types{ElementType::Float32, ElementType::Float64, ElementType::Complex64,
                           ElementType::Complex128};
    forEachCase(types, [this](Layout layout, const Shape& shape, ElementType type) {
        for (const int sweeps : {1, 2, 3}) {
            expectRelaxAgrees(layout, shape, type, sweeps);
        }
    });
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

} // namespace
} // namespace strideview::test
