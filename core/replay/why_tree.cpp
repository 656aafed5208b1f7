#include "core/replay/why_tree.h"

#include "core/base/text.h"
#include "core/replay/formula.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

namespace strideview {
namespace {

constexpr std::size_t roundsInGroup = 100;

void addClause(std::string& text, const std::string& clause) {
    text += text.empty() || clause.empty() ? clause : ", " + clause;
}

/// The values that a variable or a cell has had, each made from the one before. The first is where
/// that starts, and the last is `node`.
std::vector<std::uint32_t> chainTo(const Formulas& formulas, std::uint32_t node) {
    std::vector<std::uint32_t> chain;
    for (; node != noIndex && chain.size() <= 2 * Explanation::mostNodes;
         node = formulas.earlierValueOf(node)) {
        chain.push_back(node);
    }
    std::ranges::reverse(chain);
    return chain;
}

/// "24 rounds of line 16, from 0 on line 10"
std::string chainText(const Formulas& formulas, const std::vector<std::uint32_t>& chain) {
    std::set<std::uint32_t> lines;
    for (const std::uint32_t round : std::span(chain).subspan(1)) {
        lines.insert(formulas.node(round).line);
    }
    const ValueNode& first = formulas.node(chain.front());
    const bool atomic = formulas.node(chain.back()).atomic;
    const std::string updates =
        lines.size() == 1
            ? fmt::format("{} {} {}", counted(chain.size() - 1, atomic ? "atomic" : "round"),
                          atomic ? "on" : "of", formulas.lineOf(formulas.node(chain.back())))
            : fmt::format("{} on lines {} {} {}", counted(chain.size() - 1, "update"),
                          *lines.begin(), lines.size() == 2 ? "and" : "to", *lines.rbegin());
    if (first.cutOff) {
        return "the last " + updates + "; the earlier ones are left out";
    }
    return fmt::format("{}, from {} {}", updates, formulas.valueOf(chain.front()),
                       first.kind == ValueKind::Found ? "before the launch"
                                                      : "on " + formulas.lineOf(first));
}

std::string bitsText(const Trace& trace, const Cell& cell, Moment moment) {
    if (const std::optional<std::uint64_t> bits = bitsAt(trace, cell, moment)) {
        return " = " + valueText(cell.type, *bits);
    }
    return "";
}

} // namespace

WhyTree::WhyTree(std::shared_ptr<const Trace> trace, Answer answer)
    : m_trace(std::move(trace)), m_answer(std::move(answer)) {
    if (m_answer.explanation) {
        m_launch = m_trace->step(m_answer.explanation->launchStep).launch.value_or(Launch());
    }
    if (m_answer.explanation && m_answer.origins.size() <= 1) {
        addValue(0, std::nullopt);
    } else {
        addOrigin(std::make_shared<const std::vector<Origin>>(m_answer.origins), 0);
    }
}

std::string WhyTree::question() const {
    const std::string name = m_answer.origins.empty()
                                 ? Formulas(*m_trace, m_launch, *m_answer.explanation).nameOf(0)
                                 : cellName(*m_trace, m_answer.origins.front().cell.block,
                                            m_answer.origins.front().cell.offset);
    if (m_answer.bits) {
        return fmt::format("Why is {} {}?", name, valueText(m_answer.type, *m_answer.bits));
    }
    return m_answer.origins.back().kind == OriginKind::NeverWritten
               ? fmt::format("Why has {} no value?", name)
               : fmt::format("What has written {}?", name);
}

WhyTree::RowId WhyTree::add(Entry entry) {
    m_entries.push_back(std::move(entry));
    return m_entries.size() - 1;
}

WhyRow WhyTree::rowAt(std::uint32_t node) const {
    const Explanation& explanation = *m_answer.explanation;
    const ValueNode& value = explanation.nodes[node];
    const std::uint64_t threads = std::max<std::uint64_t>(m_launch.blockThreads(), 1);
    WhyRow row{.text = {},
               .detail = {},
               .place = explanation.symbols.place(value.file, value.line),
               .moment =
                   ThreadMoment{explanation.launchStep, value.thread / threads,
                                static_cast<std::uint32_t>(value.thread % threads), value.step},
               .variable = value.kind == ValueKind::Assignment ? value.subject : noIndex};
    if (value.kind == ValueKind::Store || value.kind == ValueKind::Found) {
        const KernelArray& array = explanation.symbols.arrays[value.subject];
        if (array.block != noBlock && static_cast<std::size_t>(value.offset) < array.bytes) {
            row.cell = cellAt(*m_trace, array.block, static_cast<std::size_t>(value.offset));
        }
    }
    return row;
}

WhyTree::RowId WhyTree::addFound(std::uint32_t node) {
    const Formulas formulas(*m_trace, m_launch, *m_answer.explanation);
    const ValueNode& value = formulas.node(node);
    Entry entry{.row = rowAt(node), .role = Role::Origin, .node = node};
    WhyRow& row = entry.row;
    row.text = formulas.nameOf(node) + " = " + formulas.valueOf(node);
    if (!row.cell) {
        const bool inside = static_cast<std::size_t>(value.offset) <
                            m_answer.explanation->symbols.arrays[value.subject].bytes;
        row.detail = fmt::format("read on {}, {}", formulas.lineOf(value),
                                 inside ? "before any thread has written it" : "outside the array");
        return add(std::move(entry));
    }
    entry.origins = std::make_shared<const std::vector<Origin>>(
        originsOf(*m_trace, *row.cell, {m_answer.explanation->launchStep, 0}));
    const Origin& origin = entry.origins->front();
    row.detail = originText(*m_trace, origin);
    row.hasChildren = entry.origins->size() > 1;
    if (origin.kind == OriginKind::Kernel) {
        row.earlier = WrittenCell{origin.cell, origin.step};
    }
    return add(std::move(entry));
}

WhyTree::RowId WhyTree::addOrigin(const Origins& origins, std::size_t index) {
    const Origin& origin = origins->at(index);
    Entry entry{.row = {.text = cellName(*m_trace, origin.cell.block, origin.cell.offset),
                        .detail = originText(*m_trace, origin),
                        .place = origin.places.empty() ? SourcePlace() : origin.places.back(),
                        .cell = cellAt(*m_trace, origin.cell.block, origin.cell.offset),
                        .hasChildren = index + 1 < origins->size()},
                .role = Role::Origin,
                .origins = origins,
                .first = index};
    if (origin.kind != OriginKind::NeverWritten) {
        const bool beforeCall =
            origin.kind == OriginKind::HostCode || origin.kind == OriginKind::InitialValue;
        entry.row.text +=
            bitsText(*m_trace, origin.cell, {origin.step, beforeCall ? 0 : Moment::allRows});
        entry.row.traceStep = origin.step;
    }
    if (origin.kind == OriginKind::Kernel) {
        entry.row.earlier = WrittenCell{origin.cell, origin.step};
    }
    return add(std::move(entry));
}

WhyTree::RowId WhyTree::addValue(std::uint32_t node, std::optional<std::uint64_t> readingThread) {
    const Formulas formulas(*m_trace, m_launch, *m_answer.explanation);
    const ValueNode& value = formulas.node(node);
    if (value.kind == ValueKind::Found) {
        return addFound(node);
    }
    Entry entry{.row = rowAt(node), .node = node};
    WhyRow& row = entry.row;
    const std::vector<std::uint32_t> operands = formulas.operandsOf(node);
    std::vector<std::uint32_t> chain = chainTo(formulas, node);
    const bool folds = chain.size() > 2;
    row.hasChildren = !operands.empty();
    row.text = formulas.nameOf(node) +
               (formulas.isComputed(node) && !folds ? " = " + formulas.formulaOf(node) : "") +
               " = " + formulas.valueOf(node);

    const bool otherThread = !readingThread || value.thread != *readingThread ||
                             (value.kind == ValueKind::Store && !folds);
    if (!readingThread) {
        row.detail =
            fmt::format("{} on {} by {}", value.kind == ValueKind::Store ? "stored" : "set",
                        formulas.lineOf(value), formulas.threadOf(node, readingThread));
    }
    if (folds) {
        row.detail += (readingThread ? "" : "; ") + chainText(formulas, chain);
        entry.chain = std::make_shared<const std::vector<std::uint32_t>>(std::move(chain));
    } else if (value.kind == ValueKind::Assignment && value.operandCount == 0 && !value.cutOff &&
               m_answer.explanation->symbols.variables[value.subject].parameter) {
        row.detail = "a parameter of the kernel";
    } else if (readingThread && value.kind != ValueKind::Builtin) {
        row.detail = formulas.lineOf(value);
    }
    if (readingThread && otherThread) {
        addClause(row.detail, (folds ? "last " : "") + formulas.threadOf(node, readingThread));
    }
    if (!folds && !formulas.isComputed(node) && !operands.empty() && readingThread) {
        addClause(row.detail, "from " + formulas.formulaOf(node));
    }
    addClause(row.detail,
              value.cutOff ? "not followed further, because the tree is very large" : "");
    if (!readingThread && m_answer.bits &&
        elementBytes(value.type) == elementBytes(m_answer.type) && *m_answer.bits != value.bits) {
        row.detail += "; the run itself has left another value, as clock() can cause";
    }
    return add(std::move(entry));
}

WhyTree::RowId WhyTree::addRounds(const Chain& chain, std::size_t first, std::size_t count) {
    const Formulas formulas(*m_trace, m_launch, *m_answer.explanation);
    const std::uint32_t last = (*chain)[first + count - 1];
    const std::uint32_t before = (*chain)[first - 1];
    Entry entry{.row = rowAt(last),
                .role = count == 1 ? Role::Round : Role::Rounds,
                .node = last,
                .chain = chain,
                .first = first,
                .count = count};
    WhyRow& row = entry.row;
    if (count > 1) {
        row.text = fmt::format("{} → {}", formulas.valueOf(before), formulas.valueOf(last));
        row.detail = fmt::format("rounds {} to {}", grouped(first), grouped(first + count - 1));
        row.hasChildren = true;
        return add(std::move(entry));
    }
    row.text = formulas.formulaOf(last, before) + " = " + formulas.valueOf(last);
    row.hasChildren = formulas.operandsOf(last).size() > 1;
    std::string where = formulas.roundsOf(last);
    const ValueNode& final = formulas.node(chain->back());
    if (formulas.node(last).line != final.line) {
        addClause(where, formulas.lineOf(formulas.node(last)));
    }
    if (formulas.node(last).thread != final.thread || final.atomic) {
        addClause(where, formulas.threadOf(last, final.atomic ? std::nullopt
                                                              : std::optional(final.thread)));
    }
    row.detail = fmt::format("round {}{}{}", grouped(first), where.empty() ? "" : ": ", where);
    return add(std::move(entry));
}

void WhyTree::addGroups(const Chain& chain, std::size_t first, std::size_t count,
                        std::vector<RowId>& rows) {
    std::size_t size = 1;
    while (size * roundsInGroup < count) {
        size *= roundsInGroup;
    }
    for (std::size_t done = 0; done < count; done += size) {
        rows.push_back(addRounds(chain, first + done, std::min(size, count - done)));
    }
}

void WhyTree::addOperands(std::uint32_t node, std::uint32_t skipped, std::vector<RowId>& rows) {
    const Formulas formulas(*m_trace, m_launch, *m_answer.explanation);
    for (const std::uint32_t operand : formulas.operandsOf(node)) {
        if (operand != skipped) {
            rows.push_back(addValue(operand, formulas.node(node).thread));
        }
    }
}

std::vector<WhyTree::RowId> WhyTree::makeChildren(const Entry& entry) {
    std::vector<RowId> rows;
    if (!entry.row.hasChildren) {
        return rows;
    }
    if (entry.role == Role::Origin) {
        // The launch at the end of the way from the cell that was asked about is the one explained.
        const bool explained = entry.node == noIndex && m_answer.explanation &&
                               entry.first + 2 == entry.origins->size() &&
                               entry.origins->back().step == m_answer.explanation->launchStep &&
                               entry.origins->back().kind == OriginKind::Kernel;
        rows.push_back(explained ? addValue(0, std::nullopt)
                                 : addOrigin(entry.origins, entry.first + 1));
    } else if (entry.role == Role::Rounds) {
        addGroups(entry.chain, entry.first, entry.count, rows);
    } else if (entry.role == Role::Round) {
        addOperands(entry.node, (*entry.chain)[entry.first - 1], rows);
    } else if (entry.chain) {
        rows.push_back(
            addValue(entry.chain->front(), m_answer.explanation->nodes[entry.node].thread));
        addGroups(entry.chain, 1, entry.chain->size() - 1, rows);
    } else {
        addOperands(entry.node, noIndex, rows);
    }
    return rows;
}

const std::vector<WhyTree::RowId>& WhyTree::children(RowId id) {
    Entry& entry = m_entries.at(id);
    if (!entry.children) {
        entry.children = makeChildren(entry);
    }
    return *entry.children;
}

bool WhyTree::holdsNaN(const Entry& entry) const {
    if (entry.node != noIndex) {
        const ValueNode& value = m_answer.explanation->nodes[entry.node];
        return std::isnan(valueOf(value.type, value.bits));
    }
    // A copy brings the same bits along, so this is asked only of the root or below a NaN.
    return &entry != &m_entries.front() ||
           (m_answer.bits && std::isnan(valueOf(m_answer.type, *m_answer.bits)));
}

std::vector<WhyTree::RowId> WhyTree::pathToFirstNaN() {
    std::vector<RowId> path;
    std::vector<RowId> candidates{root};
    while (path.size() < Explanation::mostNodes) {
        const auto found =
            std::ranges::find_if(candidates, [this](RowId id) { return holdsNaN(m_entries[id]); });
        if (found == candidates.end()) {
            break;
        }
        path.push_back(*found);
        candidates = children(path.back());
    }
    return path;
}

} // namespace strideview
