// Barriers that only some threads of a block reach.

#include "core/fix/rules/rules.h"

namespace strideview {
namespace {

/// The outermost `if` round a barrier that threads take differently, within the barrier's loop.
Syntax divergentBranchAt(const Evidence& evidence, Syntax barrier) {
    Syntax outermost;
    const Syntax loop = barrier.enclosing(SyntaxKind::Loop);
    for (Syntax branch = barrier.enclosing(SyntaxKind::If);
         branch && (!loop || loop.contains(branch)); branch = branch.enclosing(SyntaxKind::If)) {
        if (evidence.dependsOn(branch[0], R"(threadIdx\..|.*thread_rank\(\))")) {
            outermost = branch;
        }
    }
    return outermost;
}

/// Closes the `if` before each barrier in its body, and opens it again after.
Edits splitRound(Syntax branch) {
    const Syntax body = branch[1];
    CodeLines lines;
    bool open = false;
    for (const Syntax statement : body.children()) {
        const bool waits = isBarrier(statement);
        if (open == waits) {
            lines.push_back(open ? "}" : "if (" + branch[0].text() + ") {");
            open = !open;
        }
        lines.push_back((waits ? "" : "\t") + statementText(statement));
    }
    if (open) {
        lines.emplace_back("}");
    }
    return body.is(SyntaxKind::Block) && !branch[2] ? replacingStatement(branch, lines) : Edits();
}

} // namespace

bool isBarrier(Syntax node) {
    return node.is(SyntaxKind::Call, "__syncthreads|sync");
}

void mendDivergentBarrier(const Evidence& evidence, Fixes& fixes) {
    for (const std::uint32_t line : evidence.lines()) {
        const Syntax barrier = evidence.firstOn(line, isBarrier);
        const Syntax branch = divergentBranchAt(evidence, barrier);
        const std::vector<Syntax> inside = branch.all(isBarrier);
        const bool allLast = std::ranges::all_of(inside, [branch](Syntax each) {
            return each == branch[1].last() || each == branch[2].last();
        });
        if (!allLast) {
            fixes.add("Take the barrier out of the if, so that all threads reach it",
                      splitRound(branch));
            continue;
        }
        const bool followed = !!branch.parent().first([branch](Syntax node) {
            return isBarrier(node) && node.parent() == branch.parent() &&
                   node->begin >= branch->end &&
                   matchesWhole(
                       std::string(node->source.substr(branch->end, node->begin - branch->end)),
                       R"(\s*)");
        });
        Edits edits = followed ? Edits() : insertingAfter(branch, {statementText(barrier)});
        for (const Syntax each : inside) {
            edits = edits + removing(each);
        }
        fixes.add("Let all threads wait after the if", edits);
    }
}

} // namespace strideview
