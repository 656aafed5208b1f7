#pragma once

#include "app/look/pan_zoom_widget.h"
#include "app/steps/playhead.h"
#include "app/steps/scene/geometry.h"
#include "app/steps/scene/scene.h"

namespace strideview {

/// The picture of memory. It chooses a readable zoom and follows the step until the user zooms.
class StepsCanvas : public PanZoomWidget {
    Q_OBJECT

public:
    explicit StepsCanvas(Playhead& playhead, QWidget* parent = nullptr);

    /// Shown while there is no trace.
    void setPlaceholder(const QString& text);
    void setPaddingToScale(bool toScale);
    [[nodiscard]] bool paddingToScale() const { return m_paddingToScale; }

    /// Lets a program's picture zoom, within these bounds, to what each step is about.
    void setZoomRange(double least, double most);
    /// Bands to keep in sight in place of those of the step, the most wanted first.
    void frameBands(std::vector<std::size_t> bands);
    /// For a small canvas: fills it with the blocks of the framed bands that the step singles out,
    /// and lets the others lie outside.
    void setCloseUp(bool closeUp);

    /// Shows everything; a second time, goes back to the readable zoom.
    void fit() override;

    /// What is drawn now, and where.
    [[nodiscard]] Scene scene() const;
    [[nodiscard]] QTransform sceneToWidget() const;

signals:
    /// `block` is noBlock where the menu was not asked for on a cell.
    void menuWanted(strideview::BlockId block, const QPoint& globalPoint);

protected:
    void zoomAt(QPointF point, double factor) override;
    void panBy(QPointF distance) override;
    void clicked(QPointF point) override;
    [[nodiscard]] bool wheelScrolls() const override { return true; }

    bool event(QEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    /// Where the scene may be drawn: inside the panels, below their names.
    [[nodiscard]] QRectF stage() const;
    [[nodiscard]] double zoomToFit(double sceneHeight) const;
    [[nodiscard]] double readableZoomOfLayouts() const;
    void layOut();
    void follow();
    void followProgram();
    void closeIn();
    void zoomToBands(const std::vector<std::size_t>& bands);
    /// Scrolls as little as it takes; where not all fits, the top shows. In scene units.
    void reveal(double top, double bottom);
    void paintScrollMark(QPainter& painter) const;

    Playhead& m_playhead;
    std::optional<Geometry> m_geometry;
    QString m_placeholder;
    bool m_paddingToScale = false;
    bool m_closeUp = false;
    bool m_zoomedByUser = false;
    std::optional<std::pair<double, double>> m_zoomRange;
    std::vector<std::size_t> m_framed;
    double m_zoom = 1;
    /// Of the scene's top left corner from the stage's.
    QPointF m_offset;
};

} // namespace strideview
