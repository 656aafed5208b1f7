#include "app/compare/cost_plots.h"

#include "app/bench/ranking.h"
#include "app/charts/marker.h"
#include "app/compare/cost_words.h"
#include "app/look/widgets.h"
#include "core/base/text.h"

#include <numeric>

namespace strideview {
namespace {

static_assert(allCandidates.size() <= markerCount);

/// Each stage has its colour in every chart, and its place in every stack.
std::vector<BarKind> stages() {
    return {{"allocation", &Theme::moved},
            {"upload", &Theme::accent},
            {"kernel", &Theme::pointer},
            {"download", &Theme::success}};
}

bool anyHas(const SizeResult& size, Phase phase) {
    return std::ranges::any_of(size.candidates, [phase](const CandidateResult& result) {
        return result.time(phase).has_value();
    });
}

Whisker whiskerOf(const Timing& time) {
    return {time.lowerQuartile, time.upperQuartile};
}

std::vector<double> numbers(std::initializer_list<std::size_t> counts) {
    return {counts.begin(), counts.end()};
}

/// Adds a row for each candidate that takes part, with the bars that `make` returns.
template <class Make>
BarPlot withRows(BarPlot plot, const SizeResult& size, const Make& make) {
    for (const CandidateResult& result : size.candidates) {
        if (result.skipped.empty()) {
            plot.rows.push_back({qtText(nameOf(result.candidate)), make(result)});
        }
    }
    return plot;
}

using Bars = std::vector<std::optional<Bar>>;

TimeUnit unitFor(const SizeResult& size, const std::vector<Phase>& phases) {
    double least = std::numeric_limits<double>::infinity();
    double most = 0;
    for (const CandidateResult& result : size.candidates) {
        for (const Phase phase : phases) {
            if (const auto& time = result.time(phase)) {
                least = std::min(least, time->median);
                most = std::max(most, time->median);
            }
        }
    }
    return TimeUnit::suiting(least, most);
}

std::optional<Bar> timeBar(const SizeResult& size, const CandidateResult& result, Phase phase,
                           TimeUnit unit) {
    const auto& time = result.time(phase);
    if (!time) {
        return std::nullopt;
    }
    Bar bar{
        {time->median}, unit.text(time->median), timingTip(size, result, phase), whiskerOf(*time)};
    if (phase == Phase::Total) {
        bar.parts.clear();
        for (const Phase part :
             {Phase::Allocation, Phase::UploadPageable,
              result.time(Phase::TunedKernel) ? Phase::TunedKernel : Phase::PlainKernel,
              Phase::DownloadPageable}) {
            bar.parts.push_back(result.time(part).value_or(Timing()).median);
        }
    }
    std::size_t place = 1;
    for (const std::vector<Candidate>& group : rankingOf(size, phase)) {
        if (std::ranges::count(group, result.candidate) > 0) {
            bar.badge = badgeOf(place, group.size() > 1);
            bar.winner = place == 1;
        }
        place += group.size();
    }
    return bar;
}

BarPlot timeBars(Cost cost, const SizeResult& size) {
    std::vector<Phase> phases = phasesOf(cost);
    if (cost == Cost::Kernel && !anyHas(size, Phase::TunedKernel)) {
        phases.pop_back();
    }
    const TimeUnit unit = unitFor(size, phases);
    BarPlot plot{stages(), cost == Cost::RoundTrip};
    if (!plot.stacked) {
        const auto colour =
            plot.kinds
                .at(static_cast<std::size_t>(cost) - static_cast<std::size_t>(Cost::Allocation))
                .colour;
        plot.kinds.clear();
        for (const Phase phase : phases) {
            plot.kinds.push_back({cost == Cost::Allocation ? "with table and free" : formOf(phase),
                                  colour, phase == phases.back() ? Fill::Solid : Fill::Pale});
        }
    }
    if (const auto ceiling = size.ceilings.of(phases.front())) {
        plot.limit = ceiling->median;
        plot.limitText = ceilingNameOf(cost) + ": " + unit.text(ceiling->median);
    }
    return withRows(plot, size, [&](const CandidateResult& result) {
        Bars bars;
        for (const Phase phase : phases) {
            bars.push_back(timeBar(size, result, phase, unit));
        }
        return bars;
    });
}

BarPlot callBars(const SizeResult& size) {
    return withRows({stages(), true}, size, [](const CandidateResult& result) -> Bars {
        if (!result.time(Phase::Total)) { // some are still to be counted
            return {std::nullopt};
        }
        const CallCounts& calls = result.calls;
        return {Bar{numbers({calls.allocation, calls.upload, calls.kernel, calls.download}),
                    qtText(grouped(calls.total())), callsTip(result)}};
    });
}

BarPlot byteBars(const SizeResult& size) {
    std::size_t data = 0;
    for (const CandidateResult& result : size.candidates) {
        data = std::max(data, result.bytes.data);
    }
    const BarPlot plot{
        {{data > 0 ? qtText(byteSize(data)) + " data" : "data", &Theme::accent, Fill::Pale},
         {"padding", &Theme::quietText, Fill::Hatched},
         {"tables", &Theme::pointer}},
        true};
    return withRows(plot, size, [](const CandidateResult& result) -> Bars {
        const Footprint& bytes = result.bytes;
        if (bytes.data == 0) {
            return {std::nullopt};
        }
        return {
            Bar{numbers({bytes.data, bytes.padding + bytes.slack, bytes.tables}),
                "+ " + qtText(byteSize(bytes.wasted())) + (bytes.hiddenPadding ? " or more" : ""),
                bytesTip(result)}};
    });
}

std::size_t styleOf(Candidate candidate) {
    return static_cast<std::size_t>(std::ranges::find(allCandidates, candidate) -
                                    allCandidates.begin());
}

double elementsOf(const SizeResult& size) {
    return static_cast<double>(size.shape.elements());
}

QString shortLabelOf(const Shape& shape) {
    return shape.rank == 2 && shape.rows == shape.columns ? QString::number(shape.rows) + "²"
                                                          : qtText(shape.text()).remove(' ');
}

QString plainNumber(double value) {
    return QLocale(QLocale::English).toString(value, 'g', 7);
}

QString timeLabel(double milliseconds) {
    if (milliseconds < 0.9995e-3) {
        return QString::number(milliseconds * 1e6, 'g', 3) + " ns";
    }
    const TimeUnit unit = milliseconds < 0.9995  ? TimeUnit{1e-3, "µs"}
                          : milliseconds < 999.5 ? TimeUnit{}
                                                 : TimeUnit{1e3, "s"};
    return QString::number(milliseconds / unit.milliseconds, 'g', 3) + " " + unit.name;
}

std::optional<LinePoint> pointOf(Cost cost, std::optional<Phase> phase, const SizeResult& size,
                                 const CandidateResult& result) {
    const double x = elementsOf(size);
    if (phase && result.time(*phase)) {
        return LinePoint{x, result.time(*phase)->median, whiskerOf(*result.time(*phase))};
    }
    if (cost == Cost::Calls && result.time(Phase::Total)) {
        return LinePoint{x, static_cast<double>(result.calls.total())};
    }
    if (const Footprint& bytes = result.bytes; cost == Cost::Bytes && bytes.data > 0) {
        return LinePoint{x,
                         1 + static_cast<double>(bytes.wasted()) / static_cast<double>(bytes.data)};
    }
    return std::nullopt;
}

PlotColumn columnOf(Cost cost, std::optional<Phase> phase, const SizeResult& size) {
    PlotColumn column{elementsOf(size), shortLabelOf(size.shape), columnTip(size, cost, phase)};
    if (const Ranking ranking = phase ? rankingOf(size, *phase) : Ranking(); !ranking.empty()) {
        std::ranges::transform(ranking.front(), std::back_inserter(column.winners), styleOf);
    }
    return column;
}

} // namespace

BarPlot barsOf(Cost cost, const SizeResult& size) {
    return cost == Cost::Calls   ? callBars(size)
           : cost == Cost::Bytes ? byteBars(size)
                                 : timeBars(cost, size);
}

std::optional<Phase> sweptPhaseOf(Cost cost, const BenchReport& report, SweepForms forms) {
    const std::vector<Phase> phases = phasesOf(cost);
    if (phases.empty()) {
        return std::nullopt;
    }
    const bool anyTuned = std::ranges::any_of(
        report.sizes, [](const SizeResult& size) { return anyHas(size, Phase::TunedKernel); });
    return (cost == Cost::Kernel ? forms.tuned && anyTuned : forms.pinned) ? phases.back()
                                                                           : phases.front();
}

std::vector<std::size_t> sizesInOrder(const BenchReport& report) {
    std::vector<std::size_t> order(report.sizes.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t index) {
        return std::pair(report.sizes[index].shape.elements(), index);
    });
    return order;
}

