#pragma once

#include "core/program/pasted/usage.h"

namespace strideview::pasted {

/// What the copies and memsets of an array say about it.
struct CopyFacts {
    bool onDevice = false;
    bool onHost = false;
    /// The first copy or memset writes it.
    bool written = false;
    QString bytes;
    /// The array at the other end of a copy.
    QString partner;
};

/// `argument` is a regular expression for the array as it is passed.
CopyFacts copyFactsOf(const QString& argument, const Usage& usage);

/// `n` for `n * sizeof(float)`.
QString elementsIn(const QString& bytes, const QString& type);

} // namespace strideview::pasted
