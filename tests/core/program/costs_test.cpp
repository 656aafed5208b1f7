#include "core/trace/cost_summary.h"
#include "tests/support/programs.h"

namespace strideview::test {
namespace {

std::vector<Launch> costedLaunchesOf(ProgramRequest request,
                                     CostCounting counting = CostCounting::All) {
    request.costs = counting;
    const ProgramResult result = runProgram(request);
    expectQuiet(result);
    std::vector<Launch> launches;
    for (const std::size_t step : result.trace->launchSteps()) {
        launches.push_back(result.trace->step(step).launch.value());
    }
    return launches;
}

class MeasuredCosts : public testing::TestWithParam<std::string> {};

TEST_P(MeasuredCosts, EqualNsightComputesInEveryLaunch) {
    const std::vector<Launch> launches = costedLaunchesOf(sampleRequest(GetParam()));
    const std::string table = contentsOf(
        std::filesystem::path(sampleFile("programs/" + GetParam())).replace_extension("tsv"));
    const QStringList rows = QString::fromStdString(table).trimmed().split('\n').mid(1);
    ASSERT_EQ(launches.size(), rows.size());
    for (std::size_t index = 0; index < launches.size(); ++index) {
        const CostTotals totals = totalsOf(launches[index].costs.value());
        QStringList counted;
        for (const RequestCounts& counts :
             {totals.globalLoads, totals.globalStores, totals.sharedLoads, totals.sharedStores}) {
            counted << QString::number(counts.requests) << QString::number(counts.transactions);
        }
        const QString& row = rows[static_cast<qsizetype>(index)];
        EXPECT_EQ(counted.join('\t').toStdString(), row.section('\t', 3).toStdString())
            << row.toStdString();
    }
}

INSTANTIATE_TEST_SUITE_P(Programs, MeasuredCosts, testing::ValuesIn(samplePrograms("costs")),
                         testNameOf);

TEST(Costs, EachAccessHasItsLeastItsLanesAndItsWorstWarp) {
    const std::vector<Launch> launches = costedLaunchesOf(sampleRequest("costs/textbook.cu"));
    const LaunchCosts& direct = launches.at(0).costs.value();
    ASSERT_EQ(direct.accesses.size(), 2);
    const AccessCosts& store = direct.accesses[1];
    EXPECT_EQ(accessText(store), "store c");
    EXPECT_EQ(takesText(store), "32 sectors");
    EXPECT_EQ(leastText(store.counts), "4");
    EXPECT_EQ(store.example.offsets.at(3), 3 * 128 * 4);
    EXPECT_THAT(verdictOn(direct),
                "The store on line 9 takes 8 times the sectors that its data would fill.");
    EXPECT_THAT(
        verdictOn(launches.at(1).costs.value()),
        testing::StartsWith("Every warp is coalesced, and bank conflicts make the load on line"));
    EXPECT_EQ(verdictOn(launches.at(2).costs.value()),
              "Every warp is coalesced, and no bank is in conflict.");

    // 100 columns leave 4 lanes of each row's last warp busy.
    const AccessCosts& load = launches.at(10).costs.value().accesses.at(0);
    EXPECT_EQ(activeText(load.counts), "78%");
    EXPECT_EQ(reservationOn(launches.at(10)), "");
}

TEST(Costs, AtomicsAreCountedApartAndLanesThatWaitStayPaired) {
    const std::vector<Launch> launches = costedLaunchesOf(requestFor(R"(
        __global__ void kernel(const int* in, int* bins) {
            for (int k = 0; k < 300; ++k) {
                if (in[k * 32 + threadIdx.x] + k % (1 + threadIdx.x % 3) == 0) atomicAdd(bins, 1);
            }
        }
        int main() {
            int *in, *bins;
            cudaMalloc(&in, 38400); cudaMalloc(&bins, 4); cudaMemset(in, 0, 38400); cudaMemset(bins, 0, 4);
            kernel<<<1, 32>>>(in, bins);
            cudaFree(in); cudaFree(bins);
        })"));
    const CostTotals totals = totalsOf(launches.at(0).costs.value());
    EXPECT_EQ(totals.globalLoads, (RequestCounts{300, 1200, 1200, 9600}));
    EXPECT_EQ(totals.globalAtomics.requests, 300);
    EXPECT_EQ(totals.globalStores.requests, 0);
}

TEST(Costs, LanesThatAreTooFarApartToBePairedAreSaidToBe) {
    const std::vector<Launch> launches = costedLaunchesOf(requestFor(R"(
        __global__ void kernel(int* cells) {
            for (int k = 0; k < 300000; ++k) cells[threadIdx.x] += k % 2;
        }
        int main() {
            int* cells;
            cudaMalloc(&cells, 8); cudaMemset(cells, 0, 8);
            kernel<<<1, 1>>>(cells); kernel<<<1, 2>>>(cells);
            cudaFree(cells);
        })"));
    EXPECT_EQ(totalsOf(launches.at(0).costs.value()).globalLoads.requests, 300'000);
    EXPECT_EQ(reservationOn(launches.at(0)), "");
    EXPECT_THAT(reservationOn(launches.at(1)), testing::HasSubstr("the counts are too high"));
}

} // namespace
} // namespace strideview::test
