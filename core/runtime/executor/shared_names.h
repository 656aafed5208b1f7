#pragma once

#include "core/runtime/hooks.h"
#include "core/trace/ids.h"

#include <unordered_map>

namespace strideview::runtime {

/// In a function with several extern __shared__ arrays, follows through which of their names each
/// element is stored. Using one name after the other, or to see the same values as another type, is
/// no mistake. Reading through a name whose value another name has overwritten unread is.
class SharedNames {
public:
    struct Store {
        const ProgramVariable* array = nullptr;
        const Site* site = nullptr;
    };

    void beginBlock() {
        if (!m_elements.empty()) {
            m_elements.clear();
        }
    }

    void stores(Address address, const ProgramVariable& array, const Site& site) {
        Element& element = m_elements[address];
        if (element.last.array != &array) {
            const bool unread = element.last.array != nullptr && !element.read &&
                                element.last.site->bytes == site.bytes;
            element.lost = unread ? element.last.array : nullptr;
        }
        element.last = {&array, &site};
        element.read = false;
    }

    /// Returns the store that has overwritten what this load is meant to find, or null.
    const Store* loads(Address address, const ProgramVariable& array) {
        Element& element = m_elements[address];
        element.read = true;
        return element.lost == &array ? &element.last : nullptr;
    }

private:
    struct Element {
        Store last;
        /// The array whose value was overwritten by the last store's before anything read it.
        const ProgramVariable* lost = nullptr;
        bool read = false;
    };

    std::unordered_map<Address, Element> m_elements;
};

} // namespace strideview::runtime
