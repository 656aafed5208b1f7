// app_tests [SUITE [Qt Test options]] runs one suite, or all. Exit status 77: it was skipped.

#include "app/window/application.h"
#include "tests/support/suites.h"

#include <QApplication>
#include <QProcess>
#include <QTemporaryDir>
#include <QTest>

int main(int count, char** arguments) {
    using namespace strideview;
    const QTemporaryDir settings;
    qputenv("XDG_CONFIG_HOME", settings.path().toLocal8Bit());
    qputenv("XDG_DATA_HOME", settings.path().toLocal8Bit());
    qunsetenv("STRIDEVIEW_LESSONS");
    QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    const auto application = makeApplication();
    if (count > 1) {
        const auto suite = test::suites().find(arguments[1]);
        if (suite == test::suites().end()) {
            qWarning("there is no suite called %s", arguments[1]);
            return 2;
        }
        const bool failed = QTest::qExec(suite->second().get(), count - 1, arguments + 1) != 0;
        return failed ? 1 : test::suiteSkipped ? 77 : 0;
    }
    // A process for each: after one suite is skipped, Qt Test silently runs no other.
    bool failed = false;
    for (const auto& [name, make] : test::suites()) {
        const int status =
            QProcess::execute(QCoreApplication::applicationFilePath(), {name.c_str()});
        failed = failed || (status != 0 && status != 77);
    }
    return failed ? 1 : 0;
}
