#include "core/formats/matrix_file.h"

#include "core/base/text.h"
#include "core/formats/image/images.h"
#include "core/formats/mat/mat_file.h"
#include "core/formats/npy.h"
#include "core/formats/npz.h"
#include "core/formats/raw.h"
#include "core/formats/text/matrix_market.h"
#include "core/formats/text/text_table.h"

#include <QDir>
#include <algorithm>
#include <fmt/core.h>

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

LoadedMatrix readText(QFile& file, const ReadOptions& options, const Progress& progress) {
    if (startsAsMatrixMarket(file)) {
        return readMatrixMarket(file, progress);
    }
    const bool maybeRaw = seemsRaw(file); // UTF-16 looks the same
    try {
        return readTextTable(file, progress, options.ragged);
    } catch (const Error&) {
        if (!maybeRaw) {
            throw;
        }
        throw RawFormatNeeded("this seems to be a raw dump: give its layout with --raw TYPE and "
                              "--width N, and --height, --pitch and --offset as needed");
    }
}

LoadedMatrix readOpenFile(QFile& file, const ReadOptions& options, const Progress& progress) {
    const std::size_t sliceAxis = options.sliceAxis.value_or(0);
    if (options.raw) {
        requireNoChoice(options.variable);
        return readRaw(file, *options.raw, sliceAxis, progress);
    }
    const bool zipped = file.peek(4) == "PK\3\4";
    if (startsAsNpy(file) || (isNamed(file, "*.npy") && !zipped)) {
        requireNoChoice(options.variable);
        return readNpyArray(file, sliceAxis, progress);
    }
    if (zipped || isNamed(file, "*.npz")) {
        return readNpz(file, options, progress);
    }
    if (isImage(file)) {
        return readImage(file, options, progress);
    }
    if (isMatFile(file)) {
        return readMatFile(file, options, progress);
    }
    requireNoChoice(options.variable);
    return readText(file, options, progress);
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
        loaded.notes.push_back(fmt::format("only '{}' can be loaded, of the file's {}",
                                           printable(origin.arrays[origin.chosen].name),
                                           counted(origin.arrays.size(), "variable")));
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
