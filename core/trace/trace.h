#pragma once

#include "core/base/progress.h"
#include "core/trace/write_history.h"

#include <set>

namespace strideview {

/// All that the trace knows about one allocation, over all of its steps.
struct Block {
    Allocation allocation;
    /// The first name that it was given; empty if none.
    std::string name;
    /// These five come from its last description. Without one, it is a row of bytes.
    std::optional<TypeId> type;
    Shape shape;
    std::optional<ArrayElement> origin;
    std::string shapeSource;
    std::size_t hostColumns = 0;
    /// The step at which it enters the trace.
    std::size_t allocatedAt = 0;
    /// True if the call of that step has allocated it. Otherwise it existed before, and that call
    /// was only the first to see it.
    bool allocatedByCall = false;
    std::optional<std::size_t> freedAt;
    WriteHistory history;

    [[nodiscard]] bool liveAt(std::size_t step) const {
        return allocatedAt <= step && (!freedAt || step < *freedAt);
    }
    [[nodiscard]] bool onDevice() const {
        return allocation.side == Side::Device || allocation.side == Side::Managed;
    }
};

/// Neighbouring steps with one section and label.
struct StepGroup {
    std::string section;
    std::string label;
    std::size_t first = 0;
    std::size_t count = 0;
};

struct StepFinding {
    std::size_t step = 0;
    Finding finding;
};

/// An open trace: its steps, and memory at any of them. Only an index is held in memory; steps and
/// contents are read from the file when asked for. Many threads may use it at once.
class Trace {
public:
    /// Checks the whole file, and throws an Error that names the place of any damage. A file that
    /// was cut short opens up to its last whole step.
    explicit Trace(const std::filesystem::path& path, const Progress& progress = {});

    [[nodiscard]] const TraceFile& file() const { return m_file; }
    [[nodiscard]] const TraceHeader& header() const { return m_header; }
    [[nodiscard]] bool cutShort() const { return m_cutShort; }

    /// At least one.
    [[nodiscard]] std::size_t stepCount() const { return m_steps.size(); }
    /// If the file has been overwritten since it was opened, a step that says so.
    [[nodiscard]] Step step(std::size_t index) const;
    /// The rows of a 2-D or 3-D copy; 1 for any other step.
    [[nodiscard]] std::size_t rowsOf(std::size_t step) const { return m_steps.at(step).rows; }
    [[nodiscard]] const std::vector<StepGroup>& groups() const { return m_groups; }
    [[nodiscard]] std::size_t groupOf(std::size_t step) const;
    /// The first step with a finding, or else the last one at which the most allocations are live.
    [[nodiscard]] std::size_t keyStep() const {
        return m_findings.empty() ? m_fullestStep : m_findings.front().step;
    }
    /// In step order.
    [[nodiscard]] const std::vector<StepFinding>& findings() const { return m_findings; }
    /// The steps that have output of either kind, in order.
    [[nodiscard]] const std::vector<std::size_t>& stepsWithOutput() const {
        return m_stepsWithOutput;
    }
    /// The steps that have a Launch, in order.
    [[nodiscard]] const std::vector<std::size_t>& launchSteps() const { return m_launchSteps; }
    [[nodiscard]] const std::vector<SavedReplay>& savedReplays() const { return m_savedReplays; }
    /// Each pair of allocations that a copy went between, in either direction, with the lower id
    /// first.
    [[nodiscard]] const std::set<std::pair<BlockId, BlockId>>& copiedBetween() const {
        return m_copiedBetween;
    }

    [[nodiscard]] std::size_t blockCount() const { return m_blocks.size(); }
    [[nodiscard]] const Block& block(BlockId id) const { return m_blocks.at(indexOf(id)); }
    [[nodiscard]] const Type& type(TypeId id) const { return m_types.at(indexOf(id)); }
    [[nodiscard]] std::size_t arrayCount() const { return m_arrays.size(); }
    [[nodiscard]] const ArrayInfo& array(ArrayId id) const { return m_arrays.at(indexOf(id)); }

    /// The allocation that holds `address` at a step, or else the last one that did; noBlock if
    /// none.
    [[nodiscard]] BlockId blockAt(Address address, std::size_t step) const;
    [[nodiscard]] Contents read(BlockId id, std::size_t offset, std::size_t bytes,
                                Moment moment) const;
    [[nodiscard]] const ChunkStore& chunks() const { return m_chunks; }

private:
    struct StepEntry {
        std::size_t offset;
        std::size_t rows;
    };
    struct Placed {
        Address address;
        /// The highest end address of this allocation and of all that start before it. A search
        /// backwards can stop once this is below the address that it looks for.
        Address reach;
        BlockId block;
    };

    void readRecords(const Progress& progress);
    void addStep(std::size_t offset, Step step);
    void addDefinitions(Step& step);
    void addDescription(Description description);
    void addWrite(Write write);
    void addProgramParts(Step& step);
    void checkLaunch(const Launch& launch);
    Block& knownBlock(BlockId id);
    void indexAddresses();

    TraceFile m_file;
    ChunkStore m_chunks;
    TraceHeader m_header;
    bool m_cutShort = true;
    std::vector<StepEntry> m_steps;
    std::vector<StepGroup> m_groups;
    std::vector<Block> m_blocks;
    std::vector<Type> m_types;
    std::vector<ArrayInfo> m_arrays;
    std::vector<Placed> m_byAddress;
    std::size_t m_liveBlocks = 0;
    std::size_t m_mostLiveBlocks = 0;
    std::size_t m_fullestStep = 0;
    std::vector<StepFinding> m_findings;
    std::vector<std::size_t> m_stepsWithOutput;
    std::vector<std::size_t> m_launchSteps;
    std::vector<SavedReplay> m_savedReplays;
    std::set<std::pair<BlockId, BlockId>> m_copiedBetween;
};

} // namespace strideview
