#include "app/bench/targets/target_text.h"
#include "core/device/gpu.h"
#include "kernels/backend.h"
#include "tests/support/suites.h"

#include <QTest>

namespace strideview::test {

// Whether a target is met depends on the machine, so no test here asks.
class TargetsTest : public QObject {
    Q_OBJECT

    static Target timed(Goal goal, double limit, double time, double referenceTime) {
        Target target{"name", "work", goal == Goal::Milliseconds ? "" : "rival", goal, limit};
        target.time.median = time;
        target.referenceTime.median = referenceTime;
        return target;
    }

private slots:
    void eachGoalHasItsFigure() {
        const std::vector<Target> targets{
            timed(Goal::ShareOfRate, 0.8, 4, 3),    timed(Goal::ShareOfRate, 0.7, 4, 3),
            timed(Goal::MultipleOfTime, 1.1, 5, 4), timed(Goal::MultipleOfTime, 1.3, 5, 4),
            timed(Goal::Milliseconds, 2, 2.5, 0),   timed(Goal::Milliseconds, 3, 2.5, 0)};
        const nlohmann::ordered_json json = jsonOf(targets);
        for (std::size_t index = 0; index < targets.size(); ++index) {
            QCOMPARE(json[index]["figure"].get<double>(),
                     (std::array{0.75, 1.25, 2.5}.at(index / 2)));
            QCOMPARE(json[index]["met"].get<bool>(), index % 2 == 1);
        }
        const QString table = QString::fromStdString(tableOf(targets, Shape::matrix(5, 3)));
        QVERIFY(table.startsWith("Targets, on 5 × 3 float32\n"));
        QVERIFY(table.simplified().contains("0.75 of its rate ≥ 0.80 missed"));
        QVERIFY(table.simplified().contains("1.25 times its time ≤ 1.30 met"));
    }

    void withoutAGpuOnlyTheCpuIsMeasured() {
        const Shape shape = Shape::matrix(60, 70);
        const std::vector<Target> targets =
            measureTargets({.shape = shape, .repeats = 3}, Backend::open(DeviceChoice::Simulated));
        QCOMPARE(targets.size(), 9U);
        for (const Target& target : targets) {
            const bool cpu = target.name == "cpu_relax";
            QCOMPARE(target.skipped, cpu ? "" : "it needs a GPU");
            QCOMPARE(target.time.samples, cpu ? 3U : 0U);
            QCOMPARE(target.referenceTime.samples, target.time.samples);
        }
        QVERIFY(!targets.front().isMet());
        QVERIFY(!jsonOf(targets)[0].contains("met"));
        QVERIFY(QByteArray::fromStdString(tableOf(targets, shape))
                    .contains("Skipped relax, pitched: it needs a GPU."));
    }
};

class TargetsOnGpuTest : public QObject {
    Q_OBJECT

private slots:
    void everyTargetIsTimed() {
        suiteSkipped = surveyGpus().gpus.empty();
        if (suiteSkipped) {
            QSKIP(("no GPU: " + surveyGpus().obstacle).c_str());
        }
        const std::vector<Target> targets = measureTargets(
            {.shape = Shape::matrix(130, 258), .repeats = 3}, Backend::open(DeviceChoice::Gpu));
        QCOMPARE(targets.size(), 9U);
        for (const Target& target : targets) {
            const bool frame = target.name.ends_with("_frame");
            QCOMPARE(target.skipped, frame ? "it needs --interop and a display" : "");
            QCOMPARE(target.time.median > 0 && target.referenceTime.median > 0, !frame);
        }
    }
};

const bool targetsSuite = registerSuite<TargetsTest>("TargetsTest");
const bool targetsOnGpuSuite = registerSuite<TargetsOnGpuTest>("TargetsOnGpuTest");

} // namespace strideview::test

#include "targets_test.moc"
