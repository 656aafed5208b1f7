#pragma once

#include "core/program/nameless_file.h"
#include "core/program/program.h"

namespace strideview {

/// The files that take a program's standard output and standard error.
class ProgramOutput {
public:
    explicit ProgramOutput(const ProgramRequest& request) : m_request(request) {}

    [[nodiscard]] int descriptor(OutputStream stream);
    /// Whether the two streams together have passed the limit of output.
    [[nodiscard]] bool passedLimit() const;
    /// Passes what is new to the request's showOutput, if it has one.
    void showNew();
    /// Call it once the program has ended. It shows the rest, and puts all of it in the result.
    void finish(ProgramResult& result);

private:
    struct Capture {
        NamelessFile file{NamelessFile::Place::Memory};
        std::string text;

        /// Adds the file's new bytes to the text, up to the limit, and returns them.
        std::string readNew(std::size_t limitBytes);
    };

    const ProgramRequest& m_request;
    Capture m_output;
    Capture m_errors;
};

} // namespace strideview
