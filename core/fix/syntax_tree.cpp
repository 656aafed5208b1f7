#include "core/fix/syntax_tree.h"

#include "core/program/build.h"
#include "core/program/translation_units.h"

#include <QFile>
#include <QFileInfo>
#include <map>
#include <ranges>

namespace strideview {
namespace {

bool isWordCharacter(char character) {
    return std::isalnum(static_cast<unsigned char>(character)) != 0 || character == '_';
}

/// The end of the macro's use that starts at `begin`: its name, and any arguments.
std::size_t endOfMacroUse(std::string_view source, std::size_t begin) {
    std::size_t end = begin;
    while (end < source.size() && isWordCharacter(source[end])) {
        ++end;
    }
    for (int depth = 0; end < source.size() && (depth > 0 || source[end] == '('); ++end) {
        depth += source[end] == '(' ? 1 : source[end] == ')' ? -1 : 0;
    }
    return end;
}

} // namespace

SyntaxTree::SyntaxTree(const ProgramRequest& request, const Progress& progress)
    : SyntaxTree(request,
                 {QFileInfo(request.path).fileName().toStdString(), request.text.toStdString()},
                 progress) {}

SyntaxTree::SyntaxTree(const ProgramRequest& request, const SourceFile& file,
                       const Progress& progress)
    : m_name(file.name), m_source(file.text), m_lineStarts{0} {
    for (std::size_t at = 0; at < m_source.size(); ++at) {
        if (m_source[at] == '\n') {
            m_lineStarts.push_back(at + 1);
        }
    }
    const BuildDirectory directory(QFileInfo(request.path).absolutePath());
    std::vector<SourceFile> sources = listedSources(request);
    const auto units = static_cast<std::size_t>(request.project.files.size()) + 1;
    const auto own = static_cast<std::size_t>(
        std::ranges::find(sources, file.name, &SourceFile::name) - sources.begin());
    const bool isUnit = own < units;
    if (!isUnit) {
        sources.push_back(file);
    }
    ToolRunner tools(request, directory.path(), progress);
    QByteArray lines;
    // A header is read as part of the first unit that includes it.
    for (std::size_t unit = isUnit ? own : 0; unit < (isUnit ? own + 1 : units) && lines.isEmpty();
         ++unit) {
        try {
            if (const auto log =
                    readSyntax({request, sources, directory, tools}, unit, file.name)) {
                throw Error("the program's syntax cannot be read: " + log->trimmed().toStdString());
            }
        } catch (const BuildStopped& stopped) {
            throw Error(stopped.cause);
        }
        QFile written(directory.path("syntax.txt"));
        lines = written.open(QIODevice::ReadOnly) ? written.readAll() : QByteArray();
    }
    // The copy of a unit that was parsed has a #line directive above its text.
    read(lines, isUnit ? 1 : 0);
}

std::size_t SyntaxTree::offsetOf(std::uint32_t line, std::size_t column) const {
    return line == 0 || line > m_lineStarts.size()
               ? 0
               : std::min(m_lineStarts[line - 1] + column - 1, m_source.size());
}

void SyntaxTree::read(const QByteArray& lines, std::uint32_t linesAbove) {
    constexpr qsizetype fieldCount = 16;
    std::vector<SyntaxNode*> open{&m_nodes.emplace_back(SyntaxNode{.source = m_source})};
    std::map<std::size_t, const SyntaxNode*> declarations;
    for (const QByteArray& line : lines.split('\n')) {
        const QByteArrayList fields = line.split('\t');
        if (fields.size() != fieldCount) {
            continue;
        }
        const auto lineAt = [&](int field) {
            return std::max(fields[field].toUInt(), linesAbove) - linesAbove;
        };
        const auto offsetAt = [&](int field) {
            return offsetOf(lineAt(field), fields[field + 1].toUInt());
        };
        open.resize(std::min<std::size_t>(open.size(), fields[0].toUInt() + 1));
        SyntaxNode& node = m_nodes.emplace_back(SyntaxNode{
            .kind = static_cast<SyntaxKind>(fields[1].toInt()),
            .source = m_source,
            .begin = offsetAt(2),
            .end = offsetAt(4),
            .line = lineAt(2),
            .lastLine = std::max(lineAt(2), lineAt(4)),
            .name = fields[8].toStdString(),
            .nameBegin = offsetAt(6),
            .type = fields[9].toStdString(),
            .plainType = fields[10].toStdString(),
            .element = fields[12].toStdString(),
            .bytes = fields[11].toULongLong(),
            .elementBytes = fields[13].toULongLong(),
            .value = fields[14].isEmpty() ? std::nullopt
                                          : std::optional<std::int64_t>(fields[14].toLongLong()),
            .initialised = fields[15] == "1",
            .parent = open.back()});
        open.back()->children.push_back(&node);
        open.push_back(&node);
        if (node.kind >= SyntaxKind::Field && node.kind <= SyntaxKind::Variable) {
            declarations.emplace(node.nameBegin, &node);
        }
    }
    // Children come after their parents, and are settled before them.
    for (SyntaxNode& node : std::views::reverse(m_nodes)) {
        const auto declared = declarations.find(node.nameBegin);
        if ((node.kind == SyntaxKind::Name || node.kind == SyntaxKind::Member) &&
            declared != declarations.end()) {
            node.declaration = declared->second;
        }
        settle(node);
    }
}

void SyntaxTree::settle(SyntaxNode& node) const {
    // Where code ends in a macro within another macro's argument, clang gives that macro's start.
    node.end = std::max(node.begin, node.end);
    const bool cut = node.end < m_source.size() && isWordCharacter(m_source[node.end]);
    if (cut && (node.end == node.begin ||
                (m_source[node.end - 1] != ';' && m_source[node.end - 1] != '}' &&
                 m_source[node.end - 1] != ')'))) {
        node.end = endOfMacroUse(m_source, node.end);
    }
    // A call is named as it is written: in a template clang has no name for it yet, and some of
    // CUDA's functions are macros.
    if (node.kind == SyntaxKind::Call || node.kind == SyntaxKind::Launch) {
        const Syntax callee = Syntax(&node)[0];
        const std::string name = callee.text().substr(0, callee.text().find_first_of("<("));
        if (callee.is(SyntaxKind::Name) &&
            (name == callee.text() || node.name.empty() || node.kind == SyntaxKind::Launch ||
             name.starts_with("__"))) {
            node.name = name.substr(name.rfind(':') + 1);
        }
    } else if (node.kind == SyntaxKind::Member && node.name.empty()) {
        const std::string text = Syntax(&node).text();
        node.name = text.substr(text.find_last_of(".> ") + 1);
    }
}

} // namespace strideview
