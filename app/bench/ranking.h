#pragma once

#include "app/bench/bench_result.h"

namespace strideview {

/// Ranks from the fastest down. Each holds its fastest candidate, and then those that areTied()
/// with that one. Candidates without a time for the phase are left out.
using Ranking = std::vector<std::vector<Candidate>>;

Ranking rankingOf(const SizeResult& size, Phase phase);

/// The ceiling's median over the candidate's: 1 is as fast as the ceiling.
std::optional<double> shareOfCeiling(const SizeResult& size, const CandidateResult& result,
                                     Phase phase);

// Plain sentences, from the measurements alone. Each is empty where there is nothing to say.

/// "flat and pitched tie at 0.263 ms; jagged takes 1.21 times as long."
std::string verdictOn(const SizeResult& size, Phase phase);
/// "The best reaches 0.68 of the rate of a device-to-device copy, which takes 0.181 ms."
std::string verdictOnCeiling(const SizeResult& size, Phase phase);
/// Pinned against pageable, for the upload or the download, in the fastest pinned candidate. The
/// simulated device has none, as it has no such difference.
std::string verdictOnPinning(const SizeResult& size, Phase pinned, const DeviceInfo& device);
/// Says which candidates waste the most bytes, and which the least.
std::string verdictOnBytes(const SizeResult& size);
/// The main ones, each after its topic: "Round trip: flat and pitched tie at 66.1 ms; ...".
std::vector<std::string> verdictsOn(const SizeResult& size, const DeviceInfo& device);

/// What to say beside the simulated device's times; empty for a GPU.
std::string caveatOf(const DeviceInfo& device);

} // namespace strideview
