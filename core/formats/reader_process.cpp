#include "core/formats/reader_process.h"

#include "core/base/error.h"

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <ctime>
#include <fcntl.h>
#include <fstream>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace strideview {
namespace {

[[noreturn]] void lost() {
    throw Error("the file is damaged: its reader crashed, or ran out of time or memory");
}

[[noreturn]] void cannotStart(int code) {
    throw Error(std::string("the reader cannot be started: ") + std::strerror(code));
}

void setSoftLimit(decltype(RLIMIT_AS) resource, rlim_t value) {
    if (rlimit limit{}; getrlimit(resource, &limit) == 0) {
        limit.rlim_cur = std::min(value, limit.rlim_max);
        setrlimit(resource, &limit);
    }
}

[[noreturn]] void runChild(int socket, const std::function<void(Link&)>& work) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setSoftLimit(RLIMIT_CORE, 0);
    for (const int fatal : {SIGSEGV, SIGBUS, SIGFPE, SIGABRT, SIGXCPU}) {
        std::signal(fatal, SIG_DFL);
    }
    // Keeps none of the parent's pipes and locks open, and prints nowhere.
    constexpr int own = 3;
    const int kept = fcntl(socket, F_DUPFD, own + 1);
    const int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDIN_FILENO);
    dup2(nowhere, STDOUT_FILENO);
    dup2(nowhere, STDERR_FILENO);
    dup2(kept, own);
    closefrom(own + 1);
    Link link(own);
    try {
        try {
            work(link);
        } catch (const std::exception& error) {
            link.sendFailure(messageOf(error));
        }
    } catch (...) { // nothing may unwind into the copy of the parent's stack
        _exit(1);
    }
    _exit(0);
}

} // namespace

Link::Link(int socket, std::function<void()> waiting)
    : m_socket(socket), m_waiting(std::move(waiting)) {}

void Link::write(const Frame& frame, const void* bytes) const {
    for (std::span rest : {std::as_bytes(std::span(&frame, 1)),
                           std::span(static_cast<const std::byte*>(bytes), frame.bytes)}) {
        while (!rest.empty()) {
            const ssize_t sent = ::send(m_socket, rest.data(), rest.size(), MSG_NOSIGNAL);
            if (sent < 0 && errno != EINTR) {
                lost();
            }
            rest = rest.subspan(static_cast<std::size_t>(std::max<ssize_t>(sent, 0)));
        }
    }
}

void Link::read(void* bytes, std::size_t count) {
    constexpr int patienceMs = 50;
    for (std::span rest(static_cast<std::byte*>(bytes), count); !rest.empty();) {
        if (pollfd wanted{m_socket, POLLIN, 0}; poll(&wanted, 1, patienceMs) <= 0) {
            if (m_waiting) {
                m_waiting();
            }
            continue;
        }
        const ssize_t got = recv(m_socket, rest.data(), rest.size(), 0);
        if (got <= 0) {
            lost();
        }
        rest = rest.subspan(static_cast<std::size_t>(got));
    }
}

void Link::send(std::span<const std::byte> bytes) const {
    write({bytes.size(), 0}, bytes.data());
}

void Link::sendNumber(std::uint64_t number) const {
    send(std::as_bytes(std::span(&number, 1)));
}

void Link::sendText(std::string_view text) const {
    sendNumber(text.size());
    send(std::as_bytes(std::span(text)));
}

void Link::sendEntry(const ArrayEntry& entry) const {
    for (const std::string& text : {entry.name, entry.type, entry.problem}) {
        sendText(text);
    }
    const std::array<std::size_t, 5> numbers{entry.sliceAxis, static_cast<std::size_t>(entry.role),
                                             entry.indexedFromEnd, entry.untyped,
                                             entry.axes.size()};
    send(std::as_bytes(std::span(numbers)));
    send(std::as_bytes(std::span(entry.axes)));
}

void Link::sendFailure(std::string_view message) const {
    write({message.size(), 1}, message.data());
}

void Link::receive(std::span<std::byte> bytes) {
    while (!bytes.empty()) {
        if (m_unread == 0) {
            Frame frame;
            read(&frame, sizeof frame);
            if (frame.failed != 0) {
                std::string message(frame.bytes, ' ');
                read(message.data(), message.size());
                throw Error(message);
            }
            m_unread = frame.bytes;
        }
        const std::size_t count = std::min(m_unread, bytes.size());
        read(bytes.data(), count);
        m_unread -= count;
        bytes = bytes.subspan(count);
    }
}

std::uint64_t Link::receiveNumber() {
    std::uint64_t number = 0;
    receive(std::as_writable_bytes(std::span(&number, 1)));
    return number;
}

std::string Link::receiveText() {
    std::string text(receiveNumber(), ' ');
    receive(std::as_writable_bytes(std::span(text)));
    return text;
}

ArrayEntry Link::receiveEntry() {
    ArrayEntry entry;
    for (std::string* text : {&entry.name, &entry.type, &entry.problem}) {
        *text = receiveText();
    }
    entry.sliceAxis = receiveNumber();
    entry.role = static_cast<ArrayRole>(receiveNumber());
    entry.indexedFromEnd = receiveNumber() != 0;
    entry.untyped = receiveNumber() != 0;
    entry.axes.resize(receiveNumber());
    receive(std::as_writable_bytes(std::span(entry.axes)));
    return entry;
}

ReaderProcess::ReaderProcess(const std::function<void(Link&)>& work, std::function<void()> waiting)
    : m_socket(start(work)), m_link(m_socket, std::move(waiting)) {}

int ReaderProcess::start(const std::function<void(Link&)>& work) {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        cannotStart(errno);
    }
    m_process = fork();
    const int code = errno;
    if (m_process == 0) {
        runChild(ends[1], work);
    }
    close(ends[1]);
    if (m_process < 0) {
        close(ends[0]);
        cannotStart(code);
    }
    return ends[0];
}

ReaderProcess::~ReaderProcess() {
    kill(m_process, SIGKILL);
    while (waitpid(m_process, nullptr, 0) < 0 && errno == EINTR) {
    }
    close(m_socket);
}

void ReaderProcess::limitSelf(std::size_t bytes, std::size_t seconds) {
    // The user's own cap is never raised.
    static const rlim_t userCap = [] {
        rlimit limit{};
        return getrlimit(RLIMIT_AS, &limit) == 0 ? limit.rlim_cur : RLIM_INFINITY;
    }();
    // Kept open, for the calls after openNoMoreFiles().
    static std::ifstream usage("/proc/self/statm");
    if (std::size_t pages = 0; usage.seekg(0) >> pages) {
        const std::size_t used = pages * static_cast<std::size_t>(getpagesize());
        setSoftLimit(RLIMIT_AS, std::min<rlim_t>(used + bytes, userCap));
    }
    setSoftLimit(RLIMIT_CPU, static_cast<rlim_t>(std::clock() / CLOCKS_PER_SEC) + seconds);
}

void ReaderProcess::openNoMoreFiles() {
#ifndef __SANITIZE_ADDRESS__ // the sanitizers make a pipe to find out whether memory can be read
    // A new descriptor would have to be below the limit, and the standard three are taken.
    setSoftLimit(RLIMIT_NOFILE, 3);
#endif
}

} // namespace strideview
