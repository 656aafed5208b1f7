#pragma once

#include "core/program/pasted/outline.h"

#include <QHash>

namespace strideview::pasted {

/// A call of a function or a macro, or the launch of a kernel.
struct Call {
    QString callee;
    /// Without the casts before them.
    QStringList arguments;
    /// What stands between the angle brackets of a launch. Empty for any other call.
    QStringList configuration;
};

/// A place where a name is passed to a call.
struct Passing {
    const Call* call;
    qsizetype index;
};

/// What a fragment's text says about the names in it.
class Usage {
public:
    explicit Usage(const std::vector<Piece>& pieces);

    /// The code of everything, of what belongs in main(), and of the rest.
    [[nodiscard]] const QString& all() const { return m_all; }
    [[nodiscard]] const QString& body() const { return m_body; }
    [[nodiscard]] const QString& fileScope() const { return m_fileScope; }
    /// Those that belong in main() come first.
    [[nodiscard]] const std::vector<Call>& calls() const { return m_calls; }

    /// Where a whole argument matches `argument`, of a function whose name starts as `callee`. Both
    /// are regular expressions.
    [[nodiscard]] std::vector<Passing> passings(const QString& argument,
                                                const QString& callee = {}) const;
    /// The type that the fragment's own functions take such an argument as, without qualifiers.
    [[nodiscard]] QString parameterType(const QString& argument) const;
    /// The type of the cells behind a pointer that the fragment declares. Empty if it does not.
    [[nodiscard]] QString cellTypeOf(const QString& pointer) const;
    /// The T of `sizeof(T)` in an expression, or in the value of a variable that it names.
    [[nodiscard]] QString sizedTypeIn(const QString& expression) const;
    /// The expression that a variable of main() is first given, or empty.
    [[nodiscard]] QString valueOf(const QString& variable) const;
    /// Whether a declaration just before the first statement that has `name` can use the
    /// expression.
    [[nodiscard]] bool isKnownBefore(const QString& expression, const QString& name) const;
    /// Whether the code works on rows and columns, and not on one long array.
    [[nodiscard]] bool isTwoDimensional() const { return m_twoDimensional; }
    /// How many elements a launch seems to work on, from its arguments. Empty if they do not say.
    [[nodiscard]] QString elementsOf(const Call& launch) const;

private:
    std::vector<Piece> m_statements;
    QString m_all;
    QString m_body;
    QString m_fileScope;
    std::vector<Call> m_calls;
    QHash<QString, QStringList> m_parameters;
    bool m_twoDimensional = false;
};

/// A regular expression for a name that is not a member of something.
QString wordPattern(const QString& name);
/// Whether a name is one that people give to the length or the side of an array.
bool isExtentName(const QString& name);

} // namespace strideview::pasted
