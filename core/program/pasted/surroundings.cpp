// What stood around the code where it was copied from. Marks are deleted. Commands, their output
// and prose become comments, because they may tell the reader something.

#include "core/program/pasted/code_text.h"
#include "core/program/pasted/listing.h"

#include <algorithm>

namespace strideview::pasted {
namespace {

constexpr Leftover codeFences{"code-fences",
                              "the marks of a code block, such as ```, were copied with the code"};
constexpr Leftover notebookCommands{
    "notebook-commands", "a notebook's commands, such as %%writefile or !nvcc, are not C++"};
constexpr Leftover shellCommands{"shell-commands",
                                 "commands from a terminal were copied with the code"};
constexpr Leftover proseLines{"prose", "sentences were copied with the code"};
constexpr Leftover omissions{"omission", "dots stand for code that was left out"};

bool isEmptyLine(const QString& code) {
    return code.trimmed().isEmpty();
}

void commentOut(Listing& listing, qsizetype index, const Leftover& cause) {
    const QString& line = listing.lines[index];
    const QString words = line.trimmed();
    listing.replace(index, line.first(line.indexOf(words)) + "// " + words, cause);
}

/// Walks down the lines. Each fence or command ends a stretch of them, and tells whether the next
/// is likely to be code.
class SurroundingsRemover {
public:
    explicit SurroundingsRemover(Listing& listing)
        : m_listing(listing), m_code(listing.codeLines()) {}

    void run() {
        for (qsizetype index = 0; index < m_code.size(); ++index) {
            if (!isEmptyLine(m_code[index]) && !takeFence(index) && !takeCommand(index)) {
                takeMarks(index);
            }
        }
        endStretch(m_code.size(), nullptr);
    }

private:
    bool takeFence(qsizetype index) {
        static const QRegularExpression fence(R"(^\h*(?:`{3,}|~{3,})\h*([\w+]*)[^`;]*$)");
        static const QRegularExpression otherLanguage(
            "^(bash|sh|shell|console|te?xt|output|python)$");
        const QRegularExpressionMatch match = fence.match(m_code[index]);
        if (!match.hasMatch()) {
            return false;
        }
        m_fenced = !m_fenced;
        m_suspicion = m_fenced ? &proseLines : m_suspicion;
        endStretch(index,
                   m_fenced && !match.captured(1).contains(otherLanguage) ? nullptr : &proseLines);
        m_listing.drop(index, codeFences);
        return true;
    }

    bool takeCommand(qsizetype index) {
        static const QRegularExpression magic(
            R"(^\h*(%%[a-z]\w*|%(re)?load_ext|%(cd|env|pip))(\h.*)?$)");
        static const QRegularExpression escape(
            R"(^\h*!\h?(\./\S+|(nvcc|nvidia-smi|nvprof|nsys|ncu|compute-sanitizer|pip3?|apt|apt-get|g\+\+|gcc|make|git|wget|ls|cat|chmod)(\h+[-\w./].*)?)\h*$)");
        static const QRegularExpression prompt(
            R"(^\h*(\$(\h.*)?|(\(\w+\)\h)?\[?[\w.-]+@[\w.-]+[: ][^$#%]*[$#%](\h.*)?|(PS\h)?[A-Z]:\\[^>]*>.*|([#%>]\h)?(nvcc\h+[-\w].*|\./\w.*)|[#%>]\h(cat|compute-sanitizer|cuda-memcheck)\h.*)$)");
        const QString& code = m_code[index];
        if (code.contains(magic)) {
            endStretch(index, nullptr);
            m_listing.drop(index, notebookCommands);
            return true;
        }
        const Leftover* cause = code.contains(escape)   ? &notebookCommands
                                : code.contains(prompt) ? &shellCommands
                                                        : nullptr;
        if (cause == nullptr || code.trimmed().endsWith(u';')) {
            return false;
        }
        endStretch(index, cause);
        commentOut(m_listing, index, *cause);
        return true;
    }

    /// Marks that may share a line with code: a forum's tags, and the prompt of a notebook's cell.
    void takeMarks(qsizetype index) {
        static const QRegularExpression tags(
            R"(^\h*(\[code(=\w+)?\]|(<(pre|code)\b[^<>]*>)+|Copy code\h*$)|(\[/code\]|(</(pre|code)>)+)\h*$)");
        static const QRegularExpression cell(R"(^\h*In\h?\[[\d ]*\]:\h?)");
        for (const auto& [marks, cause] :
             {std::pair(&tags, &codeFences), {&cell, &notebookCommands}}) {
            if (m_code[index].contains(*marks)) {
                const QString rest = QString(m_listing.lines[index]).remove(*marks);
                m_code[index].remove(*marks);
                isEmptyLine(rest) ? m_listing.drop(index, *cause)
                                  : m_listing.replace(index, rest, *cause);
                takeCommand(index);
            }
        }
    }

    /// A stretch that is suspected to be prose or output is spared if any line of it looks like
    /// code.
    void endStretch(qsizetype end, const Leftover* nextSuspicion) {
        static const QRegularExpression codeLike(
            R"([;{}]\h*$|^[\h\d.:|]*#\h*(include|define|pragma|if|ifn?def|else|endif)\b)");
        if (m_suspicion != nullptr &&
            std::none_of(m_code.cbegin() + m_start, m_code.cbegin() + end,
                         [](const QString& code) { return code.contains(codeLike); })) {
            for (qsizetype index = m_start; index < end; ++index) {
                if (!isEmptyLine(m_code[index])) {
                    commentOut(m_listing, index, *m_suspicion);
                }
            }
        }
        m_start = end + 1;
        m_suspicion = nextSuspicion;
    }

    Listing& m_listing;
    QStringList m_code;
    bool m_fenced = false;
    qsizetype m_start = 0;
    /// What the present stretch is, if it turns out not to be code. Null where code is expected.
    const Leftover* m_suspicion = nullptr;
};

} // namespace

void removeSurroundings(Listing& listing) {
    SurroundingsRemover(listing).run();
}

void commentOutProse(Listing& listing) {
    static const QRegularExpression sentence(
        R"(^\h*(?!case\b|class\b|struct\b|enum\b)\pL[\pL'’]*+,?(\h[^\h;{}=]++){2,}(?<=[:.?!])\h*$)");
    static const QRegularExpression dots(R"(^\h*(\.{3,}|…+|\. \. \.);?\h*$)");
    const QStringList codeLines = listing.codeLines();
    qsizetype depth = 0;
    QChar last = u';';
    for (qsizetype index = 0; index < codeLines.size(); ++index) {
        const QString code = codeLines[index].trimmed();
        const bool betweenStatements = QStringView(u";{}").contains(last);
        if (betweenStatements && code.contains(dots)) {
            commentOut(listing, index, omissions);
        } else if (betweenStatements && depth == 0 && code.contains(sentence) &&
                   !code.contains("::") && !code.contains(") :")) {
            commentOut(listing, index, proseLines);
        } else if (!code.isEmpty()) {
            depth += code.count(u'{') - code.count(u'}');
            last = code.startsWith(u'#') && !code.endsWith(u'\\') ? last : code.back();
        }
    }
}

} // namespace strideview::pasted
