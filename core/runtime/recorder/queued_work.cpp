#include "core/runtime/recorder/queued_work.h"

namespace strideview::runtime {

cudaError_t queueOrCapture(std::string_view function, cudaStream_t stream, const StreamWork& plain,
                           const StreamWork& recorded) {
    Session& session = Session::current();
    const std::scoped_lock lock(session.mutex);
    if (!session.backend->captures(stream)) {
        return recorded(stream);
    }
    Call call(CallKind::Other, function);
    call.step().note = "The stream is being captured, so this work goes into its graph, and does "
                       "not run yet.";
    return call.finish(
        session.backend->capture(stream, session.backend->watchesAccesses() ? recorded : plain));
}

KeptArguments::KeptArguments(const void* stub, void** arguments) {
    for (const Declaration& parameter : Session::current().debug.parametersOf(addressOf(stub))) {
        const auto* value = static_cast<const std::byte*>(*arguments++);
        m_values.emplace_back(value,
                              value + (parameter.type != nullptr ? parameter.type->bytes : 1));
        m_addresses.push_back(m_values.back().data());
    }
}

} // namespace strideview::runtime
