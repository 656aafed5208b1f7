#pragma once

#include "core/base/error.h"
#include "core/formats/matrix_file.h"

class QIODevice;

namespace strideview {

/// The rows of a table differ in length, and reading it as a ragged list may work.
class RaggedRows : public Error {
public:
    using Error::Error;
};

/// CSV and its kin, as float64, or as complex128 if any cell is complex. With `ragged`, rows of
/// different lengths give a ragged list in place of RaggedRows. The file must be seekable.
LoadedMatrix readTextTable(QIODevice& file, const Progress& progress = {}, bool ragged = false);

} // namespace strideview
