#include "core/fix/syntax.h"

#include <QRegularExpression>
#include <algorithm>
#include <map>

namespace strideview {

bool matchesWhole(const std::string& text, const char* pattern) {
    // The patterns are all literals, and each is asked about many nodes.
    thread_local std::map<std::string_view, QRegularExpression> compiled;
    auto [entry, isNew] = compiled.try_emplace(pattern);
    if (isNew) {
        entry->second = QRegularExpression(QRegularExpression::anchoredPattern(QString(pattern)),
                                           QRegularExpression::DotMatchesEverythingOption);
    }
    return QString::fromStdString(text).contains(entry->second);
}

bool sameCode(const std::string& one, const std::string& other) {
    const auto packed = [](const std::string& code) {
        return QString::fromStdString(code).simplified().remove(' ');
    };
    return !one.empty() && packed(one) == packed(other);
}

Syntax commonBlockOf(Syntax one, Syntax other) {
    Syntax block = one.enclosing(SyntaxKind::Block);
    while (block && !block.contains(other)) {
        block = block.enclosing(SyntaxKind::Block);
    }
    return block;
}

const SyntaxNode* Syntax::operator->() const {
    static const SyntaxNode none;
    return m_node != nullptr ? m_node : &none;
}

bool Syntax::is(SyntaxKind kind, const char* pattern) const {
    return is(kind) && matchesWhole(m_node->name, pattern);
}

bool Syntax::isAssignment() const {
    return is(SyntaxKind::Binary, "([-+*/%&|^]|<<|>>)?=");
}

bool Syntax::isArray() const {
    return matchesWhole((*this)->plainType, R"([^(<]*\[.*\])");
}

bool Syntax::isTable() const {
    return matchesWhole((*this)->element, R"(.*\*|(std::)?vector<.*)");
}

bool Syntax::isWritten() const {
    switch ((*this)->kind) {
    case SyntaxKind::Block:
        return (*this)->source.substr(m_node->begin).starts_with('{');
    case SyntaxKind::If:
        return matchesWhole(text().substr(0, 3), R"(if\b.*)");
    case SyntaxKind::Loop:
        return matchesWhole(text().substr(0, 6), R"((for|while|do)\b.*)");
    case SyntaxKind::SizeOf:
        return text().starts_with("sizeof");
    case SyntaxKind::Binary:
        return (*this)[0]->end <= (*this)[1]->begin;
    default:
        return m_node != nullptr;
    }
}

bool Syntax::isDeclared(const char* pattern) const {
    const std::size_t length = (*this)->nameBegin - std::min((*this)->begin, (*this)->nameBegin);
    const QStringList words =
        QString::fromStdString(text().substr(0, length)).simplified().split(' ');
    return std::ranges::any_of(words, [pattern](const QString& word) {
        return matchesWhole(word.toStdString(), pattern);
    });
}

std::string Syntax::text() const {
    return std::string((*this)->source.substr((*this)->begin, (*this)->end - (*this)->begin));
}

std::string Syntax::factorText() const {
    const bool loose = is(SyntaxKind::Binary) ? m_node->name != "*" : is(SyntaxKind::Other);
    return loose && !matchesWhole(text(), R"([\w.]+)") ? "(" + text() + ")" : text();
}

std::vector<Syntax> Syntax::children() const {
    return {(*this)->children.begin(), (*this)->children.end()};
}

Syntax Syntax::operator[](std::size_t index) const {
    return Syntax(index < (*this)->children.size() ? m_node->children[index] : nullptr);
}

Syntax Syntax::last() const {
    return (*this)[(*this)->children.size() - 1];
}

std::vector<Syntax> Syntax::arguments() const {
    const std::size_t skipped = is(SyntaxKind::Launch) ? 2 : is(SyntaxKind::Call) ? 1 : 0;
    std::vector<Syntax> all = children();
    all.erase(all.begin(),
              all.begin() + static_cast<std::ptrdiff_t>(std::min(skipped, all.size())));
    return all;
}

Syntax Syntax::argument(std::size_t index) const {
    const std::vector<Syntax> all = arguments();
    return index < all.size() ? all[index] : Syntax();
}

std::vector<Syntax> Syntax::parameters() const {
    std::vector<Syntax> found = children();
    std::erase_if(found, [](Syntax child) { return !child.is(SyntaxKind::Parameter); });
    return found;
}

Syntax Syntax::bound() const {
    Syntax leftmost;
    for (const Syntax child : children()) {
        if (isArray() && child != initialiser() && (!leftmost || child->begin < leftmost->begin)) {
            leftmost = child;
        }
    }
    return leftmost;
}

Syntax Syntax::bare() const {
    return is(SyntaxKind::Cast) || is(SyntaxKind::Brackets) ? last().bare() : *this;
}

Syntax Syntax::root() const {
    const Syntax inner = bare();
    const bool leadsOn = inner.is(SyntaxKind::Subscript) || inner.is(SyntaxKind::Unary, "[&*]") ||
                         inner.is(SyntaxKind::Binary, "[-+]") || inner.is(SyntaxKind::Member) ||
                         (inner.is(SyntaxKind::Call) && inner[0].is(SyntaxKind::Member));
    return leadsOn && inner[0] ? inner[0].root() : inner;
}

Syntax Syntax::enclosing(SyntaxKind kind) const {
    Syntax outer = parent();
    while (outer && !(outer.is(kind) && outer.isWritten())) {
        outer = outer.parent();
    }
    return outer;
}

Syntax Syntax::statement() const {
    for (Syntax inner = *this; inner; inner = inner.parent()) {
        const Syntax outer = inner.parent();
        const bool isBody = outer.is(SyntaxKind::Block) ||
                            (outer.is(SyntaxKind::If) && inner != outer[0]) ||
                            (outer.is(SyntaxKind::Loop) && inner == outer.last() &&
                             !outer.text().starts_with("do"));
        if (isBody && outer.isWritten()) {
            return inner;
        }
    }
    return {};
}

Syntax Syntax::statementIn(Syntax block) const {
    Syntax inner = *this;
    while (inner && inner.parent() != block) {
        inner = inner.parent();
    }
    return block ? inner : Syntax();
}

bool Syntax::contains(Syntax other) const {
    while (other && other != *this) {
        other = other.parent();
    }
    return static_cast<bool>(other);
}

bool Syntax::coversLine(std::uint32_t line) const {
    return m_node != nullptr && m_node->line <= line && line <= m_node->lastLine;
}

std::vector<Syntax> Syntax::all(const Test& test) const {
    std::vector<Syntax> found;
    for (std::vector<const SyntaxNode*> open{m_node}; m_node != nullptr && !open.empty();) {
        const Syntax next(open.back());
        open.pop_back();
        open.insert(open.end(), next->children.rbegin(), next->children.rend());
        if (test(next)) {
            found.push_back(next);
        }
    }
    return found;
}

std::vector<Syntax> Syntax::all(SyntaxKind kind, const char* pattern) const {
    return all([=](Syntax node) { return node.is(kind, pattern); });
}

Syntax Syntax::first(const Test& test) const {
    const std::vector<Syntax> found = all(test);
    return found.empty() ? Syntax() : found.front();
}

Syntax Syntax::first(SyntaxKind kind, const char* pattern) const {
    return first([=](Syntax node) { return node.is(kind, pattern); });
}

std::vector<Syntax> Syntax::usesOf(Syntax variable) const {
    return all([variable](Syntax node) { return variable && node.declaration() == variable; });
}

} // namespace strideview
