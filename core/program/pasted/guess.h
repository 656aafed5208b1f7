#pragma once

#include "core/program/pasted/usage.h"

#include <optional>

namespace strideview::pasted {

/// A declaration for a name that a fragment lacks.
struct Guess {
    /// The first line gets the mark of a guess.
    QStringList lines;
    /// Otherwise it goes into main(), before the first statement that needs it.
    bool atFileScope = false;
    /// Frees what the lines allocate, if the fragment does not.
    QString release{};
    /// What the mark says besides.
    QString remark{};
};

/// Nothing if the name's use does not tell what it is, or if it looks like a typing error.
std::optional<Guess> guessAt(const QString& name, const Usage& usage);

/// Nothing unless the name is used as a pointer or an array.
std::optional<Guess> guessArray(const QString& name, const Usage& usage);

// Guessed sizes fit together: four blocks cover a vector, and four by four a matrix.
inline constexpr int guessedLength = 1024;
inline constexpr int guessedBlockLength = 256;
inline constexpr int guessedSide = 64;
inline constexpr int guessedBlockSide = 16;

/// How many elements an array has when nothing tells.
inline QString guessedElements(const Usage& usage) {
    return QString::number(usage.isTwoDimensional() ? guessedSide * guessedSide : guessedLength);
}

} // namespace strideview::pasted
