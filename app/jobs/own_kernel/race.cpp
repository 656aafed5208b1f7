#include "app/jobs/own_kernel/race.h"

#include "app/bench/sampling.h"
#include "app/jobs/own_kernel/mismatches.h"
#include "core/base/text.h"
#include "core/matrix/statistics.h"
#include "core/trace/cost_summary.h"
#include "kernels/backend.h"

#include <fmt/format.h>

namespace strideview {
namespace {

constexpr std::size_t sectorBytes = 32;

struct Entrant {
    Racer racer;
    std::unique_ptr<OwnRun> run{};
};

std::string geometryOf(const LaunchPlan& plan) {
    const auto text = [](const std::array<Quantity, 3>& sizes) {
        return sizes[2].size() > 1
                   ? fmt::format("({}, {}, {})", sizes[0].size(), sizes[1].size(), sizes[2].size())
               : sizes[1].size() > 1 ? fmt::format("({}, {})", sizes[0].size(), sizes[1].size())
                                     : std::to_string(sizes[0].size());
    };
    return plan.entry.onHost ? "" : "<<<" + text(plan.grid) + ", " + text(plan.block) + ">>>";
}

void countTraffic(const Trace& trace, Racer& racer) {
    for (const std::size_t step : trace.launchSteps()) {
        if (const std::optional<LaunchCosts> costs = trace.step(step).launch->costs) {
            const CostTotals totals = totalsOf(*costs);
            const RequestCounts shared = totals.in(MemorySpace::Shared);
            racer.sectors += totals.in(MemorySpace::Global).transactions;
            racer.conflictPasses +=
                shared.transactions - std::min(shared.transactions, shared.leastTransactions);
        }
    }
}

/// Binds the kernel and runs it once. Throws an Error that says why it cannot take part.
void enter(const KernelJob& job, const std::shared_ptr<const CompiledKernels>& compiled,
           const Signature& kernel, Entrant& entrant, const Progress& progress) {
    const Binding binding = job.bind(*compiled, job.choices.suitedTo(kernel));
    for (const BindingField& field : binding.fields) {
        if (!field.problem.empty()) {
            throw Error(field.name + ": " + field.problem);
        }
    }
    entrant.racer.layout = binding.layout;
    entrant.racer.geometry = geometryOf(*binding.plan);
    BoundKernel bound{job.request, compiled, binding.plan, job.worker};
    bound.request.costs = CostCounting::All;
    entrant.run = startRun(std::move(bound));
    const LaunchReport report = entrant.run->launch(progress);
    for (const Finding& finding : report.findings()) {
        if (finding.severity == Severity::Error) {
            throw Error(finding.message);
        }
    }
    if (!report.hasResult) {
        throw Error(report.program.ending);
    }
    if (report.program.trace) {
        countTraffic(*report.program.trace, entrant.racer);
    }
}

Tolerance usualToleranceFor(const Matrix& result) {
    if (kindOf(result.type()) != 'f' && !isComplex(result.type())) {
        return {};
    }
    const std::size_t bytes = elementBytes(result.type()) / (isComplex(result.type()) ? 2 : 1);
    const double relative = bytes == 8 ? 1e-10 : bytes == 4 ? 1e-4 : 2e-2;
    // A sum that cancels out is off by a share of its terms, and not of itself.
    const ShadeRange range = shadeRangeOf(result);
    return {relative / 10 * std::max(std::abs(range.low), std::abs(range.high)), relative};
}

/// Holds each result against the reference or the first result.
class Referee {
public:
    explicit Referee(const RaceRules& rules)
        : m_standard(rules.reference), m_tolerance(rules.tolerance) {}

    /// Throws an Error if the result differs.
    void judge(const std::string& name, Matrix result) {
        m_tolerance = m_tolerance ? m_tolerance : usualToleranceFor(result);
        if (!m_standard) {
            m_standard = std::make_shared<const Matrix>(std::move(result));
            m_name = "the result of " + name;
            return;
        }
        const std::string opening = "its result is not " + m_name;
        const Mismatches found =
            aboutFile(opening, [&] { return mismatchesOf(result, *m_standard, *m_tolerance); });
        if (found.count > 0) {
            throw Error(opening + ": " + summaryOf(found));
        }
        ++m_agreed;
    }

