// Measures how quickly programs are built and checked, against the targets in docs/performance.md.
// Exit status 1: a target was missed.

#include <QCoreApplication>
#include <QElapsedTimer>
#include <QFile>
#include <QProcess>
#include <QTemporaryDir>
#include <algorithm>
#include <fmt/core.h>

namespace {

// Each program takes its size as its argument, and prints its accesses a second and its peak MB.

constexpr const char* vectorAddition = R"(#include <cstdio>
#include <vector>
#include <sys/resource.h>
__global__ void add(const float* a, const float* b, float* c, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) c[i] = a[i] + b[i];
}
int main(int, char** words) {
    const int n = atoi(words[1]);
    std::vector<float> a(n), b(n), c(n);
    for (int i = 0; i < n; ++i) { a[i] = i % 1000; b[i] = 1; }
    float *da, *db, *dc;
    for (float** d : {&da, &db, &dc}) cudaMalloc(d, n * sizeof(float));
    cudaMemcpy(da, a.data(), n * sizeof(float), cudaMemcpyHostToDevice);
    cudaMemcpy(db, b.data(), n * sizeof(float), cudaMemcpyHostToDevice);
    const clock_t start = clock();
    add<<<(n + 255) / 256, 256>>>(da, db, dc, n);
    const double seconds = double(clock() - start) / CLOCKS_PER_SEC;
    cudaMemcpy(c.data(), dc, n * sizeof(float), cudaMemcpyDeviceToHost);
    for (int i = 0; i < n; ++i) if (c[i] != i % 1000 + 1) abort();
    for (float* d : {da, db, dc}) cudaFree(d);
    rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    printf("%f %f", 3.0 * n / seconds, usage.ru_maxrss / 1e3);
})";

/// Shared tiles, and two barriers for every 36 accesses.
constexpr const char* tiledProduct = R"(#include <cstdio>
__global__ void product(const float* a, const float* b, float* c, int n) {
    __shared__ float left[16][16], right[16][16];
    const int x = threadIdx.x, y = threadIdx.y, row = blockIdx.y * 16 + y, column = blockIdx.x * 16 + x;
    float sum = 0;
    for (int tile = 0; tile < n; tile += 16) {
        left[y][x] = a[row * n + tile + x];
        right[y][x] = b[(tile + y) * n + column];
        __syncthreads();
        for (int k = 0; k < 16; ++k) sum += left[y][k] * right[k][x];
        __syncthreads();
    }
    c[row * n + column] = sum;
}
int main(int, char** words) {
    const int n = atoi(words[1]);
    float *a, *c;
    cudaMalloc(&a, n * n * sizeof(float));
    cudaMalloc(&c, n * n * sizeof(float));
    cudaMemset(a, 0, n * n * sizeof(float));
    const clock_t start = clock();
    product<<<dim3(n / 16, n / 16), dim3(16, 16)>>>(a, a, c, n);
    printf("%f 0", double(n) * n * (n / 16 * 36 + 1) * CLOCKS_PER_SEC / (clock() - start));
    cudaDeviceReset();
})";

/// A step for each allocation, copy and free of a row.
constexpr const char* jaggedRows = R"(#include <cstdio>
#include <sys/resource.h>
int main(int, char** words) {
    const int rows = atoi(words[1]);
    float** h = new float*[rows];
    float** d = new float*[rows];
    for (int r = 0; r < rows; ++r) h[r] = new float[8]();
    for (int r = 0; r < rows; ++r) {
        cudaMalloc(&d[r], 8 * sizeof(float));
        cudaMemcpy(d[r], h[r], 8 * sizeof(float), cudaMemcpyHostToDevice);
    }
    for (int r = 0; r < rows; ++r) cudaFree(d[r]);
    rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    printf("0 %f", usage.ru_maxrss / 1e3);
})";

struct Measured {
    double seconds = 0;
    double accessesPerSecond = 0;
    double megabytes = 0;
};

/// The median of several runs of the real command, after one that fills the caches.
Measured check(const QString& path, const QString& argument, int runs, int expectedStatus = 0) {
    std::vector<Measured> all;
    for (int run = 0; run <= runs; ++run) {
        QElapsedTimer clock;
        clock.start();
        QProcess process;
        process.start(QCoreApplication::applicationDirPath() + "/strideview",
                      {"check", path, "--", argument});
        process.waitForFinished(-1);
        if (process.exitCode() != expectedStatus) {
            throw std::runtime_error(process.readAllStandardError().toStdString());
        }
        const QByteArrayList printed = process.readAllStandardOutput().split(' ');
        all.push_back({static_cast<double>(clock.nsecsElapsed()) / 1e9, printed.value(0).toDouble(),
                       printed.value(1).toDouble()});
    }
    std::sort(all.begin() + 1, all.end(),
              [](const Measured& a, const Measured& b) { return a.seconds < b.seconds; });
    return all.at(static_cast<std::size_t>(runs + 1) / 2);
}

bool missed = false;

void print(const char* figure, double value, const char* unit, double target,
           bool atLeast = false) {
    const bool met = atLeast ? value >= target : value <= target;
    missed = missed || !met;
    fmt::print("{:<58}{:>9.2f} {:<4}{} {}{}\n", figure, value, unit,
               atLeast ? "at least" : "at most", target, met ? "" : "  MISSED");
}

void measure() {
    const QTemporaryDir folder;
    const auto saved = [&folder](const char* name, const char* text) {
        QFile file(folder.filePath(name));
        file.open(QIODevice::WriteOnly);
        file.write(text);
        return file.fileName();
    };
    // The slowest kind to build: 60 lines with templates, <iostream> and <vector>.
    const QString student =
        QCoreApplication::applicationDirPath() + "/test-data/programs/student.cu";
    print("Source to findings, 60 lines", check(student, "", 9, 1).seconds, "s", 0.5);

    const QString addition = saved("addition.cu", vectorAddition);
    const Measured tenth = check(addition, "1677722", 3);
    const Measured whole = check(addition, "16777216", 3);
    print("Checked accesses a second, vector addition", whole.accessesPerSecond / 1e6, "M", 20,
          true);
    print("Checked accesses a second, tiled product of 256 x 256",
          check(saved("product.cu", tiledProduct), "256", 3).accessesPerSecond / 1e6, "M", 20,
          true);
    print("Vector addition of 16 Mi floats, whole command", whole.seconds, "s", 20);
    print("Its peak memory", whole.megabytes, "MB", 4295);
    print("Its time against a tenth of the size", whole.seconds / tenth.seconds, "x", 12);
    print("Its memory against a tenth of the size", whole.megabytes / tenth.megabytes, "x", 12);

    const QString jagged = saved("jagged.cu", jaggedRows);
    const Measured few = check(jagged, "3000", 3);
    const Measured many = check(jagged, "30000", 3);
    print("30,000 jagged rows, whole command", many.seconds, "s", 20);
    print("Its time against a tenth of the rows", many.seconds / few.seconds, "x", 12);
    print("Its memory against a tenth of the rows", many.megabytes / few.megabytes, "x", 12);
}

} // namespace

int main(int count, char** arguments) {
    const QCoreApplication application(count, arguments);
    try {
        measure();
    } catch (const std::exception& error) {
        fmt::print(stderr, "{}", error.what());
        return 2;
    }
    return missed ? 1 : 0;
}
