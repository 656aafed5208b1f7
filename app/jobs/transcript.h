#pragma once

#include "core/base/progress.h"

#include <QString>
#include <span>
#include <vector>

namespace strideview {

class Trace;

/// All that a program printed, indexed by line and by step.
class Transcript {
public:
    /// What one step printed to one stream. `begin` and `end` are offsets into text().
    struct Piece {
        std::size_t step = 0;
        qsizetype begin = 0;
        qsizetype end = 0;
        bool error = false;
    };

    /// Longer lines are broken, so that no line is slow to draw.
    static constexpr qsizetype longestLine = 400;

    Transcript() = default;
    explicit Transcript(const Trace& trace, const Progress& progress = {});

    [[nodiscard]] const QString& text() const { return m_text; }
    /// Returns how many characters had been printed before this step.
    [[nodiscard]] qsizetype printedBefore(std::size_t step) const;

    [[nodiscard]] int lineCount() const { return static_cast<int>(m_lineStarts.size()); }
    /// The line after the last starts at the end of the text.
    [[nodiscard]] qsizetype startOf(int line) const;
    [[nodiscard]] int lineAt(qsizetype place) const;
    [[nodiscard]] qsizetype widestLine() const { return m_widestLine; }
    /// Returns the pieces that overlap the line.
    [[nodiscard]] std::span<const Piece> piecesOf(int line) const;

private:
    void indexLines();

    QString m_text;
    std::vector<Piece> m_pieces;
    std::vector<qsizetype> m_lineStarts;
    qsizetype m_widestLine = 0;
};

/// The column that follows `character`, if that is printed at `column`.
qsizetype columnAfter(QChar character, qsizetype column);

} // namespace strideview
