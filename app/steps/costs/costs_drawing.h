#pragma once

#include "app/style/theme.h"

#include <QLineF>
#include <QRectF>

class QPainter;

// A table of costs or a warp as plain data. Tests assert on it, and one painter draws it
// everywhere.

namespace strideview {

enum class CostsBoxLook : std::uint8_t {
    PickedRow,
    /// The part of a bar that the least possible would take, and the part beyond that.
    NeededShare,
    WastedShare,
    ActiveLane,
    IdleLane,
    /// A sector, of which the bytes that no lane uses stay in sight.
    Sector,
    UsedBytes,
    Bank,
    Word,
    /// A word that has to wait for another one in its bank.
    ConflictingWord,
};

struct CostsBox {
    QRectF rect;
    CostsBoxLook look{};
};

enum class CostsTextLook : std::uint8_t { Heading, Plain, Quiet, Code, Ruler, Good, Wasteful };

/// One line of text.
struct CostsText {
    QRectF rect;
    QString text;
    CostsTextLook look{};
    Qt::Alignment alignment = Qt::AlignLeft;
};

/// A line from a lane to the memory that it reaches.
struct CostsLink {
    QLineF line;
    bool conflicts = false;
};

struct CostsDrawing {
    QSizeF size;
    std::vector<CostsBox> boxes{};
    std::vector<CostsLink> links{};
    std::vector<CostsText> texts{};

    /// Cuts the text short with an ellipsis if it is wider than `rect`.
    void addText(const QRectF& rect, const QString& text, CostsTextLook look,
                 Qt::Alignment alignment = Qt::AlignLeft);
    /// Adds text at the bottom, in as many lines as it takes, and makes the drawing that much
    /// taller.
    void appendParagraph(const QString& text, CostsTextLook look);
    /// Does the same with another drawing.
    void append(const CostsDrawing& other);
};

/// The space between the edge of a drawing and what is in it, on the left and on the right.
inline constexpr double costsInset = 8;

double widthOf(const QString& text, CostsTextLook look);

void paintCostsDrawing(QPainter& painter, const CostsDrawing& drawing, const Theme& theme);

} // namespace strideview
