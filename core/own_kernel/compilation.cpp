#include "core/own_kernel/compilation.h"

#include "core/base/text.h"
#include "core/own_kernel/debug_info.h"
#include "core/own_kernel/device_code.h"
#include "core/own_kernel/gpu_compilation.h"
#include "core/program/diagnostics.h"
#include "core/program/source_text.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <fmt/format.h>

namespace strideview {
namespace {

/// The template with `type` for each of its type parameters. There is none if another parameter
/// has no default.
std::optional<QString> instantiation(const WrittenKernel& kernel, ElementType type) {
    static const QRegularExpression typeParameter(R"(^\s*(typename|class)\b)");
    QStringList arguments;
    for (const QString& parameter : kernel.templateParameters) {
        if (parameter.contains(typeParameter)) {
            arguments << QString::fromUtf8(QByteArrayView(cudaNameOf(type)));
        } else if (parameter.contains('=')) {
            break;
        } else {
            return std::nullopt;
        }
    }
    return kernel.name + "<" + arguments.join(", ") + ">";
}

/// With `guessing`, it also has every kernel that the text seems to define.
WantedCode wantedCodeOf(const KernelText& text, const CompileTarget& target, bool guessing) {
    // A name becomes part of the source, so it must be no more than a name.
    static const QRegularExpression validName(R"(^[A-Za-z_][\w:]*(<[\w\s,:*()-]*>)?$)");
    const std::vector<WrittenKernel> written = text.kernels();
    WantedCode wanted;
    QStringList instantiated;
    for (const std::string& name : target.names) {
        const QString spelt = QString::fromStdString(name);
        if (!spelt.contains(validName)) {
            throw Error(fmt::format("\"{}\" is not the name of a kernel", name));
        }
        if (spelt.contains('<')) {
            wanted.kernels << spelt;
            instantiated << plainNameOf(name);
        } else if (std::ranges::count(written, plainNameOf(name), &WrittenKernel::name) == 0 &&
                   !text.bodyOf(name).isEmpty()) {
            wanted.hostFunction = spelt;
        }
    }
    if (wanted.hostFunction.isEmpty() && !text.bodyOf("solve").isEmpty() &&
        std::ranges::count(written, "solve", &WrittenKernel::name) == 0) {
        wanted.hostFunction = "solve";
    }
    for (const WrittenKernel& kernel : written) {
        const std::optional<QString> use = kernel.templateParameters.isEmpty()
                                               ? kernel.name
                                               : instantiation(kernel, target.elementType);
        if (guessing && use && !instantiated.contains(kernel.name)) {
            wanted.kernels << *use;
        }
    }
    return wanted;
}

std::optional<QString> compileForSimulator(const Build& build, const WantedCode& wanted,
                                           std::vector<Signature>& signatures) {
    ProgramRequest request = build.request;
    QStringList used = wanted.kernels;
    if (!wanted.hostFunction.isEmpty()) {
        used << wanted.hostFunction;
    }
    request.appended = {"strideview-additions.cu", usesOf(used)};
    if (auto log = describeForSimulator({request, build.sources, build.directory, build.tools})) {
        return log;
    }
    QFile ir(build.directory.path("device.ll"));
    const DeviceCode code(ir.open(QIODevice::ReadOnly) ? ir.readAll() : QByteArray(),
                          DeviceCode::Language::LlvmIr);
    // On the host's side, a kernel is a stub that has its parameters and launches it.
    const auto isStub = [](const std::string& symbol) {
        return symbol.find("__device_stub__") != std::string::npos;
    };
    signatures = functionsIn(QFile::encodeName(build.directory.path("host.o")).toStdString(),
                             [&](const std::string& symbol) {
                                 return isStub(symbol) ||
                                        nameOfSymbol(symbol) == wanted.hostFunction.toStdString();
                             });
    for (Signature& function : signatures) {
        function.onHost = !isStub(function.symbol);
        function.traits = function.onHost ? KernelTraits() : code.traitsOf(function.name);
    }
    std::ranges::stable_partition(signatures, &Signature::onHost);
    return std::nullopt;
}

/// Compilers space template arguments in their own way, and put suffixes on the numbers.
QString comparableName(const std::string& name) {
    static const QRegularExpression surplus(R"(\s|(?<=\d)[ul]+\b)");
    return QString::fromStdString(name).remove(surplus);
}

} // namespace

ProgramResult CompiledKernels::failure() const {
    ProgramResult result;
    result.diagnostics = diagnostics;
    result.ending = diagnostics.at(0).unsupported
                        ? "the kernel needs a part of CUDA that only a real GPU can run"
                        : "the kernel does not compile";
    return result;
}

const Signature& CompiledKernels::find(const std::string& name) const {
    std::vector<std::string> names;
    std::vector<const Signature*> fitting;
    for (const Signature& each : signatures) {
        if (comparableName(each.name) == comparableName(name) || (name.empty() && each.onHost)) {
            return each;
        }
        names.push_back(each.name);
        if (name.empty() || plainNameOf(each.name) == plainNameOf(name)) {
            fitting.push_back(&each);
        }
    }
    if (fitting.size() == 1) {
        return *fitting.front();
    }
    const std::string& file = sources.front().name;
    if (!fitting.empty()) {
        throw Error(fmt::format("{0} has {1} kernels ({2}); name one, as in --kernel {0}:{3}", file,
                                names.size(), fmt::join(names, ", "), fitting.front()->name));
    }
    for (const WrittenKernel& kernel : text.kernels()) {
        if (!kernel.templateParameters.isEmpty() &&
            (name.empty() || kernel.name == plainNameOf(name))) {
            throw Error(fmt::format(
                "{0} is a template over <{1}>; give its arguments, as in --kernel '{2}:{0}<...>'",
                kernel.name.toStdString(),
                kernel.templateParameters.join(',').simplified().toStdString(), file));
        }
    }
    throw Error(names.empty() ? file + " has no __global__ function and no solve()"
                              : fmt::format("{} has no kernel named {}; it has {}", file, name,
                                            fmt::join(names, ", ")));
}

CompiledKernels compileKernels(const ProgramRequest& request, const CompileTarget& target,
                               const Progress& progress) {
    if (static_cast<std::size_t>(request.text.size()) > largestSourceBytes) {
        throw Error("a file of kernels may have at most " + byteSize(largestSourceBytes));
    }
    const std::vector<SourceFile> sources = gatherSources(request);
    CompiledKernels compiled{sources, KernelText(sources)};
    const bool onGpu = !target.computeCapability.empty();
    const auto directory =
        std::make_shared<const BuildDirectory>(QFileInfo(request.path).absolutePath());
    ToolRunner tools(request, directory->path(), progress);
    const Build build{request, compiled.sources, *directory, tools};
    const auto compile = [&](bool guessing) {
        const WantedCode wanted = wantedCodeOf(compiled.text, target, guessing);
        try {
            return onGpu
                       ? compileForGpu(build, wanted, target.computeCapability, compiled.signatures)
                       : compileForSimulator(build, wanted, compiled.signatures);
        } catch (const BuildStopped& stopped) {
            throw Error(stopped.cause);
        }
    };
    std::optional<QString> log = compile(true);
    if (log && log->contains("strideview-additions.cu")) {
        // What was taken for a kernel may be left out by #if, or stand in a namespace. If that was
        // the only way to any kernel, the first log says what is wrong with it.
        const std::optional<QString> plainLog = compile(false);
        log = plainLog || !compiled.signatures.empty() ? plainLog : log;
    }
    if (log) {
        compiled.diagnostics = diagnosticsOf(*log, sources, !onGpu, false);
    } else if (onGpu) {
        compiled.directory = directory;
    }
    return compiled;
}

} // namespace strideview
