#pragma once

#include "core/formats/text/text_table.h"

#include <QBuffer>

namespace strideview::test {

/// Text as the clipboard hands it over.
class TextFile : public QBuffer {
public:
    explicit TextFile(const std::string& text) {
        setData(QByteArray::fromStdString(text));
        open(ReadOnly);
    }
};

inline LoadedMatrix tableFrom(const std::string& text, bool ragged = false) {
    TextFile file(text);
    return readTextTable(file, {}, ragged);
}

/// Of a float64 matrix, or the real and imaginary parts of a complex128 one in turn.
inline std::vector<double> partsOf(const Matrix& matrix) {
    return {matrix.elements<double>().begin(), matrix.elements<double>().end()};
}

inline std::vector<std::size_t> rowLengthsOf(const Matrix& matrix) {
    std::vector<std::size_t> lengths(matrix.shape().totalRows());
    for (std::size_t row = 0; row < lengths.size(); ++row) {
        lengths[row] = matrix.rowLength(row);
    }
    return lengths;
}

} // namespace strideview::test
