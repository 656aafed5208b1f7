#pragma once

#include "core/runtime/pass/instrumenter.h"

namespace strideview::runtime {

/// Has each printf find the PrintPosition of its thread, by which a warp's output is put in order.
/// Code that prints nothing is left as it is.
class PrintPositions {
public:
    /// Finds the functions that lead to a printf.
    explicit PrintPositions(Instrumenter& tools);

    /// It comes after the function's accesses have got their checks.
    void instrument(llvm::Function& function, llvm::Instruction& context);

private:
    [[nodiscard]] bool prints(const llvm::Instruction& instruction) const;

    Instrumenter& m_tools;
    llvm::SmallPtrSet<const llvm::Value*, 8> m_printing;
    bool m_pointersPrint = false;
};

} // namespace strideview::runtime
