#pragma once

#include "core/fix/evidence.h"
#include "core/fix/fix.h"

#include <fmt/core.h>

// Each rule looks at one finding, and proposes the fixes that it can work out. A rule may propose
// what turns out not to compile or not to help, since a trial follows. It must not propose what
// would only hide the mistake, because no trial can tell that from a cure.

namespace strideview {

/// The candidates for one finding.
class Fixes {
public:
    explicit Fixes(const std::string& source) : m_source(source) {}

    /// It passes over edits that change nothing, overlap, or give the same text as earlier ones.
    void add(std::string title, Edits edits);
    [[nodiscard]] const std::vector<Fix>& all() const { return m_fixes; }

private:
    const std::string& m_source;
    std::vector<Fix> m_fixes;
    std::set<std::string> m_texts;
};

// Calls that allocate and copy.
void mendAllocationArguments(const Evidence& evidence, Fixes& fixes);
void mendAddressesInCopy(const Evidence& evidence, Fixes& fixes);
void mendDirection(const Evidence& evidence, Fixes& fixes);
void mendCopySize(const Evidence& evidence, Fixes& fixes);
void mendPitchesInCopy(const Evidence& evidence, Fixes& fixes);
void mendTableCopy(const Evidence& evidence, Fixes& fixes);
/// For a copy that takes a table on the device for its rows.
void copyDeviceRowsOneByOne(const Evidence& evidence, const CopySite& copy, bool upload,
                            Fixes& fixes);

// Pointers that are followed on the wrong side.
void mendHostAccess(const Evidence& evidence, Fixes& fixes);
void mendKernelArgument(const Evidence& evidence, Fixes& fixes);

// Kernels and their launches.
void mendPitchInKernel(const Evidence& evidence, Fixes& fixes);
void mendBounds(const Evidence& evidence, Fixes& fixes);
void mendRefusedLaunch(const Evidence& evidence, Fixes& fixes);
void mendShortLaunch(const Evidence& evidence, Fixes& fixes);
void mendUnwritten(const Evidence& evidence, Fixes& fixes);
/// Keeps the threads of a launch within an array that its kernel indexes. It gives no edits unless
/// the program has names for the array's extents.
Edits guardFor(const Evidence& evidence, Syntax launch, const Block* array);
/// How many threads a block of the launch has, as code.
std::string blockThreadsText(const Evidence& evidence, Syntax launch);

// Order.
void mendRace(const Evidence& evidence, Fixes& fixes);
void mendDivergentBarrier(const Evidence& evidence, Fixes& fixes);
void mendMissingWait(const Evidence& evidence, Fixes& fixes);
bool isBarrier(Syntax node);

// Lifetimes.
void mendEarlyFree(const Evidence& evidence, Fixes& fixes);
void mendBadFree(const Evidence& evidence, Fixes& fixes);
void mendLeak(const Evidence& evidence, Fixes& fixes);

} // namespace strideview
