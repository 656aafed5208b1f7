#include "core/program/pasted/copy_facts.h"

#include "core/program/pasted/code_text.h"

namespace strideview::pasted {
namespace {

/// How many bytes a copy or a memset spans in the array that is its argument at `index`.
QString bytesTouchedBy(const Call& call, qsizetype index) {
    if (!call.callee.contains("2D")) {
        return call.arguments.value(2);
    }
    const QString pitch = call.arguments.value(index + 1);
    const QString rows = call.arguments.value(call.callee.contains("cpy") ? 5 : 4);
    return (has(pitch, "[-+]") ? '(' + pitch + ')' : pitch) + " * " + rows;
}

} // namespace

CopyFacts copyFactsOf(const QString& argument, const Usage& usage) {
    CopyFacts facts;
    for (const auto& [call, index] : usage.passings(argument, "cudaMem(cpy|set)|memcpy|memset")) {
        const QStringList& arguments = call->arguments;
        const bool copies = call->callee.contains("cpy");
        const qsizetype source = call->callee.contains("2D") ? 2 : 1;
        if (index != 0 && (!copies || index != source)) {
            continue;
        }
        const QString side =
            search(arguments.join(u' '), R"(\bcudaMemcpy(Host|Device)To(Host|Device)\b)")
                .captured(index == 0 ? 2 : 1);
        const bool device = side == "Device" || (!copies && call->callee.startsWith("cuda")) ||
                            call->callee.contains(index == 0 ? "ToSymbol" : "FromSymbol");
        facts.onDevice = facts.onDevice || device;
        facts.onHost = facts.onHost || side == "Host";
        if (facts.bytes.isEmpty()) {
            facts.written = index == 0;
            facts.bytes = bytesTouchedBy(*call, index);
            facts.partner = copies ? namesIn(arguments.value(source - index)).value(0) : "";
        }
    }
    return facts;
}

QString elementsIn(const QString& bytes, const QString& type) {
    QStringList factors = bytes.split(QRegularExpression(R"(\s*\*\s*)"));
    const bool sum = has(bytes, "[-+<]");
    if (!sum && factors.removeOne("sizeof(" + type + ')')) {
        return factors.isEmpty() ? "1" : factors.join(" * ");
    }
    return QString(sum ? "(%1) / sizeof(%2)" : "%1 / sizeof(%2)").arg(bytes, type);
}

} // namespace strideview::pasted
