#pragma once

#include "core/formats/text/text_table.h"

namespace strideview {

/// The shape of a table, gathered row by row.
class RowLengths {
public:
    explicit RowLengths(bool ragged) : m_ragged(ragged) {}

    /// Throws RaggedRows if the length differs from the first, unless that was allowed.
    void add(std::size_t length, std::size_t line);

    [[nodiscard]] std::size_t count() const { return m_count; }
    [[nodiscard]] std::size_t first() const { return m_first; }
    [[nodiscard]] std::size_t firstLine() const { return m_firstLine; }
    [[nodiscard]] bool differ() const { return !m_lengths.empty(); }
    [[nodiscard]] Matrix blank(ElementType type) const;

private:
    bool m_ragged;
    std::size_t m_count = 0;
    std::size_t m_first = 0;
    std::size_t m_firstLine = 0;
    /// Empty while they are all alike.
    std::vector<std::size_t> m_lengths;
};

struct RowWidth {
    std::size_t line;
    std::size_t cells;
};

/// `hint` names another likely cause and its cure, or is empty.
[[noreturn]] void refuseRaggedRows(RowWidth row, RowWidth first, std::string_view hint = {});

} // namespace strideview
