#include "app/program/fixes/run_preview.h"

#include "app/look/widgets.h"
#include "app/steps/scene/excerpt.h"

#include <QBoxLayout>
#include <QPainter>
#include <QPlainTextEdit>

namespace strideview {
namespace {

/// The picture has this many pixels for each unit of its scene.
constexpr double previewSharpness = 2;

} // namespace

RunGlimpse glimpseOf(const std::shared_ptr<const Trace>& trace, std::size_t step,
                     const Theme& theme) {
    constexpr std::size_t mostOutputBytes = 64 << 10;
    constexpr double longestSide = 4096;
    std::string output;
    for (const std::size_t index : trace->stepsWithOutput()) {
        if (output.size() < mostOutputBytes) {
            const Step printing = trace->step(index);
            output += printing.output + printing.errorOutput;
        }
    }
    const Plan plan(trace);
    const FrameState state{{step}};
    const Geometry geometry(plan, {6, 6, false});
    MemoryView view{
        plan, geometry, state, excerptAround(plan, geometry, trace->step(step), state), {}};
    view.excerpt = trimmedExcerpt(view);
    const QRectF area(0, 0, std::max(geometry.size().width(), 480.0), view.excerpt.height());
    const double scale =
        std::min(previewSharpness, longestSide / std::max(area.width(), area.height()));
    QImage picture((area.size() * scale).toSize(), QImage::Format_RGB32);
    picture.fill(theme.window);
    QPainter painter(&picture);
    painter.scale(scale, scale);
    paintMemory(painter, area, view, theme);
    painter.end();
    return {picture, qtText(output.substr(0, mostOutputBytes))};
}

RunPreview::RunPreview(const QString& heading, const char* objectName, QWidget* parent)
    : QWidget(parent),
      m_pictureArea(new QWidget),
      m_output(named(new QPlainTextEdit, objectName, heading + ": what the program prints")) {
    m_output->setReadOnly(true);
    m_output->setProperty("role", "field");
    m_output->setFont(monoFont(12));
    m_output->setFixedHeight(84);
    m_output->setPlaceholderText("No output");
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->addWidget(makeLabel(heading, "heading"));
    column->addWidget(m_pictureArea, 1);
    column->addWidget(m_output);
}

void RunPreview::setGlimpse(RunGlimpse glimpse) {
    m_picture = std::move(glimpse.picture);
    m_output->setPlainText(glimpse.output);
    update();
}

void RunPreview::paintEvent(QPaintEvent* /*event*/) {
    const QRect area = m_pictureArea->geometry();
    if (!m_picture.isNull() && !area.isEmpty()) {
        const double ratio = devicePixelRatioF();
        const QSize largest = (m_picture.size() / previewSharpness * 1.2).boundedTo(area.size());
        QImage fitted =
            m_picture.scaled(largest * ratio, Qt::KeepAspectRatio, Qt::SmoothTransformation);
        fitted.setDevicePixelRatio(ratio);
        QPainter(this).drawImage(area.topLeft(), fitted);
    }
}

} // namespace strideview
