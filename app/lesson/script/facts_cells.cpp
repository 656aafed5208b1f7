// The cells that answer a question.

#include "app/lesson/script/facts.h"
#include "core/base/error.h"

#include <cmath>

namespace strideview {
namespace {

/// Cells are searched one by one.
constexpr std::size_t mostCellsSearched = 1'000'000;

template <class Test>
void addCellsWhere(const Plan& plan, BlockId block, const Test& test, std::vector<Region>& found) {
    const BlockForm& form = plan.formOf(block);
    if (form.cells > mostCellsSearched) {
        throw Error("a question cannot be about an allocation of more than a million cells");
    }
    for (std::size_t cell = 0; cell < form.cells; ++cell) {
        const Region region{block, form.offsetOf(cell), 1};
        if (test(region.offset, form.element->partOf(cell))) {
            found.push_back(region);
        }
    }
}

} // namespace

std::vector<Region> RunFacts::written() const {
    std::vector<Region> found;
    if (m_step.transfer && m_position.row) {
        const Region& to = m_step.transfer->to;
        return {{to.block, to.offsetOf(*m_position.row * to.widthBytes), to.widthBytes}};
    }
    std::set<BlockId> changed;
    for (const Write& write : m_step.writes) {
        if (write.beforeCall) {
            continue;
        }
        if (m_step.launch) {
            changed.insert(write.region.block);
        } else {
            found.push_back(write.region);
        }
    }
    // What is recorded of a kernel is whole pieces of blocks; its cells are those that differ.
    for (const BlockId block : changed) {
        const std::size_t bytes = m_trace.block(block).allocation.bytes;
        const auto differs = [&](std::size_t offset, const Part& part) {
            const std::size_t length = std::min(part.bytes, bytes - offset);
            const Contents before = m_trace.read(block, offset, length, m_position.before());
            const Contents after = m_trace.read(block, offset, length, m_position.after());
            return before.bytes != after.bytes || before.states != after.states;
        };
        addCellsWhere(m_plan, block, differs, found);
    }
    return found;
}

std::vector<Region> RunFacts::holding(BlockId block, double value) const {
    const auto holds = [&](BlockId member) {
        return [this, member, value](std::size_t offset, const Part& part) {
            const bool single = part.scalar == ElementType::Float32;
            return valueAt({member, offset}) == (single ? static_cast<float>(value) : value);
        };
    };
    // A table stands for its rows.
    const Figure* figure = m_plan.figureOf(block);
    std::set<BlockId> members{block};
    if (figure != nullptr && figure->isTable(block)) {
        members.insert(figure->members.begin(), figure->members.end());
        members.erase(noBlock);
    }
    std::vector<Region> found;
    for (const BlockId member : members) {
        addCellsWhere(m_plan, member, holds(member), found);
    }
    return found;
}

std::vector<Region> RunFacts::cells(const Expression& click) const {
    std::vector<Region> found;
    if (click.word == "written") {
        found = written();
    } else if (click.word == "blamed") {
        found = m_step.findings.empty() ? found : m_step.findings.front().bytes;
    } else if (click.word == "holding") {
        found = holding(block(click.operands.front()), number(click.operands.back()));
    } else if (click.word == "byte") {
        found = {{block(click.operands.front()), count(click.operands.back()), 1}};
    } else {
        const Access& access =
            launch().accesses[firstAccess(count(click.operands.front()), click.word == "load")];
        found = {{access.block, static_cast<std::size_t>(access.offset), access.bytes}};
    }
    std::erase_if(found, [this](const Region& region) {
        return region.block == noBlock || region.widthBytes == 0 ||
               m_trace.block(region.block).allocatedAt >= m_position.step ||
               region.offset >= m_trace.block(region.block).allocation.bytes ||
               !m_plan.formOf(region.block).inCell(region.offset);
    });
    if (found.empty()) {
        throw Error("no cell that is in the picture before this step answers the question");
    }
    return found;
}

} // namespace strideview
