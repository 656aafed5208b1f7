#include "core/formats/image/tiff_directory.h"

#include "core/base/error.h"
#include "core/base/host_memory.h"
#include "core/base/sizes.h"

#include <QFile>
#include <array>
#include <fmt/core.h>

namespace strideview {

TiffDirectory::TiffDirectory(const QFile& file)
    : m_fileBytes(static_cast<std::size_t>(file.size())) {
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

int TiffDirectory::keepError(TIFF* /*tiff*/, void* self, const char* /*module*/, const char* format,
                             va_list arguments) {
    std::array<char, 200> text{};
    std::vsnprintf(text.data(), text.size(), format, arguments);
    static_cast<TiffDirectory*>(self)->m_error = text.data();
    return 1;
}

/// libtiff only warns where it has made up pixels of JPEG, or the places of pieces.
int TiffDirectory::keepWarning(TIFF* tiff, void* self, const char* module, const char* format,
                               va_list arguments) {
    auto* directory = static_cast<TiffDirectory*>(self);
    const std::string_view source = module != nullptr ? module : "";
    directory->m_shortLists |= source == "TIFFFetchStripThing";
    if (directory->decoding && source == "JPEGLib") {
        directory->m_madeUp = true;
        keepError(tiff, self, module, format, arguments);
    }
    return 1;
}

void TiffDirectory::require(bool fine) const {
    if (!fine || m_madeUp) {
        throw Error(fmt::format("page {}: the TIFF image is damaged or cut off{}{}",
                                currentPage + 1, m_error.empty() ? "" : ": ", m_error));
    }
}

bool TiffDirectory::nextDirectory() {
    if (TIFFLastDirectory(tiff()) != 0) {
        return false;
    }
    require(TIFFReadDirectory(tiff()) == 1);
    return true;
}

std::vector<std::uint64_t> TiffDirectory::subdirectories() const {
    std::uint16_t count = 0;
    const std::uint64_t* offsets = nullptr;
    TIFFGetField(tiff(), TIFFTAG_SUBIFD, &count, &offsets);
    return {offsets, offsets + count};
}

bool TiffDirectory::isEmpty(std::uint32_t piece) const {
    return TIFFGetStrileByteCount(tiff(), piece) == 0 && TIFFGetStrileOffset(tiff(), piece) == 0;
}

std::size_t TiffDirectory::checkedEmptyPieces() {
    const std::uint32_t pieces =
        TIFFIsTiled(tiff()) != 0 ? TIFFNumberOfTiles(tiff()) : TIFFNumberOfStrips(tiff());
    std::size_t empty = 0;
    for (std::uint32_t piece = 0; piece < pieces; ++piece) {
        const std::size_t bytes = TIFFGetStrileByteCount(tiff(), piece);
        if (isEmpty(piece) && !m_shortLists && pieces < m_fileBytes) {
            ++empty;
        } else if (bytes == 0 ||
                   saturatingAdd(TIFFGetStrileOffset(tiff(), piece), bytes) > m_fileBytes) {
            m_error = "its header promises pixels that the file does not hold";
            require(false);
        }
    }
    return empty;
}

bool TiffDirectory::isPacked() const {
    bool packed = TIFFIsTiled(tiff()) == 0 && !isEmpty(0) &&
                  field<std::uint16_t>(TIFFTAG_COMPRESSION) == COMPRESSION_NONE;
    for (std::uint32_t strip = 1; packed && strip < TIFFNumberOfStrips(tiff()); ++strip) {
        packed = TIFFGetStrileOffset(tiff(), strip) ==
                 TIFFGetStrileOffset(tiff(), strip - 1) + TIFFGetStrileByteCount(tiff(), strip - 1);
    }
    return packed;
}

} // namespace strideview
