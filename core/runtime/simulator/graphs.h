#pragma once

#include "core/runtime/recorder/device_backend.h"

// The capture of streams, as the other calls of the simulated runtime see it. Whoever calls these
// holds the session's lock.

namespace strideview::runtime {

bool isCapturing(cudaStream_t stream);
/// Adds work to the graph of a stream that is being captured.
cudaError_t captureWork(cudaStream_t stream, StreamWork work);

// These two return cudaSuccess if the call may go ahead. Otherwise they raise a finding, and the
// capture is invalid from then on.

/// For a call that waits, allocates or frees. It `waitsForCapture` if it waits for captured work.
cudaError_t refuseDuringCapture(std::string_view function, bool waitsForCapture = false);
/// For work that is to run now in this stream.
cudaError_t refuseBesideCapture(cudaStream_t stream);

// These return nothing if no capture is concerned, and the call must then do its usual work.
std::optional<cudaError_t> captureEventRecord(cudaEvent_t event, cudaStream_t stream);
std::optional<cudaError_t> captureEventWait(cudaEvent_t event, cudaStream_t stream);
std::optional<cudaError_t> refuseCapturedEvent(cudaEvent_t event);

} // namespace strideview::runtime
