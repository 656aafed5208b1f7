#include "core/program/nameless_file.h"
#include "core/replay/block_cursor.h"
#include "core/replay/block_remarks.h"
#include "core/trace/cost_summary.h"
#include "core/trace/coverage_map.h"
#include "tests/support/inspections.h"

#include <fmt/core.h>
#include <sys/wait.h>

namespace strideview::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::uint32_t variableCalled(const BlockCursor& cursor, const std::string& name) {
    for (const std::uint32_t variable : cursor.variablesInScope()) {
        if (cursor.replay().symbols.variables[variable].name == name) {
            return variable;
        }
    }
    return noIndex;
}

std::string valueIn(const BlockCursor& cursor, std::uint32_t thread, const std::string& name) {
    const std::uint32_t variable = variableCalled(cursor, name);
    const std::optional<std::uint64_t> bits = cursor.value(thread, variable);
    return bits ? valueText(cursor.replay().symbols.variables[variable].type, *bits) : "none";
}

std::uint32_t arrayCalled(const BlockReplay& replay, const std::string& name) {
    const auto& arrays = replay.symbols.arrays;
    return static_cast<std::uint32_t>(std::ranges::find(arrays, name, &KernelArray::name) -
                                      arrays.begin());
}

std::vector<std::size_t> stepsAtLine(const BlockReplay& replay, std::uint32_t line) {
    std::vector<std::size_t> steps;
    for (std::size_t step = 0; step < replay.steps.size(); ++step) {
        if (replay.steps[step].line == line) {
            steps.push_back(step);
        }
    }
    return steps;
}

/// A program that launches `kernel(int* out)`, whose body is on lines 2 and up, with `out` zeroed.
ProgramRequest kernelRequest(const std::string& body, const std::string& launch, int cells = 64) {
    return requestFor(fmt::format(
        "__global__ void kernel(int* out) {{ const int t = threadIdx.x;\n{0}\n}}\n"
        "int main() {{ int* out; cudaMalloc(&out, 4 * {2}); cudaMemset(out, 0, 4 * {2});\n"
        "{1}; cudaDeviceSynchronize(); cudaFree(out); }}",
        body, launch, cells));
}

TEST(BlockReplay, TilesFillAndVariablesChangeInLockstepInBothDirections) {
    const Inspected run = inspectSample("product");
    const auto replay = run.inspection->block(run.stepOf(0), 1);
    EXPECT_EQ(replay->barrierSteps().size(), 6);
    const std::vector<std::size_t> sums = stepsAtLine(*replay, lineWith(run.trace(), "sum +="));
    ASSERT_EQ(sums.size(), 24);
    const std::uint32_t tile = arrayCalled(*replay, "As");
    EXPECT_EQ(replay->symbols.arrays.at(tile).columns, 8);

    BlockCursor cursor(replay);
    EXPECT_EQ(cursor.sharedCell(tile, 26).store, noIndex);
    for (const int round : {10, 23, 0, 10}) {
        cursor.seek(sums[round]);
        EXPECT_EQ(replay->activeThreads(cursor.step()), 64);
        EXPECT_EQ(valueIn(cursor, 29, "m"), std::to_string(round / 8));
        EXPECT_EQ(valueIn(cursor, 63, "k"), std::to_string(round % 8));
        EXPECT_EQ(valueText(ElementType::Float32, cursor.sharedCell(tile, 26).bits),
                  std::to_string((72 + round / 8 * 8 + 2) % 7));
        for (const int thread : {0, 29, 63}) {
            std::array<int, 2> sum{};
            for (int k = 0; k <= round; ++k) {
                sum = {sum[1],
                       sum[1] + (thread / 8 * 24 + k) % 7 * ((k * 24 + 8 + thread % 8) % 5)};
            }
            EXPECT_EQ(valueIn(cursor, thread, "sum"), std::to_string(sum[1]));
            EXPECT_EQ(valueOf(ElementType::Float32,
                              *cursor.valueBefore(thread, variableCalled(cursor, "sum"))),
                      sum[0]);
        }
    }
    cursor.seek(tooLarge);
    EXPECT_EQ(variableCalled(cursor, "k"), noIndex);
    EXPECT_THAT(remarksOn(run.trace(), *replay), testing::IsEmpty());

    // A cell of a tile can be explained like any other.
    cursor.seek(sums[10]);
    const Answer answer = run.inspection->why(*replay, cursor.sharedCell(tile, 26).store);
    EXPECT_EQ(WhyTree(run.result.trace, answer).question(), "Why is As[3][2] 5?");
    EXPECT_THAT(sourcesOf(run.trace(), *answer.explanation).at(0).elements, ElementsAre(82));
}

