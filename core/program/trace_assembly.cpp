// A running program writes each step as it happens. Some facts are known only later: how often a
// finding was repeated, that an earlier copy is to blame for one, and the best name for each
// allocation. The trace is therefore written a second time, with those in place.

#include "core/program/trace_assembly.h"

#include "core/trace/codec.h"
#include "core/trace/trace_writer.h"

#include <algorithm>
#include <fmt/core.h>

namespace strideview {
namespace {

/// Calls `visit` with each whole record. A program may have been killed at any byte.
template <class Visit>
void forEachRecord(NamelessFile& steps, const Visit& visit) {
    if (steps.size() <= TraceFile::firstRecordOffset) {
        return;
    }
    const TraceFile file(steps.procPath());
    for (auto record = file.recordAt(TraceFile::firstRecordOffset); record;
         record = file.recordAt(record->endOffset)) {
        visit(*record, file.size());
    }
}

LaunchSummary summaryOf(const Step& step, std::size_t index, bool simulated) {
    const Launch& launch = step.launch.value();
    return {index,
            step.function.substr(0, step.function.rfind("<<<")),
            step.place ? step.place->line : 0,
            launch.grid,
            launch.block,
            !simulated || step.status != Status::Success ? LaunchChecks::None
            : launch.boundsOnly                          ? LaunchChecks::Bounds
                                                         : LaunchChecks::All};
}

class Assembly {
public:
    Assembly(const TraceHeader& header, const std::vector<channel::Event>& events,
             ProgramResult& result)
        : m_writer([this](std::span<const std::byte> bytes) { m_file.append(bytes); }, header),
          m_result(result),
          m_simulated(header.simulated) {
        std::map<std::size_t, const channel::Event*> latest;
        for (const channel::Event& event : events) {
            if (event.kind == channel::EventKind::Finding) {
                latest[event.order] = &event;
            }
        }
        for (const auto& [order, event] : latest) {
            m_findings.emplace(event->step, event->finding);
        }
    }

    std::shared_ptr<const Trace> make(NamelessFile& steps, const Progress& progress) {
        forEachRecord(steps, [&](const TraceRecord& record, std::size_t size) {
            progress.report(record.endOffset, 3 * size);
            if (record.kind == RecordKind::Step) {
                for (Description& description : decodeStep(record.payload).descriptions) {
                    m_names[description.block] = std::move(description.name);
                }
            }
        });
        Step closing;
        forEachRecord(steps, [&](const TraceRecord& record, std::size_t size) {
            progress.report(size + record.endOffset, 3 * size);
            if (record.kind == RecordKind::Chunk) {
                const Frame frame = Frame::around(record.kind, record.payload);
                m_file.append(std::as_bytes(std::span(&frame, 1)));
                m_file.append(record.payload);
            } else if (record.kind == RecordKind::Step) {
                Step step = decodeStep(record.payload);
                step.function == "end" ? void(closing = std::move(step))
                                       : add(std::move(step), false);
            }
        });
        close(std::move(closing));
        return std::make_shared<const Trace>(m_file.procPath(), progress.part(0.67, 1));
    }

private:
    void add(Step step, bool last) {
        for (Description& description : step.descriptions) {
            description.name = m_names[description.block];
        }
        m_allocations += step.allocations.size();
        // The result's output is cut off at the limit, and the steps' output must match it.
        step.output =
            m_result.output.substr(m_output, last ? std::string::npos : step.output.size());
        step.errorOutput = m_result.errorOutput.substr(m_errors, last ? std::string::npos
                                                                      : step.errorOutput.size());
        m_output += step.output.size();
        m_errors += step.errorOutput.size();
        for (auto entry = m_findings.lower_bound(m_step);
             entry != m_findings.end() && (last || entry->first == m_step); ++entry) {
            // The step of a finding may never have been written, nor the allocations in that step.
            Finding& finding = step.findings.emplace_back(entry->second);
            std::erase_if(finding.bytes, [this](const Region& region) {
                return indexOf(region.block) >= m_allocations;
            });
            std::erase_if(finding.strays, [this](const Stray& stray) {
                return indexOf(stray.block) >= m_allocations;
            });
        }
        if (step.launch) {
            std::vector<LaunchSummary>& launches = m_result.launches;
            launches.insert(launches.end(),
                            std::min(step.repeats, mostLaunchesListed - launches.size()),
                            summaryOf(step, m_step, m_simulated));
        }
        m_writer.addStep(step);
        ++m_step;
    }

    void close(Step closing) {
        const bool finished = m_result.outcome == Outcome::Finished;
        closing.section = "end";
        closing.label = finished ? "exit" : m_result.outcome == Outcome::Crashed ? "crash" : "stop";
        closing.function = closing.label;
        if (finished) {
            closing.arguments = {{"", std::to_string(*m_result.exitStatus)}};
        }
        closing.note =
            finished ? fmt::format("The program ends with exit status {}.", *m_result.exitStatus)
                     : "T" + m_result.ending.substr(1) + ".";
        add(std::move(closing), true);
        m_writer.finish();
    }

    NamelessFile m_file;
    TraceWriter m_writer;
    ProgramResult& m_result;
    bool m_simulated;
    std::multimap<std::size_t, Finding> m_findings;
    std::map<BlockId, std::string> m_names;
    std::size_t m_step = 0;
    std::size_t m_allocations = 0;
    std::size_t m_output = 0;
    std::size_t m_errors = 0;
};

} // namespace

void assembleTrace(NamelessFile& steps, const TraceHeader& header,
                   const std::vector<channel::Event>& events, const Progress& progress,
                   ProgramResult& result) {
    result.trace = Assembly(header, events, result).make(steps, progress);
}

} // namespace strideview
