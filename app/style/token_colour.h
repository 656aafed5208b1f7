#pragma once

#include "app/style/cuda_lexer.h"
#include "app/style/theme.h"

namespace strideview {

QColor tokenColour(TokenKind kind, const Theme& theme);

} // namespace strideview
