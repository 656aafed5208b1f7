#include "tests/support/command_run.h"
#include "tests/support/suites.h"

#include <QJsonArray>
#include <QTest>

namespace strideview::test {

/// `why`, and what `check` says of launches.
class LaunchCommandsTest : public QObject {
    Q_OBJECT

    Answer run(const QString& arguments) { return CommandRun(m_scratch, arguments).finish(); }

    Scratch m_scratch;

private slots:
    void initTestCase() {
        m_scratch.write("product.cu", contentsOf(sampleFile("programs/replays/product.cu")));
        m_scratch.write("half.cu", "__global__ void half(float* out, float over) {\n"
                                   "    out[2 * threadIdx.x] = threadIdx.x / over;\n"
                                   "}\n"
                                   "int main(int, char** words) {\n"
                                   "    float* out;\n"
                                   "    cudaMalloc(&out, 256);\n"
                                   "    half<<<1, 16>>>(out, atof(words[1]));\n"
                                   "    printf(\"done\");\n"
                                   "    cudaFree(out);\n"
                                   "}\n");
    }

    void whyNamesTheThreadItsVariablesAndTheSources() {
        const Answer answer = run("why product.cu dC[3][13] --json");
        QCOMPARE(answer.status, 0);
        QCOMPARE(answer["line"], 21);
        QCOMPARE(answer["block"], (QJsonArray{1, 0, 0}));
        QCOMPARE(answer["thread"], (QJsonArray{5, 3, 0}));
        QCOMPARE(answer["variables"]["col"], 13);
        QCOMPARE(answer["variables"]["sum"], answer["value"]);
        QCOMPARE(answer["sources"][1]["name"], "dB");
        QCOMPARE(answer["sources"][1]["elements"][1], 37);
        QCOMPARE(answer["step"], run("check product.cu --json")["launches"][0]["step"]);

        const QString text = run("why product.cu dC[85]").output;
        QVERIFY(text.startsWith(QString("Why is dC[3][13] %1?").arg(answer["value"].toInt())));
        QVERIFY(text.contains("24 rounds of line 17, from 0 on line 11"));
        QVERIFY(text.contains("Made from 24 cells of dA and 24 of dB."));
    }

    void aCellThatNoKernelWroteHasNoThread() {
        const Answer input = run("why product.cu dA[0][5] --json");
        QCOMPARE(input["value"], 5);
        QVERIFY(input["thread"].isNull());
        const Answer gap = run("why half.cu out[63] --json -- 2");
        QCOMPARE(gap.status, 0);
        QVERIFY(gap["thread"].isNull() && gap["value"].isNull());
        QVERIFY(
            run("why half.cu out[63] -- 2").output.contains("writes 16 of the 64 cells of out"));
        QVERIFY(run("why half.cu out[2] --step 1 --json -- 2")["thread"].isNull());
    }

    void valuesThatJsonLacksAreStrings() {
        QCOMPARE(run("why half.cu out[2] --json -- 10")["value"], 0.1);
        QCOMPARE(run("why half.cu out[2] --json -- 0")["value"], "inf");
        QCOMPARE(run("why half.cu out[0] --json -- 0")["value"], "nan");
    }

    void whatCannotBeAnsweredIsExitStatus2() {
        const Answer unknown = run("why product.cu dD[0] --json");
        QCOMPARE(unknown.status, 2);
        QVERIFY(unknown.output.isEmpty());
        QVERIFY(unknown.errors.contains("dC: float[24][24]"));
        QCOMPARE(run("why product.cu dC[24][0]").status, 2);
        QVERIFY(run("why product.cu dC[0] --step 99").errors.contains("there is no step 99"));
        m_scratch.write("broken.cu", "int main() { return nothing; }");
        QVERIFY(run("why broken.cu a[0]").errors.contains("broken.cu:1:21: error"));
        QCOMPARE(run("check --costs --device gpu product.cu").status, 2);
    }

    void checkListsArraysRemarksAndCosts() {
        const QJsonValue plain = run("check half.cu --json -- 2")["launches"][0];
        QCOMPARE(plain["arrays"], (QJsonArray{QJsonObject{{"name", "out"},
                                                          {"shape", QJsonArray{64}},
                                                          {"elements", 64},
                                                          {"read", 0},
                                                          {"written", 16}}}));
        QCOMPARE(plain["remarks"], QJsonArray{"writes 16 of the 64 cells of out"});
        QVERIFY(plain["costs"].isUndefined());

        const QJsonValue counted = run("check half.cu --costs --json -- 2")["launches"][0];
        QCOMPARE(counted["costs"].toObject().size(), 8);
        QCOMPARE(counted["costs"]["global_store_sectors"], 4);
        QCOMPARE(counted["lines"][0]["line"], 2);
        QCOMPARE(counted["lines"][0]["global_store_requests"], 1);
        QCOMPARE(counted["lines"][0]["active_share"], 0.5);

        const Answer table = run("check half.cu --costs -- 2");
        QCOMPARE(table.status, 0);
        QVERIFY(table.output.startsWith("done\n"));
        QVERIFY(QString(table.output).simplified().contains("2 store out 1 4 sectors 2 4 50%"));
        QVERIFY(table.errors.contains("half.cu:7: remark: half writes 16 of the 64 cells of out"));
        QCOMPARE(run("check half.cu -- 2").output, "done");
    }

    void exportDrawsTheCostsOfALaunch() {
        QCOMPARE(run("check half.cu --costs --trace half.svt -- 2").status, 0);
        QCOMPARE(run("export half.svt --costs --output costs.svg --json")["step"], 2);
        QVERIFY(
            QString::fromStdString(contentsOf(m_scratch.path("costs.svg"))).contains("4 sectors"));
        QVERIFY(
            run("export half.svt --costs --step 1 --output a.png").errors.contains("no launch"));
        QCOMPARE(run("export half.svt --costs --output costs.pdf").status, 2);
    }
};

const bool launchCommandsSuite = registerSuite<LaunchCommandsTest>("LaunchCommandsTest");

} // namespace strideview::test

#include "launch_commands_test.moc"
