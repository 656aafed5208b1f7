#pragma once

#include "core/runtime/executor/open_allocations.h"

namespace strideview::runtime {

struct Session;

/// Guesses the shapes of flat allocations from the W in a kernel's indices of the form
/// row * W + column. The first guess for an allocation wins.
class RowLengths {
public:
    /// The site has just reached this allocation, in this block of the grid.
    void note(const DeviceSite& site, OpenAllocation& open, std::uint64_t block);
    /// Takes over another worker's guesses.
    void merge(const RowLengths& other);
    /// Gives the shapes to the allocations, and to their copies on the host, that have none yet.
    void apply(Session& session);

private:
    struct Guess {
        std::uint64_t block;
        TrackedAllocation* allocation;
        std::size_t columns;
    };

    std::vector<Guess> m_guesses;
};

} // namespace strideview::runtime
