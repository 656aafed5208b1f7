#pragma once

#include "app/cli/options.h"

namespace strideview {

// Each prints its result on standard output, its notes on standard error, and throws an Error if
// the job cannot be done.

void listDevices(const Options& options);
void printInfo(const Options& options);
void runKernel(const Options& options);
void exportStep(const Options& options);

} // namespace strideview
