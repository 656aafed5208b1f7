#include "core/program/pasted/outline.h"

#include "core/program/pasted/code_text.h"

#include <QSet>

namespace strideview::pasted {
namespace {

/// The kind of a piece is told from this many of its first characters.
constexpr qsizetype longestHead = 2000;

bool startsAsStatement(const QString& head) {
    static const QRegularExpression start(
        R"(^(\{|(for|while|do|if|else|switch|return|try|catch|delete|throw|goto|break|continue)\b))");
    return head.contains(start);
}

/// Whether a brace after this head opens the body of a function, namespace or compound statement,
/// after which no semicolon is to come.
bool opensBody(const QString& head) {
    static const QRegularExpression scope(R"(^(inline\s+)?(namespace\b|extern\s*"\s*"\s*$))");
    static const QRegularExpression type(
        R"(^(typedef\s+)?(struct|class|union)\s+(__align__|alignas)\b)");
    static const QRegularExpression function(R"(^(template\s*<.*>)?([^=(]|operator\s*\S?=)*\(.*\))",
                                             QRegularExpression::DotMatchesEverythingOption);
    return head.isEmpty() || startsAsStatement(head) || head.contains(scope) ||
           (head.contains(function) && !head.contains(type));
}

qsizetype endOfDirective(const QString& code, qsizetype start) {
    for (qsizetype end = start;; ++end) {
        end = code.indexOf(u'\n', end);
        if (end < 0) {
            return code.size();
        }
        if (!QStringView(code).sliced(start, end - start).trimmed().endsWith(u'\\')) {
            return end;
        }
    }
}

struct Extent {
    qsizetype end;
    bool hasBody = false;
};

Extent extentOfPiece(const QString& code, qsizetype start) {
    if (code[start] == u'#') {
        return {endOfDirective(code, start)};
    }
    for (qsizetype at = start; at < code.size(); ++at) {
        if (code[at] == u';' || code[at] == u'}') {
            return {code[at] == u'}' && at > start ? at : at + 1};
        }
        if (code[at] == u'{' && opensBody(code.mid(start, std::min(at - start, longestHead)))) {
            return {std::min(closingBracket(code, at) + 1, code.size()), true};
        }
        if (code[at] == u'(' || code[at] == u'{') {
            at = closingBracket(code, at);
        }
    }
    return {code.size()};
}

/// The name before the list of parameters.
QStringList functionNameIn(const QString& head) {
    static const QRegularExpression name(
        R"(\b(?!__launch_bounds__|__attribute__|__declspec)(\w+)\s*\()");
    return {name.match(head).captured(1)};
}

/// The names that a declaration of variables declares. Empty if the head is no declaration.
QStringList variableNamesIn(const QString& head) {
    static const QRegularExpression type(
        R"(^(?:[A-Za-z_][\w:]*+(?:\s*<(?!<)[^;=]*>[\s*&]*|[\s*&]+))+(?=[A-Za-z_]\w*\s*[=;,(\[{]|\(\s*\*\s*\w+\s*\)\s*\[))");
    const QRegularExpressionMatch match = type.match(head);
    QStringList names;
    for (const QString& declarator :
         splitAtCommas(match.hasMatch() ? head.sliced(match.capturedEnd()) : "")) {
        names << namesIn(declarator).mid(0, 1);
    }
    return names;
}

void classify(Piece& piece, bool hasBody, const QSet<QString>& definingMacros) {
    static const QRegularExpression definition(
        R"(^(using|typedef|template|namespace|extern|static_assert|texture|surface)\b(?!\s*[=.\[])|^(struct|class|union|enum)\b[^=;]*\{|^(struct|class)\s+\w+\s*;|\b__(global|device|host|constant|managed)__\b)");
    static const QRegularExpression prototype(
        R"(^[\w\s:*&]*(<[\w\s:*,]+>)?[\s*&]+\w+\s*\(\s*(\)|(const|void|bool|char|short|int|long|unsigned|float|double|struct|dim3|\w+_t)\b(?!\s*\()|\w+\s+\w|\w+\s*[*&]+\s*[,)]))");
    const QString head = piece.code.trimmed().left(longestHead);
    if (head.startsWith(u'#') || head.isEmpty()) {
        piece.kind = PieceKind::Directive;
    } else if (head == "}") {
        piece.kind = PieceKind::StrayBrace;
    } else if (startsAsStatement(head)) {
        piece.kind = PieceKind::Statement;
    } else if (hasBody) {
        piece.kind = PieceKind::Function;
        piece.names = functionNameIn(head);
    } else if (head == ";" || head.contains(definition) || head.contains(prototype) ||
               definingMacros.contains(head.section(u'(', 0, 0).trimmed())) {
        piece.kind = PieceKind::Definition;
        piece.names = functionNameIn(head);
    } else {
        piece.names = variableNamesIn(head);
        piece.kind = piece.names.isEmpty() ? PieceKind::Statement : PieceKind::Variables;
    }
}

} // namespace

std::vector<Piece> outlineOf(const QString& text) {
    static const QRegularExpression definingMacro(
        R"(^\s*#\s*define\s+(\w+).*\b(template|__global__|__device__)\b)",
        QRegularExpression::DotMatchesEverythingOption);
    const QString code = codeOf(text);
    QSet<QString> definingMacros;
    std::vector<Piece> pieces;
    for (qsizetype from = 0; from < code.size();) {
        qsizetype start = from;
        while (start < code.size() && code[start].isSpace()) {
            ++start;
        }
        auto [end, hasBody] = start < code.size() ? extentOfPiece(code, start) : Extent{start};
        // The rest of the line goes with it, unless that holds code or opens a longer comment.
        qsizetype lineEnd = end;
        while (lineEnd < code.size() && code[lineEnd] != u'\n' &&
               (code[lineEnd].isSpace() || code[lineEnd] == u';')) {
            ++lineEnd;
        }
        const QStringView rest = QStringView(text).sliced(end, lineEnd - end);
        if ((lineEnd == code.size() || code[lineEnd] == u'\n') &&
            rest.count(u"/*") <= rest.count(u"*/")) {
            end = std::min(lineEnd + 1, code.size());
        }
        Piece& piece = pieces.emplace_back(Piece{
            PieceKind::Statement, text.sliced(from, end - from), code.sliced(from, end - from)});
        classify(piece, hasBody, definingMacros);
        if (const auto macro = definingMacro.match(piece.code); macro.hasMatch()) {
            definingMacros << macro.captured(1);
        }
        from = end;
    }
    return pieces;
}

} // namespace strideview::pasted
