#include "core/program/supervised_run.h"

#include "core/base/host_memory.h"
#include "core/base/text.h"
#include "core/program/child_process.h"
#include "core/program/program_output.h"
#include "core/program/time_limit.h"

#include <csignal>
#include <cstring>
#include <fmt/core.h>
#include <sys/personality.h>
#include <sys/resource.h>

namespace strideview {
namespace {

/// A program that is asked to stop has this long to close its trace before it is killed.
constexpr double graceSeconds = 0.7;

/// Counting the costs of this many accesses takes about two seconds on one core.
constexpr std::uint64_t quickCostAccesses = 400'000'000;

enum class StopReason : std::uint8_t { None, Request, Output, Time, Memory };

/// Holds a program that has been started to its limits, and says how it ended.
class Supervisor {
public:
    Supervisor(const ProgramRequest& request, std::size_t memoryBytes, ChildProcess& process,
               ProgramOutput& output)
        : m_request(request),
          m_memoryBytes(memoryBytes),
          m_process(process),
          m_output(output),
          m_time(request, process.id()) {}

    void waitForEnd(const Progress& progress) {
        RunClock clock;
        double secondsSinceStop = 0;
        while (!m_process.poll()) {
            progress.report(0.2 + 0.7 * std::min(m_time.fractionUsed(), 1.0));
            m_output.showNew();
            if (m_reason == StopReason::None) {
                m_time.count(clock.tick());
                m_reason = reasonToStop();
            } else {
                // The program stops only where that is safe, so it is asked again and again.
                m_process.signal(secondsSinceStop > graceSeconds ? SIGKILL : SIGTERM);
                secondsSinceStop += clock.tick();
            }
        }
    }

    void conclude(const std::vector<channel::Event>& events, ProgramResult& result) const {
        const channel::Event* ending = nullptr;
        for (const channel::Event& event : events) {
            if (event.kind == channel::EventKind::Note) {
                result.notes.push_back(event.text);
            } else if (event.kind != channel::EventKind::Finding) {
                ending = &event;
            }
        }
        if (m_output.passedLimit() && m_reason != StopReason::Output) {
            result.notes.push_back("the output is cut off at its limit of " +
                                   byteSize(m_request.limits.outputBytes));
        }
        if (ending != nullptr && ending->kind != channel::EventKind::Interrupted) {
            result.outcome =
                ending->kind == channel::EventKind::Crash ? Outcome::Crashed : Outcome::Stopped;
            result.ending = ending->text;
        } else if (m_reason != StopReason::None || ending != nullptr) {
            result.outcome = Outcome::Stopped;
            result.ending = stopMessage(ending);
        } else if (const int signal = m_process.fatalSignal(); signal != 0) {
            result.outcome = Outcome::Crashed;
            result.ending = fmt::format(
                "the program crashed, and its place could not be found: it got signal {} ({})",
                signal, strsignal(signal));
        } else {
            result.outcome = Outcome::Finished;
            result.exitStatus = m_process.exitValue();
        }
    }

private:
    [[nodiscard]] StopReason reasonToStop() const {
        return *m_request.stop                             ? StopReason::Request
               : m_output.passedLimit()                    ? StopReason::Output
               : m_time.passed()                           ? StopReason::Time
               : m_process.residentBytes() > m_memoryBytes ? StopReason::Memory
                                                           : StopReason::None;
    }

    /// `answer` is the program's Interrupted event, or null if it was killed before it sent one.
    [[nodiscard]] std::string stopMessage(const channel::Event* answer) const {
        const std::string where = answer != nullptr ? answer->text : "";
        const std::string stopped =
            fmt::format("the program was stopped{}{}",
                        where.empty() || where.starts_with(' ') ? "" : " ", where);
        switch (m_reason) {
        case StopReason::Request:
            return stopped + " on request";
        case StopReason::Output:
            return stopped + ": its output passed the limit of " +
                   byteSize(m_request.limits.outputBytes);
        case StopReason::Time:
            return stopped + ": " +
                   m_time.explain(answer != nullptr ? std::optional(answer->activity)
                                                    : std::nullopt);
        case StopReason::Memory:
            return stopped + ": with its checks it passed the memory limit of " +
                   byteSize(m_memoryBytes) + "; try smaller sizes";
        case StopReason::None:
            break;
        }
        return stopped + " by a signal";
    }

