#pragma once

#include "core/device/gpu.h"
#include "kernels/backend.h"

#include <gtest/gtest.h>

namespace strideview::test {

/// A suite that runs on the simulated device and on the GPU, and is skipped there without one.
class OnEachDevice : public testing::TestWithParam<DeviceChoice> {
protected:
    void SetUp() override {
        if (GetParam() == DeviceChoice::Gpu && surveyGpus().gpus.empty()) {
            GTEST_SKIP() << "no GPU: " << surveyGpus().obstacle;
        }
        m_backend = Backend::open(GetParam());
        device().getLastError();
    }

    [[nodiscard]] Device& device() const { return *m_backend.device; }
    [[nodiscard]] Launcher& launcher() const { return *m_backend.launcher; }

private:
    Backend m_backend;
};

} // namespace strideview::test

#define RUN_ON_EACH_DEVICE(Suite)                                                                  \
    INSTANTIATE_TEST_SUITE_P(On, Suite,                                                            \
                             testing::Values(DeviceChoice::Simulated, DeviceChoice::Gpu),          \
                             [](const auto& test) { return std::string(nameOf(test.param)); })
