#pragma once

#include "core/trace/ids.h"

#include <array>
#include <memory>
#include <unordered_map>

namespace strideview::runtime {

/// A number for every address, which is 0 until it is set. Memory is taken a page at a time.
class ByteMap {
public:
    [[nodiscard]] std::uint32_t at(Address address) {
        const Page* page = find(address, false);
        return page != nullptr ? (*page)[address % pageBytes] : 0;
    }
    void set(Address address, std::size_t bytes, std::uint32_t value) {
        for (const Address end = address + bytes; address != end; ++address) {
            if (Page* page = find(address, value != 0)) {
                (*page)[address % pageBytes] = value;
            }
        }
    }
    void clear() { *this = {}; }

private:
    static constexpr std::size_t pageBytes = 256;
    using Page = std::array<std::uint32_t, pageBytes>;

    struct Recent {
        Address number = ~Address{0};
        Page* page = nullptr;
    };

    Page* find(Address address, bool make) {
        const Address number = address / pageBytes;
        Recent& recent = m_recent[number % m_recent.size()];
        if (recent.number != number) {
            const auto known = m_pages.find(number);
            recent = {number, known != m_pages.end() ? known->second.get() : nullptr};
        }
        if (recent.page == nullptr && make) {
            recent.page = (m_pages[number] = std::make_unique<Page>()).get();
        }
        return recent.page;
    }

    std::unordered_map<Address, std::unique_ptr<Page>> m_pages;
    std::array<Recent, 64> m_recent{};
};

} // namespace strideview::runtime
