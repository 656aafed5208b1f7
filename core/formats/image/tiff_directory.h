#pragma once

#include <memory>
#include <string>
#include <tiffio.h>
#include <vector>

class QFile;

namespace strideview {

/// An open TIFF file at one of its directories, which holds the tags of a page. It turns libtiff's
/// complaints into Errors. A piece is a tile or a strip.
class TiffDirectory {
public:
    explicit TiffDirectory(const QFile& file);
    TiffDirectory(const TiffDirectory&) = delete;
    TiffDirectory& operator=(const TiffDirectory&) = delete;

    [[nodiscard]] TIFF* tiff() const { return m_tiff.get(); }

    template <class T>
    [[nodiscard]] T field(std::uint32_t tag) const {
        T value{};
        TIFFGetFieldDefaulted(tiff(), tag, &value);
        return value;
    }

    /// Throws an Error that names the page unless `fine` holds and no pixels were made up.
    void require(bool fine) const;

    /// False if this one is the last.
    bool nextDirectory();
    /// Where in the file those that hang below this one are.
    [[nodiscard]] std::vector<std::uint64_t> subdirectories() const;

    /// A sparse file gives a piece of zeros neither a place nor a size.
    [[nodiscard]] bool isEmpty(std::uint32_t piece) const;
    /// How many pieces are empty. Throws an Error unless the others are in the file.
    std::size_t checkedEmptyPieces();
    /// Whether the pixels are in uncompressed strips that follow each other.
    [[nodiscard]] bool isPacked() const;

    /// The page in hand, counted from 0.
    std::size_t currentPage = 0;
    /// Pixels are being read.
    bool decoding = false;

private:
    static int keepError(TIFF* tiff, void* self, const char* module, const char* format,
                         va_list arguments);
    static int keepWarning(TIFF* tiff, void* self, const char* module, const char* format,
                           va_list arguments);

    std::size_t m_fileBytes;
    /// libtiff's latest.
    std::string m_error;
    bool m_madeUp = false;
    bool m_shortLists = false;
    std::unique_ptr<TIFF, decltype(&TIFFClose)> m_tiff{nullptr, TIFFClose};
};

} // namespace strideview
