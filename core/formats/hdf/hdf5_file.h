#pragma once

#include "core/formats/matrix_file.h"

class QFile;

namespace strideview {

/// By its signature, which may follow a block of the user's own.
bool isHdf5File(QFile& file);

/// One dataset of an HDF5 file, such as those of h5py, netCDF-4 and Keras.
LoadedMatrix readHdf5File(QFile& file, const ReadOptions& options, const Progress& progress = {});

} // namespace strideview
