#pragma once

#include "app/export/page_flow.h"
#include "app/style/theme.h"

namespace strideview::print_style {

inline const Theme& ink() {
    return Theme::light();
}

inline TextRun label(const QString& text, const QColor& colour = ink().quietText) {
    return {text, sansFont(13, true), colour};
}

inline TextRun quiet(const QString& text) {
    return {text, sansFont(13), ink().quietText};
}

} // namespace strideview::print_style
