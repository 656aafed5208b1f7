// Copies and memsets of the wrong size, and allocations that are too small for them.

#include "core/fix/rules/rules.h"
#include "core/fix/rules/size_variants.h"

namespace strideview {
namespace {

struct CopySide {
    const Block* block = nullptr;
    Region region{};

    /// How many bytes its allocation has from where the copy starts.
    [[nodiscard]] std::size_t room() const {
        return block != nullptr
                   ? block->allocation.bytes - std::min(region.offset, block->allocation.bytes)
                   : SIZE_MAX;
    }
};

void growAllocation(const Evidence& evidence, const CopySite& copy, const CopySide& side,
                    std::size_t bytes, bool sizeIsRight, Fixes& fixes) {
    const AllocationSite site = evidence.siteOf(side.block);
    const Pointee element = pointeeOf(evidence, {copy.to, copy.from}, side.block);
    for (SizeVariant& variant :
         sizeVariantsOf(evidence, site.size, side.block->allocation.bytes, element)) {
        if (variant.bytes.value_or(bytes) >= bytes) {
            fixes.add(variant.title + " in the allocation of " + site.pointer,
                      std::move(variant.edits));
        }
    }
    if (sizeIsRight && side.region.offset == 0 && element.bytes > 0) {
        const std::string title = "Make " + site.pointer + " as large as what is copied";
        fixes.add(title, replacing(site.size, copy.size.text()));
        fixes.add(title, replacing(site.count, countTextOf(evidence, copy.size)));
        if (site.count->elementBytes == 0 && site.count->value &&
            *site.count->value * element.bytes == side.room()) {
            fixes.add(title, replacing(site.count, std::to_string(bytes / element.bytes)));
        }
    }
}

/// In `for (at = 0; at < n; at += chunk)`, the last chunk is what is left of n.
void shortenLastChunk(const Evidence& evidence, const CopySite& copy, Fixes& fixes) {
    const Syntax loop = copy.node.enclosing(SyntaxKind::Loop);
    const Syntax test = loop[1];
    const Syntax advance = loop[2];
    if (!test.is(SyntaxKind::Binary, "<") || !advance.is(SyntaxKind::Binary, R"(\+=)")) {
        return;
    }
    const std::string chunk = advance[1].text();
    Edits edits;
    for (const Syntax use : evidence.behind(copy.size, [&](Syntax node) {
             return node.text() == chunk && node.parent().text() != chunk &&
                    loop.last().contains(node);
         })) {
        const std::string shorter =
            fmt::format("{0} - {1} < {2} ? {0} - {1} : {2}", test[1].text(), test[0].text(), chunk);
        edits = edits + replacing(use, use.parent().is(SyntaxKind::Variable) ? shorter
                                                                             : "(" + shorter + ")");
    }
    fixes.add("Let the last chunk be what is left of " + test[1].text(), edits);
}

void mendOverrun(const Evidence& evidence, const CopySite& copy, const CopySide& small,
                 const CopySide& large, std::size_t bytes, Fixes& fixes) {
    // A size that suits one side exactly is right, and making it smaller would only lose data.
    const bool sizeIsRight = large.room() == bytes &&
                             std::ranges::count(evidence.factorsOf(copy.size), SyntaxKind::SizeOf,
                                                [](Syntax factor) { return factor->kind; }) < 2;
    if (!sizeIsRight) {
        const Pointee element = pointeeOf(evidence, {copy.from, copy.to}, small.block);
        for (SizeVariant& variant : sizeVariantsOf(evidence, copy.size, bytes, element)) {
            const bool retypes = variant.title.starts_with("Write");
            if (variant.bytes == small.room() || (retypes && variant.bytes < small.room())) {
                fixes.add(variant.title, std::move(variant.edits));
            }
        }
    }
    if (small.region.offset > 0) {
        shortenLastChunk(evidence, copy, fixes);
    }
    growAllocation(evidence, copy, small, bytes, sizeIsRight, fixes);
}

void mendShortCopy(const Evidence& evidence, const CopySite& copy,
                   const std::array<CopySide, 2>& sides, std::size_t bytes, Fixes& fixes) {
    const Block* typed =
        sides[1].block != nullptr && !sides[1].block->onDevice() ? sides[1].block : sides[0].block;
    const Pointee element = pointeeOf(evidence, {copy.from, copy.to}, typed);
    for (SizeVariant& variant : sizeVariantsOf(evidence, copy.size, bytes, element)) {
        if (variant.bytes.value_or(SIZE_MAX) <= bytes) {
            continue;
        }
        // An allocation with the same size has the same slip.
        for (const CopySide& side : sides) {
            const Syntax size = evidence.siteOf(side.block).size;
            for (const SizeVariant& same : sizeVariantsOf(evidence, size, bytes, element)) {
                if (sameCode(size.text(), copy.size.text()) && same.title == variant.title) {
                    variant.edits = variant.edits + same.edits;
                }
            }
        }
        fixes.add(variant.title, std::move(variant.edits));
    }
    for (const CopySide& side : sides) {
        if (const AllocationSite site = evidence.siteOf(side.block);
            site && !copy.height && side.region.offset == 0 && side.room() > bytes) {
            fixes.add("Give the size of all of " + site.pointer,
                      replacing(copy.size, bytesTextOf(site, element)));
        }
    }
}

} // namespace

void mendCopySize(const Evidence& evidence, Fixes& fixes) {
    const CopySite copy = evidence.copyOn(evidence.line());
    std::array<CopySide, 2> sides{{{evidence.block()}, {}}};
    std::size_t bytes = static_cast<std::size_t>(evidence.valueOf(copy.size).value_or(0));
    if (const std::optional<Transfer>& transfer = evidence.step().transfer) {
        sides = {{{evidence.blockOf(transfer->to.block), transfer->to},
                  {evidence.blockOf(transfer->from.block), transfer->from}}};
        bytes = transfer->to.widthBytes;
    } else if (bytes == 0) {
        // The bytes of a memset are those that it has written, and those that lie outside.
        for (const Write& write : evidence.step().writes) {
            bytes = write.beforeCall ? bytes : write.region.widthBytes;
        }
        for (const Stray& stray : evidence.finding().strays) {
            bytes = static_cast<std::size_t>(stray.offset) + stray.bytes;
        }
    }
    if (!copy || bytes == 0) {
        return;
    }
    const auto& [small, large] = std::ranges::minmax(sides[0], sides[1], {}, &CopySide::room);
    if (!copy.height && bytes > small.room()) {
        mendOverrun(evidence, copy, small, large, bytes, fixes);
    } else if (evidence.finding().kind.starts_with("partial")) {
        mendShortCopy(evidence, copy, sides, bytes, fixes);
    } else if (const AllocationSite site = evidence.siteOf(evidence.block()); site.height) {
        fixes.add("Copy as many rows as " + site.pointer + " has",
                  replacing(copy.height, site.height.text()));
    }
}

} // namespace strideview
