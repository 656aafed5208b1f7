#pragma once

#include "app/steps/scene/bands.h"

namespace strideview {

/// Decides where each allocation of a trace is drawn. It is worked out once for the whole trace,
/// from the bytes of pointers and from copies, so that allocations keep their place from step to
/// step and no layout needs code of its own.
class Plan {
public:
    explicit Plan(std::shared_ptr<const Trace> trace, const Progress& progress = {},
                  ViewChoices choices = {});

    /// Returns a plan of the same trace in which allocations are read as the user has chosen.
    [[nodiscard]] Plan viewedAs(ViewChoices choices, const Progress& progress = {}) const {
        return Plan(m_trace, progress, std::move(choices));
    }
    [[nodiscard]] const ViewChoices& choices() const { return m_choices; }
    /// Whether the user may choose another type or shape for an allocation. Those of a declared
    /// matrix are known exactly; all others may have been inferred wrongly.
    [[nodiscard]] bool canViewAs(BlockId block) const;
    /// Returns the first allocation for which canViewAs() holds, or noBlock.
    [[nodiscard]] BlockId firstToViewAs() const;

    [[nodiscard]] const Trace& trace() const { return *m_trace; }
    [[nodiscard]] const BlockForm& formOf(BlockId block) const { return m_forms->of(block); }
    [[nodiscard]] BlockId cudaArrayOf(Address texture) const {
        return m_forms->cudaArrayOf(texture);
    }
    [[nodiscard]] const std::vector<Band>& bands() const { return m_bands; }
    [[nodiscard]] std::size_t bandOf(BlockId block) const {
        return m_locations[indexOf(block)].band;
    }
    /// Returns the allocation's index in Figure::members.
    [[nodiscard]] std::size_t memberOf(BlockId block) const {
        return m_locations[indexOf(block)].member;
    }
    /// Returns null for a pointer variable, which stands above a figure and is not part of one.
    [[nodiscard]] const Figure* figureOf(BlockId block) const;

    /// Returns the cell of `figure` that is nearest to a byte or, for a byte of a table, the first
    /// cell of the slot's row. Returns nothing for a byte of another figure.
    [[nodiscard]] std::optional<GridCell> cellAt(const Figure& figure, BytePlace place) const;
    /// Returns the cell of `figure` that shows the same element as `place`, which may lie in this
    /// figure or in another figure of the same matrix.
    [[nodiscard]] std::optional<GridCell> twinOf(const Figure& figure, BytePlace place) const;

    /// Returns the end of an address, such as "0x…00400", with as many digits as it takes to tell
    /// the trace's pointers apart.
    [[nodiscard]] std::string shortAddress(Address address) const {
        return shortAddress(address, address);
    }
    /// The same, with every digit in which the address differs from `other`.
    [[nodiscard]] std::string shortAddress(Address address, Address other) const;
    [[nodiscard]] bool hasPadding() const { return m_hasPadding; }

private:
    enum class BandPart : std::uint8_t { HostFigure, DeviceFigure, PointerVariable };
    struct Location {
        std::size_t band = 0;
        std::size_t member = 0;
        BandPart part = BandPart::PointerVariable;
    };

    [[nodiscard]] std::vector<bool> findPointerVariables() const;
    void locate(const Figure& figure, std::size_t band, BandPart part);
    void placePointerVariable(BlockId variable);
    void makeRoomForOverruns();
    void measureFigures();
    void measure(Figure& figure);
    void measureCell(Figure& figure, BytePlace place, BlockId arrowTo) const;

    std::shared_ptr<const Trace> m_trace;
    ViewChoices m_choices;
    std::shared_ptr<const Forms> m_forms;
    bool m_hasPadding = false;
    std::vector<Band> m_bands;
    /// One for each allocation of the trace.
    std::vector<Location> m_locations;
    std::size_t m_addressDigits;
};

} // namespace strideview
