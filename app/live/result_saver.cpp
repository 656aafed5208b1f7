#include "app/live/result_saver.h"

#include "app/live/live_controller.h"
#include "app/steps/scene/picture.h"
#include "core/base/error.h"
#include "core/formats/npy.h"
#include "core/formats/output_file.h"
#include "core/formats/text/csv_writer.h"

#include <QFileInfo>
#include <fmt/core.h>
#include <future>
#include <variant>

namespace strideview {
namespace {

/// libpng's limit on a side, and a GiB of pixels.
constexpr std::size_t longestPngSide = 1'000'000;
constexpr std::size_t mostPngPixels = std::size_t{1} << 28;
/// Painted at a time, so that the device needs little memory for them.
constexpr std::size_t pixelsPerBand = std::size_t{1} << 22;

using Fetched = std::variant<Matrix, QImage>;

QImage paintSlice(LiveSession& session, std::size_t slice, const Viewing& viewing) {
    const Shape shape = session.latest().placement().shape;
    if (std::max(shape.rows, shape.columns) > longestPngSide ||
        shape.rows * shape.columns > mostPngPixels) {
        throw Error(fmt::format("{} is too large for a PNG image, which has at most a million "
                                "pixels a side and 268 million in all",
                                shape.text()));
    }
    FrameRequest request;
    request.viewport = {.width = static_cast<int>(shape.columns),
                        .height = static_cast<int>(shape.rows),
                        .slice = slice,
                        .background = packRgb(255, 255, 255)};
    request.viewing = viewing;
    Viewport band = computeFrame(session, request).viewport;
    QImage image = blankImageOf(band);
    const int bandRows =
        static_cast<int>(std::min<std::size_t>(pixelsPerBand / shape.columns, 65536));
    for (int top = 0; top < image.height(); top += bandRows) {
        band.top = top;
        band.height = std::min(bandRows, image.height() - top);
        session.paint(band, Subject::Result, image.scanLine(top));
    }
    return image;
}

Fetched fetch(LiveSession& session, ResultFormat format, std::size_t slice,
              const Viewing& viewing) {
    const Placement& placement = session.latest().placement();
    slice = std::min(slice, placement.shape.slices - 1);
    if (format == ResultFormat::Png) {
        return paintSlice(session, slice, viewing);
    }
    if (format == ResultFormat::Npy && placement.isRagged()) {
        refuseRaggedNpy();
    }
    if (format == ResultFormat::Csv && placement.shape.slices > 1) {
        return session.read({slice}, placement.shape.rows, placement.shape.columns).values;
    }
    return session.latest().download();
}

Fetched await(std::future<Fetched>& fetched, const Progress& progress) {
    while (fetched.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready) {
        progress.report(0);
    }
    try {
        return fetched.get();
    } catch (const std::future_error&) {
        throw Error("not saved, because the result was replaced first");
    }
}

void write(const Fetched& content, const QString& path, ResultFormat format,
           const Progress& progress) {
    if (format == ResultFormat::Png) {
        savePng(std::get<QImage>(content), path);
        return;
    }
    OutputFile file(path);
    if (format == ResultFormat::Csv) {
        writeCsv(std::get<Matrix>(content), file, progress);
    } else {
        writeNpy(std::get<Matrix>(content), file);
    }
    progress.report(1);
    file.commit();
}

} // namespace

ResultSaver::ResultSaver(LiveController& controller, QObject* parent)
    : QObject(parent), m_controller(controller) {
    connect(&m_job, &BackgroundJob::failed, this, &ResultSaver::failed);
}

void ResultSaver::save(const QString& path, ResultFormat format, std::size_t slice,
                       const Viewing& viewing) {
    if (m_job.running()) {
        emit failed(path + ": not saved, because another file is still being written");
        return;
    }
    // The frames' thread has the session, so it fetches; the file is written while they go on.
    auto task = std::make_shared<std::packaged_task<Fetched(LiveSession&)>>(
        [=](LiveSession& session) { return fetch(session, format, slice, viewing); });
    auto fetched = std::make_shared<std::future<Fetched>>(task->get_future());
    m_controller.borrowSession(
        [task = std::move(task)](LiveSession& session) { (*task)(session); });
    m_job.start(
        "Saving " + QFileInfo(path).fileName(),
        [=](const Progress& progress) {
            const Fetched content =
                aboutFile(path.toStdString(), [&] { return await(*fetched, progress); });
            write(content, path, format, progress);
            return path;
        },
        [this](const QString& written) { emit saved(written); });
}

} // namespace strideview
