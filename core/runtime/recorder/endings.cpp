#include "core/runtime/recorder/endings.h"

#include "core/base/text.h"
#include "core/device/address_space.h"
#include "core/runtime/check/call_rules.h"
#include "core/runtime/libraries/thrust_reports.h"
#include "core/runtime/recorder/call.h"
#include "core/runtime/recorder/suspect_results.h"

#include <cstring>
#include <fmt/core.h>
#include <ucontext.h>
#include <unistd.h>

namespace strideview::runtime {
namespace {

pid_t programProcess = 0;

/// Where the program was when its run ended.
struct Position {
    Place place;
    /// The rest is set only during a launch.
    std::string kernel{};
    Place launchedAt{};
    LaunchProgress progress{};

    /// " at file.cu:12", or nothing if the line is not known.
    [[nodiscard]] std::string atText() const {
        return place.file != nullptr ? fmt::format(" at {}:{}", place.file, place.line) : "";
    }
};

/// Finishes a launch that is under way, and writes the closing step.
Position closeTrace() {
    Session& session = Session::current();
    session.stopRequests = 0;
    std::signal(SIGTERM, SIG_IGN);
    session.steps.contents().restrictTo(ContentWriter::smallAllowance);
    const CallStack stack(session.debug);
    Position position{stack.place()};
    Call* open = session.openCall;
    if (open != nullptr && open->step().kind == CallKind::Launch) {
        position.kernel = open->step().label;
        position.launchedAt = open->place();
        position.progress = session.backend->launchInterrupted();
        if (position.progress.place.file != nullptr) {
            position.place = position.progress.place;
        }
        open->step().note =
            "The run ended during this launch, so only some of its threads have run.";
        CallStack launcher = open->stack();
        open->finish();
        Call(CallKind::Other, "end", std::move(launcher)).finish();
    } else {
        Call(CallKind::Other, "end", stack).finish();
    }
    settleSuspicions(session);
    session.findings.flush();
    session.steps.finish();
    return position;
}

void reportLeaks(Session& session) {
    std::map<Place, std::vector<TrackedAllocation*>> leaks;
    for (const auto& [address, allocation] : session.memory.allocations()) {
        if (allocation->live && allocation->maker == Maker::Cuda && !allocation->blame.byCall &&
            !allocation->blame.freedByGraph) {
            leaks[allocation->lines.made].push_back(allocation);
        }
    }
    for (const auto& [place, allocations] : leaks) {
        session.findings.add(leakReport(allocations), allocations.size());
    }
}

void onExit(int status, void* /*nothing*/) {
    if (getpid() != programProcess) {
        return;
    }
    std::signal(SIGTERM, SIG_IGN);
    Session& session = Session::current();
    session.stopRequests = 0;
    Call call(CallKind::Other, "end");
    call.catchUp();
    settleSuspicions(session);
    session.backend->programEnds(call);
    if (status == 0 && !session.faulted) {
        reportLeaks(session);
    }
    call.finish();
    session.steps.finish();
}

struct Registers {
    Address instruction;
    Address stack;
    bool writing;
    /// A system call that was waiting has been broken off.
    bool woken;
};

Registers registersOf(const void* context) {
    const mcontext_t& machine = static_cast<const ucontext_t*>(context)->uc_mcontext;
#if defined(__aarch64__)
    return {machine.pc, machine.sp, false, static_cast<long>(machine.regs[0]) == -EINTR};
#else
    return {static_cast<Address>(machine.gregs[REG_RIP]),
            static_cast<Address>(machine.gregs[REG_RSP]), (machine.gregs[REG_ERR] & 2) != 0,
            machine.gregs[REG_RAX] == -EINTR};
#endif
}

void onCrash(int signal, siginfo_t* info, void* context) {
    if (getpid() != programProcess) {
        _exit(128 + signal);
    }
    Session::current().backend->threadCrashed();
    if (signal != SIGSEGV && signal != SIGBUS) {
        endCrashed(signal == SIGFPE ? "an integer was divided by zero"
                   : signal == SIGABRT
                       ? "it aborted, as after a failed assert or an uncaught exception"
                       : strsignal(signal));
    }
    constexpr Address reach = 1 << 16;
    const Address address = addressOf(info->si_addr);
    const Registers registers = registersOf(context);
    Session& session = Session::current();
    const bool inKernel =
        session.openCall != nullptr && session.openCall->step().kind == CallKind::Launch;
    const bool belowStack =
        !inKernel && gettid() == programProcess && !session.onMainStack(registers.stack);
    if (belowStack || address - (registers.stack - reach) < 2 * reach) {
        endCrashed(inKernel
                       ? "a kernel's thread overflowed its stack; look for endless recursion or a "
                         "large local array"
                       : fmt::format("its stack of {} overflowed; look for endless recursion, and "
                                     "allocate large arrays with new or malloc",
                                     byteSize(roundUp(session.stackBytes, std::size_t{1} << 20))));
    }
    if (session.openCall != nullptr) {
        endCrashed("a segmentation fault inside " + session.openCall->step().function);
    }
    // The processor names no address for a pointer that is outside its address space altogether.
    crashOnAccess({"The host", false, registers.writing,
                   info->si_code == SI_KERNEL ? ~Address{0} : address, 1});
}

void onStop(int /*signal*/, siginfo_t* /*info*/, void* context) {
    // The parent asks again and again, until the program is found where nothing is half done: in
    // its own code, or asleep in a library's.
    constexpr int patience = 20;
    Session& session = Session::current();
    session.stopRequests = session.stopRequests + 1;
    const Registers registers = registersOf(context);
    const bool inLibrary =
        session.openCall == nullptr && (registers.woken || session.stopRequests > patience);
    if (gettid() == programProcess &&
        (inLibrary || session.debug.inProgram(registers.instruction))) {
        endInterrupted();
    }
}

} // namespace

void catchEndings() {
    programProcess = getpid();
    on_exit(onExit, nullptr);
    // A stack overflow leaves none to run on, and libdw needs 192 KiB.
    constexpr std::size_t handlerStackBytes = std::size_t{1} << 20;
    const stack_t handlerStack{std::malloc(handlerStackBytes), 0, handlerStackBytes};
    sigaltstack(&handlerStack, nullptr);
    struct sigaction action{};
    action.sa_flags = SA_SIGINFO | SA_ONSTACK;
    action.sa_sigaction = onStop;
    sigaction(SIGTERM, &action, nullptr);
    sigfillset(&action.sa_mask);
    action.sa_sigaction = onCrash;
    for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP}) {
        sigaction(signal, &action, nullptr);
    }
}

