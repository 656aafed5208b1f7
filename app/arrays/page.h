#pragma once

#include "app/arrays/pane_layout.h"

namespace strideview {

/// How the numbers of a pane turn into colours and texts.
struct Shading {
    enum class Kind : std::uint8_t {
        /// From the colour of `low` to that of `high`.
        Scale,
        Grey,
        /// The samples have their own colours.
        Pixels,
        /// The numbers are those of blocks or threads, and neighbours get different colours.
        Categories,
        Plain,
    };

    Kind kind = Kind::Scale;
    double low = 0;
    double high = 0;
    /// If the numbers are those of blocks or threads, the sizes of their grid or their block.
    std::optional<std::array<std::uint32_t, 3>> indexSizes{};
    /// A number is cut down to no fewer characters than the first, and needs at most the second.
    std::size_t fewestCharacters = 1;
    std::size_t mostCharacters = 1;
};

struct PaneMarks {
    MarkRole role;
    std::vector<SheetRect> rects;
};

/// One grid of cells with its title and its rulers.
struct Pane {
    PaneId id;
    QString title;
    QString note{};
    Sheet sheet{};
    Shading shading{};
    /// In an array of structs, these label the columns.
    QStringList fieldNames{};
    /// On a line of addresses, the cells in each of the array's rows.
    std::size_t rowLength = 0;
    PanePlace place{};
    /// The whole sheet, and the part that is zoomed in on. Each is null while it is being read, and
    /// the second also if the first has every cell.
    std::shared_ptr<const Raster> overview{};
    std::shared_ptr<const Raster> detail{};
    std::vector<PaneMarks> marks{};

    /// The raster that has a sample for each cell in sight, or null.
    [[nodiscard]] const Raster* exactRaster() const;
    /// The size of the type of its numbers, or 0 if its cells are too small for any.
    [[nodiscard]] int numberSize() const;
    /// How many characters each number may take.
    [[nodiscard]] std::size_t numberLength() const;
};

struct PageBand {
    enum class Kind : std::uint8_t { Host, Device, Block };

    Kind kind;
    QString heading;
    QString note{};
    QRectF rect{};
};

struct PageFlight {
    QRectF rect;
    double value;
    bool followed;
};

/// The page of whole arrays, as plain data.
struct ArrayPage {
    QSizeF size;
    std::vector<PageBand> bands{};
    std::vector<Pane> panes{};
    std::vector<PageFlight> flights{};
    /// Its lines are what the launch or the block has left undone, if `remarks` is true.
    QStringList caption{};
    bool remarks = false;
    QRectF captionRect{};
    QRectF legendRect{};
    ColourBy colourBy = ColourBy::Value;

    /// Returns null if the pane is not on the page.
    [[nodiscard]] const Pane* pane(PaneId id) const;
    [[nodiscard]] const Pane* paneAt(QPointF pixel) const;
    [[nodiscard]] std::optional<PaneCell> cellAt(QPointF pixel) const;
    /// Returns nothing if the cell is not on the page. It may be outside its viewport.
    [[nodiscard]] std::optional<QRectF> rectOf(PaneCell cell) const;
};

/// Writes a number in at most `characters`, unless even one digit of it takes more.
std::string numberText(double value, std::size_t characters);
/// What a cell of a pane shows, if it has room for that many characters.
std::string textOf(const CellSample& sample, const Shading& shading, std::size_t characters);

} // namespace strideview
