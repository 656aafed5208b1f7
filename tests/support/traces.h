#pragma once

#include "core/trace/trace.h"
#include "core/trace/trace_writer.h"
#include "tests/support/files.h"

namespace strideview::test {

/// Writes a trace into memory, and opens it from a file.
class TraceBuilder {
public:
    TraceBuilder()
        : m_writer(
              [this](std::span<const std::byte> part) {
                  m_bytes.append(reinterpret_cast<const char*>(part.data()), part.size());
              },
              {"test", "test device", true}) {}

    TraceWriter& writer() { return m_writer; }
    [[nodiscard]] const std::string& bytes() const { return m_bytes; }

    [[nodiscard]] std::shared_ptr<const Trace> open() const { return open(m_bytes); }
    [[nodiscard]] std::shared_ptr<const Trace> open(const std::string& bytes) const {
        std::filesystem::remove(m_scratch.path("test.svt")); // traces already open keep theirs
        return std::make_shared<const Trace>(m_scratch.write("test.svt", bytes));
    }

    Write write(const Region& region, std::span<const std::byte> packed) {
        Write result{region};
        for (std::size_t done = 0; done < packed.size(); done += chunkBytes) {
            result.chunks.push_back(m_writer.addChunk(
                packed.subspan(done, std::min(chunkBytes, packed.size() - done))));
        }
        return result;
    }

private:
    Scratch m_scratch;
    std::string m_bytes;
    TraceWriter m_writer;
};

inline BlockId blockNamed(const Trace& trace, const std::string& name) {
    for (std::size_t index = 0; index < trace.blockCount(); ++index) {
        if (trace.block(static_cast<BlockId>(index)).name == name) {
            return static_cast<BlockId>(index);
        }
    }
    throw Error("no block is called " + name);
}

/// The first step of the first entry with this label.
inline std::size_t stepLabelled(const Trace& trace, const std::string& label) {
    for (const StepGroup& group : trace.groups()) {
        if (group.label == label) {
            return group.first;
        }
    }
    throw Error("no step is labelled " + label);
}

} // namespace strideview::test