TEST(BlockReplay, ThreadsMeetAgainInEachRoundOfALoop) {
    const Inspected run(kernelRequest("for (int k = 0; k < 4; ++k) {\nif (t % 4 == k)\nout[t] = "
                                      "k;\nif (k == 2 && t < 8) {\nout[32 + t] = 1;\nbreak; } }",
                                      "kernel<<<1, 40>>>(out)"));
    const auto replay = run.inspection->block(run.stepOf(0), 0);
    const std::vector<std::size_t> stores = stepsAtLine(*replay, 4);
    ASSERT_EQ(stores.size(), 4);
    for (std::uint32_t round = 0; round < 4; ++round) {
        EXPECT_EQ(replay->activeThreads(stores[round]), round < 3 ? 10 : 8);
        EXPECT_TRUE(replay->isActive(stores[round], 36 + round));
    }
    // The threads that leave do so in their round, before the others go on.
    EXPECT_THAT(stepsAtLine(*replay, 6),
                ElementsAre(testing::AllOf(testing::Gt(stores[2]), testing::Lt(stores[3]))));
}

TEST(BlockReplay, ALaterBlockSeesWhatEarlierOnesHaveWritten) {
    const Inspected run(kernelRequest("const int ticket = atomicAdd(out, 1);\nout[1 + ticket] = t;",
                                      "kernel<<<5, 4>>>(out)"));
    EXPECT_FALSE(run.launch(0).independentBlocks);
    BlockCursor cursor(run.inspection->block(run.stepOf(0), 4));
    cursor.seek(tooLarge);
    EXPECT_EQ(valueIn(cursor, 3, "ticket"), "19");
    EXPECT_THAT(refusal([&] { run.inspection->block(run.stepOf(0), 5); }),
                HasSubstr("only 5 blocks"));
    EXPECT_THAT(refusal([&] { run.inspection->block(0, 0); }), HasSubstr("no launch"));
}

TEST(BlockReplay, ValuesThatReachNoOutputAreMarkedButNotThoseThatSteer) {
    const Inspected run(kernelRequest("__shared__ unsigned part[8], index[8];\npart[t] = out[t]; "
                                      "index[t] = 7 - t;\n__syncthreads();\n"
                                      "if (t < 3) part[t] += part[t + 4];\n__syncthreads();\nif (t "
                                      "< 3) out[8 + t] = part[t];\nout[16 + index[t]] = 1;",
                                      "kernel<<<1, 8>>>(out)"));
    const auto replay = run.inspection->block(run.stepOf(0), 0);
    EXPECT_THAT(remarksOn(run.trace(), *replay),
                ElementsAre("2 of the 8 cells that this block reads from out reach no output.",
                            "2 of the 11 values stored in part reach no output."));
    EXPECT_EQ(replay->symbols.arrays.at(arrayCalled(*replay, "part")).type, ElementType::UInt32);
    const Inspected dynamic = inspectSample("textbook");
    const auto reduction = dynamic.inspection->block(dynamic.stepOf(2), 0);
    EXPECT_EQ(reduction->symbols.arrays.at(arrayCalled(*reduction, "part")).type,
              ElementType::UInt32);
}

