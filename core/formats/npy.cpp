#include "core/formats/npy.h"

#include "core/formats/chosen_array.h"
#include "core/formats/npy_header.h"
#include "core/formats/output_file.h"

#include <cstring>
#include <fmt/format.h>

namespace strideview {
namespace {

/// In steps, since an archive's member is inflated on the way.
void skipTo(QIODevice& file, std::size_t place, const Progress& progress) {
    constexpr qint64 stepBytes = 8 << 20;
    while (const qint64 bytes = std::min(static_cast<qint64>(place) - file.pos(), stepBytes)) {
        progress.report(file.pos(), file.size());
        if (!file.seek(file.pos() + bytes)) {
            throw Error("reading failed: " + file.errorString().toStdString());
        }
    }
}

/// Fills `target` with every `step`-th element of `elements`, from the one at the file's position.
/// Leaves the file after the last of them.
void readSpaced(QIODevice& file, const ByteSource& elements, std::size_t bytes, std::size_t step,
                std::span<std::byte> target, const Progress& progress) {
    const std::size_t batch = std::max<std::size_t>((256 << 10) / (step * bytes), 1);
    std::vector<std::byte> stored;
    while (true) {
        progress.report(file.pos(), file.size());
        const std::size_t count = std::min(batch, target.size() / bytes);
        stored.resize(((count - 1) * step + 1) * bytes);
        elements(stored);
        for (std::size_t turn = 0; turn < count; ++turn) {
            std::memcpy(&target[turn * bytes], &stored[turn * step * bytes], bytes);
        }
        target = target.subspan(count * bytes);
        if (target.empty()) {
            return;
        }
        skipTo(file, static_cast<std::size_t>(file.pos()) + (step - 1) * bytes, progress);
    }
}

} // namespace

bool startsAsNpy(QIODevice& file) {
    return file.peek(std::ssize(npyMagic)).toStdString() == npyMagic;
}

LoadedMatrix readNpy(QIODevice& file, const ReadOptions& options, const Progress& progress) {
    requireNoChoice(options.variable);
    const NpyHeader header = readNpyHeader(file);
    npyElements(file, header); // nothing is asked about a file that is cut off
    LoadedMatrix loaded =
        readNpyElements(file, header, ChosenArray({header.entry("")}, options), progress);
    if (file.read(std::ssize(npyMagic)).toStdString() == npyMagic) {
        loaded.notes.emplace_back("more arrays follow in the file; only the first is loaded");
    }
    return loaded;
}

LoadedMatrix readNpyElements(QIODevice& file, const NpyHeader& header, const ChosenArray& chosen,
                             const Progress& progress) {
    const ByteSource elements = npyElements(file, header);
    const auto start = static_cast<std::size_t>(file.pos());
    const std::size_t bytes = elementBytes(header.type());
    const PartSpacing spacing = spacingOf(chosen.part(), header.fortranOrder);
    std::size_t next = spacing.first;
    const auto source = [&](std::span<std::byte> part) {
        progress.report(file.pos(), file.size());
        skipTo(file, start + next * bytes, progress);
        next += part.size() / bytes * spacing.step;
        if (spacing.step == 1) {
            elements(part);
        } else {
            readSpaced(file, elements, bytes, spacing.step, part, progress);
        }
    };
    Assembly assembly = chosen.assembly(header.type());
    assembly.fill(header.fortranOrder ? assembly.columnMajor() : assembly.rowMajor(), source, {});
    skipTo(file, start + header.bytes(), progress);
    return chosen.withOrigin(assembly.finish());
}

void refuseRaggedNpy() {
    throw Error("a .npy file cannot hold ragged rows; CSV can hold them");
}

void writeNpy(const Matrix& matrix, OutputFile& file) {
    if (matrix.isRagged()) {
        refuseRaggedNpy();
    }
    const std::vector<std::size_t> axes = matrix.shape().axes();
    std::string dictionary =
        fmt::format("{{'descr': '{}{}', 'fortran_order': False, 'shape': ({}{}), }}",
                    elementBytes(matrix.type()) == 1 ? '|' : '<', npyCodeOf(matrix.type()),
                    fmt::join(axes, ", "), axes.size() == 1 ? "," : "");
    // The data starts on a multiple of 64 bytes, after spaces and a line feed.
    constexpr std::size_t prefixBytes = 10;
    dictionary.resize(roundUp(prefixBytes + dictionary.size() + 1, 64) - prefixBytes, ' ');
    dictionary.back() = '\n';
    std::string header(npyMagic);
    header += {1, 0, static_cast<char>(dictionary.size() % 256),
               static_cast<char>(dictionary.size() / 256)};
    header += dictionary;
    file.write(std::as_bytes(std::span(header)));
    file.write(matrix.bytes());
}

} // namespace strideview
