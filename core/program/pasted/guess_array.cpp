// Guesses where an array lives, what its cells are and how many it has.

#include "core/program/pasted/code_text.h"
#include "core/program/pasted/copy_facts.h"
#include "core/program/pasted/guess.h"

namespace strideview::pasted {
namespace {

/// The bound of the loop over an index, or empty.
QString boundOf(const QString& index, const Usage& usage) {
    return index.isEmpty()
               ? QString()
               : search(usage.body(), ";\\s*" + wordPattern(index) + R"(\s*<\s*([^;=<]+);)")
                     .captured(1)
                     .simplified();
}

class ArrayGuesser {
public:
    ArrayGuesser(const QString& name, const Usage& usage)
        : m_name(name),
          m_word(wordPattern(name)),
          m_usage(usage),
          m_whole(QString(R"(%1|%1\s*\+.*|&\s*%1(\[[^\]]*\])+)").arg(name)),
          m_copies(copyFactsOf(m_whole, usage)),
          m_rowCopies(
              copyFactsOf(QString(R"(%1\[[^\]]*\]|&\s*%1\[[^\]0]+\]\[0\])").arg(name), usage)),
          m_parameter(usage.parameterType(name)),
          m_type(cellType()) {}

    [[nodiscard]] std::optional<Guess> guess() const {
        if (passed(R"(&\s*)" + m_name + R"(\[.*\])", "cudaMalloc|cudaHostAlloc")) {
            return line(QString("%1* %2[%3] = {};")
                            .arg(m_type, m_name, extent(boundOf(index(1), m_usage))));
        }
        if (passed(R"(&\s*)" + m_name, "cudaMalloc|cudaHostAlloc") ||
            has(m_usage.valueOf(m_name), R"(\b(malloc|calloc|new)\b)")) {
            const bool table =
                m_parameter.endsWith("**") ||
                has(m_usage.body(), m_word + R"(\s*[,=][^;]*\bsizeof\s*\([\w\s]+\*)") ||
                inBody(R"(\s*\[[^\]]*\]\s*(\[|=[^;]*\b(malloc|new)\b))");
            return line(QString("%1%2 %3 = nullptr;").arg(m_type, table ? "**" : "*", m_name));
        }
        if (inBody(R"(\s*\[[^\]]*\]\s*=[^;]*\b(malloc|new)\b)")) {
            return line(QString("%1* %2[%3] = {};")
                            .arg(m_type, m_name, extent(boundOf(index(1), m_usage))));
        }
        if (passed(m_name, "cudaMemcpy(To|From)Symbol") && m_copies.onDevice) {
            return symbol();
        }
        if (inBody(R"(\s*\[[^\]]*\]\s*\[)") || !m_rowCopies.bytes.isEmpty()) {
            return matrix();
        }
        const bool pointer = !m_copies.bytes.isEmpty() || m_parameter.endsWith(u'*') ||
                             inBody(R"(\s*\[)") || passed(m_name, "cudaFree|free$") ||
                             hasDeviceName() || has(m_name, "^(h|host)_");
        return pointer && inBody("") ? std::optional(allocation()) : std::nullopt;
    }

private:
    static Guess line(const QString& text) { return {{text}}; }
    [[nodiscard]] bool inBody(const QString& after) const {
        return has(m_usage.body(), m_word + after);
    }
    [[nodiscard]] bool passed(const QString& argument, const QString& callee) const {
        return !m_usage.passings(argument, callee).empty();
    }
    [[nodiscard]] bool hasDeviceName() const {
        return has(m_name, "^(d_|dev_|device_|gpu_)|_(d|dev|gpu)$");
    }

    /// The variable in the first or the second subscript of the array.
    [[nodiscard]] QString index(int subscript) const {
        return search(m_usage.body(), m_word + R"(\s*\[(\w+)\](?:\s*\[(\w+)\])?)")
            .captured(subscript);
    }

