#pragma once

#include <cstdint>
#include <cstdio>
#include <memory>
#include <span>
#include <string>

namespace strideview {

/// A temporary file that has no name, so it is gone with this object or the process. Failures throw
/// an Error that names their cause.
class NamelessFile {
public:
    enum class Place : std::uint8_t {
        TemporaryFolder,
        /// For small files that must not be lost to a full disk.
        Memory,
    };

    explicit NamelessFile(Place place = Place::TemporaryFolder);

    /// The bytes may stay in a buffer until descriptor() or procPath() is called.
    void append(std::span<const std::byte> bytes);
    /// A descriptor that reads from the start of the file and writes at its end.
    [[nodiscard]] int descriptor();
    /// A path by which this process can open the file.
    [[nodiscard]] std::string procPath();

    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] std::string read(std::size_t offset, std::size_t mostBytes) const;
    /// Throws if the file has reached the limit on file sizes (ulimit -f). Writes by another
    /// process have then been lost.
    void requireComplete() const;

private:
    [[noreturn]] void fail(int error) const;

    Place m_place;
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> m_file{nullptr, std::fclose};
};

} // namespace strideview
