// Pitches that are left out, mixed up, or taken for elements: in copies, and in kernels.

#include "core/fix/rules/rules.h"
#include "core/fix/rules/size_variants.h"

namespace strideview {
namespace {

void makeCopyTwoDimensional(const CopySite& copy, const AllocationSite& to,
                            const AllocationSite& from, Fixes& fixes) {
    const AllocationSite& pitched = to.pitch ? to : from;
    const std::string width = pitched.size.text();
    const auto withPitch = [&](Syntax pointer, const AllocationSite& site) {
        return replacing(pointer, pointer.text() + ", " + (site.pitch ? site.pitch.text() : width));
    };
    const std::string call =
        std::string(copy.node->name).insert(std::string_view("cudaMemcpy").size(), "2D");
    fixes.add("Copy with " + call + ", which takes the pitch",
              replacing(copy.node[0], call) + withPitch(copy.to, to) + withPitch(copy.from, from) +
                  replacing(copy.size, width + ", " + pitched.height.text()));
}

void passPitchedPointer(const CopySite& copy, Fixes& fixes) {
    for (const Syntax side : {copy.to, copy.from}) {
        if (side.is(SyntaxKind::Call, "make_cudaPitchedPtr") &&
            side.argument(0).is(SyntaxKind::Member, "ptr")) {
            fixes.add("Pass " + side.argument(0)[0].text() + " as cudaMalloc3D has returned it",
                      replacing(side, side.argument(0)[0].text()));
        }
    }
}

/// Whether a value is a pitch as cudaMallocPitch or cudaMalloc3D has returned it.
bool isPitch(const Evidence& evidence, Syntax value) {
    const Syntax origin = evidence.originOf(value);
    return origin.is(SyntaxKind::Member, "pitch") ||
           std::ranges::any_of(evidence.allocations(), [origin](const AllocationSite& site) {
               return site.pitch && site.pitch.declaration() == origin.declaration();
           });
}

/// The pointer to which a product is added, or that it indexes.
Syntax pointerSteppedBy(Syntax term) {
    for (Syntax outer = term.parent(); outer; term = outer, outer = outer.parent()) {
        if ((outer.is(SyntaxKind::Subscript) || outer.is(SyntaxKind::Binary, R"(\+)")) &&
            outer[1] == term && !outer[0]->element.empty()) {
            return outer[0];
        }
        if (!outer.is(SyntaxKind::Binary, "[+*]") && !outer.is(SyntaxKind::Brackets)) {
            // An index that is kept in a variable is followed to its use.
            for (const Syntax use : outer.enclosing(SyntaxKind::Function).usesOf(outer)) {
                if (const Syntax pointer =
                        use->begin > outer->end ? pointerSteppedBy(use) : Syntax()) {
                    return pointer;
                }
            }
            break;
        }
    }
    return {};
}

std::string inElements(const std::string& pitch, Syntax pointer) {
    return fmt::format("({} / sizeof({}))", pitch, pointer->element);
}

/// For `row * width + column` on a pitched array.
void indexByPitch(const Evidence& evidence, Syntax function, Fixes& fixes) {
    Edits all;
    for (const Syntax access : function.all(SyntaxKind::Subscript)) {
        const Syntax pitch = evidence.siteOf(access[0]).pitch;
        const Syntax index = evidence.originOf(access[1]);
        if (!pitch || !index.is(SyntaxKind::Binary, R"(\+)") ||
            !evidence.behind(index, [&](Syntax node) { return isPitch(evidence, node); }).empty()) {
            continue;
        }
        const std::size_t side = index[0].bare().is(SyntaxKind::Binary, R"(\*)") ? 0 : 1;
        const Syntax product = index[side].bare();
        const bool widthFirst = !evidence.dependsOn(product[0], R"((thread|block)Idx\..)") &&
                                evidence.dependsOn(product[1], R"((thread|block)Idx\..)");
        for (const Syntax parameter : function.parameters()) {
            if (product.is(SyntaxKind::Binary, R"(\*)") &&
                evidence.originOf(evidence.argumentFor(parameter)).text() == pitch.text()) {
                all = all + replacing(access[1], fmt::format("{} * {} + {}",
                                                             product[widthFirst ? 1 : 0].text(),
                                                             inElements(parameter->name, access[0]),
                                                             index[1 - side].text()));
            }
        }
    }
    fixes.add("Step from row to row by the pitch, not by the width", all);
}

/// For `(T*)((char*)base + x * pitch) + y`.
void swapRowAndColumn(const Evidence& evidence, Syntax pitch, Fixes& fixes) {
    const Syntax product = pitch.parent();
    const Syntax row = product[product[0] == pitch ? 1 : 0];
    const Syntax column = pitch.statement().first([&](Syntax node) {
        return node.is(SyntaxKind::Name) && evidence.dependsOn(node, R"((thread|block)Idx\.y)");
    });
    if (column && evidence.dependsOn(row, R"((thread|block)Idx\.x)")) {
        fixes.add(
            fmt::format("Take {} for the row, and {} for the column", column.text(), row.text()),
            swapping(row, column));
    }
}

/// For `(T*)(bytes + count)`.
void countOffsetInBytes(const Evidence& evidence, Syntax function, Fixes& fixes) {
    for (const Syntax cast : function.all(SyntaxKind::Cast)) {
        const Syntax sum = cast.last().bare();
        if (cast->elementBytes > 1 && sum.is(SyntaxKind::Binary, R"(\+)") &&
            sum[0]->elementBytes == 1 && !hasSizeOf(evidence, sum[1]) &&
            evidence.behind(sum[1], [&](Syntax node) { return isPitch(evidence, node); }).empty()) {
            fixes.add("Count the offset in bytes",
                      replacing(sum[1], sum[1].factorText() + " * sizeof(" + cast->element + ")"));
        }
    }
}

} // namespace

void mendPitchesInCopy(const Evidence& evidence, Fixes& fixes) {
    const CopySite copy = evidence.copyOn(evidence.line());
    if (!copy.node->name.starts_with("cudaMemcpy")) {
        return;
    }
    // A copy whose rows overlap has no regions in the trace.
    const Transfer transfer = evidence.step().transfer.value_or(Transfer());
    const auto siteOf = [&](const Region& region, Syntax pointer) {
        return region.block != noBlock ? evidence.siteOf(evidence.blockOf(region.block))
                                       : evidence.siteOf(pointer);
    };
    const AllocationSite to = siteOf(transfer.to, copy.to);
    const AllocationSite from = siteOf(transfer.from, copy.from);
    if (!copy.height && (to.pitch || from.pitch)) {
        makeCopyTwoDimensional(copy, to, from, fixes);
        return;
    }
    passPitchedPointer(copy, fixes);
    // A width that counts elements has to be mended together with the pitches.
    const Syntax allocated = (to.pitch ? to : from).size;
    const bool narrow = !hasSizeOf(evidence, copy.size) && hasSizeOf(evidence, allocated);
    const std::string width = (narrow ? allocated : copy.size).text();
    Edits edits = narrow ? replacing(copy.size, width) : Edits();
    const auto mend = [&](Syntax pitch, const Region& region, const AllocationSite& site) {
        const Block* block = evidence.blockOf(region.block);
        if (site.pitch) {
            if (block == nullptr || region.pitchBytes != block->allocation.pitchBytes) {
                edits = edits + replacing(pitch, site.pitch.text());
            }
        } else if ((block == nullptr || block->allocation.pitchBytes == 0) &&
                   (isPitch(evidence, pitch) ||
                    (hasSizeOf(evidence, narrow ? allocated : copy.size) &&
                     !hasSizeOf(evidence, pitch)) ||
                    evidence.valueOf(pitch).value_or(INT64_MAX) < evidence.valueOf(copy.size))) {
            edits = edits + replacing(pitch, width);
        }
    };
    mend(copy.toPitch, transfer.to, to);
    mend(copy.fromPitch, transfer.from, from);
    fixes.add(narrow ? "Give the width in bytes, and each side its own pitch"
                     : "Give each side its own pitch",
              edits);
}

void mendPitchInKernel(const Evidence& evidence, Fixes& fixes) {
    const Syntax function = evidence.functionOn(evidence.line());
    const std::vector<Syntax> pitches = function.all([&](Syntax node) {
        return (node.is(SyntaxKind::Name) || node.is(SyntaxKind::Member)) &&
               node.parent().is(SyntaxKind::Binary, R"(\*)") && isPitch(evidence, node);
    });
    Edits divided;
    for (const Syntax pitch : pitches) {
        if (const Syntax pointer = pointerSteppedBy(pitch); pointer && pointer->elementBytes != 1) {
            divided = divided + replacing(pitch, inElements(pitch.text(), pointer));
        }
    }
    fixes.add("Turn the pitch from bytes into elements", divided);
    Edits members;
    for (const Syntax width : function.all(SyntaxKind::Member, "xsize")) {
        if (width.parent().is(SyntaxKind::Binary, R"(\*)")) {
            members.push_back({width->end - width->name.size(), width->end, "pitch"});
        }
    }
    fixes.add("Step from row to row by the pitch, not by xsize", members);
    indexByPitch(evidence, function, fixes);
    for (const Syntax pitch : pitches) {
        swapRowAndColumn(evidence, pitch, fixes);
    }
    if (evidence.finding().kind == "misaligned") {
        countOffsetInBytes(evidence, function, fixes);
    }
}

} // namespace strideview
