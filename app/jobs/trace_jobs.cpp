#include "app/jobs/trace_jobs.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/formats/output_file.h"

#include <QDir>
#include <QTemporaryFile>
#include <fmt/core.h>

namespace strideview {

std::shared_ptr<const Trace> openTrace(const QString& path, const Progress& progress) {
    return aboutFile(path.toStdString(), [&] {
        return std::make_shared<const Trace>(QFile::encodeName(path).toStdString(), progress);
    });
}

void saveTrace(const Trace& trace, const QString& path, const Progress& progress) {
    OutputFile output(path);
    const std::size_t size = trace.file().size();
    std::vector<std::byte> buffer(std::size_t{1} << 20);
    for (std::size_t done = 0; done < size; done += buffer.size()) {
        progress.report(done, size);
        const std::span part = std::span(buffer).first(std::min(buffer.size(), size - done));
        if (!trace.file().read(done, part)) {
            throw Error("the trace's own file has been shortened since it was opened");
        }
        output.write(part);
    }
    output.commit();
}

bool isTracePath(const QString& path) {
    return path.endsWith(".svt", Qt::CaseInsensitive);
}

std::vector<std::string> notesOn(const Trace& trace) {
    std::vector<std::string> notes = trace.header().notes;
    if (trace.cutShort()) {
        notes.push_back(
            fmt::format("the trace is cut off; it opens up to step {}, its last whole one",
                        grouped(trace.stepCount())));
    }
    return notes;
}

Recording recordMatrix(const std::string& title, std::shared_ptr<const Matrix> matrix,
                       const RunRequest& request, DeviceChoice device, const Progress& progress) {
    QTemporaryFile file;
    const auto require = [&file](bool succeeded) {
        if (!succeeded) {
            throw Error(fmt::format("the steps cannot be recorded in {}: {}",
                                    QDir::tempPath().toStdString(),
                                    file.errorString().toStdString()));
        }
    };
    require(file.open());
    const auto sink = [&](std::span<const std::byte> bytes) {
        require(file.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes)) >= 0);
    };
    Recording recording;
    recording.outcome = runMatrix(std::move(matrix), request, Backend::open(device),
                                  TraceTarget{title, sink}, progress.part(0, 0.85));
    require(file.flush());
    // Asking QTemporaryFile for a name would give the file one.
    recording.trace = std::make_shared<const Trace>(fmt::format("/proc/self/fd/{}", file.handle()),
                                                    progress.part(0.85, 1));
    return recording;
}

} // namespace strideview
