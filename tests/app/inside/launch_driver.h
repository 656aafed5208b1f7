#pragma once

#include "app/arrays/page_painter.h"
#include "app/arrays/page_wording.h"
#include "app/inside/array_canvas.h"
#include "app/inside/arrays_view.h"
#include "app/steps/steps_view.h"
#include "tests/app/program/program_driver.h"

#include <QTest>
#include <QToolButton>
#include <QTreeWidget>

namespace strideview::test {

/// A product of an 8 × 10 and a 10 × 12 matrix in tiles of 4, whose loop leaves the last tile out.
inline constexpr auto oneTileShort =
    R"(__global__ void matmul(const float* A, const float* B, float* C, int K, int N) {
    __shared__ float As[4][4], Bs[4][4];
    int tx = threadIdx.x, ty = threadIdx.y;
    int row = blockIdx.y * 4 + ty, col = blockIdx.x * 4 + tx;
    float sum = 0;
    for (int ph = 0; ph < K / 4; ++ph) {
        As[ty][tx] = A[row * K + ph * 4 + tx];
        Bs[ty][tx] = B[(ph * 4 + ty) * N + col];
        __syncthreads();
        for (int k = 0; k < 4; ++k) sum += As[ty][k] * Bs[k][tx];
        __syncthreads();
    }
    C[row * N + col] = sum;
}
int main() {
    float A[8][10], B[10][12], C[8][12], ref[8][12] = {}, *dA, *dB, *dC;
    for (int i = 0; i < 80; i++) A[i / 10][i % 10] = i % 7;
    for (int i = 0; i < 120; i++) B[i / 12][i % 12] = i % 5;
    cudaMalloc(&dA, sizeof A); cudaMalloc(&dB, sizeof B); cudaMalloc(&dC, sizeof C);
    cudaMemcpy(dA, A, sizeof A, cudaMemcpyHostToDevice);
    cudaMemcpy(dB, B, sizeof B, cudaMemcpyHostToDevice);
    matmul<<<dim3(3, 2), dim3(4, 4)>>>(dA, dB, dC, 10, 12);
    cudaMemcpy(C, dC, sizeof C, cudaMemcpyDeviceToHost);
    for (int i = 0; i < 8; i++)
        for (int j = 0; j < 12; j++)
            for (int k = 0; k < 10; k++) ref[i][j] += A[i][k] * B[k][j];
    cudaFree(dA); cudaFree(dB); cudaFree(dC);
}
)";

/// The window, with the moves of someone who looks into a launch.
class LaunchDriver : public ProgramDriver {
public:
    LaunchDriver() : ProgramDriver({.device = DeviceChoice::Simulated}) {}

    void runSource(const std::string& source) {
        open(scratch.write("program.cu", source));
        run();
    }

    ArraysView& arrays() { return window().steps().arrays(); }

    /// Waits until large arrays have been read.
    const ArrayPage& page() {
        for (int round = 0; round < 2; ++round) { // the overview, and then the detail
            arrays().canvas().repaint();
            settle();
        }
        return arrays().canvas().page();
    }

    QStringList titles() {
        QStringList all;
        for (const Pane& shown : page().panes) {
            all << shown.title;
        }
        return all;
    }

    /// Takes any text that Go to takes.
    PaneCell cell(const QString& name) {
        return cellNamed(name, arrays().state(), *arrays().canvas().contents());
    }
    const Pane& pane(const QString& name) { return *page().pane(cell(name).pane); }

    CellSample sample(const QString& name) {
        const Pane& home = pane(name);
        return home.exactRaster()->at(home.sheet.pointOf(cell(name).cell).value());
    }

    void clickCell(const QString& name) {
        QTest::mouseClick(&arrays().canvas(), Qt::LeftButton, {},
                          page().rectOf(cell(name)).value().center().toPoint());
        settle();
    }

    void goTo(const QString& name) {
        press(Qt::Key_G);
        typeText(name + '\n');
        settle();
    }

    std::vector<SheetRect> marked(const QString& name, MarkRole role) {
        const std::vector<PaneMarks>& marks = pane(name).marks;
        const auto found = std::ranges::find(marks, role, &PaneMarks::role);
        return found == marks.end() ? std::vector<SheetRect>() : found->rects;
    }

    /// The first row of the Why that has this text in either column.
    QTreeWidgetItem* row(const QString& text) {
        for (QTreeWidgetItemIterator item(find<QTreeWidget>("whyTree")); *item != nullptr; ++item) {
            if (((*item)->text(0) + (*item)->text(1)).contains(text)) {
                return *item;
            }
        }
        qFatal("the tree has no row with %s", qPrintable(text));
    }

    void pickRow(const QString& text) {
        auto* tree = find<QTreeWidget>("whyTree");
        tree->scrollToItem(row(text));
        QTest::mouseClick(tree->viewport(), Qt::LeftButton, {},
                          tree->visualItemRect(row(text)).center());
        settle();
    }

    void openRow(const QString& text) {
        row(text)->setExpanded(true);
        settle();
    }

    int currentLine() { return editor().marks().current.first; }

    QStringList valuesBeside(int line) {
        QStringList texts;
        for (ValueChips chips = editor().marks().values.value();
             const ValueChip& chip : chips[line]) {
            texts << chip.text;
        }
        return texts;
    }

    Scratch scratch;
};

} // namespace strideview::test
