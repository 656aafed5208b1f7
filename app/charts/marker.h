#pragma once

#include <QPen>

class QPainter;

// Lines differ in colour, dashes and marker, so that any one of those tells them apart.

namespace strideview {

inline constexpr std::size_t markerCount = 8;

QPen linePen(std::size_t style, double width);
/// Hollow, so that markers at one place all show.
void paintMarker(QPainter& painter, std::size_t style, QPointF centre, double radius);

} // namespace strideview
