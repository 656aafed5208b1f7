#include "core/formats/raw.h"

#include "core/base/text.h"
#include "core/formats/assembly.h"

#include <QIODevice>
#include <algorithm>
#include <fmt/core.h>

namespace strideview {

RawExtent rawExtentOf(const RawFormat& format, std::size_t fileBytes) {
    const std::size_t rowBytes = checkedMatrixBytes(Shape::vector(format.width), format.type);
    const std::size_t pitch = format.pitchBytes != 0 ? format.pitchBytes : rowBytes;
    if (pitch < rowBytes) {
        throw Error(fmt::format("the pitch is in bytes, and {} is less than one row: {} {} take {}",
                                grouped(pitch), grouped(format.width), nameOf(format.type),
                                counted(rowBytes, "byte")));
    }
    if (format.offsetBytes >= fileBytes) {
        throw Error(fmt::format("the offset {} leaves nothing of the file's {}",
                                grouped(format.offsetBytes), counted(fileBytes, "byte")));
    }
    const std::size_t present = fileBytes - format.offsetBytes;
    const std::size_t rowsPresent = present < rowBytes ? 0 : (present - rowBytes) / pitch + 1;
    const std::size_t height =
        format.height != 0
            ? format.height
            : std::max<std::size_t>(rowsPresent / std::max<std::size_t>(format.slices, 1), 1);
    const Shape shape = format.slices == 1 ? Shape::matrix(height, format.width)
                                           : Shape::stack(format.slices, height, format.width);
    checkedMatrixBytes(shape, format.type);
    if (shape.totalRows() > rowsPresent) {
        const std::size_t needed =
            saturatingAdd(saturatingMultiply(shape.totalRows() - 1, pitch), rowBytes);
        throw Error(fmt::format(
            "the file is too short: {} at a pitch of {} needs {}, and {} follow the offset",
            describe(shape, format.type), grouped(pitch), counted(needed, "byte"),
            grouped(present)));
    }
    return {shape, pitch,
            present - std::min(present, saturatingMultiply(shape.totalRows(), pitch))};
}

LoadedMatrix readRaw(QIODevice& file, const RawFormat& format, std::size_t sliceAxis,
                     const Progress& progress) {
    const RawExtent extent = rawExtentOf(format, static_cast<std::size_t>(file.size()));
    Assembly assembly(extent.shape, format.type, sliceAxis);
    // Packed rows are one long run.
    const std::size_t rowBytes = format.width * elementBytes(format.type);
    const std::size_t runBytes = extent.pitchBytes == rowBytes ? tooLarge : rowBytes;
    std::size_t done = 0;
    const auto source = [&](std::span<std::byte> part) {
        for (std::span<std::byte> rest = part; !rest.empty();) {
            const std::size_t within = done % runBytes;
            const std::size_t bytes = std::min(rest.size(), runBytes - within);
            const std::size_t place =
                format.offsetBytes + within + done / runBytes * extent.pitchBytes;
            // Unlike a seek, this keeps what is buffered.
            file.skip(static_cast<qint64>(place) - file.pos());
            readExactly(file, rest.first(bytes));
            rest = rest.subspan(bytes);
            done += bytes;
        }
        if (format.bigEndian) {
            swapBytes(part, format.type);
        }
    };
    file.seek(0);
    assembly.fill(assembly.rowMajor(), source, progress);
    if (extent.unusedBytes > 0) {
        return assembly.finish(
            {fmt::format("left out {} after the last row", counted(extent.unusedBytes, "byte"))});
    }
    return assembly.finish();
}

} // namespace strideview
