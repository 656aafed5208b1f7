#include "core/program/pasted/source_form.h"

#include "core/program/pasted/code_text.h"
#include "core/program/pasted/listing.h"
#include "core/program/pasted/outline.h"

namespace strideview {

SourceForm formOf(const QString& source) {
    using namespace pasted;
    static const QRegularExpression entry(R"(\bint\s+main\b|(?<![\w.>])main\s*\([^;{]*\)\s*\{)");
    static const QRegularExpression runnable(R"(\b__global__\b|\w[\s*]+solve\s*\([^;{]*\)\s*\{)");
    static const QRegularExpression hostCall(R"(\bcuda[A-Z]\w*\s*\(|<<\s*<)");
    const bool pasteSized = source.size() <= longestPaste;
    const QString text = pasteSized ? withoutLeftovers(source).text : source;
    const QString code = codeOf(text);
    if (code.contains(entry)) {
        return SourceForm::Program;
    }
    bool statements = false;
    bool hostCalls = false;
    for (const Piece& piece : outlineOf(pasteSized ? text : QString())) {
        const bool statement = piece.kind == PieceKind::Statement;
        statements = statements || (statement && piece.code.contains(u';'));
        hostCalls = hostCalls || ((statement || piece.kind == PieceKind::Variables) &&
                                  piece.code.contains(hostCall));
    }
    const bool kernels = code.contains(runnable);
    // A mistyped brace puts the rest of a kernel, or of solve(), outside it.
    const bool spilled = kernels && code.count(u'{') != code.count(u'}') &&
                         (!hostCalls || has(code, R"(\bsolve\s*\()"));
    if ((statements || hostCalls) && !spilled) {
        return SourceForm::Fragment;
    }
    return kernels ? SourceForm::Kernels : SourceForm::Other;
}

} // namespace strideview
