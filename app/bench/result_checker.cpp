#include "app/bench/result_checker.h"

#include "core/base/error.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <fmt/core.h>

namespace strideview {
namespace {

/// Returns the offset in bytes of the first number that differs, or the whole size if none does.
template <class Real>
std::size_t agreeingBytes(const Matrix& expected, const Matrix& result, bool rounded) {
    const std::span<const Real> numbers = expected.elements<Real>();
    Real largest = 0;
    for (const Real number : numbers) {
        largest = std::isfinite(number) ? std::max(largest, std::abs(number)) : largest;
    }
    const Real tolerance = 100 * std::numeric_limits<Real>::epsilon() * largest;
    const auto agree = [&](Real a, Real b) {
        if (rounded) {
            return std::abs(a - b) <= tolerance || (!std::isfinite(a) && !std::isfinite(b));
        }
        return (a == b && std::signbit(a) == std::signbit(b)) || (std::isnan(a) && std::isnan(b));
    };
    const auto place = std::ranges::mismatch(numbers, result.elements<Real>(), agree).in1;
    return static_cast<std::size_t>(place - numbers.begin()) * sizeof(Real);
}

} // namespace

void ResultChecker::compare(const Matrix& result, const std::string& who) {
    if (!m_expected) {
        m_expected = result.blankOf(result.type());
        std::ranges::copy(result.bytes(), m_expected->bytes().begin());
        m_first = who;
    } else if (const std::optional<std::size_t> element = firstDifference(result)) {
        throw Error(fmt::format("{} and {} give different results of {} at {}, so their times "
                                "cannot be compared",
                                m_first, who, nameOf(m_kernel),
                                result.shape().subscripts(result.cellAt(*element))));
    }
}

std::optional<std::size_t> ResultChecker::firstDifference(const Matrix& result) const {
    const std::span<const std::byte> bytes = result.bytes();
    if (std::memcmp(bytes.data(), m_expected->bytes().data(), bytes.size()) == 0) {
        return std::nullopt;
    }
    const ElementType type = result.type();
    const bool rounded = m_kernel == Kernel::Fft;
    std::size_t offset = 0;
    if (type == ElementType::Float32 || type == ElementType::Complex64) {
        offset = agreeingBytes<float>(*m_expected, result, rounded);
    } else if (type == ElementType::Float64 || type == ElementType::Complex128) {
        offset = agreeingBytes<double>(*m_expected, result, rounded);
    } else {
        offset = static_cast<std::size_t>(std::ranges::mismatch(bytes, m_expected->bytes()).in1 -
                                          bytes.begin());
    }
    return offset < bytes.size() ? std::optional(offset / elementBytes(type)) : std::nullopt;
}

} // namespace strideview
