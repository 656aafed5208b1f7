// Memory that is freed too early, twice, with the wrong function, or never.

#include "core/fix/rules/rules.h"

namespace strideview {
namespace {

/// The call that frees what a site allocates. It is empty for an array variable.
std::string freeTextFor(const AllocationSite& site, const std::string& pointer) {
    const Syntax node = site.node;
    return node.is(SyntaxKind::New)     ? (site.count ? "delete[] " : "delete ") + pointer
           : !node.is(SyntaxKind::Call) ? ""
           : node->name.ends_with("alloc") && !node->name.starts_with("cuda")
               ? "free(" + pointer + ")"
           : node.is(SyntaxKind::Call, "cuda(MallocHost|HostAlloc)")
               ? "cudaFreeHost(" + pointer + ")"
               : "cudaFree(" + pointer + ")";
}

bool isInDestructor(Syntax node) {
    return node.enclosing(SyntaxKind::Function)->name.starts_with('~');
}

Syntax earlierFree(const Evidence& evidence) {
    for (const std::uint32_t line : evidence.finding().relatedLines) {
        if (const Syntax found = evidence.firstOn(line, isFree)) {
            return found;
        }
    }
    return {};
}

void passOwnerByReference(const Evidence& evidence, Syntax destructor, Fixes& fixes) {
    const std::string owner = destructor.enclosing(SyntaxKind::Record)->name;
    Edits edits;
    for (const Syntax parameter : evidence.file().all(SyntaxKind::Parameter)) {
        const std::string& type = parameter->plainType;
        if ((type == owner || type.starts_with(owner + "<")) && !type.ends_with('&') &&
            !type.ends_with('*') && !parameter.parent().isDeclared("__global__")) {
            const std::size_t end =
                parameter->source.find_last_not_of(' ', parameter->nameBegin - 1) + 1;
            edits.push_back({end, end, "&"});
        }
    }
    fixes.add("Pass the " + owner + " by reference, so that no copy frees its memory", edits);
}

/// For a table on the device that still points to a row that the host has replaced.
void uploadTableAgain(const Evidence& evidence, Syntax release, Fixes& fixes) {
    const Syntax launch = evidence.launch();
    for (const CopySite& copy : evidence.copies()) {
        if (copy.from.bare().isTable() && copy.node->end < release->begin &&
            copy.from.root().declaration() == freedBy(release).root().declaration()) {
            fixes.add("Upload " + arrayOf(copy.from).text() + " again after it has changed",
                      insertingBefore(launch.statementIn(commonBlockOf(release, launch)),
                                      {statementText(copy.node.statement())}));
        }
    }
}

/// Frees what a site has allocated at the end of the scope of `variable`, in the same loops.
Edits freeAtEndOfScope(const AllocationSite& site, Syntax variable, const std::string& pointer) {
    Syntax scope = variable.enclosing(SyntaxKind::Block);
    scope = scope ? scope : site.node.enclosing(SyntaxKind::Function).last();
    CodeLines lines{freeTextFor(site, pointer) + ";"};
    for (Syntax loop = site.node.enclosing(SyntaxKind::Loop);
         scope.contains(loop) && pointer == site.pointer; loop = loop.enclosing(SyntaxKind::Loop)) {
        if (pointer.find('[') != std::string::npos || loop.contains(variable)) {
            for (std::string& line : lines) {
                line.insert(0, "\t");
            }
            const std::string head = loop.text().substr(0, loop.last()->begin - loop->begin);
            lines.insert(lines.begin(), QString::fromStdString(head).simplified().toStdString());
        }
    }
    // The host's table of the rows has to outlive them.
    const Syntax tableFreed = scope.first([&](Syntax node) {
        return isFree(node) && node->begin > site.node->end &&
               freedBy(node).bare().declaration() == variable;
    });
    return tableFreed ? insertingBefore(tableFreed.statementIn(scope), lines)
                      : insertingAtEnd(scope, lines);
}

void mendSecondFree(const Evidence& evidence, Syntax first, Syntax release, Fixes& fixes) {
    for (const auto& [step, finding] : evidence.trace().findings()) {
        const Block* leaked = finding.kind == "leak" && !finding.bytes.empty()
                                  ? evidence.blockOf(finding.bytes.front().block)
                                  : nullptr;
        if (leaked != nullptr && !isInDestructor(release)) {
            fixes.add("Free " + leaked->name + " here", replacing(freedBy(release), leaked->name));
        }
    }
    if (!isInDestructor(first)) {
        fixes.add(isInDestructor(release) ? "Leave the freeing to the destructor"
                                          : "Free it only once",
                  removing((isInDestructor(release) ? first : release).statement()));
    }
}

} // namespace

void mendEarlyFree(const Evidence& evidence, Fixes& fixes) {
    const Syntax release = earlierFree(evidence);
    if (isInDestructor(release)) {
        passOwnerByReference(evidence, release, fixes);
        return;
    }
    if (!release || evidence.finding().kind != "use-after-free") {
        return;
    }
    uploadTableAgain(evidence, release, fixes);
    const Syntax variable = freedBy(release).root().declaration();
    const Syntax scope = variable.enclosing(SyntaxKind::Block);
    const std::vector<Syntax> uses = scope.usesOf(variable);
    if (freedBy(release).bare().is(SyntaxKind::Name) && !uses.empty()) {
        const Syntax last = uses.back().statementIn(scope);
        const bool freedAgain = last.first(isFree) && !last.contains(release);
        fixes.add("Free " + variable->name + " after its last use",
                  removing(release.statement()) +
                      (freedAgain ? Edits()
                                  : insertingAfter(last, {statementText(release.statement())})));
    }
}

void mendBadFree(const Evidence& evidence, Fixes& fixes) {
    const Syntax release = evidence.firstOn(evidence.line(), isFree);
    const std::string pointer = freedBy(release).text();
    const AllocationSite site = evidence.siteOf(evidence.block());
    if (const Syntax first = earlierFree(evidence); first && first != release) {
        mendSecondFree(evidence, first, release, fixes);
        return;
    }
    const std::string right = freeTextFor(site, pointer);
    const Syntax loop = release.enclosing(SyntaxKind::Loop);
    if (site && right.empty()) {
        fixes.add("Do not free " + pointer + ", which was not allocated",
                  removing(release.statement()));
    } else if (!sameCode(right, release.text())) {
        // A check round a CUDA call cannot stay round a call of another kind.
        const std::string title = "Free it with " + right;
        fixes.add(title, replacing(release, right));
        fixes.add(title, site ? replacingStatement(release.statement(), {right + ";"}) : Edits());
    } else if (loop.last() == release.statement() ||
               loop.last().children() == std::vector{release.statement()}) {
        fixes.add("Free " + site.pointer + " once, since the rows are parts of it",
                  replacingStatement(loop, {freeTextFor(site, site.pointer) + ";"}));
    }
}

void mendLeak(const Evidence& evidence, Fixes& fixes) {
    const Block* block = evidence.block();
    const AllocationSite site = evidence.siteOf(block);
    if (!site) {
        return;
    }
    const Syntax owner = site.node.enclosing(SyntaxKind::Record);
    if (owner && site.variable.is(SyntaxKind::Field)) {
        fixes.add("Free " + site.pointer + " in the destructor",
                  insertingAtEnd(owner.first(SyntaxKind::Function, "~.*").last(),
                                 {freeTextFor(site, site.pointer) + ";"}));
    } else if (site.variable.is(SyntaxKind::Variable)) {
        fixes.add("Free " + site.pointer + " at the end",
                  freeAtEndOfScope(site, site.variable, site.pointer));
    }
    // A helper hands its allocation to a variable of the caller's, after which the run has named
    // it.
    const std::string name = block->name.substr(0, block->name.find_first_of(".[-"));
    for (const Syntax variable : evidence.file().all(SyntaxKind::Variable)) {
        if (variable->name == name && variable != site.variable &&
            variable.enclosing(SyntaxKind::Block)) {
            fixes.add("Free " + block->name + " at the end",
                      freeAtEndOfScope(site, variable, block->name));
        }
    }
}

} // namespace strideview
