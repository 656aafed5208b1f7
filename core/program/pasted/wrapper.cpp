#include "core/program/pasted/wrapper.h"

#include "core/program/pasted/code_text.h"

#include <array>

namespace strideview::pasted {
namespace {

struct Header {
    const char* name;
    /// Matches the names that it declares.
    const char* names;
    /// They are in namespace std, which a fragment may have left out.
    bool inStd = false;
};

constexpr std::array knownHeaders{
    Header{"cuComplex.h", R"(cu(Float|Double)?Complex|make_cu\w*Complex)"},
    Header{"assert.h", "assert"},
    Header{"float.h", R"((FLT|DBL)_[A-Z]+)"},
    Header{"limits.h", "U?(INT|LONG)_(MIN|MAX)"},
    Header{"math.h", "(sqrt|fabs|pow|exp|log|sin|cos|ceil|floor)f?|M_PI"},
    Header{"stdint.h", R"(u?int\d+_t)"},
    Header{"stdio.h", "f?printf|puts|scanf|fopen"},
    Header{"stdlib.h", "malloc|calloc|free|s?rand|exit|atoi"},
    Header{"string.h", "mem(set|cpy|cmp)|str(len|cpy|cmp)"},
    Header{"sys/time.h", "gettimeofday|timeval"},
    Header{"time.h", "clock_t|clock_gettime|CLOCKS_PER_SEC|time_t"},
    Header{"algorithm", "sort|fill|fill_n|generate|m(in|ax)_element", true},
    Header{"chrono", "chrono", true},
    Header{"fstream", "[io]fstream", true},
    Header{"iomanip", "setw|setprecision", true},
    Header{"iostream", "cout|cerr|cin|endl", true},
    Header{"memory", "(unique|shared)_ptr|make_(unique|shared)", true},
    Header{"numeric", "iota|accumulate", true},
    Header{"random", R"(mt19937|random_device|\w+_distribution)", true},
    Header{"string", "string|to_string", true},
    Header{"vector", "vector", true}};

bool isStdName(const QString& name) {
    return std::ranges::any_of(knownHeaders, [&](const Header& header) {
        return header.inStd && has(name, QString("^(%1)$").arg(header.names));
    });
}

QString endedLine(const QString& text) {
    return text.isEmpty() || text.endsWith(u'\n') ? text : text + u'\n';
}

/// Takes the empty lines off both ends.
QString paragraphOf(QString text) {
    static const QRegularExpression ends(R"(\A\s*\n|\s+\z)");
    return endedLine(text.remove(ends));
}

/// Moves the lines so that the first one with code is `indent` deep, and the others keep their
/// depth relative to it. The lines of a raw or continued string must stay as they are.
QString reindented(const QString& text, const QString& code, const QString& indent) {
    if (has(code, R"(R")") || text.contains("\\\n")) {
        return text;
    }
    const QString old = search(code, R"(^\h*(?=\S))").captured();
    QStringList lines = text.split(u'\n');
    for (QString& line : lines) {
        line = line.trimmed().isEmpty() ? ""
                                        : indent + line.mid(line.startsWith(old) ? old.size() : 0);
    }
    return lines.join(u'\n');
}

/// Whether each piece goes into main(). Constants above the last function stay where they are. A
/// conditional directive or a pragma goes with the code that it governs.
std::vector<bool> placesOf(const std::vector<Piece>& pieces) {
    std::vector<bool> inMain(pieces.size());
    const auto firstStatement =
        std::ranges::find(pieces, PieceKind::Statement, &Piece::kind) - pieces.begin();
    bool functionFollows = false;
    for (std::size_t index = pieces.size(); index-- > 0;) {
        const Piece& piece = pieces[index];
        const bool early = std::cmp_less(index, firstStatement);
        functionFollows = functionFollows || piece.kind == PieceKind::Function;
        inMain[index] =
            piece.kind == PieceKind::Statement || piece.kind == PieceKind::StrayBrace ||
            (piece.kind == PieceKind::Variables &&
             !(early && functionFollows && has(piece.code, R"(\A\s*(static\s+)?const(expr)?\b)")));
    }
    std::vector<bool> conditionals;
    for (std::size_t index = 0; index < pieces.size(); ++index) {
        const QString directive =
            search(pieces[index].code, R"(\A\s*#\s*(if|el|endif|pragma))").captured(1);
        if (directive == "if" || directive == "pragma") {
            inMain[index] = index + 1 < pieces.size() && inMain[index + 1];
            if (directive == "if") {
                conditionals.push_back(inMain[index]);
            }
        } else if (!directive.isEmpty() && !conditionals.empty()) {
            inMain[index] = conditionals.back();
            conditionals.resize(conditionals.size() - (directive == "endif" ? 1 : 0));
        } else if (pieces[index].code.trimmed().isEmpty() && index > 0) {
            inMain[index] = inMain[index - 1]; // the comments after the last code
        }
    }
    return inMain;
}

} // namespace

Wrapper::Wrapper(const QString& fragment)
    : m_pieces(outlineOf(fragment)), m_usage(m_pieces), m_inMain(placesOf(m_pieces)) {}

bool Wrapper::isDeviceCode() const {
    return has(m_usage.body(), R"(\b(threadIdx|blockIdx|__shared__|__syncthreads)\b)") &&
           !has(m_usage.body(), R"(\bcuda[A-Z]|<<\s*<)");
}

bool Wrapper::supply(const QString& name) {
    for (std::size_t index = 0; index < m_pieces.size(); ++index) {
        if (m_pieces[index].names.contains(name)) {
            // A variable that a function wants is a global one. Anything else was declared too
            // late.
            const bool global = m_inMain[index] && has(m_usage.fileScope(), wordPattern(name));
            m_inMain[index] = m_inMain[index] && !global;
            return global;
        }
    }
    if (isStdName(name) && !m_usingStd) {
        return m_usingStd = true;
    }
    const std::optional<Guess> guess =
        m_guesses.contains(name) || isStdName(name) ? std::nullopt : guessAt(name, m_usage);
    if (guess) {
        m_guesses[name] = *guess;
        m_guessedNames << name;
    }
    return guess.has_value();
}

QString Wrapper::guessesFor(const QString& code, bool atFileScope, QStringList& written) const {
    QString text;
    for (const QString& name : namesIn(code)) {
        const auto guess = m_guesses.find(name);
        if (guess == m_guesses.end() || guess->atFileScope != atFileScope ||
            written.contains(name)) {
            continue;
        }
        written << name;
        text += guessesFor(guess->lines.join(u'\n'), atFileScope, written);
        QStringList lines = guess->lines;
        lines.front() += guess->remark.isEmpty() ? " // guess" : " // guess: " + guess->remark;
        for (const QString& line : lines) {
            text += (atFileScope ? "" : "    ") + line + u'\n';
        }
    }
    return text;
}

QString Wrapper::includes() const {
    QString code = m_usage.all();
    for (const Guess& guess : m_guesses) {
        code += u'\n' + guess.lines.join(u'\n');
    }
    const auto lineFor = [&](const QString& header) {
        // <stdio.h> and <cstdio> are as good as each other.
        const bool included =
            code.contains('<' + header + '>') ||
            (header.endsWith(".h") && code.contains("<c" + header.chopped(2) + '>'));
        return included ? QString() : "#include <" + header + ">\n";
    };
    QString lines = lineFor("cuda_runtime.h");
    for (const Header& header : knownHeaders) {
        const QString prefix =
            header.inStd && !m_usingStd && !code.contains("namespace std") ? "std::" : R"(\b)";
        lines +=
            has(code, QString(R"(%1(%2)\b)").arg(prefix, header.names)) ? lineFor(header.name) : "";
    }
    return lines;
}

QString Wrapper::body(QStringList& written) const {
    // Pieces on one line stay together, and so do the parts of a statement such as `if … else`.
    std::vector<Piece> statements;
    for (std::size_t index = 0; index < m_pieces.size(); ++index) {
        const Piece& piece = m_pieces[index];
        if (!m_inMain[index] || piece.kind == PieceKind::StrayBrace) {
            continue;
        }
        if (statements.empty() ||
            (statements.back().text.endsWith(u'\n') &&
             !has(piece.code, R"(\A\s*((else|catch)\b|while\s*\([^;{]*\)\s*;))"))) {
            statements.push_back(piece);
        } else {
            statements.back().text += piece.text;
            statements.back().code += piece.code;
        }
    }
    QString text;
    QString ending = "    return 0;\n";
    for (const Piece& statement : statements) {
        const QString lines = endedLine(reindented(statement.text, statement.code, "    "));
        // A goto may not jump over a declaration.
        const bool jumps = has(statement.code, R"(\bgoto\b)");
        const QString guesses = guessesFor(jumps ? m_usage.body() : statement.code, false, written);
        // The guesses go under the empty line that sets a statement off, and over its comments.
        const qsizetype gap = search(lines, R"(\A\n*)").capturedLength();
        if (&statement == &statements.back() && has(statement.code, R"(\A\s*return\b)")) {
            text += guesses;
            ending = lines;
        } else {
            text += lines.first(gap) + guesses + lines.sliced(gap);
        }
    }
    for (const QString& name : written) {
        const QString release = m_guesses[name].release;
        text += release.isEmpty() ? "" : "    " + release + " // guess\n";
    }
    return paragraphOf(text + ending);
}

QString Wrapper::program() const {
    QString included = includes();
    QString definitions;
    for (std::size_t index = 0; index < m_pieces.size(); ++index) {
        const Piece& piece = m_pieces[index];
        const bool leading = definitions.isEmpty() && has(piece.code, R"(\A\s*#\s*include\b)");
        if (!m_inMain[index]) {
            (leading ? included : definitions) += endedLine(piece.text);
        }
    }
    QStringList written;
    QString guesses;
    // Guesses of one line come first. Each function is a paragraph of its own after them.
    for (const bool functions : {false, true}) {
        for (const QString& name : m_guessedNames) {
            if ((m_guesses[name].lines.size() > 1) == functions) {
                const QString lines = guessesFor(name, true, written);
                guesses += functions && !lines.isEmpty() ? u'\n' + lines : lines;
            }
        }
    }
    const bool arguments = has(m_usage.body(), R"(\barg[cv]\b)");
    QStringList paragraphs{
        paragraphOf(included), m_usingStd ? "using namespace std;\n" : "", paragraphOf(guesses),
        paragraphOf(definitions),
        QString("int main(%1) {\n").arg(arguments ? "int argc, char** argv" : "") + body(written) +
            "}\n"};
    paragraphs.removeAll("");
    return paragraphs.join(u'\n');
}

} // namespace strideview::pasted
