#include "kernels/worker/job.h"

#include <bit>
#include <cstring>

namespace strideview::worker {
namespace {

/// The runtime of CUDA 12.0 cannot load a cubin, so modules go through the driver.
const Library& driver() {
    static const Library library({"libcuda.so.1"});
    return library;
}

void checkDriver(CUresult status) {
    // The runtime's codes have the driver's numbers, and names that users know better.
    check(static_cast<cudaError_t>(status));
}

template <class T>
void store(Argument& argument, const T& value) {
    static_assert(sizeof(T) <= sizeof argument.bytes);
    std::memcpy(argument.bytes.data(), static_cast<const void*>(&value), sizeof(T));
}

cudaEvent_t newEvent() {
    cudaEvent_t event = nullptr;
    check(cudaEventCreate(&event));
    return event;
}

} // namespace

void check(cudaError_t status) {
    if (status != cudaSuccess) {
        throw std::runtime_error(std::string(cudaGetErrorString(status)) + " (" +
                                 cudaGetErrorName(status) + ")");
    }
}

Job::~Job() {
    for (const Mapping& mapping : m_mappings) {
        if (mapping.array != nullptr) {
            cudaDestroyTextureObject(mapping.texture);
            cudaFreeArray(mapping.array);
        }
        cudaFree(mapping.rowTable);
        cudaFree(mapping.sliceTable);
        cudaIpcCloseMemHandle(mapping.base);
    }
    if (m_module != nullptr) {
        m_unload(m_module);
    }
}

void Job::share(const SharedMemory& memory) {
    void* base = nullptr;
    check(cudaIpcOpenMemHandle(&base, std::bit_cast<cudaIpcMemHandle_t>(memory.handle),
                               cudaIpcMemLazyEnablePeerAccess));
    m_mappings.push_back({memory, static_cast<char*>(base)});
}

void Job::loadKernel(const char* cubin, const char* symbol) {
    m_unload = STRIDEVIEW_IMPORTED(driver(), cuModuleUnload);
    checkDriver(STRIDEVIEW_IMPORTED(driver(), cuModuleLoad)(&m_module, cubin));
    checkDriver(STRIDEVIEW_IMPORTED(driver(), cuModuleGetFunction)(&m_kernel, m_module, symbol));
}

void Job::loadHostCode(const char* library) {
    m_hostCode.emplace(std::vector<std::string>{library});
}

char** Job::tableOf(Mapping& mapping, bool ofRows) {
    void*& table = ofRows ? mapping.rowTable : mapping.sliceTable;
    if (table == nullptr) {
        const SharedMemory& shape = mapping.shape;
        std::vector<char*> slots(shape.slices * (ofRows ? shape.rows : 1));
        for (std::size_t slot = 0; slot < slots.size(); ++slot) {
            slots[slot] = mapping.base + slot * shape.pitchBytes * (ofRows ? 1 : shape.rows);
        }
        const std::size_t bytes = slots.size() * sizeof(char*);
        check(cudaMalloc(&table, bytes));
        check(cudaMemcpy(table, static_cast<const void*>(slots.data()), bytes,
                         cudaMemcpyHostToDevice));
    }
    return static_cast<char**>(table);
}

cudaTextureObject_t Job::textureOf(Mapping& mapping, const Argument& argument, char* start) {
    const SharedMemory& shape = mapping.shape;
    const bool layered = argument.passing == Passing::LayeredTexture;
    const std::size_t slices = argument.sliced ? 1 : shape.slices;
    const cudaExtent extent{shape.rowBytes / (shape.laneBytes * shape.lanes),
                            shape.rows * (layered ? 1 : slices), layered ? slices : 1};
    if (mapping.array == nullptr) {
        const auto bits = [&shape](std::uint32_t lane) {
            return lane < shape.lanes ? static_cast<int>(8 * shape.laneBytes) : 0;
        };
        const cudaChannelFormatDesc format{bits(0), bits(1), bits(2), bits(3),
                                           shape.kind == 'f'   ? cudaChannelFormatKindFloat
                                           : shape.kind == 'i' ? cudaChannelFormatKindSigned
                                                               : cudaChannelFormatKindUnsigned};
        check(cudaMalloc3DArray(&mapping.array, &format,
                                {extent.width, extent.height, layered ? slices : 0},
                                layered ? cudaArrayLayered : cudaArrayDefault));
        cudaResourceDesc resource{};
        resource.resType = cudaResourceTypeArray;
        resource.res.array.array = mapping.array;
        cudaTextureDesc sampling{};
        sampling.addressMode[0] = sampling.addressMode[1] = cudaAddressModeClamp;
        check(cudaCreateTextureObject(&mapping.texture, &resource, &sampling, nullptr));
    }
    cudaMemcpy3DParms copy{};
    copy.srcPtr = {start, shape.pitchBytes, extent.width, extent.height};
    copy.dstArray = mapping.array;
    copy.extent = extent;
    copy.kind = cudaMemcpyDeviceToDevice;
    check(cudaMemcpy3D(&copy));
    return mapping.texture;
}

void Job::resolve(Argument& argument, std::size_t slice) {
    if (argument.passing == Passing::Bytes) {
        return;
    }
    Mapping& mapping = m_mappings.at(argument.memory);
    const SharedMemory& shape = mapping.shape;
    const std::size_t firstRow = argument.sliced ? slice * shape.rows : 0;
    char* start = mapping.base + firstRow * shape.pitchBytes;
    switch (argument.passing) {
    case Passing::RowTable:
        store(argument, tableOf(mapping, true) + firstRow);
        break;
    case Passing::SliceTable:
        store(argument, tableOf(mapping, false));
        break;
    case Passing::PitchedPointer:
        store(argument, cudaPitchedPtr{start, shape.pitchBytes, shape.rowBytes, shape.rows});
        break;
    case Passing::Texture:
    case Passing::LayeredTexture:
        store(argument, textureOf(mapping, argument, start));
        break;
    default:
        store(argument, start);
    }
}

void Job::start(const Launch& launch, void** arguments) const {
    if (m_hostCode) {
        check(static_cast<cudaError_t>(
            m_hostCode->function<int(void**)>("strideviewCall")(arguments)));
        return;
    }
    static const auto launchKernel = STRIDEVIEW_IMPORTED(driver(), cuLaunchKernel);
    checkDriver(launchKernel(m_kernel, launch.grid[0], launch.grid[1], launch.grid[2],
                             launch.block[0], launch.block[1], launch.block[2], launch.sharedBytes,
                             nullptr, arguments, nullptr));
}

double Job::launch(const Launch& launch) {
    static const std::array events{newEvent(), newEvent()};
    std::vector<Argument> arguments(launch.arguments.begin(),
                                    launch.arguments.begin() + launch.argumentCount);
    std::vector<void*> addresses;
    addresses.reserve(arguments.size());
    for (Argument& argument : arguments) {
        addresses.push_back(argument.bytes.data());
    }
    double total = 0;
    for (std::size_t slice = 0; slice < launch.times; ++slice) {
        for (Argument& argument : arguments) {
            resolve(argument, slice);
        }
        check(cudaEventRecord(events[0]));
        start(launch, addresses.data());
        check(cudaEventRecord(events[1]));
        check(cudaDeviceSynchronize());
        float milliseconds = 0;
        check(cudaEventElapsedTime(&milliseconds, events[0], events[1]));
        total += milliseconds;
    }
    return total;
}

} // namespace strideview::worker
