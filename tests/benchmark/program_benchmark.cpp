// Measures how quickly programs are built and checked, against the targets in docs/performance.md.
// Exit status 1: a target was missed.

#include <QCoreApplication>
#include <QElapsedTimer>
#include <QProcess>
#include <QStandardPaths>
#include <QTemporaryDir>
#include <algorithm>
#include <fmt/core.h>
#include <optional>
#include <sched.h>

namespace {

struct Command {
    QString program;
    QStringList arguments;
    /// How many cores it may use, or 0 for all.
    int cores = 0;
    int expectedStatus = 0;
};

struct Measured {
    double commandSeconds = 0;
    /// The programs under tests/benchmark/programs print these three about their own process.
    double wallSeconds = 0;
    double cpuSeconds = 0;
    double megabytes = 0;
};

cpu_set_t allowedCores() {
    cpu_set_t cores{};
    sched_getaffinity(0, sizeof cores, &cores);
    return cores;
}

Measured runOnce(const Command& command) {
    cpu_set_t cores = allowedCores();
    for (int core = 0; command.cores != 0 && CPU_COUNT(&cores) > command.cores; ++core) {
        CPU_CLR(core, &cores);
    }
    QProcess process;
    process.setChildProcessModifier([&cores] { sched_setaffinity(0, sizeof cores, &cores); });
    QElapsedTimer clock;
    clock.start();
    process.start(command.program, command.arguments);
    if (!process.waitForFinished(-1) || process.exitStatus() != QProcess::NormalExit ||
        process.exitCode() != command.expectedStatus) {
        throw std::runtime_error(fmt::format("{} {} has failed:\n{}", command.program.toStdString(),
                                             command.arguments.join(' ').toStdString(),
                                             process.readAllStandardError().toStdString()));
    }
    const QByteArrayList printed = process.readAllStandardOutput().split('\n').first().split(' ');
    return {static_cast<double>(clock.nsecsElapsed()) / 1e9, printed.value(0).toDouble(),
            printed.value(1).toDouble(), printed.value(2).toDouble()};
}

/// Runs the commands in turns, so that a change in the machine's speed meets them all alike, and
/// returns the median of each figure. The first round fills the caches, and does not count.
std::vector<Measured> inTurns(const std::vector<Command>& commands, std::size_t rounds) {
    std::vector<std::vector<Measured>> all(commands.size());
    for (std::size_t round = 0; round <= rounds; ++round) {
        for (std::size_t index = 0; index < commands.size(); ++index) {
            all[index].push_back(runOnce(commands[index]));
        }
    }
    std::vector<Measured> medians(commands.size());
    for (std::size_t index = 0; index < commands.size(); ++index) {
        for (const auto figure : {&Measured::commandSeconds, &Measured::wallSeconds,
                                  &Measured::cpuSeconds, &Measured::megabytes}) {
            std::ranges::sort(all[index].begin() + 1, all[index].end(), {}, figure);
            medians[index].*figure = all[index][(rounds + 1) / 2].*figure;
        }
    }
    return medians;
}

QString testData(const QString& name) {
    return QCoreApplication::applicationDirPath() + "/test-data/" + name;
}

Command check(const QString& name, const QStringList& arguments, int cores = 0) {
    return {QCoreApplication::applicationDirPath() + "/strideview",
            QStringList{"check", testData(name), "--"} + arguments, cores};
}

class Benchmark {
public:
    /// Returns whether every target was met.
    bool run() {
        building();
        thrust();
        product();
        addition();
        largeRuns();
        jaggedRows();
        return !m_missed;
    }

private:
    void print(const char* figure, double value, const char* unit,
               std::optional<double> target = {}) {
        const bool met = !target || value <= *target;
        m_missed = m_missed || !met;
        fmt::print("{:<62}{:>9.2f} {:<4}{}{}\n", figure, value, unit,
                   target ? fmt::format("at most {}", *target) : "", met ? "" : "  MISSED");
        std::fflush(stdout);
    }

    /// Builds the plain loops of this name with ThreadSanitizer.
    Command sanitized(const QString& name, const QString& argument) {
        const QString program = m_folder.filePath(name);
        runOnce({"g++",
                 {"-std=c++20", "-O2", "-fsanitize=thread", testData("benchmark/" + name + ".cpp"),
                  "-o", program}});
        return {program, {argument}};
    }

