#include "core/formats/npy_header.h"

#include "core/base/text.h"
#include "core/formats/array_part.h"

#include <QIODevice>
#include <QRegularExpression>
#include <QtEndian>
#include <fmt/format.h>

namespace strideview {
namespace {

QByteArray readHeaderPart(QIODevice& file, qint64 bytes) {
    QByteArray part = file.read(bytes);
    if (part.size() != bytes) {
        throw Error("the file is cut off within its header");
    }
    return part;
}

QString readHeaderText(QIODevice& file) {
    if (file.read(std::ssize(npyMagic)).toStdString() != npyMagic) {
        throw Error("this is not a .npy file, or it is cut off: NumPy's signature is missing");
    }
    const int version = static_cast<unsigned char>(readHeaderPart(file, 2)[0]);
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
class HeaderKey {
public:
    HeaderKey(const char* key, const char* valuePattern)
        : m_key(key), m_pattern(QString(R"(['"]%1['"]\s*+:\s*+)").arg(key) + valuePattern) {}

    [[nodiscard]] QString valueIn(const QString& header) const {
        const auto match = m_pattern.match(header);
        if (!match.hasMatch()) {
            throw Error(fmt::format("the header is damaged: it has no valid '{}'", m_key));
        }
        return match.captured(1);
    }

private:
    const char* m_key;
    QRegularExpression m_pattern;
};

std::vector<std::size_t> axesOf(const QString& tuple) {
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
    return axes;
}

std::optional<ElementType> typeOf(const std::string& code) {
    for (const ElementType type : allElementTypes) {
        if (code == npyCodeOf(type)) {
            return type;
        }
    }
    return std::nullopt;
}

/// A word for what is no number, and why it is refused.
std::pair<std::string, std::string> objectionTo(const std::string& code) {
    if (code == "[") {
        return {"structured",
                "the array is structured (it has named fields); save one field as an array"};
    }
    if (code.starts_with('O')) {
        return {"objects", "the array holds Python objects, not numbers; they are never unpickled"};
    }
    if (code.starts_with('U') || code.starts_with('S')) {
        return {"strings", "the array holds strings, not numbers"};
    }
    return {code,
            fmt::format("the element type '{}' is not supported; convert it with astype()", code)};
}

} // namespace

std::string npyCodeOf(ElementType type) {
    // NumPy has no bfloat16 of its own, and saves that of ml_dtypes and JAX as bare bytes.
    return fmt::format("{}{}", type == ElementType::BFloat16 ? 'V' : kindOf(type),
                       elementBytes(type));
}

ElementType NpyHeader::type() const {
    if (const auto known = typeOf(code)) {
        return *known;
    }
    throw Error(objectionTo(code).second);
}

ArrayEntry NpyHeader::entry(const std::string& name) const {
    ArrayEntry entry{name, axes};
    const std::optional<ElementType> known = typeOf(code);
    if (!known) {
        std::tie(entry.type, entry.problem) = objectionTo(code);
        entry.role = entry.type == "strings" ? ArrayRole::Description : ArrayRole::Main;
        return entry;
    }
    entry.untyped = known == ElementType::BFloat16;
    entry.type = entry.untyped ? code : nameOf(*known);
    entry.problem = problemWithAxes(axes);
    if (entry.untyped || axes.size() > 3 || !entry.problem.empty()) {
        entry.role = ArrayRole::Minor;
    }
    return entry;
}

std::size_t NpyHeader::bytes() const {
    return saturatingMultiply(elementsOf(axes), elementBytes(type()));
}

NpyHeader readNpyHeader(QIODevice& file) {
    static const HeaderKey descr("descr", R"((\[|['"][\w<>|=\[\]]{1,20}['"]))");
    static const HeaderKey order("fortran_order", "(True|False)");
    static const HeaderKey shape("shape", R"(\(((?:\s*+\d++L?\s*+,){0,64}\s*+(?:\d++L?\s*+)?)\))");
    static const QRegularExpression marks("['\"<>|=]");
    const QString text = readHeaderText(file);
    const QString descriptor = descr.valueIn(text);
    return {QString(descriptor).remove(marks).toStdString(), descriptor.contains('>'),
            order.valueIn(text) == "True", axesOf(shape.valueIn(text))};
}

ByteSource npyElements(QIODevice& file, const NpyHeader& header) {
    const ElementType type = header.type();
    const std::size_t total = header.bytes();
    if (total > 0 && header.axes.size() <= 3) {
        checkedMatrixBytes(Shape::fromAxes(header.axes), type);
    }
    if (const auto present = static_cast<std::size_t>(file.size() - file.pos()); present < total) {
        throw Error(fmt::format(
            "the file is cut off: its header promises {} {} ({}), and {} follow",
            header.axes.empty() ? "1" : fmt::to_string(fmt::join(header.axes, " × ")), nameOf(type),
            total == tooLarge ? "a size that overflows 64 bits" : counted(total, "byte"),
            grouped(present)));
    }
    return [&file, type, swap = header.bigEndian](std::span<std::byte> part) {
        readExactly(file, part);
        if (swap) {
            swapBytes(part, type);
        }
    };
}

void requireNoSurplus(const QIODevice& file, const NpyHeader& header) {
    if (static_cast<std::size_t>(file.size() - file.pos()) > header.bytes()) {
        throw Error("the archive is damaged: an array holds more than its header says");
    }
}

} // namespace strideview
