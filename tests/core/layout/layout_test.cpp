#include "core/device/simulated_device.h"
#include "core/layout/device_matrix.h"
#include "core/layout/host_matrix.h"
#include "tests/support/files.h"
#include "tests/support/matrices.h"
#include "tests/support/on_each_device.h"
#include "tests/support/property.h"

#include <gmock/gmock.h>

namespace strideview::test {
namespace {

using testing::HasSubstr;

class Layouts : public OnEachDevice {
protected:
    static Placement drawPlacement() {
        return {drawFrom(allLayouts), Shape::stack(draw(1, 3), draw(1, 6), draw(1, 140)),
                drawFrom(allElementTypes)};
    }

    char* follow(char* table, std::size_t slot) {
        char* target = nullptr;
        device().memcpy(static_cast<void*>(&target), table + slot * sizeof target, sizeof target,
                        CopyKind::DeviceToHost);
        return target;
    }

    /// Each layout's definition, written without MatrixView::row().
    char* addressOf(const Placement& placement, char* base, CellIndex cell) {
        const std::size_t bytes = elementBytes(placement.type);
        const std::size_t width = placement.shape.columns * bytes;
        const std::size_t row = cell.slice * placement.shape.rows + cell.row;
        switch (placement.layout) {
        case Layout::Flat:
            return base + row * width + cell.column * bytes;
        case Layout::Jagged:
        case Layout::JaggedSlab:
            return follow(base, row) + cell.column * bytes;
        case Layout::Stacked:
            return follow(base, cell.slice) + cell.row * width + cell.column * bytes;
        default:
            return base + row * ((width + 511) / 512 * 512) + cell.column * bytes;
        }
    }
};

TEST_P(Layouts, AnyMatrixComesBackAsItWent) {
    expectProperty([this](unsigned seed) {
        const Placement placement = drawPlacement();
        const Matrix matrix = randomBits(placement.shape, placement.type, seed);
        Runtime runtime(device());
        const HostMatrix sent(runtime, placement, "sent", {}, &matrix);
        const HostMatrix received(runtime, placement, "received", {});
        DeviceMatrix onDevice(runtime, placement);
        onDevice.upload(sent.view());
        onDevice.download(received.view());
        RC_ASSERT(identical(received.gather(), matrix));
    });
}

TEST_P(Layouts, ElementsLieWhereTheLayoutSays) {
    expectProperty([this](unsigned seed) {
        const Placement placement = drawPlacement();
        RC_PRE(placement.layout != Layout::StackedTexture); // its elements have no address
        const Matrix matrix = randomBits(placement.shape, placement.type, seed);
        Runtime runtime(device());
        DeviceMatrix onDevice(runtime, placement);
        onDevice.upload(viewOf(matrix));
        const std::size_t bytes = elementBytes(placement.type);
        const std::size_t last = placement.shape.elements() - 1;
        for (const std::size_t element : {std::size_t{0}, draw(0, last), draw(0, last), last}) {
            const CellIndex cell = placement.shape.cellAt(element);
            std::vector<std::byte> found(bytes);
            runtime.copy(found.data(),
                         addressOf(placement, static_cast<char*>(onDevice.view().base), cell),
                         bytes, CopyKind::DeviceToHost);
            RC_ASSERT(std::ranges::equal(found, matrix.bytes().subspan(element * bytes, bytes)));
            std::vector<std::byte> read(bytes);
            onDevice.read(cell, 1, read.data());
            RC_ASSERT(std::ranges::equal(read, found));
        }
    });
}

TEST_P(Layouts, EachSliceCanBeIndexedAndRead) {
    const Shape shape = Shape::stack(layersPerTexture + 2, 2, 3);
    const Matrix matrix = randomBits(shape, ElementType::Int16);
    for (const Layout layout : allLayouts) {
        Runtime runtime(device());
        DeviceMatrix onDevice(runtime, placementOf(layout, matrix));
        onDevice.upload(viewOf(matrix));
        const DeviceMatrix one(runtime, {Layout::Flat, Shape::matrix(2, 3), matrix.type()});
        for (const std::size_t slice : {std::size_t{1}, layersPerTexture + 1}) {
            const auto expected = matrix.elements<std::int16_t>().subspan(6 * slice, 6);
            const MatrixView view = onDevice.sliceView(slice);
            ASSERT_NE(view.addressing, Addressing::TextureTable);
            runtime.finishLaunch({"copy"}, launcher().launch(Kernel::Copy, matrix.type(), view,
                                                             one.view(), nullptr));
            const Matrix copy = one.download();
            EXPECT_TRUE(std::ranges::equal(copy.elements<std::int16_t>(), expected))
                << nameOf(layout);
            std::array<std::int16_t, 2> read{};
            onDevice.read({slice, 1, 1}, 2, read.data());
            EXPECT_TRUE(std::ranges::equal(read, expected.last(2))) << nameOf(layout);
        }
    }
}

TEST_P(Layouts, ARaggedListComesBackAsItWent) {
    Matrix list = Matrix::ragged({0, 2, 0, 3, 1}, ElementType::Int32);
    std::ranges::copy(std::array{1, 2, 3, 4, 5, 6}, list.elements<int>().begin());
    for (const Layout layout : {Layout::Jagged, Layout::JaggedSlab}) {
        const Placement placement = placementOf(layout, list);
        Runtime runtime(device());
        const HostMatrix sent(runtime, placement, "sent", {}, &list);
        const HostMatrix received(runtime, placement, "received", {});
        DeviceMatrix onDevice(runtime, placement);
        onDevice.upload(sent.view());
        onDevice.download(received.view());
        EXPECT_TRUE(identical(received.gather(), list));
        EXPECT_EQ(received.gather().rowStarts(), list.rowStarts());
        std::array read{-1, -1, -1};
        onDevice.read({0, 3, 1}, 3, read.data());
        onDevice.read({0, 2, 0}, 3, read.data());
        EXPECT_EQ(read, (std::array{4, 5, -1}));

        const Matrix full(list.shape(), list.type());
        const Matrix otherRows = Matrix::ragged({1, 1, 0, 3, 1}, list.type());
        DeviceMatrix rectangle(runtime, placementOf(layout, full));
        EXPECT_THAT(refusal([&] { onDevice.upload(viewOf(full)); }), HasSubstr("shape"));
        EXPECT_THAT(refusal([&] { onDevice.upload(viewOf(otherRows)); }), HasSubstr("shape"));
        EXPECT_THAT(refusal([&] { rectangle.upload(viewOf(list)); }), HasSubstr("shape"));
    }
}

RUN_ON_EACH_DEVICE(Layouts);

TEST(Layout, NothingLeaksWhereverAnAllocationFails) {
    for (const Layout layout : allLayouts) {
        const Placement placement{layout, Shape::stack(3, 4, 5), ElementType::Float32};
        for (std::size_t capacity = 0; capacity <= placement.deviceBytes(); capacity += 512) {
            SimulatedDevice device(capacity);
            Runtime runtime(device);
            const std::string message = refusal([&] { return DeviceMatrix(runtime, placement); });
            EXPECT_THAT(message, HasSubstr(capacity < placement.deviceBytes() ? "out of memory"
                                                                              : "not refused"));
            EXPECT_EQ(device.freeBytes(), capacity);
            EXPECT_EQ(device.getLastError(), Status::Success);
        }
    }
}

TEST(Layout, RefusesWhatIsPastItsLimitsBeforeAllocating) {
    SimulatedDevice device;
    Runtime runtime(device);
    const auto making = [&](Layout layout, Shape shape) {
        return refusal(
            [&] { return DeviceMatrix(runtime, {layout, shape, ElementType::Float32}); });
    };
    EXPECT_THAT(making(Layout::Jagged, Shape::matrix(maxTableSlots + 1, 1)),
                HasSubstr("1,000,000"));
    EXPECT_THAT(making(Layout::Pitched, Shape::matrix(1, 1 << 29)), HasSubstr("too wide"));
    EXPECT_EQ(runtime.callCount(), 0U);
}

TEST(Layout, RefusesAHostMatrixOfAnotherShape) {
    SimulatedDevice device;
    Runtime runtime(device);
    DeviceMatrix matrix(runtime, {Layout::Flat, Shape::matrix(5, 3), ElementType::Float32});
    const Matrix other(Shape::matrix(3, 5), ElementType::Float32);
    EXPECT_THAT(refusal([&] { matrix.upload(viewOf(other)); }), HasSubstr("shape"));
}

} // namespace
} // namespace strideview::test
