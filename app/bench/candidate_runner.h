#pragma once

#include "app/bench/bench_result.h"

namespace strideview {

struct Backend;

/// Each piece costs some microseconds in every sample of five phases, so more would take minutes.
inline constexpr std::size_t mostTimedPieces = 100'000;

/// What every contender is to do.
struct BenchTask {
    const Backend& backend;
    /// In the kernel's working type.
    const Matrix& matrix;
    Kernel kernel;
    double angle;
};

/// A contender at work. Failures throw an Error.
class Entrant {
public:
    Entrant() = default;
    Entrant(const Entrant&) = delete;
    Entrant& operator=(const Entrant&) = delete;
    virtual ~Entrant() = default;

    /// Allocates nothing yet. Throws an Error that says why, if the contender cannot do the task.
    static std::unique_ptr<Entrant> enter(Contender contender, const BenchTask& task);

    /// What it holds on the device between moveIn() and moveOut(), or much the same.
    [[nodiscard]] virtual std::vector<Placement> placements() const = 0;
    [[nodiscard]] virtual bool isTuned() const { return false; }
    /// How many CUDA calls it has made.
    [[nodiscard]] virtual std::size_t calls() const = 0;

    /// Comes first: allocates the input and the result, and returns what the input takes.
    virtual Footprint moveIn() = 0;
    virtual void upload(const MatrixView& host) = 0;
    /// Makes the next runKernel() a typical one of a long series.
    virtual void prepareKernel() {}
    /// Waits, and returns the device's milliseconds.
    virtual double runKernel(bool tuned) = 0;
    virtual void download(const MatrixView& host) = 0;
    virtual void moveOut() = 0;

    /// Another input, for no purpose but to be timed.
    virtual void allocateAndFree() = 0;
};

} // namespace strideview
