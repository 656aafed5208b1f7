#pragma once

#include "app/steps/scene/plan.h"

#include <QLineF>
#include <QRectF>
#include <QString>

// A picture of memory as plain data. Tests assert on it, and one painter draws it everywhere.

namespace strideview {

enum class CellLook : std::uint8_t {
    Value,
    /// NaN or an infinity, which has no place on the colour scale.
    NotFinite,
    NeverWritten,
    NotRecorded,
    Pointer,
    NullPointer,
    /// Points into freed memory, or into none that is known.
    DanglingPointer,
    /// Only some of its bytes were written.
    CutPointer,
    /// A whole slice, drawn as one line.
    Slice,
    /// Stands for rows, slices or slots that are left out.
    Fold,
    /// Stands for cells of one row that are left out.
    ColumnFold,
    /// A field or an element of a type that the trace does not open.
    Opaque,
    /// All or part of an address that a copy has put where numbers belong.
    MisplacedAddress,
    /// Bytes outside an allocation, or a cell that was copied from there.
    OutOfBounds,
    /// A row's padding, where a finding or a thread reaches into it.
    Padding,
};

/// How a thread uses a cell. An atomic counts as a store, and a store outranks a load.
enum class CellAccess : std::uint8_t { None, Load, Store };

struct SceneCell {
    QRectF rect;
    CellLook look = CellLook::Value;
    QString text{};
    /// The value's place on the colour scale, from 0 to 1.
    double tone = 0;
    double opacity = 1;
    /// The cell's first byte. A closed slice or a fold has that of a cell which it hides.
    BytePlace place{};
    bool written = false;
    bool selected = false;
    /// True if the cell holds or hides bytes that the finding on show is about.
    bool blamed = false;
    /// What the followed thread does to the cell, or to the cells that it hides.
    CellAccess access = CellAccess::None;
    /// True if it is faint because its allocation has been freed.
    bool freed = false;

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
    /// For a title, the allocation that it names.
    BlockId titled = noBlock;
};

enum class ArrowLook : std::uint8_t { WithinSide, AcrossSides, Dangling };

struct SceneArrow {
    /// The dot inside the slot, at which the arrow starts.
    QPointF start;
    /// Where the arrow leaves the slot. It bends only between here and the tip.
    QPointF exit;
    QPointF tip;
    ArrowLook look = ArrowLook::WithinSide;
    double opacity = 1;
    /// If set, the arrow runs sideways to this x coordinate, then vertically, and back to the tip.
    std::optional<double> lane{};
};

struct ScenePadding {
    QRectF rect;
    int rows = 1;
    /// True if it is drawn with a break in it, and not to scale.
    bool shortened = true;
    double opacity = 1;
};

/// A ruler's bracket, drawn as the rectangle's top edge with a tick down each side.
struct SceneBracket {
    QRectF rect;
    double opacity = 1;
};

/// A shaded path from the cells that a copy reads to those that it writes.
struct SceneRibbon {
    QRectF from;
    QRectF to;
};

/// A dashed outline that keeps the place of a figure which comes at a later step.
struct ScenePlaceholder {
    QRectF rect;
    QString text;
};

struct Scene {
    /// The host is left of this, and the device right. With several pages, it is on that of the
    /// step's call.
    double divide = 0;
    /// The lines between bands.
    std::vector<QLineF> rules;
    std::vector<ScenePlaceholder> placeholders;
    std::vector<SceneCell> cells;
    std::vector<SceneText> texts;
    std::vector<SceneArrow> arrows;
    std::vector<ScenePadding> paddings;
    std::vector<SceneBracket> brackets;
    std::optional<SceneRibbon> ribbon;
    /// Frames around the cells that the step acts on.
    std::vector<QRectF> outlines;
    /// The cells in flight while a copy is animated. They are drawn over everything else.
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
