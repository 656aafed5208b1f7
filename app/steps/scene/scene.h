#pragma once

#include "app/steps/scene/plan.h"

#include <QRectF>
#include <QString>

// A picture of memory as plain data. Tests assert on it, and one painter draws it everywhere.

namespace strideview {

enum class CellLook : std::uint8_t {
    Value,
    /// NaN or an infinity: off the colour scale.
    NotFinite,
    NeverWritten,
    NotRecorded,
    Pointer,
    NullPointer,
    /// Points into freed memory, or into none that is known.
    DanglingPointer,
    /// Only some of its bytes were written.
    CutPointer,
    /// A whole slice, closed.
    Slice,
    /// Stands for rows, slices or slots that are left out.
    Fold,
    /// Stands for cells of one row that are left out.
    ColumnFold,
    /// A field or an element of a type that the trace does not open.
    Opaque,
    /// All or part of an address that a copy has put where numbers belong.
    MisplacedAddress,
    /// Bytes outside a block, or a cell that was copied from there.
    OutOfBounds,
    /// A row's padding, where a finding or a thread reaches into it.
    Padding,
};

enum class Touch : std::uint8_t { None, Read, Written };

struct SceneCell {
    QRectF rect;
    CellLook look = CellLook::Value;
    QString text{};
    /// Its place on the colour scale, from 0 to 1.
    double tone = 0;
    double opacity = 1;
    /// For a slice or a fold, a cell within it.
    BytePlace place{};
    bool written = false;
    bool selected = false;
    /// It has, or hides, offending bytes of the finding on show.
    bool blamed = false;
    /// By the thread that is followed.
    Touch touch = Touch::None;

    [[nodiscard]] bool isFold() const {
        return look == CellLook::Fold || look == CellLook::ColumnFold;
    }
};

enum class TextLook : std::uint8_t { Heading, Note, Title, Label, Formula, Numbers, Alarm, Target };

struct SceneText {
    QRectF rect;
    QString text;
    TextLook look = TextLook::Label;
    Qt::Alignment alignment = Qt::AlignLeft;
    double opacity = 1;
    /// The block that a title names.
    BlockId titled = noBlock;
};

enum class ArrowLook : std::uint8_t { WithinSide, AcrossSides, Dangling };

struct SceneArrow {
    /// The dot in the slot.
    QPointF start;
    /// Where it leaves the slot. It bends only between here and the tip.
    QPointF exit;
    QPointF tip;
    ArrowLook look = ArrowLook::WithinSide;
    double opacity = 1;
    /// If set, it goes out to this x, along it, and back in to the tip.
    std::optional<double> lane{};
};

struct ScenePadding {
    QRectF rect;
    int rows = 1;
    /// Drawn with a break mark, not to scale.
    bool shortened = true;
    double opacity = 1;
};

/// A measure over a span: the rectangle's top edge, with a tick down each side.
struct SceneBracket {
    QRectF rect;
    double opacity = 1;
};

/// The way of a copy, from the cells that it reads to those that it writes.
struct SceneRibbon {
    QRectF from;
    QRectF to;
};

struct Scene {
    /// The host is left of this, and the device right.
    double divide = 0;
    /// The lines between bands.
    std::vector<double> rules;
    /// The places of figures that are still to be allocated.
    std::vector<QRectF> vacancies;
    QString vacancyNote;
    std::vector<SceneCell> cells;
    std::vector<SceneText> texts;
    std::vector<SceneArrow> arrows;
    std::vector<ScenePadding> paddings;
    std::vector<SceneBracket> brackets;
    std::optional<SceneRibbon> ribbon;
    /// Around what the step acts on.
    std::vector<QRectF> outlines;
    /// Copies of cells on their way; they pass over everything else.
    std::vector<SceneCell> flying;

    [[nodiscard]] const SceneCell* cellAt(QPointF point) const {
        for (const SceneCell& cell : cells) {
            if (cell.rect.contains(point)) {
                return &cell;
            }
        }
        return nullptr;
    }
};

} // namespace strideview
