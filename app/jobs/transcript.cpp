#include "app/jobs/transcript.h"

#include "core/trace/trace.h"

#include <QStringDecoder>

namespace strideview {

Transcript::Transcript(const Trace& trace, const Progress& progress) {
    // A character may be split between two steps.
    QStringDecoder output(QStringDecoder::Utf8);
    QStringDecoder errorOutput(QStringDecoder::Utf8);
    const auto add = [this](std::size_t step, const QString& text, bool error) {
        if (!text.isEmpty()) {
            m_pieces.push_back({step, m_text.size(), m_text.size() + text.size(), error});
            m_text += text;
        }
    };
    for (const std::size_t index : trace.stepsWithOutput()) {
        progress.report(index, trace.stepCount());
        const Step step = trace.step(index);
        add(index, output(QByteArrayView(step.output)), false);
        add(index, errorOutput(QByteArrayView(step.errorOutput)), true);
    }
    indexLines();
}

void Transcript::indexLines() {
    bool ended = true;
    qsizetype column = 0;
    qsizetype place = 0;
    for (const QChar character : std::as_const(m_text)) {
        const bool full = !ended && place - m_lineStarts.back() >= longestLine;
        if (ended || (full && character != u'\n' && !character.isLowSurrogate())) {
            m_lineStarts.push_back(place);
            column = 0;
        }
        column = columnAfter(character, column);
        m_widestLine = std::max(m_widestLine, column);
        ended = character == u'\n';
        ++place;
    }
}

qsizetype Transcript::printedBefore(std::size_t step) const {
    const auto piece = std::ranges::lower_bound(m_pieces, step, {}, &Piece::step);
    return piece == m_pieces.end() ? m_text.size() : piece->begin;
}

qsizetype Transcript::startOf(int line) const {
    return line < lineCount() ? m_lineStarts[static_cast<std::size_t>(line)] : m_text.size();
}

int Transcript::lineAt(qsizetype place) const {
    const auto next = std::ranges::upper_bound(m_lineStarts, place);
    return std::max(static_cast<int>(next - m_lineStarts.begin()) - 1, 0);
}

std::span<const Transcript::Piece> Transcript::piecesOf(int line) const {
    return {std::ranges::upper_bound(m_pieces, startOf(line), {}, &Piece::end),
            std::ranges::lower_bound(m_pieces, startOf(line + 1), {}, &Piece::begin)};
}

qsizetype columnAfter(QChar character, qsizetype column) {
    constexpr qsizetype tab = 8;
    if (character == u'\t') {
        return (column / tab + 1) * tab;
    }
    return character == u'\n' || character == u'\r' ? column : column + 1;
}

} // namespace strideview
