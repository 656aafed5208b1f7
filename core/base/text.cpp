#include "core/base/text.h"

#include <array>
#include <fmt/format.h>

namespace strideview {

std::string grouped(std::size_t number) {
    return fmt::to_string(fmt::group_digits(number));
}

std::string counted(std::size_t number, std::string_view noun) {
    return fmt::format("{} {}{}", grouped(number), noun, number == 1 ? "" : "s");
}

std::string byteSize(std::size_t bytes) {
    constexpr std::size_t mebibyte = std::size_t{1} << 20;
    if (bytes < mebibyte) {
        return grouped(bytes) + " B";
    }
    constexpr std::array units{"MiB", "GiB", "TiB", "PiB", "EiB"};
    double amount = static_cast<double>(bytes) / mebibyte;
    std::size_t unit = 0;
    while (amount >= 1024) {
        amount /= 1024;
        ++unit;
    }
    return fmt::format("{:.1f} {}", amount, units.at(unit));
}

} // namespace strideview
