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

/// Below this a projector loses the small print, so the picture scrolls instead.
constexpr double readableZoom = 0.78;
constexpr double largestAutomaticZoom = 1.9;

/// False for out-of-bounds bytes and padding, which cannot be selected.
bool isInBlock(const Plan& plan, const SceneCell& cell) {
    return cell.place.block != noBlock && plan.formOf(cell.place.block).inCell(cell.place.offset);
}

QString toolTipOf(const Playhead& playhead, const SceneCell& cell) {
    if (cell.isFold() || cell.look == CellLook::Slice) {
        return "Click to open";
    }
    if (!isInBlock(*playhead.plan(), cell)) {
        return cell.look == CellLook::Padding ? "Padding: no element lies here"
                                              : "Out of bounds: these bytes are not the block's";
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
        m_offset = {};
        m_framed.clear();
        layOut();
    });
    connect(&playhead, &Playhead::frameChanged, this, [this] {
        if (!m_playhead.frame().selectionLeads ||
            (m_playhead.plan() && m_playhead.plan()->ofProgram())) {
            follow();
        }
        update();
    });
}

void StepsCanvas::setPlaceholder(const QString& text) {
    m_placeholder = text;
    update();
}

void StepsCanvas::setPaddingToScale(bool toScale) {
    m_paddingToScale = toScale;
    layOut();
}

QRectF StepsCanvas::stage() const {
    return QRectF(rect()).adjusted(0, panelHeaderHeight, 0, 0);
}

double StepsCanvas::zoomToFit(double sceneHeight) const {
    return std::min({stage().width() / m_geometry->size().width(), stage().height() / sceneHeight,
                     largestAutomaticZoom});
}

/// All of the picture if that is readable; else any two neighbouring bands; else one.
double StepsCanvas::readableZoomOfLayouts() const {
    double two = 1;
    double one = 1;
    const std::vector<BandFrame>& bands = m_geometry->bands();
    for (std::size_t index = 0; index < bands.size(); ++index) {
        two = std::max(two, bands[index].bottom - bands[index - index % 2].top);
        one = std::max(one, bands[index].bottom - bands[index].top);
    }
    double zoom = zoomToFit(m_geometry->size().height());
    for (const double height : {two, one}) {
        const double ceiling = height == two ? largestAutomaticZoom : 1;
        zoom = zoom < readableZoom ? std::min(zoomToFit(height), ceiling) : zoom;
    }
    return zoom;
}

void StepsCanvas::layOut() {
    m_geometry.reset();
    if (const auto& plan = m_playhead.plan()) {
        m_geometry = Geometry::fitting(*plan, stage().size(), m_paddingToScale);
        if (!m_zoomedByUser) {
            m_zoom = plan->ofProgram()
                         ? std::min(zoomToFit(1), std::clamp(stage().width() / 900, 1.0, 1.4))
                         : readableZoomOfLayouts();
        }
        if (!m_framed.empty() && !m_zoomedByUser) {
            frameBands(m_framed);
        }
        panBy({});
        follow();
    }
    update();
}

void StepsCanvas::fit() {
    if (!m_geometry) {
        return;
    }
    const double all = zoomToFit(m_geometry->size().height());
    m_zoomedByUser = m_zoom != all;
    m_zoom = all;
    layOut();
}

void StepsCanvas::zoomAt(QPointF point, double factor) {
    if (!m_geometry) {
        return;
    }
    const double least = std::min(zoomToFit(m_geometry->size().height()), 0.5);
    const double zoom = std::clamp(m_zoom * factor, least, 6.0);
    const QPointF anchor = point - stage().topLeft();
    m_offset = anchor - (anchor - m_offset) * zoom / m_zoom;
    m_zoom = zoom;
    m_zoomedByUser = true;
    panBy({});
}

void StepsCanvas::panBy(QPointF distance) {
    if (!m_geometry) {
        return;
    }
    const QSizeF spare = stage().size() - m_geometry->size() * m_zoom;
    m_offset += distance;
    m_offset = {spare.width() >= 0 ? spare.width() / 2
                                   : std::clamp(m_offset.x(), spare.width(), 0.0),
                spare.height() >= 0 ? 0 : std::clamp(m_offset.y(), spare.height(), 0.0)};
    update();
}

QTransform StepsCanvas::sceneToWidget() const {
    const QPointF origin = stage().topLeft() + m_offset;
    return {m_zoom, 0, 0, m_zoom, origin.x(), origin.y()};
}

Scene StepsCanvas::scene() const {
    if (!m_geometry) {
        return {};
    }
    return buildScene(*m_playhead.plan(), *m_geometry, m_playhead.frameStep(), m_playhead.frame(),
                      sceneToWidget().inverted().mapRect(stage()));
}

void StepsCanvas::clicked(QPointF point) {
    const Scene shown = scene();
    const SceneCell* cell = shown.cellAt(sceneToWidget().inverted().map(point));
    const bool selects = cell != nullptr && isInBlock(*m_playhead.plan(), *cell) && !cell->selected;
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
    painter.setClipRect(stage().toRect());
    painter.setTransform(transform);
    paintScene(painter, scene(), transform.inverted().mapRect(stage()), theme);
    painter.resetTransform();
    paintScrollMark(painter);
}

void StepsCanvas::paintScrollMark(QPainter& painter) const {
    const QRectF track = stage().adjusted(stage().width() - 8, 0, -3, -6);
    const double height = m_geometry->size().height() * m_zoom;
    if (height > stage().height() + 1) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(Theme::current().cellBorder);
        painter.drawRoundedRect(QRectF(track.left(),
                                       track.top() - track.height() * m_offset.y() / height,
                                       track.width(), track.height() * stage().height() / height),
                                2.5, 2.5);
    }
}

void StepsCanvas::resizeEvent(QResizeEvent* event) {
    // The cards under a program's picture come and go, and only cover more or less of it.
    if (m_geometry && m_playhead.plan()->ofProgram() && !m_zoomRange &&
        event->oldSize().width() == width()) {
        panBy({});
        follow();
    } else {
        layOut();
    }
}

} // namespace strideview
