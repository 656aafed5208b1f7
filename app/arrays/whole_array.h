#pragma once

#include "app/arrays/sheet.h"
#include "app/steps/scene/plan.h"

#include <QString>

namespace strideview {

/// How the values of an array are drawn.
enum class Rendering : std::uint8_t { HeatMap, Grey, Rgb, RgbAlpha };

inline constexpr std::array allRenderings{Rendering::HeatMap, Rendering::Grey, Rendering::Rgb,
                                          Rendering::RgbAlpha};

constexpr std::size_t channelsOf(Rendering rendering) {
    return rendering == Rendering::Rgb ? 3 : rendering == Rendering::RgbAlpha ? 4 : 1;
}

/// A figure of a plan as one grid of cells, however many allocations hold them. The plan must
/// outlive it.
class WholeArray {
public:
    /// Returns the array that an allocation is a part or the table of. There is none for a pointer
    /// variable, or for a figure without numbers.
    static std::optional<WholeArray> of(const Plan& plan, BlockId block);

    /// The first of its allocations, which stands for the array.
    [[nodiscard]] BlockId id() const { return m_figure->firstMember; }
    [[nodiscard]] const Plan& plan() const { return *m_plan; }
    [[nodiscard]] const Figure& figure() const { return *m_figure; }
    [[nodiscard]] const Block& firstBlock() const { return m_plan->trace().block(id()); }
    /// In cells. An element that is a struct has a cell for each field.
    [[nodiscard]] const Shape& shape() const { return m_figure->grid; }
    [[nodiscard]] const ElementForm& element() const { return *m_figure->form().element; }
    [[nodiscard]] bool holdsIntegers() const;
    [[nodiscard]] bool liveAt(std::size_t step) const;

    [[nodiscard]] QString name() const;
    /// "dA : float[24][24]"
    [[nodiscard]] QString title() const;
    /// Says where its shape has come from, or which layout it is in. It may be empty.
    [[nodiscard]] QString origin() const;
    /// "dA[3][13]"
    [[nodiscard]] QString cellName(std::size_t cell) const;

    /// Past the end of a short row, the allocation is noBlock.
    [[nodiscard]] BytePlace placeOf(std::size_t cell) const;
    /// Returns nothing for a byte of another array, or of the table.
    [[nodiscard]] std::optional<std::size_t> cellOf(BytePlace place) const;
    /// Appends the cells that hold any of these bytes.
    void appendCellsOf(BytePlace place, std::size_t bytes, std::vector<CellRange>& spans) const;

    /// Puts its cells on one line in the order of their addresses, with the gaps between them.
    [[nodiscard]] Sheet addressLine() const;
    /// "5 allocations: 60 B of data spread over 2,060 B"
    [[nodiscard]] QString spread() const;

private:
    struct Stretch {
        Address address;
        CellRange cells;
    };

    WholeArray(const Plan& plan, const Figure& figure) : m_plan(&plan), m_figure(&figure) {}

    [[nodiscard]] std::vector<Stretch> stretches() const;

    const Plan* m_plan;
    const Figure* m_figure;
};

/// Returns all arrays of global and host memory, in the order of the plan's bands.
std::vector<WholeArray> wholeArraysOf(const Plan& plan);

/// Whether the array's rows can be read as pixels of that kind.
bool canRender(const WholeArray& array, Rendering rendering);

/// If the array has no rows of its own, and as many pixels as a matrix `beside` it has cells,
/// returns that matrix. Its rows are then likely to be the image's.
std::optional<WholeArray> modelForImage(const WholeArray& array, std::size_t channels,
                                        std::span<const WholeArray> beside);

/// Takes bytes for an image if their shape suggests one, perhaps together with that of an array
/// `beside` them: rows that are three times as long as a grey image's hold RGB.
Rendering likelyRendering(const WholeArray& array, std::span<const WholeArray> beside);

} // namespace strideview
