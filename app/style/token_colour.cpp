#include "app/style/token_colour.h"

namespace strideview {

QColor tokenColour(TokenKind kind, const Theme& theme) {
    switch (kind) {
    case TokenKind::Keyword:
    case TokenKind::Directive:
        return theme.accent;
    case TokenKind::CudaName:
        return theme.pointer;
    case TokenKind::Number:
        return theme.number;
    case TokenKind::Text:
        return theme.success;
    case TokenKind::Comment:
        break;
    }
    return theme.quietText;
}

} // namespace strideview
