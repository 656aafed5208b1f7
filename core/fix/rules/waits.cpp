// Host code, or work in another stream, that does not wait for queued work.

#include "core/fix/rules/rules.h"

namespace strideview {

void mendMissingWait(const Evidence& evidence, Fixes& fixes) {
    if (const Syntax timing = evidence.firstOn(evidence.line(), [](Syntax node) {
            return node.is(SyntaxKind::Call, "cudaEventElapsedTime");
        })) {
        fixes.add("Wait for " + timing.argument(2).text() + " first",
                  insertingBefore(timing.statement(),
                                  {"cudaEventSynchronize(" + timing.argument(2).text() + ");"}));
        return;
    }
    // The queued work is on a related line, or else on the finding's own.
    Syntax work;
    Syntax stream;
    std::vector<std::uint32_t> lines = evidence.finding().relatedLines;
    lines.push_back(evidence.line());
    for (auto line = lines.begin(); !work && line != lines.end(); ++line) {
        const CopySite copy = evidence.copyOn(*line);
        const Syntax launch =
            evidence.firstOn(*line, [](Syntax node) { return node.is(SyntaxKind::Launch); });
        work = launch ? launch : copy.node;
        stream = launch ? launch.configuration(3) : copy.stream;
    }
    Syntax user;
    for (const std::uint32_t line : evidence.lines()) {
        const Syntax statement = evidence.statementOn(line);
        if (!user && !statement.contains(work) && commonBlockOf(statement, work)) {
            user = statement;
        }
    }
    // A wait that is there already may be for the wrong event or stream.
    const std::vector<Syntax> between = work.enclosing(SyntaxKind::Function).all([&](Syntax node) {
        return node->begin > work->end && node->end < user->begin;
    });
    Syntax event;
    for (const Syntax node : between) {
        event = node.is(SyntaxKind::Call, "cudaEventRecord") ? node.argument(0) : event;
        if (const Syntax right = node.is(SyntaxKind::Call, "cudaEventSynchronize")    ? event
                                 : node.is(SyntaxKind::Call, "cudaStreamSynchronize") ? stream
                                                                                      : Syntax()) {
            fixes.add("Wait for " + right.text() + ", not for " + node.argument(0).text(),
                      replacing(node.argument(0), right.text()));
        }
    }
    const auto propose = [&](const std::string& wait) {
        fixes.add("Wait with " + wait,
                  user ? insertingBefore(user.statementIn(commonBlockOf(user, work)), {wait + ";"})
                       : insertingAfter(work.statement(), {wait + ";"}));
    };
    if (stream.is(SyntaxKind::Name)) {
        propose("cudaStreamSynchronize(" + stream.text() + ")");
    }
    propose("cudaDeviceSynchronize()");
}

} // namespace strideview
