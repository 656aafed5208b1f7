#pragma once

#include "core/program/pasted/guess.h"

namespace strideview::pasted {

/// Makes a program of a fragment. It starts with the includes and a main(), and adds declarations
/// for names as it is told that they are missing. None of the fragment's own code is changed.
class Wrapper {
public:
    explicit Wrapper(const QString& fragment);

    /// Does something about a name that the compiler does not know. False if there is nothing to
    /// do.
    bool supply(const QString& name);

    [[nodiscard]] QString program() const;
    /// In the order in which they were supplied.
    [[nodiscard]] const QStringList& guessedNames() const { return m_guessedNames; }
    /// The statements are from the inside of a kernel, so they cannot go into main().
    [[nodiscard]] bool isDeviceCode() const;

private:
    /// The lines of the guesses that this code needs and that are not in `written` yet.
    [[nodiscard]] QString guessesFor(const QString& code, bool atFileScope,
                                     QStringList& written) const;
    [[nodiscard]] QString includes() const;
    [[nodiscard]] QString body(QStringList& written) const;

    std::vector<Piece> m_pieces;
    Usage m_usage;
    /// For each piece, whether it goes into main().
    std::vector<bool> m_inMain;
    QHash<QString, Guess> m_guesses;
    QStringList m_guessedNames;
    bool m_usingStd = false;
};

} // namespace strideview::pasted
