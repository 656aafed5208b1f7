#pragma once

#include <QTextBrowser>

namespace strideview {

/// Two programs side by side: the changed lines, marked, with some lines around them. It asks for
/// as much height as those take.
class DiffView : public QTextBrowser {
public:
    DiffView();

    /// `context` is how many lines stand before and after each change. Returns the height that it
    /// all takes at this width.
    int showDiff(const QString& before, const QString& after, int pixelSize, std::size_t context,
                 int width);

    [[nodiscard]] QSize sizeHint() const override;
    [[nodiscard]] QSize minimumSizeHint() const override { return {0, 40}; }
};

} // namespace strideview
