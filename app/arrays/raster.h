#pragma once

#include "app/arrays/sheet.h"

#include <QImage>
#include <array>
#include <functional>

namespace strideview {

/// Where several cells share a pixel, the one that comes last in this list is shown.
enum class CellState : std::uint8_t {
    /// There is no cell here.
    Absent,
    /// There is a cell, and nothing to say of it: no thread wrote it, or a variable is not in
    /// scope.
    Blank,
    Number,
    /// A pointer, or bytes of no known type.
    Opaque,
    NotRecorded,
    NeverWritten,
    NotFinite,
};

struct CellSample {
    double value = 0;
    /// In a colour image, the red, green, blue and alpha of the cell's pixel.
    std::array<std::uint8_t, 4> pixel{};
    CellState state = CellState::Absent;
    /// No thread of the launch has read or written it.
    bool untouched = false;
    /// It differs from the reference.
    bool wrong = false;
    /// It belongs to a thread that takes no part in the step.
    bool idle = false;

    /// The greater it is, the less the cell may be lost when cells share a pixel.
    [[nodiscard]] int urgency() const {
        return static_cast<int>(state) + (untouched ? 2 : 0) + (wrong ? 10 : 0);
    }
};

/// A number is NotFinite if it is infinite or NaN.
CellSample sampleOf(double value);

/// The cells of a part of a sheet. Where they are too many, each sample stands for several.
struct Raster {
    Raster() = default;
    /// All samples are absent, and there are at most about `mostSamples`.
    Raster(const SheetRect& covered, std::size_t mostSamples, std::size_t channels = 1);

    SheetRect area;
    std::size_t stepX = 1;
    std::size_t stepY = 1;
    std::size_t columns = 0;
    std::size_t rows = 0;
    std::vector<CellSample> samples;
    /// False if some cells of the area were not looked at.
    bool sawAll = true;

    /// These describe the cells that were looked at. `low` is above `high` if none was a number.
    double low = 1;
    double high = 0;
    bool wholeNumbers = true;
    bool anyUntouched = false;
    bool anyWrong = false;
    std::array<bool, 7> states{};

    /// The painter's last picture of it, and what that was made for.
    mutable QImage image;
    mutable std::array<double, 6> imageKey{};

    [[nodiscard]] bool exact() const { return stepX == 1 && stepY == 1; }
    [[nodiscard]] bool has(CellState state) const {
        return states[static_cast<std::size_t>(state)];
    }
    /// The point must lie in the area.
    [[nodiscard]] const CellSample& at(SheetPoint point) const { return samples[indexAt(point)]; }
    /// Takes a cell in, unless a more urgent one has its sample.
    void add(SheetPoint point, const CellSample& sample);

private:
    [[nodiscard]] std::size_t indexAt(SheetPoint point) const {
        return (point.y - area.y) / stepY * columns + (point.x - area.x) / stepX;
    }
};

/// Asks `cellAt` for one cell for each sample.
Raster rasterOf(const Sheet& sheet, const SheetRect& area, std::size_t mostSamples,
                const std::function<CellSample(std::size_t cell)>& cellAt);

} // namespace strideview