TEST(BlockReplay, SharedCellsAreNamedAsTheyAreDeclared) {
    const Inspected run(
        kernelRequest("__shared__ int tiles[2][3][4], one; __shared__ float4 bodies[2]; __shared__ "
                      "int2 grid[2][2];\n"
                      "tiles[1][2][3] = one = 1; bodies[1] = {1, 2, 3, 4}; grid[1][0].y = 5;\n"
                      "out[0] = tiles[1][2][3] + one + bodies[1].z + grid[1][0].y;",
                      "kernel<<<1, 1>>>(out)"));
    EXPECT_EQ(
        WhyTree(run.result.trace, run.why("out[0]").answer).row(WhyTree::root).text,
        "out[0] = (int)((float)(tiles[1][2][3] + one) + bodies[1].z + (float)grid[1][0].y) = 10");
}

TEST(BlockReplay, ARaceOpensOnBothThreadsAccesses) {
    const Inspected run(
        kernelRequest("__shared__ int tile[64];\ntile[t] = t;\n__syncthreads();\ntile[t] = 2 * "
                      "t;\nout[t] = tile[63 - t];",
                      "kernel<<<1, 64>>>(out)"));
    const Finding& race = run.trace().findings().at(0).finding;
    ASSERT_TRUE(liesInsideBlock(run.trace(), race));
    const auto replay = run.inspection->block(run.stepOf(0), blockOf(run.launch(0), race).value());
    std::map<std::uint32_t, BlockEvent> byLine;
    for (const FindingAccess& access : accessesOf(run.trace(), *replay, race)) {
        byLine[replay->steps[access.step].line] = replay->events.at(access.event);
    }
    ASSERT_EQ(byLine.size(), 2);
    EXPECT_EQ(byLine[5].kind, BlockEventKind::Store);
    EXPECT_EQ(byLine[6].kind, BlockEventKind::Load);
    EXPECT_EQ(byLine[5].offset, byLine[6].offset);
    EXPECT_EQ(byLine[5].thread + byLine[6].thread, 63);
}

TEST(BlockReplay, AStrayAccessBelongsToTheArrayThatItWasMeantFor) {
    const Inspected run(kernelRequest(
        "__shared__ int first[4], second[4];\nfirst[t] = second[t] = 1;\n__syncthreads();\n"
        "out[t] = first[t] + second[t - 68];",
        "kernel<<<1, 4>>>(out)"));
    const auto replay = run.inspection->block(run.stepOf(0), 0);
    const std::vector<FindingAccess> accesses =
        accessesOf(run.trace(), *replay, run.trace().findings().at(0).finding);
    const BlockEvent& stray = replay->events.at(accesses.at(0).event);
    EXPECT_EQ(cellName(run.trace(), replay->symbols.arrays[stray.target], stray.offset),
              "second[-68]");
    WhyTree tree(run.result.trace, run.why("out[0]").answer);
    EXPECT_EQ(rowsBelow(tree, {}).back(), "second[-68] = 0 | read on line 5, outside the array");
}

TEST(BlockReplay, ABlockThatFailsIsShownUpToItsFailure) {
    const Inspected run(kernelRequest("out[t] = 1;\nif (blockIdx.x == 1 && t == 2)\n*(int*)8 = 1;",
                                      "kernel<<<3, 4>>>(out)"));
    const auto replay = run.inspection->block(run.stepOf(0), 1);
    EXPECT_EQ(replay->ending, BlockEnding::Failed);
    EXPECT_THAT(remarksOn(run.trace(), *replay),
                ElementsAre(HasSubstr("Thread 2 fails on line 4")));
    EXPECT_THAT(refusal([&] { run.inspection->block(run.stepOf(0), 2); }), HasSubstr("never ran"));
}

