#include "core/fix/evidence.h"

#include <QRegularExpression>
#include <algorithm>
#include <ranges>

namespace strideview {
namespace {

/// Chains of definitions are followed this far, which also ends one that goes round in a circle.
constexpr int longestChain = 12;

/// `rows[2]` and `rows[y]` name the same memory, as far as the source can tell.
std::string withoutIndices(const std::string& code) {
    static const QRegularExpression index(R"(\[[^\]]*\])");
    return QString::fromStdString(code).replace(index, "[]").toStdString();
}

bool isChanged(Syntax variable) {
    const Syntax function = variable.enclosing(SyntaxKind::Function);
    return std::ranges::any_of((function ? function : variable.parent()).usesOf(variable),
                               [](Syntax use) {
                                   const Syntax outer = use.parent();
                                   return (outer.isAssignment() && outer[0] == use) ||
                                          outer.is(SyntaxKind::Unary, R"(&|\+\+|--)");
                               });
}

std::optional<std::int64_t> resultOf(const std::string& operation, std::int64_t left,
                                     std::int64_t right) {
    std::int64_t result = 0;
    const bool failed = operation == "+"   ? __builtin_add_overflow(left, right, &result)
                        : operation == "-" ? __builtin_sub_overflow(left, right, &result)
                        : operation == "*" ? __builtin_mul_overflow(left, right, &result)
                                           : operation != "/" || right <= 0;
    return failed ? std::nullopt : std::optional(operation == "/" ? left / right : result);
}

} // namespace

Evidence::Evidence(Syntax file, const Trace& trace, const StepFinding& found)
    : m_file(file),
      m_trace(trace),
      m_found(found),
      m_step(trace.step(found.step)),
      m_lines{found.finding.place.line},
      m_allocations(allocationSitesIn(file)),
      m_copies(copySitesIn(file)) {
    std::ranges::copy(finding().relatedLines, std::back_inserter(m_lines));
    m_lines.push_back(lineOfStep(found.step));
}

std::uint32_t Evidence::lineOfStep(std::size_t step) const {
    const std::optional<SourcePlace> place = m_trace.step(step).place;
    return place && place->file == finding().place.file ? place->line : 0;
}

std::vector<Syntax> Evidence::on(std::uint32_t line, const Syntax::Test& test) const {
    return m_file.all([&](Syntax node) {
        if (!node.enclosing(SyntaxKind::Function).coversLine(line) || !test(node)) {
            return false;
        }
        // A call within a macro, or one that is broken over lines, is reported at its start.
        const Syntax statement = node.statement();
        const bool compound = statement.isWritten() &&
                              (statement.is(SyntaxKind::If) || statement.is(SyntaxKind::Loop) ||
                               statement.is(SyntaxKind::Block));
        return compound || !statement ? node->line == line : statement.coversLine(line);
    });
}

Syntax Evidence::firstOn(std::uint32_t line, const Syntax::Test& test) const {
    const std::vector<Syntax> found = on(line, test);
    return found.empty() ? Syntax() : found.front();
}

Syntax Evidence::statementOn(std::uint32_t line) const {
    return firstOn(line, [](Syntax node) {
        return node.statement() == node && !(node.is(SyntaxKind::Block) && node.isWritten());
    });
}

Syntax Evidence::functionOn(std::uint32_t line) const {
    const std::vector<Syntax> functions = m_file.all(
        [line](Syntax node) { return node.is(SyntaxKind::Function) && node.coversLine(line); });
    return functions.empty() ? Syntax() : functions.back();
}

CopySite Evidence::copyOn(std::uint32_t line) const {
    CopySite found{};
    for (const CopySite& copy : m_copies) {
        // Where a line has several copies, the allocations' names tell them apart.
        const Block* to = m_step.transfer ? blockOf(m_step.transfer->to.block) : nullptr;
        const bool named = to != nullptr && sameCode(arrayOf(copy.to).text(), to->name);
        if ((!found || named) &&
            (copy.node.coversLine(line) || copy.node.statement()->line == line)) {
            found = copy;
        }
    }
    return found;
}

Syntax Evidence::launch() const {
    for (const std::uint32_t line : std::views::reverse(m_lines)) {
        if (const Syntax found =
                firstOn(line, [](Syntax node) { return node.is(SyntaxKind::Launch); })) {
            return found;
        }
    }
    return {};
}

Syntax Evidence::calleeOf(Syntax call) const {
    return m_file.first([call](Syntax node) {
        return call && node.is(SyntaxKind::Function) && node->name == call->name &&
               node.last().is(SyntaxKind::Block);
    });
}

Syntax Evidence::argumentFor(Syntax parameter) const {
    const Syntax function = parameter.parent();
    const std::vector<Syntax> parameters = function.parameters();
    std::vector<Syntax> calls = m_file.all([function](Syntax node) {
        return (node.is(SyntaxKind::Call) || node.is(SyntaxKind::Launch) ||
                node.is(SyntaxKind::Construction)) &&
               !node->name.empty() && node->name == function->name && !function.contains(node);
    });
    if (calls.size() > 1) {
        std::erase_if(calls, [this](Syntax call) {
            return std::ranges::none_of(m_lines,
                                        [call](auto line) { return call.coversLine(line); });
        });
    }
    const auto index = std::ranges::find(parameters, parameter) - parameters.begin();
    return calls.empty() ? Syntax() : calls.front().argument(static_cast<std::size_t>(index));
}

Syntax Evidence::definitionOf(Syntax expression) const {
    const Syntax name = expression.bare();
    const Syntax declared = name.is(SyntaxKind::Name) ? name.declaration() : Syntax();
    if (!declared || isChanged(declared) || declared.isArray()) {
        return {};
    }
    return declared.is(SyntaxKind::Parameter) ? argumentFor(declared) : declared.initialiser();
}

Syntax Evidence::originOf(Syntax expression) const {
    for (int link = 0; link < longestChain && definitionOf(expression); ++link) {
        expression = definitionOf(expression);
    }
    return expression.bare();
}

std::vector<Syntax> Evidence::behind(Syntax expression, const Syntax::Test& test) const {
    std::vector<Syntax> found;
    std::vector<Syntax> parts{expression};
    for (std::size_t index = 0; index < parts.size(); ++index) {
        std::ranges::copy(parts[index].all(test), std::back_inserter(found));
        for (const Syntax name : parts[index].all(SyntaxKind::Name)) {
            if (const Syntax next = definitionOf(name);
                next && std::ranges::count(parts, next) == 0) {
                parts.push_back(next);
            }
        }
    }
    return found;
}

std::optional<std::int64_t> Evidence::valueOf(Syntax expression) const {
    const auto evaluate = [this](const auto& self, Syntax node,
                                 int depth) -> std::optional<std::int64_t> {
        if (node->value || !node || depth > longestChain) {
            return node->value;
        }
        if (!node.is(SyntaxKind::Binary)) {
            return self(self, node.bare() != node ? node.bare() : definitionOf(node), depth + 1);
        }
        const auto left = self(self, node[0], depth + 1);
        const auto right = self(self, node[1], depth + 1);
        return left && right ? resultOf(node->name, *left, *right) : std::nullopt;
    };
    return evaluate(evaluate, expression, 0);
}

std::vector<Syntax> Evidence::factorsOf(Syntax expression) const {
    constexpr std::size_t mostFactors = 16;
    const auto isProduct = [](Syntax node) {
        return node.is(SyntaxKind::Binary, R"(\*)") && node.isWritten();
    };
    std::vector<Syntax> factors;
    for (std::vector<Syntax> open{expression};
         expression && !open.empty() && factors.size() + open.size() < mostFactors;) {
        const Syntax next = open.back();
        open.pop_back();
        const Syntax origin = originOf(next);
        if (isProduct(origin)) {
            open.insert(open.end(), {origin[1], origin[0]});
        } else {
            factors.push_back(origin.is(SyntaxKind::SizeOf) ? origin : next);
        }
    }
    return factors;
}

bool Evidence::dependsOn(Syntax expression, const char* builtInPattern) const {
    return !behind(expression, [builtInPattern](Syntax node) {
                return matchesWhole(node.text(), builtInPattern);
            }).empty();
}

const Block* Evidence::blockOf(BlockId id) const {
    return id != noBlock ? &m_trace.block(id) : nullptr;
}

const Block* Evidence::block() const {
    return blockOf(!finding().strays.empty()  ? finding().strays.front().block
                   : !finding().bytes.empty() ? finding().bytes.front().block
                                              : noBlock);
}

std::string Evidence::elementOf(const Block* block) const {
    return block != nullptr && block->type ? m_trace.type(*block->type).name : "";
}

std::size_t Evidence::elementBytesOf(const Block* block) const {
    return block != nullptr && block->type ? m_trace.type(*block->type).bytes : 0;
}

AllocationSite Evidence::siteOf(const Block* block) const {
    if (block == nullptr) {
        return {};
    }
    const std::uint32_t line = block->allocatedByCall ? lineOfStep(block->allocatedAt) : 0;
    AllocationSite best{};
    int highest = 0;
    for (const AllocationSite& site : m_allocations) {
        const bool named = sameCode(withoutIndices(site.pointer), withoutIndices(block->name));
        const bool allocates = !site.node.is(SyntaxKind::Variable);
        const bool related = std::ranges::count(m_lines, site.node->line) > 0;
        const bool inKernel = block->name.empty() && allocates &&
                              site.node.enclosing(SyntaxKind::Function) == functionOn(this->line());
        const int score = (allocates && site.node.coversLine(line) ? 8 : 0) + (named ? 4 : 0) +
                          (named && related ? 2 : 0) + (inKernel ? 1 : 0);
        if (score > highest) {
            highest = score;
            best = site;
        }
    }
    return best;
}

AllocationSite Evidence::siteOf(Syntax pointer) const {
    for (int link = 0; pointer && link < longestChain; ++link) {
        const Syntax array = arrayOf(pointer);
        for (const AllocationSite& site : m_allocations) {
            if (sameCode(withoutIndices(site.pointer), withoutIndices(array.text())) &&
                site.variable == array.root().declaration()) {
                return site;
            }
        }
        pointer = definitionOf(array);
    }
    return {};
}

std::vector<Syntax> Evidence::twinsOf(const std::string& array) const {
    std::vector<Syntax> twins;
    for (const CopySite& copy : m_copies) {
        for (const auto& [one, other] : {std::pair(copy.to, copy.from), {copy.from, copy.to}}) {
            if (other && sameCode(arrayOf(one).text(), array)) {
                twins.push_back(other);
            }
        }
    }
    return twins;
}

bool Evidence::wasWritten(BlockId id) const {
    const Block* written = blockOf(id);
    for (std::size_t step = written != nullptr ? written->allocatedAt : stepNumber();
         step < stepNumber(); ++step) {
        if (std::ranges::any_of(m_trace.step(step).writes, [id](const Write& write) {
                return write.region.block == id && write.state != ByteState::NeverWritten;
            })) {
            return true;
        }
    }
    return false;
}

} // namespace strideview
