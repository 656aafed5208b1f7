#pragma once

#include "app/bench/bench_result.h"

namespace strideview {

/// Counts the CUDA calls of a Runtime, and adds up what they allocate on the device.
class UsageCounter final : public Observer {
public:
    std::size_t calls = 0;

    /// Divides all that has been allocated into data, padding and tables, given that the elements
    /// take `dataBytes`.
    [[nodiscard]] Footprint footprint(std::size_t dataBytes) const {
        Footprint footprint = m_footprint;
        footprint.data = dataBytes;
        footprint.tables = m_bytes - dataBytes - footprint.padding;
        return footprint;
    }

    void allocated(const AllocationCall& call) override {
        if (call.allocator == Allocator::Host) {
            m_onHost.push_back(call.pointer);
            return;
        }
        ++calls;
        m_bytes += call.bytes;
        m_footprint.slack += roundUp(call.bytes, deviceAlignment) - call.bytes;
        m_footprint.hiddenPadding |= call.allocator == Allocator::LayeredArray;
        if (call.pitchBytes != 0) {
            m_footprint.pitch = call.pitchBytes;
            m_footprint.padding +=
                (call.pitchBytes - call.label.extent().widthBytes) * call.label.shape.totalRows();
        }
    }
    void freed(const void* pointer) noexcept override {
        calls += std::erase(m_onHost, pointer) == 0 ? 1 : 0;
    }
    void copied(const CopyCall& /*call*/) override { ++calls; }
    void cleared(const void* /*pointer*/, std::size_t /*bytes*/) override { ++calls; }
    void launched(const LaunchCall& /*call*/) override { ++calls; }
    void hostWrote(const void* /*pointer*/, std::size_t /*bytes*/) override {}
    void textureCreated(const TextureObject* /*slot*/, const void* /*array*/) override { ++calls; }
    void textureDestroyed(TextureObject /*texture*/) noexcept override { ++calls; }

private:
    /// The live host allocations, whose frees are not CUDA calls. There are only a few: tables and
    /// row lengths.
    std::vector<const void*> m_onHost;
    std::size_t m_bytes = 0;
    Footprint m_footprint;
};

} // namespace strideview