TEST(ReplayLimits, ALongBlockIsCutShortAndTooManyValuesAreRefused) {
    const Inspected run(kernelRequest(
        "int sum = 0;\nfor (int k = 0; k < 4000000; ++k) sum += out[1];\nout[0] = sum;",
        "kernel<<<1, 1>>>(out)"));
    const auto replay = run.inspection->block(run.stepOf(0), 0);
    EXPECT_EQ(replay->ending, BlockEnding::CutShort);
    EXPECT_GT(replay->steps.size(), 100'000);
    EXPECT_THAT(refusal([&] { (void)run.why("out[0]"); }), HasSubstr("too large to explain"));

    int asked = 0;
    const Progress stopping([&asked](double) { return ++asked < 3; });
    EXPECT_THROW(run.inspection->why(parseCell(run.trace(), "out[0]"), run.stepOf(0), stopping),
                 Cancelled);
    EXPECT_EQ(waitpid(-1, nullptr, WNOHANG), -1) << "a process is left";
}

TEST(ReplayLimits, ATreeWithAMillionLeavesFolds) {
    const Inspected run(
        kernelRequest("const int i = blockIdx.x * 256 + t;\natomicAdd(out, out[1 + i]);",
                      "kernel<<<4096, 256>>>(out)", (1 << 20) + 1));
    const Explained total = run.why("out[0]");
    EXPECT_EQ(total.sources, (Sources{{"out", elements(0, (1 << 20) + 1)}}));
    EXPECT_LT(total.answer.explanation->nodes.size(), 2 * Explanation::mostNodes);
    WhyTree tree(run.result.trace, total.answer);
    EXPECT_THAT(tree.row(WhyTree::root).detail, HasSubstr("the earlier ones are left out"));
    EXPECT_LE(rowsBelow(tree, {}).size(), 101);
    EXPECT_THAT(rowsBelow(tree, {1, 0, 0}), ElementsAre(HasSubstr("set by cudaMemset")));
}

TEST(ReplayLimits, TheFirstAndTheLastLaunchesAreKeptWithinTheLimit) {
    ProgramRequest request = kernelRequest(
        "out[t] += 1;", "for (int i = 0; i < 100; ++i) kernel<<<1, 4>>>(out)", 1 << 16);
    request.limits.replayBytes = std::size_t{4} << 20;
    const Inspected run(request);
    EXPECT_EQ(run.why("out[1]", run.stepOf(0)).value, "1");
    EXPECT_EQ(run.why("out[1]").answer.explanation->nodes.front().bits, 100);
    EXPECT_THAT(refusal([&] { (void)run.why("out[1]", run.stepOf(50)); }),
                HasSubstr("was not kept"));

    request.limits.replayBytes = std::size_t{700} << 10;
    const Inspected tooLargeToKeep(request);
    expectQuiet(tooLargeToKeep.result);
    EXPECT_THAT(refusal([&] { tooLargeToKeep.inspection->block(tooLargeToKeep.stepOf(0), 0); }),
                HasSubstr("was not kept"));
}

TEST(SavedReplays, ATraceKeepsWhatWasLookedAtAndRunsNothing) {
    const Inspected run = inspectSample("product");
    const auto block = run.inspection->block(run.stepOf(0), 4);
    const Explained cell = run.why("dC[3][13]");
    NamelessFile file;
    run.inspection->save([&file](std::span<const std::byte> bytes) { file.append(bytes); });
    const auto saved = std::make_shared<const Trace>(file.procPath());
    EXPECT_FALSE(saved->cutShort());
    EXPECT_EQ(saved->step(run.stepOf(0)), run.trace().step(run.stepOf(0)));

    Inspection opened(saved);
    EXPECT_THAT(opened.knownBlocks(run.stepOf(0)), ElementsAre(4));
    EXPECT_EQ(opened.block(run.stepOf(0), 4)->events.size(), block->events.size());
    ASSERT_EQ(opened.knownCells().size(), 1);
    EXPECT_EQ(sourcesText(*saved, opened.why(opened.knownCells()[0].cell, {})),
              sourcesText(run.trace(), cell.answer));
    EXPECT_THAT(refusal([&] { opened.block(run.stepOf(0), 5); }),
                HasSubstr("run its source again"));
}

// Written by `why product.cu 'dC[3][13]'` and by `check product.cu --costs`, in
// tests/programs/replays. Never regenerate them: they stand for users' files.
TEST(SavedReplays, StoredAnswersCoverageAndCostsOpenWhole) {
    const auto saved = std::make_shared<const Trace>(sampleFile("replays1.svt"));
    const Answer answer = Inspection(saved).why(parseCell(*saved, "dC[3][13]"), {});
    EXPECT_EQ(valueText(answer.type, answer.bits.value()), "127");
    EXPECT_EQ(sourcesText(*saved, answer), "Made from 24 cells of dA and 24 of dB");

    const Trace counted(sampleFile("costs1.svt"));
    const Launch launch = counted.step(counted.launchSteps().at(0)).launch.value();
    EXPECT_EQ(launch.coverage.value().size(), 3U);
    EXPECT_EQ(totalsOf(launch.costs.value()).in(MemorySpace::Global).transactions, 504U);
}

TEST(SavedReplays, ADamagedAnswerIsRefusedOrHarmless) {
    const Inspected run(kernelRequest(
        "__shared__ int s[2];\ns[t] = out[t];\nfor (int k = 0; k < 3; ++k) out[t] += s[t];",
        "kernel<<<1, 2>>>(out)"));
    const Answer answer = run.why("out[1]").answer;
    const std::array encoded{encode(*run.inspection->block(run.stepOf(0), 0)),
                             encode(*answer.explanation)};
    std::size_t refused = 0;
    for (std::size_t kind = 0; kind < encoded.size(); ++kind) {
        for (std::size_t at = 0; at < encoded[kind].size(); ++at) {
            std::string damaged = encoded[kind];
            damaged[at] = static_cast<char>(damaged[at] ^ (at % 2 == 0 ? 0x80 : 0x03));
            const std::span bytes = std::as_bytes(std::span(damaged));
            refused +=
                refusal([&] {
                    if (kind == 0) {
                        BlockCursor(std::make_shared<const BlockReplay>(decodeBlockReplay(bytes)))
                            .seek(tooLarge);
                    } else {
                        decodeExplanation(bytes);
                    }
                }) != "(not refused)"
                    ? 1
                    : 0;
        }
    }
    EXPECT_GT(refused, 100);
}

class Replayed : public testing::TestWithParam<std::string> {};

TEST_P(Replayed, GivesTheValuesOfTheRunItself) {
    const Inspected run(sampleRequest(GetParam()));
    const Trace& trace = run.trace();
    EXPECT_EQ(run.result.output, recordedOutput(GetParam()));
    constexpr std::size_t mostLaunches = 4;
    for (std::size_t number = 0; number < std::min(trace.launchSteps().size(), mostLaunches);
         ++number) {
        const Launch launch = run.launch(number);
        if (!launch.coverage || trace.header().sources[0].text.find("clock") != std::string::npos) {
            continue;
        }
        // The block's last store to each cell that it has written last has the recorded bytes.
        const auto replay = run.inspection->block(run.stepOf(number), launch.gridBlocks() - 1);
        EXPECT_NE(replay->ending, BlockEnding::Failed);
        std::map<std::pair<BlockId, std::int64_t>, BlockEvent> stores;
        for (const BlockEvent& event : replay->events) {
            const BlockId block =
                event.stores() ? replay->symbols.arrays[event.target].block : noBlock;
            if (const Coverage* coverage = coverageOf(launch, block);
                coverage != nullptr && stores.size() < 200 &&
                CoverageMap(trace, *coverage)
                        .at(static_cast<std::size_t>(event.offset), event.bytes)
                        .writes == 1) {
                stores[{block, event.offset}] = event;
            }
        }
        for (const auto& [place, event] : stores) {
            const Contents contents =
                trace.read(place.first, static_cast<std::size_t>(event.offset), event.bytes,
                           {run.stepOf(number)});
            EXPECT_TRUE(!contents.all(ByteState::Recorded) ||
                        std::memcmp(contents.bytes.data(), &event.bits, event.bytes) == 0)
                << cellName(trace, place.first, static_cast<std::size_t>(event.offset))
                << " in launch " << number;
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Clean, Replayed, testing::ValuesIn(samplePrograms("clean")), testNameOf);

} // namespace
} // namespace strideview::test
