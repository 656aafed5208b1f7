#include "core/formats/mat/matio_reader.h"

#include "core/formats/assembly.h"
#include "core/formats/expansion.h"
#include "core/formats/mat/hdf5_strings.h"
#include "core/formats/mat/reader_process.h"
#include "core/formats/sparse_entries.h"
#include "core/matrix/scalars.h"

#include <algorithm>
#include <cstring>
#include <fmt/core.h>
#include <map>
#include <matio.h>

namespace strideview {
namespace {

constexpr std::size_t mebibyte = 1 << 20;
/// What the libraries may take beside the data.
constexpr std::size_t spareBytes = 256 * mebibyte;
constexpr std::size_t spareSeconds = 5;

// Little is freed here: the process ends with the job.

/// Whether libmatio has logged an error. It often carries on after one.
bool complained = false;

void require(bool fine) {
    if (!fine || complained) {
        throw Error("the MATLAB file is damaged or cut off");
    }
}

std::optional<ElementType> typeOf(matio_types stored) {
    using enum ElementType;
    static const std::map<matio_types, ElementType> types{
        {MAT_T_INT8, Int8},     {MAT_T_UINT8, UInt8},   {MAT_T_INT16, Int16},
        {MAT_T_UINT16, UInt16}, {MAT_T_INT32, Int32},   {MAT_T_UINT32, UInt32},
        {MAT_T_INT64, Int64},   {MAT_T_UINT64, UInt64}, {MAT_T_SINGLE, Float32},
        {MAT_T_DOUBLE, Float64}};
    return types.contains(stored) ? std::optional(types.at(stored)) : std::nullopt;
}

/// Of one part, if it is complex.
std::optional<ElementType> typeOf(matio_classes kind) {
    using enum ElementType;
    // From MAT_C_SPARSE on.
    constexpr std::array types{Float64, Float64, Float32, Int8,  UInt8, Int16,
                               UInt16,  Int32,   UInt32,  Int64, UInt64};
    return kind >= MAT_C_SPARSE && kind <= MAT_C_UINT64
               ? std::optional(types.at(kind - MAT_C_SPARSE))
               : std::nullopt;
}

/// A word for what is no number, and why it is refused.
std::pair<const char*, const char*> objectionTo(matio_classes kind) {
    switch (kind) {
    case MAT_C_CELL:
        return {"cell", "it is a cell array, not numbers; save one cell as a variable"};
    case MAT_C_STRUCT:
        return {"struct", "it is a struct, not numbers; save its fields with save -struct"};
    case MAT_C_CHAR:
        return {"char", "it is a string (char), not numbers"};
    default:
        return {"object", "it is a MATLAB object, such as a string or a table, not numbers"};
    }
}

MatVariable variableOf(const matvar_t& found, std::size_t position) {
    MatVariable variable{{.name = found.name != nullptr ? found.name : "?"},
                         ElementType::Float64,
                         found.class_type == MAT_C_SPARSE,
                         position};
    ArrayEntry& entry = variable.entry;
    if (found.dims != nullptr) {
        entry.axes.assign(found.dims, found.dims + found.rank);
    }
    const std::optional<ElementType> part = typeOf(found.class_type);
    if (!part) {
        std::tie(entry.type, entry.problem) = objectionTo(found.class_type);
        return variable;
    }
    variable.type = *part;
    if (found.isComplex != 0) {
        variable.type =
            part == ElementType::Float32 ? ElementType::Complex64 : ElementType::Complex128;
    } else if (found.isLogical != 0 && (variable.sparse || elementBytes(*part) == 1)) {
        variable.type = ElementType::Bool;
    }
    entry.type = fmt::format("{}{}", variable.sparse ? "sparse " : "", nameOf(variable.type));
    entry.problem = problemWithAxes(entry.axes);
    if (entry.axes.size() < 2 || (variable.sparse && entry.axes.size() > 2)) {
        entry.problem = "its shape is damaged";
    } else if (found.isComplex != 0 && elementBytes(*part) == 8 && kindOf(*part) != 'f') {
        entry.problem = "it holds complex 64-bit integers, which no complex type keeps exactly";
    }
    return variable;
}

void send(const MatVariable& variable, const Link& link) {
    const ArrayEntry& entry = variable.entry;
    link.sendNumber(1);
    for (const std::string& text : {entry.name, entry.type, entry.problem}) {
        link.sendText(text);
    }
    for (const std::size_t number :
         {static_cast<std::size_t>(variable.type), std::size_t{variable.sparse}, variable.position,
          entry.axes.size()}) {
        link.sendNumber(number);
    }
    link.send(std::as_bytes(std::span(entry.axes)));
}

/// Numbers as libmatio gives them: in some type, and with the imaginary parts apart.
struct Values {
    ElementType stored;
    const void* real;
    const void* imaginary;

