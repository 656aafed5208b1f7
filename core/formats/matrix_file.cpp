#include "core/formats/matrix_file.h"

#include "core/formats/chosen_array.h"
#include "core/formats/foreign_formats.h"
#include "core/formats/hdf/hdf5_file.h"
#include "core/formats/image/images.h"
#include "core/formats/mat/mat_file.h"
#include "core/formats/npy.h"
#include "core/formats/npz.h"
#include "core/formats/raw.h"
#include "core/formats/safetensors.h"
#include "core/formats/text/text_file.h"
#include "core/formats/text/text_table.h"

#include <QDir>
#include <algorithm>

namespace strideview {
namespace {

bool isNamed(const QFile& file, const QString& patterns) {
    return QDir::match(patterns, QFileInfo(file).fileName());
}

/// Text with these names is still read as text.
bool seemsRaw(QFile& file) {
    const QByteArray head = file.peek(4096);
    const auto isBinary = [](unsigned char c) { return c < '\t' || (c > '\r' && c < ' '); };
    return isNamed(file, "*.raw *.bin *.dump *.dat") && std::ranges::any_of(head, isBinary);
}

LoadedMatrix readTextOrAsk(QFile& file, const ReadOptions& options, const Progress& progress) {
    refuseForeignName(file);
    const bool maybeRaw = seemsRaw(file); // UTF-16 looks the same
    try {
        return readText(file, options, progress);
    } catch (const Error&) {
        if (!maybeRaw || !options.variable.empty()) {
            throw;
        }
        throw RawFormatNeeded("this seems to be a raw dump: give its layout with --raw TYPE and "
                              "--width N, and --height, --pitch and --offset as needed");
    }
}

LoadedMatrix readByFormat(QFile& file, const ReadOptions& options, const Progress& progress) {
    const bool zipped = file.peek(4) == "PK\3\4";
    if (startsAsNpy(file) || (isNamed(file, "*.npy") && !zipped)) {
        return readNpy(file, options, progress);
    }
    if (zipped || isNamed(file, "*.npz")) {
        return readNpz(file, options, progress);
    }
    if (isImage(file)) {
        return readImage(file, options, progress);
    }
    if (isMatFile(file)) { // before HDF5, which version 7.3 is too
        return readMatFile(file, options, progress);
    }
    if (startsAsSafetensors(file) || isNamed(file, "*.safetensors")) {
        return readSafetensors(file, options, progress);
    }
    if (isHdf5File(file)) {
        return readHdf5File(file, options, progress);
    }
    return readTextOrAsk(file, options, progress);
}

LoadedMatrix readOpenFile(QFile& file, const ReadOptions& options, const Progress& progress) {
    if (options.raw) {
        requireNoChoice(options.variable);
        return readRaw(file, *options.raw, options.sliceAxis.value_or(0), progress);
    }
    refuseGitPointer(file);
    try {
        return readByFormat(file, options, progress);
    } catch (const ArrayChoiceNeeded&) {
        throw;
    } catch (const Error&) {
        refuseForeignContents(file);
        throw;
    }
}

LoadedMatrix readPath(const QString& path, const ReadOptions& options, const Progress& progress) {
    const QFileInfo info(path);
    if (info.isDir() && !options.raw) {
        return readImageFolder(path, options, progress);
    }
    if (info.exists() && !info.isFile()) {
        throw Error(info.isDir() ? "this is a folder, not a file" : "this is not a plain file");
    }
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) {
        throw Error(file.errorString().toStdString());
    }
    if (file.size() == 0) {
        throw Error("the file is empty");
    }
    return readOpenFile(file, options, progress);
}

void addNotes(LoadedMatrix& loaded, const ReadOptions& options) {
    const MatrixOrigin& origin = loaded.origin;
    if (options.variable.empty() && origin.arrays.size() > 1) {
        loaded.notes.push_back(noteOnOthers(origin.arrays, origin.chosen));
    }
    if (options.sliceAxis && loaded.matrix.shape().rank < 3) {
        loaded.notes.emplace_back("the slice axis is ignored: the array has fewer than three axes");
    }
}

} // namespace

Shape LoadedMatrix::storedShape() const {
    std::vector<std::size_t> axes = matrix.shape().axes();
    if (origin.sliceAxis > 0) {
        std::rotate(axes.begin(), axes.begin() + 1,
                    axes.begin() + static_cast<std::ptrdiff_t>(origin.sliceAxis) + 1);
    }
    return Shape::fromAxes(axes);
}

LoadedMatrix readMatrixFile(const QString& path, const Progress& progress,
                            const ReadOptions& options) {
    const auto named = [&](const Error& error) { return path.toStdString() + ": " + error.what(); };
    try {
        LoadedMatrix loaded = readPath(path, options, progress);
        if (!options.index.empty() && loaded.origin.part.axes.empty()) {
            throw Error(
                "--index is for the dense arrays of NumPy, MATLAB, HDF5 and safetensors files");
        }
        addNotes(loaded, options);
        return loaded;
    } catch (const ArrayChoiceNeeded& question) {
        throw ArrayChoiceNeeded(named(question), question.arrays);
    } catch (const RawFormatNeeded& question) {
        throw RawFormatNeeded(named(question));
    } catch (const RaggedRows& question) {
        throw RaggedRows(named(question));
    } catch (const Error& error) {
        throw Error(named(error));
    }
}

} // namespace strideview
