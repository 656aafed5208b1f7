#pragma once

#include "app/steps/scene/scene.h"
#include "app/style/theme.h"

class QPainter;

namespace strideview {

/// The height of the strip that names the two panels.
inline constexpr double panelHeaderHeight = 26;

/// Paints the host's and the device's panel, which fill `area` and meet at `divide`.
void paintPanels(QPainter& painter, const QRectF& area, double divide, const QString& deviceName,
                 const Theme& theme);

/// In a PDF, draws a stronger border over the hairline of a cell or of padding, which would be too
/// fine to print. Does nothing elsewhere.
void paintPaperBorder(QPainter& painter, const QRectF& rect, double opacity, const Theme& theme);

/// Paints in scene units. `visible` is the part of the scene that the painter can reach.
void paintScene(QPainter& painter, const Scene& scene, const QRectF& visible, const Theme& theme);

} // namespace strideview
