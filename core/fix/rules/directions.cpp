// A copy's kind, the order of its pointers, and an `&` too many or too few.

#include "core/fix/rules/rules.h"

namespace strideview {
namespace {

std::string kindText(bool fromDevice, bool toDevice) {
    return fmt::format("cudaMemcpy{}To{}", fromDevice ? "Device" : "Host",
                       toDevice ? "Device" : "Host");
}

bool isSymbol(Syntax pointer) {
    const Syntax variable = arrayOf(pointer).declaration();
    return variable.is(SyntaxKind::Variable) && variable.isDeclared("__(device|constant)__");
}

void mendSymbolCopy(const CopySite& copy, Fixes& fixes) {
    const bool toSymbol = isSymbol(copy.to) || copy.node->name.starts_with("cudaMemcpyToSymbol");
    const Syntax symbol = toSymbol ? copy.to : copy.from;
    if (copy.node->name == "cudaMemcpy" && isSymbol(symbol)) {
        const std::string call = toSymbol ? "cudaMemcpyToSymbol" : "cudaMemcpyFromSymbol";
        fixes.add(
            "Reach " + arrayOf(symbol).text() + " with " + call,
            replacing(copy.node, fmt::format("{}({}, {}, {})", call,
                                             toSymbol ? arrayOf(symbol).text() : copy.to.text(),
                                             toSymbol ? copy.from.text() : arrayOf(symbol).text(),
                                             copy.size.text())));
    } else if (copy.node->name.find("Symbol") != std::string::npos) {
        const std::string text = symbol.text();
        fixes.add("Pass the symbol itself",
                  replacing(symbol, text.starts_with('"') ? text.substr(1, text.size() - 2)
                                                          : arrayOf(symbol).text()));
    }
}

} // namespace

void mendAllocationArguments(const Evidence& evidence, Fixes& fixes) {
    Edits addresses;
    Edits references;
    for (const Syntax call : evidence.file().all(
             SyntaxKind::Call, "cuda(Malloc(Managed|Host|Async|Pitch)?|HostAlloc)")) {
        const Syntax given = call.argument(0).bare();
        const Syntax variable = given[0].bare().declaration();
        if (!given->element.empty() && given->element != "void" &&
            (!given.isTable() ||
             (given.is(SyntaxKind::Name) && call.coversLine(evidence.line())))) {
            addresses = addresses + replacing(given, "&" + given.text());
        } else if (given.is(SyntaxKind::Unary, "&") && variable.is(SyntaxKind::Parameter) &&
                   !variable->plainType.ends_with('&') &&
                   evidence.argumentFor(variable).bare().is(SyntaxKind::Name)) {
            references = references + Edits{{variable->nameBegin, variable->nameBegin, "&"}};
        }
    }
    fixes.add("Give the allocation the address of the pointer", addresses);
    fixes.add("Take the pointer by reference, so that the caller gets the allocation", references);
}

void mendAddressesInCopy(const Evidence& evidence, Fixes& fixes) {
    const CopySite copy = evidence.copyOn(evidence.line());
    const auto isAddressOfPointer = [](Syntax address) {
        const Syntax object = address.bare()[0].bare();
        return address.bare().is(SyntaxKind::Unary, "&") && !object->element.empty() &&
               !object.isArray();
    };
    // Where the other side holds pointers, the pointer itself is what is to be copied.
    Edits both;
    for (const auto& [one, other] : {std::pair(copy.to, copy.from), {copy.from, copy.to}}) {
        if (isAddressOfPointer(one) && !isSymbol(one)) {
            const Edits plain = replacing(one.bare(), one.bare()[0].text());
            both = both + plain;
            if (!other.bare().isTable() || one.bare()[0].isTable()) {
                fixes.add("Pass " + one.bare()[0].text() + " without the &", plain);
            }
        }
    }
    if (both.size() == 2) {
        fixes.add("Pass both pointers without the &", both);
    }
}

void mendDirection(const Evidence& evidence, Fixes& fixes) {
    const CopySite copy = evidence.copyOn(evidence.line());
    mendSymbolCopy(copy, fixes);
    const std::optional<Transfer>& transfer = evidence.step().transfer;
    if (!transfer || !copy.kind) {
        return;
    }
    const auto onDevice = [&](const Region& region) {
        return region.block != noBlock && evidence.trace().block(region.block).onDevice();
    };
    const bool from = onDevice(transfer->from);
    const bool to = onDevice(transfer->to);
    const Edits turned = swapping(copy.to, copy.from) + swapping(copy.toPitch, copy.fromPitch);
    const auto withKind = [&](const std::string& kind, const Edits& more,
                              const std::string& title) {
        const Syntax origin = evidence.originOf(copy.kind);
        // A variable that holds the kind may serve other copies too, for which it is right.
        fixes.add(title,
                  replacing(evidence.file().usesOf(copy.kind.declaration()).size() == 1 ? origin
                                                                                        : copy.kind,
                            kind) +
                      more);
    };
    const std::string given = evidence.originOf(copy.kind).text();
    if (given == kindText(from, to)) {
        withKind(kindText(to, from), turned, "Turn the copy round");
    } else if (from != to && given == kindText(to, from) &&
               !evidence.wasWritten(transfer->from.block) &&
               (from || evidence.wasWritten(transfer->to.block))) {
        fixes.add("Put the destination first, and the source second", turned);
    } else {
        withKind(kindText(from, to), {}, "Make the kind " + kindText(from, to));
    }
}

} // namespace strideview
