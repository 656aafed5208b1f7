#include "core/own_kernel/device_code.h"

#include "core/own_kernel/debug_info.h"

#include <QRegularExpression>
#include <QSet>
#include <algorithm>

namespace strideview {
namespace {

/// How a language writes the things that are looked for.
struct Spellings {
    /// It matches a function from its first line to the brace that opens its body.
    const char* head;
    const char* dynamicShared;
    /// These two capture the axis, or nothing for x.
    const char* threadIndex;
    const char* blockIndex;
    const char* barrier;
    const char* atomic;
    const char* layeredTexture;
};

const Spellings& spellingsOf(DeviceCode::Language language) {
    static constexpr Spellings llvm{R"(^define [^@\n]*@(?<name>[\w$]+)\(.*\{$)",
                                    R"(^@([\w$]+) = external .*global \[0 x)",
                                    R"(@__sv_threadIdx(?:, i32 0, i32 ([12]))?)",
                                    R"(@__sv_blockIdx(?:, i32 0, i32 ([12]))?)",
                                    "@__sv_barrier",
                                    "__sv_atomic",
                                    "tex2DLayered"};
    static constexpr Spellings ptx{
        R"(^(?:\.\w+\s+)*\.(?:(?<kernel>entry)|func)\s+(?:\([^)]*\)\s*)?(?<name>[\w$]+)[^{;]*\{$)",
        R"(^\.extern \.shared .*?([\w$]+)\[\];)",
        R"(%tid\.(?:x|([yz])))",
        R"(%ctaid\.(?:x|([yz])))",
        R"(\bbar(?:rier)?\.(?:cta\.)?(?:sync|red))",
        R"(\b(?:atom|red)\.)",
        R"(\btex\.a2d)"};
    return language == DeviceCode::Language::Ptx ? ptx : llvm;
}

std::size_t axesRead(const QString& code, const char* pattern) {
    std::size_t axes = 0;
    for (const QRegularExpressionMatch& match : QRegularExpression(pattern).globalMatch(code)) {
        const QString axis = match.captured(1);
        axes = std::max<std::size_t>(axes, axis.isEmpty() ? 1 : axis == "1" || axis == "y" ? 2 : 3);
    }
    return axes;
}

} // namespace

DeviceCode::DeviceCode(const QString& text, Language language) : m_language(language) {
    const auto matches = [&text](const char* pattern) {
        return QRegularExpression(pattern, QRegularExpression::MultilineOption).globalMatch(text);
    };
    for (const QRegularExpressionMatch& head : matches(spellingsOf(language).head)) {
        const qsizetype start = head.capturedEnd();
        m_bodies[head.captured("name")] = text.mid(start, text.indexOf("\n}", start) - start);
        if (language == Language::Ptx && !head.captured("kernel").isEmpty()) {
            m_kernels << head.captured("name");
        }
    }
    for (const QRegularExpressionMatch& array : matches(spellingsOf(language).dynamicShared)) {
        m_dynamicShared << array.captured(1);
    }
}

bool DeviceCode::isKernel(const std::string& symbol) const {
    return m_kernels.contains(QString::fromStdString(symbol));
}

QString DeviceCode::reachableFrom(const std::string& name) const {
    static const QRegularExpression identifier(R"([A-Za-z_$][\w$]*)");
    QStringList due;
    std::ranges::copy_if(m_bodies.keys(), std::back_inserter(due), [&name](const QString& symbol) {
        return nameOfSymbol(symbol.toStdString()) == name;
    });
    QSet<QString> seen(due.begin(), due.end());
    QString code;
    while (!due.isEmpty()) {
        const QString body = m_bodies.value(due.takeLast());
        code += body;
        for (const QRegularExpressionMatch& word : identifier.globalMatch(body)) {
            if (m_bodies.contains(word.captured()) && !seen.contains(word.captured())) {
                seen << word.captured();
                due << word.captured();
            }
        }
    }
    return code;
}

KernelTraits DeviceCode::traitsOf(const std::string& name) const {
    const Spellings& spelt = spellingsOf(m_language);
    const QString code = reachableFrom(name);
    const auto has = [&code](const QString& pattern) {
        return code.contains(QRegularExpression(pattern));
    };
    return {axesRead(code, spelt.threadIndex),
            axesRead(code, spelt.blockIndex),
            has(spelt.barrier),
            has(spelt.atomic),
            std::ranges::any_of(m_dynamicShared,
                                [&has](const QString& array) {
                                    return has(R"([@\s\[])" + QRegularExpression::escape(array) +
                                               R"(\b)");
                                }),
            has(spelt.layeredTexture)};
}

} // namespace strideview
