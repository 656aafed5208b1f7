#include "core/trace/trace_file.h"

#include "core/base/error.h"

#include <fmt/core.h>
#include <unistd.h>

namespace strideview {
namespace {

template <class T>
std::span<std::byte> bytesOf(T& value) {
    return std::as_writable_bytes(std::span(&value, 1));
}

} // namespace

TraceFile::TraceFile(const std::filesystem::path& path) {
    std::error_code error;
    m_size = std::filesystem::file_size(path, error);
    if (error) {
        throw Error(error.message());
    }
    std::FILE* file = std::fopen(path.c_str(), "rbe");
    if (file == nullptr) {
        throw Error(std::generic_category().message(errno));
    }
    m_file.reset(file, std::fclose);
    if (m_size == 0) {
        throw Error("the file is empty");
    }
    Preamble preamble;
    if (!read(0, bytesOf(preamble)) || preamble.magic != Preamble().magic ||
        preamble.version == 0) {
        throw Error("this is not a Strideview trace, or its first bytes are damaged");
    }
    if (preamble.version > traceVersion) {
        throw Error(fmt::format("the trace has format version {}, and this Strideview reads up to "
                                "version {}: open it with a newer Strideview",
                                preamble.version, traceVersion));
    }
}

bool TraceFile::read(std::size_t offset, std::span<std::byte> bytes) const {
    const ssize_t got =
        pread(fileno(m_file.get()), bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (got < 0) {
        throw Error(std::generic_category().message(errno));
    }
    return static_cast<std::size_t>(got) == bytes.size();
}

std::optional<TraceRecord> TraceFile::recordAt(std::size_t offset) const {
    Frame frame;
    if (!read(offset, bytesOf(frame))) {
        return std::nullopt;
    }
    if (!frame.intact()) {
        throw Error("a record's frame does not match its checksum");
    }
    const std::size_t endOffset = offset + sizeof frame + frame.payloadBytes;
    if (endOffset > m_size) {
        return std::nullopt;
    }
    TraceRecord record{frame.kind, std::vector<std::byte>(frame.payloadBytes), endOffset};
    if (!read(offset + sizeof frame, record.payload)) {
        return std::nullopt;
    }
    if (!frame.matches(record.payload)) {
        throw Error("a record does not match its checksum");
    }
    return record;
}

} // namespace strideview
