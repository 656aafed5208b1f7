#include "core/fix/memory_calls.h"

namespace strideview {
namespace {

/// The variable or the left side that gets the value of this expression.
Syntax receiverOf(Syntax value) {
    while (value.parent().is(SyntaxKind::Cast) || value.parent().is(SyntaxKind::Brackets)) {
        value = value.parent();
    }
    const Syntax outer = value.parent();
    return outer.is(SyntaxKind::Variable) ? outer : outer.isAssignment() ? outer[0] : Syntax();
}

AllocationSite siteWith(Syntax node, Syntax pointer) {
    const bool declares = pointer.is(SyntaxKind::Variable);
    return {node, declares ? pointer->name : pointer.text(),
            declares ? pointer : pointer.root().declaration()};
}

/// `p` for `&p`.
Syntax outputOf(Syntax argument) {
    return argument.bare().is(SyntaxKind::Unary, "&") ? argument.bare()[0].bare() : Syntax();
}

AllocationSite allocationSiteOf(Syntax node) {
    AllocationSite site{};
    if (node.is(SyntaxKind::Call, "cuda(Malloc(Managed|Host|Async)?|HostAlloc)")) {
        site = siteWith(node, outputOf(node.argument(0)));
        site.size = node.argument(1);
    } else if (node.is(SyntaxKind::Call, "cudaMallocPitch")) {
        site = siteWith(node, outputOf(node.argument(0)));
        site.pitch = outputOf(node.argument(1));
        site.size = node.argument(2);
        site.height = node.argument(3);
    } else if (node.is(SyntaxKind::Call, "[mc]alloc")) {
        site = siteWith(node, receiverOf(node));
        (node.argument(1) ? site.count : site.size) = node.argument(0);
    } else if (node.is(SyntaxKind::New)) {
        site = siteWith(node, receiverOf(node));
        site.count = node.first([node](Syntax inner) {
            return inner.parent() == node &&
                   inner->begin == node->source.find('[', node->begin) + 1;
        });
    } else if (node.is(SyntaxKind::Variable) && node.isArray()) {
        site = siteWith(node, node);
        site.count = node.bound();
    }
    return site;
}

CopySite volumeCopyOf(Syntax call) {
    const std::string parameters = arrayOf(call.argument(0)).text();
    const auto member = [&](const char* name) { return assignedBefore(parameters + name, call); };
    Syntax extent = member(".extent");
    extent = extent.is(SyntaxKind::Name) ? extent.declaration().initialiser() : extent;
    return {.node = call,
            .to = member(".dstPtr"),
            .from = member(".srcPtr"),
            .size = extent.argument(0),
            .height = extent.argument(1),
            .kind = member(".kind")};
}

CopySite copySiteOf(Syntax node) {
    const auto at = [node](std::size_t index) { return node.argument(index); };
    const auto calls = [node](const char* pattern) { return node.is(SyntaxKind::Call, pattern); };
    if (calls("cudaMemcpy(Async)?|memcpy")) {
        return {node, at(0), at(1), at(2), {}, {}, {}, at(3), at(4)};
    }
    if (calls("cudaMemcpy(To|From)Symbol(Async)?")) {
        return {node, at(0), at(1), at(2), {}, {}, {}, at(4), at(5)};
    }
    if (calls("cudaMemcpy2D(Async)?")) {
        return {node, at(0), at(2), at(4), at(1), at(3), at(5), at(6), at(7)};
    }
    if (calls("cudaMemset(Async)?|memset")) {
        return {.node = node, .to = at(0), .size = at(2), .stream = at(3)};
    }
    if (calls("cudaMemset2D(Async)?")) {
        return {node, at(0), {}, at(3), at(1), {}, at(4), {}, at(5)};
    }
    return calls("cudaMemcpy3D(Async)?") ? volumeCopyOf(node) : CopySite{};
}

template <class Site>
std::vector<Site> sitesIn(Syntax file, Site (*siteOf)(Syntax)) {
    std::vector<Site> sites;
    for (const Syntax node : file.all([siteOf](Syntax each) { return !!siteOf(each); })) {
        sites.push_back(siteOf(node));
    }
    return sites;
}

} // namespace

std::vector<AllocationSite> allocationSitesIn(Syntax file) {
    return sitesIn(file, allocationSiteOf);
}

std::vector<CopySite> copySitesIn(Syntax file) {
    return sitesIn(file, copySiteOf);
}

bool isFree(Syntax node) {
    return node.is(SyntaxKind::Delete) || node.is(SyntaxKind::Call, "free|cudaFree(Host|Async)?");
}

Syntax freedBy(Syntax node) {
    return node.is(SyntaxKind::Delete) ? node[0] : node.argument(0);
}

Syntax arrayOf(Syntax address) {
    const Syntax inner = address.bare();
    if (inner.is(SyntaxKind::Unary, "&")) {
        const Syntax object = inner[0].bare();
        return object.is(SyntaxKind::Subscript) && object[1].text() == "0" ? object[0] : object;
    }
    return inner.is(SyntaxKind::Call) && inner[0].is(SyntaxKind::Member, "data") ? inner[0][0]
                                                                                 : inner;
}

Syntax assignedBefore(const std::string& member, Syntax place) {
    const std::vector<Syntax> assignments =
        place.enclosing(SyntaxKind::Function).all([&](Syntax node) {
            return node.is(SyntaxKind::Binary, "=") && node->end <= place->begin &&
                   sameCode(node[0].text(), member);
        });
    return assignments.empty() ? Syntax() : assignments.back()[1];
}

} // namespace strideview