    [[nodiscard]] QString cellType() const {
        QStringList clues{
            QString(m_parameter).remove(u'*'),
            search(m_usage.body(),
                   m_word + R"((?:\[\w+\])?\s*=\s*(?|\(([\w\s]+)\*|new\s+([\w ]+)))")
                .captured(1)
                .trimmed(),
            m_usage.cellTypeOf(m_copies.partner.isEmpty() ? m_name : m_copies.partner),
            m_usage.parameterType(m_copies.partner).remove(u'*'),
            m_usage.sizedTypeIn(m_copies.bytes + u' ' + m_rowCopies.bytes)};
        for (const Passing& passing :
             m_usage.passings(R"(&\s*)" + m_name + R"((\[.*\])?)", "cuda")) {
            clues << m_usage.sizedTypeIn(passing.call->arguments.join(u' '));
        }
        clues << m_usage.sizedTypeIn(search(m_usage.body(), R"(\bsizeof\s*\([\w\s]+\))").captured())
              << "float";
        clues.removeAll("");
        clues.removeAll("void");
        clues.removeAll(m_name);
        return clues.front();
    }

    /// An array's extent must be a constant, so the fragment's variables give way to their values.
    [[nodiscard]] QString extent(QString expression) const {
        for (const QString& name : namesIn(expression)) {
            if (const QString value = m_usage.valueOf(name); has(value, R"(^\d+$)")) {
                expression.replace(QRegularExpression(wordPattern(name)), value);
            } else if (!value.isEmpty()) {
                expression.clear();
            }
        }
        return expression.isEmpty() ? QString::number(guessedSide) : expression;
    }

    [[nodiscard]] Guess symbol() const {
        const bool array = has(m_usage.all(), m_word + R"(\s*\[)") || m_copies.bytes.contains(u'*');
        return {{QString("__device__ %1 %2%3;")
                     .arg(m_type, m_name,
                          array ? '[' + extent(elementsIn(m_copies.bytes, m_type)) + ']' : "")},
                true};
    }

    [[nodiscard]] Guess matrix() const {
        // The loops over it tell its size best. Failing those, a copy of one row or of all does.
        const QStringList copied = elementsIn(m_copies.bytes, m_type).split(" * ");
        const bool pitched = passed(m_name, "cudaMemcpy2D");
        QString rows = boundOf(index(1), m_usage);
        QString columns = boundOf(index(2), m_usage);
        if (!m_rowCopies.bytes.isEmpty()) {
            columns = elementsIn(m_rowCopies.bytes, m_type);
        } else if (copied.size() == 2 && (rows.isEmpty() || columns.isEmpty())) {
            rows = copied[pitched ? 1 : 0];
            columns = copied[pitched ? 0 : 1];
        }
        rows = extent(rows);
        columns = extent(columns);
        Guess guess = line(QString("static %1 %2[%3][%4];").arg(m_type, m_name, rows, columns));
        guess.lines << QString("for (int row = 0; row < %1; ++row)").arg(rows)
                    << QString("    for (int column = 0; column < %1; ++column)").arg(columns)
                    << QString("        %1[row][column] = (row + column) % 10;").arg(m_name);
        return guess;
    }

    [[nodiscard]] QString elements() const {
        QStringList clues;
        // A copy to or from the middle of an array does not tell its length.
        if (!m_copies.bytes.isEmpty() &&
            !passed(m_name + R"(\s*\+.*|&\s*)" + m_name + R"(\[[^0].*)", "cudaMem")) {
            clues << elementsIn(m_copies.bytes, m_type);
        }
        if (passed(m_name, "make_cudaPitchedPtr")) {
            for (const Call& call : m_usage.calls()) {
                clues << (call.callee == "make_cudaExtent"
                              ? elementsIn(call.arguments.join(" * "), m_type)
                              : "");
            }
        }
        for (const Passing& passing : m_usage.passings(m_name)) {
            clues << (passing.call->configuration.isEmpty() ? ""
                                                            : m_usage.elementsOf(*passing.call));
        }
        clues << boundOf(index(1), m_usage);
        for (const Passing& passing : m_usage.passings(R"(&\s*\w+)", "cudaMalloc$")) {
            clues << elementsIn(passing.call->arguments.value(1), m_type);
        }
        const QString length = search(m_usage.body(), R"(\b[Nn]\b)").captured();
        clues << (m_usage.isTwoDimensional() && !length.isEmpty() ? length + " * " + length
                                                                  : length);
        const auto usable = std::ranges::find_if(
            clues, [this](const QString& clue) { return m_usage.isKnownBefore(clue, m_name); });
        return usable != clues.end() ? *usable : guessedElements(m_usage);
    }

