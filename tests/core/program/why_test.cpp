#include "tests/support/inspections.h"

#include <cmath>

namespace strideview::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsSupersetOf;
using testing::Pair;

std::string writerAt(const Inspected& run, const std::string& who, const std::string& statement) {
    return who + ", line " + std::to_string(lineWith(run.trace(), statement));
}

int productCell(int row, int column) {
    int sum = 0;
    for (int k = 0; k < 24; ++k) {
        sum += (row * 24 + k) % 7 * ((k * 24 + column) % 5);
    }
    return sum;
}

TEST(Why, AProductsCellComesFromARowAndAColumn) {
    const Inspected run = inspectSample("product");
    const Explained cell = run.why("dC[3][13]");
    EXPECT_EQ(cell.value, std::to_string(productCell(3, 13)));
    EXPECT_EQ(cell.writer, writerAt(run, "thread (5, 3) of block (1, 0)", "C[row * n + col]"));
    EXPECT_THAT(cell.variables,
                ElementsAre(Pair("A", "dA"), Pair("B", "dB"), Pair("C", "dC"), Pair("col", "13"),
                            Pair("n", "24"), Pair("row", "3"), Pair("sum", cell.value),
                            Pair("tx", "5"), Pair("ty", "3")));
    EXPECT_EQ(cell.sources, (Sources{{"dA", elements(72, 24)}, {"dB", elements(13, 24, 24)}}));

    const Explained last = run.why("dC[575]");
    EXPECT_EQ(last.writer, writerAt(run, "thread (7, 7) of block (2, 2)", "C[row * n + col]"));
    EXPECT_EQ(last.sources, (Sources{{"dA", elements(552, 24)}, {"dB", elements(23, 24, 24)}}));
    // The host's copy leads to the same thread.
    EXPECT_EQ(run.why("C[23][23]").writer, last.writer);
}

TEST(Why, TheTreeFoldsALoopAndGoesBackToTheHost) {
    const Inspected run = inspectSample("product");
    const Explained cell = run.why("dC[3][13]");
    WhyTree tree(run.result.trace, cell.answer);
    EXPECT_EQ(tree.question(), "Why is dC[3][13] " + cell.value + "?");
    EXPECT_EQ(sourcesText(run.trace(), cell.answer), "Made from 24 cells of dA and 24 of dB");
    EXPECT_THAT(rowsBelow(tree, {}),
                ElementsAre("sum = " + cell.value + " | 24 rounds of line 17, from 0 on line 11"));
    const std::vector<std::string> rounds = rowsBelow(tree, {0});
    ASSERT_EQ(rounds.size(), 25);
    EXPECT_THAT(rounds[11],
                testing::MatchesRegex(
                    R"([0-9]+ \+ As\[3\]\[2\] × Bs\[2\]\[5\] = [0-9]+ \| round 11: m 1, k 2)"));
    EXPECT_THAT(rowsBelow(tree, {0, 11}),
                ElementsAre("As[3][2] = 5 | line 13, thread (2, 3), from dA[3][10]",
                            "Bs[2][5] = 3 | line 14, thread (5, 2), from dB[10][13]"));
    EXPECT_THAT(rowsBelow(tree, {0, 11, 0}),
                ElementsAre(HasSubstr("dA[3][10] = 5 | copied from A[3][10] by cudaMemcpy")));
    EXPECT_THAT(rowsBelow(tree, {0, 11, 0, 0}),
                ElementsAre("A[3][10] = 5 | written by the host on line " +
                            std::to_string(lineWith(run.trace(), "A[i / n]"))));

    // A row's moment is the step at which the block's replay has the same value.
    const WhyRow& round = tree.row(tree.children(tree.children(WhyTree::root)[0])[11]);
    const auto block = run.inspection->block(round.moment->launchStep, round.moment->block);
    EXPECT_TRUE(
        std::ranges::any_of(block->eventsOf(round.moment->step), [&](const BlockEvent& event) {
            return event.thread == round.moment->thread &&
                   event.kind == BlockEventKind::Assignment &&
                   round.text.ends_with("= " + valueText(ElementType::Float32, event.bits));
        }));
}

