#pragma once

#include <cstdint>

namespace strideview {

/// What is open in the window. A lesson is not among these, as it opens beside any of them.
enum class Content : std::uint8_t {
    /// Each view has the sample that shows it best.
    DefaultSamples,
    EditedSample,
    MatrixFile,
    /// A saved trace that holds no source code.
    TraceFile,
    /// A saved trace with the source code of its program.
    ProgramTrace,
    Program,
    /// Kernels without a main(), and a matrix to run them on.
    Kernel,
};

inline bool isSavedTrace(Content content) {
    return content == Content::TraceFile || content == Content::ProgramTrace;
}

inline bool hasSourceCode(Content content) {
    return content == Content::Program || content == Content::ProgramTrace ||
           content == Content::Kernel;
}

inline bool isMatrix(Content content) {
    return !isSavedTrace(content) && !hasSourceCode(content);
}

} // namespace strideview
