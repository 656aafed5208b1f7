// The loads and stores of product.cu as plain loops, for ThreadSanitizer to check.
#include "usage.h"

#include <array>
#include <cstdlib>
#include <vector>

namespace {

constexpr int tile = 16;
using Tile = std::array<std::array<float, tile>, tile>;

} // namespace

// They have external linkage, or the compiler would know that no other thread can reach them.
Tile left;
Tile right;

[[gnu::noinline]] void runBlock(const float* a, const float* b, float* c, int n, int top,
                                int start) {
    Tile sums{};
    for (int first = 0; first < n; first += tile) {
        for (int thread = 0; thread < tile * tile; ++thread) {
            const int x = thread % tile;
            const int y = thread / tile;
            left[y][x] = a[(top + y) * n + first + x];
            right[y][x] = b[(first + y) * n + start + x];
        }
        for (int thread = 0; thread < tile * tile; ++thread) {
            const int x = thread % tile;
            const int y = thread / tile;
            float sum = sums[y][x];
            for (int k = 0; k < tile; ++k) {
                sum += left[y][k] * right[k][x];
            }
            sums[y][x] = sum;
        }
    }
    for (int thread = 0; thread < tile * tile; ++thread) {
        c[(top + thread / tile) * n + start + thread % tile] = sums[thread / tile][thread % tile];
    }
}

int main(int /*count*/, char** words) {
    const double start = wallSeconds();
    const int n = static_cast<int>(std::strtol(words[1], nullptr, 10));
    std::vector<float> a(n * n);
    std::vector<float> b(n * n);
    std::vector<float> c(n * n);
    for (int i = 0; i < n * n; ++i) {
        a[i] = static_cast<float>(i % 7);
        b[i] = static_cast<float>(i % 5);
    }
    const std::vector<float> da = a;
    const std::vector<float> db = b;
    std::vector<float> dc(n * n);
    for (int top = 0; top < n; top += tile) {
        for (int column = 0; column < n; column += tile) {
            runBlock(da.data(), db.data(), dc.data(), n, top, column);
        }
    }
    c = dc;
    printUsage(start);
    return c.back() > 0 ? 0 : 1;
}