TEST(Why, AReplayRepeatsNothingThatTheHostDid) {
    const Scratch folder;
    const Inspected run = inspectSample("product", {QString::fromStdString(folder.path("log"))});
    const Explained cell = run.why("dC[23][23]");
    const ValueNode& store = cell.answer.explanation->nodes.front();
    EXPECT_EQ(valueText(store.type, store.bits), run.result.output);
    EXPECT_EQ(cell.variables.at("sum"), run.result.output);
    EXPECT_EQ(contentsOf(folder.path("log")), "ran\n");
}

TEST(Why, StencilsTilesReductionsAndScans) {
    const Inspected run = inspectSample("textbook");
    const Explained smooth = run.why("smooth[990]");
    EXPECT_EQ(smooth.writer, writerAt(run, "thread (14, 14) of block (1, 1)", "smooth[at]"));
    EXPECT_EQ(smooth.sources, (Sources{{"in", {958, 989, 991, 1022}}}));
    EXPECT_THAT(smooth.variables,
                IsSupersetOf({Pair("at", "990"), Pair("x", "30"), Pair("y", "30")}));

    const Explained flipped = run.why("flipped[1001]");
    EXPECT_EQ(flipped.writer, writerAt(run, "thread (9, 15) of block (1, 0)", "flipped[("));
    EXPECT_EQ(flipped.sources, (Sources{{"in", {9 * 32 + 31}}}));

    const Explained sum = run.why("sums[3]");
    EXPECT_EQ(sum.writer, writerAt(run, "thread 0 of block 3", "sums[blockIdx.x]"));
    EXPECT_EQ(sum.sources, (Sources{{"in", elements(768, 256)}}));
    EXPECT_FALSE(sum.variables.contains("half"));

    const Explained warpSum = run.why("warpSums[31]");
    EXPECT_EQ(warpSum.writer, writerAt(run, "thread 96 of block 7", "warpSums[i / 32]"));
    EXPECT_EQ(warpSum.sources, (Sources{{"in", elements(992, 32)}}));
    EXPECT_EQ(warpSum.variables.at("total"), warpSum.value);
    WhyTree tree(run.result.trace, warpSum.answer);
    EXPECT_THAT(rowsBelow(tree, {0, 0}).back(), HasSubstr(" + value of thread 97 = "));

    EXPECT_EQ(run.why("prefixes[1000]").sources, (Sources{{"in", elements(896, 105)}}));
    EXPECT_EQ(run.why("prefixes[896]").sources, (Sources{{"in", {896}}}));
}

TEST(Why, WhatOnlySteersIsNoSource) {
    const Inspected run = inspectSample("textbook");
    const Explained bin = run.why("bins[3]");
    EXPECT_EQ(bin.value, "103");
    EXPECT_EQ(bin.writer, writerAt(run, "thread 63 of block 15", "atomicAdd(&bins"));
    EXPECT_EQ(bin.sources, (Sources{{"bins", {3}}}));
    EXPECT_THAT(WhyTree(run.result.trace, bin.answer).row(WhyTree::root).detail,
                HasSubstr("103 atomics on line"));
    EXPECT_EQ(run.why("weights[1]").sources,
              (Sources{{"in", elements(1, 256, 4)}, {"weights", {1}}}));

    EXPECT_EQ(run.why("top[0]").sources, (Sources{{"in", {0, 9}}}));
    EXPECT_EQ(run.why("top[1]").sources, (Sources{{"in", {9}}}));
}

TEST(Why, AStepChoosesTheMomentAndEarlierLaunchesAreOffered) {
    const Inspected run = inspectSample("textbook");
    const Explained cleared = run.why("sums[3]", run.stepOf(7) + 1);
    EXPECT_EQ(cleared.value, "0");
    EXPECT_EQ(cleared.writer, "");
    EXPECT_THAT(originText(run.trace(), cleared.answer.origins.at(0)),
                HasSubstr("set by cudaMemset"));
    EXPECT_EQ(run.why("sums[3]", run.stepOf(7)).writer, run.why("sums[3]").writer);
    EXPECT_EQ(run.why("sums[3]", run.stepOf(1)).answer.origins.at(0).kind,
              OriginKind::NeverWritten);

    const Explained edge = run.why("smooth[31]");
    EXPECT_EQ(edge.writer, "");
    EXPECT_EQ(edge.value, "");

    WhyTree tree(run.result.trace, run.why("total[0]").answer);
    const WhyRow& source = tree.row(tree.children(WhyTree::root).at(1));
    ASSERT_TRUE(source.earlier);
    EXPECT_EQ(source.earlier->step, run.stepOf(2));
    EXPECT_EQ(source.earlier->cell, parseCell(run.trace(), "sums[3]"));
}

