#include "core/runtime/recorder/debug_info.h"

#include <algorithm>
#include <dwarf.h>
#include <fcntl.h>
#include <link.h>

namespace strideview::runtime {
namespace {

Expression expressionOf(Dwarf_Die entry, unsigned attribute, Address fileAddress) {
    Dwarf_Attribute found;
    Dwarf_Op* operations = nullptr;
    std::size_t count = 0;
    return dwarf_getlocation_addr(dwarf_attr(&entry, attribute, &found), fileAddress, &operations,
                                  &count, 1) == 1
               ? Expression(operations, count)
               : Expression();
}

/// Finds how to get one dimension of an array. For a variable length, Clang refers to a hidden
/// variable that holds it, whereas GCC gives an expression for the last index.
Bound boundOf(Dwarf_Die subrange, Address fileAddress) {
    if (const std::optional<std::size_t> length = lengthOf(subrange)) {
        return {*length};
    }
    const unsigned name =
        dwarf_hasattr(&subrange, DW_AT_count) != 0 ? DW_AT_count : DW_AT_upper_bound;
    const std::size_t added = name == DW_AT_count ? 0 : 1;
    Dwarf_Attribute attribute;
    if (Dwarf_Die hidden;
        dwarf_formref_die(dwarf_attr(&subrange, name, &attribute), &hidden) != nullptr) {
        return {added, expressionOf(hidden, DW_AT_location, fileAddress), true};
    }
    return {added, expressionOf(subrange, name, fileAddress)};
}

bool isNewGlobal(const std::vector<Declaration>& globals, Address fileAddress) {
    // Each unit describes its copy of an inline variable. The linker keeps one, and gives the
    // others its address or none.
    return fileAddress != 0 && std::ranges::none_of(globals, [=](const Declaration& known) {
               return known.location[0].number == fileAddress;
           });
}

} // namespace

DebugInfo::DebugInfo(Sources& sources) : m_sources(sources) {
    // dl_iterate_phdr lists the executable before any library, so the callback stops after one
    // call.
    dl_iterate_phdr(
        [](dl_phdr_info* program, std::size_t, void* self) {
            auto& info = *static_cast<DebugInfo*>(self);
            info.m_bias = program->dlpi_addr;
            for (const auto& segment : std::span(program->dlpi_phdr, program->dlpi_phnum)) {
                if (segment.p_type == PT_LOAD && (segment.p_flags & PF_X) != 0) {
                    info.m_codeStart = program->dlpi_addr + segment.p_vaddr;
                    info.m_codeBytes = segment.p_memsz;
                }
            }
            return 1;
        },
        this);

    // Clang writes no .debug_aranges section, which libdw needs to find the function at an address,
    // so an index of the functions is built here.
    Dwarf* dwarf = dwarf_begin(open("/proc/self/exe", O_RDONLY | O_CLOEXEC), DWARF_C_READ);
    Dwarf_CU* unit = nullptr;
    for (Dwarf_Die root;
         dwarf_get_units(dwarf, unit, &unit, nullptr, nullptr, &root, nullptr) == 0;) {
        Dwarf_Attribute attribute;
        if (const char* folder = dwarf_formstring(dwarf_attr(&root, DW_AT_comp_dir, &attribute))) {
            m_sources.addBuildFolder(folder);
        }
        index(root);
    }
}

Place DebugInfo::declaredAt(Dwarf_Die entry) {
    int line = 0;
    dwarf_decl_line(&entry, &line);
    return m_sources.placeOf(dwarf_decl_file(&entry),
                             static_cast<std::uint32_t>(std::max(line, 1)));
}

void DebugInfo::index(Dwarf_Die scope) {
    for (Dwarf_Die& entry : childrenOf(scope)) {
        const int tag = dwarf_tag(&entry);
        if (Dwarf_Addr start = 0;
            tag == DW_TAG_subprogram && dwarf_lowpc(&entry, &start) == 0 && start != 0) {
            m_functions[start] = entry;
        } else if (tag == DW_TAG_variable) {
            const Expression location = expressionOf(entry, DW_AT_location, 0);
            if (location.size() == 1 && location[0].atom == DW_OP_addr &&
                declaredAt(entry).file != nullptr && isNewGlobal(m_globals, location[0].number)) {
                if (std::optional<Declaration> global = declarationOf(entry, 0)) {
                    m_globals.push_back(std::move(*global));
                }
            }
        }
        if (dwarf_haschildren(&entry) != 0 && dwarf_hasattr(&entry, DW_AT_declaration) == 0) {
            index(entry);
        }
    }
}

std::optional<Dwarf_Die> DebugInfo::functionAt(Address fileAddress) const {
    const auto after = m_functions.upper_bound(fileAddress);
    if (after == m_functions.begin()) {
        return std::nullopt;
    }
    Dwarf_Die function = std::prev(after)->second;
    return dwarf_haspc(&function, fileAddress) == 1 ? std::optional(function) : std::nullopt;
}

const CodePoint& DebugInfo::at(Address instruction) {
    const auto [entry, isNew] = m_points.try_emplace(instruction);
    CodePoint& point = entry->second;
    const Address fileAddress = instruction - m_bias;
    std::optional<Dwarf_Die> function = isNew ? functionAt(fileAddress) : std::nullopt;
    if (!function) {
        return point;
    }
    Dwarf_Die unit;
    Dwarf_Line* row =
        dwarf_getsrc_die(dwarf_diecu(&*function, &unit, nullptr, nullptr), fileAddress);
    if (int line = 0; row != nullptr && dwarf_lineno(row, &line) == 0) {
        // Code that belongs to no line, such as the clean-up after an exception, is given the line
        // on which its function is declared.
        if (line == 0) {
            dwarf_decl_line(&*function, &line);
        }
        point.place = m_sources.placeOf(dwarf_linesrc(row, nullptr, nullptr),
                                        static_cast<std::uint32_t>(line));
    }
    if (point.place.file == nullptr) {
        point.place = inlinedAt(*function, unit, fileAddress);
    }
    if (point.place.file != nullptr) {
        point.function = nameOf(*function);
        point.frameBase = expressionOf(*function, DW_AT_frame_base, fileAddress);
        addLocals(*function, fileAddress, point);
    }
    return point;
}

Place DebugInfo::inlinedAt(Dwarf_Die scope, Dwarf_Die unit, Address fileAddress) {
    for (Dwarf_Die& entry : childrenOf(scope)) {
        if (dwarf_haspc(&entry, fileAddress) != 1) {
            continue;
        }
        const Place inner = inlinedAt(entry, unit, fileAddress);
        const std::optional<Dwarf_Word> file = numberOf(entry, DW_AT_call_file);
        Dwarf_Files* files = nullptr;
        if (inner.file != nullptr || !file || dwarf_getsrcfiles(&unit, &files, nullptr) != 0) {
            return inner;
        }
        return m_sources.placeOf(
            dwarf_filesrc(files, *file, nullptr, nullptr),
            static_cast<std::uint32_t>(numberOf(entry, DW_AT_call_line).value_or(0)));
    }
    return {};
}

void DebugInfo::addLocals(Dwarf_Die scope, Address fileAddress, CodePoint& point) {
    for (Dwarf_Die& entry : childrenOf(scope)) {
        const int tag = dwarf_tag(&entry);
        if (tag == DW_TAG_lexical_block && dwarf_haspc(&entry, fileAddress) == 1) {
            addLocals(entry, fileAddress, point);
        } else if (tag == DW_TAG_formal_parameter ||
                   (tag == DW_TAG_variable && declaredAt(entry).line <= point.place.line)) {
            std::optional<Declaration> local = declarationOf(entry, fileAddress);
            if (local && !local->location.empty() && local->location[0].atom != DW_OP_addr) {
                point.locals.push_back(std::move(*local));
            }
        }
    }
}

std::optional<Declaration> DebugInfo::declarationOf(Dwarf_Die variable, Address fileAddress) {
    Declaration declaration{dwarf_dieoffset(&variable), nameOf(variable), m_types.typeOf(variable),
                            expressionOf(variable, DW_AT_location, fileAddress)};
    if (declaration.type == nullptr || declaration.name.empty() ||
        declaration.name.starts_with("__")) {
        return std::nullopt;
    }
    if (std::optional<Dwarf_Die> type = DebugTypes::plainTypeOf(variable);
        type && dwarf_tag(&*type) == DW_TAG_array_type) {
        const std::vector<Dwarf_Die> dimensions = childrenOf(*type);
        if (!std::ranges::all_of(
                dimensions, [](Dwarf_Die dimension) { return lengthOf(dimension).has_value(); })) {
            declaration.type = m_types.typeOf(*type);
            for (const Dwarf_Die& dimension : dimensions) {
                declaration.bounds.push_back(boundOf(dimension, fileAddress));
            }
        }
    }
    return declaration;
}

std::vector<Declaration> DebugInfo::parametersOf(Address function) {
    std::vector<Declaration> parameters;
    const auto add = [&](const auto& self, Dwarf_Die scope) -> void {
        for (Dwarf_Die& entry : childrenOf(scope)) {
            if (dwarf_tag(&entry) == DW_TAG_formal_parameter) {
                parameters.push_back(
                    {dwarf_dieoffset(&entry), nameOf(entry), m_types.typeOf(entry)});
            } else if (dwarf_tag(&entry) == DW_TAG_GNU_formal_parameter_pack) {
                self(self, entry);
            }
        }
    };
    if (const std::optional<Dwarf_Die> entry = functionAt(function - m_bias)) {
        add(add, *entry);
    }
    return parameters;
}

} // namespace strideview::runtime
