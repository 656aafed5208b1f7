#include "core/base/text.h"
#include "core/runtime/check/call_rules.h"

#include <fmt/format.h>
#include <span>

namespace strideview::runtime {
namespace {

using Sizes = std::array<std::uint32_t, 3>;

std::size_t product(const Sizes& sizes) {
    return saturatingMultiply(saturatingMultiply(sizes[0], sizes[1]), sizes[2]);
}

std::string axesText(const Sizes& values, const Sizes& sizes) {
    const std::size_t axes = sizes[2] != 1 ? 3 : sizes[1] != 1 ? 2 : 1;
    const std::string list = fmt::format("{}", fmt::join(std::span(values).first(axes), ", "));
    return axes == 1 ? list : "(" + list + ")";
}

std::string indexText(const Sizes& sizes, std::uint64_t number) {
    Sizes index{};
    for (std::size_t axis = 0; axis < index.size(); ++axis) {
        index.at(axis) = static_cast<std::uint32_t>(number % sizes.at(axis));
        number /= sizes.at(axis);
    }
    return axesText(index, sizes);
}

struct Refusal {
    std::string why;
    std::string fix;
};

std::optional<Refusal> refusalOf(const LaunchShape& shape) {
    if (shape.gridBlocks() == 0 || shape.blockThreads() == 0) {
        return Refusal{
            "No size may be 0. Integer division rounds down, so n / threads is 0 for a small n.",
            "Round up: (n + threads - 1) / threads, and skip the launch when n is 0."};
    }
    if (shape.blockThreads() > mostBlockThreads) {
        return Refusal{fmt::format("That is {} threads in a block, and a block may have 1,024.",
                                   grouped(shape.blockThreads())),
                       shape.gridBlocks() > 1 && shape.gridBlocks() <= mostBlockThreads
                           ? "The grid comes first and the block second: swap them if they are "
                             "reversed, or use more and smaller blocks."
                           : "Use more and smaller blocks, such as 256 or 16 × 16 threads."};
    }
    if (shape.boundThreads != 0 && shape.blockThreads() > shape.boundThreads) {
        return Refusal{
            fmt::format(
                "That is {} threads in a block, and the kernel's __launch_bounds__ allow {}.",
                grouped(shape.blockThreads()), grouped(shape.boundThreads)),
            "Use smaller blocks, or raise the first argument of __launch_bounds__."};
    }
    if (shape.block[2] > 64) {
        return Refusal{"A block may have at most 64 threads along z.", "Put the long axis in x."};
    }
    if (shape.grid[0] > 0x7fff'ffff || shape.grid[1] > 65535 || shape.grid[2] > 65535) {
        return Refusal{
            "A grid may have 2,147,483,647 blocks along x, but only 65,535 along y and z.",
            "Put the long axis in x, or let each thread loop over several elements."};
    }
    if (shape.sharedBytes > shape.sharedLimitBytes) {
        return Refusal{
            fmt::format(
                "It asks for {} bytes of dynamic shared memory, and this kernel may have {}.",
                grouped(shape.sharedBytes), grouped(shape.sharedLimitBytes)),
            "Ask for what one block needs, not the whole grid, or raise the limit with "
            "cudaFuncSetAttribute."};
    }
    return std::nullopt;
}

} // namespace

std::size_t LaunchShape::blockThreads() const {
    return product(block);
}

std::size_t LaunchShape::gridBlocks() const {
    return product(grid);
}

std::string dimensionsText(const Sizes& sizes) {
    return axesText(sizes, sizes);
}

std::string threadText(const LaunchShape& shape, std::uint64_t thread) {
    return fmt::format("thread {} of block {}",
                       indexText(shape.block, thread % shape.blockThreads()),
                       indexText(shape.grid, thread / shape.blockThreads()));
}

Report faultOnGpu(std::string_view kernel, Status status, TrackedAllocation* hostArgument) {
    Report report{
        .kind = status == Status::MisalignedAddress ? FindingKind::Misaligned
                                                    : FindingKind::OutOfBounds,
        .title = fmt::format("The GPU ends {} for a bad access", kernel),
        .message = fmt::format("A thread of {} fails with {}.", kernel, textOf(status).name),
        .why = "It has followed an address that it may not. The GPU does not say which, or at what "
               "line.",
        .onGpu = "The next call that waits, and every later one, returns that error.",
        .fix = "Run the program on the simulated device, which names the line and the bytes."};
    if (hostArgument != nullptr && status == Status::IllegalAddress) {
        report.kind = FindingKind::DeviceTouchesHost;
        report.why =
            fmt::format("It is given {}, which is ordinary host memory.", nameOf(*hostArgument));
        report.spans = {{hostArgument, 0, hostArgument->bytes}};
    }
    return report;
}

std::optional<Report> checkLaunch(std::string_view kernel, const LaunchShape& shape) {
    std::optional<Refusal> refusal = refusalOf(shape);
    if (!refusal) {
        return std::nullopt;
    }
    return Report{.kind = FindingKind::LaunchConfig,
                  .title = fmt::format("The GPU refuses the launch of {}", kernel),
                  .message =
                      fmt::format("{} is launched with a grid size of {} and a block size of {}.",
                                  kernel, dimensionsText(shape.grid), dimensionsText(shape.block)),
                  .why = std::move(refusal->why),
                  .onGpu = "The kernel does not run at all. Only cudaGetLastError() right after "
                           "the launch says so.",
                  .fix = std::move(refusal->fix)};
}

} // namespace strideview::runtime
