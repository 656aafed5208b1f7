#include "app/jobs/live_session.h"

#include "core/layout/host_matrix.h"

namespace strideview {

LiveSession::LiveSession(std::shared_ptr<const Matrix> matrix, Layout layout, Kernel kernel,
                         DeviceChoice device, const Progress& progress)
    : m_matrix(inWorkingType(std::move(matrix), kernel, m_notes, progress.part(0, 0))),
      m_range(shadeRangeOf(*m_matrix)),
      m_backend(Backend::open(device)),
      m_runtime(*m_backend.device),
      m_run(m_runtime, *m_backend.launcher, kernel, uploaded(layout, kernel, progress), {"d_out"},
            kernel == Kernel::Relax) {
    m_runtime.reportTo({}, 0);
}

DeviceMatrix LiveSession::uploaded(Layout layout, Kernel kernel, const Progress& progress) {
    const std::vector<Placement> placements = placementsFor(*m_matrix, {layout}, kernel);
    requireRoom(*m_backend.device, placements, 0);
    m_runtime.reportTo(progress,
                       2 * placements.front().pieceCount() + placements.back().pieceCount());
    DeviceMatrix input(m_runtime, placements.front());
    input.upload(viewOf(*m_matrix));
    return input;
}

double LiveSession::valueSpan() const {
    // Complex values of one magnitude may still differ by as much as that magnitude.
    return m_range.high - (isComplex(m_matrix->type()) ? 0 : m_range.low);
}

void LiveSession::reset() {
    m_run.rewind().upload(viewOf(*m_matrix));
}

QImage LiveSession::paint(const Viewport& viewport) {
    QImage image(viewport.width, viewport.height, QImage::Format_RGBX8888);
    if (image.isNull()) {
        throw std::bad_alloc();
    }
    if (m_pixelSize != image.size()) {
        m_pixels =
            m_runtime.allocate(Allocator::Linear, {"d_pixels", ElementType::UInt32,
                                                   Shape::matrix(viewport.height, viewport.width)});
        m_pixelSize = image.size();
    }
    m_runtime.finishLaunch({"paint"},
                           m_backend.launcher->paint(m_matrix->type(), latest().view(), viewport,
                                                     static_cast<Rgba*>(m_pixels.pointer())));
    m_runtime.copy(image.bits(), m_pixels.pointer(), image.sizeInBytes(), CopyKind::DeviceToHost);
    return image;
}

CellWindow LiveSession::read(CellIndex first, std::size_t rows, std::size_t columns) const {
    CellWindow window{first, Matrix(Shape::matrix(rows, columns), m_matrix->type())};
    const std::size_t rowBytes = columns * elementBytes(m_matrix->type());
    for (std::size_t row = 0; row < rows; ++row) {
        latest().read({first.slice, first.row + row, first.column}, columns,
                      &window.values.bytes()[row * rowBytes]);
    }
    return window;
}

} // namespace strideview
