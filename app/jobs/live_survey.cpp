#include "app/jobs/live_survey.h"

#include "app/jobs/live_session.h"

namespace strideview {

LiveSurvey::Known& LiveSurvey::known(Subject subject) {
    return m_known[subject == Subject::Result && m_session.launches() == 0 ? Subject::Input
                                                                           : subject];
}

void LiveSurvey::forget(Subject subject) {
    m_known.erase(subject);
    m_known.erase(Subject::Difference);
}

std::size_t LiveSurvey::sliceCells(Subject subject) const {
    const Shape& shape = m_session.matrixOf(subject).placement().shape;
    return shape.rows * shape.columns;
}

RangeTally LiveSurvey::range(Subject subject, std::size_t slice, ComplexPart part) {
    slice = std::min(slice, m_session.matrixOf(subject).placement().shape.slices - 1);
    auto& ranges = known(subject).ranges;
    if (!ranges.contains({slice, part})) {
        const RangeTally range =
            m_inspector.range(m_session.field(subject, slice, part), {0, sliceCells(subject)});
        ranges[{slice, part}] = range;
    }
    return ranges.at({slice, part});
}

HistogramTally LiveSurvey::histogram(Subject subject, std::size_t slice, ComplexPart part,
                                     const Scale& scale) {
    const std::tuple asked(slice, part, scale.low, scale.high, scale.knee);
    auto& last = known(subject).histogram;
    if (!last || last->first != asked) {
        last = {asked, m_inspector.histogram(m_session.field(subject, slice, part),
                                             {0, sliceCells(subject)}, scale)};
    }
    return last->second;
}

std::vector<RangeTally> LiveSurvey::profile(Subject subject, CellIndex first, std::size_t columns,
                                            ComplexPart part, std::size_t points) {
    const CellField field = m_session.field(subject, first.slice, part);
    return m_inspector.profile(
        field, {first.row * field.matrix.view.columns + first.column, columns}, points);
}

FlawTally LiveSurvey::flaws(Subject subject, const FlawTally::Question& question) {
    const char kind = kindOf(m_session.typeOf(subject));
    if (kind != 'f' && kind != 'c') {
        return {};
    }
    // Painting a slice has taken its range, which saves a pass over the cells when all are finite.
    const auto& ranges = known(subject).ranges;
    if (kind == 'f' && subject != Subject::Difference && !ranges.empty() &&
        m_session.matrixOf(subject).placement().shape.slices == 1 &&
        ranges.begin()->second.nonFinite == 0) {
        return {};
    }
    if (question.from > 0) {
        return search(subject, question);
    }
    const std::pair asked = subject == Subject::Difference ? std::pair(question.tolerance.absolute,
                                                                       question.tolerance.relative)
                                                           : std::pair(0.0, 0.0);
    auto& last = known(subject).flaws;
    if (!last || last->first != asked) {
        last = {asked, search(subject, question)};
    }
    return last->second;
}

FlawTally LiveSurvey::search(Subject subject, const FlawTally::Question& question) {
    const Shape& shape = m_session.matrixOf(subject).placement().shape;
    if (const std::optional<CellField> whole = m_session.wholeField(subject)) {
        return m_inspector.flaws(*whole, {0, shape.elements()}, question);
    }
    FlawTally all;
    const std::size_t cells = sliceCells(subject);
    for (std::size_t slice = 0; slice < shape.slices; ++slice) {
        const std::size_t start = slice * cells;
        FlawTally one =
            m_inspector.flaws(m_session.field(subject, slice, {}), {0, cells},
                              {question.tolerance, question.from - std::min(question.from, start)});
        for (std::size_t* cell : {&one.first, &one.next, &one.worst}) {
            *cell += *cell == noCell ? 0 : start;
        }
        one.last += one.count > 0 ? start : 0;
        all.merge(one);
    }
    return all;
}

} // namespace strideview
