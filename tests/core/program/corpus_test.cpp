// The programs of tests/programs on the simulated device. Its README gives their conventions.

#include "tests/support/programs.h"

#include <QRegularExpression>

namespace strideview::test {
namespace {

using testing::Contains;

void expectFirstFinding(const ProgramResult& result, const std::vector<std::string>& allowed) {
    const std::vector<std::string> found = findingsOf(result);
    ASSERT_FALSE(found.empty()) << result.ending;
    EXPECT_THAT(allowed, Contains(found.front()));
    ASSERT_TRUE(result.trace);
    for (const auto& [step, finding] : result.trace->findings()) {
        EXPECT_THAT(
            (std::array{finding.title, finding.message, finding.why, finding.onGpu, finding.fix}),
            testing::Not(Contains("")));
    }
}

/// Runs it with one worker and with two, which must make no difference.
ProgramResult runOnOneAndTwoCores(ProgramRequest request) {
    request.limits.workers = 2;
    const ProgramResult onTwo = runProgram(request);
    request.limits.workers = 1;
    ProgramResult onOne = runProgram(request);
    EXPECT_EQ(findingsOf(onTwo), findingsOf(onOne));
    EXPECT_EQ(onTwo.output, onOne.output);
    EXPECT_EQ(onTwo.exitStatus, onOne.exitStatus);
    return onOne;
}

class Mistake : public testing::TestWithParam<std::string> {};

TEST_P(Mistake, IsNamedAtItsLineAndItsTwinIsQuiet) {
    ProgramRequest request = sampleRequest(GetParam());
    std::vector<std::string> allowed;
    int line = 0;
    for (const QString& text : request.text.split('\n')) {
        ++line;
        const QRegularExpressionMatch mark =
            QRegularExpression(R"(expect: (\w+) (\S+))").match(text);
        for (const QString& kind : mark.captured(2).split(',', Qt::SkipEmptyParts)) {
            allowed.push_back(
                QString("%1 %2 %3").arg(mark.captured(1), kind).arg(line).toStdString());
        }
    }
    expectFirstFinding(runOnOneAndTwoCores(request), allowed);

    request.text.replace("#ifdef FIXED", "#if 1").replace("#ifndef FIXED", "#if 0");
    expectQuiet(runProgram(request));
}

INSTANTIATE_TEST_SUITE_P(Programs, Mistake, testing::ValuesIn(samplePrograms("mistakes")),
                         testNameOf);

class BrokenPair : public testing::TestWithParam<std::string> {};

TEST_P(BrokenPair, HasTheExpectedFirstFinding) {
    std::vector<std::string> allowed;
    for (const QString& row :
         QString::fromStdString(contentsOf(sampleFile("programs/pairs/expected.tsv")))
             .split('\n')) {
        const QStringList cells = row.split('\t');
        if (GetParam() != "pairs/" + cells[0].toStdString() + ".broken.cu") {
            continue;
        }
        for (const QString& kind : cells[1].split(',')) {
            for (const QString& line : cells[2].split(',')) {
                allowed.push_back(("error " + kind + " " + line).toStdString());
            }
        }
    }
    const ProgramResult result = runOnOneAndTwoCores(sampleRequest(GetParam()));
    expectFirstFinding(result, allowed);
    EXPECT_EQ(findingsOf(result).size(), 1) << "what follows from the mistake is not listed";
}

INSTANTIATE_TEST_SUITE_P(Programs, BrokenPair,
                         testing::ValuesIn(samplePrograms("pairs", ".broken.cu")), testNameOf);

class Correct : public testing::TestWithParam<std::string> {};

TEST_P(Correct, IsQuietAndPrintsWhatAGpuPrinted) {
    const ProgramResult result = runOnOneAndTwoCores(sampleRequest(GetParam()));
    expectQuiet(result);
    EXPECT_EQ(result.output, recordedOutput(GetParam()));
}

INSTANTIATE_TEST_SUITE_P(Programs, Correct, testing::ValuesIn(correctPrograms()), testNameOf);

TEST(RuntimeFacts, EachMisuseGetsTheAnswersOfARealGpu) {
    ProgramRequest request = sampleRequest("facts/runtime-facts.cu");
    const QStringList rows =
        QString::fromStdString(contentsOf(sampleFile("programs/facts/runtime-facts.tsv")))
            .split('\n', Qt::SkipEmptyParts);
    ASSERT_EQ(runProgram(request).output, std::to_string(rows.size()) + "\n");
    for (qsizetype row = 0; row < rows.size(); ++row) {
        request.arguments = QStringList{QString::number(row)};
        const ProgramResult result = runProgram(request);
        if (rows[row].contains("signal 11")) {
            EXPECT_EQ(result.outcome, Outcome::Crashed) << rows[row].toStdString();
        } else {
            EXPECT_EQ(result.output, rows[row].toStdString() + "\n");
        }
    }
}

} // namespace
} // namespace strideview::test
