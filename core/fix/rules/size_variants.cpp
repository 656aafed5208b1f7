#include "core/fix/rules/size_variants.h"

#include <algorithm>
#include <fmt/core.h>

namespace strideview {
namespace {

bool isSizeOfNode(Syntax node) {
    return node.is(SyntaxKind::SizeOf);
}

/// The product without this factor, in the place where the factor is written.
Edits withoutFactor(Syntax factor) {
    const Syntax product = factor.parent();
    return product.is(SyntaxKind::Binary, R"(\*)") && product.isWritten()
               ? replacing(product, product[product[0] == factor ? 1 : 0].text())
               : Edits();
}

/// Whether a variable has several uses that all want bytes, so that its definition is what has to
/// change.
bool countsOnlyBytes(const Evidence& evidence, Syntax variable) {
    const std::vector<Syntax> uses = evidence.file().usesOf(variable);
    return uses.size() > 1 && std::ranges::all_of(uses, [&](Syntax use) {
               return std::ranges::count(evidence.allocations(), use, &AllocationSite::size) > 0 ||
                      std::ranges::any_of(evidence.copies(), [use](const CopySite& copy) {
                          return use == copy.size || use == copy.toPitch || use == copy.fromPitch;
                      });
           });
}

Syntax placeToMultiply(const Evidence& evidence, Syntax size) {
    const Syntax variable = size.bare().declaration();
    const Syntax definition = evidence.definitionOf(size);
    return variable.is(SyntaxKind::Variable) && definition && countsOnlyBytes(evidence, variable)
               ? definition
               : size;
}

} // namespace

Pointee pointeeOf(const Evidence& evidence, const std::vector<Syntax>& pointers,
                  const Block* block) {
    const auto tidy = [](std::string name) {
        return name.find(" *") != std::string::npos ? name.erase(name.find(" *"), 1) : name;
    };
    for (const Syntax pointer : pointers) {
        if (const Syntax plain = pointer.bare();
            !plain->element.empty() && plain->element != "void") {
            const std::size_t bytes =
                plain->element.ends_with('*') ? sizeof(void*) : plain->elementBytes;
            // Only the run knows a template's type, and it takes what holds no whole element for
            // bytes.
            const std::size_t inRun =
                evidence.elementBytesOf(block) > 1 ? evidence.elementBytesOf(block) : 0;
            return {tidy(plain->element), bytes > 0 ? bytes : inRun};
        }
    }
    return {tidy(evidence.elementOf(block)), evidence.elementBytesOf(block)};
}

bool hasSizeOf(const Evidence& evidence, Syntax size) {
    return !evidence.behind(size, isSizeOfNode).empty();
}

std::vector<SizeVariant> sizeVariantsOf(const Evidence& evidence, Syntax size, std::size_t bytes,
                                        const Pointee& element) {
    std::vector<SizeVariant> variants;
    if (!size || element.name.empty()) {
        return variants;
    }
    const std::vector<Syntax> factors = evidence.factorsOf(size);
    const bool twoSizes = std::ranges::count_if(factors, isSizeOfNode) > 1;
    for (const Syntax factor : factors) {
        const std::int64_t value = evidence.valueOf(factor).value_or(0);
        const auto scaled = [&](std::size_t by) {
            return value > 0 && by > 0 ? std::optional(bytes / static_cast<std::size_t>(value) * by)
                                       : std::nullopt;
        };
        if (!isSizeOfNode(factor) || twoSizes) {
            if (value > 1 || isSizeOfNode(factor)) {
                variants.push_back({fmt::format("Leave {} out of the size", factor.text()),
                                    withoutFactor(factor), scaled(1)});
            }
        } else if (factor.isWritten() && !factor[0].bare().isArray() &&
                   static_cast<std::size_t>(value) != element.bytes) {
            variants.push_back({fmt::format("Write {} for {}", element.sizeText(), factor.text()),
                                element.bytes == 1 && !withoutFactor(factor).empty()
                                    ? withoutFactor(factor)
                                    : replacing(factor, element.sizeText()),
                                scaled(element.bytes)});
        }
    }
    if (!hasSizeOf(evidence, size) && element.bytes != 1) {
        const Syntax target = placeToMultiply(evidence, size);
        variants.push_back(
            {fmt::format("Multiply {} by {}", size.text(), element.sizeText()),
             replacing(target, target.factorText() + " * " + element.sizeText()),
             element.bytes > 0 ? std::optional(bytes * element.bytes) : std::nullopt});
    }
    return variants;
}

std::string productWithout(const std::vector<Syntax>& factors, const Syntax::Test& dropped) {
    const auto left = std::ranges::find_if(factors, dropped);
    std::string text;
    for (auto factor = factors.begin(); left != factors.end() && factor != factors.end();
         ++factor) {
        if (factor != left) {
            text += (text.empty() ? "" : " * ") + factor->factorText();
        }
    }
    return text;
}

std::string countTextOf(const Evidence& evidence, Syntax size) {
    return productWithout(evidence.factorsOf(size), [](Syntax factor) {
        return isSizeOfNode(factor) && !factor[0].bare().isArray();
    });
}

std::string countTextOf(const Evidence& evidence, const AllocationSite& site) {
    return site.count ? site.count.text() : countTextOf(evidence, site.size);
}

std::string bytesTextOf(const AllocationSite& site, const Pointee& element) {
    return site.node.is(SyntaxKind::Variable) ? "sizeof " + site.pointer
           : site.count                       ? site.count.factorText() + " * " + element.sizeText()
                                              : site.size.text();
}

std::string asOperand(const std::string& code) {
    return matchesWhole(code, R"((?:[\w.:* ]|->|(\((?:[^()]|(?1))*\))|\[[^\]]*\])*)")
               ? code
               : "(" + code + ")";
}

} // namespace strideview
