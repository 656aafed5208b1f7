#pragma once

#include "app/jobs/subject.h"
#include "kernels/inspect/inspector.h"

#include <map>

namespace strideview {

class LiveSession;

/// The reductions over a session's subjects. Answers are kept until their subject changes, so that
/// zooming and panning cost none. A subject must have no obstacle.
class LiveSurvey {
public:
    LiveSurvey(const LiveSession& session, Runtime& runtime)
        : m_session(session), m_inspector(runtime) {}

    /// A slice past the last stands for the last.
    RangeTally range(Subject subject, std::size_t slice, ComplexPart part);
    HistogramTally histogram(Subject subject, std::size_t slice, ComplexPart part,
                             const Scale& scale);
    /// Of `columns` cells of one row, in at most `points` shares.
    std::vector<RangeTally> profile(Subject subject, CellIndex first, std::size_t columns,
                                    ComplexPart part, std::size_t points);
    /// In all slices.
    FlawTally flaws(Subject subject, const FlawTally::Question& question);

    /// Its values have changed, and so have the difference's.
    void forget(Subject subject);

private:
    struct Known {
        std::map<std::pair<std::size_t, ComplexPart>, RangeTally> ranges;
        /// The last of each, with what was asked.
        std::optional<
            std::pair<std::tuple<std::size_t, ComplexPart, double, double, double>, HistogramTally>>
            histogram;
        std::optional<std::pair<std::pair<double, double>, FlawTally>> flaws;
    };

    Known& known(Subject subject);
    [[nodiscard]] std::size_t sliceCells(Subject subject) const;
    FlawTally search(Subject subject, const FlawTally::Question& question);

    const LiveSession& m_session;
    Inspector m_inspector;
    std::map<Subject, Known> m_known;
};

} // namespace strideview
