#pragma once

#include "core/program/build.h"

namespace strideview {

/// Clang refuses a few things that a program should still run with. A build that fails for one of
/// those is tried again with a leniency, so that all other programs pay nothing for them.
class Leniencies {
public:
    explicit Leniencies(const Build& build) : m_build(build) {}

    /// Grants what would answer the errors in a compiler's log. Returns false if nothing new would.
    bool grantFor(const QString& log);

    /// The compiler's options for them, which come after those for the headers.
    [[nodiscard]] QStringList arguments(bool deviceSide) const;
    /// The device's side then needs options that the precompiled headers were not made with.
    [[nodiscard]] bool callsHostFunctions() const { return m_callsHostFunctions; }

private:
    struct CompileError;

    bool grantWarpSize(const std::vector<CompileError>& errors);
    bool grantCollectives(const std::vector<CompileError>& errors);
    bool grantHostCalls(const std::vector<CompileError>& errors);

    const Build& m_build;
    bool m_constantWarpSize = false;
    bool m_collectives = false;
    bool m_callsHostFunctions = false;
    /// The lines that tell the compiler pass of them.
    QString m_table;
};

} // namespace strideview
