#include "core/replay/cell_parser.h"

#include "core/base/error.h"
#include "core/base/text.h"

#include <algorithm>
#include <charconv>
#include <fmt/format.h>

namespace strideview {
namespace {

bool isPointerVariable(const Trace& trace, const Block& block) {
    return block.shape.rank == 0 && block.type && trace.type(*block.type).kind == TypeKind::Pointer;
}

/// "dA: float[24][24]"
std::string declarationOf(const Trace& trace, const Block& block) {
    std::string text = block.name + ": " + (block.type ? trace.type(*block.type).name : "byte");
    for (const std::size_t length :
         block.shape.rank != 0 ? block.shape.axes() : std::vector<std::size_t>()) {
        text += fmt::format("[{}]", length);
    }
    return text;
}

class CellParser {
public:
    CellParser(const Trace& trace, std::string_view text, std::optional<std::size_t> step)
        : m_trace(trace), m_whole(text), m_step(step) {
        std::ranges::copy_if(text, std::back_inserter(m_text),
                             [](char letter) { return letter != ' ' && letter != '\t'; });
        m_rest = m_text;
    }

    Cell parse() {
        BlockId block = takeName();
        std::size_t offset = takeElement(block);
        std::optional<TypeId> type = m_trace.block(block).type;
        while (!m_rest.empty()) {
            if (!type) {
                fail("there is nothing inside a byte");
            }
            const Type& outer = m_trace.type(*type);
            if (outer.kind == TypeKind::Pointer) {
                std::tie(block, offset) = follow(block, offset);
                type = m_trace.block(block).type;
            } else {
                offset += takeMember(outer, type);
            }
        }
        if (type && m_trace.type(*type).kind != TypeKind::Scalar &&
            m_trace.type(*type).kind != TypeKind::Pointer) {
            fail(fmt::format("it is a whole {}; name one number in it, such as {}",
                             m_trace.type(*type).name, cellName(m_trace, block, offset)));
        }
        return cellAt(m_trace, block, offset);
    }

private:
    [[noreturn]] void fail(const std::string& cause) const {
        // The rows of a jagged array would fill the list, so they come last.
        constexpr std::size_t mostListed = 40;
        std::vector<std::string> arrays;
        std::size_t more = 0;
        for (const bool rows : {false, true}) {
            for (std::size_t index = 0; index < m_trace.blockCount(); ++index) {
                const Block& block = m_trace.block(static_cast<BlockId>(index));
                if (!block.name.empty() && block.name.ends_with(']') == rows &&
                    !isPointerVariable(m_trace, block) &&
                    block.allocation.storage != Storage::Shared &&
                    std::ranges::count(arrays, declarationOf(m_trace, block)) == 0) {
                    arrays.size() < mostListed ? arrays.push_back(declarationOf(m_trace, block))
                                               : void(++more);
                }
            }
        }
        throw Error(fmt::format("{}: {}. The program has {}{}{}", m_whole, cause,
                                arrays.empty() ? "no arrays" : "these arrays:\n  ",
                                fmt::join(arrays, "\n  "),
                                more != 0 ? "\n  and " + grouped(more) + " more" : ""));
    }

    [[nodiscard]] bool writtenByALaunch(const Block& block) const {
        const std::optional<std::size_t> last = block.history.lastStep();
        return last && std::ranges::binary_search(m_trace.launchSteps(), *last);
    }

    /// Takes the longest name that the text starts with, since a row's name has a subscript in it.
    BlockId takeName() {
        BlockId best = noBlock;
        std::tuple<std::size_t, bool, bool, bool> bestRank;
        for (std::size_t index = 0; index < m_trace.blockCount(); ++index) {
            const Block& block = m_trace.block(static_cast<BlockId>(index));
            const std::string_view after =
                m_rest.substr(std::min(block.name.size(), m_rest.size()));
            if (block.name.empty() || !m_rest.starts_with(block.name) ||
                block.allocation.storage == Storage::Shared ||
                (!after.empty() && after[0] != '[' && after[0] != '.') ||
                (after.empty() && block.name.ends_with(']') && block.shape.elements() > 1)) {
                continue;
            }
            const std::tuple rank(block.name.size(), !isPointerVariable(m_trace, block),
                                  m_step ? block.liveAt(*m_step) : writtenByALaunch(block),
                                  block.onDevice());
            if (rank >= bestRank) {
                best = static_cast<BlockId>(index);
                bestRank = rank;
            }
        }
        if (best == noBlock) {
            fail("there is no array called " + m_text.substr(0, m_text.find_first_of("[.")));
        }
        m_rest.remove_prefix(m_trace.block(best).name.size());
        return best;
    }

