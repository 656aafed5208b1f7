#pragma once

#include "core/program/pasted/hint.h"

#include <QStringList>
#include <set>
#include <vector>

namespace strideview::pasted {

/// A kind of thing that a web page, a PDF, a notebook or a terminal leaves in copied code.
struct Leftover {
    const char* kind;
    const char* message;
};

/// A text that is being cleaned. Its lines keep their numbers until the end.
struct Listing {
    QStringList lines;
    /// The indices of the lines that are to go. They are empty by now.
    std::set<qsizetype> dropped{};
    /// One for each kind of leftover that was found.
    std::vector<PasteHint> hints{};

    /// The lines without their comments and strings.
    [[nodiscard]] QStringList codeLines() const;
    void replace(qsizetype index, const QString& line, const Leftover& cause);
    void drop(qsizetype index, const Leftover& cause);
};

// Each of these removes some kinds of leftovers.
void decodeEntities(Listing& listing);
void replaceTypography(Listing& listing);
void removeLineNumbers(Listing& listing);
/// Fences, a notebook's commands and shell prompts, and the prose and output around them.
void removeSurroundings(Listing& listing);
/// Sentences between the pieces of code, and dots that stand for code which was left out.
void commentOutProse(Listing& listing);

struct CleanText {
    QString text;
    /// In the order of their lines. Without any, the text is as it was.
    std::vector<PasteHint> hints;
};

/// Takes out every leftover. It reads only the text, so it may find some in a program that
/// compiles.
CleanText withoutLeftovers(const QString& text);

} // namespace strideview::pasted
