#include "app/look/view.h"

namespace strideview {

void View::setSource(Source source) {
    m_source = std::move(source);
    invalidate();
}

void View::setDevice(DeviceChoice device) {
    if (std::exchange(m_device, device) != device) {
        invalidate();
    }
}

void View::invalidate() {
    m_stale = !isVisible();
    if (!m_stale && m_source.matrix) {
        rebuild();
    }
}

void View::showEvent(QShowEvent* /*event*/) {
    if (m_stale) {
        invalidate();
    }
}

} // namespace strideview
