#include "app/jobs/own_kernel/own_run.h"

namespace strideview {

std::vector<Finding> LaunchReport::findings() const {
    std::vector<Finding> all;
    if (program.trace) {
        std::ranges::transform(program.trace->findings(), std::back_inserter(all),
                               &StepFinding::finding);
    }
    if (gpuFault) {
        all.push_back(*gpuFault);
    }
    return all;
}

bool LaunchReport::hasErrors() const {
    return std::ranges::count(findings(), Severity::Error, &Finding::severity) > 0;
}

LaunchReport OwnRun::launch(const Progress& progress) {
    const bool onward = m_launches > 0 && plan().iterable();
    LaunchReport report = launchOn(onward, progress);
    if (report.hasResult) {
        m_launches = onward ? m_launches + 1 : 1;
    }
    return report;
}

Matrix shownFormOf(const LaunchPlan& plan, const Matrix& stored) {
    if (plan.resultChannels > 0) {
        return separated(stored, plan.resultChannels, plan.shownChannels);
    }
    Matrix copy = stored.blankOf(stored.type());
    std::ranges::copy(stored.bytes(), copy.bytes().begin());
    return copy;
}

} // namespace strideview
