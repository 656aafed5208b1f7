#pragma once

#include <QShortcut>
#include <QToolButton>

namespace strideview {

/// Works while the button is shown and enabled. A button's own shortcut waits for an animation, and
/// keys typed meanwhile go to the old view.
inline void addShortcut(QToolButton* button, const QKeySequence& keys) {
    QObject::connect(new QShortcut(keys, button), &QShortcut::activated, button,
                     &QToolButton::click);
}

} // namespace strideview
