#pragma once

#include "app/jobs/live_survey.h"
#include "app/jobs/workload.h"
#include "core/matrix/statistics.h"
#include "kernels/backend.h"
#include "kernels/kernel_run.h"

namespace strideview {

class OwnRun;
struct LaunchReport;

/// Values fetched from a rectangle of one slice.
struct CellWindow {
    CellIndex first;
    Matrix values;
    /// How many cells each row has here. Only ragged rows end early.
    std::vector<std::size_t> rowLengths{};
    /// Of a difference of two integer types: each cell in full, which a double may not hold.
    std::vector<long double> wholeNumbers{};

    [[nodiscard]] Element at(std::size_t row, std::size_t column) const;
    /// Reads back as the cell's value.
    [[nodiscard]] std::string exactText(std::size_t row, std::size_t column) const;
};

/// The arguments of the paint kernel.
struct PaintJob {
    Operand matrix;
    Viewport viewport;
};

/// A kernel's plain form is as one would write it by hand, and works out no residual.
enum class KernelForm : std::uint8_t { Tuned, Plain };

/// A matrix that stays on a device while a kernel runs on it. Nothing is recorded. One thread uses
/// it at a time.
class LiveSession {
public:
    /// Throws an Error only if the matrix itself cannot be put on the device; see obstacle().
    LiveSession(std::shared_ptr<const Matrix> matrix, Layout layout, Kernel kernel,
                DeviceChoice device, const Progress& progress = {},
                KernelForm form = KernelForm::Tuned);
    /// For a user's own kernel, which may have been launched already. With no run, there is only
    /// the input to look at.
    LiveSession(std::shared_ptr<const Matrix> matrix, std::unique_ptr<OwnRun> run,
                DeviceChoice device);
    LiveSession(const LiveSession&) = delete;
    LiveSession& operator=(const LiveSession&) = delete;
    ~LiveSession();

    /// Says that the matrix's slices are the channels of a picture.
    void setColour(bool colour) { m_colour = colour; }

    [[nodiscard]] const DeviceInfo& device() const { return m_backend.device->info(); }
    /// It is `copy` unless the kernel is a built-in one.
    [[nodiscard]] Kernel kernel() const { return m_kernel; }
    /// It is null unless the kernel is a user's own.
    [[nodiscard]] const OwnRun* ownRun() const { return m_own.get(); }
    [[nodiscard]] bool canRun() const { return m_run || m_own; }
    /// Whether it can be launched again and again, though it has no measure of convergence.
    [[nodiscard]] bool iteratesFreely() const;
    /// Why the kernel cannot run; empty if it can. The input can be looked at all the same.
    [[nodiscard]] const std::string& obstacle() const { return m_obstacle; }
    /// About the kernel's result.
    [[nodiscard]] const std::vector<std::string>& notes() const { return m_notes; }
    [[nodiscard]] ShadeRange range() const { return m_range; }
    /// What a tolerance is a fraction of.
    [[nodiscard]] double valueSpan() const;
    [[nodiscard]] const DeviceMatrix& latest() const;
    [[nodiscard]] std::size_t launches() const;

    /// One launch. For a kernel that sweeps, returns the mean absolute change per cell. Throws any
    /// obstacle() as an Error.
    std::optional<double> advance();
    /// One launch of a user's own kernel.
    LaunchReport advanceOwn(const Progress& progress);
    void reset();
    void setAngle(double degrees);
    /// Uploads it unless it is there already; null for none. A failure becomes its obstacleTo().
    void setReference(const std::shared_ptr<const Matrix>& reference);

    /// Why a subject cannot be shown; empty if it can. What follows needs one that can.
    [[nodiscard]] std::string obstacleTo(Subject subject) const;
    /// The result, for the difference and for a reference that is not there.
    [[nodiscard]] const DeviceMatrix& matrixOf(Subject subject) const;
    /// A difference is in double precision.
    [[nodiscard]] ElementType typeOf(Subject subject) const;
    /// Whether its slices can be painted as red, green and blue.
    [[nodiscard]] bool isColour(Subject subject) const;
    /// False for a subject with an obstacle.
    [[nodiscard]] bool holds(Subject subject, CellIndex cell) const;
    /// One slice, as slice 0. It is good until the next one is asked for.
    [[nodiscard]] CellField field(Subject subject, std::size_t slice, ComplexPart part) const;
    /// All slices, unless some are in a texture.
    [[nodiscard]] std::optional<CellField> wholeField(Subject subject) const;
    [[nodiscard]] LiveSurvey& survey() { return m_survey; }

    [[nodiscard]] PaintJob paintJob(const Viewport& viewport, Subject subject) const;
    /// Runs the paint kernel, and copies the viewport's pixels to `hostPixels`, row after row with
    /// no padding.
    void paint(const Viewport& viewport, Subject subject, void* hostPixels);
    [[nodiscard]] CellWindow read(CellIndex first, std::size_t rows, std::size_t columns,
                                  Subject subject = Subject::Result) const;

private:
    void prepareKernel(Layout layout, KernelForm form, const Progress& progress);
    DeviceMatrix uploaded(Layout layout, const Matrix& matrix);
    [[nodiscard]] const DeviceMatrix& input() const;
    /// What the result is compared with.
    [[nodiscard]] const DeviceMatrix& baseline() const;

    Kernel m_kernel;
    std::string m_obstacle;
    std::vector<std::string> m_notes;
    std::shared_ptr<const Matrix> m_source;
    /// In the kernel's type, where a reset needs it.
    std::shared_ptr<const Matrix> m_matrix;
    ShadeRange m_range;
    Backend m_backend;
    Runtime m_runtime;
    std::optional<KernelRun> m_run;
    std::unique_ptr<OwnRun> m_own;
    /// The user's kernel's latest result on this session's device, or null if it has none.
    const DeviceMatrix* m_ownResult = nullptr;
    bool m_colour = false;
    /// Unless the run's input is the source, and stays so.
    std::optional<DeviceMatrix> m_input;
    std::shared_ptr<const Matrix> m_hostReference;
    std::optional<DeviceMatrix> m_reference;
    std::string m_referenceObstacle;
    LiveSurvey m_survey;
    Buffer m_pixels;
    std::size_t m_pixelBytes = 0;
};

} // namespace strideview
