#pragma once

#include <dlfcn.h>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace strideview::worker {

/// A shared library that is loaded while the worker runs. Failures throw a std::runtime_error.
class Library {
public:
    /// Loads the first of these files that can be loaded.
    explicit Library(const std::vector<std::string>& paths) {
        for (const std::string& path : paths) {
            m_handle.reset(dlopen(path.c_str(), RTLD_NOW));
            if (m_handle) {
                return;
            }
        }
        throw std::runtime_error(dlerror());
    }

    template <class Function>
    [[nodiscard]] Function* function(const char* name) const {
        void* address = dlsym(m_handle.get(), name);
        if (address == nullptr) {
            throw std::runtime_error(dlerror());
        }
        return reinterpret_cast<Function*>(address);
    }

private:
    std::unique_ptr<void, int (*)(void*)> m_handle{nullptr, dlclose};
};

/// The function of that name in a Library, with the type that its header declares.
#define STRIDEVIEW_IMPORTED(library, name) (library).function<decltype(name)>(#name)

} // namespace strideview::worker
