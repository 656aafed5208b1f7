#pragma once

#include "core/replay/answer.h"

#include <deque>

namespace strideview {

/// A thread of a block at one of the block's steps.
struct ThreadMoment {
    std::size_t launchStep = 0;
    std::uint64_t block = 0;
    /// Its number in the block.
    std::uint32_t thread = 0;
    /// An index into BlockReplay::steps, or noIndex if the block's replay does not reach that far.
    std::uint32_t step = noIndex;
};

/// One line of the tree.
struct WhyRow {
    /// "sum = 474", "131 + As[3][2] × Bs[2][5] = 137"
    std::string text;
    /// "24 rounds of line 16, from 0 on line 10"
    std::string detail;
    /// The line that has made the value. Its `line` is 0 if there is none.
    SourcePlace place{};
    /// Where a kernel has made the value. For a copy or host code there is `traceStep` instead.
    std::optional<ThreadMoment> moment{};
    std::optional<std::size_t> traceStep{};
    /// The cell of global or host memory that the row is about, if it is about one.
    std::optional<Cell> cell{};
    /// An earlier launch has written the value. Inspection::why() with this goes on from here.
    std::optional<WrittenCell> earlier{};
    /// If the row is about a variable, its index in the explanation's symbols.
    std::uint32_t variable = noIndex;
    bool hasChildren = false;
};

/// An Answer as a tree of rows, which are made only when they are asked for. The rounds of a loop
/// fold into one row, and many rounds into groups of a hundred.
class WhyTree {
public:
    using RowId = std::size_t;
    static constexpr RowId root = 0;

    WhyTree(std::shared_ptr<const Trace> trace, Answer answer);

    [[nodiscard]] const Answer& answer() const { return m_answer; }
    /// "Why is dC[3][13] 474?"
    [[nodiscard]] std::string question() const;
    /// The reference stays valid for as long as the tree does.
    [[nodiscard]] const WhyRow& row(RowId id) const { return m_entries.at(id).row; }
    /// There are at most about a hundred.
    const std::vector<RowId>& children(RowId id);

    /// If the value is a NaN, the rows from the root down to the one that has first made a NaN, or
    /// that has found it in memory. Otherwise it is empty.
    std::vector<RowId> pathToFirstNaN();

private:
    enum class Role : std::uint8_t { Value, Rounds, Round, Origin };
    using Chain = std::shared_ptr<const std::vector<std::uint32_t>>;
    using Origins = std::shared_ptr<const std::vector<Origin>>;

    struct Entry {
        WhyRow row;
        Role role = Role::Value;
        std::uint32_t node = noIndex;
        /// The values of a variable or a cell in the rounds of a loop, the earliest first.
        Chain chain{};
        Origins origins{};
        /// The rounds that it stands for, or with `first` alone, its place among the origins.
        std::size_t first = 0;
        std::size_t count = 0;
        std::optional<std::vector<RowId>> children{};
    };

    RowId add(Entry entry);
    RowId addValue(std::uint32_t node, std::optional<std::uint64_t> readingThread);
    RowId addFound(std::uint32_t node);
    RowId addOrigin(const Origins& origins, std::size_t index);
    RowId addRounds(const Chain& chain, std::size_t first, std::size_t count);
    std::vector<RowId> makeChildren(const Entry& entry);
    void addOperands(std::uint32_t node, std::uint32_t skipped, std::vector<RowId>& rows);
    void addGroups(const Chain& chain, std::size_t first, std::size_t count,
                   std::vector<RowId>& rows);
    [[nodiscard]] WhyRow rowAt(std::uint32_t node) const;
    [[nodiscard]] bool holdsNaN(const Entry& entry) const;

    std::shared_ptr<const Trace> m_trace;
    Answer m_answer;
    /// The launch that is explained, if there is one.
    Launch m_launch;
    std::deque<Entry> m_entries;
};

} // namespace strideview
