// The last error, and the names and descriptions of errors.

#include "core/runtime/include/strideview/runtime_api.h"
#include "core/runtime/simulator/machine.h"

#include <cctype>
#include <cstring>

namespace strideview::runtime {
namespace {

constexpr const char* unknownError = "unrecognized error code";

const char* errorNameOf(cudaError_t error) {
    // NOLINTNEXTLINE(bugprone-macro-parentheses)
#define STRIDEVIEW_ERROR_NAME(name, number) {name, #name},
    static const auto& names =
        *new std::map<cudaError_t, const char*>{__SV_ERROR_CODES(STRIDEVIEW_ERROR_NAME)};
#undef STRIDEVIEW_ERROR_NAME
    const auto known = names.find(error);
    return known != names.end() ? known->second : nullptr;
}

/// "peer access already enabled" for cudaErrorPeerAccessAlreadyEnabled.
std::string wordsOfName(std::string_view name) {
    name.remove_prefix(std::strlen("cudaError"));
    std::string words;
    for (std::size_t at = 0; at < name.size(); ++at) {
        if (at > 0 && std::isupper(name[at]) != 0 && std::isupper(name[at - 1]) == 0) {
            words += ' ';
        }
        words += static_cast<char>(std::tolower(name[at]));
    }
    return words;
}

/// It is what the real runtime prints for the errors that the simulator returns, and for those that
/// programs often test for. The others are described by their names.
const char* errorDescriptionOf(cudaError_t error) {
    static auto& descriptions = *new std::map<cudaError_t, std::string>{
        {cudaErrorCudartUnloading, "driver shutting down"},
        {cudaErrorInsufficientDriver,
         "CUDA driver version is insufficient for CUDA runtime version"},
        {cudaErrorDevicesUnavailable, "CUDA-capable device(s) is/are busy or unavailable"},
        {cudaErrorNoDevice, "no CUDA-capable device is detected"},
        {cudaErrorNoKernelImageForDevice,
         "no kernel image is available for execution on the device"},
        {cudaErrorUnsupportedLimit, "limit is not supported on this architecture"},
        {cudaErrorNotReady, "device not ready"},
        {cudaErrorLaunchOutOfResources, "too many resources requested for launch"},
        {cudaErrorLaunchTimeout, "the launch timed out and was terminated"},
        {cudaErrorPeerAccessNotEnabled, "peer access has not been enabled"},
        {cudaErrorAssert, "device-side assert triggered"},
        {cudaErrorHostMemoryAlreadyRegistered,
         "part or all of the requested memory range is already mapped"},
        {cudaErrorHostMemoryNotRegistered,
         "pointer does not correspond to a registered memory region"},
        {cudaErrorInvalidPc, "invalid program counter"},
        {cudaErrorUnknown, "unknown error"}};
    const char* name = errorNameOf(error);
    if (name == nullptr) {
        return unknownError;
    }
    if (const StatusText text = textOf(static_cast<Status>(error)); text.name == name) {
        return text.description.data(); // NOLINT(bugprone-suspicious-stringview-data-usage)
    }
    const std::scoped_lock lock(machine().session.mutex);
    return descriptions.try_emplace(error, wordsOfName(name)).first->second.c_str();
}

} // namespace
} // namespace strideview::runtime

using namespace strideview;
using namespace strideview::runtime;

extern "C" {

cudaError_t cudaGetLastError() {
    const std::scoped_lock lock(machine().session.mutex);
    machine().session.findings.failedCalls().errorWasFetched();
    const cudaError_t fault = machine().fault;
    return std::exchange(machine().lastError,
                         fault == cudaErrorDevicesUnavailable ? cudaSuccess : fault);
}
cudaError_t cudaPeekAtLastError() {
    return machine().lastError;
}
const char* cudaGetErrorName(cudaError_t error) {
    const char* name = errorNameOf(error);
    return name != nullptr ? name : unknownError;
}
const char* cudaGetErrorString(cudaError_t error) {
    return errorDescriptionOf(error);
}
}
