// Threads that touch the same memory in no order.

#include "core/fix/rules/rules.h"

#include <map>

namespace strideview {
namespace {

bool isStoreToMemory(Syntax node) {
    const Syntax target = node[0].bare();
    return (node.isAssignment() || node.is(SyntaxKind::Unary, R"(\+\+|--)")) &&
           (!target.is(SyntaxKind::Name) ||
            target.declaration().isDeclared("__(shared|device|managed)__"));
}

std::string addressText(Syntax target) {
    return target.bare().is(SyntaxKind::Unary, R"(\*)") ? target.bare()[0].text()
                                                        : "&" + target.text();
}

void makeAtomic(const Evidence& evidence, Syntax store, Fixes& fixes) {
    static const std::map<std::string, std::string> atomics{
        {"+=", "Add"}, {"++", "Add"}, {"+", "Add"},   {"-=", "Add"},  {"--", "Add"}, {"|=", "Or"},
        {"&=", "And"}, {"^=", "Xor"}, {"max", "Max"}, {"min", "Min"}, {">", "Max"},  {"<", "Min"}};
    const std::string target = store[0].text();
    Syntax whole = store;
    std::string operation = store->name;
    Syntax operand = store[1];
    const Syntax right = store[1].bare();
    const std::vector<Syntax> parts =
        right.is(SyntaxKind::Call) ? right.arguments() : right.children();
    const Syntax guard = store.enclosing(SyntaxKind::If);
    if (operation == "=" && parts.size() == 2 &&
        (sameCode(parts[0].text(), target) || sameCode(parts[1].text(), target))) {
        operation = right->name;
        operand = parts[sameCode(parts[0].text(), target) ? 1 : 0];
    } else if (operation == "=" && !guard[2] && guard[1].all(isStoreToMemory).size() == 1 &&
               sameCode(guard[0][0].text(), store[1].text()) &&
               sameCode(guard[0][1].text(), target)) {
        operation = guard[0]->name;
        whole = guard;
    }
    const bool readsOthers = !operand.usesOf(store[0].root().declaration()).empty();
    // Threads that all store the same value may go on doing so, but in order.
    const bool sameValue = operation == "=" && evidence.finding().severity == Severity::Warning;
    if (readsOthers || (!atomics.contains(operation) && !sameValue)) {
        return;
    }
    const std::string name = "atomic" + (sameValue ? "Exch" : atomics.at(operation));
    const std::string value = operation == "++"   ? "1"
                              : operation == "--" ? "-1"
                              : operation == "-=" ? "-" + operand.factorText()
                                                  : operand.text();
    const std::string call = fmt::format("{}({}, {})", name, addressText(store[0]), value);
    fixes.add("Use " + name,
              whole == store ? replacing(store, call) : replacingStatement(whole, {call + ";"}));
}

void countBlocksIn(const Evidence& evidence, Syntax store, Fixes& fixes) {
    const Syntax kernel = store.enclosing(SyntaxKind::Function);
    const std::vector<Syntax> indices = evidence.behind(store[0], [](Syntax node) {
        return node.parent().is(SyntaxKind::Variable) && node.text() == "threadIdx.x";
    });
    const bool placesBlocks = store->name != "=" ? evidence.dependsOn(kernel, R"(blockIdx\.x)")
                                                 : evidence.dependsOn(store[0], R"(blockIdx\..)");
    if (indices.size() == 1 && !placesBlocks && !kernel.first(isBarrier)) {
        fixes.add("Give each block its own cells",
                  replacing(indices.front(), "blockIdx.x * blockDim.x + threadIdx.x"));
    }
}

void addBarriers(Syntax one, Syntax other, Fixes& fixes) {
    const CodeLines barrier{"__syncthreads();"};
    const Syntax block = commonBlockOf(one, other);
    const Syntax later = (one->begin > other->begin ? one : other).statementIn(block);
    const Syntax earlier = (one->begin > other->begin ? other : one).statementIn(block);
    // The barrier at the end of a round keeps the next round's stores from this one's loads.
    const Edits between = later != earlier ? insertingBefore(later, barrier) : Edits();
    fixes.add("Add a __syncthreads() between the two accesses", between);
    for (const Syntax loop : {block.enclosing(SyntaxKind::Loop), one.enclosing(SyntaxKind::Loop)}) {
        const Syntax body = loop.last();
        const Edits atEnd = body.is(SyntaxKind::Block) ? insertingAtEnd(body, barrier)
                                                       : insertingAfter(body, barrier);
        if (!atEnd.empty()) {
            fixes.add("Add a __syncthreads() at the end of each round", atEnd);
            fixes.add("Add a __syncthreads() between the accesses, and one after each round",
                      between + atEnd);
        }
    }
}

/// For a statement in which each thread reads what another one writes.
void separateLoadFromStore(const Evidence& evidence, Syntax store, Fixes& fixes) {
    const Syntax guard = store.enclosing(SyntaxKind::If);
    const bool guarded = !guard[2] &&
                         (guard[1] == store || guard[1].children() == std::vector{store}) &&
                         evidence.dependsOn(guard[0], R"(threadIdx\..)");
    const std::string condition = guarded ? "if (" + guard[0].text() + ") " : "";
    const std::string value = freshName(store, "loaded");
    const std::string type = store[0].root()->element;
    const char* wait =
        evidence.finding().severity == Severity::Warning ? "__syncwarp();" : "__syncthreads();";
    CodeLines lines{fmt::format("{} {} = {};", type, value, guarded ? "{}" : store[1].text()), wait,
                    fmt::format("{}{} {} {};", condition, store[0].text(), store->name, value),
                    wait};
    if (guarded) {
        lines.insert(lines.begin() + 1,
                     fmt::format("{}{} = {};", condition, value, store[1].text()));
    }
    if (store.statement() == store && !store[1].usesOf(store[0].root().declaration()).empty()) {
        fixes.add("Let all threads load before any of them stores",
                  replacingStatement(guarded ? guard : store, lines));
    }
}

} // namespace

void mendRace(const Evidence& evidence, Fixes& fixes) {
    const std::vector<std::uint64_t>& threads = evidence.finding().threads;
    const std::optional<Launch>& launch = evidence.step().launch;
    if (!launch || threads.size() < 2) {
        return;
    }
    const bool oneBlock =
        threads[0] / launch->blockThreads() == threads[1] / launch->blockThreads();
    const Syntax access = evidence.statementOn(evidence.line());
    std::vector<Syntax> others;
    for (const std::uint32_t line : evidence.finding().relatedLines) {
        if (const Syntax other = evidence.statementOn(line); commonBlockOf(access, other)) {
            others.push_back(other);
        }
    }
    const Syntax store = (access.is(SyntaxKind::If) ? access[1] : access).first(isStoreToMemory);
    if (store &&
        std::ranges::all_of(others, [access](Syntax other) { return access.contains(other); })) {
        if (!oneBlock) {
            countBlocksIn(evidence, store, fixes);
        }
        makeAtomic(evidence, store, fixes);
        others = {access};
    }
    for (const Syntax other : oneBlock ? others : std::vector<Syntax>()) {
        if (other != access || evidence.finding().severity == Severity::Error) {
            addBarriers(access, other, fixes);
        }
        if (other == access) {
            separateLoadFromStore(evidence, store, fixes);
        }
    }
}

} // namespace strideview
