#include "core/formats/image/tiff_stack.h"

#include "core/base/text.h"
#include "core/formats/array_part.h"
#include "core/formats/assembly.h"

#include <QIODevice>
#include <QRegularExpression>
#include <fmt/core.h>

namespace strideview {
namespace {

std::size_t samplesOf(const PageForm& form) {
    return std::max<std::size_t>(elementsOf({form.rows, form.columns, form.channels}), 1);
}

class PackedStack : public ImageFile {
public:
    PackedStack(QIODevice& file, const PackedPages& packed) : m_file(file), m_packed(packed) {
        const auto fileBytes = static_cast<std::size_t>(file.size());
        const std::size_t present = (fileBytes - std::min(packed.offset, fileBytes)) /
                                    elementBytes(packed.form.type) / samplesOf(packed.form);
        if (present < packed.count) {
            throw Error(
                fmt::format("the file is cut off: its description promises {}, and it holds {}",
                            counted(packed.count, "image"), grouped(present)));
        }
        requireHostBytes(packed.count * sizeof(PageForm), "the list of the TIFF image's pages");
        pages.assign(packed.count, packed.form);
    }

    void read(std::size_t page, const PixelSink& sink, const Progress& /*progress*/) override {
        const PageForm& form = m_packed.form;
        const std::size_t bytes = elementBytes(form.type);
        const std::size_t start = m_packed.offset + page * samplesOf(form) * bytes;
        m_file.seek(static_cast<qint64>(start));
        PixelRun run{.pixels = form.columns, .channels = m_packed.planar ? 1 : form.channels};
        std::vector<std::byte> row(run.pixels * run.channels * bytes);
        run.samples = row.data();
        for (; run.firstChannel < form.channels; run.firstChannel += run.channels) {
            for (run.row = 0; run.row < form.rows; ++run.row) {
                readExactly(m_file, row);
                if (m_packed.swapped) {
                    swapBytes(row, form.type);
                }
                sink(run);
            }
        }
    }

private:
    QIODevice& m_file;
    PackedPages m_packed;
};

} // namespace

std::size_t pagesPromisedBy(const char* description, const PageForm& form) {
    static const QRegularExpression imageJ(R"(\AImageJ=.*\nimages=(\d+))");
    static const QRegularExpression tifffile(
        R"(\A\{"shape": \[([\d, ]{1,200})\].*"truncated": true)");
    const QString text = description;
    if (const QRegularExpressionMatch match = tifffile.match(text); match.hasMatch()) {
        std::size_t samples = 1;
        for (const QString& length : match.captured(1).split(',')) {
            samples = saturatingMultiply(samples, length.toULongLong());
        }
        return samples / samplesOf(form);
    }
    return imageJ.match(text).captured(1).toULongLong();
}

std::unique_ptr<ImageFile> openPackedPages(QIODevice& file, const PackedPages& packed) {
    return std::make_unique<PackedStack>(file, packed);
}

} // namespace strideview
