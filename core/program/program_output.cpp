#include "core/program/program_output.h"

namespace strideview {

std::string ProgramOutput::Capture::readNew(std::size_t limitBytes) {
    std::string added = file.read(text.size(), limitBytes - text.size());
    text += added;
    return added;
}

int ProgramOutput::descriptor(OutputStream stream) {
    return (stream == OutputStream::Output ? m_output : m_errors).file.descriptor();
}

bool ProgramOutput::passedLimit() const {
    return m_output.file.size() + m_errors.file.size() > m_request.limits.outputBytes;
}

void ProgramOutput::showNew() {
    if (!m_request.showOutput) {
        return;
    }
    std::array parts{
        std::pair(OutputStream::Errors, m_errors.readNew(m_request.limits.outputBytes)),
        std::pair(OutputStream::Output, m_output.readNew(m_request.limits.outputBytes))};
    // The files do not tell which was written first. An unfinished line may be a prompt, so it goes
    // last.
    if (!parts[0].second.ends_with('\n')) {
        std::swap(parts[0], parts[1]);
    }
    for (const auto& [stream, text] : parts) {
        if (!text.empty()) {
            m_request.showOutput(stream, text);
        }
    }
}

void ProgramOutput::finish(ProgramResult& result) {
    showNew();
    for (Capture* capture : {&m_output, &m_errors}) {
        capture->file.requireComplete();
        capture->readNew(m_request.limits.outputBytes);
    }
    result.output = std::move(m_output.text);
    result.errorOutput = std::move(m_errors.text);
}

} // namespace strideview
