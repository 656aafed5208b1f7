// Reports, as the program starts, what the compiler pass has found that nvcc would refuse.

#include "core/runtime/check/nvcc_reports.h"
#include "core/runtime/simulator/machine.h"

#include <fmt/core.h>

extern "C" void __sv_add_refusal(const strideview::runtime::NvccRefusal* refusal) {
    using namespace strideview::runtime;
    Session& current = Session::current();
    Sources& sources = current.sources;
    const Place place = sources.placeOf(refusal->file, static_cast<std::uint32_t>(refusal->line));
    Place declared;
    if (refusal->reason == RefusalReason::HostConstexprArray) {
        declared = hostDeclarationOf(refusal->subject, sources.files());
    } else if (refusal->declaringFile != nullptr) {
        declared = sources.placeOf(refusal->declaringFile,
                                   static_cast<std::uint32_t>(refusal->declaringLine));
    }
    if (current.setup.replay.task != strideview::channel::ReplayTask::None ||
        place.file == nullptr ||
        !sourceBearsOut(*refusal, sources.lineAt(place), sources.lineAt(declared))) {
        return;
    }
    if (refusal->reason == RefusalReason::RemovedName) {
        noteOnce(fmt::format("CUDA 13 no longer has {}, so only an older nvcc builds this program",
                             refusal->subject));
        return;
    }
    // Both sides, and each instance of a template, may list the same line.
    static auto& reported = *new std::set<Place>;
    if (reported.insert(place).second) {
        Report report = nvccRefuses(*refusal);
        report.place = place;
        report.related = {declared};
        current.findings.add(report);
    }
}
