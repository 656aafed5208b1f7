#pragma once

#include "app/export/page_flow.h"
#include "app/export/plain_text.h"

namespace strideview {

/// Sets a program's source and output on paper, and shortens what would fill too many pages.
class CodeSetter {
public:
    explicit CodeSetter(PageFlow& flow) : m_flow(flow) {}

    void addListing(const Listing& listing);
    /// The lines of the call that starts on `firstLine`, held to the row above.
    void addCall(const Listing& listing, std::size_t firstLine, double indent);
    /// It stands between two steps, where it was printed.
    void addOutput(const QString& output);

    QString shortened(const QString& line);
    [[nodiscard]] bool leftOutAny() const { return m_shortened; }

private:
    /// Without its first `skipped` characters.
    std::vector<TextRun> coloured(const CodeLine& line, qsizetype skipped = 0);
    void addOmission(std::size_t lines, double indent = 0);

    PageFlow& m_flow;
    bool m_shortened = false;
};

} // namespace strideview
