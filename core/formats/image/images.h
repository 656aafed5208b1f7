#pragma once

#include "core/formats/matrix_file.h"

#include <QStringList>

class QFile;

namespace strideview {

class ImageFile;

/// "*.png", and so on.
QStringList imagePatterns();

/// By its first bytes, or else by its name.
bool isImage(QFile& file);

/// PNG, JPEG, PGM, PPM or TIFF.
LoadedMatrix readImage(QFile& file, const ReadOptions& options, const Progress& progress = {});

/// One grey page is rows × columns, one colour page rows × columns × channels, and several pages
/// are a stack. Pages that differ in form are arrays to choose from.
LoadedMatrix readPages(ImageFile& image, std::size_t fileBytes, const ReadOptions& options,
                       const Progress& progress = {});

/// A folder's images as one stack, in natural order: 2.png comes before 10.png.
LoadedMatrix readImageFolder(const QString& path, const ReadOptions& options,
                             const Progress& progress = {});

} // namespace strideview
