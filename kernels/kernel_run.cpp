#include "kernels/kernel_run.h"

namespace strideview {
namespace {

Placement resultPlacement(Kernel kernel, const Placement& input) {
    return {input.layout, resultShape(kernel, input.shape), input.type};
}

} // namespace

KernelRun::KernelRun(Runtime& runtime, Launcher& launcher, Kernel kernel, DeviceMatrix input,
                     const DeviceNames& resultNames, bool measure)
    : m_launcher(launcher),
      m_kernel(kernel),
      m_input(std::move(input)),
      m_result(runtime, resultPlacement(kernel, m_input.placement()), resultNames) {
    if (measure) {
        const Shape one = Shape::vector(1);
        m_hostChange = runtime.allocate(Allocator::Host, {"h_change", ElementType::Float64, one});
        m_change = runtime.allocate(Allocator::Linear, {"d_change", ElementType::Float64, one});
    }
}

std::optional<double> KernelRun::advance(Runtime& runtime) {
    auto* change = static_cast<double*>(m_change.pointer());
    if (change != nullptr) {
        runtime.clear(change, sizeof(double));
    }
    ++m_launches;
    const Placement& placement = m_input.placement();
    const Status status =
        m_launcher.launch(m_kernel, placement.type, previous().view(), latest().view(), change);
    runtime.finishLaunch(lastLaunch(), status);
    if (change == nullptr) {
        return std::nullopt;
    }
    runtime.copy(m_hostChange.pointer(), change, sizeof(double), CopyKind::DeviceToHost);
    return *static_cast<double*>(m_hostChange.pointer()) /
           static_cast<double>(placement.shape.elements());
}

LaunchCall KernelRun::lastLaunch() const {
    const MatrixView out = latest().view();
    const LaunchGeometry size = LaunchGeometry::covering(out.slices, out.rows, out.columns);
    LaunchCall call{
        std::string(nameOf(m_kernel)),      size.grid,         size.block,
        {previous().view().base, out.base}, latest().pieces(), std::string(purposeOf(m_kernel))};
    if (m_change.pointer() != nullptr) {
        call.arguments.push_back(m_change.pointer());
        call.written.push_back(m_change.pointer());
    }
    return call;
}

DeviceMatrix& KernelRun::rewind() {
    m_launches = 0;
    return m_input;
}

const DeviceMatrix& KernelRun::latest() const {
    const bool inResult = m_kernel == Kernel::Relax ? m_launches % 2 == 1 : m_launches > 0;
    return inResult ? m_result : m_input;
}

const DeviceMatrix& KernelRun::previous() const {
    return &latest() == &m_input ? m_result : m_input;
}

std::vector<const void*> KernelRun::writableBlocks() const {
    std::vector<const void*> blocks = lastLaunch().written;
    const std::vector<const void*> others = previous().pieces();
    blocks.insert(blocks.end(), others.begin(), others.end());
    if (m_hostChange.pointer() != nullptr) {
        blocks.push_back(m_hostChange.pointer());
    }
    return blocks;
}

} // namespace strideview
