#include "core/runtime/recorder/symbols.h"

#include "core/runtime/include/strideview/runtime_api.h"

#include <cxxabi.h>

extern "C" {
void __cudaRegisterFunction(void** module, const char* stub, char* deviceFunction, const char* name,
                            int threadLimit, uint3* thread, uint3* block, dim3* blockSize,
                            dim3* gridSize, int* warpSize);
void __cudaRegisterVar(void** module, char* placeholder, char* deviceAddress, const char* name,
                       int external, std::size_t bytes, int constant, int global);
}

namespace strideview::runtime {
namespace {

struct Registry {
    std::map<const void*, const char*> kernels;
    std::vector<std::pair<char*, std::size_t>> newVariables;
};

Registry& registry() {
    static Registry& all = *new Registry;
    return all;
}

} // namespace

std::string kernelName(const void* stub) {
    const auto known = registry().kernels.find(stub);
    if (known == registry().kernels.end()) {
        return "kernel";
    }
    const HostBytes demangled(reinterpret_cast<std::byte*>(
        abi::__cxa_demangle(known->second, nullptr, nullptr, nullptr)));
    if (!demangled || !std::string_view(known->second).starts_with("_Z")) {
        return known->second;
    }
    std::string_view name = reinterpret_cast<const char*>(demangled.get());
    for (const std::string_view prefix : {"void ", "(anonymous namespace)::"}) {
        name.remove_prefix(name.starts_with(prefix) ? prefix.size() : 0);
    }
    name = name.substr(0, name.find('('));
    // If a template argument is a lambda, its own parentheses have cut the name short. The template
    // arguments are then left out.
    return std::string(name.ends_with('>') ? name : name.substr(0, name.find('<')));
}

void addSymbols(Session& session) {
    for (const auto& [placeholder, bytes] : std::exchange(registry().newVariables, {})) {
        void* address = nullptr;
        if (bytes == 0 || cudaGetSymbolAddress(&address, placeholder) != cudaSuccess ||
            address == placeholder) {
            continue;
        }
        TrackedAllocation* symbol = session.memory.liveAt(addressOf(address));
        if (symbol == nullptr) {
            symbol = &session.memory.add({.address = addressOf(address),
                                          .bytes = bytes,
                                          .side = Side::Device,
                                          .kind = Storage::Global});
        }
        session.memory.add({.address = addressOf(placeholder),
                            .bytes = bytes,
                            .storage = reinterpret_cast<std::byte*>(placeholder),
                            .kind = Storage::Global,
                            .padBytes = symbol->padBytes,
                            .symbol = symbol,
                            .name = symbol->name});
    }
}

} // namespace strideview::runtime

extern "C" {

void __wrap___cudaRegisterFunction(void** module, const char* stub, char* deviceFunction,
                                   const char* name, int threadLimit, uint3* thread, uint3* block,
                                   dim3* blockSize, dim3* gridSize, int* warpSize) {
    strideview::runtime::registry().kernels[stub] = name;
    __cudaRegisterFunction(module, stub, deviceFunction, name, threadLimit, thread, block,
                           blockSize, gridSize, warpSize);
}

void __wrap___cudaRegisterVar(void** module, char* placeholder, char* deviceAddress,
                              const char* name, int external, std::size_t bytes, int constant,
                              int global) {
    strideview::runtime::registry().newVariables.emplace_back(placeholder, bytes);
    __cudaRegisterVar(module, placeholder, deviceAddress, name, external, bytes, constant, global);
    if (strideview::runtime::Session& session = strideview::runtime::Session::current();
        session.backend->watchesAccesses()) {
        strideview::runtime::addSymbols(session);
    }
}
}