    [[nodiscard]] std::string verdict() const {
        if (m_agreed == 0) {
            return {};
        }
        return fmt::format("Each ranked result matches {}{}.", m_name,
                           m_tolerance->absolute == 0 && m_tolerance->relative == 0
                               ? " exactly"
                               : fmt::format(", within {:.2g} plus {:.2g} of each value",
                                             m_tolerance->absolute, m_tolerance->relative));
    }

private:
    std::shared_ptr<const Matrix> m_standard;
    std::optional<Tolerance> m_tolerance;
    std::string m_name = "the reference";
    std::size_t m_agreed = 0;
};

/// A kernel has to read what has contents, and to write its result.
std::size_t leastBytesOf(const LaunchPlan& plan) {
    const auto bytesOf = [](const BoundArray& array) {
        return array.rowBytes() * array.storedShape().totalRows();
    };
    std::size_t bytes = bytesOf(plan.resultArray());
    for (const BoundArray& array : plan.arrays) {
        bytes += array.contents ? bytesOf(array) : 0;
    }
    return bytes;
}

void timeOnGpu(std::vector<Entrant>& entrants, std::size_t leastBytes, const RaceRules& rules,
               Race& race, const Progress& progress) {
    const Backend backend = Backend::open(DeviceChoice::Gpu);
    Runtime runtime(*backend.device);
    const std::size_t half = divideRoundingUp(leastBytes, 2);
    const BlockLabel label{"d_copy", ElementType::UInt8, Shape::vector(half)};
    const Buffer from = runtime.allocate(Allocator::Linear, label);
    const Buffer to = runtime.allocate(Allocator::Linear, label);
    std::vector<TimedWork> works{[&] {
        return backend.launcher->millisecondsOf(
            [&] { runtime.copy(to.pointer(), from.pointer(), half, CopyKind::DeviceToDevice); });
    }};
    for (Entrant& entrant : entrants) {
        works.emplace_back([&entrant, &progress] {
            entrant.run->rewind();
            const LaunchReport report = entrant.run->launch(progress);
            return report.milliseconds ? *report.milliseconds : throw Error(report.program.ending);
        });
    }
    const std::vector<Timing> times =
        timeInTurns(works, Sampling::on(backend.device->info(), rules.repeats), progress);
    race.ceiling.time = times.front();
    for (std::size_t index = 0; index < entrants.size(); ++index) {
        entrants[index].racer.time = times[index + 1];
    }
}

void rank(std::vector<Racer>& racers) {
    std::ranges::stable_sort(racers, {}, [](const Racer& racer) {
        return std::pair(racer.cost(), racer.conflictPasses);
    });
    const Racer* leader = nullptr;
    for (Racer& racer : racers) {
        const bool tied =
            leader != nullptr && (racer.time ? areTied(*leader->time, *racer.time)
                                             : leader->sectors == racer.sectors &&
                                                   leader->conflictPasses == racer.conflictPasses);
        racer.rank = leader == nullptr ? 1 : leader->rank + (tied ? 0 : 1);
        leader = tied ? leader : &racer;
    }
}

} // namespace

Race runRace(const KernelJob& job, const RaceRules& rules, const Progress& progress) {
    Race race{
        Backend::open(job.worker ? DeviceChoice::Gpu : DeviceChoice::Simulated).device->info().name,
        !job.worker};
    const auto compiled = job.compile(
        rules.names.empty() ? std::vector{job.choices.entry} : rules.names, progress.part(0, 0.1));
    race.diagnostics = compiled->diagnostics;
    if (!race.diagnostics.empty()) {
        return race;
    }
    std::vector<Signature> kernels =
        rules.names.empty() ? compiled->signatures : std::vector<Signature>();
    for (const std::string& name :
         kernels.empty() && rules.names.empty() ? std::vector<std::string>(1) : rules.names) {
        kernels.push_back(compiled->find(name));
    }

    Referee referee(rules);
    std::vector<Entrant> entrants;
    std::vector<Racer> skipped;
    for (const Signature& kernel : kernels) {
        const double done = static_cast<double>(entrants.size() + skipped.size());
        const double share = 0.7 / static_cast<double>(kernels.size());
        Entrant entrant{{kernel.name}};
        try {
            enter(job, compiled, kernel, entrant,
                  progress.part(0.1 + done * share, 0.1 + (done + 1) * share));
            referee.judge(kernel.name, entrant.run->download());
            entrants.push_back(std::move(entrant));
        } catch (const Error& error) {
            skipped.push_back({kernel.name, error.what(), entrant.run != nullptr});
        }
    }
    race.agreement = referee.verdict();
    if (!entrants.empty()) {
        const std::size_t leastBytes = leastBytesOf(entrants.front().run->plan());
        race.ceiling.sectors = divideRoundingUp(leastBytes, sectorBytes);
        if (job.worker) {
            timeOnGpu(entrants, leastBytes, rules, race, progress.part(0.8, 1));
        }
    }
    std::ranges::transform(entrants, std::back_inserter(race.racers), &Entrant::racer);
    rank(race.racers);
    race.racers.insert(race.racers.end(), skipped.begin(), skipped.end());
    if (race.simulated) {
        race.notes.emplace_back(
            "the simulated device has no times that a GPU would have, so the kernels "
            "are ranked by the sectors of global memory that they ask for, and then "
            "by bank conflicts; caches and arithmetic are not counted");
    }
    return race;
}

std::vector<std::string> verdictsOn(const Race& race) {
    if (race.racers.empty() || race.racers.front().rank == 0) {
        return {};
    }
    const Racer& best = race.racers.front();
    const auto amount = [](const Racer& racer) {
        return racer.time ? threeDigits(racer.time->median) + " ms"
                          : counted(racer.sectors, "sector");
    };
    std::vector<std::string> winners;
    std::string others;
    for (const Racer& racer : race.racers) {
        if (racer.rank == 1) {
            winners.push_back(racer.name);
        } else if (racer.rank > 1 && !racer.time && racer.sectors == best.sectors) {
            others += fmt::format("; {} needs as many, and has more bank conflicts", racer.name);
        } else if (racer.rank > 1) {
            others +=
                fmt::format("; {} {} {} times as {}", racer.name, racer.time ? "takes" : "needs",
                            threeDigits(racer.cost() / best.cost()), racer.time ? "long" : "many");
        }
    }
    const char* standing = winners.size() > 1 ? "tie at"
                           : !others.empty()  ? "wins with"
                           : best.time        ? "takes"
                                              : "needs";
    return {fmt::format("{} {} {}{}.", fmt::join(winners, " and "), standing, amount(best), others),
            fmt::format(
                "A copy of as many bytes as the arrays hold {} {}, so the best reaches {:.2f} of "
                "that ceiling.",
                best.time ? "takes" : "needs", amount(race.ceiling),
                race.ceiling.cost() / std::max(best.cost(), 1e-9))};
}

} // namespace strideview
