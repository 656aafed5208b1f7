#pragma once

#include "core/formats/matrix_file.h"
#include "tests/support/files.h"
#include "tests/support/matrices.h"

#include <gmock/gmock.h>

namespace strideview::test {

using testing::HasSubstr;

/// A file that data/make.py wrote.
inline std::string fixture(const std::string& name) {
    return sampleFile("formats/" + name);
}

inline LoadedMatrix load(const std::string& path, const ReadOptions& options = {},
                         const Progress& progress = {}) {
    return readMatrixFile(QString::fromStdString(path), progress, options);
}

inline std::string refusalOfFile(const std::string& path, const ReadOptions& options = {}) {
    return refusal([&] { load(path, options); });
}

/// The element at these three indices of the file's own axes.
inline Number storedAt(const LoadedMatrix& loaded, CellIndex at) {
    const std::array<CellIndex, 3> moved{
        at, {at.row, at.slice, at.column}, {at.column, at.slice, at.row}};
    return numberAt(loaded.matrix,
                    loaded.matrix.shape().elementAt(moved.at(loaded.origin.sliceAxis)));
}

inline std::string npyBytes(const std::string& descriptor, const std::string& shape,
                            std::span<const std::byte> elements = {}, bool fortran = false) {
    const std::string text = "{'descr': '" + descriptor +
                             "', 'fortran_order': " + (fortran ? "True" : "False") +
                             ", 'shape': (" + shape + ")}\n";
    return std::string("\x93NUMPY\x01\x00", 8) + static_cast<char>(text.size()) + '\0' + text +
           std::string(reinterpret_cast<const char*>(elements.data()), elements.size());
}

} // namespace strideview::test
