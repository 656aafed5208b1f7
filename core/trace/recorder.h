#pragma once

#include "core/base/progress.h"
#include "core/device/observer.h"
#include "core/trace/trace_writer.h"

#include <exception>

namespace strideview {

/// Turns the calls of a Runtime into steps. What a call left in device memory is read back from
/// the device, never assumed.
class Recorder final : public Observer {
public:
    /// `heartbeat` is called often during a long read-back, and may throw to end it.
    Recorder(Device& device, TraceWriter& writer, std::function<void()> heartbeat = {});

    /// The heading of the steps that follow.
    void beginSection(std::string section);
    /// Lists the steps that follow as one entry, whatever they call; empty ends that.
    void groupAs(std::string label);
    ArrayId defineArray(ArrayInfo array);
    /// Ends the trace. Throws what freed() could not.
    void finish();

    void allocated(const AllocationCall& call) override;
    void copied(const CopyCall& call) override;
    void cleared(const void* pointer, std::size_t bytes) override;
    void launched(const LaunchCall& call) override;
    void freed(const void* pointer) noexcept override;
    void hostWrote(const void* pointer, std::size_t bytes) override;
    void textureCreated(const TextureObject* slot, const void* array) override;
    void textureDestroyed(TextureObject texture) noexcept override;

private:
    struct LiveBlock {
        BlockId id;
        const std::byte* start;
        bool onDevice;
        std::size_t bytes;
        std::size_t pitchBytes;
        Extent extent;
        /// "d_rows[i]"
        std::string family;
        /// How host code refers to it: "h_ptrs[2]".
        std::string expression;
        /// Zero unless it is a CUDA array, whose `start` is its handle.
        std::size_t texelBytes = 0;
    };

    /// Writes the step before, which stays open until now for hostWrote() to add to.
    Step& beginStep(CallKind kind, std::string_view function, const std::string& subject);
    void flush();
    TypeId typeFor(const BlockLabel& label);
    [[nodiscard]] const LiveBlock& blockHolding(const void* pointer) const;
    [[nodiscard]] std::string expressionFor(const void* pointer) const;
    /// `first` counts only in a CUDA array, whose bytes are recorded as if they lay packed.
    [[nodiscard]] Region regionAt(PitchedPointer end, Extent extent, TexelIndex first) const;
    /// Fills one slice of rows, `to`, from those that start `offset` bytes into the allocation.
    Status readBack(const LiveBlock& block, std::size_t offset, std::size_t pitchBytes,
                    PitchedPointer to);
    void recordWrite(const void* pointer, std::size_t pitchBytes, Extent extent);
    void recordWrite(PitchedPointer end, Extent extent, TexelIndex first = {});

    Device& m_device;
    TraceWriter& m_writer;
    std::function<void()> m_heartbeat;
    std::string m_section;
    std::string m_groupLabel;
    Step m_step;
    bool m_stepOpen = false;
    std::vector<ArrayInfo> m_newArrays;
    std::uint32_t m_arrayCount = 0;
    std::uint32_t m_blockCount = 0;
    std::map<std::pair<ElementType, TypeKind>, TypeId> m_types;
    std::map<const void*, LiveBlock> m_live;
    /// Kept apart, since a handle starts no range of addresses.
    std::map<const void*, LiveBlock> m_arrays;
    std::map<const void*, Description> m_arrayDescriptions;
    /// How host code refers to each texture object.
    std::map<TextureObject, std::string> m_textures;
    std::exception_ptr m_failure;
};

} // namespace strideview
