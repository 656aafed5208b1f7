#include "app/bench/bench_result.h"

namespace strideview {
namespace {

struct PhaseWords {
    std::string_view name;
    std::string_view title;
    std::string_view summary;
};

const PhaseWords& wordsFor(Phase phase) {
    static constexpr std::array<PhaseWords, allPhases.size()> words{{
        {"allocation", "Allocation",
         "Allocating one matrix, filling and uploading its table if it has one, and freeing it."},
        {"upload_pageable", "Upload, pageable",
         "From one allocation of ordinary host memory, until the device has it all."},
        {"upload_pinned", "Upload, pinned",
         "From one allocation of cudaMallocHost memory, until the device has it all."},
        {"kernel", "Kernel", "One run or sweep of the plain kernel, without a residual."},
        {"kernel_tuned", "Tuned kernel", "The same work, by the kernel's tuned form."},
        {"download_pageable", "Download, pageable",
         "The result, to one allocation of ordinary host memory."},
        {"download_pinned", "Download, pinned",
         "The result, to one allocation of cudaMallocHost memory."},
        {"total", "Round trip",
         "The sum of allocation, both pageable copies and the kernel, tuned where it can be."},
    }};
    return words.at(static_cast<std::size_t>(phase));
}

} // namespace

std::string_view nameOf(Candidate candidate) {
    return candidate.layout ? nameOf(*candidate.layout) : "texture-per-image";
}

std::string_view summaryOf(Candidate candidate) {
    return candidate.layout
               ? summaryOf(*candidate.layout)
               : "A 2-D CUDA array, a texture object and a launch for each image, in a loop";
}

std::string_view nameOf(Phase phase) {
    return wordsFor(phase).name;
}

std::string_view titleOf(Phase phase) {
    return wordsFor(phase).title;
}

std::string_view summaryOf(Phase phase) {
    return wordsFor(phase).summary;
}

std::optional<Timing> Ceilings::of(Phase phase) const {
    switch (phase) {
    case Phase::UploadPageable:
    case Phase::UploadPinned:
        return pinnedUpload;
    case Phase::PlainKernel:
    case Phase::TunedKernel:
        return deviceCopy;
    case Phase::DownloadPageable:
    case Phase::DownloadPinned:
        return pinnedDownload;
    case Phase::Allocation:
    case Phase::Total:
        break;
    }
    return std::nullopt;
}

} // namespace strideview