LinePlot linesOf(Cost cost, const BenchReport& report, SweepForms forms) {
    const std::optional<Phase> phase = sweptPhaseOf(cost, report, forms);
    LinePlot plot{.label = phase ? timeLabel : plainNumber};
    if (cost == Cost::Bytes) {
        plot.label = [](double ratio) { return plainNumber(ratio) + "×"; };
    }
    std::array<std::optional<PlotLine>, allCandidates.size()> lines;
    for (const std::size_t index : sizesInOrder(report)) {
        const SizeResult& size = report.sizes[index];
        plot.columns.push_back(columnOf(cost, phase, size));
        if (const auto ceiling = phase ? size.ceilings.of(*phase) : std::nullopt) {
            plot.limit.push_back({elementsOf(size), ceiling->median});
            plot.limitText = ceilingNameOf(cost);
        }
        for (const CandidateResult& result : size.candidates) {
            auto& line = lines.at(styleOf(result.candidate));
            if (!line && result.skipped.empty()) {
                line = PlotLine{qtText(nameOf(result.candidate)), styleOf(result.candidate)};
            }
            if (const auto point = pointOf(cost, phase, size, result); point && line) {
                line->points.push_back(*point);
            }
        }
    }
    for (auto& line : lines) {
        if (line) {
            plot.lines.push_back(std::move(*line));
        }
    }
    return plot;
}

} // namespace strideview
