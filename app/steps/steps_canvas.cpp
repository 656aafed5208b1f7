#include "app/steps/steps_canvas.h"

#include "app/look/widgets.h"
#include "app/steps/scene/scene_builder.h"
#include "app/steps/scene/scene_painter.h"
#include "app/steps/scene/wording.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace strideview {
namespace {

/// A trace that declares matrices shows them in several layouts, which are compared band against
/// band, so its picture is fitted to the height as well. Under any other picture, the cards of
/// findings and launches come and go, and the zoom must not change with the room that they take.
FitTo fitFor(const Plan& plan) {
    return plan.trace().arrayCount() > 0 ? FitTo::WidthAndHeight : FitTo::Width;
}

/// Returns the zoom that shows the whole picture if its text is readable then. Otherwise it shows
/// two neighbouring bands, or failing that one.
double zoomForHeight(const SceneCamera& camera, const Geometry& geometry) {
    constexpr double readableZoom = 0.78; // Below this, a projector loses the small print.
    double two = 1;
    double one = 1;
    const std::vector<BandFrame>& bands = geometry.bands();
    for (std::size_t index = 0; index < bands.size(); ++index) {
        two = std::max(two, bands[index].bottom - bands[index - index % 2].top);
        one = std::max(one, bands[index].bottom - bands[index].top);
    }
    for (const double height : {geometry.size().height(), two}) {
        if (const double zoom = camera.zoomToFit(height); zoom >= readableZoom) {
            return zoom;
        }
    }
    return std::min(camera.zoomToFit(one), 1.0);
}

double zoomForWidth(const SceneCamera& camera) {
    return std::min(camera.zoomToFit(1), std::clamp(camera.rect().width() / 900, 1.0, 1.4));
}

/// Out-of-bounds bytes and padding belong to no element, so they cannot be selected.
bool isSelectable(const Plan& plan, const SceneCell& cell) {
    return cell.place.block != noBlock && plan.formOf(cell.place.block).inCell(cell.place.offset);
}

QString toolTipOf(const Playhead& playhead, const SceneCell& cell) {
    if (cell.isFold() || cell.look == CellLook::Slice) {
        return "Click to open";
    }
    if (!isSelectable(*playhead.plan(), cell)) {
        return cell.look == CellLook::Padding
                   ? "Padding: no element lies here"
                   : "Out of bounds: these bytes are outside the allocation";
    }
    return describeCell(*playhead.plan(), cell.place,
                        playhead.frame().moment(playhead.frameStep()));
}

} // namespace

StepsCanvas::StepsCanvas(Playhead& playhead, QWidget* parent)
    : PanZoomWidget(parent), m_playhead(playhead) {
    setObjectName("stepsCanvas");
    setAccessibleName("Host and device memory at the current step");
    connect(&playhead, &Playhead::planChanged, this, [this] {
        m_zoomedByUser = false;
        m_camera.scrollToStart();
        m_framing.bands.clear();
        layOut();
    });
    connect(&playhead, &Playhead::frameChanged, this, &StepsCanvas::follow);
}

void StepsCanvas::setPlaceholder(const QString& text) {
    m_placeholder = text;
    update();
}

void StepsCanvas::setPaddingToScale(bool toScale) {
    m_paddingToScale = toScale;
    layOut();
}

void StepsCanvas::setZoomRange(double least, double most) {
    if (const std::pair range(least, most); std::exchange(m_framing.zoomRange, range) != range) {
        layOut();
    }
}

void StepsCanvas::frameBands(std::vector<std::size_t> bands) {
    m_framing.bands = std::move(bands);
    if (m_framing.bands.empty()) {
        return;
    }
    m_zoomedByUser = false;
    if (m_geometry) {
        follower().showBands(m_framing.bands);
        follow();
    }
}

void StepsCanvas::setCloseUp(bool closeUp) {
    m_framing.closeUp = closeUp;
    layOut();
}

StepFollower StepsCanvas::follower() {
    return {m_playhead, *m_geometry, m_framing, !m_zoomedByUser, m_camera};
}

void StepsCanvas::follow() {
    if (m_geometry) {
        follower().follow();
    }
    update();
}

void StepsCanvas::layOut() {
    m_geometry.reset();
    if (const auto& plan = m_playhead.plan()) {
        const FitTo fitTo = fitFor(*plan);
        m_framing.inPairs = fitTo == FitTo::WidthAndHeight;
        m_geometry = Geometry::fitting(*plan, m_camera.rect().size(), fitTo, m_paddingToScale);
        m_camera.setSceneSize(m_geometry->size());
        m_camera.setZoom(m_zoomedByUser          ? m_camera.zoom()
                         : fitTo == FitTo::Width ? zoomForWidth(m_camera)
                                                 : zoomForHeight(m_camera, *m_geometry));
        if (!m_framing.bands.empty() && !m_zoomedByUser) {
            follower().showBands(m_framing.bands);
        }
    }
    follow();
}

