#pragma once

#include <QtGlobal>

namespace strideview {

/// How large a lesson is set.
struct TypeScale {
    bool presenting = false;
    /// 1 in a window of 1280 x 720.
    double factor = 1;

    bool operator==(const TypeScale&) const = default;

    /// Pixels, from those for such a window and for such a projector.
    [[nodiscard]] int operator()(int inWindow, int onWall) const {
        return qRound((presenting ? onWall : inWindow) * factor);
    }
};

} // namespace strideview
