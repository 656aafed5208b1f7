// libpng does not know animations. Each frame is therefore wrapped as a PNG file of its own, read
// as that, and drawn over the frames before it.

#include "core/base/text.h"
#include "core/formats/assembly.h"
#include "core/formats/image/image_file.h"

#include <QBuffer>
#include <QtEndian>
#include <algorithm>
#include <cmath>
#include <cstring>
#include <fmt/core.h>
#include <zlib.h>

namespace strideview {
namespace {

constexpr qint64 pngSignatureBytes = 8;
/// A chunk's length, type and checksum.
constexpr qint64 chunkFrameBytes = 12;

[[noreturn]] void refuseAnimation(const std::string& how) {
    throw Error("the animated PNG image is damaged or cut off: " + how);
}

struct PngChunk {
    qint64 start;
    qint64 bytes;
    QByteArray type;

    [[nodiscard]] qint64 end() const { return start + chunkFrameBytes + bytes; }
};

/// Nothing if the file ends within it.
std::optional<PngChunk> chunkAt(QIODevice& file, qint64 start) {
    if (start + chunkFrameBytes > file.size() || !file.seek(start)) {
        return std::nullopt;
    }
    const QByteArray head = file.read(8).leftJustified(8);
    const PngChunk chunk{start, qFromBigEndian<quint32>(head.data()), head.mid(4)};
    return chunk.end() <= file.size() ? std::optional(chunk) : std::nullopt;
}

QByteArray bigEndianBytes(std::size_t number) {
    QByteArray bytes(4, 0);
    qToBigEndian(static_cast<quint32>(number), bytes.data());
    return bytes;
}

QByteArray framedChunk(const QByteArray& type, const QByteArray& data) {
    const QByteArray covered = type + data;
    const uLong sum = crc32_z(0, reinterpret_cast<const Bytef*>(covered.data()),
                              static_cast<std::size_t>(covered.size()));
    return bigEndianBytes(static_cast<std::size_t>(data.size())) + covered + bigEndianBytes(sum);
}

QByteArray checkedData(QIODevice& file, const PngChunk& chunk) {
    requireHostBytes(4 * static_cast<std::size_t>(chunk.bytes), "one frame of the PNG image");
    file.seek(chunk.start + 8);
    QByteArray data = file.read(chunk.bytes);
    if (framedChunk(chunk.type, data).right(4) != file.read(4)) {
        refuseAnimation("a chunk fails its checksum");
    }
    return data;
}

/// What becomes of a frame's rectangle before the next is drawn.
enum class Disposal : std::uint8_t { Keep, Clear, Restore };

struct PngFrame {
    std::size_t columns;
    std::size_t rows;
    std::size_t left;
    std::size_t top;
    Disposal disposal;
    /// It is laid over what is there, by its alpha, and does not replace it.
    bool blended;
    /// Where the chunks after its description start.
    qint64 start;
};

/// Lays a pixel whose last sample is its alpha over another.
template <class Sample>
void blendOver(const std::byte* upper, std::byte* lower, std::size_t channels) {
    constexpr double full = std::numeric_limits<Sample>::max();
    std::array<Sample, 4> over{};
    std::array<Sample, 4> under{};
    std::memcpy(over.data(), upper, channels * sizeof(Sample));
    std::memcpy(under.data(), lower, channels * sizeof(Sample));
    const double own = over.at(channels - 1);
    if (own == 0) {
        return;
    }
    const double through = under.at(channels - 1) * (1 - own / full);
    for (std::size_t channel = 0; channel + 1 < channels; ++channel) {
        under.at(channel) = static_cast<Sample>(
            std::lround((over.at(channel) * own + under.at(channel) * through) / (own + through)));
    }
    under.at(channels - 1) = static_cast<Sample>(std::lround(own + through));
    std::memcpy(lower, under.data(), channels * sizeof(Sample));
}

class AnimatedPng : public ImageFile {
public:
    AnimatedPng(QIODevice& file, const Progress& progress) : m_file(file) {
        std::size_t promised = 0;
        bool hasPixels = false;
        std::optional<PngChunk> chunk = chunkAt(file, pngSignatureBytes);
        for (; chunk && chunk->type != "IEND"; chunk = chunkAt(file, chunk->end())) {
            progress.report(0);
            if (chunk->type == "IHDR" && m_header.isEmpty()) {
                m_header = checkedData(file, *chunk);
            } else if (chunk->type == "acTL") {
                promised =
                    qFromBigEndian<quint32>(checkedData(file, *chunk).leftJustified(4).data());
            } else if (chunk->type == "fcTL") {
                addFrame(*chunk);
            } else if (chunk->type == "PLTE" && !hasPixels) {
                m_palette = checkedData(file, *chunk).left(3 * 256);
            } else if (chunk->type == "tRNS" && !hasPixels) {
                m_transparency = checkedData(file, *chunk).left(256);
            } else if (chunk->type == "IDAT" && !std::exchange(hasPixels, true) &&
                       m_frames.empty()) {
                notes.emplace_back("left out the still image, which is not one of the frames");
            }
        }
        if (!chunk || m_frames.empty() || m_frames.size() != promised) {
            refuseAnimation(fmt::format("it promises {}, and {}", counted(promised, "frame"),
                                        chunk ? "has " + grouped(m_frames.size()) : "ends early"));
        }
        QBuffer empty;
        const auto still = openWrapped(empty, m_header, framedChunk("IDAT", {}));
        m_form = still->pages[0];
        notes.insert(notes.end(), still->notes.begin(), still->notes.end());
        for (const PngFrame& frame : m_frames) {
            if (frame.left + frame.columns > m_form.columns ||
                frame.top + frame.rows > m_form.rows) {
                refuseAnimation("a frame lies outside the image");
            }
        }
        pages.assign(m_frames.size(), m_form);
    }

