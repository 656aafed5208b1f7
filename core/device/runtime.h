#pragma once

#include "core/base/progress.h"
#include "core/device/observer.h"

#include <memory>

namespace strideview {

class Runtime;

/// Owns one block of host or device memory, or a CUDA array. Its Runtime must outlive it.
class Buffer {
public:
    Buffer() = default;

    [[nodiscard]] void* pointer() const { return m_pointer.get(); }
    /// The distance between rows: their width, unless the block is pitched.
    [[nodiscard]] std::size_t pitchBytes() const { return m_pitchBytes; }

private:
    friend class Runtime;

    struct Release {
        Runtime* runtime;
        Allocator allocator;
        void operator()(void* pointer) const noexcept;
    };

    std::unique_ptr<void, Release> m_pointer{nullptr, Release{}};
    std::size_t m_pitchBytes = 0;
};

/// Owns one texture object. Its Runtime must outlive it.
class Texture {
private:
    friend class Runtime;

    struct Destroy {
        TextureObject texture;
        void operator()(Runtime* runtime) const noexcept;
    };

    std::unique_ptr<Runtime, Destroy> m_owner{nullptr, Destroy{}};
};

/// Makes the calls of a CUDA program on a Device: a failure throws an Error, memory comes with an
/// owner, and an Observer hears of every call.
class Runtime {
public:
    explicit Runtime(Device& device, Observer* observer = nullptr)
        : m_device(device), m_observer(observer) {}
    Runtime(const Runtime&) = delete;
    Runtime& operator=(const Runtime&) = delete;

    [[nodiscard]] Device& device() const { return m_device; }
    [[nodiscard]] std::size_t callCount() const { return m_callCount; }

    /// From now on each call but a free may throw Cancelled.
    void reportTo(Progress progress, std::size_t expectedCalls);

    /// Also stores the address in `slot`, a slot of a host table, if one is given.
    Buffer allocate(Allocator allocator, const BlockLabel& label, void** slot = nullptr);
    /// Stores a texture object that reads `array` in `slot`, a slot of a host table.
    Texture createTexture(const Buffer& array, TextureObject* slot);
    void copy(void* to, const void* from, std::size_t bytes, CopyKind kind);
    void copy(const CopyCall& call);
    void clear(void* to, std::size_t bytes);
    /// Waits for the kernel whose launch returned `status`.
    void finishLaunch(const LaunchCall& call, Status status);
    void hostWrote(const void* pointer, std::size_t bytes);

private:
    friend struct Buffer::Release;
    friend struct Texture::Destroy;

    void beginCall();

    Device& m_device;
    Observer* m_observer;
    Progress m_progress;
    std::size_t m_expectedCalls = 0;
    std::size_t m_callCount = 0;
};

/// "cudaMallocPitch"
std::string_view functionOf(Allocator allocator);
/// "cudaMemcpy2D"
std::string_view functionOf(const CopyCall& call);

} // namespace strideview
