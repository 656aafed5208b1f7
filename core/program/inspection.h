#pragma once

#include "core/replay/answer.h"
#include "core/replay/block_replay.h"
#include "core/trace/trace_writer.h"

#include <list>
#include <mutex>

namespace strideview {

class Replayer;

/// Answers questions about the inside of a trace's launches. It replays what it has to, and
/// remembers the latest answers. Without a Replayer, it has only those that were saved in the
/// trace.
///
/// The functions that take a Progress may take long, and throw Cancelled if it asks to stop. They
/// throw an Error with a message for the user if a launch cannot be replayed or is too large.
/// Several threads may call them at once, and no process outlives a call.
class Inspection {
public:
    explicit Inspection(std::shared_ptr<const Trace> trace,
                        std::shared_ptr<const Replayer> replayer = nullptr);

    [[nodiscard]] const std::shared_ptr<const Trace>& trace() const { return m_trace; }
    /// This is false for a saved trace and for a run on a real GPU. Running the source again on the
    /// simulated device is then the way to new answers.
    [[nodiscard]] bool canReplay() const { return m_replayer != nullptr; }
    /// What is remembered or saved for a launch. The subjects of blocks are their numbers.
    [[nodiscard]] std::vector<std::uint64_t> knownBlocks(std::size_t launchStep) const;
    /// The cells of global memory for which an answer is remembered or saved.
    [[nodiscard]] std::vector<WrittenCell> knownCells() const;

    /// `block` is its number in the grid, with x fastest.
    std::shared_ptr<const BlockReplay> block(std::size_t launchStep, std::uint64_t block,
                                             const Progress& progress = {});

    /// Why a cell has the value that it has after a step. Copies are followed back, so it may be a
    /// cell of the host's. Without a step, it is about the cell's last write by a kernel, or if
    /// there is none, about its last value.
    Answer why(const Cell& cell, std::optional<std::size_t> step, const Progress& progress = {});
    /// Why the store or the assignment with this index in BlockReplay::events has its value.
    Answer why(const BlockReplay& replay, std::uint32_t event, const Progress& progress = {});

    /// Writes the trace with the remembered answers added to it.
    void save(const TraceWriter::Sink& sink, const Progress& progress = {}) const;

private:
    struct Question {
        ReplayKind kind;
        std::size_t step;
        std::uint64_t subject;

        bool operator==(const Question&) const = default;
    };
    struct Remembered {
        Question question;
        std::shared_ptr<const std::string> bytes;
    };

    /// Returns the encoded answer. `replay` is called only if it is neither remembered nor saved.
    std::shared_ptr<const std::string> answerTo(const Question& question,
                                                const std::function<std::string()>& replay);
    std::shared_ptr<const Explanation> explain(const Origin& origin, const Progress& progress);
    Answer answerAt(const Cell& cell, Moment moment, const Progress& progress);
    [[nodiscard]] std::vector<Question> knownQuestions() const;

    std::shared_ptr<const Trace> m_trace;
    std::shared_ptr<const Replayer> m_replayer;
    mutable std::mutex m_mutex;
    /// The most recently used comes first.
    std::list<Remembered> m_remembered;
};

} // namespace strideview
