#pragma once

#include "app/lesson/script/lesson.h"
#include "app/steps/scene/frame_state.h"
#include "app/steps/scene/threads.h"

namespace strideview {

struct ProgramResult;

// What can be told without a run. Each throws an Error for an unknown name or a wrong form.
void checkFact(const Expression& fact, const LessonSizes& sizes);
void checkClick(const Expression& click, const LessonSizes& sizes);

/// What a run says just after one position. Each function throws an Error if the run has no such
/// thing.
class RunFacts {
public:
    RunFacts(const Plan& plan, const ProgramResult& result, const LessonSizes& sizes,
             Position position);

    [[nodiscard]] QString textOf(const Expression& fact) const;
    [[nodiscard]] BlockId block(const Expression& path) const;
    [[nodiscard]] BytePlace cell(const Expression& path) const;
    /// The bytes that answer a question, of blocks that are there before the step. Never empty.
    [[nodiscard]] std::vector<Region> cells(const Expression& click) const;
    /// The first warp's first load, or else its first store.
    [[nodiscard]] WarpAccess warpAccess(bool load) const;

private:
    /// Its place in Launch::accesses.
    [[nodiscard]] std::size_t firstAccess(std::uint64_t thread, bool load) const;
    [[nodiscard]] double number(const Expression& fact) const;
    [[nodiscard]] std::size_t count(const Expression& fact) const;
    [[nodiscard]] double measure(const Expression& call) const;
    [[nodiscard]] std::string pathText(const Expression& path) const;
    [[nodiscard]] const Launch& launch() const;
    [[nodiscard]] std::optional<double> valueAt(BytePlace place) const;
    [[nodiscard]] std::vector<Region> written() const;
    [[nodiscard]] std::vector<Region> holding(BlockId block, double value) const;

    const Plan& m_plan;
    const Trace& m_trace;
    const ProgramResult& m_result;
    const LessonSizes& m_sizes;
    Position m_position;
    Step m_step;
};

} // namespace strideview
