#include "core/program/program.h"
#include "core/trace/narration.h"
#include "tests/support/scenes.h"
#include "tests/support/suites.h"

#include <QDirIterator>
#include <QTest>

namespace strideview::test {

/// Runs real programs, and looks at the picture of every step.
class ProgramPicturesTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() {
        if (!QDir(STRIDEVIEW_PICTURED_PROGRAMS).exists()) {
            suiteSkipped = true;
            QSKIP("the programs' sources are not on this machine");
        }
    }

    void everyStepIsDrawnAndTold_data() {
        QTest::addColumn<QString>("path");
        const QDir folder(STRIDEVIEW_PICTURED_PROGRAMS);
        const QStringList names{"*.cu"};
        for (QDirIterator file(folder.path(), names, QDir::Files, QDirIterator::Subdirectories);
             file.hasNext();) {
            const QString path = file.next();
            // The files in these two folders are no programs by themselves.
            if (const QString name = folder.relativeFilePath(path);
                !name.startsWith("bare/") && !name.startsWith("projects/")) {
                QTest::newRow(qPrintable(name)) << path;
            }
        }
    }

    void everyStepIsDrawnAndTold() {
        QFETCH(const QString, path);
        const ProgramResult result =
            runProgram({.path = path, .text = readSource(path), .input = QByteArray()});
        QVERIFY2(result.trace, result.ending.c_str());
        const Plan plan(result.trace);
        QCOMPARE(firstFlaw(plan), "");
        for (std::size_t index = 0; index < plan.trace().stepCount(); ++index) {
            const Step step = plan.trace().step(index);
            QVERIFY2(!narrate(plan.trace(), step, {}, index).caption.empty(),
                     step.function.c_str());
            for (FrameState state{{index}}; state.finding(step) != nullptr; ++state.nthFinding) {
                const Finding& finding = *state.finding(step);
                const Scene scene = sceneAt(plan, state);
                QCOMPARE(cellTexts(scene, &SceneCell::blamed).isEmpty(), finding.bytes.empty());
                QVERIFY(finding.strays.empty() ||
                        !cellsLooking(scene, CellLook::OutOfBounds).isEmpty());
            }
        }
    }
};

const bool programPicturesSuite = registerSuite<ProgramPicturesTest>("ProgramPicturesTest");

} // namespace strideview::test

#include "program_pictures_test.moc"
