// The programs of tests/programs/answers, which ask for what a GPU does at the edges.

#include "tests/support/programs.h"

#include <QRegularExpression>
#include <set>

namespace strideview::test {
namespace {

class Answers : public testing::TestWithParam<std::string> {};

TEST_P(Answers, AreThoseOfAGpu) {
    const ProgramRequest request = sampleRequest(GetParam());
    const ProgramResult result = runProgram(request);
    EXPECT_EQ(result.output, recordedOutput(GetParam()));

    static const QRegularExpression mark(R"(// finds: (\w+ [\w-]+))");
    std::set<std::string> wanted;
    for (const QRegularExpressionMatch& match : mark.globalMatch(request.text)) {
        wanted.insert(match.captured(1).toStdString());
    }
    std::set<std::string> found;
    for (const std::string& finding : findingsOf(result)) {
        found.insert(finding.substr(0, finding.rfind(' ')));
    }
    EXPECT_EQ(found, wanted);
}

INSTANTIATE_TEST_SUITE_P(Programs, Answers, testing::ValuesIn(samplePrograms("answers")),
                         testNameOf);

} // namespace
} // namespace strideview::test
