// The calls that the compiler makes: registration as the program starts, and launches.

#include "core/runtime/include/strideview/graph_api.h"
#include "core/runtime/include/strideview/runtime_api.h"
#include "core/runtime/simulator/child_launches.h"
#include "core/runtime/simulator/cooperative_launches.h"
#include "core/runtime/simulator/graphs.h"
#include "core/runtime/simulator/launcher.h"
#include "core/runtime/simulator/machine.h"
#include "core/runtime/textures/coordinate_ranges.h"
#include "core/runtime/textures/texture_objects.h"

#include <cstring>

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
auto& argumentLayouts = *new std::map<const void*, const ArgumentLayout*>;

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

/// Does for a launch without <<< >>> what the stub does for one with them.
Staged packArguments(const void* stub, void** arguments, std::vector<std::byte>& pack) {
    const ArgumentLayout& layout = *argumentLayouts.at(stub);
    const void* kernel = machine().stubs.at(stub);
    pack.resize(layout.packBytes);
    std::memcpy(pack.data(), static_cast<const void*>(&kernel), sizeof kernel);
    for (const ArgumentPart& part : std::span(layout.parts, layout.partCount)) {
        const void* argument = arguments[part.argument];
        if (part.bytes == 0) {
            std::memcpy(&pack[part.packOffset], static_cast<const void*>(&argument),
                        sizeof argument);
        } else {
            std::memcpy(&pack[part.packOffset],
                        static_cast<const std::byte*>(argument) + part.offset, part.bytes);
        }
    }
    return {layout.entry, pack, kernel};
}

cudaError_t refuseCooperativeLaunch(const void* stub, const LaunchShape& shape) {
    std::optional<Report> report = checkCooperativeLaunch(stub, shape);
    if (!report) {
        return cudaSuccess;
    }
    machine().session.openCall->report(std::move(*report));
    for (const auto& [address, allocation] : machine().session.memory.allocations()) {
        allocation->blame.byError = true;
    }
    return cudaErrorCooperativeLaunchTooLarge;
}

cudaError_t launchKernel(const void* stub, const Configuration& given, void** arguments,
                         bool cooperative) {
    Staged packed = std::exchange(staged, {});
    return machine().answer([&] {
        const ProgramKernel* kernel = machine().kernelOf(stub);
        const std::optional<StreamOrder::Stream> stream = machine().streamOf(given.stream);
        if (kernel == nullptr || !stream) {
            return cudaErrorInvalidResourceHandle;
        }
        const LaunchShape shape{{given.grid.x, given.grid.y, given.grid.z},
                                {given.block.x, given.block.y, given.block.z},
                                given.sharedBytes,
                                machine().sharedLimitOf(stub),
                                kernel->mostThreads};
        const cudaError_t refused = checkLaunch("", shape) ? cudaErrorInvalidValue
                                    : cooperative          ? refuseCooperativeLaunch(stub, shape)
                                                           : refuseBesideCapture(given.stream);
        if (refused != cudaSuccess || machine().comingFault != cudaSuccess) {
            return refused;
        }
        std::vector<std::byte> pack;
        packed = packed.entry != nullptr ? packed : packArguments(stub, arguments, pack);
        sizeDynamicShared(*kernel, given.sharedBytes);
        resetCoordinateRanges();
        machine().launcher().run({.shape = shape,
                                  .entry = packed.entry,
                                  .arguments = packed.arguments,
                                  .parameters = objectsAmong(stub, arguments),
                                  .textures = textureTable(),
                                  .cooperative = cooperative},
                                 machine().streams.enqueue(*stream));
        judgeCoordinateRanges(*machine().session.openCall);
        return cudaSuccess;
    });
}

} // namespace

bool Machine::captures(cudaStream_t stream) {
    return isCapturing(stream);
}

cudaError_t Machine::capture(cudaStream_t stream, const StreamWork& work) {
    staged = {}; // the stub's frame will be gone when the graph runs
    return captureWork(stream, work);
}

void Machine::launchRecorded(cudaStream_t stream) {
    runChildLaunches(stream);
}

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

void __sv_add_argument_layout(const ArgumentLayout* layout) {
    argumentLayouts[layout->stub] = layout;
}

cudaError_t cudaLaunchKernel(const void* stub, dim3 grid, dim3 block, void** arguments,
                             std::size_t sharedBytes, cudaStream_t stream) {
    return launchKernel(stub, {grid, block, sharedBytes, stream}, arguments, false);
}

cudaError_t cudaLaunchCooperativeKernel(const void* stub, dim3 grid, dim3 block, void** arguments,
                                        std::size_t sharedBytes, cudaStream_t stream) {
    return launchKernel(stub, {grid, block, sharedBytes, stream}, arguments, true);
}
}
