#include "core/base/text.h"
#include "core/formats/assembly.h"
#include "core/formats/image/image_file.h"

#include <QIODevice>
#include <algorithm>
#include <fmt/core.h>
#include <png.h>

namespace strideview {
namespace {

/// libpng holds several copies of a row.
constexpr std::size_t widestPng = 1'000'000;

// Exceptions take the place of the longjmp that libpng expects of its callbacks.

[[noreturn]] void fail(png_structp /*png*/, png_const_charp message) {
    throw Error(std::string("the PNG image is damaged or cut off: ") + message);
}

void readBytes(png_structp png, png_bytep data, std::size_t bytes) {
    readExactly(*static_cast<QIODevice*>(png_get_io_ptr(png)),
                std::as_writable_bytes(std::span(data, bytes)));
}

/// No gamma or transparency is applied, so the values are those that the writer was given.
class PngFile : public ImageFile {
public:
    ~PngFile() override { png_destroy_read_struct(&m_png, &m_info, nullptr); }

    void readHeader(QIODevice& file) {
        if (m_info == nullptr) {
            throw std::bad_alloc();
        }
        png_set_read_fn(m_png, &file, readBytes);
        png_set_user_limits(m_png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
        // Skips text and profiles, which may be compressed and of any size.
        png_set_keep_unknown_chunks(m_png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
        png_set_keep_unknown_chunks(m_png, PNG_HANDLE_CHUNK_AS_DEFAULT,
                                    reinterpret_cast<png_const_bytep>("sBIT"), 1);
        png_read_info(m_png, m_info);
        PageForm form{png_get_image_height(m_png, m_info), png_get_image_width(m_png, m_info),
                      png_get_channels(m_png, m_info),
                      png_get_bit_depth(m_png, m_info) == 16 ? ElementType::UInt16
                                                             : ElementType::UInt8};
        if (form.columns > widestPng) {
            throw Error(fmt::format("the image is too large: it is {} pixels wide, and the limit "
                                    "for PNG is {}",
                                    grouped(form.columns), grouped(widestPng)));
        }
        if (png_get_color_type(m_png, m_info) == PNG_COLOR_TYPE_PALETTE) {
            form.channels = readPalette();
            notes.emplace_back("the image has a palette: the values are its colours, not indices");
        } else {
            readSignificantBits();
        }
        pages = {form};
    }

    void read(std::size_t /*page*/, const PixelSink& sink, const Progress& /*progress*/) override {
        const PageForm& form = pages[0];
        png_set_packing(m_png);
        png_set_swap(m_png);
        if (m_significant != nullptr) {
            png_set_shift(m_png, m_significant);
        }
        png_read_update_info(m_png, m_info);
        std::vector<png_byte> row(form.columns * form.channels * elementBytes(form.type));
        PixelRun run{.samples = reinterpret_cast<const std::byte*>(row.data()),
                     .pixels = form.columns,
                     .channels = form.channels};
        const auto readRows = [&](std::size_t first, std::size_t step) {
            for (run.row = first; run.row < form.rows && run.pixels > 0; run.row += step) {
                png_read_row(m_png, row.data(), nullptr);
                applyPalette(row, run);
                sink(run);
            }
        };
        if (png_get_interlace_type(m_png, m_info) == PNG_INTERLACE_NONE) {
            readRows(0, 1);
        } else {
            for (unsigned pass = 0; pass < PNG_INTERLACE_ADAM7_PASSES; ++pass) {
                run.pixels = PNG_PASS_COLS(form.columns, pass);
                run.firstColumn = PNG_PASS_START_COL(pass);
                run.columnStep = PNG_PASS_COL_OFFSET(pass);
                readRows(PNG_PASS_START_ROW(pass), PNG_PASS_ROW_OFFSET(pass));
            }
        }
        png_read_end(m_png, nullptr);
    }

private:
    /// Returns how many channels its colours need.
    std::size_t readPalette() {
        png_colorp first = nullptr;
        int count = 0;
        png_get_PLTE(m_png, m_info, &first, &count);
        const std::span colours(first, static_cast<std::size_t>(count));
        png_bytep firstAlpha = nullptr;
        count = 0;
        png_get_tRNS(m_png, m_info, &firstAlpha, &count, nullptr);
        const std::span alphas(firstAlpha, static_cast<std::size_t>(count));
        const bool grey = std::ranges::all_of(
            colours, [](png_color c) { return c.red == c.green && c.red == c.blue; });
        for (const png_color colour : colours) {
            const png_byte alpha =
                m_palette.size() < alphas.size() ? alphas[m_palette.size()] : 255;
            m_palette.push_back({colour.red, grey ? alpha : colour.green, colour.blue, alpha});
        }
        const bool opaque = std::ranges::count(alphas, 255) == std::ssize(alphas);
        return (grey ? 1 : 3) + (opaque ? 0 : 1);
    }

    /// PNG has no samples of 12 bits, say. Writers scale them up, and record how many there were.
    void readSignificantBits() {
        png_color_8p bits = nullptr;
        if (png_get_sBIT(m_png, m_info, &bits) == 0) {
            return;
        }
        const int kind = png_get_color_type(m_png, m_info);
        const bool colour = (kind & PNG_COLOR_MASK_COLOR) != 0;
        const int used = colour ? bits->red : bits->gray;
        // Channels of different depths would lose their common scale.
        const bool alike = (!colour || (bits->green == used && bits->blue == used)) &&
                           ((kind & PNG_COLOR_MASK_ALPHA) == 0 || bits->alpha == used);
        if (const int depth = png_get_bit_depth(m_png, m_info); alike && used < depth) {
            m_significant = bits;
            notes.push_back(fmt::format("the file says that {} of each sample's {} bits count, so "
                                        "the values go from 0 to {}",
                                        used, depth, (1 << used) - 1));
        }
    }

    /// In place, so from the right.
    void applyPalette(std::span<png_byte> row, const PixelRun& run) const {
        for (std::size_t pixel = m_palette.empty() ? 0 : run.pixels; pixel-- > 0;) {
            if (row[pixel] >= m_palette.size()) {
                fail(m_png, "a pixel is outside the palette");
            }
            std::copy_n(m_palette[row[pixel]].begin(), run.channels, &row[pixel * run.channels]);
        }
    }

    png_structp m_png = png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, fail,
                                               [](png_structp, png_const_charp) {});
    png_infop m_info = png_create_info_struct(m_png);
    /// The samples of each entry, in the order of the channels.
    std::vector<std::array<png_byte, 4>> m_palette;
    /// Null if all the bits count.
    png_color_8p m_significant = nullptr;
};

} // namespace

std::unique_ptr<ImageFile> openPng(QIODevice& file) {
    auto image = std::make_unique<PngFile>();
    image->readHeader(file);
    return image;
}

} // namespace strideview