    void read(std::size_t page, const PixelSink& sink, const Progress& progress) override {
        const PngFrame& frame = m_frames[page];
        const std::size_t rowBytes = m_form.columns * pixelBytes();
        if (m_canvas.empty()) {
            requireHostBytes(2 * m_form.rows * rowBytes, "drawing a frame of the PNG image");
            m_canvas.resize(m_form.rows * rowBytes);
        }
        std::vector<std::byte> before;
        if (frame.disposal == Disposal::Restore) {
            before = m_canvas;
        }
        draw(frame, progress);
        for (std::size_t row = 0; row < m_form.rows; ++row) {
            sink({&m_canvas[row * rowBytes], row, m_form.columns, m_form.channels});
        }
        if (frame.disposal == Disposal::Restore) {
            m_canvas = std::move(before);
        }
        for (std::size_t row = 0; frame.disposal == Disposal::Clear && row < frame.rows; ++row) {
            std::fill_n(pixelOf(frame, row, 0), frame.columns * pixelBytes(), std::byte{});
        }
    }

private:
    [[nodiscard]] std::size_t pixelBytes() const {
        return m_form.channels * elementBytes(m_form.type);
    }

    std::byte* pixelOf(const PngFrame& frame, std::size_t row, std::size_t column) {
        return &m_canvas[((frame.top + row) * m_form.columns + frame.left + column) * pixelBytes()];
    }

    void addFrame(const PngChunk& chunk) {
        const QByteArray data = checkedData(m_file, chunk);
        if (data.size() != 26 || static_cast<unsigned char>(data[24]) > 2) {
            refuseAnimation("a frame's description is faulty");
        }
        const auto number = [&](int offset) {
            return qFromBigEndian<quint32>(data.data() + offset);
        };
        m_frames.push_back({number(4), number(8), number(12), number(16),
                            static_cast<Disposal>(data[24]), data[25] != 0, chunk.end()});
    }

