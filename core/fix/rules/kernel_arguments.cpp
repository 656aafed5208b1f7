// Kernels that are given ordinary host memory, directly or within a struct or a table.

#include "core/fix/rules/rules.h"
#include "core/fix/rules/size_variants.h"

namespace strideview {
namespace {

std::string uploadLine(const std::string& to, const std::string& from, const std::string& bytes) {
    return fmt::format("cudaMemcpy({}, {}, {}, cudaMemcpyHostToDevice);", to, from, bytes);
}

std::string bytesOfHostArray(const Evidence& evidence, Syntax pointer, const Block* block) {
    const Syntax array = arrayOf(pointer);
    const Pointee element = pointeeOf(evidence, {pointer}, block);
    const AllocationSite site = evidence.siteOf(block);
    return array->plainType.find("vector<") != std::string::npos
               ? array.factorText() + ".size() * " + element.sizeText()
           : array != pointer.bare() || array.isArray() ? "sizeof " + array.factorText()
           : site.size || site.count                    ? bytesTextOf(site, element)
                                                        : std::to_string(block->allocation.bytes);
}

void passDeviceCopy(const Evidence& evidence, Syntax launch, Syntax argument, Syntax parameter,
                    Fixes& fixes) {
    const Block* block = evidence.block();
    const std::string name = argument.root().text();
    const std::string copy = freshName(launch, "d_" + name.substr(name.starts_with("h_") ? 2 : 0));
    const std::string bytes = bytesOfHostArray(evidence, argument, block);
    const std::string type = pointeeOf(evidence, {argument}, block).name;
    CodeLines after{"cudaFree(" + copy + ");"};
    if (!parameter->plainType.starts_with("const ") && !argument.bare().isTable()) {
        after.insert(after.begin(), fmt::format("cudaMemcpy({}, {}, {}, cudaMemcpyDeviceToHost);",
                                                argument.text(), copy, bytes));
    }
    // An array of arrays keeps its type, since the kernel's parameter has that.
    const bool hasRows = matchesWhole(parameter->plainType, R"(.*[\])]\[\d*\])");
    fixes.add("Give the kernel a copy of " + name + " on the device",
              insertingBefore(launch.statement(),
                              {hasRows ? fmt::format("decltype(+{}) {};", argument.text(), copy)
                                       : fmt::format("{}* {};", type, copy),
                               fmt::format("cudaMalloc(&{}, {});", copy, bytes),
                               uploadLine(copy, argument.text(), bytes)}) +
                  replacing(argument, copy) + insertingAfter(launch.statement(), after));
}

void mendDirectArgument(const Evidence& evidence, Syntax launch, Syntax argument, Syntax parameter,
                        Fixes& fixes) {
    const Syntax object = argument.bare()[0].bare();
    if (parameter->plainType.ends_with('&')) {
        const QString type = QString::fromStdString(parameter->plainType).chopped(1).trimmed();
        fixes.add("Take " + parameter->name + " by value",
                  replacing(parameter, type.toStdString() + " " + parameter->name));
        return;
    }
    if (argument.bare().is(SyntaxKind::Unary, "&") && !object->element.empty() &&
        !object.isArray()) {
        fixes.add("Pass " + object.text() + " itself, not its address",
                  replacing(argument, object.text()));
        return;
    }
    for (const Syntax twin : evidence.twinsOf(arrayOf(argument).text())) {
        fixes.add(
            fmt::format("Pass {}, the device's copy of {}", twin.text(), arrayOf(argument).text()),
            replacing(argument, twin.text()));
    }
    passDeviceCopy(evidence, launch, argument, parameter, fixes);
}

/// For a struct that is copied to the device with a host pointer in it.
void makeCopyDeep(const Evidence& evidence, Syntax launch, Fixes& fixes) {
    const std::string& path = evidence.block()->name;
    const std::string member = path.substr(path.find_last_of(".>") + 1);
    const AllocationSite site = evidence.siteOf(evidence.block());
    const Pointee element = pointeeOf(evidence, {}, evidence.block());
    for (const CopySite& copy : evidence.copies()) {
        const Syntax record = evidence.file().first([&](Syntax node) {
            return node.is(SyntaxKind::Record) && node->name == copy.to.bare()->element;
        });
        const bool passed = std::ranges::any_of(launch.arguments(), [&](Syntax argument) {
            return sameCode(argument.text(), copy.to.text());
        });
        if (!passed || !record.first([&](Syntax node) {
                return node.is(SyntaxKind::Field) && node->name == member;
            })) {
            continue;
        }
        const auto patch = [&](const std::string& pointer) {
            return uploadLine("&" + copy.to.factorText() + "->" + member, "&" + pointer,
                              "sizeof " + pointer);
        };
        const std::string title =
            fmt::format("Point {}->{} to device memory", copy.to.text(), member);
        for (const Syntax twin : evidence.twinsOf(path)) {
            fixes.add(title, insertingAfter(copy.node.statement(), {patch(twin.text())}));
        }
        const std::string own = freshName(launch, "d_" + member);
        const std::string bytes = site.size || site.count
                                      ? bytesTextOf(site, element)
                                      : std::to_string(evidence.block()->allocation.bytes);
        fixes.add(
            fmt::format("{}, with a copy of {}", title, path),
            insertingAfter(copy.node.statement(), {element.name + "* " + own + ";",
                                                   fmt::format("cudaMalloc(&{}, {});", own, bytes),
                                                   uploadLine(own, path, bytes), patch(own)}) +
                insertingAfter(launch.statement(),
                               {fmt::format("cudaMemcpy({}, {}, {}, cudaMemcpyDeviceToHost);", path,
                                            own, bytes),
                                "cudaFree(" + own + ");"}));
    }
}

void allocateManaged(const Evidence& evidence, Fixes& fixes) {
    const AllocationSite site = evidence.siteOf(evidence.block());
    const Syntax statement = site.node.statement();
    // What a constructor or a list of values has put there would be lost.
    const bool plain = site.node.is(SyntaxKind::Call, "malloc") ||
                       (site.node.is(SyntaxKind::New) && site.node.text().ends_with(']'));
    if (plain && statement.isAssignment()) {
        const std::string bytes = bytesTextOf(site, pointeeOf(evidence, {statement[0]}));
        fixes.add(
            "Allocate " + site.pointer + " as managed memory, which both sides reach",
            replacing(statement, fmt::format("cudaMallocManaged(&{}, {})", site.pointer, bytes)));
    }
}

} // namespace

void mendKernelArgument(const Evidence& evidence, Fixes& fixes) {
    const Syntax launch = evidence.launch();
    const Block* block = evidence.block();
    if (!launch || block == nullptr) {
        return;
    }
    const Syntax allocation = evidence.siteOf(block).node;
    bool direct = false;
    for (const Syntax parameter : evidence.calleeOf(launch).parameters()) {
        const Syntax argument = evidence.argumentFor(parameter);
        if (launch.contains(argument) &&
            (sameCode(arrayOf(argument).text(), block->name) ||
             (allocation && evidence.siteOf(argument).node == allocation))) {
            direct = true;
            mendDirectArgument(evidence, launch, argument, parameter, fixes);
        }
    }
    if (!direct) {
        makeCopyDeep(evidence, launch, fixes);
        allocateManaged(evidence, fixes);
    }
}

} // namespace strideview
