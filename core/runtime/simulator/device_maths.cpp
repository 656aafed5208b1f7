// The maths functions that CUDA adds to C's, where they are too long for the header.

#include "core/runtime/executor/executor.h"
#include "core/runtime/simulator/machine.h"

#include <cmath>
#include <numbers>

using namespace strideview;
using namespace strideview::runtime;

extern "C" {

double __gpu_erfcinv(double value) {
    if (std::isnan(value) || value <= 0 || value >= 2) {
        return value == 0 ? HUGE_VAL : value == 2 ? -HUGE_VAL : std::nan("");
    }
    double low = -28;
    double high = 28;
    for (int round = 0; round < 80 && value != 1; ++round) {
        (std::erfc((low + high) / 2) > value ? low : high) = (low + high) / 2;
    }
    return (low + high) / 2;
}

double __gpu_erfinv(double value) {
    const double size = std::abs(value);
    double root = __gpu_erfcinv(1 - size);
    if (size < 0.5) {
        // The subtraction has lost the digits of a small value, and a step of Newton's finds them.
        root -= (std::erf(root) - size) * std::exp(root * root) / (2 * std::numbers::inv_sqrtpi);
    }
    return std::copysign(root, value);
}

double __gpu_erfcx(double x) {
    if (x < 25) {
        const auto wide = static_cast<long double>(x);
        return static_cast<double>(std::exp(wide * wide) * std::erfc(wide));
    }
    // The factors would overflow and underflow, so this is the asymptotic series.
    double sum = 1;
    for (int term = 8; term > 0; --term) {
        sum = 1 - sum * (2 * term - 1) / (2 * x * x);
    }
    return sum * std::numbers::inv_sqrtpi / x;
}

double __gpu_cyl_bessel_i(int order, double x) {
    constexpr double overflowsFrom = 715;
    const double size = std::abs(x);
    const double value = size > overflowsFrom ? HUGE_VAL : std::cyl_bessel_i(order, size);
    return order == 1 ? std::copysign(value, x) : value;
}

/// What atomicAdd stores. In global memory, it takes denormal floats for zeros.
float __sv_atomic_sum(Address address, float old, float added) {
    const float sum = old + added;
    if (std::abs(sum) >= 0x1p-100F || (old == 0 && added == 0)) [[likely]] {
        return sum;
    }
    if (std::isnan(sum)) {
        return std::bit_cast<float>(0x7fff'ffffU);
    }
    const auto flushed = [](float value) {
        return std::fpclassify(value) == FP_SUBNORMAL ? std::copysign(0.0F, value) : value;
    };
    const float inGlobal = flushed(flushed(old) + flushed(added));
    if (inGlobal == sum) {
        return sum;
    }
    Executor::current().requireInOrder();
    const TrackedAllocation* allocation = machine().session.memory.liveAt(address);
    return allocation != nullptr && allocation->kind == Storage::Shared ? sum : inGlobal;
}
}
