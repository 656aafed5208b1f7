#pragma once

#include "app/look/theme.h"
#include "app/steps/scene/frame_state.h"

#include <QStringList>

namespace strideview {

/// What a lesson says at a step. Plain text, in which `this` is code.
struct Remark {
    std::size_t step = 0;
    QString text;
    /// Asked before the step. A worksheet has it in place of the text.
    QString question{};
    QStringList choices{};
};

struct ExportRequest {
    std::shared_ptr<const Plan> plan;
    /// The step of a single picture, and the one at which a web page opens.
    FrameState state;
    Theme theme = Theme::light();
    bool paddingToScale = false;
    /// Values and explanations are left blank.
    bool worksheet = false;
    /// Empty for the trace's own.
    QString title{};
    /// In any order; a step may have several.
    std::vector<Remark> remarks{};
};

struct ExportResult {
    /// What was left out or shortened.
    std::vector<std::string> notes;
};

/// Writes the format that the suffix names, whole or not at all. It may run on any thread.
ExportResult exportTrace(const ExportRequest& request, const QString& path,
                         const Progress& progress = {});

} // namespace strideview
