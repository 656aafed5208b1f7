#pragma once

#include "core/base/progress.h"
#include "core/formats/arrays.h"

#include <cstdint>
#include <span>
#include <string>

namespace strideview {

inline constexpr std::size_t mebibyte = 1 << 20;
/// What a reader's libraries may take beside the data.
inline constexpr std::size_t spareBytes = 256 * mebibyte;
inline constexpr std::size_t spareSeconds = 5;

/// One end of a stream of bytes between two processes.
class Link {
public:
    /// `waiting` is called now and then while nothing comes, and may throw.
    explicit Link(int socket, std::function<void()> waiting = {});

    void send(std::span<const std::byte> bytes) const;
    void sendNumber(std::uint64_t number) const;
    void sendText(std::string_view text) const;
    void sendEntry(const ArrayEntry& entry) const;
    /// The other end's next receive() throws it as an Error.
    void sendFailure(std::string_view message) const;

    /// Throws an Error if the other end has failed or is gone.
    void receive(std::span<std::byte> bytes);
    std::uint64_t receiveNumber();
    std::string receiveText();
    ArrayEntry receiveEntry();

private:
    struct Frame {
        std::uint64_t bytes = 0;
        std::uint64_t failed = 0;
    };

    void write(const Frame& frame, const void* bytes) const;
    void read(void* bytes, std::size_t count);

    int m_socket;
    std::function<void()> m_waiting;
    /// Of the frame in hand.
    std::size_t m_unread = 0;
};

/// A forked copy of this process, for a library that can crash, spin or print on a damaged file,
/// and cannot be stopped. It ends with this object.
class ReaderProcess {
public:
    /// Other threads may have held locks at the fork, so `work` must keep away from Qt.
    ReaderProcess(const std::function<void(Link&)>& work, std::function<void()> waiting);
    ReaderProcess(const ReaderProcess&) = delete;
    ReaderProcess& operator=(const ReaderProcess&) = delete;
    ~ReaderProcess();

    Link& link() { return m_link; }

    /// For `work`: from now on it may take this much more memory and processor time.
    static void limitSelf(std::size_t bytes, std::size_t seconds);
    /// For `work`, after limitSelf(): from now on it can open no file, whatever links its own has.
    static void openNoMoreFiles();

private:
    int start(const std::function<void(Link&)>& work);

    int m_process = -1;
    int m_socket;
    Link m_link;
};

} // namespace strideview
