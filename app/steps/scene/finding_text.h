#pragma once

#include "app/style/theme.h"
#include "core/trace/step.h"

#include <QString>

class QPainter;
class QRectF;

// A finding's card, as far as the window and an exported picture share it.

namespace strideview {

struct FindingRow {
    QString heading;
    QString text;
};

/// Its kind, if it has no title.
QString findingTitle(const Finding& finding);
/// "line 11 · out-of-bounds × 384"
QString findingKind(const Finding& finding);
/// What happened, why, on a GPU, and the fix.
std::array<FindingRow, 4> findingRows(const Finding& finding);
/// "Step, line 25"
QString callHeading(const Step& step);

void paintFindingFrame(QPainter& painter, const QRectF& rect, const Finding& finding,
                       const Theme& theme);
void paintFindingTitle(QPainter& painter, const QRectF& rect, const Finding& finding,
                       const Theme& theme);

} // namespace strideview
