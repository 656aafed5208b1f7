#include "core/formats/mat/version5.h"

#include "core/base/text.h"
#include "core/formats/assembly.h"
#include "core/formats/expansion.h"

#include <QIODevice>
#include <QtEndian>
#include <algorithm>
#include <fmt/core.h>
#include <matio.h>
#include <zlib.h>

namespace strideview {
namespace {

constexpr qint64 headerBytes = 128;
constexpr qint64 tagBytes = 8;

struct Tag {
    std::uint32_t type;
    std::uint32_t bytes;
    /// Up to four bytes of data can be inside the tag.
    bool small;

    Tag(const void* stored, bool bigEndian) {
        const auto word = [&](std::size_t index) {
            const void* start = static_cast<const std::byte*>(stored) + index * 4;
            return bigEndian ? qFromBigEndian<quint32>(start) : qFromLittleEndian<quint32>(start);
        };
        small = word(0) > 0xffff;
        type = word(0) & 0xffff;
        bytes = small ? word(0) >> 16 : word(1);
    }
};

[[noreturn]] void damaged(const char* how) {
    throw Error(std::string("the MATLAB file is damaged: ") + how);
}

/// The bytes of one variable, from its own tag on.
class Contents {
public:
    Contents(QIODevice& file, qint64 bytes, bool compressed, const Progress& progress)
        : m_file(file), m_bytes(bytes), m_left(bytes), m_progress(progress) {
        if (compressed) {
            m_input.resize(chunkBytes);
            if (inflateInit(&m_stream) != Z_OK) {
                throw std::bad_alloc();
            }
        }
    }
    Contents(const Contents&) = delete;
    Contents& operator=(const Contents&) = delete;
    ~Contents() { inflateEnd(&m_stream); }

    /// How many of the next bytes were there. Without a `target` they are skipped.
    std::size_t take(std::size_t bytes, std::byte* target = nullptr) {
        if (m_input.empty()) {
            const qint64 wanted = std::min(m_left, static_cast<qint64>(bytes));
            m_left -= wanted;
            if (target != nullptr) {
                readExactly(m_file, {target, static_cast<std::size_t>(wanted)});
            } else {
                m_file.seek(m_file.pos() + wanted);
            }
            return static_cast<std::size_t>(wanted);
        }
        std::size_t done = 0;
        m_output.resize(chunkBytes);
        while (done < bytes && !m_ended) {
            done += inflateSome({target != nullptr ? target + done : m_output.data(),
                                 std::min(bytes - done, chunkBytes)});
        }
        return done;
    }

    [[nodiscard]] bool sealed() const { return m_input.empty() || m_checked; }

private:
    static constexpr std::size_t chunkBytes = 1 << 18;

    std::size_t inflateSome(std::span<std::byte> target) {
        m_progress.report(m_bytes - m_left, m_bytes);
        if (m_stream.avail_in == 0) {
            m_stream.avail_in = static_cast<uInt>(std::min<qint64>(m_left, chunkBytes));
            m_stream.next_in = reinterpret_cast<Bytef*>(m_input.data());
            readExactly(m_file, std::span(m_input).first(m_stream.avail_in));
            m_left -= m_stream.avail_in;
        }
        m_stream.next_out = reinterpret_cast<Bytef*>(target.data());
        m_stream.avail_out = static_cast<uInt>(target.size());
        const int status = inflate(&m_stream, Z_NO_FLUSH);
        m_checked = status == Z_STREAM_END;
        // Some writers leave the stream open after the last element.
        m_ended = m_checked || status == Z_BUF_ERROR;
        if (status != Z_OK && !m_ended) {
            damaged("its compressed data is faulty, or fails its checksum");
        }
        return target.size() - m_stream.avail_out;
    }

    QIODevice& m_file;
    qint64 m_bytes;
    qint64 m_left;
    const Progress& m_progress;
    /// Empty unless compressed.
    std::vector<std::byte> m_input;
    std::vector<std::byte> m_output;
    z_stream m_stream{};
    bool m_ended = false;
    bool m_checked = false;
};

} // namespace

Version5Frames::Version5Frames(QIODevice& file, const Progress& progress) : m_file(file) {
    file.seek(headerBytes - 2);
    m_bigEndian = file.read(2) == "MI";
    const qint64 size = file.size();
    for (qint64 start = headerBytes; start < size;) {
        progress.report(0);
        std::array<std::byte, tagBytes> stored{};
        file.seek(start);
        readExactly(file, stored);
        const Tag tag(stored.data(), m_bigEndian);
        if (tag.type != MAT_T_MATRIX && tag.type != MAT_T_COMPRESSED) {
            m_frames.push_back({start, 0, false}); // nothing from here on can be read
            return;
        }
        if (const qint64 present = size - start - tagBytes; tag.bytes > present) {
            throw Error(fmt::format("the file is cut off: variable {} promises {}, and {} follow",
                                    m_frames.size() + 1, counted(tag.bytes, "byte"),
                                    grouped(static_cast<std::size_t>(present))));
        }
        m_frames.push_back(tag.type == MAT_T_COMPRESSED
                               ? Frame{start + tagBytes, tag.bytes, true}
                               : Frame{start, tagBytes + tag.bytes, false});
        start += tagBytes + tag.bytes;
    }
}

bool Version5Frames::verify(std::size_t position, const std::vector<std::size_t>& path,
                            std::optional<std::size_t> elements, bool complex,
                            const Progress& progress) const {
    if (position >= m_frames.size()) {
        damaged("its variables overlap");
    }
    const Frame& frame = m_frames[position];
    m_file.seek(frame.start);
    Contents contents(m_file, frame.bytes, frame.compressed, progress);
    const auto take = [&](std::size_t bytes, std::byte* target = nullptr) {
        if (contents.take(bytes, target) != bytes) {
            damaged("the variable's header promises more than it holds");
        }
    };
    std::size_t room = expansionLimit(static_cast<std::size_t>(m_file.size())) * 2;
    const auto takeTag = [&] {
        std::array<std::byte, tagBytes> stored{};
        take(tagBytes, stored.data());
        return Tag(stored.data(), m_bigEndian);
    };
    const auto takeData = [&](const Tag& tag) {
        if (tag.bytes > std::exchange(room, room - tag.bytes)) {
            damaged("the variable's parts would expand past the limit");
        }
        if (!tag.small) {
            take(tag.bytes);
            contents.take(roundUp(tag.bytes, tagBytes) - tag.bytes);
        }
    };
    const std::size_t whole = takeTag().bytes;
    for (const std::size_t member : path) {
        // A struct's members follow its flags, axes and name, and the size and text of its fields'
        // names.
        for (std::size_t part = 0; part < 5 + member; ++part) {
            takeData(takeTag());
        }
        takeTag();
    }
    // Flags, axes and name come first; a sparse matrix then has rows and column starts.
    const int firstValues = elements ? 3 : 5;
    for (int part = 0; part <= firstValues + (complex ? 1 : 0); ++part) {
        const Tag tag = takeTag();
        const std::size_t each = Mat_SizeOf(static_cast<matio_types>(std::min(tag.type, 31U)));
        if (elements && part >= firstValues && (each == 0 || tag.bytes != *elements * each)) {
            damaged("the variable's header promises another number of elements than it holds");
        }
        takeData(tag);
    }
    if (!path.empty()) {
        contents.take(whole); // the later fields, up to the checksum
    }
    if (contents.take(tagBytes) == tagBytes && frame.compressed) { // also reaches the checksum
        damaged("the variable holds more than its header says");
    }
    return contents.sealed();
}

} // namespace strideview
