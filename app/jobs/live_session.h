#pragma once

#include "app/jobs/workload.h"
#include "core/matrix/statistics.h"
#include "kernels/backend.h"
#include "kernels/kernel_run.h"

#include <QImage>

namespace strideview {

/// Values fetched from a rectangle of one slice.
struct CellWindow {
    CellIndex first;
    Matrix values;
};

/// A matrix that stays on a device while a kernel runs on it. Nothing is recorded. One thread uses
/// it at a time.
class LiveSession {
public:
    LiveSession(std::shared_ptr<const Matrix> matrix, Layout layout, Kernel kernel,
                DeviceChoice device, const Progress& progress = {});

    [[nodiscard]] const DeviceInfo& device() const { return m_backend.device->info(); }
    [[nodiscard]] const std::vector<std::string>& notes() const { return m_notes; }
    [[nodiscard]] ShadeRange range() const { return m_range; }
    /// What a tolerance is a fraction of.
    [[nodiscard]] double valueSpan() const;
    [[nodiscard]] const DeviceMatrix& latest() const { return m_run.latest(); }
    [[nodiscard]] std::size_t launches() const { return m_run.launches(); }

    /// One launch. For `relax`, returns the mean absolute change per cell.
    std::optional<double> advance() { return m_run.advance(m_runtime); }
    void reset();

    /// Runs the paint kernel, and copies its pixels to the host.
    QImage paint(const Viewport& viewport);
    [[nodiscard]] CellWindow read(CellIndex first, std::size_t rows, std::size_t columns) const;

private:
    DeviceMatrix uploaded(Layout layout, Kernel kernel, const Progress& progress);

    std::vector<std::string> m_notes;
    std::shared_ptr<const Matrix> m_matrix;
    ShadeRange m_range;
    Backend m_backend;
    Runtime m_runtime;
    KernelRun m_run;
    Buffer m_pixels;
    QSize m_pixelSize;
};

} // namespace strideview
