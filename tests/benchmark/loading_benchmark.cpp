// Measures how quickly matrix files load, and in how much memory, against the targets in
// docs/performance.md. Exit status 1: a target was missed.

#include "core/base/error.h"
#include "core/formats/matrix_file.h"
#include "core/formats/npy.h"
#include "core/formats/output_file.h"

#include <QCoreApplication>
#include <QElapsedTimer>
#include <QFile>
#include <QProcess>
#include <QRegularExpression>
#include <QTemporaryDir>
#include <algorithm>
#include <ctime>
#include <fmt/format.h>
#include <random>

namespace {

using namespace strideview;

/// Each load runs in a fresh process, which times the load alone and prints these, in this order.
struct Measured {
    double seconds = 0;
    double cpuSeconds = 0;
    double matrixBytes = 0;
    double peakBytes = 0;
    /// The longest time without a report of progress, which is how long cancelling can take.
    double silence = 0;
};

constexpr const char* loadtxt = R"(import sys, time, numpy
wall, cpu = time.perf_counter(), time.process_time()
matrix = numpy.loadtxt(sys.argv[1], {})
print(time.perf_counter() - wall, time.process_time() - cpu, matrix.nbytes))";

double peakBytes() {
    QFile status("/proc/self/status");
    status.open(QIODevice::ReadOnly);
    return QRegularExpression(R"(VmHWM:\s*(\d+))").match(status.readAll()).captured(1).toDouble() *
           1024;
}

/// "read" puts the file's bytes into fresh memory with one call, and "load" is the real thing.
void runChild(const QString& how, const QString& path) {
    QElapsedTimer clock;
    clock.start();
    const std::clock_t cpu = std::clock();
    qint64 lastReport = 0;
    qint64 silence = 0;
    const auto listen = [&](double /*fraction*/) {
        silence = std::max(silence, clock.elapsed() - lastReport);
        lastReport = clock.elapsed();
        return true;
    };
    const auto print = [&](std::size_t bytes) {
        listen(1);
        fmt::print("{} {} {} {} {}", static_cast<double>(clock.nsecsElapsed()) / 1e9,
                   static_cast<double>(std::clock() - cpu) / CLOCKS_PER_SEC, bytes, peakBytes(),
                   static_cast<double>(silence) / 1e3);
    };
    if (QFile file(path); how == "read" && file.open(QIODevice::ReadOnly | QIODevice::Unbuffered)) {
        const QByteArray bytes = file.read(file.size());
        print(static_cast<std::size_t>(bytes.size()));
    } else {
        const LoadedMatrix loaded = readMatrixFile(path, Progress(listen));
        print(loaded.matrix.bytes().size());
    }
}

Measured run(const QStringList& command) {
    QProcess process;
    process.start(command.front(), command.mid(1));
    if (!process.waitForFinished(-1) || process.exitCode() != 0) {
        throw Error(command.front().toStdString() +
                    " failed: " + process.readAllStandardError().toStdString());
    }
    const QByteArrayList printed = process.readAllStandardOutput().split(' ');
    const auto at = [&printed](int index) { return printed.value(index).toDouble(); };
    return {at(0), at(1), at(2), at(3), at(4)};
}

bool missed = false;

/// Runs the load and its rival in turn, and prints the quickest of three of each.
void compare(const char* name, const QString& path, const QStringList& rival, double target) {
    std::vector<Measured> ours;
    std::vector<Measured> theirs;
    for (int round = 0; round < 3; ++round) {
        ours.push_back(run({QCoreApplication::applicationFilePath(), "load", path}));
        theirs.push_back(run(rival));
    }
    const auto least = [](const std::vector<Measured>& all, double Measured::* figure) {
        return std::ranges::min(all, {}, figure).*figure;
    };
    const double bytes = ours.front().matrixBytes;
    if (std::abs(bytes - theirs.front().matrixBytes) > 128) { // the size of a .npy header
        throw Error(fmt::format("{}: the two loads gave matrices of different sizes", name));
    }
    const double seconds = least(ours, &Measured::seconds);
    const double ratio = seconds / least(theirs, &Measured::seconds);
    const double peak = std::ranges::max(ours, {}, &Measured::peakBytes).peakBytes;
    const double limit = 2 * bytes + 100e6;
    const bool met = ratio <= target && peak < limit;
    missed = missed || !met;
    fmt::print("{:<38}{:>8.0f}{:>8.2f}{:>7.2f}{:>7.2f}{:>7.1f}{:>9.0f}{:>7.0f}{:>12.0f}{}\n", name,
               static_cast<double>(QFile(path).size()) / 1e6, seconds, ratio,
               least(ours, &Measured::cpuSeconds) / least(theirs, &Measured::cpuSeconds), target,
               peak / 1e6, limit / 1e6, least(ours, &Measured::silence) * 1e3,
               met ? "" : "  MISSED");
    std::fflush(stdout);
}

