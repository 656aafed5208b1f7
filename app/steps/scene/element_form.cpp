#include "app/steps/scene/element_form.h"

#include <algorithm>
#include <fmt/core.h>
#include <map>

namespace strideview {
namespace {

class Flattener {
public:
    explicit Flattener(const Trace& trace) : m_trace(trace) {}

    void add(const Type& type, const std::string& name, std::size_t offset, int depth) {
        const bool opens = depth < deepest && m_visits++ < mostVisits;
        if (type.kind == TypeKind::Scalar) {
            m_parts.push_back({name, offset, type.bytes, PartKind::Number, type.scalar});
        } else if (type.kind == TypeKind::Pointer) {
            m_parts.push_back({name, offset, type.bytes, PartKind::Pointer});
        } else {
            const std::size_t before = m_parts.size();
            if (opens && type.kind == TypeKind::Struct) {
                addFields(type, name, offset, depth);
            } else if (opens && type.kind == TypeKind::Array && type.target) {
                addItems(type, name, offset, depth);
            }
            if (m_parts.size() == before) {
                m_parts.push_back({name, offset, type.bytes, PartKind::Opaque});
            }
        }
    }

    std::vector<Part> take() { return std::move(m_parts); }

private:
    // A damaged trace may have a type that holds itself.
    static constexpr int deepest = 12;
    static constexpr std::size_t mostVisits = 4096;

    void addFields(const Type& type, const std::string& name, std::size_t offset, int depth) {
        std::multimap<std::size_t, Field> fields;
        for (const Field& field : type.fields) {
            fields.emplace(field.offset, field);
        }
        std::size_t end = 0;
        for (const auto& [start, field] : fields) {
            const Type& inner = m_trace.type(field.type);
            if (start >= end && saturatingAdd(start, inner.bytes) <= type.bytes) {
                add(inner, field.name.empty() ? name : name + "." + field.name, offset + start,
                    depth + 1);
                end = start + inner.bytes;
            }
        }
    }

    void addItems(const Type& type, const std::string& name, std::size_t offset, int depth) {
        const Type& item = m_trace.type(*type.target);
        for (std::size_t index = 0; index < type.bytes / item.bytes; ++index) {
            const std::size_t start = index * item.bytes;
            if (m_visits >= mostVisits) {
                m_parts.push_back({fmt::format("{}[{}…]", name, index), offset + start,
                                   type.bytes - start, PartKind::Opaque});
                return;
            }
            add(item, fmt::format("{}[{}]", name, index), offset + start, depth + 1);
        }
    }

    const Trace& m_trace;
    std::vector<Part> m_parts;
    std::size_t m_visits = 0;
};

} // namespace

std::size_t ElementForm::offsetOf(std::size_t cell) const {
    return cell / parts.size() * bytes + partOf(cell).offset;
}

std::size_t ElementForm::cellAt(std::size_t offset) const {
    const auto after = std::ranges::upper_bound(parts, offset % bytes, {}, &Part::offset);
    const auto part = std::max<std::ptrdiff_t>(after - parts.begin() - 1, 0);
    return offset / bytes * parts.size() + static_cast<std::size_t>(part);
}

ElementForm formOf(const Trace& trace, TypeId type) {
    const Type& whole = trace.type(type);
    Flattener flattener(trace);
    flattener.add(whole, {}, 0, 0);
    ElementForm form{whole.name, whole.bytes, flattener.take()};
    form.hasPointers = std::ranges::count(form.parts, PartKind::Pointer, &Part::kind) > 0;
    return form;
}

ElementForm scalarForm(ElementType scalar, std::string_view name) {
    const std::size_t bytes = elementBytes(scalar);
    return {std::string(name), bytes, {{{}, 0, bytes, PartKind::Number, scalar}}};
}

ElementForm pointerForm() {
    return {"void*", sizeof(Address), {{{}, 0, sizeof(Address), PartKind::Pointer}}, true};
}

} // namespace strideview
