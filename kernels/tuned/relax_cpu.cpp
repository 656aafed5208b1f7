// The plain rule asks at each cell whether it is on the border, and adds up the changes one by one,
// so no compiler can vectorise it. Here the inside of a row is one loop without either.

#include "kernels/arithmetic.h"
#include "kernels/row_bands.h"
#include "kernels/tuned/tuned_cpu.h"

#include <cmath>
#include <cstring>

#ifdef __x86_64__
#include <emmintrin.h>
#define SV_WIDEST_VECTORS [[gnu::target_clones("avx2", "default")]]
#else
#define SV_WIDEST_VECTORS
#endif

namespace strideview {
namespace {

constexpr std::size_t lineBytes = 64;
/// A row is worked out in runs of this length, in a buffer. A load waits for any earlier store
/// whose address ends in the same bits, and a cell and its result often have such addresses.
constexpr std::size_t runBytes = 512;
/// A larger result would not stay in the cache, so it is written past it.
constexpr std::size_t cachedBytes = std::size_t{32} << 20;

template <class T>
struct InnerRow {
    const T* up;
    const T* centre;
    const T* down;
    T* to;
    std::size_t columns;
    bool pastCache;
};

/// Fills `run`, and returns the sum of the changes.
template <class T>
[[gnu::always_inline]] inline double sweepRun(const InnerRow<T>& row, std::size_t first,
                                              std::size_t count, T* run) {
    const T* up = row.up + first;
    const T* left = row.centre + first - 1;
    const T* down = row.down + first;
    T change = 0;
#pragma omp simd reduction(+ : change)
    for (std::size_t cell = 0; cell < count; ++cell) {
        const T after = relaxed(left[cell + 1], up[cell], down[cell], left[cell], left[cell + 2]);
        change += std::abs(after - left[cell + 1]);
        run[cell] = after;
    }
    if (std::isfinite(change)) {
        return change;
    }
    double wide = 0; // which has room for any sum of floats
    for (std::size_t cell = 0; cell < count; ++cell) {
        wide += distance(run[cell], left[cell + 1]);
    }
    return wide;
}

/// Writes whole lines without reading them first. `to` starts a line.
[[gnu::always_inline]] inline void streamRun(void* to, const void* run) {
#ifdef __x86_64__
    for (std::size_t part = 0; part < runBytes / sizeof(__m128i); ++part) {
        _mm_stream_si128(static_cast<__m128i*>(to) + part, static_cast<const __m128i*>(run)[part]);
    }
#else
    std::memcpy(to, run, runBytes);
#endif
}

template <class T>
[[gnu::always_inline]] inline double sweepRuns(const InnerRow<T>& row) {
    alignas(lineBytes) std::array<T, runBytes / sizeof(T)> run;
    const std::size_t last = row.columns - 1;
    double change = 0;
    for (std::size_t first = 1; first < last;) {
        const std::size_t intoLine = reinterpret_cast<std::uintptr_t>(row.to + first) % lineBytes;
        const std::size_t count = std::min(run.size() - intoLine / sizeof(T), last - first);
        // This row is new to the cache, whose own prefetching stops at each page.
        for (std::size_t ahead = first + 4 * run.size();
             ahead < std::min(first + 5 * run.size(), last); ahead += lineBytes / sizeof(T)) {
            __builtin_prefetch(row.down + ahead);
        }
        change += sweepRun(row, first, count, run.data());
        if (row.pastCache && count == run.size()) {
            streamRun(row.to + first, run.data());
        } else {
            std::memcpy(row.to + first, run.data(), count * sizeof(T));
        }
        first += count;
    }
    row.to[0] = row.centre[0];
    row.to[last] = row.centre[last];
#ifdef __x86_64__
    if (row.pastCache) {
        _mm_sfence(); // other threads see streamed stores only after this
    }
#endif
    return change;
}

// Not a template, because clang cannot clone one.
SV_WIDEST_VECTORS double sweep(const InnerRow<float>& row) {
    return sweepRuns(row);
}

SV_WIDEST_VECTORS double sweep(const InnerRow<double>& row) {
    return sweepRuns(row);
}

template <class T>
void relaxRows(SimulatedDevice& device, const MatrixView& in, const MatrixView& out,
               double* change) {
    const SimulatedReach reach{&device};
    const bool pastCache = in.slices * in.rows * in.columns * sizeof(T) > cachedBytes;
    sumOverRows(device, out, isWorthThreads(in), change, [&](std::size_t slice, std::size_t row) {
        const T* centre = in.row<T>(slice, row, reach);
        T* to = out.row<T>(slice, row, reach);
        if (row == 0 || row + 1 == in.rows) {
            std::copy_n(centre, in.columns, to);
            return 0.0;
        }
        return sweep(InnerRow<T>{in.row<T>(slice, row - 1, reach), centre,
                                 in.row<T>(slice, row + 1, reach), to, in.columns, pastCache});
    });
}

} // namespace

void relaxVectorised(SimulatedDevice& device, ElementType type, const MatrixView& in,
                     const MatrixView& out, double* change) {
    if (type == ElementType::Float32) {
        relaxRows<float>(device, in, out, change);
    } else {
        relaxRows<double>(device, in, out, change);
    }
}

} // namespace strideview
