#pragma once

#include "app/steps/scene/bands.h"

namespace strideview {

/// Where each block of a trace belongs. It is worked out once, from pointer bytes and copies alone,
/// so that blocks keep their place from step to step and no layout needs code of its own.
class Plan {
public:
    explicit Plan(std::shared_ptr<const Trace> trace, const Progress& progress = {},
                  ViewChoices choices = {});

    /// The same trace, read another way.
    [[nodiscard]] Plan viewedAs(ViewChoices choices, const Progress& progress = {}) const {
        return Plan(m_trace, progress, std::move(choices));
    }
    [[nodiscard]] const ViewChoices& choices() const { return m_choices; }

    [[nodiscard]] const Trace& trace() const { return *m_trace; }
    /// A user's program, not a matrix in the built-in layouts.
    [[nodiscard]] bool ofProgram() const { return m_ofProgram; }
    [[nodiscard]] const BlockForm& formOf(BlockId block) const { return m_forms->of(block); }
    [[nodiscard]] BlockId arrayOf(Address texture) const { return m_forms->arrayOf(texture); }
    [[nodiscard]] const std::vector<Band>& bands() const { return m_bands; }
    [[nodiscard]] std::size_t bandOf(BlockId block) const { return m_seats[indexOf(block)].band; }
    [[nodiscard]] std::size_t memberOf(BlockId block) const {
        return m_seats[indexOf(block)].member;
    }
    /// Null for a pointer variable that stands above a figure.
    [[nodiscard]] const Figure* figureOf(BlockId block) const;

    /// The cell of `figure` that is nearest to this byte or, for a slot, the first one that it
    /// points to. Nothing for a byte of another figure.
    [[nodiscard]] std::optional<GridCell> cellAt(const Figure& figure, BytePlace place) const;
    /// The cell of `figure` with the same element of the same array, wherever `place` is.
    [[nodiscard]] std::optional<GridCell> twinOf(const Figure& figure, BytePlace place) const;

    /// "…00400": as many digits as it takes to tell a table's pointers apart.
    [[nodiscard]] std::string shortAddress(Address address) const;
    /// How many characters a cell of the built-in layouts has room for; a longer value is set
    /// smaller.
    [[nodiscard]] std::size_t valueCharacters() const { return m_valueCharacters; }
    [[nodiscard]] bool hasPadding() const { return m_hasPadding; }

private:
    enum class Berth : std::uint8_t { Host, Device, Variable };
    struct Seat {
        std::size_t band = 0;
        std::size_t member = 0;
        Berth berth = Berth::Variable;
    };

    [[nodiscard]] std::vector<bool> findPointerVariables() const;
    void seat(const Figure& figure, std::size_t band, Berth berth);
    void seatPointerVariable(BlockId variable);
    void makeRoomForStrays();
    void measure(Figure& figure);
    void measureCell(Figure& figure, BytePlace place, BlockId arrowTo) const;

    std::shared_ptr<const Trace> m_trace;
    ViewChoices m_choices;
    std::shared_ptr<const Forms> m_forms;
    bool m_ofProgram = true;
    bool m_hasPadding = false;
    std::vector<Band> m_bands;
    std::vector<Seat> m_seats;
    std::size_t m_addressDigits = 5;
    std::size_t m_valueCharacters = 4;
};

} // namespace strideview
