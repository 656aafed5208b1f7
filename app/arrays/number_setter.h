#pragma once

#include <QColor>
#include <QPointF>
#include <map>
#include <string>
#include <vector>

class QPainter;

namespace strideview {

/// Collects short texts of ASCII in one size of the monospaced font, and paints them together. For
/// the thousand numbers of a block, that is many times quicker than QPainter::drawText().
class NumberSetter {
public:
    explicit NumberSetter(int pixelSize) : m_pixelSize(pixelSize) {}

    void add(QPointF centre, std::string text, QRgb ink);
    void paint(QPainter& painter) const;

private:
    struct Entry {
        QPointF centre;
        std::string text;
    };

    int m_pixelSize;
    std::map<QRgb, std::vector<Entry>> m_byInk;
};

} // namespace strideview
