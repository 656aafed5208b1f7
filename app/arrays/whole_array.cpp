#include "app/arrays/whole_array.h"

#include "app/steps/scene/names.h"
#include "core/base/text.h"
#include "core/trace/narration.h"

#include <algorithm>
#include <fmt/format.h>

namespace strideview {
namespace {

bool holdsBytes(const WholeArray& array) {
    return array.firstBlock().type &&
           std::ranges::all_of(array.element().parts, [](const Part& part) {
               return part.kind == PartKind::Number && part.scalar == ElementType::UInt8;
           });
}

} // namespace

std::optional<WholeArray> WholeArray::of(const Plan& plan, BlockId block) {
    const Figure* figure =
        indexOf(block) < plan.trace().blockCount() ? plan.figureOf(block) : nullptr;
    if (figure == nullptr || figure->grid.elements() == 0 ||
        std::ranges::count(figure->form().element->parts, PartKind::Number, &Part::kind) == 0) {
        return std::nullopt;
    }
    return WholeArray(plan, *figure);
}

bool WholeArray::holdsIntegers() const {
    return std::ranges::none_of(element().parts, [](const Part& part) {
        return kindOf(part.scalar) == 'f' || isComplex(part.scalar);
    });
}

bool WholeArray::liveAt(std::size_t step) const {
    return std::ranges::any_of(m_figure->members, [&](BlockId member) {
        return member != noBlock && m_plan->trace().block(member).liveAt(step);
    });
}

QString WholeArray::name() const {
    const BlockId titled = m_figure->titled();
    const std::string whole =
        displayName(m_plan->trace(), titled != noBlock ? titled : m_figure->hostTable);
    const bool ofOneMember = m_figure->isGroup() && titled == id();
    return QString::fromStdString(ofOneMember ? whole.substr(0, whole.find('[')) : whole);
}

QString WholeArray::title() const {
    if (!m_figure->isGroup()) {
        return titleOf(*m_plan, id());
    }
    std::vector<std::size_t> axes = shape().axes();
    axes.back() /= element().parts.size();
    const std::string extents = m_figure->ragged ? fmt::format("[{}][]", shape().rows)
                                                 : fmt::format("[{}]", fmt::join(axes, "]["));
    return shortened(name().toStdString(), 22) + " : " + shortened(element().name, 22) +
           QString::fromStdString(extents);
}

QString WholeArray::origin() const {
    if (m_figure->matrix) {
        return QString::fromStdString(m_plan->bands()[m_plan->bandOf(id())].heading);
    }
    if (m_plan->choices().contains(id())) {
        return "your view";
    }
    if (m_figure->isGroup()) {
        return QString::fromStdString(m_figure->blockCount > 1
                                          ? counted(m_figure->blockCount, "allocation")
                                          : "rows in one allocation");
    }
    const std::string& source = firstBlock().shapeSource;
    return source.empty() ? QString() : QString::fromStdString("shape from " + source);
}

QString WholeArray::cellName(std::size_t cell) const {
    const BytePlace place = placeOf(cell);
    if (m_figure->hasTable() && !m_figure->form().isOneElement() && element().parts.size() == 1 &&
        !m_figure->ragged) {
        return name() + QString::fromStdString(shape().subscripts(shape().cellAt(cell)));
    }
    return place.block == noBlock ? name()
                                  : strideview::cellName(*m_plan, place.block,
                                                         static_cast<std::int64_t>(place.offset));
}

BytePlace WholeArray::placeOf(std::size_t cell) const {
    const std::size_t row = cell / shape().columns;
    return row < shape().totalRows() ? m_figure->placeOf({row, cell % shape().columns})
                                     : BytePlace();
}

std::optional<std::size_t> WholeArray::cellOf(BytePlace place) const {
    if (indexOf(place.block) >= m_plan->trace().blockCount() || m_figure->isTable(place.block) ||
        m_plan->formOf(place.block).cells == 0) {
        return std::nullopt;
    }
    const std::optional<GridCell> cell = m_plan->cellAt(*m_figure, place);
    return cell ? std::optional(cell->row * shape().columns + cell->column) : std::nullopt;
}

void WholeArray::appendCellsOf(BytePlace place, std::size_t bytes,
                               std::vector<CellRange>& spans) const {
    const std::optional<std::size_t> first = cellOf(place);
    const std::optional<std::size_t> last =
        cellOf({place.block, place.offset + std::max<std::size_t>(bytes, 1) - 1});
    if (first && last && *first <= *last) {
        appendCells(spans, {*first, *last - *first + 1});
    }
}

std::vector<WholeArray::Stretch> WholeArray::stretches() const {
    const Trace& trace = m_plan->trace();
    // More rows than this could not be told apart on the line, so packed ones are taken together.
    constexpr std::size_t mostRowsApart = 100'000;
    if (!m_figure->isGroup() && m_figure->form().pitchBytes == 0 &&
        (shape().totalRows() > mostRowsApart || m_figure->isList)) {
        return {{firstBlock().allocation.address, {0, m_figure->cells}}};
    }
    std::vector<Stretch> all;
    for (std::size_t row = 0; row < shape().totalRows(); ++row) {
        if (const BytePlace place = m_figure->placeOf({row, 0}); place.block != noBlock) {
            all.push_back({trace.block(place.block).allocation.address + place.offset,
                           {row * shape().columns, m_figure->columnsOf(row)}});
        }
    }
    std::ranges::stable_sort(all, {}, &Stretch::address);
    return all;
}

Sheet WholeArray::addressLine() const {
    // A gap to another part of the address space would leave nothing else to see.
    const std::size_t longestGap = std::max<std::size_t>(4 * m_figure->cells, 4096);
    const auto cellsIn = [this](Address bytes) {
        return bytes / element().bytes * element().parts.size();
    };
    std::vector<Sheet::Run> runs;
    Address previous = 0;
    for (const auto& [address, cells] : stretches()) {
        std::size_t x = 0;
        if (!runs.empty()) {
            const std::size_t length = runs.back().cells.count;
            x = runs.back().x +
                std::clamp(cellsIn(address - previous), length, length + longestGap);
        }
        runs.push_back({x, cells});
        previous = address;
    }
    return Sheet::line(std::move(runs));
}

QString WholeArray::spread() const {
    const std::vector<Stretch> all = stretches();
    if (all.empty()) {
        return {};
    }
    const auto bytesOf = [this](std::size_t cells) {
        return cells / element().parts.size() * element().bytes;
    };
    const std::size_t data = bytesOf(m_figure->cells);
    const std::size_t reach =
        all.back().address - all.front().address + bytesOf(all.back().cells.count);
    return QString::fromStdString(fmt::format(
        "{}: {} of data {}", counted(m_figure->blockCount, "allocation"), byteSize(data),
        reach > data ? "spread over " + byteSize(reach) : "with no gap"));
}

std::vector<WholeArray> wholeArraysOf(const Plan& plan) {
    std::vector<WholeArray> arrays;
    for (const Band& band : plan.bands()) {
        for (const Figure* figure : band.figures()) {
            const std::optional<WholeArray> array = WholeArray::of(plan, figure->firstMember);
            if (array && array->firstBlock().allocation.storage != Storage::Shared) {
                arrays.push_back(*array);
            }
        }
    }
    return arrays;
}

bool canRender(const WholeArray& array, Rendering rendering) {
    return rendering == Rendering::HeatMap || rendering == Rendering::Grey ||
           (!array.figure().ragged && array.shape().columns % channelsOf(rendering) == 0);
}

std::optional<WholeArray> modelForImage(const WholeArray& array, std::size_t channels,
                                        std::span<const WholeArray> beside) {
    const Shape& shape = array.shape();
    if (channels == 1 || shape.rank > 2 || (shape.rank == 2 && shape.columns != channels)) {
        return std::nullopt;
    }
    const auto found = std::ranges::find_if(beside, [&](const WholeArray& other) {
        return other.shape().rank == 2 && other.shape().elements() * channels == shape.elements();
    });
    return found == beside.end() ? std::nullopt : std::optional(*found);
}

Rendering likelyRendering(const WholeArray& array, std::span<const WholeArray> beside) {
    constexpr std::size_t shortestSide = 17;
    const Shape& shape = array.shape();
    if (!holdsBytes(array) || array.figure().ragged) {
        return Rendering::HeatMap;
    }
    for (const Rendering colour : {Rendering::Rgb, Rendering::RgbAlpha}) {
        const std::size_t channels = channelsOf(colour);
        const bool hasGreyTwin = std::ranges::any_of(beside, [&](const WholeArray& other) {
            return other.shape().totalRows() == shape.totalRows() &&
                   other.shape().columns * channels == shape.columns;
        });
        const bool ofPixels = array.element().parts.size() == channels && shape.columns > channels;
        const bool byLastAxis = shape.rank == 3 && shape.columns == channels;
        const std::optional<WholeArray> model = modelForImage(array, channels, beside);
        if (model ? model->shape().rows >= shortestSide
                  : shape.totalRows() >= shortestSide && (hasGreyTwin || ofPixels || byLastAxis)) {
            return colour;
        }
    }
    return std::min(shape.rows, shape.columns) >= shortestSide ? Rendering::Grey
                                                               : Rendering::HeatMap;
}

} // namespace strideview
