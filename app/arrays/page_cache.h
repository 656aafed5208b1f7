#pragma once

#include "core/base/progress.h"

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace strideview {

/// Keeps what has been read from one plan for its pages. What would take long to read is not read
/// at once, but listed as a chore for another thread.
class PageCache {
public:
    using Item = std::shared_ptr<const void>;
    struct Chore {
        std::string key;
        std::size_t cells;
        std::function<Item(const Progress&)> work;
    };

    /// A `patient` cache does all work at once.
    explicit PageCache(bool patient = false) : m_patient(patient) {}

    /// Returns null if the work, which reads about this many cells, has become a chore.
    template <class Make>
    auto get(const std::string& key, std::size_t cells, Make make) {
        using Value = decltype(make(Progress()));
        return std::static_pointer_cast<const Value>(
            find({key, cells, [make = std::move(make)](const Progress& progress) -> Item {
                      return std::make_shared<const Value>(make(progress));
                  }}));
    }

    /// Forgets the chores and, if it holds much, what the last page has not used.
    void beginPage();
    [[nodiscard]] const std::vector<Chore>& chores() const { return m_chores; }
    void put(const Chore& chore, const Item& item);

private:
    struct Entry {
        Item item;
        std::size_t weight;
        std::size_t lastPage;
    };

    Item find(Chore chore);

    bool m_patient;
    std::map<std::string, Entry> m_entries;
    std::vector<Chore> m_chores;
    std::size_t m_page = 0;
    std::size_t m_weight = 0;
};

} // namespace strideview