    /// Makes a still image in `buffer`, which must outlive the result.
    std::unique_ptr<ImageFile> openWrapped(QBuffer& buffer, const QByteArray& header,
                                           const QByteArray& pixelChunks) const {
        buffer.setData(
            "\x89PNG\r\n\x1a\n" + framedChunk("IHDR", header) +
            (m_palette.isEmpty() ? QByteArray() : framedChunk("PLTE", m_palette)) +
            (m_transparency.isEmpty() ? QByteArray() : framedChunk("tRNS", m_transparency)) +
            pixelChunks + framedChunk("IEND", {}));
        buffer.open(QIODevice::ReadOnly);
        return openPng(buffer);
    }

    [[nodiscard]] QByteArray pixelChunksOf(const PngFrame& frame) const {
        QByteArray chunks;
        for (auto chunk = chunkAt(m_file, frame.start);
             chunk && chunk->type != "fcTL" && chunk->type != "IEND";
             chunk = chunkAt(m_file, chunk->end())) {
            if (chunk->type == "IDAT" ||
                chunk->type == "fdAT") { // the latter starts with a serial number
                chunks += framedChunk(
                    "IDAT", checkedData(m_file, *chunk).mid(chunk->type == "IDAT" ? 0 : 4));
            }
        }
        return chunks;
    }

    /// The pixel that stands for a transparent one in an image without alpha or palette, or
    /// nothing.
    [[nodiscard]] std::vector<std::byte> transparentPixel() const {
        std::vector<std::byte> pixel;
        const bool indexed = m_header[9] == 3;
        if (!indexed && std::cmp_equal(m_transparency.size(), 2 * m_form.channels)) {
            for (qsizetype sample = 0; sample < m_transparency.size(); sample += 2) {
                pixel.push_back(static_cast<std::byte>(m_transparency[sample + 1]));
                if (m_form.type == ElementType::UInt16) {
                    pixel.push_back(static_cast<std::byte>(m_transparency[sample]));
                }
            }
        }
        return pixel;
    }

    void draw(const PngFrame& frame, const Progress& progress) {
        const std::vector<std::byte> transparent = transparentPixel();
        const std::size_t bytes = pixelBytes();
        const auto blend =
            m_form.type == ElementType::UInt16 ? blendOver<std::uint16_t> : blendOver<std::uint8_t>;
        const auto drawRun = [&](const PixelRun& run) {
            progress.report(0);
            for (std::size_t turn = 0; turn < run.pixels; ++turn) {
                const std::span pixel(run.samples + turn * bytes, bytes);
                std::byte* const target =
                    pixelOf(frame, run.row, run.firstColumn + turn * run.columnStep);
                if (frame.blended && m_form.channels % 2 == 0) {
                    blend(pixel.data(), target, m_form.channels);
                } else if (!frame.blended || !std::ranges::equal(pixel, transparent)) {
                    std::ranges::copy(pixel, target);
                }
            }
        };
        QBuffer buffer;
        openWrapped(buffer,
                    bigEndianBytes(frame.columns) + bigEndianBytes(frame.rows) + m_header.mid(8),
                    pixelChunksOf(frame))
            ->read(0, drawRun, progress);
    }

    QIODevice& m_file;
    /// The data of the chunks that all frames share.
    QByteArray m_header;
    QByteArray m_palette;
    QByteArray m_transparency;
    PageForm m_form;
    std::vector<PngFrame> m_frames;
    std::vector<std::byte> m_canvas;
};

} // namespace

std::unique_ptr<ImageFile> openPngFrames(QIODevice& file, const Progress& progress) {
    for (auto chunk = chunkAt(file, pngSignatureBytes); chunk && chunk->type != "IDAT";
         chunk = chunkAt(file, chunk->end())) {
        progress.report(0);
        if (chunk->type == "acTL") {
            return std::make_unique<AnimatedPng>(file, progress);
        }
    }
    file.seek(0);
    return openPng(file);
}

} // namespace strideview
