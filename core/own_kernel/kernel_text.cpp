#include "core/own_kernel/kernel_text.h"

#include <QRegularExpression>
#include <QSet>

namespace strideview {
namespace {

QString escaped(const std::string& name) {
    return QRegularExpression::escape(QString::fromStdString(name));
}

/// The index after the bracket that closes the one at `open`.
qsizetype endOfBrackets(const QString& code, qsizetype open, QChar closing) {
    qsizetype at = open + 1;
    for (int depth = 1; at < code.size() && depth > 0; ++at) {
        depth += int{code[at] == code[open]} - int{code[at] == closing};
    }
    return at;
}

} // namespace

KernelText::KernelText(const std::vector<SourceFile>& sources) {
    static const QRegularExpression prose(R"(//[^\n]*|/\*.*?\*/|"(?:[^"\\\n]|\\.)*+")",
                                          QRegularExpression::DotMatchesEverythingOption);
    for (const SourceFile& source : sources) {
        m_code += QString::fromStdString(source.text).replace(prose, " ") + '\n';
    }
}

std::vector<WrittenKernel> KernelText::kernels() const {
    static const QRegularExpression definition(
        R"((?:\btemplate\s*<([^<>;{}]*)>[\w\s]*?)?\b__global__\b)"
        R"((?:[\w\s]|__launch_bounds__\s*\([^;{}]*?\)(?=\s*\w))*?\b(?!__)(\w+)\s*\([^;{}]*\{)");
    std::vector<WrittenKernel> found;
    for (const QRegularExpressionMatch& match : definition.globalMatch(m_code)) {
        found.push_back({match.captured(2), match.captured(1).split(',', Qt::SkipEmptyParts)});
    }
    return found;
}

QString KernelText::bodyOf(const std::string& name) const {
    const QRegularExpression head(R"([\w*&)]\s+)" + QRegularExpression::escape(plainNameOf(name)) +
                                  R"(\s*\([^;{}]*\{)");
    const QRegularExpressionMatch match = head.match(m_code);
    const qsizetype open = match.capturedEnd() - 1;
    return match.hasMatch() ? m_code.mid(open, endOfBrackets(m_code, open, '}') - open) : QString();
}

std::map<QString, std::size_t> KernelText::constants() const {
    static const QRegularExpression constant(
        R"((?|#[ \t]*define[ \t]+(\w+)[ \t]+\(?(\d{1,6})[uU]?\)?[ \t\r]*$)"
        R"(|\bconst(?:expr)?\s[\w\s]*?\b(\w+)\s*=\s*(\d{1,6})[uU]?\s*;))",
        QRegularExpression::MultilineOption);
    std::map<QString, std::size_t> found;
    for (const QRegularExpressionMatch& match : constant.globalMatch(m_code)) {
        found.emplace(match.captured(1), match.captured(2).toUInt());
    }
    return found;
}

bool KernelText::definesMacro(const QString& name) const {
    return m_code.contains(
        QRegularExpression(R"(#[ \t]*define[ \t]+)" + QRegularExpression::escape(name) + R"(\b)"));
}

QString plainNameOf(const std::string& name) {
    return QString::fromStdString(name).section('<', 0, 0).section(':', -1).trimmed();
}

bool storesInto(const QString& body, const std::string& array) {
    const QString subscript = R"((\[(?:[^\[\]]++|(?1))*\]))";
    return body.contains(QRegularExpression(
        QString(
            R"(\b%1\s*(?:%2\s*)+(?:\.\w+\s*)?(?:[-+*/|&^]?=(?!=)|\+\+)|atomic\w+\s*\([\s&(]*%1\b)")
            .arg(escaped(array), subscript)));
}

bool multipliesBy(const QString& body, const std::string& array, const std::string& factor) {
    return body.contains(QRegularExpression(
        QString(R"(\b%1\s*\[[^\]]*(?:\*\s*%2\b|\b%2\s*\*))").arg(escaped(array), escaped(factor))));
}

std::string elementCastIn(const QString& body) {
    static const QRegularExpression cast(
        R"((?|[(<]\s*(?:const\s+)?([\w ]+?)(?:\s+const)?\s*\*\s*[)>]|\btex\w+\s*<\s*([\w ]+?)\s*>))");
    QSet<QString> types;
    for (const QRegularExpressionMatch& match : cast.globalMatch(body)) {
        types << match.captured(1).simplified();
    }
    // A cast to bytes is how a pitch is added.
    types -= {"char", "void"};
    if (types.size() > 1) {
        types -= {"unsigned char", "uint8_t"};
    }
    return types.size() == 1 ? types.begin()->toStdString() : std::string();
}

} // namespace strideview