TEST(Why, JaggedRowsAreReachedThroughTheirTable) {
    const Inspected run = inspectSample("memory");
    const Explained cell = run.why("dResults[2][1]");
    EXPECT_EQ(cell.value, "6");
    EXPECT_EQ(cell.writer, writerAt(run, "thread 1 of block 2", "doubled[row][column]"));
    EXPECT_THAT(cell.sources, ElementsAre(Pair(testing::EndsWith("ows[0]"), ElementsAre(1)),
                                          Pair(testing::EndsWith("ows[2]"), ElementsAre(1))));
    EXPECT_EQ(run.why("results[2][1]").writer, cell.writer);
}

TEST(Why, MembersLocalArraysCallsAndSymbolsAreFollowedExactly) {
    const Inspected run = inspectSample("memory");
    EXPECT_THAT(findingsOf(run.result), testing::IsEmpty());
    const std::map<std::string, Sources> expected{{"bodies[1].mass", {{"in", {7}}}},
                                                  {"bodies[1].place.x", {{"in", {5}}}},
                                                  {"bodies[1].place.y", {{"in", {4}}}},
                                                  {"bodies[1].tag", {}},
                                                  {"out[0]", {{"in", {3}}}},
                                                  {"out[1]", {{"in", {0, 1, 2}}}},
                                                  {"out[2]", {{"in", {5}}, {"scale", {1}}}},
                                                  {"out[3]", {{"in", {6}}}},
                                                  {"kept[2]", {{"in", {7}}}},
                                                  {"image[1][2]", {{"image", {5}}}}};
    for (const auto& [cell, sources] : expected) {
        const Explained explained = run.why(cell);
        EXPECT_NE(explained.writer, "") << cell;
        EXPECT_EQ(explained.sources, sources) << cell;
    }
    EXPECT_THAT(
        run.why("out[0]").variables,
        IsSupersetOf({Pair("vector.z", "7"), Pair("window[1]", "3"), Pair("span.count", "1"),
                      Pair("span.data", "in"), Pair("body.place.x", "6")}));
}

TEST(Why, TheFirstNaNLeadsToTheOperationThatMadeIt) {
    const Inspected run = inspectSample("memory");
    const std::optional<WrittenCell> first = firstNaN(run.trace());
    ASSERT_TRUE(first);
    EXPECT_EQ(first->cell, parseCell(run.trace(), "logs[0]"));
    WhyTree tree(run.result.trace, run.inspection->why(first->cell, first->step));
    const WhyRow& made = tree.row(tree.pathToFirstNaN().back());
    EXPECT_THAT(made.text, testing::StartsWith("1 + sqrtf(2 − in[2]) = "));
    EXPECT_EQ(made.detail, "round 3: k 2");
    EXPECT_FALSE(firstNaN(inspectSample("product").trace()));
}

TEST(Why, AnUnknownCellIsRefusedWithTheNamesAndShapes) {
    const Inspected run = inspectSample("memory");
    const std::map<std::string, std::string> causes{
        {"nowhere[1]", "there is no array called nowhere"},
        {"image[2][0]", "whose shape is 2 × 4"},
        {"image[8]", "image has only 8 elements"},
        {"in[1][1]", "more indices than"},
        {"in[-1]", "is no whole number"},
        {"in[99999999999999999999999]", "is no whole number"},
        {"in", "a name and indices"},
        {"in[1", "a name and indices"},
        {"", "there is no array called"},
        {"bodies[0]", "such as bodies[0].tag"},
        {"bodies[0].speed", "has no member .speed"},
        {"dRows[1][4]", "has only 4 elements"}};
    for (const auto& [text, cause] : causes) {
        EXPECT_THAT(refusal([&, &cell = text] { parseCell(run.trace(), cell); }),
                    testing::AllOf(HasSubstr(cause), HasSubstr("image: float[2][4]")))
            << text;
    }
    EXPECT_EQ(parseCell(run.trace(), " image [1] [ 2 ] "), parseCell(run.trace(), "image[6]"));
}

} // namespace
} // namespace strideview::test