    const ProgramRequest& m_request;
    std::size_t m_memoryBytes;
    ChildProcess& m_process;
    ProgramOutput& m_output;
    TimeLimit m_time;
    StopReason m_reason = StopReason::None;
};

} // namespace

void prepareProgram(std::span<const std::pair<int, int>> descriptors) {
    for (const auto& [from, to] : descriptors) {
        dup2(from, to);
    }
    // This gives the same stack addresses in every run, where the system allows it.
    personality(ADDR_NO_RANDOMIZE);
    // Without a limit on the stack, a runaway recursion would take all the memory.
    constexpr rlim_t usualStackBytes = rlim_t{8} << 20;
    if (rlimit stack{}; getrlimit(RLIMIT_STACK, &stack) == 0 && stack.rlim_cur == RLIM_INFINITY) {
        stack.rlim_cur = 32 * usualStackBytes;
        setrlimit(RLIMIT_STACK, &stack);
    }
}

std::vector<channel::Event> supervise(const QString& executable, const ProgramRequest& request,
                                      const TraceHeader& header,
                                      const std::function<void()>& started,
                                      const Progress& progress, NamelessFile& steps,
                                      NamelessFile* launches, ProgramResult& result) {
    const ProgramLimits& limits = request.limits;
    const std::size_t memoryBytes = std::min(limits.memoryBytes, availableHostBytes() / 10 * 9);
    NamelessFile setup(NamelessFile::Place::Memory);
    NamelessFile events(NamelessFile::Place::Memory);
    NamelessFile input(NamelessFile::Place::Memory);
    ProgramOutput output(request);
    const channel::SetupNumbers numbers{
        .memoryBytes = memoryBytes,
        .traceBytes = limits.traceBytes,
        .accessBudget = limits.accessBudget(),
        .workers = limits.workers,
        .liveOutput = request.showOutput != nullptr,
        .costedLaunches = request.costs != CostCounting::None ? mostLaunchesListed : 0,
        .costBudget = request.costs == CostCounting::All ? tooLarge : quickCostAccesses,
        .replayBytes = launches != nullptr ? limits.replayBytes : 0};
    const std::string encoded = channel::encode(channel::Setup{numbers, header});
    setup.append(std::as_bytes(std::span(encoded)));
    const QByteArray typed = request.input.value_or("");
    input.append(std::as_bytes(std::span(typed.constData(), typed.size())));

    std::vector<std::pair<int, int>> descriptors{
        {setup.descriptor(), channel::SetupFile},
        {steps.descriptor(), channel::TraceFile},
        {events.descriptor(), channel::EventFile},
        {output.descriptor(OutputStream::Output), channel::OutputFile},
        {output.descriptor(OutputStream::Errors), channel::ErrorFile},
        {output.descriptor(OutputStream::Output), STDOUT_FILENO},
        {output.descriptor(OutputStream::Errors), STDERR_FILENO},
        {request.input ? input.descriptor() : STDIN_FILENO, STDIN_FILENO}};
    if (launches != nullptr) {
        descriptors.emplace_back(launches->descriptor(), channel::LaunchFile);
    }
    ChildProcess process([&descriptors] { prepareProgram(descriptors); });
    process.setInputChannelMode(QProcess::ForwardedInputChannel);
    process.setProcessChannelMode(QProcess::ForwardedChannels);
    process.setWorkingDirectory(request.workingFolder);
    if (request.project.openMp && !request.onGpu && !qEnvironmentVariableIsSet("OMP_NUM_THREADS")) {
        // The checks of host code take a lock, so threads that nobody has asked for only slow it.
        process.setEnvironment(QProcess::systemEnvironment() << "OMP_NUM_THREADS=1");
    }
    process.begin(executable, request.arguments);
    started();

    Supervisor supervisor(request, memoryBytes, process, output);
    supervisor.waitForEnd(progress);
    events.requireComplete();
    std::vector<channel::Event> sent = channel::decodeEvents(events.read(0, limits.traceBytes));
    supervisor.conclude(sent, result);
    output.finish(result);
    return sent;
}

} // namespace strideview
