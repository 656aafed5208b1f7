#pragma once

#include "core/runtime/libraries/operand.h"
#include "core/runtime/simulator/machine.h"

namespace strideview::runtime {

/// What a library's function returns, as a number and by its name.
struct LibraryStatus {
    int code = 0;
    std::string_view name{};
};

/// One call of a library, as one step. A check that fails raises its finding and throws, so the
/// code of a function reads as if all its arguments were good.
class LibraryCall {
public:
    /// Runs `work`, and returns the code of the call's status, which is 0 unless it is refused.
    static int run(std::string_view function, const std::function<void(LibraryCall&)>& work);

    [[nodiscard]] std::string_view function() const { return m_function; }
    [[nodiscard]] Place place() const { return m_call.place(); }

    /// These three add an argument to the step.
    void number(std::string name, long long value);
    void word(std::string text) { m_call.argument("", std::move(text)); }
    void pointer(const void* pointer);
    /// Says what the call does, in place of the list of what it reads and writes.
    void describe(std::string note) { m_call.step().note = std::move(note); }

    /// Raises a finding about a bad argument, and ends the call with this status, which is success
    /// if the real library does not notice.
    [[noreturn]] void refuse(LibraryStatus status, std::string message, Cause cause);
    /// Refuses a handle that is not among the library's. `maker` is the function that makes them.
    [[noreturn]] void refuseHandle(LibraryStatus status, std::string_view name,
                                   std::string_view maker);
    /// Ends the call with this status, for a reason that has been reported already.
    [[noreturn]] static void giveUp(LibraryStatus status);

    /// The call's work goes into this stream. It gives up with `failed` if the device has failed.
    void queueIn(cudaStream_t stream, LibraryStatus failed);
    /// The call returns only once the work in its stream is done.
    void wait() { m_waits = true; }

    /// Checks an operand of the work on the device, and returns where its bytes are.
    std::byte* onDevice(const LibraryOperand& operand);
    /// The same for one that the library reads or writes on the host.
    std::byte* onHost(const LibraryOperand& operand);
    /// Copies between two operands that have equal runs, and at most one axis.
    cudaError_t copy(const LibraryOperand& to, const LibraryOperand& from, cudaMemcpyKind kind,
                     std::optional<cudaStream_t> stream);
    /// Ends the call as one whose kernel fails.
    [[noreturn]] void fault(Report report);
    /// Raises a finding and ends the program, as a library does that follows a bad host pointer.
    [[noreturn]] void crash(Report report);

private:
    struct Ended {
        LibraryStatus status;
        bool crashes = false;
    };
    struct Reached {
        LibraryOperand operand;
        TrackedAllocation* allocation;
        bool onDevice;
    };

    explicit LibraryCall(std::string_view function);

    void requireNoCapture(cudaStream_t stream) const;
    TrackedAllocation* allocationOf(const LibraryOperand& operand);
    /// Describes one end of a copy. Unless `reported` is set, it checks that end, and sets it for a
    /// finding.
    CopyEnd copyEndOf(const LibraryOperand& operand, Extent extent, bool& reported);
    void noteShape(const LibraryOperand& operand, TrackedAllocation& allocation);
    void noteRead(const LibraryOperand& operand, TrackedAllocation& allocation);
    void record(const Reached& reached);
    void conclude();
    [[nodiscard]] std::string namesOf(bool changed) const;

    std::string_view m_function;
    Call m_call;
    Session& m_session;
    /// The allocations that the call's pointers lead into.
    std::vector<TrackedAllocation*> m_passed;
    std::vector<Reached> m_reached;
    std::optional<StreamOrder::Work> m_work;
    bool m_waits = false;
    /// What the results' shadow bytes will say. A suspicion about an input passes on to them.
    ShadowByte m_resultShadow = written;
};

/// Stores a result in the program's variable.
template <class T>
void storeResult(LibraryCall& call, const char* name, T* variable, const T& value) {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): a handle is a pointer.
    const std::size_t bytes = sizeof value;
    call.onHost({name,
                 static_cast<const void*>(variable),
                 LibraryOperand::Use::Write,
                 bytes,
                 1,
                 {},
                 "a variable of the host's"});
    *variable = value;
}

} // namespace strideview::runtime
