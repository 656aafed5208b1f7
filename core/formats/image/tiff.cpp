#include "core/base/error.h"
#include "core/base/text.h"
#include "core/formats/image/image_file.h"
#include "core/matrix/matrix.h"

#include <QFile>
#include <QRegularExpression>
#include <algorithm>
#include <cstring>
#include <fmt/core.h>
#include <tiffio.h>

namespace strideview {
namespace {

std::optional<ElementType> typeOf(std::uint16_t format, std::size_t bits) {
    constexpr std::string_view kinds = "?uifu?c"; // by the number of the SampleFormat tag
    const char kind = format < kinds.size() ? kinds[format] : '?';
    if (kind == 'u' && bits > 0 && bits < 16) {
        return bits <= 8 ? ElementType::UInt8 : ElementType::UInt16;
    }
    for (const ElementType type : allElementTypes) {
        if (kindOf(type) == kind && elementBytes(type) * 8 == bits) {
            return type;
        }
    }
    return std::nullopt;
}

/// Widens samples that are packed from the highest bit down, without scaling them.
void unpack(const std::byte* packed, std::size_t bits, std::span<std::byte> samples) {
    const std::size_t bytes = divideRoundingUp(bits, 8);
    std::uint32_t window = 0;
    std::size_t held = 0;
    for (std::size_t offset = 0; offset < samples.size(); offset += bytes) {
        for (; held < bits; held += 8) {
            window = window << 8 | std::to_integer<std::uint32_t>(*packed++);
        }
        held -= bits;
        const std::uint32_t value = window >> held & ((1U << bits) - 1);
        std::memcpy(&samples[offset], &value, bytes); // the low bytes come first
    }
}

class TiffFile : public ImageFile {
public:
    TiffFile(const QFile& file, const Progress& progress)
        : m_fileBytes(static_cast<std::size_t>(file.size())) {
        open(file);
        const std::size_t promised = pagesPromisedByImageJ();
        std::size_t thumbnails = 0;
        bool hasPalette = false;
        do {
            progress.report(0);
            if (!pages.empty() &&
                (field<std::uint32_t>(TIFFTAG_SUBFILETYPE) & FILETYPE_REDUCEDIMAGE) != 0) {
                ++thumbnails;
                continue;
            }
            m_page = pages.size();
            hasPalette |= field<std::uint16_t>(TIFFTAG_PHOTOMETRIC) == PHOTOMETRIC_PALETTE;
            pages.push_back(formOfPage());
            m_directories.push_back(TIFFCurrentDirOffset(tiff()));
        } while (nextDirectory());
        if (thumbnails > 0) {
            notes.push_back("left out " + counted(thumbnails, "page") + " of reduced resolution");
        }
        if (hasPalette) {
            notes.emplace_back("the image has a palette: the values are indices, not its colours");
        }
        if (promised > pages.size()) {
            notes.push_back(fmt::format("ImageJ's description names {}, but the file lists only "
                                        "{}; the rest can be read as a raw dump",
                                        counted(promised, "image"), grouped(pages.size())));
        }
    }

    void read(std::size_t page, const PixelSink& sink, const Progress& /*progress*/) override {
        m_page = page;
        // Going by number would walk the list of pages from its start each time.
        require(TIFFSetSubDirectory(tiff(), m_directories[page]) == 1 &&
                formOfPage() == pages[page]);
        const PageForm& form = pages[page];
        const auto meaning = field<std::uint16_t>(TIFFTAG_PHOTOMETRIC);
        rgb = meaning == PHOTOMETRIC_RGB || meaning == PHOTOMETRIC_YCBCR;
        const bool planar = field<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
        PixelRun run{.channels = planar ? 1 : form.channels};
        m_decoding = true;
        for (; run.firstChannel < form.channels; run.firstChannel += run.channels) {
            if (TIFFIsTiled(tiff()) != 0) {
                readTiles(run, sink);
            } else {
                readRows(run, sink);
            }
        }
        m_decoding = false;
    }

private:
    [[nodiscard]] TIFF* tiff() const { return m_tiff.get(); }