    static Values of(ElementType stored, const void* data, bool complex) {
        require(data != nullptr);
        const auto* parts = static_cast<const mat_complex_split_t*>(data);
        return complex ? Values{stored, parts->Re, parts->Im} : Values{stored, data, nullptr};
    }

    template <class Part>
    void sendParts(std::size_t first, std::size_t count, const Link& link) const {
        std::vector<Part> parts;
        visitElementType(stored, [&]<class T>(T /*type*/) {
            if constexpr (std::is_arithmetic_v<T>) {
                for (std::size_t index = first; index < first + count; ++index) {
                    const T value = static_cast<const T*>(real)[index];
                    if constexpr (std::is_integral_v<Part>) {
                        parts.push_back(value != 0);
                    } else {
                        parts.push_back(static_cast<Part>(value));
                        if (imaginary != nullptr) {
                            parts.push_back(
                                static_cast<Part>(static_cast<const T*>(imaginary)[index]));
                        }
                    }
                }
            }
        });
        link.send(std::as_bytes(std::span(parts)));
    }

    void sendAs(ElementType type, std::size_t first, std::size_t count, const Link& link) const {
        if (type == stored) {
            const std::size_t bytes = elementBytes(type);
            link.send({static_cast<const std::byte*>(real) + first * bytes, count * bytes});
            return;
        }
        for (const std::size_t end = first + count; first < end; first += sparseBatch) {
            const std::size_t batch = std::min(sparseBatch, end - first);
            if (type == ElementType::Bool) {
                sendParts<std::uint8_t>(first, batch, link);
            } else if (type == ElementType::Complex64) {
                sendParts<float>(first, batch, link);
            } else {
                sendParts<double>(first, batch, link);
            }
        }
    }
};

void sendSparse(mat_t* file, matvar_t& found, ElementType type, const Link& link) {
    require((found.data != nullptr || Mat_VarReadDataAll(file, &found) == 0) &&
            found.data != nullptr);
    const auto& sparse = *static_cast<const mat_sparse_t*>(found.data);
    require(sparse.njc == found.dims[1] + 1);
    const std::span starts(sparse.jc, sparse.njc);
    const std::size_t entries = starts.back();
    require(starts[0] == 0 && std::ranges::is_sorted(starts) && entries <= sparse.nir &&
            entries <= sparse.ndata);
    std::size_t column = 0;
    for (std::size_t first = 0; first < entries; first += sparseBatch) {
        const std::size_t count = std::min(sparseBatch, entries - first);
        std::vector<std::int64_t> places(sparse.ir + first, sparse.ir + first + count);
        for (std::size_t entry = first; entry < first + count; ++entry) {
            while (starts[column + 1] <= entry) {
                ++column;
            }
            places.push_back(static_cast<std::int64_t>(column));
        }
        require(typeOf(found.data_type).has_value());
        link.sendNumber(count);
        link.send(std::as_bytes(std::span(places)));
        Values::of(typeOf(found.data_type).value(), sparse.data, found.isComplex != 0)
            .sendAs(type, first, count, link);
    }
    link.sendNumber(0);
}

/// HDF5 can give any box of an array, so the parent sees progress. In older versions each box
/// would inflate the stream from its start.
void sendInBoxes(mat_t* file, matvar_t& found, ElementType type, const Link& link) {
    const ElementType stored = typeOf(found.class_type).value();
    const Loops lengths{found.rank == 3 ? found.dims[2] : 1, found.dims[1], found.dims[0]};
    const auto inMatlabOrder = [](const Loops& loops) {
        return std::array{static_cast<int>(loops[2]), static_cast<int>(loops[1]),
                          static_cast<int>(loops[0])};
    };
    std::vector<std::byte> room;
    const auto sendBox = [&](const Loops& first, const Loops& box) {
        const bool complex = found.isComplex != 0;
        room.resize(productOf(box) * elementBytes(stored) * (complex ? 2 : 1));
        mat_complex_split_t parts{room.data(), room.data() + room.size() / 2};
        void* const data = complex ? static_cast<void*>(&parts) : room.data();
        require(Mat_VarReadData(file, &found, data, inMatlabOrder(first).data(),
                                inMatlabOrder({1, 1, 1}).data(), inMatlabOrder(box).data()) == 0);
        Values::of(stored, data, complex).sendAs(type, 0, productOf(box), link);
    };
    forEachBox(lengths, 32 * mebibyte / elementBytes(type), sendBox);
}

void sendElements(mat_t* file, matvar_t& found, const MatVariable& variable, std::size_t fileBytes,
                  const Link& link) {
    const std::size_t elements = Shape::fromAxes(variable.entry.axes).elements();
    // With its indices, an entry of a sparse logical matrix takes many times its one byte.
    const std::size_t bytes = elements * (variable.sparse ? 40 : 2 * elementBytes(variable.type));
    ReaderProcess::limitSelf(spareBytes + std::min(bytes, 2 * expansionLimit(fileBytes)),
                             spareSeconds + (bytes + fileBytes) / mebibyte);
    if (variable.sparse) {
        sendSparse(file, found, variable.type, link);
    } else if (Mat_GetVersion(file) == MAT_FT_MAT73) {
        sendInBoxes(file, found, variable.type, link);
    } else {
        require(Mat_VarReadDataAll(file, &found) == 0);
        Values::of(typeOf(found.class_type).value(), found.data, found.isComplex != 0)
            .sendAs(variable.type, 0, elements, link);
    }
}

} // namespace

void serveMatFile(const std::string& path, std::size_t fileBytes, Link& link) {
    Mat_LogInitFunc("", [](int level, char* /*message*/) {
        complained |= (level & (MATIO_LOG_LEVEL_ERROR | (MATIO_LOG_LEVEL_CRITICAL))) != 0;
    });
    keepHdf5StringsWhole();
    // To list a compressed cell or struct, libmatio reads all of it.
    ReaderProcess::limitSelf(expansionLimit(fileBytes), spareSeconds + fileBytes / (mebibyte / 4));
    mat_t* const file = Mat_Open(path.c_str(), MAT_ACC_RDONLY);
    require(file != nullptr);
    std::vector<std::pair<matvar_t*, MatVariable>> variables;
    for (std::size_t position = 0;; ++position) {
        complained = false;
        matvar_t* found = Mat_VarReadNextInfo(file);
        if (found == nullptr) {
            break;
        }
        // The workspace of a file's objects is stored as bytes without a name.
        if (found->class_type == MAT_C_UINT8 && (found->name == nullptr || *found->name == 0)) {
            continue;
        }
        // Version 4 keeps a sparse matrix's shape after its entries.
        if (found->class_type == MAT_C_SPARSE && Mat_GetVersion(file) == MAT_FT_MAT4) {
            complained |= Mat_VarReadDataAll(file, found) != 0;
        }
        MatVariable variable = variableOf(*found, position);
        if (complained && variable.entry.problem.empty()) {
            variable.entry.problem = "it is damaged";
        }
        send(variable, link);
        if (!variable.entry.problem.empty()) {
            Mat_VarFree(std::exchange(found, nullptr));
        }
        variables.emplace_back(found, std::move(variable));
    }
    link.sendNumber(0);
    link.sendNumber(std::exchange(complained, false) ? 1 : 0);
    const auto& [found, variable] = variables.at(link.receiveNumber());
    sendElements(file, *found, variable, fileBytes, link);
}

MatListing receiveVariables(Link& link) {
    MatListing listing;
    while (link.receiveNumber() != 0) {
        MatVariable& variable = listing.variables.emplace_back();
        ArrayEntry& entry = variable.entry;
        for (std::string* text : {&entry.name, &entry.type, &entry.problem}) {
            *text = link.receiveText();
        }
        variable.type = allElementTypes.at(link.receiveNumber());
        variable.sparse = link.receiveNumber() != 0;
        variable.position = link.receiveNumber();
        entry.axes.resize(link.receiveNumber());
        link.receive(std::as_writable_bytes(std::span(entry.axes)));
        entry.sliceAxis = 2;
    }
    listing.incomplete = link.receiveNumber() != 0;
    return listing;
}

} // namespace strideview
