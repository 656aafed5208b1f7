#include "app/jobs/load_job.h"

#include "app/jobs/stored_source.h"
#include "app/jobs/trace_jobs.h"
#include "core/base/error.h"
#include "core/matrix/convert.h"

namespace strideview {

LoadedMatrix loadMatrix(const QString& path, std::optional<ElementType> type,
                        const Progress& progress, const ReadOptions& options) {
    if (isTracePath(path)) {
        throw Error(path.toStdString() + ": this is a trace, and a matrix is needed");
    }
    if (isProgramPath(path) && !options.raw) {
        throw Error(
            path.toStdString() +
            ": this is a program, and a matrix is needed; 'strideview check' runs a program");
    }
    const double readShare = type ? 0.7 : 1;
    ReadOptions reading = options;
    reading.bfloat16 |= type == ElementType::BFloat16;
    LoadedMatrix loaded = readMatrixFile(path, progress.part(0, readShare), reading);
    if (type && *type != loaded.matrix.type()) {
        Conversion conversion = aboutFile(path.toStdString(), [&] {
            return convert(loaded.matrix, *type, progress.part(readShare, 1));
        });
        loaded.matrix = std::move(conversion.matrix);
        if (!conversion.loss.empty()) {
            loaded.notes.push_back(conversion.loss);
        }
    }
    return loaded;
}

} // namespace strideview
