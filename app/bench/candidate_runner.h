#pragma once

#include "app/bench/bench_result.h"

namespace strideview {

struct Backend;

/// A candidate with more allocations than this is skipped. Each costs some microseconds in every
/// sample of five phases, so timing more would take minutes.
inline constexpr std::size_t mostTimedPieces = 100'000;

/// What every candidate is to do.
struct BenchTask {
    const Backend& backend;
    /// The input, already converted to the kernel's working type.
    const Matrix& matrix;
    Kernel kernel;
    double angle;
};

/// Does the allocations, copies and launches of one candidate, so that they can be timed. Failures
/// throw an Error.
class CandidateRunner {
public:
    CandidateRunner() = default;
    CandidateRunner(const CandidateRunner&) = delete;
    CandidateRunner& operator=(const CandidateRunner&) = delete;
    virtual ~CandidateRunner() = default;

    /// Allocates nothing yet. Throws an Error that says why, if the candidate cannot do the task.
    static std::unique_ptr<CandidateRunner> make(Candidate candidate, const BenchTask& task);

    /// The matrices that it holds on the device between allocate() and release(), or ones of about
    /// their size.
    [[nodiscard]] virtual std::vector<Placement> placements() const = 0;
    [[nodiscard]] virtual bool isTuned() const { return false; }
    /// Returns how many CUDA calls it has made so far.
    [[nodiscard]] virtual std::size_t calls() const = 0;

    /// Allocates the input and the result, and returns how much memory the input takes. It must be
    /// called before the copies and the kernel.
    virtual Footprint allocate() = 0;
    virtual void upload(const MatrixView& host) = 0;
    /// Makes the next runKernel() a typical one of a long series.
    virtual void prepareKernel() {}
    /// Launches the kernel, waits for it, and returns its milliseconds by the device's clock.
    virtual double runKernel(bool tuned) = 0;
    virtual void download(const MatrixView& host) = 0;
    virtual void release() = 0;

    /// Allocates a second input and frees it again, only so that this can be timed.
    virtual void allocateAndFree() = 0;
};

} // namespace strideview
