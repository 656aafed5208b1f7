#include "app/steps/scene/finding_text.h"

#include "app/steps/scene/cell_painter.h"
#include "app/steps/scene/scene_fonts.h"
#include "core/base/text.h"

#include <QPainter>

namespace strideview {

QString findingTitle(const Finding& finding) {
    return QString::fromStdString(finding.title.empty() ? finding.kind : finding.title);
}

QString findingKind(const Finding& finding) {
    const std::uint32_t line = finding.place.line;
    return QString::fromStdString((line == 0 ? "" : "line " + std::to_string(line) + " · ") +
                                  finding.kind +
                                  (finding.count > 1 ? " × " + grouped(finding.count) : ""));
}

std::array<FindingRow, 4> findingRows(const Finding& finding) {
    return {{{"What happened", QString::fromStdString(finding.message)},
             {"Why", QString::fromStdString(finding.why)},
             {"On a GPU", QString::fromStdString(finding.onGpu)},
             {"Fix", QString::fromStdString(finding.fix)}}};
}

QString callHeading(const Step& step) {
    return step.place && step.place->line != 0 ? QString("Step, line %1").arg(step.place->line)
                                               : "Step";
}

void paintFindingFrame(QPainter& painter, const QRectF& rect, const Finding& finding,
                       const Theme& theme) {
    const bool error = finding.severity == Severity::Error;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(error ? theme.danger : theme.moved);
    painter.setBrush(error ? theme.dangerTint : theme.bar);
    painter.drawRoundedRect(rect, 8, 8);
}

void paintFindingTitle(QPainter& painter, const QRectF& rect, const Finding& finding,
                       const Theme& theme) {
    constexpr double markWidth = 17;
    const QFont font = sansFont(15, true);
    const double middle = rect.center().y();
    paintSeverityIcon(painter, {rect.left() + 6, middle}, finding.severity, theme);
    painter.setPen(finding.severity == Severity::Error ? theme.danger : theme.text);
    paintLine(painter, {rect.left() + markWidth, middle},
              fitted(findingTitle(finding), font, rect.width() - markWidth), font);
}

} // namespace strideview
