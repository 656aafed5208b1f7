#pragma once

#include "app/jobs/run_job.h"
#include "core/trace/trace.h"

#include <QString>

namespace strideview {

/// Errors name the file.
std::shared_ptr<const Trace> openTrace(const QString& path, const Progress& progress = {});

/// Replaces the file whole or not at all.
void saveTrace(const Trace& trace, const QString& path, const Progress& progress = {});

bool isTracePath(const QString& path);

/// What the user should know about a trace that has opened.
std::vector<std::string> notesOn(const Trace& trace);

struct Recording {
    std::shared_ptr<const Trace> trace;
    RunOutcome outcome;
};

/// Records into a temporary file that has no name, so it is gone with the trace or the process.
Recording recordMatrix(const std::string& title, std::shared_ptr<const Matrix> matrix,
                       const RunRequest& request, DeviceChoice device,
                       const Progress& progress = {});

} // namespace strideview
