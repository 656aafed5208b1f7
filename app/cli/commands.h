#pragma once

#include "app/cli/options.h"

#include <QString>

namespace strideview {

// Each prints its result on standard output, its notes on standard error, and throws an Error if
// the job cannot be done.

void listDevices(const Options& options);
void printInfo(const Options& options);
void runKernel(const Options& options);
void exportStep(const Options& options);
void benchLayouts(const Options& options);
void explainCell(const Options& options);
// These return the exit status.
int checkProgram(const Options& options);
int fixProgram(const Options& options);
int listLessons(const Options& options);
int runOwnKernel(const Options& options);
int raceOwnKernels(const Options& options);
int diffMatrices(const Options& options);

QString pathOf(const std::string& argument);
/// The suffix says what a file is, and keeps a slip of the hand from replacing the input.
QString outputPath(const std::string& argument, const char* flag, const char* suffix);
bool wantsCsv(const Options& options);
/// The path of --output, which ends in .csv or in `otherSuffix`. Only a .npy may replace the input.
QString csvOrOtherOutput(const Options& options, const char* otherSuffix);

} // namespace strideview
