#pragma once

#include "core/device/gpu.h"
#include "core/formats/matrix_file.h"
#include "core/formats/npy.h"
#include "core/formats/output_file.h"
#include "core/matrix/convert.h"
#include "tests/support/command_run.h"
#include "tests/support/matrices.h"

#include <QImage>

namespace strideview::test {

/// Gives a cell's value from its slice, row and column.
using CellFormula = std::function<double(int, int, int)>;

inline Matrix floatsOf(const Shape& shape, const CellFormula& formula) {
    Matrix matrix(shape, ElementType::Float32);
    for (std::size_t element = 0; float& value : matrix.elements<float>()) {
        const CellIndex cell = shape.cellAt(element++);
        value = static_cast<float>(formula(static_cast<int>(cell.slice), static_cast<int>(cell.row),
                                           static_cast<int>(cell.column)));
    }
    return matrix;
}

/// Small whole numbers without a simple pattern. Their sums and products are exact in a float.
inline double sampleCell(int slice, int row, int column) {
    return (slice * 31 + row * row * 7 + column * 13 + row * column) % 23;
}

/// The mean of each cell and its eight neighbours, with the nearest cell standing in at the edges.
inline Matrix blurOf(const Shape& shape, const CellFormula& input) {
    const auto within = [](int index, std::size_t extent) {
        return std::clamp(index, 0, static_cast<int>(extent) - 1);
    };
    return floatsOf(shape, [&](int slice, int row, int column) {
        double sum = 0;
        for (int place = 0; place < 9; ++place) {
            sum += input(slice, within(row + place / 3 - 1, shape.rows),
                         within(column + place % 3 - 1, shape.columns));
        }
        return static_cast<float>(sum) / 9;
    });
}

/// A folder with the kernels of tests/programs/bare, and matrices for them.
class KernelFiles : public Scratch {
public:
    static inline const Shape plane = Shape::matrix(37, 50);
    static inline const Shape stack = Shape::stack(5, 19, 21);
    static inline const Shape photo = Shape::stack(3, 30, 44);

    static double photoCell(int channel, int row, int column) {
        return 11 * sampleCell(channel, row, column);
    }

    KernelFiles() {
        std::filesystem::copy(sampleFile("programs/bare/"), path(""));
        save("plane.npy", floatsOf(plane, sampleCell));
        save("stack.npy", floatsOf(stack, sampleCell));
        QImage image(static_cast<int>(photo.columns), static_cast<int>(photo.rows),
                     QImage::Format_RGB888);
        for (int row = 0; row < image.height(); ++row) {
            for (int place = 0; place < 3 * image.width(); ++place) {
                image.scanLine(row)[place] =
                    static_cast<uchar>(photoCell(place % 3, row, place / 3));
            }
        }
        image.save(file("photo.png"));
    }

    [[nodiscard]] QString file(const std::string& name) const {
        return QString::fromStdString(path(name));
    }

    void save(const std::string& name, const Matrix& matrix) const {
        OutputFile out(file(name));
        writeNpy(matrix, out);
        out.commit();
    }

    [[nodiscard]] Matrix load(const std::string& name) const {
        return readMatrixFile(file(name)).matrix;
    }

    [[nodiscard]] Answer strideview(const QString& arguments) const {
        return CommandRun(*this, arguments).finish();
    }
};

} // namespace strideview::test
