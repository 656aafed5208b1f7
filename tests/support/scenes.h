#pragma once

#include "app/steps/scene/scene_builder.h"
#include "app/steps/scene/scene_fonts.h"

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

inline Scene sceneAt(const Plan& plan, const FrameState& state, const Detail& detail = {}) {
    const Geometry geometry(plan, detail);
    return buildScene(plan, geometry, plan.trace().step(state.position.step), state,
                      {{}, geometry.size()});
}

inline std::ptrdiff_t arrows(const Scene& scene, ArrowLook look) {
    return std::ranges::count(scene.arrows, look, &SceneArrow::look);
}

inline bool runsThrough(const SceneArrow& arrow, const QRectF& rect) {
    const auto meets = [&](QPointF from, QPointF to) {
        const QRectF span = QRectF(from, to).normalized();
        return (span.width() == 0 ? span.adjusted(-1, 0.1, 1, -0.1)
                                  : span.adjusted(0.1, -1, -0.1, 1))
            .intersects(rect);
    };
    if (!arrow.lane) {
        return meets(arrow.exit, arrow.tip);
    }
    const QPointF out(*arrow.lane, arrow.exit.y());
    const QPointF in(*arrow.lane, arrow.tip.y());
    return meets(arrow.exit, out) || meets(out, in) || meets(in, arrow.tip);
}

/// The room that each text, cell and padding takes, with its name.
inline std::vector<std::pair<QRectF, QString>> thingsIn(const Scene& scene) {
    std::vector<std::pair<QRectF, QString>> things;
    for (const SceneText& text : scene.texts) {
        const double width = textWidth(text.text, fontOf(text.look));
        const double spare = text.rect.width() - width;
        const double shift = text.alignment == Qt::AlignRight     ? spare
                             : text.alignment == Qt::AlignHCenter ? spare / 2
                                                                  : 0;
        things.emplace_back(
            QRectF(text.rect.left() + shift, text.rect.top(), width, text.rect.height()),
            text.text);
    }
    for (const SceneCell& cell : scene.cells) {
        if (cell.look != CellLook::Padding) {
            things.emplace_back(
                cell.rect, cell.look == CellLook::OutOfBounds ? "hatching" : "cell " + cell.text);
        }
    }
    for (const ScenePadding& padding : scene.paddings) {
        things.emplace_back(padding.rect, "padding");
    }
    return things;
}

/// What a lecturer would not put on a wall; empty if nothing.
inline QString flawIn(const Scene& scene, QSizeF size) {
    const auto things = thingsIn(scene);
    for (std::size_t index = 0; index < things.size(); ++index) {
        const auto& [rect, name] = things[index];
        const QRectF inner = rect.adjusted(0.001, 0.6, -0.001, -0.6);
        if (!QRectF({}, size).contains(inner) ||
            (inner.left() < scene.divide && inner.right() > scene.divide)) {
            return name + " leaves its panel";
        }
        for (const auto& [other, otherName] : std::span(things).first(index)) {
            if (inner.intersects(other)) {
                return name + " overlaps " + otherName;
            }
        }
        for (const SceneArrow& arrow : scene.arrows) {
            if (name != "hatching" && runsThrough(arrow, inner)) {
                return "an arrow runs through " + name;
            }
        }
    }
    return {};
}

/// The same at every step and finding of a trace.
inline QString firstFlaw(const Plan& plan, const Detail& detail = {}) {
    const Geometry geometry(plan, detail);
    for (std::size_t index = 0; index < plan.trace().stepCount(); ++index) {
        const Step step = plan.trace().step(index);
        FrameState state{{index}};
        do {
            const Scene scene = buildScene(plan, geometry, step, state, {{}, geometry.size()});
            if (const QString flaw = flawIn(scene, geometry.size()); !flaw.isEmpty()) {
                return QString("step %1: %2").arg(index + 1).arg(flaw);
            }
        } while (++state.nthFinding < step.findings.size());
    }
    return {};
}

/// Empty if the scene has all these texts; else the first that it lacks, and those that it has.
inline QString missingFrom(const Scene& scene, const QStringList& wanted) {
    const QStringList texts = textsOf(scene);
    for (const QString& text : wanted) {
        if (!texts.contains(text)) {
            return text + " is not in " + texts.join(" | ");
        }
    }
    return {};
}

} // namespace strideview::test
