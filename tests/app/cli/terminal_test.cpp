#include "tests/app/cli/terminal_run.h"
#include "tests/support/suites.h"

#include <QTest>

namespace strideview::test {

/// The commands on a terminal, and with standard streams that cannot be written.
class TerminalTest : public QObject {
    Q_OBJECT

    void writeProgram(const std::string& body) {
        m_scratch->write("p.cu", "#include <iostream>\nint main() { int n = 0; " + body + " }");
    }

    static constexpr const char* asking =
        R"(printf("Enter n: "); scanf("%d", &n); printf("twice is %d\n", 2 * n);)";

    std::unique_ptr<Scratch> m_scratch;

private slots:
    void init() {
        m_scratch = std::make_unique<Scratch>();
        writeProgram(asking);
    }

    void aPromptShowsOnceAndBeforeItsAnswer_data() {
        QTest::addColumn<QString>("body");
        QTest::newRow("printf") << asking;
        QTest::newRow("cout")
            << R"(std::cout << "Enter n: "; std::cin >> n; std::cout << "twice is " << 2 * n << '\n';)";
        QTest::newRow("stderr")
            << R"(fputs("Enter n: ", stderr); scanf("%d", &n); fprintf(stderr, "twice is %d\n", 2 * n);)";
    }

    void aPromptShowsOnceAndBeforeItsAnswer() {
        QFETCH(QString, body);
        writeProgram(body.toStdString());
        TerminalRun run(*m_scratch, R"("$0" check p.cu)");
        QVERIFY(run.shows("Enter n: "));
        run.type("21\n");
        QCOMPARE(run.finish(), 0);
        QVERIFY(run.shows("exit status was 0\n"));
        QVERIFY2(run.screen().startsWith("Enter n: 21\ntwice is 42\nstrideview: no findings"),
                 run.screen());
    }

    void waitingForAPersonDoesNotCount() {
        TerminalRun run(*m_scratch, R"("$0" check p.cu --time-limit 5)");
        QVERIFY(run.shows("Enter n: "));
        QTest::qSleep(6500);
        run.type("21\n");
        QCOMPARE(run.finish(), 0);
        QVERIFY(run.shows("twice is 42"));
    }

    void aWaitWhosePromptNobodySeesEndsAtTheLimit() {
        for (const char* form : {"--json", "> report.txt"}) {
            TerminalRun run(*m_scratch, QString(R"("$0" check p.cu --time-limit 1 )") + form);
            QCOMPARE(run.finish(), 2);
            QVERIFY(run.shows("--time-limit"));
            QVERIFY2(!run.screen().startsWith("Enter"), run.screen());
        }
    }

    void controlCStopsAProgramThatWaits() {
        TerminalRun run(*m_scratch, R"(exec "$0" check p.cu)");
        QVERIFY(run.shows("Enter n: "));
        run.type("\x03");
        QCOMPARE(run.finish(), 2);
        QVERIFY(run.shows("on request"));
    }

    void aJobThatIsSuspendedGoesOnInTheForeground() {
        TerminalRun run(*m_scratch, R"(set -m; "$0" check p.cu; echo suspended; fg)");
        QVERIFY(run.shows("Enter n: "));
        run.type("\x1a");
        QVERIFY(run.shows("suspended"));
        run.type("21\n");
        QCOMPARE(run.finish(), 0);
        QVERIFY(run.shows("twice is 42"));
    }

    void aReportThatCannotBeWrittenIsStatusTwo_data() {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QByteArray>("cause");
        for (const char* arguments :
             {"--help", "--version", "devices", "info m.csv", "lessons --json",
              "run m.csv --layout flat --kernel copy --device simulated --output out.npy",
              "check p.cu </dev/null", "check p.cu --json </dev/null", "check wrong.cu"}) {
            const QString command = QString(R"("$0" )") + arguments;
            QTest::addRow("%s, full", arguments)
                << command + " >/dev/full" << QByteArray("No space left on device");
            QTest::addRow("%s, closed", arguments)
                << command + " >&-" << QByteArray("Bad file descriptor");
            QTest::addRow("%s, no reader", arguments)
                << "mkfifo pipe; exec 3<>pipe 4>pipe 3<&-; " + command + " >&4"
                << QByteArray("Broken pipe");
        }
    }

    void aReportThatCannotBeWrittenIsStatusTwo() {
        QFETCH(QString, command);
        QFETCH(QByteArray, cause);
        m_scratch->write("m.csv", "1,2\n3,4\n");
        m_scratch->write("wrong.cu", "#include <iostream>\n"
                                     "int main() { int* d; cudaMalloc(&d, 4); *d = 1; }");
        TerminalRun run(*m_scratch, command);
        QCOMPARE(run.finish(), 2);
        QVERIFY2(run.shows("standard output cannot be written: " + cause), run.screen());
    }
};

const bool terminalSuite = registerSuite<TerminalTest>("TerminalTest");

} // namespace strideview::test

#include "terminal_test.moc"
