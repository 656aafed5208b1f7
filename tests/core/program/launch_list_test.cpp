#include "core/program/trace_assembly.h"
#include "core/trace/trace_writer.h"
#include "tests/support/programs.h"

namespace strideview::test {
namespace {

TEST(LaunchList, EachLaunchIsListedAtItsStep) {
    const ProgramResult result = runProgram(requestFor(R"(template <class T> __global__ void k(T) {}
        int main() {
            for (int i = 0; i < 2; ++i) k<<<dim3(3, 2), dim3(4, 2, 2)>>>(i);
            k<<<1, 2000>>>(1.f);
            cudaDeviceSynchronize();
        })"));
    ASSERT_EQ(result.launches.size(), 3) << result.ending;
    const std::size_t first = result.launches[0].step;
    EXPECT_EQ(result.trace->step(first).kind, CallKind::Launch);
    EXPECT_EQ(result.launches[0], (LaunchSummary{first, "k<int>", 3, {3, 2, 1}, {4, 2, 2}}));
    EXPECT_EQ(result.launches[1], (LaunchSummary{first + 1, "k<int>", 3, {3, 2, 1}, {4, 2, 2}}));
    const std::size_t refused = result.trace->findings().at(0).step;
    EXPECT_EQ(result.launches[2],
              (LaunchSummary{refused, "k<float>", 4, {1, 1, 1}, {2000, 1, 1}, LaunchChecks::None}));
}

/// The list for a run whose steps are these launches.
std::vector<LaunchSummary> listFor(const std::vector<Step>& launches, bool simulated) {
    const TraceHeader header{"test.cu", "device", simulated};
    NamelessFile file;
    TraceWriter writer([&](std::span<const std::byte> bytes) { file.append(bytes); }, header);
    for (const Step& step : launches) {
        writer.addStep(step);
    }
    writer.finish();
    EXPECT_GE(file.descriptor(), 0);
    ProgramResult result;
    result.outcome = Outcome::Finished;
    result.exitStatus = 0;
    assembleTrace(file, header, {}, {}, result);
    return result.launches;
}

Step launchStep(bool boundsOnly, std::size_t repeats = 1) {
    Step step;
    step.kind = CallKind::Launch;
    step.function = "k<<<1, 1>>>";
    step.repeats = repeats;
    step.launch = Launch{.boundsOnly = boundsOnly};
    return step;
}

TEST(LaunchList, ItSaysWhatWasChecked) {
    const auto checked = [](LaunchChecks checks) {
        return testing::Field(&LaunchSummary::checks, checks);
    };
    EXPECT_THAT(listFor({launchStep(false), launchStep(true)}, true),
                testing::ElementsAre(checked(LaunchChecks::All), checked(LaunchChecks::Bounds)));
    EXPECT_THAT(listFor({launchStep(false)}, false),
                testing::ElementsAre(checked(LaunchChecks::None)));
}

TEST(LaunchList, ItEndsAfterAThousand) {
    const std::vector<LaunchSummary> launches =
        listFor({launchStep(false, 999), launchStep(false, 2), launchStep(false)}, true);
    ASSERT_EQ(launches.size(), 1000);
    EXPECT_EQ(launches[998].step, 0);
    EXPECT_EQ(launches[999].step, 1);
}

} // namespace
} // namespace strideview::test
