#include "core/base/error.h"
#include "core/base/text.h"
#include "core/formats/image/image_file.h"
#include "core/formats/image/tiff_directory.h"
#include "core/formats/image/tiff_samples.h"
#include "core/formats/image/tiff_stack.h"
#include "core/matrix/matrix.h"

#include <QFile>
#include <algorithm>
#include <fmt/core.h>

namespace strideview {
namespace {

class TiffFile : public ImageFile, private TiffDirectory {
public:
    TiffFile(const QFile& file, const Progress& progress) : TiffDirectory(file) {
        const std::uint64_t first = TIFFCurrentDirOffset(tiff());
        std::vector<std::uint64_t> hidden;
        do {
            progress.report(0);
            if (!addUnlessAuxiliary() && pages.empty()) {
                std::ranges::copy(subdirectories(), std::back_inserter(hidden));
            }
            currentPage = pages.size();
        } while (nextDirectory());
        // A thumbnail may come first, and have the full image below it.
        for (const std::uint64_t directory :
             pages.empty() ? hidden : std::vector<std::uint64_t>()) {
            progress.report(0);
            require(TIFFSetSubDirectory(tiff(), directory) == 1);
            addUnlessAuxiliary();
        }
        if (pages.empty()) {
            require(TIFFSetSubDirectory(tiff(), first) == 1);
            addPage();
            --m_auxiliaries;
        }
        if (m_auxiliaries > 0) {
            notes.push_back("left out " + counted(m_auxiliaries, "page") +
                            " with a mask or reduced resolution");
        }
        if (m_hasPalette) {
            notes.emplace_back("the image has a palette: the values are indices, not its colours");
        }
        if (m_emptyPieces > 0) {
            notes.push_back(fmt::format(
                "the file leaves out {} of its tiles or strips, which are read as zeros",
                grouped(m_emptyPieces)));
        }
    }

    /// The stack that the only page is the start of, if its description says so.
    std::optional<PackedPages> packedPages() {
        require(TIFFSetSubDirectory(tiff(), m_directories[0]) == 1);
        const std::size_t promised =
            pagesPromisedBy(field<const char*>(TIFFTAG_IMAGEDESCRIPTION), pages[0]);
        if (promised <= pages.size()) {
            return std::nullopt;
        }
        if (pages.size() > 1 || m_bits % 8 != 0 || !isPacked()) {
            notes.push_back(fmt::format("the description names {}, but the file lists only {}",
                                        counted(promised, "image"), grouped(pages.size())));
            return std::nullopt;
        }
        return PackedPages{pages[0], promised, TIFFGetStrileOffset(tiff(), 0),
                           field<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE,
                           TIFFIsByteSwapped(tiff()) != 0};
    }

    void read(std::size_t page, const PixelSink& sink, const Progress& /*progress*/) override {
        currentPage = page;
        // Going by number would walk the list of pages from its start each time.
        require(TIFFSetSubDirectory(tiff(), m_directories[page]) == 1 &&
                formOfPage() == pages[page]);
        const PageForm& form = pages[page];
        const auto meaning = field<std::uint16_t>(TIFFTAG_PHOTOMETRIC);
        rgb = meaning == PHOTOMETRIC_RGB || meaning == PHOTOMETRIC_YCBCR;
        const bool planar = field<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
        PixelRun run{.channels = planar ? 1 : form.channels};
        decoding = true;
        for (; run.firstChannel < form.channels; run.firstChannel += run.channels) {
            if (TIFFIsTiled(tiff()) != 0) {
                readTiles(run, sink);
            } else {
                readRows(run, sink);
            }
        }
        decoding = false;
    }

private:
    void addPage() {
        currentPage = pages.size();
        m_hasPalette |= field<std::uint16_t>(TIFFTAG_PHOTOMETRIC) == PHOTOMETRIC_PALETTE;
        pages.push_back(formOfPage());
        m_directories.push_back(TIFFCurrentDirOffset(tiff()));
        m_emptyPieces += checkedEmptyPieces();
    }

    /// False for a thumbnail or a mask.
    bool addUnlessAuxiliary() {
        if ((field<std::uint32_t>(TIFFTAG_SUBFILETYPE) & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK)) !=
                0 ||
            field<std::uint16_t>(TIFFTAG_PHOTOMETRIC) == PHOTOMETRIC_MASK) {
            ++m_auxiliaries;
            return false;
        }
        addPage();
        return true;
    }

