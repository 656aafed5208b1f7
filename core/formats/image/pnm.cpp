// Qt and most image libraries scale these values to the full range of their type.

#include "core/base/text.h"
#include "core/formats/assembly.h"
#include "core/formats/image/image_file.h"

#include <QIODevice>
#include <algorithm>
#include <cstring>
#include <fmt/core.h>

namespace strideview {
namespace {

class PnmFile : public ImageFile {
public:
    explicit PnmFile(QIODevice& file) : m_file(file) {
        const QByteArray magic = file.read(2);
        if (magic != "P2" && magic != "P3" && magic != "P5" && magic != "P6") {
            throw Error("this is not a PGM or PPM image: it does not start with P2, P3, P5 or P6");
        }
        m_plain = magic < "P5";
        PageForm form{.channels = magic == "P3" || magic == "P6" ? 3U : 1U};
        form.columns = number("the width", maxAxisLength);
        form.rows = number("the height", maxAxisLength);
        m_largest = number("the largest value", 65535);
        form.type = m_largest > 255 ? ElementType::UInt16 : ElementType::UInt8;
        const Shape shape = Shape::matrix(form.rows, form.columns);
        const std::size_t bytes = checkedMatrixBytes(shape, form.type) * form.channels;
        const std::size_t least = m_plain ? shape.elements() * form.channels * 2 - 1 : bytes;
        const auto present = static_cast<std::size_t>(file.size() - file.pos());
        if (present < least) {
            throw Error(fmt::format("the file is cut off: its header promises {} pixels ({}{}), "
                                    "and {} follow",
                                    shape.text(), m_plain ? "at least " : "",
                                    counted(least, "byte"), grouped(present)));
        }
        // A header written in text mode on Windows; the line feed would shift every pixel.
        if (!m_plain && m_last == '\r' && present == bytes + 1 && file.peek(1) == "\n") {
            file.skip(1);
        }
        pages = {form};
    }

    void read(std::size_t /*page*/, const PixelSink& sink, const Progress& /*progress*/) override {
        constexpr std::size_t longestRun = 65536;
        const PageForm& form = pages[0];
        std::vector<std::byte> samples;
        for (std::size_t row = 0; row < form.rows; ++row) {
            for (std::size_t column = 0; column < form.columns; column += longestRun) {
                const std::size_t pixels = std::min(longestRun, form.columns - column);
                samples.resize(pixels * form.channels * elementBytes(form.type));
                readSamples(samples);
                sink({samples.data(), row, pixels, form.channels, column});
            }
        }
        if (skipBlanks()) {
            notes.emplace_back("more follows the last pixel, and is left out");
        }
    }

private:
    static bool isBlank(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

    /// A comment counts as the line end that closes it.
    bool advance() {
        bool more = m_file.getChar(&m_last);
        if (more && m_last == '#') {
            while (more && m_last != '\n' && m_last != '\r') {
                more = m_file.getChar(&m_last);
            }
        }
        return more;
    }

    /// Whether something else follows.
    bool skipBlanks() {
        while (advance()) {
            if (!isBlank(m_last)) {
                return true;
            }
        }
        return false;
    }

    /// Also takes the one blank after it.
    std::size_t number(const char* what, std::size_t most) {
        if (!skipBlanks()) {
            throw Error(fmt::format("the file is cut off where {} should be", what));
        }
        std::size_t value = 0;
        do {
            value = value * 10 + static_cast<unsigned char>(m_last - '0');
            if (m_last < '0' || m_last > '9' || value > most) {
                throw Error(fmt::format("byte {}: {} must be a whole number of at most {}",
                                        grouped(static_cast<std::size_t>(m_file.pos())), what,
                                        grouped(most)));
            }
        } while (advance() && !isBlank(m_last));
        return value;
    }

    void readSamples(std::span<std::byte> samples) {
        const ElementType type = pages[0].type;
        if (!m_plain) {
            readExactly(m_file, samples);
            swapBytes(samples, type);
            return;
        }
        const std::size_t bytes = elementBytes(type);
        for (std::size_t offset = 0; offset < samples.size(); offset += bytes) {
            const std::size_t value = number("a pixel's value", m_largest);
            std::memcpy(&samples[offset], &value, bytes); // the low bytes come first
        }
    }

    QIODevice& m_file;
    bool m_plain = false;
    std::size_t m_largest = 0;
    char m_last = 0;
};

} // namespace

std::unique_ptr<ImageFile> openPnm(QIODevice& file) {
    return std::make_unique<PnmFile>(file);
}

} // namespace strideview
