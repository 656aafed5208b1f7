#include "core/formats/mat/mat_variables.h"

#include "core/base/text.h"
#include "core/formats/array_part.h"

#include <fmt/core.h>
#include <span>

namespace strideview {
namespace {

/// Of one variable. A long array of structs has a field for each of its elements.
constexpr std::size_t mostFields = 20'000;

std::vector<std::size_t> axesOf(const matvar_t& found) {
    return found.dims != nullptr ? std::vector<std::size_t>(found.dims, found.dims + found.rank)
                                 : std::vector<std::size_t>();
}

/// The cells of a cell array, or the fields of each element of a struct. Some may be null.
std::span<matvar_t*> membersOf(const matvar_t& found) {
    if ((found.class_type != MAT_C_CELL && found.class_type != MAT_C_STRUCT) ||
        found.data == nullptr) {
        return {};
    }
    return {static_cast<matvar_t**>(found.data), found.nbytes / sizeof(matvar_t*)};
}

/// How many numbers it holds, at any depth.
std::size_t numbersIn(const matvar_t& found) {
    std::size_t count = typeOfClass(found.class_type) ? elementsOf(axesOf(found)) : 0;
    for (const matvar_t* member : membersOf(found)) {
        count = saturatingAdd(count, member != nullptr ? numbersIn(*member) : 0);
    }
    return count;
}

/// Says what an array without numbers is, and why it is refused.
void refuseClass(matio_classes kind, ArrayEntry& entry) {
    const auto refuse = [&](const char* type, const char* problem, ArrayRole role) {
        entry.type = type;
        entry.problem = problem;
        entry.role = role;
    };
    switch (kind) {
    case MAT_C_CELL:
        return refuse("cell", "it is a cell array, not numbers; save one cell as a variable",
                      ArrayRole::Main);
    case MAT_C_STRUCT:
        return refuse("struct", "it is a struct without numbers", ArrayRole::Description);
    case MAT_C_CHAR:
        return refuse("char", "it is a string (char), not numbers", ArrayRole::Description);
    case MAT_C_EMPTY:
        return refuse("empty", "it is empty", ArrayRole::Description);
    default:
        return refuse("object", "it is a MATLAB object, such as a string or a table, not numbers",
                      ArrayRole::Minor);
    }
}

MatVariable variableOf(const matvar_t& found, const std::string& name, std::size_t position,
                       const std::vector<std::size_t>& path) {
    MatVariable variable{
        {.name = name, .axes = axesOf(found), .sliceAxis = 2, .indexedFromEnd = true},
        ElementType::Float64,
        found.class_type == MAT_C_SPARSE,
        position,
        path,
        found.class_type == MAT_C_STRUCT ? 0 : numbersIn(found)};
    ArrayEntry& entry = variable.entry;
    const std::optional<ElementType> part = typeOfClass(found.class_type);
    if (!part) {
        refuseClass(found.class_type, entry);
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
    entry.role = path.empty() && entry.axes.size() <= 3 ? ArrayRole::Main : ArrayRole::Minor;
    if (entry.axes.size() < 2 || (variable.sparse && entry.axes.size() > 2)) {
        entry.problem = "its shape is damaged";
    } else if (found.isComplex != 0 && elementBytes(*part) == 8 && kindOf(*part) != 'f') {
        entry.problem = "it holds complex 64-bit integers, which no complex type keeps exactly";
    }
    return variable;
}

void addWithFields(matvar_t& found, const std::string& name, std::size_t position,
                   const std::vector<std::size_t>& path, std::vector<FoundVariable>& all) {
    const std::size_t own = all.size();
    all.push_back({&found, variableOf(found, name, position, path)});
    if (found.class_type != MAT_C_STRUCT) {
        return;
    }
    const std::size_t fields = Mat_VarGetNumberOfFields(&found);
    char* const* const names = Mat_VarGetStructFieldnames(&found);
    const std::span members =
        fields > 0 && names != nullptr ? membersOf(found) : std::span<matvar_t*>();
    std::size_t next = 0;
    for (; next < members.size() && all.size() <= mostFields; ++next) {
        if (members[next] == nullptr || names[next % fields] == nullptr) {
            continue;
        }
        // As MATLAB writes it, so the elements count from 1.
        const std::string element =
            members.size() > fields ? fmt::format("({})", next / fields + 1) : "";
        std::vector<std::size_t> deeper = path;
        deeper.push_back(next);
        addWithFields(*members[next], fmt::format("{}{}.{}", name, element, names[next % fields]),
                      position, deeper, all);
    }
    for (std::size_t field = own + 1; field < all.size(); ++field) {
        if (const ArrayEntry& entry = all[field].variable.entry; entry.problem.empty()) {
            all[own].variable.entry.problem = fmt::format(
                "it is a struct; choose one of its fields, such as {}{}", printable(entry.name),
                next < members.size()
                    ? fmt::format(" (the first {} are listed)", grouped(mostFields))
                    : "");
            break;
        }
    }
}

} // namespace

std::optional<ElementType> typeOfClass(matio_classes kind) {
    using enum ElementType;
    // From MAT_C_SPARSE on.
    constexpr std::array types{Float64, Float64, Float32, Int8,  UInt8, Int16,
                               UInt16,  Int32,   UInt32,  Int64, UInt64};
    return kind >= MAT_C_SPARSE && kind <= MAT_C_UINT64
               ? std::optional(types.at(kind - MAT_C_SPARSE))
               : std::nullopt;
}

std::vector<FoundVariable> variablesIn(matvar_t& found, std::size_t position) {
    std::vector<FoundVariable> all;
    addWithFields(found, found.name != nullptr ? found.name : "?", position, {}, all);
    return all;
}

} // namespace strideview
