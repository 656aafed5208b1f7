#include "app/jobs/trace_jobs.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/formats/output_file.h"
#include "core/program/nameless_file.h"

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
    NamelessFile file;
    const auto sink = [&file](std::span<const std::byte> bytes) { file.append(bytes); };
    Recording recording;
    recording.outcome = runMatrix(std::move(matrix), request, Backend::open(device),
                                  TraceTarget{title, sink}, progress.part(0, 0.85));
    recording.trace = std::make_shared<const Trace>(file.procPath(), progress.part(0.85, 1));
    return recording;
}

} // namespace strideview