    template <class T>
    [[nodiscard]] T field(std::uint32_t tag) const {
        T value{};
        TIFFGetFieldDefaulted(tiff(), tag, &value);
        return value;
    }

    static int keepError(TIFF* /*tiff*/, void* self, const char* /*module*/, const char* format,
                         va_list arguments) {
        std::array<char, 200> text{};
        std::vsnprintf(text.data(), text.size(), format, arguments);
        static_cast<TiffFile*>(self)->m_error = text.data();
        return 1;
    }

    /// The JPEG codec only warns where it has made up pixels.
    static int keepWarning(TIFF* tiff, void* self, const char* module, const char* format,
                           va_list arguments) {
        if (auto* file = static_cast<TiffFile*>(self);
            file->m_decoding && module != nullptr && std::string_view(module) == "JPEGLib") {
            file->m_madeUp = true;
            keepError(tiff, self, module, format, arguments);
        }
        return 1;
    }

    void require(bool fine) const {
        if (!fine || m_madeUp) {
            throw Error(fmt::format("page {}: the TIFF image is damaged or cut off{}{}", m_page + 1,
                                    m_error.empty() ? "" : ": ", m_error));
        }
    }

    void open(const QFile& file) {
        const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(
            TIFFOpenOptionsAlloc(), TIFFOpenOptionsFree);
        TIFFOpenOptionsSetErrorHandlerExtR(options.get(), keepError, this);
        TIFFOpenOptionsSetWarningHandlerExtR(options.get(), keepWarning, this);
        TIFFOpenOptionsSetMaxSingleMemAlloc(options.get(),
                                            static_cast<tmsize_t>(availableHostBytes() / 2));
        // "m": a mapped file would count as memory, and crash the reader if it shrank.
        m_tiff.reset(TIFFOpenExt(QFile::encodeName(file.fileName()), "rm", options.get()));
        require(m_tiff != nullptr);
    }

    bool nextDirectory() {
        if (TIFFLastDirectory(tiff()) != 0) {
            return false;
        }
        m_page = pages.size();
        require(TIFFReadDirectory(tiff()) == 1);
        return true;
    }

    /// ImageJ lists only the first page of a stack of over 4 GiB.
    [[nodiscard]] std::size_t pagesPromisedByImageJ() const {
        static const QRegularExpression count(R"(\AImageJ=.*\nimages=(\d+))");
        const QString description = field<const char*>(TIFFTAG_IMAGEDESCRIPTION);
        return count.match(description).captured(1).toULongLong();
    }

    PageForm formOfPage() {
        const auto compression = field<std::uint16_t>(TIFFTAG_COMPRESSION);
        const bool luma = field<std::uint16_t>(TIFFTAG_PHOTOMETRIC) == PHOTOMETRIC_YCBCR;
        const auto format = field<std::uint16_t>(TIFFTAG_SAMPLEFORMAT);
        m_bits = field<std::uint16_t>(TIFFTAG_BITSPERSAMPLE);
        const std::optional<ElementType> type = typeOf(format, m_bits);
        const auto refuse = [this](const std::string& what) {
            throw Error(fmt::format("page {}: TIFF with {} is not supported", m_page + 1, what));
        };
        if (!type) {
            refuse(fmt::format("{}-bit samples of format {}", m_bits, format));
        } else if (TIFFIsCODECConfigured(compression) == 0) {
            refuse(fmt::format("compression method {}", compression));
        } else if (field<std::uint32_t>(TIFFTAG_IMAGEDEPTH) > 1) {
            refuse("several slices in one page");
        } else if (luma && compression != COMPRESSION_JPEG) {
            refuse("YCbCr colours outside JPEG");
        } else if (luma) {
            TIFFSetField(tiff(), TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
        }
        const std::uint32_t pieces =
            TIFFIsTiled(tiff()) != 0 ? TIFFNumberOfTiles(tiff()) : TIFFNumberOfStrips(tiff());
        for (std::uint32_t piece = 0; piece < pieces; ++piece) {
            const std::size_t bytes = TIFFGetStrileByteCount(tiff(), piece);
            if (bytes == 0 ||
                saturatingAdd(TIFFGetStrileOffset(tiff(), piece), bytes) > m_fileBytes) {
                m_error = "its header promises pixels that the file does not hold";
                require(false);
            }
        }
        return {field<std::uint32_t>(TIFFTAG_IMAGELENGTH), field<std::uint32_t>(TIFFTAG_IMAGEWIDTH),
                field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL), type.value()};
    }

