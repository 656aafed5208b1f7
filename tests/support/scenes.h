#pragma once

#include "app/steps/scene/scene.h"

#include <QStringList>

namespace strideview::test {

template <class Keep>
QStringList cellTexts(const Scene& scene, const Keep& keep) {
    QStringList texts;
    for (const SceneCell& cell : scene.cells) {
        if (std::invoke(keep, cell)) {
            texts << cell.text;
        }
    }
    return texts;
}

inline QStringList cellsLooking(const Scene& scene, CellLook look) {
    return cellTexts(scene, [look](const SceneCell& cell) { return cell.look == look; });
}

inline QStringList textsOf(const Scene& scene) {
    QStringList texts;
    for (const SceneText& text : scene.texts) {
        texts << text.text;
    }
    return texts;
}

} // namespace strideview::test
