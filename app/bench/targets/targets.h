#pragma once

#include "app/bench/sampling.h"
#include "core/matrix/shape.h"

// The speeds that Strideview's own kernels and layouts are held to.

namespace strideview {

struct Backend;

enum class Goal : std::uint8_t {
    /// The reference's time over the work's is at least the limit.
    ShareOfRate,
    /// The work's time over the reference's is at most the limit.
    MultipleOfTime,
    /// The work takes fewer milliseconds than the limit, and has no reference.
    Milliseconds,
};

struct Target {
    /// For keys: "relax_pitched".
    std::string name;
    std::string work;
    /// What it is measured against, in turns.
    std::string reference;
    Goal goal;
    double limit;
    /// Why it has no times; empty if it has.
    std::string skipped{};
    Timing time{};
    Timing referenceTime{};

    /// What is held against the limit, from the medians.
    [[nodiscard]] double figure() const;
    [[nodiscard]] bool isMet() const;
};

struct TargetRequest {
    /// Of a float32 matrix. The limits were set for this one.
    Shape shape = Shape::matrix(8194, 8194);
    std::optional<std::size_t> repeats{};
    /// Also time a Live frame, which needs a QGuiApplication.
    bool interop = false;
};

/// Every target, some perhaps skipped: all but the CPU's are, unless `backend` is a GPU. Throws
/// Cancelled.
std::vector<Target> measureTargets(const TargetRequest& request, const Backend& backend,
                                   const Progress& progress = {});

} // namespace strideview
