#pragma once

#include "app/steps/costs/costs_drawing.h"
#include "app/steps/costs/costs_table.h"

#include <QAbstractScrollArea>
#include <functional>

namespace strideview {

/// Shows a drawing that is made for its width, and is as tall as that drawing.
class CostsDrawingView : public QWidget {
public:
    using Draw = std::function<CostsDrawing(double width)>;

    explicit CostsDrawingView(const char* objectName);

    /// With an empty function it is hidden. Screen readers are given the drawing's texts.
    void setDraw(Draw draw);
    [[nodiscard]] const CostsDrawing& drawing() const { return m_drawing; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void redraw();

    Draw m_draw;
    CostsDrawing m_drawing;
};

/// The rows of a table of costs, which scroll under their headings.
class CostsRowsView : public QAbstractScrollArea {
    Q_OBJECT

public:
    /// The table must outlive it.
    explicit CostsRowsView(const CostsTable& table);

    /// Tells that the table or the picked row has changed. That row is scrolled into sight.
    void refresh(std::optional<std::size_t> picked);
    [[nodiscard]] static int heightFor(std::size_t rows);

signals:
    /// Nothing if the user has put the picked row back.
    void pickWanted(std::optional<std::size_t> row);

protected:
    [[nodiscard]] QSize minimumSizeHint() const override { return {0, heightFor(1)}; }
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    const CostsTable& m_table;
    std::optional<std::size_t> m_picked;
};

} // namespace strideview
