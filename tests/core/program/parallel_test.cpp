// Large launches give the same trace however many cores run their blocks, and whatever the budget
// of fully checked accesses does to them.

#include "tests/support/programs.h"

#include <QRegularExpression>

namespace strideview::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

ProgramRequest largeLaunch(const std::string& name, unsigned workers) {
    ProgramRequest request = sampleRequest("large-launches.cu");
    request.arguments = QStringList{QString::fromStdString(name)};
    request.limits.workers = workers;
    return request;
}

std::vector<Step> launchStepsOf(const ProgramResult& result) {
    std::vector<Step> launches;
    for (std::size_t index = 0; result.trace && index < result.trace->stepCount(); ++index) {
        if (Step step = result.trace->step(index); step.launch) {
            launches.push_back(std::move(step));
        }
    }
    return launches;
}

void expectSameRun(const ProgramResult& parallel, const ProgramResult& inOrder) {
    EXPECT_EQ(parallel.ending, inOrder.ending);
    EXPECT_EQ(parallel.output, inOrder.output);
    EXPECT_EQ(parallel.notes, inOrder.notes);
    EXPECT_EQ(findingsOf(parallel), findingsOf(inOrder));
    // That takes in the findings' words and counts, the recorded accesses and the bytes written.
    EXPECT_TRUE(launchStepsOf(parallel) == launchStepsOf(inOrder));
}

class LargeLaunch : public testing::TestWithParam<std::string> {};

TEST_P(LargeLaunch, IsTheSameOnAnyNumberOfCores) {
    const ProgramRequest request = largeLaunch(GetParam(), 1);
    const QRegularExpressionMatch mark =
        QRegularExpression(QString::fromStdString("// " + GetParam() + R"(: (\w+ \S+))"))
            .match(request.text);
    const ProgramResult inOrder = runProgram(request);
    ASSERT_EQ(launchStepsOf(inOrder).size(), 1) << inOrder.ending;
    if (mark.hasMatch()) {
        const qsizetype line = request.text.left(mark.capturedStart()).count('\n') + 1;
        EXPECT_THAT(findingsOf(inOrder),
                    ElementsAre(QString("%1 %2").arg(mark.captured(1)).arg(line).toStdString()));
    } else {
        EXPECT_THAT(findingsOf(inOrder), IsEmpty());
    }
    for (const unsigned workers : {2U, 5U}) {
        SCOPED_TRACE(workers);
        expectSameRun(runProgram(largeLaunch(GetParam(), workers)), inOrder);
    }
}

INSTANTIATE_TEST_SUITE_P(Programs, LargeLaunch,
                         testing::Values("mirror", "overrun", "sharedRace", "sharedUnwritten",
                                         "lateBlocksRace", "raceWithFirstBlock", "writesItsInput",
                                         "divergent", "faultBeforeLoop", "overflow", "prints",
                                         "atomicSum", "inPlaceTree", "bytes", "sharedHistogram",
                                         "rows", "pitched", "managedResult", "managedInput"),
                         [](const auto& instance) { return instance.param; });

TEST(Workers, ReallyRunTheBlocksOfALargeLaunch) {
    const ProgramResult inOrder = runProgram(largeLaunch("whichWorker", 1));
    const ProgramResult parallel = runProgram(largeLaunch("whichWorker", 2));
    expectQuiet(inOrder);
    expectQuiet(parallel);
    EXPECT_NE(parallel.output, inOrder.output);
}

ProgramResult runWithBudget(const std::string& name, unsigned workers, double accesses) {
    ProgramRequest request = largeLaunch(name, workers);
    request.limits.seconds = 64;
    request.limits.accessesPerSecond = accesses / request.limits.seconds;
    return runProgram(request);
}

TEST(AccessBudget, PastItOnlyBoundsAreCheckedAndTheRunSaysSo) {
    for (const unsigned workers : {1U, 2U}) {
        const ProgramResult race = runWithBudget("sharedRace", workers, 100'000);
        expectQuiet(race);
        EXPECT_TRUE(launchStepsOf(race).at(0).launch->boundsOnly);
        EXPECT_THAT(race.notes, testing::Contains(testing::AllOf(HasSubstr("100,000 accesses"),
                                                                 HasSubstr("bounds only"),
                                                                 HasSubstr("--time-limit"))));
        EXPECT_THAT(findingsOf(runWithBudget("overrun", workers, 100'000)),
                    ElementsAre(HasSubstr("out-of-bounds")));
    }
}

TEST(AccessBudget, RunsOutAtTheSameBlockOnAnyNumberOfCores) {
    // Each of the 600 blocks makes 512 accesses, and the last one has the race.
    for (const auto& [accesses, fullyChecked] :
         {std::pair(599 * 512, false), std::pair(599 * 512 + 1, true)}) {
        for (const char* name : {"sharedRace", "mirror"}) {
            const ProgramResult inOrder = runWithBudget(name, 1, accesses);
            EXPECT_EQ(launchStepsOf(inOrder).at(0).launch->boundsOnly, !fullyChecked);
            EXPECT_EQ(findingsOf(inOrder).size(),
                      fullyChecked && name == std::string("sharedRace") ? 1 : 0);
            expectSameRun(runWithBudget(name, 3, accesses), inOrder);
        }
    }
}

TEST(AccessBudget, CarriesOverFromLaunchToLaunchAndRaisesNoFalseAlarm) {
    ProgramRequest request = requestFor(R"(#include <cstdio>
        __global__ void ramp(int* v) { v[threadIdx.x] = threadIdx.x; }
        int main() {
            for (int round = 0; round < 3; ++round) {
                int h[32], *d;
                cudaMalloc(&d, sizeof h);
                ramp<<<1, 32>>>(d);
                cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
                printf("%d ", h[31]);
                cudaFree(d);
            }
        })");
    request.limits.accessesPerSecond = 64 / request.limits.seconds;
    const ProgramResult result = runProgram(request);
    expectQuiet(result);
    EXPECT_EQ(result.output, "31 31 31 ");
    std::vector<bool> boundsOnly;
    for (const Step& step : launchStepsOf(result)) {
        boundsOnly.push_back(step.launch->boundsOnly);
    }
    EXPECT_THAT(boundsOnly, ElementsAre(false, false, true));
}

TEST(AccessBudget, GrowsWithTheTimeLimit) {
    EXPECT_EQ(ProgramLimits().accessBudget(), 2'000'000'000);
    EXPECT_EQ(ProgramLimits{.seconds = 60}.accessBudget(), 6'000'000'000);
}

} // namespace
} // namespace strideview::test
