#include "core/runtime/recorder/call.h"

#include "core/base/text.h"
#include "core/runtime/include/strideview/runtime_api.h"
#include "core/runtime/recorder/endings.h"
#include "core/runtime/recorder/size_expression.h"

#include <cstring>
#include <fmt/core.h>
#include <utility>

namespace strideview::runtime {
namespace {

/// Host allocations and variables beyond these numbers enter the trace only when a call or a
/// finding is about them.
constexpr std::size_t mostHostAllocationsShown = 2000;
constexpr std::size_t mostVariablesShown = 64;

bool worthShowing(const TrackedAllocation& allocation) {
    if (allocation.kind == Storage::Allocated) {
        return true;
    }
    // Arrays of text, of streams and of library objects would only crowd the picture.
    const DataType* element =
        allocation.data.type != nullptr ? &elementOf(*allocation.data.type) : nullptr;
    return element != nullptr && allocation.symbol == nullptr && element->name != "char" &&
           element->kind != TypeKind::Handle &&
           (element->kind != TypeKind::Struct || !element->fields.empty());
}

bool worthShowing(const Variable& variable) {
    const DataType& type = *variable.type;
    return isPointer(&type) ||
           (!type.fields.front().name.empty() && type.name != "cudaMemcpy3DParms" &&
            type.name != "cudaResourceDesc");
}

Address addressIn(Address slot) {
    Address value = 0;
    std::memcpy(&value, std::bit_cast<const void*>(slot), sizeof value);
    return value;
}

/// Whether the variable is an object that has this address in one of its members.
bool objectHolds(const Variable& variable, Address address) {
    return variable.type->kind == TypeKind::Struct &&
           std::ranges::any_of(variable.type->fields, [&](const DataField& field) {
               return isPointer(field.type) &&
                      addressIn(variable.address + field.offset) == address;
           });
}

} // namespace

Call::Call(CallKind kind, std::string_view function) : Call(kind, function, {}) {
    m_stack = CallStack(m_session.debug);
}

Call::Call(CallKind kind, std::string_view function, CallStack stack)
    : m_session(Session::current()), m_lock(m_session.mutex), m_stack(std::move(stack)) {
    m_step.kind = kind;
    m_step.function = function;
    m_session.openCall = this;
}

Call::~Call() {
    m_session.openCall = nullptr;
    if (m_session.stopRequests > 0) {
        endInterrupted();
    }
}

void Call::look(std::initializer_list<TrackedAllocation*> wanted, Address slot) {
    std::optional<PendingAllocation>& pending = m_session.pendingAllocation;
    TrackedAllocation* allocated = pending ? m_session.memory.liveAt(pending->address) : nullptr;
    std::vector<TrackedAllocation*> all(wanted);
    all.push_back(allocated);
    if (!m_looked) {
        m_session.steps.showEnded(m_session.scope.update(m_stack.variables(m_session.debug)));
        m_step.section = m_stack.function();
        if (place().file != nullptr) {
            m_step.place = SourcePlace{place().file, place().line};
        }
    }
    m_looked = true;
    m_session.namer.walk(all, slot);
    if (allocated != nullptr && !allocated->name.empty()) {
        m_session.steps.showNew(*allocated);
        m_session.steps.commit(std::move(pending->step), pending->output);
        m_session.memory.noteWrite(*allocated, 0, allocated->bytes);
    }
    pending.reset();
}

void Call::showReached() {
    // Heap allocations are not shown at calls such as malloc and free, because a vector that is
    // still growing would leave one in the picture for each size that it has had.
    const bool hostCall = !m_step.function.starts_with("cuda") &&
                          (m_step.kind == CallKind::Allocate || m_step.kind == CallKind::Free);
    for (TrackedAllocation* allocation : m_session.namer.reached()) {
        const bool deferred = (hostCall && allocation->kind == Storage::Allocated) ||
                              m_session.shownHostAllocations >= mostHostAllocationsShown;
        if (allocation->record.id != noBlock) {
            m_session.steps.show(*allocation);
        } else if (!deferred && worthShowing(*allocation)) {
            ++m_session.shownHostAllocations;
            m_session.steps.show(*allocation);
        }
    }
    // Only the pointer variables of main() and of a function that launches a kernel are shown.
    // Those of other functions are too short-lived to be worth drawing.
    for (const Variable* owner : m_session.namer.owners()) {
        const bool lasting = owner->depth == 0 || (m_step.kind == CallKind::Launch &&
                                                   owner->depth + 1 == m_stack.depth());
        if (lasting && worthShowing(*owner) &&
            m_session.shownVariables.size() < mostVariablesShown &&
            m_session.shownVariables.insert(owner->declaration->id).second) {
            m_session.steps.show(m_session.scope.allocationOf(*owner));
        }
    }
}

void Call::catchUp() {
    if (!m_looked) {
        look();
    }
    if (!std::exchange(m_caughtUp, true)) {
        m_session.steps.recordChanges(true);
        showReached();
    }
}

std::string Call::pointerText(Address address) {
    const TrackedAllocation* allocation = m_session.scope.allocationAt(address);
    if (allocation == nullptr || allocation->name.empty()) {
        return address == 0 ? "nullptr" : fmt::format("{:#x}", address);
    }
    const std::int64_t offset = allocation->offsetOf(address);
    if (offset == 0) {
        return (allocation->data.single ? "&" : "") + allocation->name;
    }
    if (offset % static_cast<std::int64_t>(allocation->elementBytes()) != 0 ||
        allocation->data.single) {
        return fmt::format("{}{} + {} B", allocation->data.single ? "&" : "", allocation->name,
                           offset);
    }
    return "&" + elementName(*allocation, offset);
}

void Call::noteMade(TrackedAllocation& allocation) {
    SourceTokens& source = m_session.callText.tokens();
    allocation.lines.made = place();
    if (std::vector<SizeExpression> sizes = sizesAt(source, place(), m_session.scope.variables());
        !sizes.empty()) {
        allocation.data.sizes = std::make_shared<std::vector<SizeExpression>>(std::move(sizes));
    }
}

void Call::noteDestructor(TrackedAllocation& allocation) {
    const std::optional<CallStack::Destructor> destructor = m_stack.destructor();
    if (!destructor) {
        return;
    }
    // The object is a copy if another of its class, which is not being destroyed, has the pointer.
    const std::vector<Variable>& variables = m_session.scope.variables();
    const auto isDestroyed = [&](const Variable& object) {
        return std::ranges::any_of(variables, [&](const Variable& self) {
            return self.declaration->name == "this" && addressIn(self.address) == object.address;
        });
    };
    const bool copy = std::ranges::any_of(variables, [&](const Variable& other) {
        return other.type->name.starts_with(destructor->className) &&
               objectHolds(other, allocation.address) && !isDestroyed(other);
    });
    const bool atLaunch = m_session.lastLaunch && m_session.lastLaunch->place == destructor->caller;
    allocation.destruction = {atLaunch ? Destruction::Of::KernelArgument
                              : copy   ? Destruction::Of::Copy
                                       : Destruction::Of::Object,
                              destructor->className, destructor->caller};
}

void Call::noteFailure(cudaError_t status) {
    const bool launch = m_step.kind == CallKind::Launch;
    m_session.findings.failedCalls().add(FailedCall{
        launch ? "the launch of " + m_step.label : m_step.function, cudaGetErrorName(status),
        place(), !launch && m_session.callText.uncheckedCallAt(place(), m_step.function).empty()});
}

void Call::report(Report report) {
    catchUp();
    m_reported = true;
    report.related.push_back(place());
    if (m_stack.place() != place()) {
        report.related.push_back(m_stack.place());
    }
    report.place = report.place.file != nullptr ? report.place : place();
    for (const Place& caller : m_stack.callers()) {
        report.related.push_back(caller);
    }
    m_session.findings.add(report);
}

cudaError_t Call::finish(cudaError_t status) {
    catchUp();
    m_step.status = static_cast<Status>(status);
    m_session.faulted = m_session.faulted ||
                        (status >= cudaErrorIllegalAddress && status <= cudaErrorLaunchFailure &&
                         status != cudaErrorHostMemoryAlreadyRegistered &&
                         status != cudaErrorHostMemoryNotRegistered);
    if (status != cudaSuccess && !m_reported && !m_session.faulted &&
        !m_session.findings.anyError()) {
        noteFailure(status);
    }
    if (const std::optional<EnclosingCall>& enclosing = m_session.enclosingCall) {
        m_step.function = enclosing->function;
        m_step.arguments.clear();
        for (const Address pointer : enclosing->pointers) {
            argument("", pointerText(pointer));
        }
        if (enclosing->bytes) {
            argument("", byteSize(*enclosing->bytes));
        }
    }
    if (m_step.label.empty()) {
        m_step.label = m_step.function;
    }
    if (m_step.place) {
        m_step.label += fmt::format(", line {}", m_step.place->line);
    }
    m_session.steps.recordChanges(false);
    m_session.findings.flush();
    m_session.steps.commit(std::move(m_step), OutputMark::now());
    m_session.openCall = nullptr;
    return status;
}

} // namespace strideview::runtime
