#pragma once

#include <QString>

namespace strideview {

/// A path under the folder that holds this executable's bin/: the build folder, /usr, or wherever
/// an installation has been moved to.
QString installedPath(const QString& relative);

/// The path of a file that is installed with Strideview for building and running programs. Throws
/// an Error if it is missing.
QString supportFile(const QString& name);

/// The path of nvcc, or an empty string if no CUDA toolkit is found.
QString findNvcc();

} // namespace strideview
