// Grids and blocks that a GPU refuses, or that leave a part of the array out.

#include "core/fix/rules/rules.h"
#include "core/fix/rules/size_variants.h"

namespace strideview {
namespace {

constexpr std::size_t mostThreadsInBlock = 1024;

/// The x, y and z of a grid or a block, as many as are written.
std::vector<Syntax> dimensionsOf(const Evidence& evidence, Syntax size) {
    const Syntax origin = evidence.originOf(size);
    return origin.is(SyntaxKind::Construction) ? origin.arguments() : std::vector{size};
}

Edits roundedUp(const Evidence& evidence, Syntax launch) {
    Edits edits;
    for (const Syntax division : evidence.behind(launch.configuration(0), [](Syntax node) {
             return node.is(SyntaxKind::Binary, "/") && node.isWritten() &&
                    !matchesWhole(node->plainType, "float|double") &&
                    !node[0].bare().is(SyntaxKind::Binary, "[-+]") &&
                    !node.parent().is(SyntaxKind::Binary, R"(\+)");
         })) {
        const std::string by = division[1].text();
        const std::string more = matchesWhole(by, R"(\d+)") && division[1]->value
                                     ? std::to_string(*division[1]->value - 1)
                                     : by + " - 1";
        edits = edits +
                replacing(division, fmt::format("({} + {}) / {}", division[0].text(), more, by));
    }
    return edits;
}

/// Shares the threads of one block that is too large among several, if the kernel allows that.
Edits splitBlock(const Evidence& evidence, Syntax launch, const Launch& asked) {
    const std::vector<Syntax> block = dimensionsOf(evidence, launch.configuration(1));
    const Syntax kernel = evidence.calleeOf(launch);
    if (asked.gridBlocks() != 1 || block.size() > 2 ||
        !evidence.dependsOn(kernel, R"(blockDim\.x)") || kernel.first(isBarrier)) {
        return {};
    }
    Edits edits;
    std::string grid;
    for (std::size_t axis = 0; axis < block.size(); ++axis) {
        // A size that divides the extent needs no guard in the kernel.
        std::uint32_t threads = block.size() == 1 ? 256 : 16;
        for (std::uint32_t size = threads; size >= threads / 2; --size) {
            if (asked.block.at(axis) % size == 0) {
                threads = size;
                break;
            }
        }
        grid += fmt::format("{}({} + {}) / {}", axis > 0 ? ", " : "", block[axis].text(),
                            threads - 1, threads);
        edits = edits + replacing(block[axis], std::to_string(threads));
    }
    const std::vector<Syntax> old = dimensionsOf(evidence, launch.configuration(0));
    if (old.size() == 1 && old.front() == launch.configuration(0) && block.size() > 1) {
        grid = "dim3(" + grid + ")";
    }
    return old.empty() ? Edits() : edits + Edits{{old.front()->begin, old.back()->end, grid}};
}

} // namespace

std::string blockThreadsText(const Evidence& evidence, Syntax launch) {
    const Syntax block = launch.configuration(1);
    const std::vector<Syntax> sizes = dimensionsOf(evidence, block);
    const bool named = block.is(SyntaxKind::Name) && sizes != std::vector{block};
    std::string text;
    for (std::size_t axis = 0; axis < sizes.size() && axis < 3; ++axis) {
        text += (axis > 0 ? " * " : "") +
                (named ? block.text() + "." + "xyz"[axis] : sizes[axis].factorText());
    }
    return text;
}

void mendRefusedLaunch(const Evidence& evidence, Fixes& fixes) {
    const Syntax launch = evidence.launch();
    const std::optional<Launch>& asked = evidence.step().launch;
    if (!launch || !asked) {
        return;
    }
    if (asked->gridBlocks() == 0) {
        fixes.add("Round the number of blocks up", roundedUp(evidence, launch));
    } else if (asked->blockThreads() > mostThreadsInBlock) {
        fixes.add("Share the threads among several blocks", splitBlock(evidence, launch, *asked));
        if (asked->gridBlocks() > 1 && asked->gridBlocks() <= mostThreadsInBlock) {
            fixes.add("Give the blocks first, and the threads second",
                      swapping(launch.configuration(0), launch.configuration(1)));
        }
    } else if (const std::vector<Syntax> factors = evidence.factorsOf(launch.configuration(2));
               factors.size() == 2) {
        fixes.add("Ask for the shared memory of one block",
                  replacing(factors[factors[0].is(SyntaxKind::SizeOf) ? 1 : 0],
                            blockThreadsText(evidence, launch)));
    }
}

void mendShortLaunch(const Evidence& evidence, Fixes& fixes) {
    for (const std::uint32_t line : evidence.lines()) {
        const Syntax launch =
            evidence.firstOn(line, [](Syntax node) { return node.is(SyntaxKind::Launch); });
        if (const Edits grid = roundedUp(evidence, launch); !grid.empty()) {
            const Edits guard = guardFor(evidence, launch, evidence.block());
            fixes.add(guard.empty() ? "Round the number of blocks up"
                                    : "Round the number of blocks up, and guard the kernel",
                      grid + guard);
        }
        if (const std::vector<Syntax> sizes = dimensionsOf(evidence, launch.configuration(0));
            sizes.size() == 2) {
            // Each axis keeps its own size of block, and takes the other's extent.
            const Syntax x = evidence.originOf(sizes[0])[0].bare()[0].root();
            const Syntax y = evidence.originOf(sizes[1])[0].bare()[0].root();
            const char* title = "Let the grid's x cover the columns, and its y the rows";
            fixes.add(title, swapping(x, y));
            fixes.add(title, swapping(sizes[0], sizes[1]));
        }
    }
}

} // namespace strideview
