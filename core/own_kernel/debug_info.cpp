#include "core/own_kernel/debug_info.h"

#include "core/base/error.h"
#include "core/base/named.h"
#include "core/program/descriptor.h"
#include "core/runtime/recorder/dwarf_entries.h"

#include <QRegularExpression>
#include <algorithm>
#include <cxxabi.h>
#include <dwarf.h>
#include <elfutils/libdw.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <map>

namespace strideview {
namespace {

using runtime::childrenOf;
using runtime::referredType;

std::string textAttribute(Dwarf_Die die, unsigned name) {
    Dwarf_Attribute attribute;
    const char* text = dwarf_formstring(dwarf_attr_integrate(&die, name, &attribute));
    return text != nullptr ? text : "";
}

std::size_t numberAttribute(Dwarf_Die die, unsigned name) {
    return runtime::numberOf(die, name).value_or(0);
}

std::size_t lengthOfArray(Dwarf_Die array) {
    std::size_t length = 1;
    for (const Dwarf_Die& range : childrenOf(array)) {
        const std::size_t count = numberAttribute(range, DW_AT_count);
        length *= count > 0 ? count : numberAttribute(range, DW_AT_upper_bound) + 1;
    }
    return length;
}

std::string spelling(std::optional<Dwarf_Die> type) {
    if (!type) {
        return "void";
    }
    std::optional<Dwarf_Die> inner = referredType(*type);
    switch (dwarf_tag(&*type)) {
    case DW_TAG_pointer_type:
        return spelling(inner) + "*";
    case DW_TAG_reference_type:
        return spelling(inner) + "&";
    case DW_TAG_const_type:
        return inner && (dwarf_tag(&*inner) == DW_TAG_pointer_type ||
                         dwarf_tag(&*inner) == DW_TAG_restrict_type)
                   ? spelling(inner)
                   : "const " + spelling(inner);
    case DW_TAG_volatile_type:
    case DW_TAG_restrict_type:
        return spelling(inner);
    case DW_TAG_array_type:
        return fmt::format("{}[{}]", spelling(inner), lengthOfArray(*type));
    default:
        return textAttribute(*type, DW_AT_name);
    }
}

/// A type without its qualifiers and typedefs.
struct BareType {
    std::optional<Dwarf_Die> die;
    int tag = 0;
    bool constant = false;
    /// The typedefs' names from the outermost on, and then the type's own.
    std::vector<std::string> names{};

    explicit BareType(std::optional<Dwarf_Die> type) : die(type) {
        for (; die; die = referredType(*die)) {
            tag = dwarf_tag(&*die);
            constant = constant || tag == DW_TAG_const_type;
            if (std::string name = textAttribute(*die, DW_AT_name); !name.empty()) {
                names.push_back(std::move(name));
            }
            if (tag != DW_TAG_const_type && tag != DW_TAG_volatile_type &&
                tag != DW_TAG_restrict_type && tag != DW_TAG_typedef) {
                return;
            }
        }
        tag = 0;
    }

