#pragma once

#include <QToolButton>

namespace strideview {

enum class Glyph : std::uint8_t { First, Previous, Play, Pause, Next, Last };

/// A transport button. It draws its own symbol, so it is sharp at any scale and in any theme.
class GlyphButton : public QToolButton {
public:
    explicit GlyphButton(Glyph glyph);

    void setGlyph(Glyph glyph);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Glyph m_glyph;
};

} // namespace strideview
