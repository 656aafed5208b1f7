#include "app/lesson/script/library.h"
#include "app/lesson/script/program_text.h"
#include "app/lesson/script/stage_run.h"
#include "core/device/gpu.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

#include <QProcess>
#include <QStandardPaths>
#include <QTest>

namespace strideview::test {
namespace {

LessonLibrary builtIn() {
    return readLessons({lessonFolders().front()});
}

void addARowForEachLesson() {
    QTest::addColumn<QString>("name");
    for (const Lesson& lesson : builtIn().lessons) {
        QTest::newRow(qPrintable(lesson.name)) << lesson.name;
    }
}

QString joined(const std::vector<std::string>& lines) {
    std::string text;
    for (const std::string& line : lines) {
        text += line + "\n";
    }
    return text.c_str();
}

} // namespace

class BuiltInLessonsTest : public QObject {
    Q_OBJECT

private slots:
    void theBasicsComeBeforeTheFailures() {
        const LessonLibrary library = builtIn();
        QCOMPARE(joined(library.problems), "");
        QStringList names;
        for (const Lesson& lesson : library.lessons) {
            names << lesson.name;
        }
        QCOMPARE(names.join(' '),
                 "two-spaces flat jagged pitched volume struct-pointers coalescing "
                 "jagged-round-trip image-stacks pitched-zeros relaxation bounding-boxes");
    }

    void everyStageDoesWhatItsNarrationSays_data() { addARowForEachLesson(); }
    void everyStageDoesWhatItsNarrationSays() {
        QFETCH(QString, name);
        const Lesson lesson = findLesson(name);
        QVERIFY(!lesson.stages.back().broken());
        std::ptrdiff_t questions = 0;
        for (const Stage& stage : lesson.stages) {
            const StageRun run = runStage(stage);
            QCOMPARE(joined(problemsOf(lesson, stage, run)), "");
            const std::vector<StepFinding>& findings = run.plan->trace().findings();
            QCOMPARE(findings.empty() ? "" : findings.front().finding.kind, stage.finding);
            QVERIFY(stage.broken() || run.result.exitStatus == 0);
            questions += std::ranges::count_if(
                run.slides, [](const ResolvedSlide& slide) { return slide.question.has_value(); });
        }
        QVERIFY(questions > 0);
    }

    void theLastStageHoldsAtTheEndsOfItsSizes_data() { addARowForEachLesson(); }
    void theLastStageHoldsAtTheEndsOfItsSizes() {
        QFETCH(QString, name);
        const Lesson lesson = findLesson(name);
        for (const auto end : {&LessonSize::least, &LessonSize::most}) {
            LessonSizes sizes;
            for (const LessonSize& size : lesson.sizes) {
                sizes[size.name] = size.*end;
            }
            const StageRun run = runStage(lesson.stages.back(), sizes);
            QCOMPARE(run.mismatch.c_str(), "");
            QVERIFY(run.source != lesson.stages.back().source ||
                    sizes == lesson.stages.back().sizes);
        }
    }
};

/// With nothing of Strideview's in the program.
class LessonsOnGpuTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() {
        const GpuSurvey survey = surveyGpus();
        suiteSkipped = survey.gpus.empty() || QStandardPaths::findExecutable("nvcc").isEmpty();
        if (suiteSkipped) {
            QSKIP(("no GPU or no nvcc: " + survey.obstacle).c_str());
        }
    }

    void correctStagesBuildWithPlainNvccAndPass_data() { addARowForEachLesson(); }
    void correctStagesBuildWithPlainNvccAndPass() {
        QFETCH(QString, name);
        const Scratch scratch;
        const auto run = [&](const QString& program, const QStringList& arguments) {
            QProcess process;
            process.setWorkingDirectory(scratch.path("").c_str());
            process.start(program, arguments);
            process.waitForFinished(-1);
            return std::pair(process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1,
                             process.readAllStandardError());
        };
        for (const Stage& stage : findLesson(name).stages) {
            if (!stage.broken()) {
                scratch.write("stage.cu", withSizes(stage.source, stage.sizes).toStdString());
                QCOMPARE(run("nvcc", {"stage.cu"}), std::pair(0, QByteArray()));
                QCOMPARE(run(scratch.path("a.out").c_str(), {}), std::pair(0, QByteArray()));
            }
        }
    }
};

const bool builtInLessonsSuite = registerSuite<BuiltInLessonsTest>("BuiltInLessonsTest");
const bool lessonsOnGpuSuite = registerSuite<LessonsOnGpuTest>("LessonsOnGpuTest");

} // namespace strideview::test

#include "built_in_lessons_test.moc"
