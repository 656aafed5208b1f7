// The plain kernels are the oracle: a tuned one must give their bits.

#include "core/layout/host_matrix.h"
#include "core/matrix/sample.h"
#include "kernels/kernel_run.h"
#include "tests/support/matrices.h"
#include "tests/support/on_each_device.h"

#include <cmath>
#include <limits>

namespace strideview::test {
namespace {

constexpr std::array realTypes{ElementType::Float32, ElementType::Float64};

/// On both sides of a patch, a warp, a block, a tile and a run, and with rows that are not aligned.
std::vector<Shape> awkwardShapes() {
    std::vector<Shape> shapes{Shape::stack(3, 19, 130), Shape::stack(2, 18, 67)};
    for (const std::size_t rows : {1, 2, 3, 8, 9, 16, 17, 65}) {
        for (const std::size_t columns : {1, 2, 3, 33, 63, 64, 65, 128, 130, 257, 258}) {
            shapes.push_back(Shape::matrix(rows, columns));
        }
    }
    return shapes;
}

std::span<float> floatsOf(Matrix& matrix) {
    return {reinterpret_cast<float*>(matrix.bytes().data()), matrix.elementCount()};
}

class TunedKernels : public OnEachDevice {
protected:
    struct Outcome {
        Matrix result;
        double change;
    };

    Outcome run(const Matrix& input, Layout layout, Kernel kernel, bool tuned,
                bool measure = true) {
        Runtime runtime(device());
        DeviceMatrix onDevice(runtime, placementOf(layout, input));
        onDevice.upload(viewOf(input));
        KernelRun running(runtime, launcher(), kernel, std::move(onDevice), {},
                          measure && sweeps(kernel));
        running.setTuned(tuned);
        const double change = running.advance(runtime).value_or(0);
        EXPECT_TRUE(identical(running.input().download(), input));
        return {running.latest().download(), change};
    }

    /// Returns the change.
    double expectAgreement(const Matrix& input, Layout layout, Kernel kernel) {
        SCOPED_TRACE(describe(input) + ", " + std::string(nameOf(layout)));
        // Else a cell that is left out could still hold an earlier, right result.
        run(Matrix(input.shape(), input.type()), layout, kernel, false);
        const Outcome tuned = run(input, layout, kernel, true);
        const Outcome plain = run(input, layout, kernel, false);
        EXPECT_TRUE(identical(tuned.result, plain.result));
        EXPECT_NEAR(tuned.change, plain.change,
                    plain.change * (input.type() == ElementType::Float32 ? 1e-6 : 1e-13));
        return tuned.change;
    }
};

TEST_P(TunedKernels, RelaxAgreesInEveryLayoutAndShape) {
    for (const ElementType type : realTypes) {
        for (const Shape& shape : awkwardShapes()) {
            const Matrix input = makeSample(Pattern::Random, shape, type);
            for (const Layout layout : allLayouts) {
                expectAgreement(input, layout, Kernel::Relax);
            }
        }
    }
}

TEST_P(TunedKernels, RelaxAgreesWithoutTheChange) {
    const Matrix input = makeSample(Pattern::Random, Shape::matrix(41, 322), ElementType::Float32);
    const Outcome tuned = run(input, Layout::Pitched, Kernel::Relax, true, false);
    EXPECT_TRUE(identical(tuned.result, run(input, Layout::Pitched, Kernel::Relax, false).result));
}

TEST_P(TunedKernels, RelaxAgreesOnAMatrixThatIsWrittenPastTheCache) {
    for (const ElementType type : realTypes) {
        const Matrix input =
            makeSample(Pattern::Random, Shape::matrix(8404 / elementBytes(type), 4099), type);
        EXPECT_GT(expectAgreement(input, Layout::Flat, Kernel::Relax), 1);
    }
}

TEST_P(TunedKernels, ChangesThatOverflowAFloatTogetherStillAddUp) {
    Matrix input(Shape::matrix(40, 601), ElementType::Float32);
    float value = std::numeric_limits<float>::max() / 5;
    for (float& cell : floatsOf(input)) {
        cell = value = -value;
    }
    EXPECT_TRUE(std::isfinite(expectAgreement(input, Layout::Pitched, Kernel::Relax)));
}

TEST_P(TunedKernels, ABadCellSpreadsToItsNeighboursAndTheChange) {
    for (const float bad : {std::nanf(""), HUGE_VALF}) {
        Matrix input = makeSample(Pattern::Random, Shape::matrix(40, 256), ElementType::Float32);
        floatsOf(input)[16 * 256 + 64] = bad;
        Outcome tuned = run(input, Layout::Flat, Kernel::Relax, true);
        EXPECT_EQ(std::ranges::count_if(floatsOf(tuned.result),
                                        [](float cell) { return !std::isfinite(cell); }),
                  5);
        EXPECT_FALSE(std::isfinite(tuned.change));
    }
}

TEST_P(TunedKernels, ABadCornerIsNoPartOfTheChange) {
    Matrix input = makeSample(Pattern::Random, Shape::matrix(40, 256), ElementType::Float32);
    floatsOf(input).front() = floatsOf(input).back() = std::nanf("");
    EXPECT_TRUE(std::isfinite(expectAgreement(input, Layout::Flat, Kernel::Relax)));
}

TEST_P(TunedKernels, TransposeAgreesInEveryLayoutShapeAndElementSize) {
    for (const Shape& shape : awkwardShapes()) {
        const Matrix input = randomBits(shape, ElementType::Float32);
        for (const Layout layout : allLayouts) {
            expectAgreement(input, layout, Kernel::Transpose);
        }
    }
    for (const ElementType type : allElementTypes) {
        const Matrix input = randomBits(Shape::stack(2, 67, 259), type);
        for (const Layout layout : {Layout::Flat, Layout::JaggedSlab}) {
            expectAgreement(input, layout, Kernel::Transpose);
        }
    }
}

TEST_P(TunedKernels, ReachPastTheLimitsOfAGrid) {
    const auto agree = [this](const Shape& shape, Kernel kernel) {
        expectAgreement(makeSample(Pattern::Random, shape, ElementType::Float32), Layout::Flat,
                        kernel);
    };
    constexpr std::size_t limit = LaunchGeometry::gridLimit;
    agree(Shape::stack(limit + 2, 3, 4), Kernel::Relax);
    agree(Shape::stack(limit + 2, 3, 4), Kernel::Transpose);
    agree(Shape::matrix(64 * limit + 70, 3), Kernel::Relax);
    agree(Shape::matrix(2, 32 * limit + 40), Kernel::Transpose);
}

RUN_ON_EACH_DEVICE(TunedKernels);

} // namespace
} // namespace strideview::test
