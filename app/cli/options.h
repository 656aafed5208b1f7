#pragma once

#include "app/bench/bench_result.h"
#include "core/formats/read_options.h"
#include "core/layout/layout.h"
#include "kernels/backend.h"

#include <optional>
#include <string>
#include <vector>

namespace strideview {

enum class Command : std::uint8_t {
    /// Help or the version was asked for, and has been printed.
    Nothing,
    Window,
    Devices,
    Info,
    Run,
    Export,
    Check,
    Lessons,
    Bench,
    Why,
};

struct Options {
    Command command = Command::Window;
    std::string input;
    std::string output;
    std::string trace;
    bool json = false;
    DeviceChoice device = DeviceChoice::Auto;
    std::optional<ElementType> type;
    Layout layout = Layout::Flat;
    Kernel kernel = Kernel::Copy;
    std::optional<std::size_t> iterations;
    std::optional<double> tolerance;
    /// From 1.
    std::optional<std::size_t> step;
    bool dark = false;
    std::vector<std::string> programArguments;
    std::optional<double> timeLimit;
    /// In MiB.
    std::optional<std::size_t> memoryLimit;
    bool strict = false;
    bool costs = false;
    /// The cell that `why` is asked about.
    std::string cell;
    ReadOptions reading;
    /// In degrees.
    std::optional<double> angle;
    bool worksheet = false;
    bool wholeArrays = false;
    std::string lesson;
    bool checkLessons = false;
    /// Of `bench`, which has defaults for all four.
    std::optional<Kernel> benchKernel;
    std::vector<Candidate> candidates;
    std::vector<Shape> sizes;
    std::optional<std::size_t> repeats;
    bool onlyTargets = false;
    bool interop = false;
};

/// Throws an Error that says what is wrong with the arguments.
Options parseOptions(int count, const char* const* arguments);

} // namespace strideview
