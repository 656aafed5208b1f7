#include "app/live/live_canvas.h"

#include "app/live/colour_bar.h"
#include "app/live/gl_surface.h"
#include "app/look/theme.h"
#include "app/look/widgets.h"
#include "core/device/gpu.h"
#include "core/matrix/element.h"

#include <QMouseEvent>
#include <QPainter>

namespace strideview {
namespace {

constexpr double largestCell = 160;
constexpr double smallestNumberedCell = 34;

void paintNumbers(QPainter& painter, const CellWindow& window, const Viewport& viewport,
                  double pixelRatio) {
    const double size = 1 / (viewport.cellsPerPixel * pixelRatio);
    const Matrix& values = window.values;
    const int fontSize =
        std::clamp(static_cast<int>(size / (isComplex(values.type()) ? 7 : 4.2)), 10, 20);
    const auto characters = static_cast<std::size_t>((size * 0.86) / (fontSize * 0.61));
    painter.setFont(monoFont(fontSize));
    const QPointF origin =
        (QPointF(static_cast<double>(window.first.column), static_cast<double>(window.first.row)) -
         QPointF(viewport.left, viewport.top)) *
        size;
    for (std::size_t index = 0; index < values.shape().elements(); ++index) {
        const CellIndex cell = values.shape().cellAt(index);
        const Element value(values.type(), &values.bytes()[index * elementBytes(values.type())]);
        const QRectF rect(
            origin +
                QPointF(static_cast<double>(cell.column), static_cast<double>(cell.row)) * size,
            QSizeF(size, size));
        painter.setPen(QPen(QColor(255, 255, 255, 70), 0));
        painter.drawRect(rect);
        const bool onDark = std::isfinite(value.shade()) &&
                            scalePosition(value.shade(), viewport.low, viewport.high) < 0.55;
        painter.setPen(onDark ? Qt::white : Qt::black);
        if (const std::string text = value.shortText(characters); text.size() <= characters) {
            painter.drawText(rect, Qt::AlignCenter | Qt::TextDontClip, qtText(text));
        }
    }
}

} // namespace

LiveCanvas::LiveCanvas(SurfaceChoice surface, QWidget* parent) : PanZoomWidget(parent) {
    setObjectName("liveCanvas");
    setAccessibleName("The matrix on the device");
    setMouseTracking(true);
    const bool wanted = surface == SurfaceChoice::OpenGl ||
                        (surface == SurfaceChoice::Auto && !surveyGpus().gpus.empty());
    if (wanted && GlSurface::available()) {
        m_gl = new GlSurface([this](QPainter& painter) { paintOverlay(painter); }, this);
        connect(m_gl, &GlSurface::contextCreated, this, &LiveCanvas::viewportChanged,
                Qt::QueuedConnection);
    }
}

void LiveCanvas::setPlaceholder(const QString& text) {
    m_placeholder = text;
    m_frame = {};
    redraw();
}

void LiveCanvas::setShape(const Shape& shape) {
    if (std::exchange(m_shape, shape) != shape) {
        fit();
    }
}

void LiveCanvas::setSlice(std::size_t slice) {
    m_slice = slice;
    emit viewportChanged();
}

QSizeF LiveCanvas::cells() const {
    return {static_cast<double>(m_shape.columns), static_cast<double>(m_shape.rows)};
}

double LiveCanvas::fittingCellSize() const {
    constexpr double margin = 20;
    return std::min({(width() - margin) / cells().width(), (height() - margin) / cells().height(),
                     largestCell});
}

void LiveCanvas::fit() {
    m_cellSize = fittingCellSize();
    m_centre = QRectF({}, cells()).center();
    m_fitted = true;
    emit viewportChanged();
}

QPointF LiveCanvas::cellPointAt(QPointF point) const {
    return m_centre + (point - QRectF(rect()).center()) / m_cellSize;
}

void LiveCanvas::zoomAt(QPointF point, double factor) {
    const QPointF before = cellPointAt(point);
    m_cellSize = std::clamp(m_cellSize * factor, fittingCellSize() / 2, largestCell);
    panBy((cellPointAt(point) - before) * m_cellSize);
}

void LiveCanvas::panBy(QPointF distance) {
    m_centre -= distance / m_cellSize;
    m_centre = {std::clamp(m_centre.x(), 0.0, cells().width()),
                std::clamp(m_centre.y(), 0.0, cells().height())};
    m_fitted = false;
    emit viewportChanged();
}

void LiveCanvas::describe(FrameRequest& request) const {
    const QSize pixels = size() * devicePixelRatioF();
    const QPointF corner = cellPointAt({});
    request.viewport = {.width = pixels.width(),
                        .height = pixels.height(),
                        .slice = m_slice,
                        .left = corner.x(),
                        .top = corner.y(),
                        .cellsPerPixel = 1 / (m_cellSize * devicePixelRatioF()),
                        .background = toRgba(Theme::current().devicePanel)};
    request.numbers = m_cellSize >= smallestNumberedCell;
    if (const QPointF at = cellPointAt(m_pointer.value_or(QPointF()));
        m_pointer && at.x() >= 0 && at.y() >= 0) {
        request.hovered = {m_slice, static_cast<std::size_t>(at.y()),
                           static_cast<std::size_t>(at.x())};
    }
}

void LiveCanvas::present(LiveFrame frame) {
    m_placeholder.clear();
    m_frame = std::move(frame);
    m_frame.pixels.setDevicePixelRatio(devicePixelRatioF());
    if (m_gl != nullptr && !m_frame.pixels.isNull()) {
        m_gl->upload(m_frame.pixels);
    }
    redraw();
}

void LiveCanvas::redraw() {
    (m_gl != nullptr ? static_cast<QWidget*>(m_gl) : this)->update();
}

void LiveCanvas::paintEvent(QPaintEvent* /*event*/) {
    if (m_gl == nullptr) {
        QPainter painter(this);
        painter.fillRect(rect(), Theme::current().devicePanel);
        painter.drawImage(0, 0, m_frame.pixels);
        paintOverlay(painter);
    }
}

void LiveCanvas::paintOverlay(QPainter& painter) const {
    if (!m_placeholder.isEmpty()) {
        painter.fillRect(rect(), Theme::current().devicePanel);
        painter.setPen(Theme::current().quietText);
        painter.setFont(sansFont(15));
        painter.drawText(rect().adjusted(40, 0, -40, 0), Qt::AlignCenter | Qt::TextWordWrap,
                         m_placeholder);
    } else if (m_frame.numbers) {
        paintNumbers(painter, *m_frame.numbers, m_frame.viewport, devicePixelRatioF());
    }
}

void LiveCanvas::mouseMoveEvent(QMouseEvent* event) {
    PanZoomWidget::mouseMoveEvent(event);
    m_pointer = event->position();
    emit hoverChanged();
}

void LiveCanvas::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
    fit();
}

void LiveCanvas::leaveEvent(QEvent* /*event*/) {
    m_pointer.reset();
    emit hoverChanged();
}

void LiveCanvas::resizeEvent(QResizeEvent* /*event*/) {
    if (m_gl != nullptr) {
        m_gl->setGeometry(rect());
    }
    if (m_fitted) {
        fit();
    } else {
        emit viewportChanged();
    }
}

void LiveCanvas::changeEvent(QEvent* event) {
    if (event->type() == QEvent::StyleChange || event->type() == QEvent::PaletteChange) {
        emit viewportChanged();
    }
}

} // namespace strideview
