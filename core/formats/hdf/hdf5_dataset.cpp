#include "core/formats/hdf/hdf5_dataset.h"

#include "core/formats/array_part.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <fmt/format.h>
#include <map>
#include <memory>

namespace strideview {
namespace {

/// An element type, and the same in libhdf5's terms.
struct NumberType {
    ElementType type;
    Hdf5Handle inMemory;
};

std::optional<NumberType> integerTypeOf(hid_t stored) {
    const char kind = H5Tget_sign(stored) == H5T_SGN_2 ? 'i' : 'u';
    for (const ElementType type : allElementTypes) {
        if (kindOf(type) == kind && elementBytes(type) == H5Tget_size(stored)) {
            Hdf5Handle native(H5Tcopy(kind == 'i' ? H5T_NATIVE_INT8 : H5T_NATIVE_UINT8));
            requireHdf5(H5Tset_precision(native, 8 * elementBytes(type)) >= 0);
            return NumberType{type, std::move(native)};
        }
    }
    return std::nullopt;
}

std::optional<NumberType> floatTypeOf(hid_t stored) {
    const std::size_t bytes = H5Tget_size(stored);
    if (bytes == 4) {
        return NumberType{ElementType::Float32, Hdf5Handle(H5Tcopy(H5T_NATIVE_FLOAT))};
    }
    if (bytes == 8) {
        return NumberType{ElementType::Float64, Hdf5Handle(H5Tcopy(H5T_NATIVE_DOUBLE))};
    }
    // libhdf5 has no name for the 16-bit types, so they are known by their fields.
    std::array<std::size_t, 5> fields{};
    auto& [sign, exponent, exponentBits, fraction, fractionBits] = fields;
    requireHdf5(H5Tget_fields(stored, &sign, &exponent, &exponentBits, &fraction, &fractionBits) >=
                0);
    const bool half = fields == decltype(fields){15, 10, 5, 0, 10} && H5Tget_ebias(stored) == 15;
    const bool brain = fields == decltype(fields){15, 7, 8, 0, 7} && H5Tget_ebias(stored) == 127;
    if (bytes != 2 || (!half && !brain)) {
        return std::nullopt;
    }
    Hdf5Handle native(H5Tcopy(stored));
    requireHdf5(H5Tset_order(native, H5Tget_order(H5T_NATIVE_FLOAT)) >= 0);
    return NumberType{half ? ElementType::Float16 : ElementType::BFloat16, std::move(native)};
}

std::string memberName(hid_t stored, unsigned member) {
    const std::unique_ptr<char, decltype(&H5free_memory)> name(H5Tget_member_name(stored, member),
                                                               H5free_memory);
    requireHdf5(name != nullptr);
    return name.get();
}

/// h5py stores bool as an enum of FALSE and TRUE. Any other enum gives its numbers.
std::optional<NumberType> enumTypeOf(hid_t stored) {
    std::optional<NumberType> number = integerTypeOf(Hdf5Handle(H5Tget_super(stored)));
    if (number && H5Tget_size(stored) == 1 && H5Tget_nmembers(stored) == 2) {
        std::int8_t no = 1;
        if (H5Tenum_valueof(stored, "FALSE", &no) >= 0 && no == 0) {
            number->type = ElementType::Bool;
        }
    }
    return number;
}

/// Two floats whose names are those of a complex number's parts.
std::optional<NumberType> complexTypeOf(hid_t stored) {
    static const std::map<std::string, std::size_t> parts{
        {"r", 0}, {"re", 0}, {"real", 0}, {"i", 1}, {"im", 1}, {"imag", 1}, {"imaginary", 1}};
    if (H5Tget_nmembers(stored) != 2) {
        return std::nullopt;
    }
    std::array<std::string, 2> names;
    std::size_t widest = 0;
    for (const unsigned member : {0U, 1U}) {
        const std::string name = memberName(stored, member);
        std::string lower = name;
        std::ranges::transform(lower, lower.begin(),
                               [](unsigned char c) { return std::tolower(c); });
        if (!parts.contains(lower) || H5Tget_member_class(stored, member) != H5T_FLOAT) {
            return std::nullopt;
        }
        names.at(parts.at(lower)) = name;
        widest = std::max(widest, H5Tget_size(Hdf5Handle(H5Tget_member_type(stored, member))));
    }
    if (names[0].empty() || names[1].empty() || widest > 8) {
        return std::nullopt;
    }
    const ElementType type = widest <= 4 ? ElementType::Complex64 : ElementType::Complex128;
    const hid_t part = widest <= 4 ? H5T_NATIVE_FLOAT : H5T_NATIVE_DOUBLE;
    Hdf5Handle native(H5Tcreate(H5T_COMPOUND, elementBytes(type)));
    requireHdf5(H5Tinsert(native, names[0].c_str(), 0, part) >= 0 &&
                H5Tinsert(native, names[1].c_str(), elementBytes(type) / 2, part) >= 0);
    return NumberType{type, std::move(native)};
}

std::optional<NumberType> numberTypeOf(hid_t stored) {
    const H5T_class_t kind = H5Tget_class(stored);
    const std::size_t bytes = H5Tget_size(stored);
    if (kind == H5T_BITFIELD && bytes == 1) { // the bool of PyTables
        return NumberType{ElementType::UInt8, Hdf5Handle(H5Tcopy(H5T_NATIVE_B8))};
    }
    if (kind == H5T_OPAQUE && bytes == 2) { // NumPy's V2
        return NumberType{ElementType::BFloat16, Hdf5Handle(H5Tcopy(stored))};
    }
    return kind == H5T_INTEGER    ? integerTypeOf(stored)
           : kind == H5T_FLOAT    ? floatTypeOf(stored)
           : kind == H5T_ENUM     ? enumTypeOf(stored)
           : kind == H5T_COMPOUND ? complexTypeOf(stored)
                                  : std::nullopt;
}

/// A word for what is no number, and why it is refused.
std::pair<std::string, std::string> objectionToType(hid_t stored) {
    switch (H5Tget_class(stored)) {
    case H5T_STRING:
        return {"strings", "it holds strings, not numbers"};
    case H5T_COMPOUND:
        return {"compound", "it is a table with named fields; save one field as a dataset"};
    case H5T_VLEN:
    case H5T_ARRAY:
        return {"lists", "each of its elements is a list; save them as one plain dataset"};
    case H5T_REFERENCE:
        return {"references", "it holds references, not numbers"};
    default:
        return {fmt::format("{}-byte elements", H5Tget_size(stored)),
                "its element type is not supported; convert it to float64 or an integer type"};
    }
}

/// Why the elements cannot be had from this file alone; empty if they can.
std::string problemWithStorage(hid_t creation) {
    if (H5Pget_layout(creation) == H5D_VIRTUAL) {
        return "it is a virtual dataset, whose sources are never opened; open one of them itself";
    }
    if (H5Pget_external_count(creation) != 0) {
        return "its elements are stored in another file, which is never opened; open that one as a "
               "raw dump";
    }
    for (int number = 0; number < H5Pget_nfilters(creation); ++number) {
        std::array<char, 32> name{};
        const H5Z_filter_t filter =
            H5Pget_filter2(creation, static_cast<unsigned>(number), nullptr, nullptr, nullptr,
                           name.size(), name.data(), nullptr);
        if (H5Zfilter_avail(filter) <= 0) {
            return fmt::format("it is compressed with filter {}{}, and plugins are never loaded; "
                               "save it with gzip, or without compression",
                               filter, name[0] != 0 ? " (" + printable(name.data()) + ")" : "");
        }
    }
    return "";
}

/// Empty unless it is one short string of a fixed length.
std::string textAttribute(hid_t dataset, const char* name) {
    if (H5Aexists(dataset, name) <= 0) {
        return "";
    }
    const Hdf5Handle attribute(H5Aopen(dataset, name, H5P_DEFAULT));
    const Hdf5Handle type(H5Aget_type(attribute));
    std::array<char, 256> text{};
    if (H5Tget_class(type) == H5T_STRING && H5Tis_variable_str(type) == 0 &&
        H5Tget_size(type) < text.size() &&
        H5Sget_simple_extent_npoints(Hdf5Handle(H5Aget_space(attribute))) == 1) {
        H5Aread(attribute, type, text.data());
    }
    return text.data();
}

std::optional<double> numberAttribute(hid_t dataset, const char* name) {
    if (H5Aexists(dataset, name) <= 0) {
        return std::nullopt;
    }
    const Hdf5Handle attribute(H5Aopen(dataset, name, H5P_DEFAULT));
    double value = 0;
    const bool single = H5Sget_simple_extent_npoints(Hdf5Handle(H5Aget_space(attribute))) == 1;
    return single && H5Aread(attribute, H5T_NATIVE_DOUBLE, &value) >= 0 ? std::optional(value)
                                                                        : std::nullopt;
}

std::vector<std::size_t> axesOfDataset(hid_t dataset) {
    const Hdf5Handle space(H5Dget_space(dataset));
    if (H5Sget_simple_extent_type(space) == H5S_NULL) {
        return {0};
    }
    std::array<hsize_t, H5S_MAX_RANK> lengths{};
    const int rank = H5Sget_simple_extent_dims(space, lengths.data(), nullptr);
    requireHdf5(rank >= 0);
    return {lengths.begin(), lengths.begin() + rank};
}

} // namespace

void requireHdf5(bool fine) {
    if (!fine) {
        throw Error(fmt::format("the HDF5 file is damaged or cut off, or too new for libhdf5 {}.{}",
                                H5_VERS_MAJOR, H5_VERS_MINOR));
    }
}

Hdf5Dataset::Hdf5Dataset(hid_t dataset, const std::string& name) : entry{name} {
    const Hdf5Handle stored(H5Dget_type(dataset));
    const Hdf5Handle creation(H5Dget_create_plist(dataset));
    // To tell the shape of a virtual dataset, libhdf5 may look for its sources.
    const bool isVirtual = H5Pget_layout(creation) == H5D_VIRTUAL;
    entry.axes = isVirtual ? std::vector<std::size_t>() : axesOfDataset(dataset);
    if (std::optional<NumberType> number = numberTypeOf(stored)) {
        type = number->type;
        memoryType = std::move(number->inMemory);
        entry.untyped = H5Tget_class(stored) == H5T_OPAQUE;
        entry.type = entry.untyped ? "V2" : nameOf(type);
        entry.problem = problemWithAxes(entry.axes);
        entry.problem = entry.problem.empty() ? problemWithStorage(creation) : entry.problem;
    } else {
        std::tie(entry.type, entry.problem) = objectionToType(stored);
    }
    if (H5Tget_class(stored) == H5T_STRING) {
        entry.role = ArrayRole::Description;
    } else if (!isVirtual && (!entry.problem.empty() || entry.axes.empty() ||
                              textAttribute(dataset, "CLASS") == "DIMENSION_SCALE")) {
        entry.role = ArrayRole::Minor;
    }
    if (H5Pget_layout(creation) == H5D_CHUNKED) {
        std::array<hsize_t, H5S_MAX_RANK> lengths{};
        const int rank = H5Pget_chunk(creation, lengths.size(), lengths.data());
        requireHdf5(std::cmp_equal(rank, entry.axes.size()));
        chunk.assign(lengths.begin(), lengths.begin() + rank);
        requireHdf5(elementsOf(chunk) > 0);
    } else if (entry.problem.empty()) {
        const hsize_t held = H5Dget_storage_size(dataset);
        requireHdf5(held == 0 ||
                    held >= saturatingMultiply(elementsOf(entry.axes), H5Tget_size(stored)));
    }
}

bool isBareDimension(hid_t dataset) {
    return textAttribute(dataset, "NAME").starts_with("This is a netCDF dimension but not");
}

std::vector<std::string> notesOnDataset(hid_t dataset) {
    std::vector<std::string> notes;
    if (H5Dget_storage_size(dataset) == 0) {
        notes.emplace_back("nothing was ever written to the dataset: these are its fill values");
    }
    std::vector<std::string> unapplied;
    for (const char* name : {"scale_factor", "add_offset", "_FillValue", "missing_value"}) {
        if (const std::optional<double> value = numberAttribute(dataset, name);
            value && !std::isnan(*value)) {
            unapplied.push_back(fmt::format("{} {}", name, *value));
        }
    }
    if (!unapplied.empty()) {
        notes.push_back(
            fmt::format("the values are the stored ones, without regard to the dataset's {}",
                        fmt::join(unapplied, ", ")));
    }
    return notes;
}

} // namespace strideview
