#include "app/lesson/thumbnail.h"

#include "app/lesson/staging.h"
#include "app/steps/scene/scene_builder.h"
#include "app/steps/scene/scene_painter.h"

#include <QPainter>

namespace strideview {
namespace {

std::pair<std::size_t, std::optional<std::size_t>> coverOf(const Lesson& lesson) {
    for (std::size_t index = 0; index < lesson.stages.size(); ++index) {
        const std::vector<Slide>& slides = lesson.stages[index].slides;
        if (const auto cover = std::ranges::find(slides, true, &Slide::cover);
            cover != slides.end()) {
            return {index, cover - slides.begin()};
        }
    }
    return {0, std::nullopt};
}

/// The first band that the slide is about, and others that it is about if they are near.
QRectF coverPart(const Geometry& geometry, const std::vector<std::size_t>& bands) {
    constexpr double tallest = 400;
    QRectF part;
    for (const std::size_t index : bands) {
        const BandFrame& band = geometry.bands()[index];
        const QRectF wider =
            part | QRectF(0, band.top, geometry.size().width(), band.bottom - band.top);
        part = part.isNull() || wider.height() <= tallest ? wider : part;
    }
    return part.isNull() ? QRectF(0, 0, geometry.size().width(), tallest) : part;
}

QRectF boundsOfCells(const Scene& scene, const QRectF& part) {
    constexpr QMarginsF labels(44, 44, 16, 24);
    QRectF bounds;
    for (const SceneCell& cell : scene.cells) {
        bounds |= cell.opacity > 0 && part.intersects(cell.rect) ? cell.rect : QRectF();
    }
    for (const ScenePadding& padding : scene.paddings) {
        bounds |= padding.opacity > 0 && part.intersects(padding.rect) ? padding.rect : QRectF();
    }
    return bounds.isNull() ? part : (bounds + labels) & part;
}

QImage draw(const Plan& plan, const ToldSlide& slide, QSize pixels, const Theme& theme) {
    const Geometry geometry(plan, {});
    const QRectF part = coverPart(geometry, bandsOf(plan, slide));
    Scene scene = buildScene(plan, geometry, plan.trace().step(slide.position.step),
                             {.position = slide.position, .marked = slide.warpAccesses}, part);
    scene.rules.clear();
    scene.vacancies.clear();
    const QRectF bounds = boundsOfCells(scene, part);
    const double scale =
        std::min(pixels.width() / bounds.width(), pixels.height() / bounds.height());
    QRectF visible(QPointF(), QSizeF(pixels) / scale);
    visible.moveCenter(bounds.center());

    QImage image(pixels, QImage::Format_RGB32);
    image.fill(theme.hostPanel);
    QPainter painter(&image);
    painter.scale(scale, scale);
    painter.translate(-visible.topLeft());
    painter.fillRect(visible.translated(std::max(scene.divide - visible.left(), 0.0), 0),
                     theme.devicePanel);
    painter.setClipRect(part);
    paintScene(painter, scene, part, theme);
    return image;
}

} // namespace

Thumbnail makeThumbnail(const Lesson& lesson, QSize pixels, const Progress& progress) {
    const auto [stage, cover] = coverOf(lesson);
    const StageRun run = runStage(lesson.stages[stage], {}, progress);
    if (!run.plan) {
        return {};
    }
    const ToldSlide slide = cover ? run.slides[*cover] : ToldSlide{{run.plan->trace().keyStep()}};
    // Drawn large and shrunk, which keeps thin lines and small type even.
    const auto drawn = [&](const Theme& theme) {
        return draw(*run.plan, slide, pixels * 2, theme)
            .scaled(pixels, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    };
    return {drawn(Theme::light()), drawn(Theme::dark())};
}

} // namespace strideview
