#include "core/program/nameless_file.h"

#include "core/base/error.h"
#include "core/program/temporary_folder.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

namespace strideview {
namespace {

int openUnlinked() {
    std::string path = temporaryRoot() / "strideview-XXXXXX";
    const int file = mkostemp(path.data(), O_CLOEXEC);
    if (file >= 0) {
        unlink(path.c_str());
    }
    return file;
}

} // namespace

NamelessFile::NamelessFile(Place place) : m_place(place) {
    const int file =
        place == Place::Memory ? memfd_create("strideview", MFD_CLOEXEC) : openUnlinked();
    if (file < 0) {
        fail(errno);
    }
    m_file.reset(fdopen(file, "a+"));
    if (!m_file) {
        close(file);
        fail(ENOMEM);
    }
}

void NamelessFile::append(std::span<const std::byte> bytes) {
    if (!bytes.empty() && std::fwrite(bytes.data(), bytes.size(), 1, m_file.get()) != 1) {
        fail(errno);
    }
}

int NamelessFile::descriptor() {
    if (std::fflush(m_file.get()) != 0) {
        fail(errno);
    }
    lseek(fileno(m_file.get()), 0, SEEK_SET);
    return fileno(m_file.get());
}

std::string NamelessFile::procPath() {
    return fmt::format("/proc/self/fd/{}", descriptor());
}

std::size_t NamelessFile::size() const {
    struct stat status{};
    if (fstat(fileno(m_file.get()), &status) != 0) {
        fail(errno);
    }
    return static_cast<std::size_t>(status.st_size);
}

std::string NamelessFile::read(std::size_t offset, std::size_t mostBytes) const {
    std::string bytes(std::min(std::max(size(), offset) - offset, mostBytes), '\0');
    const ssize_t count =
        pread(fileno(m_file.get()), bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (count < 0) {
        fail(errno);
    }
    bytes.resize(static_cast<std::size_t>(count));
    return bytes;
}

void NamelessFile::requireComplete() const {
    if (rlimit limit{}; getrlimit(RLIMIT_FSIZE, &limit) == 0 && size() >= limit.rlim_cur) {
        fail(EFBIG);
    }
}

void NamelessFile::fail(int error) const {
    const std::string cause = std::generic_category().message(error);
    throw Error(m_place == Place::Memory
                    ? "the program's output and findings cannot be recorded: " + cause
                    : fmt::format("the steps cannot be recorded in {}: {}",
                                  temporaryRoot().native(), cause));
}

} // namespace strideview
