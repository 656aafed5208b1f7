#include "core/formats/safetensors.h"

#include "core/base/text.h"
#include "core/formats/chosen_array.h"
#include "core/matrix/element.h"

#include <QIODevice>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QtEndian>
#include <algorithm>
#include <cmath>
#include <fmt/core.h>
#include <map>

namespace strideview {
namespace {

/// Enough for over 100,000 tensors. Parsed, it takes several times as much.
constexpr std::size_t longestTensorHeader = std::size_t{16} << 20;

struct TensorType {
    ElementType type;
    /// Of an 8-bit floating-point type, whose values float16 holds exactly; 0 for any other.
    int fractionBits = 0;

    [[nodiscard]] std::size_t storedBytes() const {
        return fractionBits > 0 ? 1 : elementBytes(type);
    }
};

struct Tensor {
    ArrayEntry entry;
    TensorType type{};
    /// Counted from the end of the header.
    std::size_t start = 0;
    std::size_t end = 0;
};

std::optional<TensorType> tensorTypeOf(const std::string& code) {
    using enum ElementType;
    static const std::map<std::string, TensorType> types{
        {"BOOL", {Bool}},         {"I8", {Int8}},       {"U8", {UInt8}},
        {"I16", {Int16}},         {"U16", {UInt16}},    {"I32", {Int32}},
        {"U32", {UInt32}},        {"I64", {Int64}},     {"U64", {UInt64}},
        {"F16", {Float16}},       {"BF16", {BFloat16}}, {"F32", {Float32}},
        {"F64", {Float64}},       {"C64", {Complex64}}, {"F8_E4M3", {Float16, 3}},
        {"F8_E5M2", {Float16, 2}}};
    return types.contains(code) ? std::optional(types.at(code)) : std::nullopt;
}

/// Nothing unless it is a list of up to 64 whole numbers, none negative.
std::optional<std::vector<std::size_t>> sizesIn(const QJsonValue& list) {
    const QJsonArray values = list.toArray();
    if (!list.isArray() || values.size() > 64) {
        return std::nullopt;
    }
    std::vector<std::size_t> sizes;
    for (const auto& value : values) {
        if (value.toInteger(-1) < 0) {
            return std::nullopt;
        }
        sizes.push_back(static_cast<std::size_t>(value.toInteger()));
    }
    return sizes;
}

Tensor tensorOf(const std::string& name, const QJsonObject& facts) {
    const auto axes = sizesIn(facts["shape"]);
    const auto offsets = sizesIn(facts["data_offsets"]);
    if (!axes || !offsets || offsets->size() != 2 || offsets->front() > offsets->back()) {
        throw Error(fmt::format("the header is damaged: '{}' has no valid shape and offsets",
                                printable(name)));
    }
    const std::string code = facts["dtype"].toString().toStdString();
    Tensor tensor{{name, *axes, printable(code), problemWithAxes(*axes)},
                  {},
                  offsets->front(),
                  offsets->back()};
    ArrayEntry& entry = tensor.entry;
    if (const std::optional<TensorType> type = tensorTypeOf(code)) {
        tensor.type = *type;
        entry.type = type->fractionBits > 0 ? code : nameOf(type->type);
        if (saturatingMultiply(elementsOf(*axes), type->storedBytes()) !=
            tensor.end - tensor.start) {
            throw Error(fmt::format("the header is damaged: '{}' is {} {}, and is given {}",
                                    printable(name), entry.shapeText(), entry.type,
                                    counted(tensor.end - tensor.start, "byte")));
        }
    } else {
        entry.problem = fmt::format("the element type '{}' is not supported; convert it to float32",
                                    entry.type);
    }
    entry.role = entry.problem.empty() ? ArrayRole::Main : ArrayRole::Minor;
    return tensor;
}

QJsonObject readTensorHeader(QIODevice& file) {
    std::array<std::byte, 8> stored{};
    readExactly(file, stored);
    const auto length = qFromLittleEndian<quint64>(stored.data());
    if (length > static_cast<quint64>(file.size() - file.pos())) {
        throw Error("this is not a safetensors file, or it is cut off within its header");
    }
    if (length > longestTensorHeader) {
        throw Error(fmt::format("the header is too large: it takes {}, and the limit is {}",
                                byteSize(length), byteSize(longestTensorHeader)));
    }
    const QJsonDocument header = QJsonDocument::fromJson(file.read(static_cast<qint64>(length)));
    if (!header.isObject()) {
        throw Error("the header is damaged: it is not a JSON object");
    }
    return header.object();
}

/// In the order of the file, which is left at the first of their bytes.
std::vector<Tensor> tensorsIn(QIODevice& file) {
    const QJsonObject header = readTensorHeader(file);
    std::vector<Tensor> tensors;
    for (auto member = header.begin(); member != header.end(); ++member) {
        if (member.key() != "__metadata__") {
            tensors.push_back(tensorOf(member.key().toStdString(), member.value().toObject()));
        }
    }
    std::ranges::sort(tensors, {},
                      [](const Tensor& t) { return std::tie(t.start, t.end, t.entry.name); });
    std::size_t end = 0;
    for (const Tensor& tensor : tensors) {
        if (tensor.start < std::exchange(end, tensor.end)) {
            throw Error(fmt::format("the header is damaged: '{}' overlaps the tensor before it",
                                    printable(tensor.entry.name)));
        }
    }
    if (const auto present = static_cast<std::size_t>(file.size() - file.pos()); present < end) {
        throw Error(fmt::format("the file is cut off: its header promises {}, and {} follow",
                                counted(end, "byte"), grouped(present)));
    }
    return tensors;
}

/// E5M2 is the upper byte of a float16. E4M3 has no infinities, and one NaN of each sign.
std::array<std::byte, 2> widenedFloat8(unsigned bits, int fractionBits) {
    if (fractionBits == 2) {
        return {std::byte{}, static_cast<std::byte>(bits)};
    }
    const int exponent = static_cast<int>(bits >> 3 & 15);
    const double size = (bits & 127) == 127 ? NAN
                                            : std::ldexp((bits & 7) + (exponent > 0 ? 8 : 0),
                                                         std::max(exponent, 1) - 10);
    const Element half = Element::from({bits < 128 ? size : -size}, ElementType::Float16).value();
    return {half.bytes()[0], half.bytes()[1]};
}

/// Gives float16 for each byte of the file.
ByteSource float8Elements(QIODevice& file, int fractionBits) {
    std::array<std::array<std::byte, 2>, 256> widened{};
    for (unsigned bits = 0; bits < widened.size(); ++bits) {
        widened.at(bits) = widenedFloat8(bits, fractionBits);
    }
    return [&file, widened](std::span<std::byte> part) {
        readExactly(file, part.first(part.size() / 2));
        for (std::size_t element = part.size() / 2; element-- > 0;) { // in place, so from the end
            std::ranges::copy(widened[std::to_integer<std::size_t>(part[element])],
                              &part[2 * element]);
        }
    };
}

} // namespace

bool startsAsSafetensors(QIODevice& file) {
    return file.peek(10).mid(4).toStdString() == std::string_view("\0\0\0\0{\"", 6);
}

LoadedMatrix readSafetensors(QIODevice& file, const ReadOptions& options,
                             const Progress& progress) {
    const std::vector<Tensor> tensors = tensorsIn(file);
    std::vector<ArrayEntry> arrays(tensors.size());
    std::ranges::transform(tensors, arrays.begin(), &Tensor::entry);
    const ChosenArray chosen(std::move(arrays), options);
    const Tensor& tensor = tensors[chosen.number()];
    Assembly assembly = chosen.assembly(tensor.type.type);
    file.seek(file.pos() +
              static_cast<qint64>(tensor.start + spacingOf(chosen.part(), false).first *
                                                     tensor.type.storedBytes()));
    ByteSource elements = [&](std::span<std::byte> part) { readExactly(file, part); };
    std::vector<std::string> notes;
    if (tensor.type.fractionBits > 0) {
        elements = float8Elements(file, tensor.type.fractionBits);
        notes.push_back(tensor.entry.type +
                        " is loaded as float16, which holds each value exactly");
    }
    assembly.fill(assembly.rowMajor(), elements, progress);
    return chosen.withOrigin(assembly.finish(std::move(notes)));
}

} // namespace strideview
