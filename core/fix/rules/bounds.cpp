// Accesses outside an array.

#include "core/fix/rules/rules.h"
#include "core/fix/rules/size_variants.h"

namespace strideview {
namespace {

void growSharedMemory(const Evidence& evidence, Syntax launch, Syntax array, Fixes& fixes) {
    const Pointee element = pointeeOf(evidence, {array}, evidence.block());
    const std::string threads = blockThreadsText(evidence, launch);
    if (!array.isDeclared("extern")) {
        // Only an array with an element for each thread is known to need as many.
        const auto indexedByThread = [&](Syntax use) {
            return evidence.originOf(use.parent()[1]).text() == "threadIdx.x" &&
                   use.coversLine(evidence.line());
        };
        if (evidence.step().launch &&
            std::ranges::any_of(evidence.file().usesOf(array), indexedByThread)) {
            const std::string title = "Give " + array->name + " an element for each thread";
            fixes.add(title, replacing(array.bound(), threads));
            fixes.add(title,
                      replacing(array.bound(), std::to_string(evidence.step().launch->block[0])));
        }
        return;
    }
    const Syntax given = launch.configuration(2);
    const std::size_t bytes = evidence.block() != nullptr ? evidence.block()->allocation.bytes : 0;
    for (SizeVariant& variant : sizeVariantsOf(evidence, given, bytes, element)) {
        if (variant.bytes.value_or(SIZE_MAX) > bytes) {
            fixes.add(variant.title + " in the launch", std::move(variant.edits));
        }
    }
    const std::string size = asOperand(threads) + " * " + element.sizeText();
    const Syntax block = launch.configuration(1);
    fixes.add("Ask for an element of " + array->name + " for each thread",
              given ? replacing(given, size) : replacing(block, block.text() + ", " + size));
}

/// For `i <= n`, and for `if (i > n) return;`.
void tightenComparisons(const Evidence& evidence, Fixes& fixes) {
    const Syntax access = evidence.statementOn(evidence.line());
    const std::vector<Syntax> indices =
        evidence.behind(access, [](Syntax node) { return !!node.declaration(); });
    Edits all;
    for (const Syntax test : evidence.functionOn(evidence.line()).all(SyntaxKind::Binary, "<=|>")) {
        const bool returns = test.enclosing(SyntaxKind::If)[1].first(SyntaxKind::Return) &&
                             test.enclosing(SyntaxKind::If)[0].contains(test);
        if (test.isWritten() && (test->name == "<=" || returns) && test[0].declaration() &&
            std::ranges::count(indices, test[0].declaration(), &Syntax::declaration) > 0) {
            const std::string tighter =
                test[0].text() + (test->name == ">" ? " >= " : " < ") + test[1].text();
            fixes.add("Write " + tighter, replacing(test, tighter));
            all = all + replacing(test, tighter);
        }
    }
    fixes.add("Let no index reach its extent", all);
}

void widenIndex(const Evidence& evidence, Fixes& fixes) {
    const std::vector<Stray>& strays = evidence.finding().strays;
    for (const Syntax access :
         evidence.on(evidence.line(), [](Syntax node) { return node.is(SyntaxKind::Subscript); })) {
        const Syntax index = evidence.originOf(access[1]);
        if (!strays.empty() && strays.front().offset < 0 &&
            matchesWhole(index->plainType, "(const )?(signed )?char")) {
            fixes.add("Index with an unsigned char",
                      replacing(index, "(unsigned char)" + index.factorText()));
        }
    }
    for (const std::uint32_t line : evidence.finding().why.find("overflow") != std::string::npos
                                        ? evidence.lines()
                                        : std::vector<std::uint32_t>()) {
        const Syntax product = evidence.firstOn(line, [](Syntax node) {
            return node.is(SyntaxKind::Binary, R"(\*)") && node->plainType == "int" && !node->value;
        });
        if (!product.enclosing(SyntaxKind::Function).first(SyntaxKind::Launch)) {
            fixes.add("Multiply in 64 bits",
                      replacing(product[0], "(long long)" + product[0].text()));
        }
    }
}

} // namespace

void mendBounds(const Evidence& evidence, Fixes& fixes) {
    const Block* block = evidence.block();
    const Syntax launch = evidence.step().launch ? evidence.launch() : Syntax();
    tightenComparisons(evidence, fixes);
    widenIndex(evidence, fixes);
    const Syntax shared =
        evidence
            .firstOn(evidence.line(),
                     [block](Syntax node) {
                         const Syntax variable = node.declaration();
                         return variable.isDeclared("__shared__") && variable.isArray() &&
                                (block == nullptr || block->name == variable->name);
                     })
            .declaration();
    if (shared && launch) {
        growSharedMemory(evidence, launch, shared, fixes);
    }
    if (block == nullptr || block->allocation.storage == Storage::Shared) {
        return;
    }
    const AllocationSite site = evidence.siteOf(block);
    const std::size_t bytes = block->allocation.bytes;
    const Pointee element = site.variable->element.empty() || site.pointer != site.variable->name
                                ? pointeeOf(evidence, {}, block)
                                : pointeeOf(evidence, {site.variable}, block);
    for (SizeVariant& variant : sizeVariantsOf(evidence, site.size, bytes, element)) {
        if (variant.bytes.value_or(SIZE_MAX) > bytes) {
            fixes.add(variant.title + " in the allocation of " + site.pointer,
                      std::move(variant.edits));
        }
    }
    fixes.add("Let the threads beyond the array do nothing", guardFor(evidence, launch, block));
    if (launch && !evidence.dependsOn(evidence.calleeOf(launch), R"(blockDim\..)")) {
        fixes.add("Give the blocks first, and the threads second",
                  swapping(launch.configuration(0), launch.configuration(1)));
    }
}

} // namespace strideview
