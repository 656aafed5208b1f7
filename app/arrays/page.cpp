#include "app/arrays/page.h"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>

namespace strideview {
namespace {

/// The advance of the monospaced font, in sizes of its type.
constexpr double characterWidth = 0.602;

/// Turns "1.5e+06" into "1.5e6".
std::string withShortExponent(std::string text) {
    if (const std::size_t e = text.find('e'); e != std::string::npos) {
        text = text.substr(0, e + 1) + std::to_string(std::stoi(text.substr(e + 1)));
    }
    return text;
}

std::string indexInCell(const std::array<std::uint32_t, 3>& sizes, std::uint64_t number) {
    const std::uint64_t x = std::max(sizes[0], 1U);
    const std::uint64_t y = std::max(sizes[1], 1U);
    return sizes[2] > 1 ? fmt::format("{},{},{}", number % x, number / x % y, number / x / y)
           : y > 1      ? fmt::format("{},{}", number % x, number / x)
                        : std::to_string(number);
}

} // namespace

const Raster* Pane::exactRaster() const {
    return overview && overview->exact() ? overview.get()
           : detail && detail->exact()   ? detail.get()
                                         : nullptr;
}

std::size_t Pane::numberLength() const {
    constexpr double comfortableSize = 10;
    const double room = std::max(place.cell.width() - 4, 0.0) / (characterWidth * comfortableSize);
    return std::clamp(static_cast<std::size_t>(room), shading.fewestCharacters,
                      shading.mostCharacters);
}

int Pane::numberSize() const {
    constexpr int smallestReadable = 7;
    // Type that is large enough to read leaves more room between neighbours.
    const double letters = characterWidth * static_cast<double>(numberLength());
    const double tight = (place.cell.width() - 2.5) / letters;
    const double byWidth = std::max(std::min(tight, 9.0), 0.9 * tight);
    const auto size = static_cast<int>(std::min({byWidth, 0.72 * place.cell.height(), 13.0}));
    return size >= smallestReadable && exactRaster() != nullptr ? size : 0;
}

const Pane* ArrayPage::pane(PaneId id) const {
    const auto found = std::ranges::find(panes, id, &Pane::id);
    return found == panes.end() ? nullptr : &*found;
}

const Pane* ArrayPage::paneAt(QPointF pixel) const {
    const auto found = std::ranges::find_if(panes, [pixel](const Pane& candidate) {
        const PanePlace& place = candidate.place;
        return (place.title | place.viewport | place.note).contains(pixel);
    });
    return found == panes.end() ? nullptr : &*found;
}

std::optional<PaneCell> ArrayPage::cellAt(QPointF pixel) const {
    for (const Pane& candidate : panes) {
        const std::optional<SheetPoint> point = candidate.place.pointAt(pixel);
        if (const auto cell = point ? candidate.sheet.cellAt(*point) : std::nullopt) {
            return PaneCell{candidate.id, *cell};
        }
    }
    return std::nullopt;
}

std::optional<QRectF> ArrayPage::rectOf(PaneCell cell) const {
    const Pane* home = pane(cell.pane);
    const auto point = home != nullptr ? home->sheet.pointOf(cell.cell) : std::nullopt;
    return point ? std::optional(home->place.rectOf(*point)) : std::nullopt;
}

std::string numberText(double value, std::size_t characters) {
    if (!std::isfinite(value)) {
        return std::isnan(value) ? "NaN" : value > 0 ? "inf" : "-inf";
    }
    if (value == std::floor(value) && std::abs(value) < 1e15) {
        if (std::string whole = std::to_string(static_cast<long long>(value));
            whole.size() <= characters) {
            return whole;
        }
    }
    for (std::size_t digits = std::min<std::size_t>(characters, 7);; --digits) {
        std::string text = withShortExponent(fmt::format("{:.{}g}", value, digits));
        if (text.size() <= characters || digits <= 1) {
            return text;
        }
    }
}

std::string textOf(const CellSample& sample, const Shading& shading, std::size_t characters) {
    switch (sample.state) {
    case CellState::Number:
    case CellState::NotFinite:
        return shading.indexSizes
                   ? indexInCell(*shading.indexSizes, static_cast<std::uint64_t>(sample.value))
                   : numberText(sample.value, characters);
    case CellState::NeverWritten:
        return "?";
    case CellState::NotRecorded:
        return characters >= 3 ? "n/a" : "-";
    case CellState::Opaque:
        return "*";
    case CellState::Absent:
    case CellState::Blank:
        break;
    }
    return {};
}

} // namespace strideview