    PageForm formOfPage() {
        const auto compression = field<std::uint16_t>(TIFFTAG_COMPRESSION);
        const bool luma = field<std::uint16_t>(TIFFTAG_PHOTOMETRIC) == PHOTOMETRIC_YCBCR;
        const auto format = field<std::uint16_t>(TIFFTAG_SAMPLEFORMAT);
        m_bits = field<std::uint16_t>(TIFFTAG_BITSPERSAMPLE);
        const std::optional<ElementType> type = tiffSampleType(format, m_bits);
        const auto refuse = [this](const std::string& what) {
            throw Error(
                fmt::format("page {}: TIFF with {} is not supported", currentPage + 1, what));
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
        return {field<std::uint32_t>(TIFFTAG_IMAGELENGTH), field<std::uint32_t>(TIFFTAG_IMAGEWIDTH),
                field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL), type.value()};
    }

    /// Room for a row or a tile, which a sound file never makes much larger than the page.
    [[nodiscard]] HostBytes buffer(std::size_t bytes) const {
        constexpr std::size_t anyTile = std::size_t{64} << 20;
        const PageForm& form = pages[currentPage];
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
            m_unpacked.resize(samples * elementBytes(pages[currentPage].type));
            unpackSamples(stored.data(), m_bits, m_unpacked);
            run.samples = m_unpacked.data();
        }
        sink(run);
    }

    void readRows(PixelRun run, const PixelSink& sink) {
        const std::size_t rowBytes = TIFFScanlineSize64(tiff());
        const HostBytes row = buffer(rowBytes);
        run.pixels = pages[currentPage].columns;
        for (run.row = 0; run.row < pages[currentPage].rows; ++run.row) {
            const auto y = static_cast<std::uint32_t>(run.row);
            const auto channel = static_cast<std::uint16_t>(run.firstChannel);
            if (isEmpty(TIFFComputeStrip(tiff(), y, channel))) {
                std::fill_n(row.get(), rowBytes, std::byte{});
            } else {
                require(TIFFReadScanline(tiff(), row.get(), y, channel) == 1);
            }
            give({row.get(), rowBytes}, run, sink);
        }
    }

    void readTiles(PixelRun run, const PixelSink& sink) {
        const PageForm& form = pages[currentPage];
        const std::size_t width = field<std::uint32_t>(TIFFTAG_TILEWIDTH);
        const std::size_t height = field<std::uint32_t>(TIFFTAG_TILELENGTH);
        const std::size_t rowBytes = TIFFTileRowSize64(tiff());
        const std::size_t tileBytes = TIFFTileSize64(tiff());
        require(rowBytes > 0 && saturatingMultiply(rowBytes, height) <= tileBytes);
        const HostBytes tile = buffer(tileBytes);
        for (std::size_t top = 0; top < form.rows; top += height) {
            for (run.firstColumn = 0; run.firstColumn < form.columns; run.firstColumn += width) {
                const std::uint32_t piece =
                    TIFFComputeTile(tiff(), static_cast<std::uint32_t>(run.firstColumn),
                                    static_cast<std::uint32_t>(top), 0,
                                    static_cast<std::uint16_t>(run.firstChannel));
                if (isEmpty(piece)) {
                    std::fill_n(tile.get(), std::min(height, form.rows - top) * rowBytes,
                                std::byte{});
                } else {
                    require(TIFFReadEncodedTile(tiff(), piece, tile.get(), -1) >= 0);
                }
                run.pixels = std::min(width, form.columns - run.firstColumn);
                for (run.row = top; run.row < std::min(top + height, form.rows); ++run.row) {
                    give({tile.get() + (run.row - top) * rowBytes, rowBytes}, run, sink);
                }
            }
        }
    }

    bool m_hasPalette = false;
    std::size_t m_auxiliaries = 0;
    std::size_t m_emptyPieces = 0;
    /// Where in the file each page's tags are.
    std::vector<std::uint64_t> m_directories;
    /// Of a sample of the page in hand.
    std::size_t m_bits = 0;
    std::vector<std::byte> m_unpacked;
};

} // namespace

std::unique_ptr<ImageFile> openTiff(QFile& file, const Progress& progress) {
    auto listed = std::make_unique<TiffFile>(file, progress);
    const std::optional<PackedPages> packed = listed->packedPages();
    if (!packed) {
        return listed;
    }
    std::unique_ptr<ImageFile> stack = openPackedPages(file, *packed);
    stack->notes = listed->notes;
    return stack;
}

} // namespace strideview
