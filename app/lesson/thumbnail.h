#pragma once

#include "app/lesson/script/lesson.h"
#include "core/base/progress.h"

#include <QImage>

namespace strideview {

struct Thumbnail {
    /// Both are null if the program gave no picture.
    QImage light;
    QImage dark;
};

/// Runs the stage of the lesson's cover slide, and draws that slide. It may run on any thread.
Thumbnail makeThumbnail(const Lesson& lesson, QSize pixels, const Progress& progress = {});

} // namespace strideview
