// Host code that follows a device pointer.

#include "core/fix/rules/rules.h"
#include "core/fix/rules/size_variants.h"

namespace strideview {
namespace {

/// `p[i]`, `*p` or `p->member` for a use of `p`.
Syntax accessThrough(Syntax pointer) {
    const Syntax outer = pointer.parent();
    const bool follows = outer.is(SyntaxKind::Subscript) || outer.is(SyntaxKind::Unary, R"(\*)") ||
                         outer.is(SyntaxKind::Member);
    return follows && outer[0] == pointer ? outer : Syntax();
}

bool isStoredInto(Syntax access) {
    while (access.parent().is(SyntaxKind::Member)) {
        access = access.parent();
    }
    return (access.parent().isAssignment() && access.parent()[0] == access) ||
           access.parent().is(SyntaxKind::Unary, R"(\+\+|--|&)");
}

Syntax outermostLoopAt(Syntax node, Syntax after) {
    Syntax statement = node.statement();
    for (Syntax loop = node.enclosing(SyntaxKind::Loop); loop && !loop.contains(after);
         loop = loop.enclosing(SyntaxKind::Loop)) {
        statement = loop;
    }
    return statement;
}

void callCudaInstead(const Evidence& evidence, const CopySite& call, Syntax pointer, Fixes& fixes) {
    const bool both = evidence.siteOf(call.to).node.is(SyntaxKind::Call, "cudaMalloc.*") &&
                      evidence.siteOf(call.from).node.is(SyntaxKind::Call, "cudaMalloc.*");
    const char* kind = both                        ? "DeviceToDevice"
                       : call.to.contains(pointer) ? "HostToDevice"
                                                   : "DeviceToHost";
    const char* name = call.from ? "cudaMemcpy" : "cudaMemset";
    fixes.add(
        fmt::format("Call {} in place of {}", name, call.node->name),
        replacing(call.node[0], name) +
            (call.from ? replacing(call.size, call.size.text() + ", cudaMemcpy" + kind) : Edits()));
}

/// For rows that are allocated into the slots of a table on the device.
void keepHostTable(const Evidence& evidence, Syntax call, Syntax pointer, Fixes& fixes) {
    const AllocationSite site = evidence.siteOf(pointer);
    const std::string count = countTextOf(evidence, site);
    const std::string slot = pointeeOf(evidence, {pointer}).name;
    const std::string name = pointer->name;
    const std::string table = freshName(call, "h_" + name.substr(name.starts_with("d_") ? 2 : 0));
    const Syntax loop = outermostLoopAt(call, site.node);
    const bool constant = std::ranges::all_of(
        evidence.factorsOf(site.size), [](Syntax factor) { return factor->value.has_value(); });
    Edits edits =
        insertingBefore(
            loop, {constant ? fmt::format("{} {}[{}] = {{}};", slot, table, count)
                            : fmt::format("{0}* {1} = new {0}[{2}]();", slot, table, count)}) +
        insertingAfter(loop, {fmt::format("cudaMemcpy({}, {}, {}, cudaMemcpyHostToDevice);", name,
                                          table, site.size.text())});
    for (const Syntax use : call.enclosing(SyntaxKind::Function).usesOf(pointer.declaration())) {
        if (accessThrough(use).is(SyntaxKind::Subscript)) {
            const bool lacksAddress = call.argument(0).bare() == use.parent();
            edits = edits + replacing(use, (lacksAddress ? "&" : "") + table);
        } else if (!constant && isFree(use.parent())) {
            edits = edits + insertingAfter(use.statement(), {"delete[] " + table + ";"});
        }
    }
    if (!count.empty()) {
        fixes.add("Keep the pointers of " + name + " in a table on the host, and upload that",
                  edits);
    }
}

/// For a member of a struct on the device that an allocation is to fill in.
void allocateThroughHost(Syntax call, Syntax member, Fixes& fixes) {
    const std::string local = freshName(call, "d_" + member->name);
    fixes.add(
        "Allocate into a pointer on the host, and copy that into " + member.text(),
        replacingStatement(
            call.statement(),
            {member->type + local + ";", statementText(call.statement(), replacing(member, local)),
             fmt::format("cudaMemcpy(&{0}, &{1}, sizeof {1}, cudaMemcpyHostToDevice);",
                         member.text(), local)}));
}

/// Reaches the host's array in place of the device's, all through one statement.
Edits throughTwin(Syntax statement, Syntax pointer, Syntax twin) {
    const std::string name = arrayOf(twin).text();
    const bool isObject = twin.bare().is(SyntaxKind::Unary, "&") &&
                          twin.bare()[0] == arrayOf(twin) && !arrayOf(twin).isArray();
    Edits edits;
    for (const Syntax use : statement.usesOf(pointer.declaration())) {
        const Syntax access = accessThrough(use);
        if (isObject && access) {
            edits =
                edits +
                replacing(access, access.is(SyntaxKind::Member) ? name + "." + access->name : name);
        } else if (access || use == pointer) {
            edits = edits + replacing(use, access ? name : twin.text());
        }
    }
    return edits;
}

void useHostTwin(const Evidence& evidence, Syntax pointer, Fixes& fixes) {
    const bool writes = isStoredInto(accessThrough(pointer));
    const std::vector<Syntax> launches =
        pointer.enclosing(SyntaxKind::Function).all([pointer](Syntax node) {
            return node.is(SyntaxKind::Launch) && node->end < pointer->begin;
        });
    const Syntax launch = launches.empty() ? Syntax() : launches.back();
    const Syntax statement = outermostLoopAt(pointer, launch);
    for (const CopySite& copy : evidence.copies()) {
        const bool upload = sameCode(arrayOf(copy.to).text(), pointer.text());
        const Syntax twin = upload ? copy.from : copy.to;
        if (!twin || (!upload && !sameCode(arrayOf(copy.from).text(), pointer.text()))) {
            continue;
        }
        const std::string name = arrayOf(twin).text();
        const Edits edits = throughTwin(statement, pointer, twin);
        const bool fetched =
            !upload && copy.node->end < pointer->begin && copy.node->begin >= launch->end;
        if (writes ? upload && copy.node->begin > pointer->end : fetched) {
            fixes.add(fmt::format("Use {}, the host's copy of {}", name, pointer.text()), edits);
        } else if (!writes && !upload && !copy.height && !copy.stream &&
                   copy.node->begin > statement->end) {
            fixes.add(fmt::format("Copy {} back first, and read {}", pointer.text(), name),
                      insertingBefore(statement, {statementText(copy.node.statement())}) + edits +
                          removing(copy.node.statement()));
        }
    }
}

void copyOneElement(Syntax access, Fixes& fixes) {
    const Syntax statement = access.statement();
    const Syntax outer = access.parent();
    const std::string value = freshName(access, "value");
    const std::string type = access.is(SyntaxKind::Member) ? access->type : access[0]->element;
    const std::string declared = type + (type.ends_with('*') ? "" : " ") + value;
    const std::string address =
        access.is(SyntaxKind::Unary) ? access[0].text() : "&" + access.text();
    if (outer == statement && outer.is(SyntaxKind::Binary, "=") && outer[0] == access) {
        fixes.add("Copy the value to the device",
                  replacingStatement(
                      statement,
                      {declared + " = " + outer[1].text() + ";",
                       fmt::format("cudaMemcpy({0}, &{1}, sizeof {1}, cudaMemcpyHostToDevice);",
                                   address, value)}));
    } else if (!isStoredInto(access) && !statement.is(SyntaxKind::Loop)) {
        fixes.add("Copy " + access.text() + " to the host, and read that",
                  insertingBefore(
                      statement,
                      {declared + ";",
                       fmt::format("cudaMemcpy(&{1}, {0}, sizeof {1}, cudaMemcpyDeviceToHost);",
                                   address, value)}) +
                      replacing(access, value));
    }
}

} // namespace

void mendHostAccess(const Evidence& evidence, Fixes& fixes) {
    const auto isUse = [](Syntax node) {
        return (node.is(SyntaxKind::Name) || node.is(SyntaxKind::Member)) && !node->element.empty();
    };
    const Syntax allocation = evidence.siteOf(evidence.block()).node;
    const Syntax pointer = evidence.firstOn(evidence.line(), [&](Syntax node) {
        return allocation && isUse(node) && evidence.siteOf(node).node == allocation;
    });
    const CopySite call = evidence.copyOn(evidence.line());
    if (call.node.is(SyntaxKind::Call, "mem(cpy|set)")) {
        callCudaInstead(evidence, call, pointer, fixes);
        return;
    }
    // A table of the host's may have been overwritten with the device's pointers.
    for (const Syntax table : evidence.on(evidence.line(), isUse)) {
        for (const CopySite& copy : evidence.copies()) {
            if (table.isTable() && copy.from.bare().isTable() &&
                sameCode(copy.to.text(), table.text()) && table != pointer) {
                copyDeviceRowsOneByOne(evidence, copy, false, fixes);
            }
        }
    }
    const Syntax access = accessThrough(pointer);
    const Syntax allocates = evidence.firstOn(evidence.line(), [access](Syntax node) {
        return node.is(SyntaxKind::Call, "cudaMalloc.*") && node.argument(0).contains(access);
    });
    if (allocates && access.is(SyntaxKind::Subscript)) {
        keepHostTable(evidence, allocates, pointer, fixes);
    } else if (pointer) {
        useHostTwin(evidence, pointer, fixes);
        if (allocates) {
            allocateThroughHost(allocates, access, fixes);
        } else if (access) {
            copyOneElement(access, fixes);
        }
    }
}

} // namespace strideview