struct Table {
    const char* name;
    std::size_t rows;
    std::size_t columns;
    /// fmt's, for values from 0 to 9.
    const char* format;
    char separator = ',';
    std::size_t labelBytes = 0;
};

void write(const Table& table, char decimalMark, const QString& path) {
    std::mt19937 generator(table.rows); // the same file in every run
    std::uniform_real_distribution<double> values(0, 9);
    const std::string label = '"' + std::string(table.labelBytes, 'x') + "\",";
    OutputFile file(path);
    std::string text;
    for (std::size_t cell = 1; cell <= table.rows * table.columns; ++cell) {
        text += table.labelBytes > 0 && cell % table.columns == 1 ? label : "";
        fmt::format_to(std::back_inserter(text), fmt::runtime(table.format), values(generator));
        text += cell % table.columns == 0 ? '\n' : table.separator;
        if (text.size() > std::size_t{1} << 20 || cell == table.rows * table.columns) {
            std::ranges::replace(text, '.', decimalMark);
            file.write(std::as_bytes(std::span(text)));
            text.clear();
        }
    }
    file.commit();
}

void measureNpy(const QString& path) {
    Matrix matrix(Shape::matrix(8194, 8194), ElementType::Float32);
    std::ranges::fill(matrix.elements<float>(), 1.5F);
    OutputFile file(path);
    writeNpy(matrix, file);
    file.commit();
    compare(".npy, 8194 x 8194 float32", path,
            {QCoreApplication::applicationFilePath(), "read", path}, 1.5);
}

void measure() {
    const QString python = qEnvironmentVariable("PYTHON", "python3");
    if (QProcess::execute(python, {"-c", "import numpy; print('NumPy', numpy.__version__)"}) != 0) {
        throw Error(
            "NumPy is needed: install python3-numpy, or set PYTHON to a Python that has it");
    }
    fmt::print("{:<38}{:>8}{:>8}{:>7}{:>7}{:>7}{:>9}{:>7}{:>12}\n", "", "file MB", "seconds",
               "ratio", "of CPU", "target", "peak MB", "limit", "silence ms");
    const QTemporaryDir folder;
    measureNpy(folder.filePath("matrix.npy"));
    for (const Table& table :
         {Table{"2000 x 2000, 19 digits, spaces", 2000, 2000, "{:.18e}", ' '},
          Table{"3000 x 3000, 6 digits", 3000, 3000, "{:.6g}"},
          Table{"The same with decimal commas", 3000, 3000, "{:.6g}", ';'},
          Table{"5000 x 5000, 1 digit", 5000, 5000, "{:.0f}"},
          Table{"2000 x 2000, aligned", 2000, 2000, "{:15.4f}", ' '},
          Table{"One column of 5 million", 5'000'000, 1, "{:.6g}"},
          Table{"One row of 5 million, 19 digits", 1, 5'000'000, "{:.18e}"},
          Table{"500,000 x 2 after long labels", 500'000, 2, "{:.6g}", ',', 400}}) {
        // NumPy cannot read decimal commas, so it gets the same table with points.
        const QString pointed = folder.filePath("points.csv");
        const QString path = table.separator == ';' ? folder.filePath("commas.csv") : pointed;
        write(table, '.', pointed);
        if (path != pointed) {
            write(table, ',', path);
        }
        std::string options = table.labelBytes > 0 ? "usecols=(1, 2), quotechar='\"', " : "";
        options += table.separator == ' ' ? "" : fmt::format("delimiter='{}'", table.separator);
        compare(table.name, path,
                {python, "-c", QString::fromStdString(fmt::format(loadtxt, options)), pointed}, 1);
    }
}

} // namespace

int main(int count, char** arguments) {
    const QCoreApplication application(count, arguments);
    try {
        if (count == 3) {
            runChild(arguments[1], arguments[2]);
        } else {
            measure();
        }
    } catch (const std::exception& error) {
        fmt::print(stderr, "{}\n", error.what());
        return 2;
    }
    return missed ? 1 : 0;
}
