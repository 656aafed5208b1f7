#include "core/program/child_launch_text.h"

#include <QRegularExpression>

namespace strideview {
namespace {

/// Puts spaces in the place of comments, literals and the preprocessor's lines.
QString onlyCode(QString text) {
    static const QRegularExpression other(
        R"(//[^\n]*|/\*[\s\S]*?\*/|"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)'|^[ \t]*#(?:[^\n\\]|\\\r?[\s\S])*+)",
        QRegularExpression::MultilineOption);
    for (const QRegularExpressionMatch& match : other.globalMatch(QString(text))) {
        std::fill_n(text.begin() + match.capturedStart(), match.capturedLength(), ' ');
    }
    return text;
}

} // namespace

QString withChildLaunchesAsCalls(QString text) {
    static const QRegularExpression deviceFunction(
        R"(\b__(?:global|device)__\b(?:[^;{}()]|(\((?:[^()]++|(?1))*+\)))*+(\{(?:[^{}]++|(?2))*+\}))");
    static const QRegularExpression launch(
        R"((?<![\w:])([\w:]++\s*+(<(?:[^<>;]++|(?2))++>)?\s*+)<<<([^;]+?)>>>(?=\s*\())");
    if (!text.contains("<<<")) {
        return text;
    }
    for (const QRegularExpressionMatch& function : deviceFunction.globalMatch(onlyCode(text))) {
        for (const QRegularExpressionMatch& match : launch.globalMatch(function.captured(2))) {
            const qsizetype body = function.capturedStart(2);
            const auto part = [&](int group) {
                return text.mid(body + match.capturedStart(group), match.capturedLength(group));
            };
            text.replace(body + match.capturedStart(), match.capturedLength(),
                         "$K<" + part(1) + ">(" + part(3) + ")");
        }
    }
    return text;
}

} // namespace strideview
