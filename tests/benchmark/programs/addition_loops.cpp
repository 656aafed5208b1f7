// The loads, stores and copies of addition.cu as plain loops, for ThreadSanitizer to check.
#include "usage.h"

#include <cstdlib>
#include <cstring>
#include <vector>

[[gnu::noinline]] void add(const float* a, const float* b, float* c, int n) {
    for (int i = 0; i < n; ++i) {
        c[i] = a[i] + b[i];
    }
}

int main(int /*count*/, char** words) {
    const double start = wallSeconds();
    const int n = static_cast<int>(std::strtol(words[1], nullptr, 10));
    const std::size_t bytes = n * sizeof(float);
    std::vector<float> a(n);
    std::vector<float> b(n);
    std::vector<float> c(n);
    for (int i = 0; i < n; ++i) {
        a[i] = static_cast<float>(i % 1000);
        b[i] = 1;
    }
    auto* da = static_cast<float*>(std::malloc(bytes));
    auto* db = static_cast<float*>(std::malloc(bytes));
    auto* dc = static_cast<float*>(std::malloc(bytes));
    std::memcpy(da, a.data(), bytes);
    std::memcpy(db, b.data(), bytes);
    add(da, db, dc, n);
    std::memcpy(c.data(), dc, bytes);
    for (int i = 0; i < n; ++i) {
        if (c[i] != static_cast<float>(i % 1000 + 1)) {
            std::abort();
        }
    }
    std::free(da);
    std::free(db);
    std::free(dc);
    printUsage(start);
}
