#pragma once

#include "core/base/progress.h"
#include "core/matrix/element_type.h"

#include <memory>
#include <string>
#include <vector>

class QFile;
class QIODevice;

namespace strideview {

struct PageForm {
    std::size_t rows = 0;
    std::size_t columns = 0;
    std::size_t channels = 1;
    ElementType type = ElementType::UInt8;

    bool operator==(const PageForm&) const = default;
};

/// Pixels of one row, inside the page, in this machine's byte order.
struct PixelRun {
    const std::byte* samples = nullptr;
    std::size_t row = 0;
    std::size_t pixels = 0;
    /// Samples in each of these pixels.
    std::size_t channels = 1;
    std::size_t firstColumn = 0;
    std::size_t firstChannel = 0;
    /// Above 1 in the passes of an interlaced image.
    std::size_t columnStep = 1;
};

/// May throw, to stop the reading.
using PixelSink = std::function<void(const PixelRun&)>;

/// An image whose headers have been read. Its file must outlive it.
class ImageFile {
public:
    ImageFile() = default;
    ImageFile(const ImageFile&) = delete;
    ImageFile& operator=(const ImageFile&) = delete;
    virtual ~ImageFile() = default;

    /// Gives each sample of the page once. Pages are read in order, and none twice. `progress` is
    /// for work that gives no pixels yet.
    virtual void read(std::size_t page, const PixelSink& sink, const Progress& progress) = 0;

    /// At least one.
    std::vector<PageForm> pages;
    std::vector<std::string> notes;
    /// False if three or four channels are not red, green, blue and alpha, as in CMYK.
    bool rgb = true;
};

/// Of an animation, it gives only the image that a still viewer shows.
std::unique_ptr<ImageFile> openPng(QIODevice& file);
/// A page for each frame, or the one page of a still image.
std::unique_ptr<ImageFile> openPngFrames(QIODevice& file, const Progress& progress);
std::unique_ptr<ImageFile> openJpeg(QFile& file);
/// PGM and PPM, binary or plain.
std::unique_ptr<ImageFile> openPnm(QIODevice& file);
std::unique_ptr<ImageFile> openTiff(QFile& file, const Progress& progress);

} // namespace strideview