    /// Room for a row or a tile, which a sound file never makes much larger than the page.
    [[nodiscard]] HostBytes buffer(std::size_t bytes) const {
        constexpr std::size_t anyTile = std::size_t{64} << 20;
        const PageForm& form = pages[m_page];
        require(bytes > 0 && bytes <= anyTile + 2 * form.rows * form.columns * form.channels *
                                                    elementBytes(form.type));
        requireHostBytes(bytes, "one piece of the TIFF image");
        HostBytes room = allocateZeroed(bytes);
        if (!room) {
            throw std::bad_alloc();
        }
        return room;
    }

    void give(std::span<const std::byte> stored, PixelRun run, const PixelSink& sink) {
        const std::size_t samples = run.pixels * run.channels;
        require(stored.size() >= divideRoundingUp(samples * m_bits, 8));
        run.samples = stored.data();
        if (m_bits % 8 != 0) {
            m_unpacked.resize(samples * elementBytes(pages[m_page].type));
            unpack(stored.data(), m_bits, m_unpacked);
            run.samples = m_unpacked.data();
        }
        sink(run);
    }

    void readRows(PixelRun run, const PixelSink& sink) {
        const std::size_t rowBytes = TIFFScanlineSize64(tiff());
        const HostBytes row = buffer(rowBytes);
        run.pixels = pages[m_page].columns;
        for (run.row = 0; run.row < pages[m_page].rows; ++run.row) {
            require(TIFFReadScanline(tiff(), row.get(), static_cast<std::uint32_t>(run.row),
                                     static_cast<std::uint16_t>(run.firstChannel)) == 1);
            give({row.get(), rowBytes}, run, sink);
        }
    }

    void readTiles(PixelRun run, const PixelSink& sink) {
        const PageForm& form = pages[m_page];
        const std::size_t width = field<std::uint32_t>(TIFFTAG_TILEWIDTH);
        const std::size_t height = field<std::uint32_t>(TIFFTAG_TILELENGTH);
        const std::size_t rowBytes = TIFFTileRowSize64(tiff());
        const std::size_t tileBytes = TIFFTileSize64(tiff());
        require(rowBytes > 0 && saturatingMultiply(rowBytes, height) <= tileBytes);
        const HostBytes tile = buffer(tileBytes);
        for (std::size_t top = 0; top < form.rows; top += height) {
            for (run.firstColumn = 0; run.firstColumn < form.columns; run.firstColumn += width) {
                require(TIFFReadTile(tiff(), tile.get(),
                                     static_cast<std::uint32_t>(run.firstColumn),
                                     static_cast<std::uint32_t>(top), 0,
                                     static_cast<std::uint16_t>(run.firstChannel)) >= 0);
                run.pixels = std::min(width, form.columns - run.firstColumn);
                for (run.row = top; run.row < std::min(top + height, form.rows); ++run.row) {
                    give({tile.get() + (run.row - top) * rowBytes, rowBytes}, run, sink);
                }
            }
        }
    }

    std::size_t m_fileBytes;
    /// libtiff's latest.
    std::string m_error;
    bool m_decoding = false;
    bool m_madeUp = false;
    std::unique_ptr<TIFF, decltype(&TIFFClose)> m_tiff{nullptr, TIFFClose};
    /// Where in the file each page's tags are.
    std::vector<std::uint64_t> m_directories;
    /// The page in hand, and the size of its samples.
    std::size_t m_page = 0;
    std::size_t m_bits = 0;
    std::vector<std::byte> m_unpacked;
};

} // namespace

std::unique_ptr<ImageFile> openTiff(QFile& file, const Progress& progress) {
    return std::make_unique<TiffFile>(file, progress);
}

} // namespace strideview
