#include "core/program/supervised_run.h"

#include "core/base/error.h"
#include "core/base/host_memory.h"
#include "core/base/text.h"
#include "core/program/child_process.h"

#include <QDir>
#include <QElapsedTimer>
#include <csignal>
#include <cstring>
#include <fmt/core.h>
#include <sys/personality.h>
#include <sys/resource.h>
#include <unistd.h>

namespace strideview {
namespace {

/// After this, a program that has not closed its trace is killed.
constexpr qint64 graceMilliseconds = 700;

struct Stop {
    /// Goes after "the program was stopped at a.cu:3".
    std::string cause;
};

std::optional<Stop> limitReached(const ProgramRequest& request, std::size_t memoryBytes,
                                 const ChildProcess& process, const QElapsedTimer& clock,
                                 std::size_t printedBytes) {
    const ProgramLimits& limits = request.limits;
    if (*request.stop) {
        return Stop{" on request"};
    }
    if (printedBytes > limits.outputBytes) {
        return Stop{
            fmt::format(": its output passed the limit of {}", byteSize(limits.outputBytes))};
    }
    if (static_cast<double>(clock.elapsed()) > limits.seconds * 1000) {
        return Stop{fmt::format(
            ": it passed the time limit of {} s; look for an endless loop, or try smaller sizes{}",
            limits.seconds,
            request.onGpu ? "" : ", since the simulated device runs one thread at a time")};
    }
    if (process.residentBytes() > memoryBytes) {
        return Stop{
            fmt::format(": with its checks it passed the memory limit of {}; try smaller sizes",
                        byteSize(memoryBytes))};
    }
    return std::nullopt;
}

void conclude(const ChildProcess& process, const std::optional<Stop>& stop,
              const std::vector<channel::Event>& events, ProgramResult& result) {
    const channel::Event* ending = nullptr;
    for (const channel::Event& event : events) {
        if (event.kind == channel::EventKind::Note) {
            result.notes.push_back(event.text);
        } else if (event.kind != channel::EventKind::Finding) {
            ending = &event;
        }
    }
    if (ending != nullptr && ending->kind != channel::EventKind::Interrupted) {
        result.outcome =
            ending->kind == channel::EventKind::Crash ? Outcome::Crashed : Outcome::Stopped;
        result.ending = ending->text;
    } else if (stop || ending != nullptr) {
        result.outcome = Outcome::Stopped;
        result.ending = "the program was stopped" + (ending != nullptr ? ending->text : "") +
                        stop.value_or(Stop{" by a signal"}).cause;
    } else if (process.exitStatus() == QProcess::CrashExit) {
        result.outcome = Outcome::Crashed;
        result.ending = "the program crashed, and its place could not be found";
    } else {
        result.outcome = Outcome::Finished;
        result.exitStatus = process.exitCode();
    }
}

} // namespace

NamelessFile::NamelessFile() {
    if (!open()) {
        throw Error(fmt::format("the steps cannot be recorded in {}: {}",
                                QDir::tempPath().toStdString(), errorString().toStdString()));
    }
}

void NamelessFile::append(std::span<const std::byte> bytes) {
    if (write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes)) !=
        std::ssize(bytes)) {
        throw Error(fmt::format("the steps cannot be recorded in {}: {}",
                                QDir::tempPath().toStdString(), errorString().toStdString()));
    }
}

std::string NamelessFile::contents(std::size_t mostBytes) {
    seek(0);
    return read(std::min(size(), static_cast<qint64>(mostBytes))).toStdString();
}

std::string NamelessFile::procPath() {
    flush();
    return fmt::format("/proc/self/fd/{}",
                       handle()); // asking QTemporaryFile for a name would give it one
}

std::vector<channel::Event> supervise(const QString& executable, const ProgramRequest& request,
                                      const TraceHeader& header,
                                      const std::function<void()>& started,
                                      const Progress& progress, NamelessFile& steps,
                                      ProgramResult& result) {
    const ProgramLimits& limits = request.limits;
    const std::size_t memoryBytes = std::min(limits.memoryBytes, availableHostBytes() / 10 * 9);
    NamelessFile setup;
    NamelessFile events;
    NamelessFile input;
    NamelessFile output;
    NamelessFile errors;
    const std::string encoded = channel::encode(
        channel::Setup{memoryBytes, limits.traceBytes, limits.seconds, limits.workers, header});
    setup.append(std::as_bytes(std::span(encoded)));
    setup.flush();
    const QByteArray typed = request.input.value_or("");
    input.append(std::as_bytes(std::span(typed.constData(), typed.size())));
    input.seek(0);

    const std::array<std::pair<int, int>, 8> descriptors{
        {{setup.handle(), channel::SetupFile},
         {steps.handle(), channel::TraceFile},
         {events.handle(), channel::EventFile},
         {output.handle(), channel::OutputFile},
         {errors.handle(), channel::ErrorFile},
         {output.handle(), STDOUT_FILENO},
         {errors.handle(), STDERR_FILENO},
         {request.input ? input.handle() : STDIN_FILENO, STDIN_FILENO}}};
    ChildProcess process([&descriptors] {
        for (const auto& [from, to] : descriptors) {
            dup2(from, to);
        }
        // The same stack addresses in every run, where the system allows that.
        personality(ADDR_NO_RANDOMIZE);
        // Without a limit, a runaway recursion would take all the memory.
        constexpr rlim_t usualStackBytes = rlim_t{8} << 20;
        if (rlimit stack{};
            getrlimit(RLIMIT_STACK, &stack) == 0 && stack.rlim_cur == RLIM_INFINITY) {
            stack.rlim_cur = 32 * usualStackBytes;
            setrlimit(RLIMIT_STACK, &stack);
        }
    });
    process.setInputChannelMode(QProcess::ForwardedInputChannel);
    process.setProcessChannelMode(QProcess::ForwardedChannels);
    process.setWorkingDirectory(request.workingFolder);
    process.begin(executable, request.arguments);
    started();

    QElapsedTimer clock;
    clock.start();
    const auto printedBytes = [&] {
        return static_cast<std::size_t>(output.size() + errors.size());
    };
    std::optional<Stop> stop;
    QElapsedTimer sinceStop;
    while (!process.ended()) {
        progress.report(std::min(
            0.2 + 0.7 * static_cast<double>(clock.elapsed()) / 1000 / limits.seconds, 0.9));
        if (stop) {
            process.signal(sinceStop.elapsed() > graceMilliseconds ? SIGKILL : SIGTERM);
        } else {
            stop = limitReached(request, memoryBytes, process, clock, printedBytes());
            sinceStop.start();
        }
    }
    std::vector<channel::Event> told = channel::decodeEvents(events.contents(limits.traceBytes));
    conclude(process, stop, told, result);
    result.output = output.contents(limits.outputBytes);
    result.errorOutput = errors.contents(limits.outputBytes);
    if (printedBytes() > limits.outputBytes && !stop) {
        result.notes.push_back("the output is cut off at its limit of " +
                               byteSize(limits.outputBytes));
    }
    return told;
}

} // namespace strideview
