#include "core/fix/edits.h"

#include <QRegularExpression>
#include <algorithm>
#include <ranges>

namespace strideview {
namespace {

constexpr const char* blanks = " \t";

std::size_t lineStartOf(std::string_view source, std::size_t offset) {
    return offset == 0 ? 0 : source.rfind('\n', offset - 1) + 1;
}

bool startsItsLine(Syntax node) {
    return node->source.find_first_not_of(blanks, lineStartOf(node->source, node->begin)) ==
           node->begin;
}

std::string indentOf(Syntax node) {
    const std::size_t start = lineStartOf(node->source, node->begin);
    return std::string(
        node->source.substr(start, node->source.find_first_not_of(blanks, start) - start));
}

/// How much deeper the body of the function round a statement stands than the function.
std::string indentStepOf(Syntax statement) {
    const Syntax function = statement.enclosing(SyntaxKind::Function);
    const std::string inner = indentOf(function.last()[0]);
    const std::size_t outer = indentOf(function).size();
    return inner.size() > outer ? inner.substr(outer) : "    ";
}

/// Clang leaves the semicolon out of most statements.
std::size_t statementEndOf(Syntax statement) {
    const std::string_view source = statement->source;
    const std::size_t next = source.find_first_not_of(" \t\r\n", statement->end);
    const bool closed = statement.text().ends_with(';');
    return !closed && next < source.size() && source[next] == ';' ? next + 1 : statement->end;
}

/// The end of the line if only a comment follows `offset` there, and otherwise `offset`.
std::size_t pastComment(std::string_view source, std::size_t offset) {
    const std::size_t end = std::min(source.find_first_of("\r\n", offset), source.size());
    return matchesWhole(std::string(source.substr(offset, end - offset)), R"(\s*(//.*)?)") ? end
                                                                                           : offset;
}

std::string separatorOf(Syntax statement) {
    return startsItsLine(statement) ? "\n" + indentOf(statement) : " ";
}

std::string joined(Syntax statement, const CodeLines& lines) {
    std::string text;
    for (const std::string& line : lines) {
        const std::size_t depth = line.find_first_not_of('\t');
        text += text.empty() ? "" : separatorOf(statement);
        for (std::size_t step = 0; step < depth && startsItsLine(statement); ++step) {
            text += indentStepOf(statement);
        }
        text += line.substr(depth);
    }
    return text;
}

std::size_t placeAfter(Syntax statement) {
    const std::size_t end = statementEndOf(statement);
    return startsItsLine(statement) ? pastComment(statement->source, end) : end;
}

Edits withBraces(Syntax statement, const TextEdit& edit) {
    const Syntax outer = statement.parent();
    if (outer.is(SyntaxKind::Block)) {
        return {edit};
    }
    const std::size_t open =
        statement->source.find_last_not_of(" \t\r\n", statement->begin - 1) + 1;
    const std::size_t close = placeAfter(statement);
    return {{open, open, " {"},
            edit,
            {close, close, startsItsLine(statement) ? "\n" + indentOf(outer) + "}" : " }"}};
}

} // namespace

Edits operator+(Edits edits, const Edits& more) {
    for (const TextEdit& edit : more) {
        if (std::ranges::count(edits, edit) == 0) {
            edits.push_back(edit);
        }
    }
    return edits;
}

Edits replacing(Syntax node, const std::string& text) {
    return node && !text.empty() ? Edits{{node->begin, node->end, text}} : Edits();
}

Edits swapping(Syntax one, Syntax other) {
    return replacing(one, other.text()) + replacing(other, one.text());
}

Edits insertingBefore(Syntax statement, const CodeLines& lines) {
    return statement ? withBraces(statement, {statement->begin, statement->begin,
                                              joined(statement, lines) + separatorOf(statement)})
                     : Edits();
}

Edits insertingAfter(Syntax statement, const CodeLines& lines) {
    return statement ? withBraces(statement, {placeAfter(statement), placeAfter(statement),
                                              separatorOf(statement) + joined(statement, lines)})
                     : Edits();
}

Edits replacingStatement(Syntax statement, const CodeLines& lines) {
    return statement ? withBraces(statement, {statement->begin, statementEndOf(statement),
                                              joined(statement, lines)})
                     : Edits();
}

Edits insertingAtEnd(Syntax block, const CodeLines& lines) {
    if (block.is(SyntaxKind::Block) && !block.last()) {
        return {{block->begin + 1, block->begin + 1, " " + joined(block, lines) + " "}};
    }
    return block.last().is(SyntaxKind::Return) ? insertingBefore(block.last(), lines)
                                               : insertingAfter(block.last(), lines);
}

Edits removing(Syntax statement) {
    if (!statement) {
        return {};
    }
    const std::string_view source = statement->source;
    const std::size_t end = statementEndOf(statement);
    if (!statement.parent().is(SyntaxKind::Block)) {
        return {{statement->begin, end, "{}"}};
    }
    const std::size_t next = std::min(source.find_first_not_of(" \t\r", end), source.size());
    if (startsItsLine(statement) && next < source.size() && source[next] == '\n') {
        return {{lineStartOf(source, statement->begin), next + 1, ""}};
    }
    return {{statement->begin, std::min(source.find_first_not_of(blanks, end), source.size()), ""}};
}

std::optional<std::string> withEdits(std::string text, Edits edits) {
    std::ranges::stable_sort(edits, {},
                             [](const TextEdit& edit) { return std::pair(edit.begin, edit.end); });
    std::size_t untouched = text.size();
    for (const TextEdit& edit : std::views::reverse(edits)) {
        if (edit.begin > edit.end || edit.end > untouched) {
            return std::nullopt;
        }
        text.replace(edit.begin, edit.end - edit.begin, edit.text);
        untouched = edit.begin;
    }
    return text;
}

std::string statementText(Syntax statement, Edits edits) {
    static const QRegularExpression lineBreak(R"(\s*(//[^\n"]*)?\n\s*)");
    for (TextEdit& edit : edits) {
        edit = {edit.begin - statement->begin, edit.end - statement->begin, edit.text};
    }
    const std::string_view text =
        statement->source.substr(statement->begin, statementEndOf(statement) - statement->begin);
    return QString::fromStdString(withEdits(std::string(text), edits).value_or(std::string(text)))
        .replace(lineBreak, " ")
        .toStdString();
}

std::string freshName(Syntax anyNode, const std::string& wanted) {
    static const QRegularExpression commentOrString(R"(//[^\n]*|"(?:[^"\\\n]|\\.)*")");
    const QString source =
        QString::fromUtf8(QByteArrayView(anyNode->source)).remove(commentOrString);
    QString name = QString::fromStdString(wanted);
    for (int number = 2;
         source.contains(QRegularExpression("\\b" + QRegularExpression::escape(name) + "\\b"));
         ++number) {
        name = QString::fromStdString(wanted) + QString::number(number);
    }
    return name.toStdString();
}

} // namespace strideview
