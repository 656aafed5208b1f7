#include "core/program/pasted/usage.h"

#include "core/program/pasted/code_text.h"

namespace strideview::pasted {
namespace {

std::vector<Call> callsIn(const QString& code) {
    static const QRegularExpression start(
        R"(\b(?!(?:if|for|while|switch|return|sizeof)\b)([A-Za-z_]\w*+)\s*(?:(?:<[\w\s,]+>\s*)?<\s*<\s*<([^;]*?)>\s*>\s*>\s*)?\()");
    static const QRegularExpression cast(R"(^\([\w\s]+\*[\s*]*\)\s*)");
    static const QRegularExpression namedCast(R"(^\w+_cast<[^>]*>\((.*)\)$)");
    std::vector<Call> calls;
    for (const QRegularExpressionMatch& match : start.globalMatch(code)) {
        const qsizetype first = match.capturedEnd();
        const qsizetype end = closingBracket(code, first - 1);
        calls.push_back({match.captured(1),
                         splitAtCommas(QStringView(code).sliced(first, end - first))
                             .replaceInStrings(cast, "")
                             .replaceInStrings(namedCast, R"(\1)"),
                         splitAtCommas(match.captured(2))});
        if (match.hasCaptured(2)) {
            std::ranges::copy(callsIn(match.captured(2)), std::back_inserter(calls));
        }
    }
    return calls;
}

/// "float*" for `const float* __restrict__ in` or `float in[]`.
QString typeOfParameter(QString parameter) {
    static const QRegularExpression qualifiers(R"(\b(const|volatile|__restrict(__)?)\b|&|=.*)");
    static const QRegularExpression parts(R"(^(.*[\s*])\w+\s*(\[.*)?$)");
    parameter = parameter.remove(qualifiers).simplified();
    const QRegularExpressionMatch match = parts.match(parameter);
    const QString type = match.hasMatch() ? match.captured(1).trimmed() : parameter;
    return QString(type).replace(" *", "*") + (match.captured(2).isEmpty() ? "" : "*");
}

} // namespace

QString wordPattern(const QString& name) {
    return R"((?<![\w.])(?<!->))" + QRegularExpression::escape(name) + R"(\b)";
}

bool isExtentName(const QString& name) {
    static const QRegularExpression extent(
        R"(^([nmkwh]|n[xyz]|n_?[a-z]*(?<=s))$|size|count|len|num|elem|width|height|rows|cols|columns|dim)",
        QRegularExpression::CaseInsensitiveOption);
    return name.contains(extent);
}

Usage::Usage(const std::vector<Piece>& pieces) {
    for (const Piece& piece : pieces) {
        const bool inMain =
            piece.kind == PieceKind::Statement || piece.kind == PieceKind::Variables;
        (inMain ? m_body : m_fileScope) += piece.code;
        if (inMain) {
            m_statements.push_back(piece);
        } else if (!piece.names.isEmpty() && !has(piece.code, R"(\btemplate\b)")) {
            for (const Call& call : callsIn(piece.code)) {
                if (call.callee == piece.names.front() && !m_parameters.contains(call.callee)) {
                    m_parameters[call.callee] = call.arguments;
                }
            }
        }
    }
    m_all = m_body + u'\n' + m_fileScope;
    m_calls = callsIn(m_all);
    m_twoDimensional = has(
        m_all,
        R"((Idx|Dim)\.y|\]\s*\[|cudaMallocPitch|cudaMalloc3D|\bdim3\s+\w+\s*\([^;()]*,|\b(\w+)\s*\*\s*\2\s*\*\s*sizeof|(?i:height|\brows\b))");
}

std::vector<Passing> Usage::passings(const QString& argument, const QString& callee) const {
    const QRegularExpression whole(QRegularExpression::anchoredPattern(argument));
    const QRegularExpression start("^(" + callee + ")");
    std::vector<Passing> found;
    for (const Call& call : m_calls) {
        for (qsizetype index = 0; index < call.arguments.size(); ++index) {
            if (call.arguments[index].contains(whole) && call.callee.contains(start)) {
                found.push_back({&call, index});
            }
        }
    }
    return found;
}

QString Usage::parameterType(const QString& argument) const {
    for (const auto& [call, index] : passings(argument)) {
        if (const QStringList parameters = m_parameters.value(call->callee);
            index < parameters.size()) {
            return typeOfParameter(parameters[index]);
        }
    }
    return {};
}

QString Usage::cellTypeOf(const QString& pointer) const {
    const QString name = wordPattern(pointer);
    const QString type = R"(((?:unsigned\s+|long\s+)*\w+))";
    const QRegularExpressionMatch match =
        search(m_body, R"((?:^|[;{])\s*(?:const\s+|static\s+)*(?|)" + type + R"(\s*\*[\w\s*,=]*?)" +
                           name + '|' + type + R"(\s+(?:[\w\s\[\]]+,\s*)*)" + name +
                           R"(\s*\[|(?:std::)?vector<([\w\s]+)>[^;]*)" + name + ')');
    return match.captured(1) == "void" ? QString() : match.captured(1);
}

QString Usage::valueOf(const QString& variable) const {
    return search(m_body, wordPattern(variable) + R"(\s*=(?!=)([^;,]+)[;,])")
        .captured(1)
        .simplified();
}

QString Usage::sizedTypeIn(const QString& expression) const {
    QString spelledOut = expression;
    for (const QString& name : namesIn(expression)) {
        spelledOut += u' ' + valueOf(name);
    }
    return search(spelledOut, R"(\bsizeof\s*\(([\w\s]+)\))").captured(1).simplified();
}

bool Usage::isKnownBefore(const QString& expression, const QString& name) const {
    QString later;
    for (const Piece& statement : m_statements) {
        if (!later.isEmpty() || namesIn(statement.code).contains(name)) {
            later += statement.code;
        }
    }
    const QStringList names = namesIn(expression);
    return !expression.isEmpty() && std::ranges::none_of(names, [&](const QString& used) {
        const QString word = wordPattern(used);
        return used == name || has(later, word + R"(\s*=(?!=)|(?<!&)&\s*)" + word +
                                              R"(|\b(int|long|unsigned|size_t|dim3)\s+)" + word);
    });
}

QString Usage::elementsOf(const Call& launch) const {
    static const QRegularExpression plainName(R"(^[A-Za-z_]\w*$)");
    QStringList extents;
    for (const QString& argument : launch.arguments) {
        if (argument.contains(plainName) && isExtentName(argument) &&
            !parameterType(argument).endsWith(u'*') && cellTypeOf(argument).isEmpty()) {
            extents << argument;
        }
    }
    if (m_twoDimensional && extents.size() == 1) {
        extents << extents.front();
    }
    return extents.mid(0, m_twoDimensional ? 2 : 1).join(" * ");
}

} // namespace strideview::pasted
