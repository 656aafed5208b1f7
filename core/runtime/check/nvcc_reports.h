#pragma once

#include "core/runtime/check/report.h"
#include "core/runtime/nvcc_refusal.h"

namespace strideview::runtime {

/// The warning for a refusal, without its lines.
Report nvccRefuses(const NvccRefusal& refusal);

/// The line that declares a constexpr array of this name. It is empty if there is none, or if one
/// may be declared for the device.
Place hostDeclarationOf(std::string_view array, const std::vector<SourceFile>& files);

/// Compiled code does not show all that decides whether nvcc refuses it. This looks for the rest in
/// the source, given as the refusal's line and the line that declares its subject.
bool sourceBearsOut(const NvccRefusal& refusal, std::string_view line,
                    std::string_view declaration);

} // namespace strideview::runtime
