#include "core/formats/npy.h"

#include "core/formats/npy_header.h"
#include "core/formats/output_file.h"

#include <fmt/format.h>

namespace strideview {

bool startsAsNpy(QIODevice& file) {
    return file.peek(std::ssize(npyMagic)).toStdString() == npyMagic;
}

Matrix readNpy(QIODevice& file, const Progress& progress) {
    return readNpyArray(file, 0, progress).matrix;
}

LoadedMatrix readNpyArray(QIODevice& file, std::size_t sliceAxis, const Progress& progress) {
    const NpyHeader header = readNpyHeader(file);
    const ByteSource elements = npyElements(file, header);
    Assembly assembly(Shape::fromAxes(header.axes), header.type(), sliceAxis);
    assembly.fill(header.fortranOrder ? assembly.columnMajor() : assembly.rowMajor(), elements,
                  progress);
    if (file.read(std::ssize(npyMagic)).toStdString() == npyMagic) {
        return assembly.finish({"more arrays follow in the file; only the first is loaded"});
    }
    return assembly.finish();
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
