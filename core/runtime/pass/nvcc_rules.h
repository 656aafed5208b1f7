#pragma once

#include "core/runtime/nvcc_refusal.h"
#include "core/runtime/pass/instrumenter.h"

namespace strideview::runtime {

/// The places in one side's code that nvcc would refuse.
class NvccRefusals {
public:
    struct Line {
        llvm::StringRef file;
        unsigned number = 0;
    };

    explicit NvccRefusals(Instrumenter& tools) : m_tools(tools) {}

    /// It is dropped unless the line is in one of the user's files.
    void add(RefusalReason reason, Line line, llvm::StringRef subject, Line declared,
             std::uint64_t bytes = 0);
    void add(RefusalReason reason, const llvm::Instruction& at, llvm::StringRef subject,
             Line declared);
    /// Removes the calls with which the header marks a refusal, and adds those.
    void takeMarkers();
    /// Has the program report them as it starts.
    void registerAll();

private:
    struct Entry {
        RefusalReason reason;
        Line line;
        std::string subject;
        Line declared;
        std::uint64_t bytes;
    };

    Instrumenter& m_tools;
    std::vector<Entry> m_entries;
};

/// This metadata marks a store into constant memory that has been listed as a refusal.
inline constexpr llvm::StringLiteral refusedStore = "strideview.refused";

/// Looks for what nvcc refuses in device code, which must still be as clang has made it.
void findDeviceRefusals(llvm::Module& module, NvccRefusals& refusals);

/// If the program has needed leniencies to compile, adds the refusals that they stand for, and
/// removes the host functions that they have let into device code.
void undoLeniencies(Instrumenter& tools, NvccRefusals& refusals);

} // namespace strideview::runtime