    [[nodiscard]] bool isOnDevice() const {
        const bool launched =
            std::ranges::any_of(m_usage.passings(m_whole), [](const Passing& passing) {
                return !passing.call->configuration.isEmpty();
            });
        return m_copies.onDevice || passed(m_name, "cudaFree$") ||
               (!m_copies.onHost && (launched || hasDeviceName()) && !has(m_name, "^(h|host)_"));
    }

    /// The call of CUDA's that allocates the array, or empty if it is plain host memory.
    [[nodiscard]] QString allocator() const {
        if (!isOnDevice()) {
            return passed(m_name, "cudaFreeHost") ? "cudaMallocHost" : "";
        }
        // Where the name says that the memory is the device's, indexing it is the user's mistake.
        const bool indexed = has(m_usage.body(), R"((?<!&))" + m_word + R"(\s*\[)");
        return indexed && !hasDeviceName() && !m_copies.onDevice ? "cudaMallocManaged"
                                                                 : "cudaMalloc";
    }

    [[nodiscard]] bool holdsNumbers() const {
        return !has(m_type, "[1-4]$|Complex") &&
               !has(m_usage.fileScope(),
                    QString(R"((struct|class|union)\s+%1\b|\}\s*%1\s*;)").arg(m_type));
    }

    /// Memory that the fragment uses and never allocates. It gets values unless a copy gives it
    /// some.
    [[nodiscard]] Guess allocation() const {
        const QString count = elements();
        const QString suffix = QString(" / sizeof(%1)").arg(m_type);
        const QString bytes =
            count.endsWith(suffix)
                ? count.chopped(suffix.size())
                : QString(has(count, "[-+<]") ? "(%1) * sizeof(%2)" : "%1 * sizeof(%2)")
                      .arg(count, m_type);
        const QString pointer = m_type + "* " + m_name;
        const QString call = allocator();
        const bool deleted = has(m_usage.body(), R"(\bdelete\b[\s\[\]]*)" + m_word);
        Guess guess;
        if (!call.isEmpty()) {
            guess.lines << pointer + ';' << QString("%1(&%2, %3);").arg(call, m_name, bytes);
        } else if (deleted) {
            guess.lines << QString("%1 = new %2[%3];").arg(pointer, m_type, count);
        } else {
            guess.lines << QString("%1 = (%2*)malloc(%3);").arg(pointer, m_type, bytes);
        }
        if (!m_copies.written && call != "cudaMalloc" && holdsNumbers()) {
            guess.lines << QString("for (size_t at = 0; at < %1; ++at) %2[at] = at % 10;")
                               .arg(count, m_name);
        } else if (!m_copies.written) {
            guess.lines << QString("%1(%2, 0, %3);")
                               .arg(call == "cudaMalloc" ? "cudaMemset" : "memset", m_name, bytes);
        }
        if (!deleted && !passed(m_name, "cudaFree|free$")) {
            guess.release = QString("%1(%2);").arg(call.isEmpty() ? "free" : "cudaFree", m_name);
        }
        return guess;
    }

    QString m_name;
    QString m_word;
    const Usage& m_usage;
    /// Matches an argument that points at the array or into it.
    QString m_whole;
    CopyFacts m_copies;
    CopyFacts m_rowCopies;
    QString m_parameter;
    QString m_type;
};

} // namespace

std::optional<Guess> guessArray(const QString& name, const Usage& usage) {
    return ArrayGuesser(name, usage).guess();
}

} // namespace strideview::pasted