    [[nodiscard]] bool isNamed(std::string_view name) const {
        return std::ranges::find(names, name) != names.end();
    }
    [[nodiscard]] BareType target() const { return BareType(referredType(*die)); }
};

std::optional<ElementType> scalarOf(const BareType& type) {
    static const std::map<std::size_t, char> kinds{
        {DW_ATE_boolean, 'b'},  {DW_ATE_float, 'f'},       {DW_ATE_signed, 'i'},
        {DW_ATE_unsigned, 'u'}, {DW_ATE_signed_char, 'i'}, {DW_ATE_unsigned_char, 'u'}};
    if (type.isNamed("__half") || type.isNamed("__nv_bfloat16")) {
        return findNamed(allElementTypes, type.isNamed("__half") ? "float16" : "bfloat16");
    }
    if (type.tag != DW_TAG_base_type && type.tag != DW_TAG_enumeration_type) {
        return std::nullopt;
    }
    const auto kind =
        kinds.find(type.tag == DW_TAG_base_type ? numberAttribute(*type.die, DW_AT_encoding)
                                                : std::size_t{DW_ATE_signed});
    for (const ElementType each : allElementTypes) {
        if (kind != kinds.end() && kindOf(each) == kind->second &&
            elementBytes(each) == numberAttribute(*type.die, DW_AT_byte_size)) {
            return each;
        }
    }
    return std::nullopt;
}

/// Fills in the type and the lanes if the element is a number, or a struct that holds numbers of
/// one type and no padding.
bool describeElement(const BareType& type, Parameter& parameter) {
    parameter.element = type.names.empty() ? "" : type.names.back();
    parameter.type = scalarOf(type);
    if (parameter.type || (type.tag != DW_TAG_structure_type && type.tag != DW_TAG_class_type)) {
        return parameter.type.has_value();
    }
    parameter.lanes = 0;
    for (Dwarf_Die member : childrenOf(*type.die)) {
        if (dwarf_tag(&member) == DW_TAG_member && dwarf_hasattr(&member, DW_AT_declaration) == 0) {
            const BareType held(referredType(member));
            const bool array = held.tag == DW_TAG_array_type;
            const std::optional<ElementType> scalar = scalarOf(array ? held.target() : held);
            if (!scalar || parameter.type.value_or(*scalar) != *scalar) {
                return false;
            }
            parameter.type = scalar;
            parameter.lanes += array ? lengthOfArray(*held.die) : 1;
        }
    }
    return parameter.type && parameter.lanes * elementBytes(*parameter.type) ==
                                 numberAttribute(*type.die, DW_AT_byte_size);
}

ParameterKind describePointer(const BareType& pointer, Parameter& parameter) {
    BareType target = pointer.target();
    const bool table = target.tag == DW_TAG_pointer_type;
    if (target.tag == DW_TAG_array_type) {
        parameter.fixedColumns = lengthOfArray(*target.die);
        parameter.pointsToConst = target.constant;
    }
    if (table || parameter.fixedColumns > 0) {
        target = target.target();
    }
    parameter.pointsToConst = parameter.pointsToConst || target.constant;
    if (target.die ? !describeElement(target, parameter) : table) {
        return ParameterKind::Other;
    }
    return table ? ParameterKind::PointerTable : ParameterKind::Pointer;
}

Parameter parameterOf(Dwarf_Die entry, std::size_t position) {
    Parameter parameter{textAttribute(entry, DW_AT_name), spelling(referredType(entry))};
    if (parameter.name.empty()) {
        parameter.name = fmt::format("parameter{}", position);
    }
    const BareType type(referredType(entry));
    if (type.isNamed("cudaTextureObject_t")) {
        parameter.kind = ParameterKind::Texture;
        parameter.pointsToConst = true;
    } else if (type.isNamed("cudaPitchedPtr")) {
        parameter.kind = ParameterKind::PitchedPointer;
    } else if (type.tag == DW_TAG_pointer_type) {
        parameter.kind = describePointer(type, parameter);
    } else if (!type.isNamed("cudaSurfaceObject_t") && describeElement(type, parameter) &&
               parameter.lanes <= 4) {
        parameter.kind = ParameterKind::Number;
    }
    return parameter;
}

void collectFunctions(Dwarf_Die scope, const std::function<bool(const std::string&)>& wanted,
                      std::multimap<std::size_t, Signature>& byLine) {
    for (Dwarf_Die entry : childrenOf(scope)) {
        if (dwarf_tag(&entry) == DW_TAG_namespace) {
            collectFunctions(entry, wanted, byLine);
        }
        if (dwarf_tag(&entry) != DW_TAG_subprogram || dwarf_hasattr(&entry, DW_AT_low_pc) == 0) {
            continue;
        }
        std::string symbol;
        for (const unsigned name : {DW_AT_linkage_name, DW_AT_MIPS_linkage_name, DW_AT_name}) {
            symbol = symbol.empty() ? textAttribute(entry, name) : symbol;
        }
        if (!wanted(symbol)) {
            continue;
        }
        Signature function{nameOfSymbol(symbol), symbol};
        for (Dwarf_Die child : childrenOf(entry)) {
            if (dwarf_tag(&child) == DW_TAG_formal_parameter) {
                function.parameters.push_back(parameterOf(child, function.parameters.size() + 1));
            }
        }
        byLine.emplace(numberAttribute(entry, DW_AT_decl_line), std::move(function));
    }
}

} // namespace

std::vector<Signature> functionsIn(const std::string& path,
                                   const std::function<bool(const std::string&)>& wanted) {
    const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
    const std::unique_ptr<Dwarf, int (*)(Dwarf*)> dwarf(dwarf_begin(file.number(), DWARF_C_READ),
                                                        dwarf_end);
    if (!dwarf) {
        throw Error(fmt::format("the compiler's description of the kernels cannot be read: {}",
                                dwarf_errmsg(-1)));
    }
    std::multimap<std::size_t, Signature> byLine;
    Dwarf_Die top;
    for (Dwarf_CU* unit = nullptr;
         dwarf_get_units(dwarf.get(), unit, &unit, nullptr, nullptr, &top, nullptr) == 0;) {
        collectFunctions(top, wanted, byLine);
    }
    std::vector<Signature> functions;
    functions.reserve(byLine.size());
    for (auto& [line, function] : byLine) {
        functions.push_back(std::move(function));
    }
    return functions;
}

std::string nameOfSymbol(const std::string& symbol) {
    // The result type of a template, the parameters, and what compilers add to a kernel's name.
    static const QRegularExpression surplus(
        R"(^void |\(anonymous namespace\)::|_GLOBAL__N_\w+::|__device_stub__|(\((?:[^()]|(?1))*\))$)");
    const std::unique_ptr<char, void (*)(void*)> demangled(
        symbol.starts_with("_Z") ? abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr)
                                 : nullptr,
        std::free);
    return QString(demangled ? demangled.get() : symbol.c_str()).remove(surplus).toStdString();
}

} // namespace strideview
