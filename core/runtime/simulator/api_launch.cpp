// The calls that the compiler makes: registration as the program starts, and launches.

#include "core/runtime/include/strideview/runtime_api.h"
#include "core/runtime/simulator/launcher.h"
#include "core/runtime/simulator/machine.h"

namespace strideview::runtime {
namespace {

struct Configuration {
    dim3 grid;
    dim3 block;
    std::size_t sharedBytes;
    cudaStream_t stream;
};

struct Staged {
    Scheduler::KernelEntry entry = nullptr;
    std::span<std::byte> arguments;
    const void* kernel = nullptr;
};

thread_local Configuration configuration;
thread_local Staged staged;

std::vector<std::span<const std::byte>> objectsAmong(const void* stub, void** arguments) {
    std::vector<std::span<const std::byte>> objects;
    for (const Declaration& parameter : machine().session.debug.parametersOf(addressOf(stub))) {
        const auto* value = static_cast<const std::byte*>(*arguments++);
        if (parameter.type != nullptr && parameter.type->kind != TypeKind::Scalar &&
            !isPointer(parameter.type)) {
            objects.emplace_back(value, parameter.type->bytes);
        }
    }
    return objects;
}

} // namespace
} // namespace strideview::runtime

using namespace strideview;
using namespace strideview::runtime;

extern "C" {

void** __cudaRegisterFatBinary(void* /*binary*/) {
    static void* handle = nullptr;
    return &handle;
}
void __cudaRegisterFatBinaryEnd(void** /*module*/) {}
void __cudaUnregisterFatBinary(void** /*module*/) {}

// The compiler pass has joined each stub to its kernel already.
void __cudaRegisterFunction(void**, const char*, char*, const char*, int, uint3*, uint3*, dim3*,
                            dim3*, int*) {}

void __cudaRegisterVar(void** /*module*/, char* standIn, char* /*deviceAddress*/, const char* name,
                       int /*external*/, std::size_t /*bytes*/, int constant, int /*global*/) {
    if (const auto variable = machine().deviceVariables.find(name);
        variable != machine().deviceVariables.end()) {
        machine().symbols[standIn] = variable->second;
        variable->second->inConstantMemory = constant != 0;
    }
}

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, std::size_t sharedBytes,
                                     cudaStream_t stream) {
    configuration = {grid, block, sharedBytes, stream};
    return 0;
}

cudaError_t __cudaPopCallConfiguration(dim3* grid, dim3* block, std::size_t* sharedBytes,
                                       cudaStream_t* stream) {
    std::tie(*grid, *block, *sharedBytes, *stream) = std::tuple(
        configuration.grid, configuration.block, configuration.sharedBytes, configuration.stream);
    return cudaSuccess;
}

void __sv_stage(Scheduler::KernelEntry entry, std::byte* arguments, std::size_t bytes,
                const void* kernel) {
    staged = {entry, {arguments, bytes}, kernel};
}

void __sv_add_stub(const LaunchStub* joined) {
    machine().stubs[joined->stub] = joined->kernel;
}

cudaError_t cudaLaunchKernel(const void* stub, dim3 grid, dim3 block, void** arguments,
                             std::size_t sharedBytes, cudaStream_t handle) {
    return machine().answer([&] {
        const ProgramKernel& kernel = *machine().kernels.at(staged.kernel);
        const LaunchShape shape{{grid.x, grid.y, grid.z},
                                {block.x, block.y, block.z},
                                sharedBytes,
                                machine().sharedLimitOf(stub),
                                kernel.mostThreads};
        const std::optional<StreamOrder::Stream> stream = machine().streamOf(handle);
        if (!stream || checkLaunch("", shape)) {
            return stream ? cudaErrorInvalidValue : cudaErrorInvalidResourceHandle;
        }
        if (machine().comingFault == cudaSuccess) {
            sizeDynamicShared(kernel, sharedBytes);
            machine().launcher().run(
                {shape, staged.entry, staged.arguments, objectsAmong(stub, arguments)},
                machine().streams.enqueue(*stream));
        }
        return cudaSuccess;
    });
}
}