void StepsCanvas::fit() {
    if (!m_geometry) {
        return;
    }
    const double all = m_camera.zoomToFit(m_geometry->size().height());
    m_zoomedByUser = m_camera.zoom() != all;
    m_camera.setZoom(all);
    layOut();
}

void StepsCanvas::zoomAt(QPointF point, double factor) {
    if (!m_geometry) {
        return;
    }
    const double least = std::min(m_camera.zoomToFit(m_geometry->size().height()), 0.5);
    m_camera.zoomAround(point, std::clamp(m_camera.zoom() * factor, least, 6.0));
    m_zoomedByUser = true;
    update();
}

void StepsCanvas::panBy(QPointF distance) {
    if (m_geometry) {
        m_camera.panBy(distance);
        update();
    }
}

Scene StepsCanvas::scene() const {
    if (!m_geometry) {
        return {};
    }
    return buildScene(*m_playhead.plan(), *m_geometry, m_playhead.frameStep(), m_playhead.frame(),
                      m_camera.visibleScene());
}

void StepsCanvas::clicked(QPointF point) {
    const Scene shown = scene();
    const SceneCell* cell = shown.cellAt(sceneToWidget().inverted().map(point));
    const bool selects =
        cell != nullptr && isSelectable(*m_playhead.plan(), *cell) && !cell->selected;
    m_playhead.select(selects ? std::optional(cell->place) : std::nullopt);
}

void StepsCanvas::contextMenuEvent(QContextMenuEvent* event) {
    const Scene shown = scene();
    const QPointF point = sceneToWidget().inverted().map(QPointF(event->pos()));
    BlockId block = m_playhead.frame().selection.value_or(BytePlace()).block;
    if (event->reason() == QContextMenuEvent::Mouse) {
        const SceneCell* cell = shown.cellAt(point);
        const auto text = std::ranges::find_if(
            shown.texts, [&](const SceneText& other) { return other.rect.contains(point); });
        block = cell != nullptr             ? cell->place.block
                : text != shown.texts.end() ? text->titled
                                            : noBlock;
    }
    emit menuWanted(block, event->globalPos());
}

bool StepsCanvas::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip) {
        return PanZoomWidget::event(event);
    }
    const auto* help = static_cast<QHelpEvent*>(event);
    const Scene shown = scene();
    const SceneCell* cell = shown.cellAt(sceneToWidget().inverted().map(QPointF(help->pos())));
    if (cell == nullptr) {
        QToolTip::hideText();
        return true;
    }
    QToolTip::showText(help->globalPos(), plainToolTip(toolTipOf(m_playhead, *cell)), this,
                       sceneToWidget().mapRect(cell->rect).toRect());
    return true;
}

void StepsCanvas::paintEvent(QPaintEvent* /*event*/) {
    const Theme& theme = Theme::current();
    QPainter painter(this);
    if (!m_geometry) {
        painter.fillRect(rect(), theme.window);
        painter.setPen(theme.quietText);
        painter.setFont(sansFont(15));
        painter.drawText(rect().adjusted(60, 0, -60, 0), Qt::AlignCenter | Qt::TextWordWrap,
                         m_placeholder);
        return;
    }
    const QTransform transform = sceneToWidget();
    paintPanels(painter, rect(), transform.map(QPointF(m_geometry->divide(), 0)).x(),
                qtText(m_playhead.plan()->trace().header().device), theme);
    painter.setClipRect(m_camera.rect().toRect());
    painter.setTransform(transform);
    paintScene(painter, scene(), m_camera.visibleScene(), theme);
    painter.resetTransform();
    paintScrollIndicator(painter);
}

void StepsCanvas::paintScrollIndicator(QPainter& painter) const {
    const QRectF room = m_camera.rect();
    const double height = m_geometry->size().height();
    if (height * m_camera.zoom() > room.height() + 1) {
        const QRectF track = room.adjusted(room.width() - 8, 0, -3, -6);
        const QRectF visible = m_camera.visibleScene();
        painter.setPen(Qt::NoPen);
        painter.setBrush(Theme::current().cellBorder);
        painter.drawRoundedRect(QRectF(track.left(),
                                       track.top() + track.height() * visible.top() / height,
                                       track.width(), track.height() * visible.height() / height),
                                2.5, 2.5);
    }
}

void StepsCanvas::resizeEvent(QResizeEvent* event) {
    // A picture that is fitted to the width alone keeps its layout when only the height changes.
    if (m_geometry && fitFor(*m_playhead.plan()) == FitTo::Width && !m_framing.zoomRange &&
        event->oldSize().width() == width()) {
        m_camera.panBy({});
        follow();
    } else {
        layOut();
    }
}

} // namespace strideview
