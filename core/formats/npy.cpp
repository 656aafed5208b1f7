#include "core/formats/npy.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/formats/output_file.h"

#include <QRegularExpression>
#include <QtEndian>
#include <algorithm>
#include <cstring>
#include <fmt/format.h>

namespace strideview {
namespace {

constexpr std::string_view magic = "\x93NUMPY";

struct Header {
    ElementType type;
    bool bigEndian;
    bool fortranOrder;
    Shape shape;
};

QByteArray readHeaderPart(QIODevice& file, qint64 bytes) {
    QByteArray part = file.read(bytes);
    if (part.size() != bytes) {
        throw Error("the file is cut off within its header");
    }
    return part;
}

QString readHeaderText(QIODevice& file) {
    if (!startsAsNpy(file)) {
        throw Error("this is not a .npy file, or it is cut off: NumPy's signature is missing");
    }
    const int version = static_cast<unsigned char>(readHeaderPart(file, 8)[6]);
    if (version < 1 || version > 3) {
        throw Error(fmt::format(".npy version {} is not known; versions 1 to 3 are", version));
    }
    const qint64 length = version == 1 ? qFromLittleEndian<quint16>(readHeaderPart(file, 2).data())
                                       : qFromLittleEndian<quint32>(readHeaderPart(file, 4).data());
    if (length > 1 << 20) {
        throw Error("the header is damaged: it claims to be over 1 MiB long");
    }
    return QString::fromUtf8(readHeaderPart(file, length));
}

/// The header is a Python dictionary with three known keys.
QString entry(const QString& header, const QString& key, const QString& valuePattern) {
    const auto match =
        QRegularExpression("['\"]" + key + "['\"]\\s*:\\s*" + valuePattern).match(header);
    if (!match.hasMatch()) {
        throw Error(fmt::format("the header is damaged: it has no valid '{}'", key.toStdString()));
    }
    return match.captured(1);
}

std::string codeOf(ElementType type) {
    return fmt::format("{}{}", kindOf(type), elementBytes(type));
}

ElementType typeOf(QString descriptor) {
    const std::string code = descriptor.remove(QRegularExpression("['\"<>|=]")).toStdString();
    for (const ElementType type : allElementTypes) {
        if (code == codeOf(type)) {
            return type;
        }
    }
    if (code == "[") {
        throw Error("the array is structured (it has named fields); save one field as an array");
    }
    if (code.starts_with('O')) {
        throw Error("the array holds Python objects, not numbers; they are never unpickled");
    }
    if (code.starts_with('U') || code.starts_with('S')) {
        throw Error("the array holds strings, not numbers");
    }
    throw Error(
        fmt::format("the element type '{}' is not supported; convert it with astype()", code));
}

Shape shapeOf(const QString& tuple) {
    std::vector<std::size_t> axes;
    for (QString axis : tuple.split(',')) {
        axis = axis.remove('L').trimmed(); // Python 2 marked long integers
        if (axis.isEmpty()) {
            continue;
        }
        bool fits = false;
        axes.push_back(axis.toULongLong(&fits));
        if (!fits) {
            throw Error(fmt::format("the shape is too large: the axis length {} overflows 64 bits",
                                    axis.left(40).toStdString()));
        }
    }
    return Shape::fromAxes(axes);
}

Header readHeader(QIODevice& file) {
    const QString text = readHeaderText(file);
    const QString descriptor = entry(text, "descr", R"((\[|['"][\w<>|=\[\]]{1,20}['"]))");
    return {typeOf(descriptor), descriptor.contains('>'),
            entry(text, "fortran_order", "(True|False)") == "True",
            shapeOf(entry(text, "shape", R"(\(((?:\s*\d+L?\s*,)*\s*(?:\d+L?\s*)?)\))"))};
}

void swapBytes(std::span<std::byte> bytes, ElementType type) {
    const std::size_t word = elementBytes(type) / (isComplex(type) ? 2 : 1);
    for (std::size_t offset = 0; offset < bytes.size(); offset += word) {
        std::ranges::reverse(bytes.subspan(offset, word));
    }
}

/// In Fortran order the first axis varies fastest.
void placeFortran(std::span<const std::byte> part, std::size_t firstElement, Matrix& matrix) {
    const Shape& shape = matrix.shape();
    const Shape reversed = Shape::stack(shape.columns, shape.rows, shape.slices);
    const std::size_t bytes = elementBytes(matrix.type());
    for (std::size_t index = 0; index < part.size() / bytes; ++index) {
        const CellIndex stored = reversed.cellAt(firstElement + index);
        const std::size_t element = shape.elementAt({stored.column, stored.row, stored.slice});
        std::memcpy(&matrix.bytes()[element * bytes], &part[index * bytes], bytes);
    }
}

} // namespace

bool startsAsNpy(QIODevice& file) {
    return file.peek(std::ssize(magic)).toStdString() == magic;
}

Matrix readNpy(QIODevice& file, const Progress& progress) {
    const Header header = readHeader(file);
    const std::size_t total = checkedMatrixBytes(header.shape, header.type);
    if (const auto present = static_cast<std::size_t>(file.size() - file.pos()); present < total) {
        throw Error(fmt::format("the file is cut off: its header promises {} ({} bytes), and {} "
                                "follow",
                                describe(header.shape, header.type), grouped(total),
                                grouped(present)));
    }

    Matrix matrix(header.shape, header.type);
    constexpr std::size_t partBytes = std::size_t{8} << 20;
    std::vector<std::byte> staging(header.fortranOrder ? std::min(partBytes, total) : 0);
    for (std::size_t done = 0; done < total; done += partBytes) {
        progress.report(done, total);
        const std::span<std::byte> part =
            (header.fortranOrder ? std::span(staging) : matrix.bytes().subspan(done))
                .first(std::min(partBytes, total - done));
        if (file.read(reinterpret_cast<char*>(part.data()), std::ssize(part)) != std::ssize(part)) {
            throw Error("reading failed: " + file.errorString().toStdString());
        }
        if (header.bigEndian) {
            swapBytes(part, header.type);
        }
        if (header.fortranOrder) {
            placeFortran(part, done / elementBytes(header.type), matrix);
        }
    }
    return matrix;
}

void writeNpy(const Matrix& matrix, OutputFile& file) {
    const std::vector<std::size_t> axes = matrix.shape().axes();
    std::string dictionary =
        fmt::format("{{'descr': '{}{}', 'fortran_order': False, 'shape': ({}{}), }}",
                    elementBytes(matrix.type()) == 1 ? '|' : '<', codeOf(matrix.type()),
                    fmt::join(axes, ", "), axes.size() == 1 ? "," : "");
    // The data starts on a multiple of 64 bytes, after spaces and a line feed.
    constexpr std::size_t prefixBytes = 10;
    dictionary.resize(roundUp(prefixBytes + dictionary.size() + 1, 64) - prefixBytes, ' ');
    dictionary.back() = '\n';
    std::string header(magic);
    header += {1, 0, static_cast<char>(dictionary.size() % 256),
               static_cast<char>(dictionary.size() / 256)};
    header += dictionary;
    file.write(std::as_bytes(std::span(header)));
    file.write(matrix.bytes());
}

} // namespace strideview