    void building() {
        // The slowest kind to build: 60 lines with templates, <iostream> and <vector>.
        std::vector<Command> commands{check("programs/student.cu", {})};
        commands[0].expectedStatus = 1;
        const QString nvcc = QStandardPaths::findExecutable("nvcc");
        if (!nvcc.isEmpty()) {
            commands.push_back(
                {nvcc, {testData("programs/student.cu"), "-o", m_folder.filePath("student")}});
        }
        const std::vector<Measured> runs = inTurns(commands, 7);
        print("Source to findings, 60 lines", runs[0].commandSeconds, "s", 0.5);
        if (nvcc.isEmpty()) {
            fmt::print("  Skipped without nvcc: the same against nvcc's build\n");
        } else {
            print("  against nvcc's build alone", runs[0].commandSeconds / runs[1].commandSeconds,
                  "x", 0.15);
        }
    }

    void thrust() {
        const QString name = "benchmark/thrust.cu";
        std::vector<Command> commands{check(name, {})};
        const QString nvcc = QStandardPaths::findExecutable("nvcc");
        if (!nvcc.isEmpty()) {
            commands.push_back({nvcc, {testData(name), "-o", m_folder.filePath("thrust")}});
        }
        const std::vector<Measured> runs = inTurns(commands, 3);
        print("Source to findings, a small Thrust program", runs[0].commandSeconds, "s");
        if (nvcc.isEmpty()) {
            fmt::print("  Skipped without nvcc: the same against nvcc's build\n");
        } else {
            print("  against nvcc's build alone", runs[0].commandSeconds / runs[1].commandSeconds,
                  "x", 1.0);
        }
    }

    void product() {
        constexpr double accesses = 512.0 * 512 * (512.0 / 16 * 36 + 1);
        const std::vector<Measured> runs =
            inTurns({check("benchmark/product.cu", {"512"}, 1),
                     check("benchmark/product.cu", {"512"}, 2), sanitized("product_loops", "512")},
                    5);
        print("Tiled product of 512 x 512, CPU time on one core", runs[0].cpuSeconds, "s");
        print("  accesses a second", accesses / runs[0].cpuSeconds / 1e6, "M");
        print("  against ThreadSanitizer", runs[0].cpuSeconds / runs[2].cpuSeconds, "x", 0.6);
        if (const cpu_set_t cores = allowedCores(); CPU_COUNT(&cores) < 2) {
            fmt::print("  Skipped on one core: the same on two\n");
            return;
        }
        print("  the same on two cores", runs[1].cpuSeconds / runs[2].cpuSeconds, "x", 0.6);
        print("  wall time on two cores against one", runs[1].wallSeconds / runs[0].wallSeconds,
              "x", 0.6);
    }

    void addition() {
        const std::vector<Measured> runs = inTurns(
            {check("benchmark/addition.cu", {"4194304"}), sanitized("addition_loops", "4194304")},
            5);
        print("Vector addition of 4 Mi floats, CPU time", runs[0].cpuSeconds, "s");
        print("  against ThreadSanitizer", runs[0].cpuSeconds / runs[1].cpuSeconds, "x", 1.0);

        const std::vector<Measured> sizes = inTurns({check("benchmark/addition.cu", {"16777216"}),
                                                     check("benchmark/addition.cu", {"1677722"})},
                                                    3);
        print("Vector addition of 16 Mi floats, whole command", sizes[0].commandSeconds, "s", 20);
        print("  peak memory", sizes[0].megabytes, "MB", 4295);
        printGrowth(sizes);
    }

    void largeRuns() {
        for (const auto& [figure, command] :
             {std::pair("Tiled product of 1024 x 1024 with a CPU reference, wall time",
                        check("benchmark/product.cu", {"1024", "reference"})),
              std::pair("Reduction of 1 Mi floats, launched 100 times, wall time",
                        check("benchmark/reduction.cu", {"100"}))}) {
            try {
                print(figure, runOnce(command).wallSeconds, "s", 20);
            } catch (const std::runtime_error& error) {
                m_missed = true;
                fmt::print("{}  MISSED\n{}", figure, error.what());
            }
        }
    }

    void jaggedRows() {
        const std::vector<Measured> sizes = inTurns(
            {check("benchmark/jagged.cu", {"30000"}), check("benchmark/jagged.cu", {"3000"})}, 3);
        print("30,000 jagged rows, whole command", sizes[0].commandSeconds, "s", 20);
        printGrowth(sizes);
    }

    void printGrowth(const std::vector<Measured>& sizes) {
        print("  time against a tenth of the size",
              sizes[0].commandSeconds / sizes[1].commandSeconds, "x", 12);
        print("  memory against a tenth of the size", sizes[0].megabytes / sizes[1].megabytes, "x",
              12);
    }

    QTemporaryDir m_folder;
    bool m_missed = false;
};

} // namespace

int main(int count, char** arguments) {
    const QCoreApplication application(count, arguments);
    try {
        return Benchmark().run() ? 0 : 1;
    } catch (const std::exception& error) {
        fmt::print(stderr, "{}", error.what());
        return 2;
    }
}
