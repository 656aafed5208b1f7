#include "core/matrix/sample.h"

#include "core/matrix/element.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>

namespace strideview {
namespace {

/// Counting starts again at 1 once the type can no longer hold the next number exactly.
std::size_t highestCount(ElementType type) {
    if (type == ElementType::Float16) {
        return 2048;
    }
    if (type == ElementType::BFloat16) {
        return 256;
    }
    const std::size_t valueBits = 8 * elementBytes(type) - (kindOf(type) == 'i' ? 1 : 0);
    return (std::size_t{1} << std::min<std::size_t>(valueBits, 24)) - 1;
}

double plateHeat(const Shape& shape, CellIndex cell) {
    const double x = (static_cast<double>(cell.column) + 0.5) / static_cast<double>(shape.columns);
    const double y = (static_cast<double>(cell.row) + 0.5) / static_cast<double>(shape.rows);
    const double cooling = 1.0 / static_cast<double>(cell.slice + 1);
    if (cell.row == 0) {
        return cooling * 100 * std::sin(std::numbers::pi * x);
    }
    if (cell.row == shape.rows - 1) {
        return cooling * 70 * std::pow(std::sin(2 * std::numbers::pi * x), 2);
    }
    const double aspect = static_cast<double>(shape.columns) / static_cast<double>(shape.rows);
    const double fromDisc = std::hypot((x - 0.3) * aspect, y - 0.5);
    const double fromRing = std::abs(std::hypot((x - 0.72) * aspect, y - 0.55) - 0.2);
    if (fromDisc < 0.17) {
        return cooling * 100;
    }
    return fromRing < 0.05 ? cooling * 80 : 0;
}

} // namespace

std::string_view nameOf(Pattern pattern) {
    constexpr std::array names{"counting", "hot plate", "random"};
    return names.at(static_cast<std::size_t>(pattern));
}

Matrix makeSample(Pattern pattern, const Shape& shape, ElementType type, const Progress& progress) {
    Matrix matrix(shape, type);
    std::mt19937 generator(1); // a sample is the same in every run
    std::uniform_real_distribution<double> random(0, 100);
    const std::size_t count = shape.elements();
    const std::size_t highest = highestCount(type);
    auto out = matrix.bytes().begin();
    for (std::size_t index = 0; index < count; ++index) {
        if (index % 65536 == 0) {
            progress.report(index, count);
        }
        Number number;
        if (pattern == Pattern::Counting) {
            number.real = static_cast<long double>(index % highest + 1);
            number.imaginary = static_cast<long double>(index / shape.columns % 10);
        } else if (pattern == Pattern::HotPlate) {
            number.real = std::round(plateHeat(shape, shape.cellAt(index)));
        } else {
            number = {random(generator), isComplex(type) ? random(generator) : 0};
        }
        if (type == ElementType::Bool) {
            const bool set = pattern == Pattern::Counting ? index % 2 == 0 : number.real >= 50;
            number = {set ? 1.0L : 0.0L};
        }
        out = std::ranges::copy(Element::from(number, type).value().bytes(), out).out;
    }
    return matrix;
}

} // namespace strideview
