#pragma once

#include "app/jobs/own_kernel/own_run.h"
#include "core/formats/matrix_file.h"

namespace strideview {

/// A file of kernels, and the matrix that they are to run on.
struct KernelJob {
    /// It has the file's text and the limits.
    ProgramRequest request;
    std::shared_ptr<const KernelInput> input;
    KernelChoices choices{};
    /// It is null for the simulated device.
    std::shared_ptr<KernelWorker> worker{};
    /// The matrix files that values name are looked for from here. If it is empty, they are looked
    /// for from the working folder.
    QString folder{};

    /// `names` are the kernels that the user has asked for.
    [[nodiscard]] std::shared_ptr<const CompiledKernels>
    compile(const std::vector<std::string>& names, const Progress& progress) const;
    [[nodiscard]] Binding bind(const CompiledKernels& compiled, const KernelChoices& chosen) const;
};

std::shared_ptr<const KernelInput> kernelInputOf(const QString& path, LoadedMatrix&& loaded);

/// On the kernel's worker if it has one, and otherwise on the simulated device.
std::unique_ptr<OwnRun> startRun(BoundKernel kernel);

/// Writes the whole run as a program, and beside it the arrays that are too large to stand in its
/// code. Returns the paths of those. Throws an Error that names the file.
QStringList writeProgram(const BoundKernel& kernel, const QString& path);

/// The shape that a picture has in a file, rows × columns × channels, as opposed to in Strideview.
Matrix withChannelsLast(const Matrix& planes);

} // namespace strideview