    std::size_t takeIndex() {
        std::size_t index = 0;
        const std::size_t close = m_rest.find(']');
        if (!m_rest.starts_with('[') || close == std::string_view::npos) {
            fail("a cell is written as a name and indices, such as dC[3][13]");
        }
        const auto [end, error] = std::from_chars(m_rest.data() + 1, m_rest.data() + close, index);
        if (error != std::errc() || end != m_rest.data() + close) {
            fail(fmt::format("the index {} is no whole number from 0 up",
                             m_rest.substr(0, close + 1)));
        }
        m_rest.remove_prefix(close + 1);
        return index;
    }

    [[nodiscard]] std::size_t offsetOfElement(const Block& block, std::size_t element) const {
        const std::size_t bytes = block.type ? m_trace.type(*block.type).bytes : 1;
        if (element >= block.shape.elements()) {
            fail(fmt::format("{} has only {}", block.name,
                             counted(block.shape.elements(), "element")));
        }
        return element / block.shape.columns *
                   std::max(block.allocation.pitchBytes, block.shape.columns * bytes) +
               element % block.shape.columns * bytes;
    }

    std::size_t takeElement(BlockId id) {
        const Block& block = m_trace.block(id);
        if (block.shape.elements() == 1 &&
            (!m_rest.starts_with('[') || isPointerVariable(m_trace, block))) {
            return 0;
        }
        std::vector<std::size_t> indices{takeIndex()};
        while (indices.size() < block.shape.rank && m_rest.starts_with('[')) {
            indices.push_back(takeIndex());
        }
        if (indices.size() == 1) {
            return offsetOfElement(block, indices[0]);
        }
        const std::vector<std::size_t> axes = block.shape.axes();
        std::size_t element = 0;
        for (std::size_t axis = 0; axis < axes.size(); ++axis) {
            if (axis >= indices.size() || indices[axis] >= axes[axis]) {
                fail(fmt::format("that is no cell of {}, whose shape is {}", block.name,
                                 block.shape.text()));
            }
            element = element * axes[axis] + indices[axis];
        }
        return offsetOfElement(block, element);
    }

    /// Goes where a pointer leads, and on by the next index.
    std::pair<BlockId, std::size_t> follow(BlockId holder, std::size_t offset) {
        const Block& table = m_trace.block(holder);
        const std::size_t lastLaunch =
            m_trace.launchSteps().empty() ? m_trace.stepCount() - 1 : m_trace.launchSteps().back();
        const std::size_t step = m_step.value_or(std::max(lastLaunch, table.allocatedAt));
        const std::optional<std::uint64_t> address =
            bitsAt(m_trace, {holder, offset, ElementType::UInt64}, {step});
        const BlockId target = address ? m_trace.blockAt(*address, step) : noBlock;
        if (target == noBlock) {
            fail(cellName(m_trace, holder, offset) + " points to no known allocation");
        }
        const std::size_t start = *address - m_trace.block(target).allocation.address;
        if (start == 0 && isPointerVariable(m_trace, table)) {
            return {target, takeElement(target)};
        }
        return {target,
                offsetOfElement(m_trace.block(target),
                                saturatingAdd(elementAt(m_trace, target, start), takeIndex()))};
    }

    /// Takes ".name" or "[index]" inside an element, and returns its offset there.
    std::size_t takeMember(const Type& outer, std::optional<TypeId>& type) {
        if (outer.kind == TypeKind::Array && outer.target) {
            type = outer.target;
            const std::size_t offset = saturatingMultiply(takeIndex(), m_trace.type(*type).bytes);
            if (offset >= outer.bytes) {
                fail("the last index is outside its array");
            }
            return offset;
        }
        const std::string_view member = m_rest.substr(0, m_rest.find_first_of("[.", 1));
        const auto field = std::ranges::find(outer.fields, member.substr(1), &Field::name);
        if (!member.starts_with('.') || field == outer.fields.end()) {
            fail(member.starts_with('[') ? "it has more indices than the array has axes"
                                         : fmt::format("{} has no member {}", outer.name, member));
        }
        m_rest.remove_prefix(member.size());
        type = field->type;
        return field->offset;
    }

    const Trace& m_trace;
    std::string_view m_whole;
    std::optional<std::size_t> m_step;
    std::string m_text;
    std::string_view m_rest;
};

} // namespace

Cell parseCell(const Trace& trace, std::string_view text, std::optional<std::size_t> step) {
    return CellParser(trace, text, step).parse();
}

} // namespace strideview
