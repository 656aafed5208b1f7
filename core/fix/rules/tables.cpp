// Copies that take a table of pointers for the rows that it points to.

#include "core/fix/rules/rules.h"
#include "core/fix/rules/size_variants.h"

namespace strideview {
namespace {

/// If a helper only passes its parameters on to the copy, the mistake is in the helper's call.
CopySite seenFromCaller(const Evidence& evidence, CopySite copy) {
    const auto passedOn = [](Syntax value) {
        return value.bare().declaration().is(SyntaxKind::Parameter);
    };
    if (copy.height || !passedOn(copy.to) || !passedOn(copy.from) || !passedOn(copy.size) ||
        copy.to.bare().isTable() || copy.from.bare().isTable()) {
        return copy;
    }
    const Syntax to = evidence.definitionOf(copy.to);
    return {to.parent(), to, evidence.definitionOf(copy.from), evidence.definitionOf(copy.size)};
}

/// The loop that does the copy once for each row. In `to` and `from`, {0} stands for the row.
Edits rowLoop(const CopySite& copy, const std::string& rows, const std::string& to,
              const std::string& from, const std::string& bytes) {
    const Syntax statement = copy.node.statement();
    const std::string row = freshName(statement, "row");
    const auto withRow = [&row](const std::string& code) {
        return QString::fromStdString(code).replace("{0}", row.c_str()).toStdString();
    };
    const Edits arguments =
        copy.height ? replacing(copy.node, fmt::format("cudaMemcpy({}, {}, {}, {})", withRow(to),
                                                       withRow(from), bytes, copy.kind.text()))
                    : replacing(copy.to, withRow(to)) + replacing(copy.from, withRow(from)) +
                          replacing(copy.size, bytes);
    if (rows.empty() || bytes.empty()) {
        return {};
    }
    return replacingStatement(statement,
                              {fmt::format("for ({1} {0} = 0; {0} < {2}; ++{0})", row,
                                           rows.ends_with(".size()") ? "size_t" : "int", rows),
                               "\t" + statementText(statement, arguments)});
}

std::string rowOfTable(Syntax table) {
    const bool ofVectors = !table.bare()->element.ends_with('*');
    return arrayOf(table).factorText() + (ofVectors ? "[{0}].data()" : "[{0}]");
}

std::string rowOfBytes(Syntax start, const std::string& step) {
    return fmt::format("(char*){} + {{0}} * {}", start.bare().factorText(), asOperand(step));
}

std::string rowCountOf(const Evidence& evidence, Syntax table, const Block* block) {
    const std::string count = countTextOf(evidence, evidence.siteOf(table));
    if (!count.empty() || arrayOf(table)->plainType.find("vector<") != std::string::npos) {
        return count.empty() ? arrayOf(table).factorText() + ".size()" : count;
    }
    return block != nullptr ? std::to_string(block->allocation.bytes / sizeof(void*)) : "";
}

void copyHostRowsOneByOne(const Evidence& evidence, const CopySite& copy, bool upload,
                          const Block* block, Fixes& fixes) {
    const Syntax table = upload ? copy.from : copy.to;
    const Syntax flat = upload ? copy.to : copy.from;
    const auto propose = [&](const std::string& rows, const std::string& place,
                             const std::string& bytes) {
        fixes.add("Copy the rows of " + arrayOf(table).text() + " one by one",
                  rowLoop(copy, rows, upload ? place : rowOfTable(table),
                          upload ? rowOfTable(table) : place, bytes));
    };
    if (copy.height) {
        propose(copy.height.text(),
                rowOfBytes(flat, (upload ? copy.toPitch : copy.fromPitch).text()),
                copy.size.text());
        return;
    }
    std::string rows = rowCountOf(evidence, table, block);
    for (const Syntax factor : evidence.factorsOf(copy.size)) {
        // A vector's size has no name of its own, but the copy's size may have one for it.
        if (const auto value = evidence.valueOf(factor);
            rows.ends_with(".size()") && value && block != nullptr &&
            !factor.is(SyntaxKind::SizeOf) &&
            static_cast<std::size_t>(*value) * table.bare()->elementBytes ==
                block->allocation.bytes) {
            rows = factor.text();
        }
    }
    const std::string bytes = productWithout(evidence.factorsOf(copy.size), [&rows](Syntax factor) {
        return sameCode(factor.text(), rows);
    });
    if (const std::string size = " * " + pointeeOf(evidence, {flat}).sizeText();
        bytes.ends_with(size)) {
        propose(rows,
                flat.bare().factorText() + " + {0} * " +
                    bytes.substr(0, bytes.size() - size.size()),
                bytes);
    }
    propose(rows, rowOfBytes(flat, bytes), bytes);
    const std::string share = copy.size.factorText() + " / " +
                              (rows.find(' ') != std::string::npos ? "(" + rows + ")" : rows);
    propose(rows, rowOfBytes(flat, share), share);
}

/// The device's variable was allocated for pointers, and is declared with a star too few.
bool addStar(const Evidence& evidence, const CopySite& copy, const Transfer& transfer,
             Fixes& fixes) {
    const AllocationSite site = evidence.siteOf(copy.to);
    if (!site.variable.is(SyntaxKind::Variable) || !copy.to.bare().is(SyntaxKind::Name) ||
        evidence
            .behind(site.size,
                    [](Syntax node) {
                        return node.is(SyntaxKind::SizeOf) &&
                               matchesWhole(node.text(), R"(.*\*\s*\))");
                    })
            .empty()) {
        return false;
    }
    const Edits star{{site.variable->nameBegin, site.variable->nameBegin, "*"}};
    const Pointee slot = pointeeOf(evidence, {copy.from});
    const std::string title = fmt::format("Declare {} as {}*", site.pointer, slot.name);
    const Block* table = evidence.blockOf(transfer.to.block);
    for (const SizeVariant& variant :
         sizeVariantsOf(evidence, copy.size, transfer.to.widthBytes, slot)) {
        if (table != nullptr && variant.bytes == table->allocation.bytes) {
            fixes.add(title + ", and copy as many pointers as it has", star + variant.edits);
        }
    }
    fixes.add(title, star);
    return true;
}

} // namespace

void copyDeviceRowsOneByOne(const Evidence& evidence, const CopySite& copy, bool upload,
                            Fixes& fixes) {
    const Syntax table = (upload ? copy.to : copy.from).bare();
    const Syntax host = (upload ? copy.from : copy.to).bare();
    // The host cannot read the device's table, but has kept the copy from which it was filled.
    for (const Syntax mirror : evidence.twinsOf(table.root().text())) {
        if (!mirror.bare().isTable() || sameCode(arrayOf(mirror).text(), arrayOf(host).text())) {
            continue;
        }
        const std::string rows = arrayOf(mirror).text();
        if (table != table.root()) {
            const Syntax slot = table.is(SyntaxKind::Unary) ? table[0].bare()[1] : table[1];
            fixes.add("Copy the row through " + rows + ", the host's table of the device's rows",
                      replacing(table, rows + "[" + slot.text() + "]"));
            continue;
        }
        const auto row =
            std::ranges::find_if(evidence.allocations(), [&](const AllocationSite& site) {
                return site.size && site.pointer.starts_with(rows + "[");
            });
        const std::string bytes = row != evidence.allocations().end() ? row->size.text() : "";
        const bool hasRows = host.isTable() || matchesWhole(host->plainType, R"(.*[\])]\[\d*\])");
        const std::string place = host.isTable() ? rowOfTable(host)
                                  : hasRows      ? host.factorText() + "[{0}]"
                                                 : rowOfBytes(host, bytes);
        fixes.add("Copy the rows one by one, through " + rows,
                  rowLoop(copy, rowCountOf(evidence, mirror, nullptr),
                          upload ? rowOfTable(mirror) : place, upload ? place : rowOfTable(mirror),
                          bytes));
    }
}

void mendTableCopy(const Evidence& evidence, Fixes& fixes) {
    const CopySite copy = seenFromCaller(evidence, evidence.copyOn(evidence.line()));
    const std::optional<Transfer>& transfer = evidence.step().transfer;
    const bool toTable = copy.to.bare().isTable();
    if (!transfer || toTable == copy.from.bare().isTable()) {
        return;
    }
    const Block* table = evidence.blockOf((toTable ? transfer->to : transfer->from).block);
    if (table != nullptr && table->onDevice()) {
        copyDeviceRowsOneByOne(evidence, copy, toTable, fixes);
    } else if ((toTable || !addStar(evidence, copy, *transfer, fixes)) &&
               !(toTable ? copy.to : copy.from).bare().is(SyntaxKind::Unary, "&")) {
        copyHostRowsOneByOne(evidence, copy, !toTable, table, fixes);
    }
}

} // namespace strideview
