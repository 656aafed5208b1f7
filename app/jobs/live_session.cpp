#include "app/jobs/live_session.h"

#include "app/jobs/own_kernel/own_run.h"
#include "core/base/error.h"
#include "core/layout/host_matrix.h"

namespace strideview {
namespace {

/// One that holds any matrix.
Layout plainLayoutOf(const Matrix& matrix) {
    return matrix.isRagged() ? Layout::JaggedSlab : Layout::Flat;
}

} // namespace

LiveSession::LiveSession(std::shared_ptr<const Matrix> matrix, Layout layout, Kernel kernel,
                         DeviceChoice device, const Progress& progress, KernelForm form)
    : m_kernel(kernel),
      m_source(std::move(matrix)),
      m_range(shadeRangeOf(*m_source)),
      m_backend(Backend::open(device)),
      m_runtime(*m_backend.device),
      m_survey(*this, m_runtime) {
    try {
        prepareKernel(layout, form, progress);
    } catch (const Error& error) {
        m_obstacle = error.what();
        m_run.reset();
        m_matrix.reset();
        m_notes.clear();
    }
    if (!m_run && !m_input) {
        const bool fits = placementOf(layout, *m_source).obstacle().empty();
        const Placement placement =
            placementOf(fits ? layout : plainLayoutOf(*m_source), *m_source);
        requireRoom(*m_backend.device, {placement}, 0);
        m_runtime.reportTo(progress, m_runtime.callCount() + 2 * placement.pieceCount());
        m_input = uploaded(placement.layout, *m_source);
    }
    m_runtime.reportTo({}, 0);
}

LiveSession::LiveSession(std::shared_ptr<const Matrix> matrix, std::unique_ptr<OwnRun> run,
                         DeviceChoice device)
    : m_kernel(Kernel::Copy),
      m_source(std::move(matrix)),
      m_backend(Backend::open(device)),
      m_runtime(*m_backend.device),
      m_own(std::move(run)),
      m_survey(*this, m_runtime) {
    requireRoom(*m_backend.device, {placementOf(plainLayoutOf(*m_source), *m_source)}, 0);
    m_input = uploaded(plainLayoutOf(*m_source), *m_source);
    if (launches() > 0) {
        m_ownResult = &m_own->onDevice(m_runtime);
    }
}

LiveSession::~LiveSession() = default;

std::size_t LiveSession::launches() const {
    return m_own ? m_own->launches() : m_run ? m_run->launches() : 0;
}

bool LiveSession::iteratesFreely() const {
    return m_own && m_own->plan().iterable();
}

LaunchReport LiveSession::advanceOwn(const Progress& progress) {
    m_survey.forget(Subject::Result);
    LaunchReport report = m_own->launch(progress);
    if (report.hasResult) {
        m_ownResult = &m_own->onDevice(m_runtime);
    }
    return report;
}

void LiveSession::prepareKernel(Layout layout, KernelForm form, const Progress& progress) {
    std::vector<Placement> placements = placementsFor(*m_source, {layout}, m_kernel);
    const bool converts = placements.front().type != m_source->type();
    const bool ownInput = converts || sweeps(m_kernel);
    if (ownInput) {
        placements.push_back(placementOf(layout, *m_source));
    }
    requireRoom(*m_backend.device, placements, converts ? placements.front().packedBytes() : 0);
    const double converting = converts ? 0.7 : 0;
    m_matrix = inWorkingType(m_source, m_kernel, m_notes, progress.part(0, converting));
    m_runtime.reportTo(progress.part(converting, 1),
                       (ownInput ? 5 : 3) * placements.front().pieceCount());
    if (ownInput) {
        m_input = uploaded(layout, *m_source);
    }
    m_run.emplace(m_runtime, *m_backend.launcher, m_kernel, uploaded(layout, *m_matrix),
                  DeviceNames{"d_out"}, sweeps(m_kernel) && form == KernelForm::Tuned);
    m_run->setTuned(form == KernelForm::Tuned);
    if (!sweeps(m_kernel)) {
        m_matrix.reset();
    }
}

DeviceMatrix LiveSession::uploaded(Layout layout, const Matrix& matrix) {
    DeviceMatrix onDevice(m_runtime, placementOf(layout, matrix));
    onDevice.upload(viewOf(matrix));
    return onDevice;
}

double LiveSession::valueSpan() const {
    // Complex values of one magnitude may still differ by as much as that magnitude.
    return m_range.high - (isComplex(m_source->type()) ? 0 : m_range.low);
}

const DeviceMatrix& LiveSession::input() const {
    return m_input ? *m_input : m_run->input();
}

const DeviceMatrix& LiveSession::latest() const {
    return launches() == 0 ? input() : m_own ? *m_ownResult : m_run->latest();
}

const DeviceMatrix& LiveSession::baseline() const {
    return m_reference ? *m_reference : input();
}

std::optional<double> LiveSession::advance() {
    if (!m_run) {
        throw Error(m_obstacle);
    }
    m_survey.forget(Subject::Result);
    return m_run->advance(m_runtime);
}

void LiveSession::reset() {
    if (launches() == 0) {
        return;
    }
    m_survey.forget(Subject::Result);
    if (m_own) {
        m_own->rewind();
        return;
    }
    DeviceMatrix& overwritten = m_run->rewind();
    if (m_matrix) {
        overwritten.upload(viewOf(*m_matrix));
    }
}

void LiveSession::setAngle(double degrees) {
    if (m_run) {
        m_run->setAngle(degrees);
    }
}

void LiveSession::setReference(const std::shared_ptr<const Matrix>& reference) {
    if (std::exchange(m_hostReference, reference) == reference) {
        return;
    }
    m_survey.forget(Subject::Reference);
    m_reference.reset();
    m_referenceObstacle.clear();
    if (!reference) {
        return;
    }
    try {
        const Placement placement = placementOf(plainLayoutOf(*reference), *reference);
        if (device().simulated) {
            requireHostBytes(placement.deviceBytes(), "the reference on the simulated device");
        }
        m_reference = uploaded(placement.layout, *reference);
    } catch (const Error& error) {
        m_referenceObstacle = error.what();
    }
}

} // namespace strideview
