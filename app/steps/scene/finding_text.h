#pragma once

#include "app/style/theme.h"
#include "core/trace/step.h"

#include <QString>

class QPainter;
class QRectF;

// The parts of a finding's card that the window and exported pictures have in common.

namespace strideview {

struct FindingRow {
    QString heading;
    QString text;
};

/// Returns the finding's title or, if it has none, its kind.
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
