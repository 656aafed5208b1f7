#pragma once

#include "core/matrix/matrix.h"

#include <QString>
#include <memory>

namespace strideview {

/// The matrix that a view works on.
struct Source {
    QString name;
    std::shared_ptr<const Matrix> matrix;
    /// The slices are the red, green, blue and perhaps alpha channels of one picture.
    bool colour = false;

    /// "heights.csv · 5 × 3 float32"
    [[nodiscard]] std::string title() const {
        return name.toStdString() + " · " + describe(*matrix);
    }
};

} // namespace strideview
