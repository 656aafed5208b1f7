#include "app/jobs/own_kernel/kernel_job.h"

#include "app/jobs/load_job.h"
#include "app/jobs/own_kernel/kernel_worker.h"
#include "core/device/gpu.h"
#include "core/formats/npy.h"
#include "core/formats/output_file.h"
#include "core/own_kernel/host_program.h"

#include <QDir>

namespace strideview {

std::shared_ptr<const CompiledKernels> KernelJob::compile(const std::vector<std::string>& names,
                                                          const Progress& progress) const {
    CompileTarget target{names, input->matrix()->type()};
    std::erase(target.names, "");
    if (worker) {
        target.computeCapability = openGpu()->info().computeCapability;
        worker->warmUp();
    }
    return std::make_shared<const CompiledKernels>(compileKernels(request, target, progress));
}

Binding KernelJob::bind(const CompiledKernels& compiled, const KernelChoices& chosen) const {
    return bindKernel(compiled, *input, chosen, [this](const std::string& name) {
        const QString given = QFile::decodeName(name.c_str());
        const QString path = folder.isEmpty() ? given : QDir(folder).filePath(given);
        if (!QFileInfo::exists(path)) {
            throw Error("there is no file " + name +
                        "; a pointer takes a matrix file, input, zeros:RxC or empty:RxC");
        }
        return kernelInputOf(path, loadMatrix(path, {}, {}, {.preferColour = true}));
    });
}

std::shared_ptr<const KernelInput> kernelInputOf(const QString& path, LoadedMatrix&& loaded) {
    return std::make_shared<const KernelInput>(
        QFileInfo(QDir::cleanPath(path)).fileName().toStdString(),
        std::make_shared<const Matrix>(std::move(loaded.matrix)), loaded.origin.colour);
}

std::unique_ptr<OwnRun> startRun(BoundKernel kernel) {
    return kernel.worker ? runInWorker(std::move(kernel)) : runAsProgram(std::move(kernel));
}

QStringList writeProgram(const BoundKernel& kernel, const QString& path) {
    const QFileInfo place(path);
    if (place.exists() && place == QFileInfo(kernel.request.path)) {
        throw Error(path.toStdString() + ": the program would overwrite the kernel's own file");
    }
    const auto bytesOf = [](const QString& name) { return QFile::encodeName(name).toStdString(); };
    const HostProgram host =
        hostProgramFor(*kernel.plan, kernel.compiled->text,
                       {bytesOf(place.absolutePath()), bytesOf(place.fileName()) + ".", true});
    OutputFile program(path);
    program.write(std::as_bytes(std::span<const char>(wholeProgram(*kernel.compiled, host))));
    QStringList written;
    for (std::size_t index = 0; index < host.files.size(); ++index) {
        if (!host.files[index].empty()) {
            written << QDir::cleanPath(
                place.dir().filePath(QFile::decodeName(host.files[index].c_str())));
            OutputFile data(written.back());
            writeNpy(*kernel.plan->arrays[index].contents, data);
            data.commit();
        }
    }
    program.commit();
    return written;
}

Matrix withChannelsLast(const Matrix& planes) {
    const Shape& shape = planes.shape();
    Matrix stored(Shape::stack(shape.rows, shape.columns, shape.slices), planes.type());
    std::ranges::copy(interleaved(planes, shape.slices).bytes(), stored.bytes().begin());
    return stored;
}

} // namespace strideview