void endAtLimit(const std::string& cause) {
    const std::string where = closeTrace().atText();
    endRun(channel::EventKind::Limit,
           fmt::format("the program was stopped{}: {}; try smaller sizes", where, cause));
}

void endAtGap(const std::string& feature) {
    const std::string where = closeTrace().atText();
    endRun(channel::EventKind::Limit,
           fmt::format("the program was stopped{}: the simulated device does not support {}; this "
                       "is a gap in Strideview, not a mistake in the program",
                       where, feature));
}

void endCrashed(std::string_view cause) {
    const std::string where = closeTrace().atText();
    endRun(channel::EventKind::Crash, fmt::format("the program crashed{}: {}", where, cause));
}

void endInterrupted() {
    const Position position = closeTrace();
    const LaunchProgress& progress = position.progress;
    if (progress.blocks == 0) {
        endRun(channel::EventKind::Interrupted, position.atText());
    }
    endRun(channel::EventKind::Interrupted,
           fmt::format(" in the kernel {}{}, with {} of {} of its launch on {} done",
                       position.kernel, position.atText(), grouped(progress.blocksDone),
                       counted(progress.blocks, "block"), lineText(position.launchedAt)),
           progress.waitsForLaterBlock ? channel::Activity::BlocksWaiting
                                       : channel::Activity::Kernel);
}

void reportHostAccess(FindingKind kind, Place place, const MemoryAccess& access,
                      const std::function<Report()>& word) {
    Session& session = Session::current();
    // Inside a library's code, only the stack tells the user's line.
    if (session.findings.folds(kind,
                               place.file != nullptr ? place : CallStack(session.debug).place(),
                               access.allocation, access.address, access.bytes)) {
        return;
    }
    Call call(CallKind::Other, access.writes ? "host write" : "host read");
    call.look({access.allocation});
    call.argument("", call.pointerText(access.address));
    call.step().note = "This is no call, but host code that breaks a rule.";
    Report report = word();
    if (kind == FindingKind::HostTouchesDevice && place.file == nullptr) {
        report = blameThrust(std::move(report), session.sources.statementAt(call.place()));
    }
    report.place = place;
    call.report(std::move(report));
    call.finish();
}

void crashOnAccess(MemoryAccess access) {
    Session& session = Session::current();
    access.allocation =
        access.allocation != nullptr ? access.allocation : session.memory.near(access.address);
    const TrackedAllocation* allocation = access.allocation;
    if (session.findings.has(FindingKind::TableAsData) &&
        (allocation == nullptr || !allocation->holds(access.address))) {
        endCrashed("a segmentation fault"); // the pointer is one that was overwritten
    }
    if (allocation != nullptr ? allocation->side == Side::Device
                              : AddressSpace::contains(access.address)) {
        reportHostAccess(FindingKind::HostTouchesDevice, {}, access,
                         [&] { return hostTouchesDevice(access); });
    } else if (allocation != nullptr && !allocation->live) {
        reportHostAccess(FindingKind::UseAfterFree, {}, access,
                         [&] { return useAfterFree(access); });
    } else if (!session.findings.anyError() &&
               (allocation == nullptr || !allocation->holds(access.address))) {
        reportHostAccess(FindingKind::OutOfBounds, {}, access, [&] { return outOfBounds(access); });
    }
    endCrashed("a segmentation fault");
}

} // namespace strideview::runtime
