#pragma once

#include <QColor>
#include <QPointF>

class QPainter;

namespace strideview {

/// Each has a shape of its own. The gravest comes first.
enum class Sign : std::uint8_t {
    Error,
    /// Something that Strideview lacks: no mistake of the user's.
    Gap,
    Warning,
    Note,
    Clean,
};

QColor colourOf(Sign sign);

// These fit in a line of text.
void paintSign(QPainter& painter, Sign sign, QPointF centre);
/// For a line that has a part in a finding with this sign.
void paintRelatedSign(QPainter& painter, Sign sign, QPointF centre);
void paintStepPointer(QPainter& painter, QPointF centre);

} // namespace strideview
