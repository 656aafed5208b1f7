#pragma once

#include "app/bench/timing.h"
#include "core/layout/layout.h"
#include "kernels/kernel.h"

// What a benchmark finds, as plain data.

namespace strideview {

/// One of the ways to hold a matrix on the device that a benchmark compares.
struct Candidate {
    /// This is empty for the candidate that has a 2-D texture and a launch for each image, which
    /// only `rotate` can use.
    std::optional<Layout> layout;

    bool operator==(const Candidate&) const = default;
};

inline constexpr Candidate texturePerImage{};
inline constexpr std::array allCandidates{
    Candidate{Layout::Flat},           Candidate{Layout::Pitched},
    Candidate{Layout::Jagged},         Candidate{Layout::JaggedSlab},
    Candidate{Layout::Stacked},        Candidate{Layout::StackedPitched},
    Candidate{Layout::StackedTexture}, texturePerImage};

/// The layout's name, or "texture-per-image".
std::string_view nameOf(Candidate candidate);
/// One line for a tooltip.
std::string_view summaryOf(Candidate candidate);

enum class Phase : std::uint8_t {
    Allocation,
    UploadPageable,
    UploadPinned,
    PlainKernel,
    /// This is measured only where hasTunedForm() is true.
    TunedKernel,
    DownloadPageable,
    DownloadPinned,
    /// Not timed, but added up: allocation, both pageable copies, and the tuned kernel where there
    /// is one, else the plain one.
    Total,
};

inline constexpr std::array allPhases{
    Phase::Allocation,  Phase::UploadPageable,   Phase::UploadPinned,   Phase::PlainKernel,
    Phase::TunedKernel, Phase::DownloadPageable, Phase::DownloadPinned, Phase::Total};

/// For keys and columns: "upload_pinned".
std::string_view nameOf(Phase phase);
/// For people: "Upload, pinned".
std::string_view titleOf(Phase phase);
/// One sentence on what the time includes.
std::string_view summaryOf(Phase phase);

/// CUDA calls, counted as they were made. Those that only wait or time are left out.
struct CallCounts {
    /// This counts the frees too.
    std::size_t allocation = 0;
    std::size_t upload = 0;
    std::size_t kernel = 0;
    std::size_t download = 0;

    [[nodiscard]] std::size_t total() const { return allocation + upload + kernel + download; }
};

/// The device memory that the input takes, in bytes.
struct Footprint {
    std::size_t data = 0;
    /// At the ends of pitched rows.
    std::size_t padding = 0;
    /// From the end of each allocation to the next multiple of deviceAlignment.
    std::size_t slack = 0;
    /// Pointers, texture objects and the lengths of ragged rows.
    std::size_t tables = 0;
    /// Zero unless rows are pitched.
    std::size_t pitch = 0;
    /// A GPU pads a CUDA array and does not tell by how much, so the true waste may be more.
    bool hiddenPadding = false;

    [[nodiscard]] std::size_t wasted() const { return padding + slack + tables; }
};

struct CandidateResult {
    Candidate candidate;
    /// Why it has no figures, in lower case and with no full stop; empty if it takes part.
    std::string skipped{};
    /// Indexed by Phase. A time is empty where a phase does not apply, or has not been measured
    /// yet.
    std::array<std::optional<Timing>, allPhases.size()> times{};
    CallCounts calls{};
    Footprint bytes{};

    [[nodiscard]] const std::optional<Timing>& time(Phase phase) const {
        return times.at(static_cast<std::size_t>(phase));
    }
    [[nodiscard]] std::optional<Timing>& time(Phase phase) {
        return times.at(static_cast<std::size_t>(phase));
    }
};

/// The best that the device does with as many bytes: one plain cudaMemcpy each.
struct Ceilings {
    std::optional<Timing> deviceCopy;
    std::optional<Timing> pinnedUpload;
    /// This copies as many bytes as the result has.
    std::optional<Timing> pinnedDownload;

    /// Returns the copy that a phase is compared with. Allocation and the total have none.
    [[nodiscard]] std::optional<Timing> of(Phase phase) const;
};

/// One kernel on one matrix, in each candidate.
struct SizeResult {
    /// The matrix's own name; empty for a generated one.
    std::string name;
    /// "5 × 3 float32", in the type that the kernel works in.
    std::string description;
    Shape shape;
    ElementType type = ElementType::Float32;
    bool ragged = false;
    Kernel kernel = Kernel::Relax;
    /// In degrees; for `rotate` alone.
    std::optional<double> angle{};
    Ceilings ceilings{};
    /// In the order of the request, the skipped ones too.
    std::vector<CandidateResult> candidates{};
};

struct BenchReport {
    /// On the simulated device every time is the CPU's: see caveatOf().
    DeviceInfo device;
    std::vector<SizeResult> sizes{};
    /// Such as a conversion that lost digits.
    std::vector<std::string> notes{};
};

} // namespace strideview
