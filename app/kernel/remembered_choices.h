#pragma once

#include "core/own_kernel/binding.h"

#include <QString>

namespace strideview {

/// What the user last chose for the kernels of this file. It is empty for a file that is not known.
KernelChoices rememberedChoices(const QString& path);
/// Does nothing for an empty path.
void rememberChoices(const QString& path, const KernelChoices& choices);

} // namespace strideview
