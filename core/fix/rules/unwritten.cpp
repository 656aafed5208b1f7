// Values that are used before anything has written them. Zeros are a cure only for a sum.

#include "core/fix/rules/rules.h"
#include "core/fix/rules/size_variants.h"

#include <QRegularExpression>

namespace strideview {
namespace {

/// `d_a`, `dev_a`, `h_a` and `aDev` all have the stem `a`.
std::string stemOfName(const std::string& name) {
    static const QRegularExpression side("^(d|h|dev|device|host|gpu|cpu)(_|(?=[A-Z]))|_(d|h|dev|"
                                         "device|host|gpu|cpu)$|(Dev(ice)?|Host|Gpu|Cpu)$");
    return QString::fromStdString(name).remove(side).toLower().toStdString();
}

/// What the line adds to: the left side of `+=`, or the first argument of an atomic sum.
Syntax sumOn(const Evidence& evidence) {
    const Syntax sum = evidence.firstOn(evidence.line(), [](Syntax node) {
        return node.is(SyntaxKind::Binary, R"([-+|]=)") || node.is(SyntaxKind::Unary, R"(\+\+)") ||
               node.is(SyntaxKind::Call, "atomic(Add|Sub|Inc|Or).*");
    });
    return sum.is(SyntaxKind::Call) ? sum.argument(0) : sum[0];
}

void uploadIt(const Evidence& evidence, const AllocationSite& site, Syntax launch, Fixes& fixes) {
    const std::string stem = stemOfName(site.pointer);
    for (const CopySite& copy : evidence.copies()) {
        const std::string to = arrayOf(copy.to).text();
        const bool again = std::ranges::any_of(evidence.copies(), [&](const CopySite& earlier) {
            return earlier.node->end < copy.node->begin &&
                   sameCode(earlier.to.text(), copy.to.text());
        });
        if (copy.from && again && copy.node->end < launch->begin && to != site.pointer &&
            stemOfName(arrayOf(copy.from).text()) == stem) {
            fixes.add(fmt::format("Upload {} into {}, not into {} again", arrayOf(copy.from).text(),
                                  site.pointer, to),
                      replacing(copy.to, site.pointer));
        }
    }
    const Syntax host = launch.enclosing(SyntaxKind::Function).first([&](Syntax node) {
        return (node.is(SyntaxKind::Variable) || node.is(SyntaxKind::Parameter)) &&
               node != site.variable &&
               (stemOfName(node->name) == stem || "d" + node->name == site.pointer) &&
               node->end < launch->begin;
    });
    const bool isVector = host->plainType.find("vector<") != std::string::npos;
    if (host && !site.pitch) {
        const std::string source = isVector                ? host->name + ".data()"
                                   : host->element.empty() ? "&" + host->name
                                                           : host->name;
        fixes.add(fmt::format("Upload {} into {} before the launch", host->name, site.pointer),
                  insertingBefore(launch.statementIn(commonBlockOf(site.node, launch)),
                                  {fmt::format("cudaMemcpy({}, {}, {}, cudaMemcpyHostToDevice);",
                                               site.pointer, source, site.size.text())}));
    }
}

/// For `if (t < n) part[t] = in[t];` before a sum over all of `part`.
void clearIdleThreads(const Evidence& evidence, Syntax sum, Fixes& fixes) {
    const Syntax load = evidence.functionOn(evidence.line()).first([&](Syntax node) {
        return node.is(SyntaxKind::Binary, "=") && node->end < sum->begin &&
               node[0].root().declaration() == sum.root().declaration();
    });
    const Syntax guard = load.enclosing(SyntaxKind::If);
    if (guard && !guard[2] && load[0].is(SyntaxKind::Subscript)) {
        fixes.add("Let the threads that load nothing add 0",
                  insertingBefore(guard, {load[0].text() + " = 0;"}));
    }
}

void downloadTheResult(const Evidence& evidence, const CopySite& copy, Fixes& fixes) {
    const std::vector<Syntax> launches =
        copy.node.enclosing(SyntaxKind::Function).all([&](Syntax node) {
            return node.is(SyntaxKind::Launch) && node->end < copy.node->begin;
        });
    const Syntax launch = launches.empty() ? Syntax() : launches.back();
    const Syntax kernel = evidence.calleeOf(launch);
    const std::vector<Syntax> parameters = kernel.parameters();
    std::vector<Syntax> written;
    for (std::size_t index = 0; index < parameters.size(); ++index) {
        if (sameCode(launch.argument(index).text(), copy.from.text())) {
            return; // The kernel was meant to write it.
        }
        if (kernel.first([&](Syntax node) {
                return node.isAssignment() && node[0].root().declaration() == parameters[index];
            })) {
            written.push_back(launch.argument(index));
        }
    }
    // A result that reaches the host in some other way is not what this copy was meant for.
    if (written.size() == 1 && evidence.siteOf(written.front()).node->name != "cudaMallocManaged" &&
        std::ranges::none_of(evidence.copies(), [&](const CopySite& other) {
            return sameCode(other.from.text(), written.front().text());
        })) {
        fixes.add("Copy " + written.front().text() + " back, which the kernel has written",
                  replacing(copy.from, written.front().text()));
    }
}

} // namespace

void mendUnwritten(const Evidence& evidence, Fixes& fixes) {
    const Block* block = evidence.block();
    if (block == nullptr) {
        return;
    }
    const Syntax sum = sumOn(evidence);
    const AllocationSite site = evidence.siteOf(block);
    const BlockId id =
        evidence.finding().bytes.empty() ? noBlock : evidence.finding().bytes.front().block;
    if (block->allocation.storage == Storage::Shared) {
        if (sum.root().text() == block->name) {
            clearIdleThreads(evidence, sum, fixes);
        }
    } else if (const CopySite copy = evidence.copyOn(evidence.line())) {
        if (!evidence.wasWritten(id)) {
            downloadTheResult(evidence, copy, fixes);
        }
    } else if (const Syntax launch = evidence.launch();
               launch && site.size && !evidence.wasWritten(id)) {
        // A sum starts from the host's values only if the program has some to start from.
        const bool hasHostValues =
            std::ranges::any_of(evidence.twinsOf(site.pointer), [&](Syntax twin) {
                return launch.enclosing(SyntaxKind::Function).first([&](Syntax node) {
                    return node.isAssignment() && node->end < launch->begin &&
                           node[0].is(SyntaxKind::Subscript) &&
                           node[0].root().declaration() == twin.root().declaration() &&
                           stemOfName(twin.root().text()) == stemOfName(site.pointer);
                }) != Syntax();
            });
        if (!hasHostValues && evidence.siteOf(sum.root()).node == site.node) {
            const Syntax scope = commonBlockOf(site.node, launch);
            const std::string call =
                site.pitch ? fmt::format("cudaMemset2D({}, {}, 0, {}, {});", site.pointer,
                                         site.pitch.text(), site.size.text(), site.height.text())
                           : fmt::format("cudaMemset({}, 0, {});", site.pointer, site.size.text());
            fixes.add("Clear " + site.pointer + " before the kernel adds to it",
                      scope ? insertingBefore(launch.statementIn(scope), {call})
                            : insertingAfter(site.node.statement(), {call}));
        } else {
            uploadIt(evidence, site, launch, fixes);
        }
    }
}

} // namespace strideview
