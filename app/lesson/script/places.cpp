#include "app/lesson/script/places.h"

#include "app/steps/scene/pointers.h"
#include "core/base/error.h"

#include <algorithm>
#include <charconv>
#include <fmt/core.h>

namespace strideview {
namespace {

bool startsPath(std::string_view path, std::string_view start) {
    return path.starts_with(start) &&
           (path.size() == start.size() || path[start.size()] == '[' || path[start.size()] == '.');
}

/// Walks a path from the block whose name starts it.
class PathResolver {
public:
    PathResolver(const Plan& plan, const std::string& path, Moment moment)
        : m_plan(plan), m_trace(plan.trace()), m_path(path), m_rest(m_path), m_moment(moment) {}

    /// A variable and its target share a name, and a name may be used again.
    BytePlace start(std::size_t longestName) {
        std::optional<std::tuple<std::size_t, bool, bool, BlockId>> best;
        for (std::size_t index = 0; index < m_trace.blockCount(); ++index) {
            const auto id = static_cast<BlockId>(index);
            const Block& block = m_trace.block(id);
            if (!block.name.empty() && block.name.size() <= longestName &&
                block.allocatedAt <= m_moment.step && startsPath(m_path, block.name)) {
                best = std::max(best, {{block.name.size(), m_plan.figureOf(id) != nullptr,
                                        block.liveAt(m_moment.step), id}});
            }
        }
        if (!best) {
            fail("is not in the picture at this step");
        }
        m_rest.remove_prefix(std::get<0>(*best));
        const BytePlace named{std::get<BlockId>(*best)};
        return m_plan.figureOf(named.block) == nullptr ? follow(named) : named;
    }

    [[nodiscard]] bool done() const { return m_rest.empty(); }

    BytePlace cellFrom(BytePlace base) {
        const BlockForm& form = m_plan.formOf(base.block);
        const std::vector<Part>& parts = form.element->parts;
        const std::size_t element = form.cellNear(base.offset) / parts.size() + subscripts(form);
        const auto part = std::ranges::find_if(
            parts, [this](const Part& other) { return startsPath(m_rest, other.name); });
        if (part == parts.end() && !done()) {
            fail("names no field");
        }
        const std::size_t nth =
            part == parts.end() ? 0 : static_cast<std::size_t>(part - parts.begin());
        if (element >= form.cells || element * parts.size() + nth >= form.cells) {
            fail("lies outside its allocation");
        }
        m_rest.remove_prefix(done() ? 0 : part->name.size());
        const BytePlace place{base.block, form.offsetOf(element * parts.size() + nth)};
        return done() ? place : cellFrom(follow(place));
    }

    [[nodiscard]] BytePlace follow(BytePlace slot) const {
        if (m_plan.formOf(slot.block).partAt(slot.offset).kind != PartKind::Pointer ||
            slot.offset + sizeof(Address) > m_trace.block(slot.block).allocation.bytes) {
            fail("follows a cell that is no pointer");
        }
        const Contents contents = m_trace.read(slot.block, slot.offset, sizeof(Address), m_moment);
        const BytePlace target = placeAt(m_trace, addressIn(contents), m_moment.step);
        if (target.block == noBlock) {
            fail("follows a pointer that leads nowhere at this step");
        }
        return target;
    }

private:
    [[noreturn]] void fail(std::string_view cause) const {
        throw Error(fmt::format("{} {}", m_path, cause));
    }

    /// As a count of elements. A lone subscript runs through the whole block, as in flat code.
    std::size_t subscripts(const BlockForm& form) {
        const std::vector<std::size_t> axes = form.shape.axes();
        std::size_t element = 0;
        std::size_t taken = 0;
        for (; taken < axes.size() && m_rest.starts_with('['); ++taken) {
            std::size_t index = 0;
            const auto read = std::from_chars(m_rest.begin() + 1, m_rest.end(), index);
            if (read.ec != std::errc() || *read.ptr != ']' || (taken > 0 && index >= axes[taken])) {
                fail("lies outside its allocation");
            }
            element = saturatingAdd(saturatingMultiply(element, axes[taken]), index);
            m_rest = {read.ptr + 1, m_rest.end()};
        }
        return taken == 2 && axes.size() == 3 ? saturatingMultiply(element, axes.back()) : element;
    }

    const Plan& m_plan;
    const Trace& m_trace;
    std::string m_path;
    std::string_view m_rest;
    Moment m_moment;
};

} // namespace

BlockId blockNamed(const Plan& plan, const std::string& path, Moment moment) {
    PathResolver walk(plan, path, moment);
    const BytePlace start = walk.start(path.size());
    return walk.done() ? start.block : walk.follow(walk.cellFrom(start)).block;
}

BytePlace cellNamed(const Plan& plan, const std::string& path, Moment moment) {
    // "d_rows[2]" is a slot of the table, though the row's block has that name too.
    PathResolver walk(plan, path, moment);
    return walk.cellFrom(walk.start(path.size() - (path.ends_with(']') ? 1 : 0)));
}

} // namespace strideview
