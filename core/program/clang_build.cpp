// Builds a program for the simulated device. Clang's CUDA front end compiles the file twice, as
// host code and as device code, both times for this processor. The compiler pass joins the two.

#include "core/base/error.h"
#include "core/program/build.h"
#include "core/program/installation.h"
#include "core/program/leniencies.h"
#include "core/program/precompiled_headers.h"
#include "core/program/source_text.h"
#include "core/runtime/channel.h"

#include <QStandardPaths>

namespace strideview {
namespace {

struct CompilerSide {
    QStringList arguments;
    const char* variable;
};

const std::array<CompilerSide, 2>& sides() {
    static const std::array<CompilerSide, 2> both{
        CompilerSide{{"-gdwarf-4", "-Xclang", "-fno-use-ctor-homing", "-Xclang",
                      "-fcuda-include-gpubinary", "-Xclang", "/dev/null"},
                     ""},
        CompilerSide{{"-gdwarf-4", "-fno-discard-value-names", "-Xclang", "-fcuda-is-device",
                      "-D__CUDA_ARCH__=900"},
                     "STRIDEVIEW_DEVICE_SIDE=1"}};
    return both;
}

QString findTool(const char* name) {
    QString path = QStandardPaths::findExecutable(name);
    if (path.isEmpty()) {
        throw Error(std::string(name) +
                    " is needed to run programs on the simulated device, and is not installed");
    }
    return path;
}

Tool compiler(const CompilerSide& side, const QStringList& more) {
    const QStringList common{
        "-x", "cuda", "--cuda-host-only", "-nocudainc", "-nocudalib", "--cuda-path=/nonexistent",
        "-Xclang", "-target-sdk-version=11.0", "-std=c++17", "-O0", "-fPIC",
        "-fno-omit-frame-pointer", "-fno-stack-protector", "-ffp-contract=off",
        "-fdebug-compilation-dir=.", "-fno-caret-diagnostics", "-fno-spell-checking", "-w",
        // Loop strength reduction would give each address that a check uses a register of its own.
        "-mllvm", "-disable-lsr",
        // No variable is described as being in a register, so the quicker way of tracking them
        // does.
        "-mllvm", "-experimental-debug-variable-locations=false",
        // Clang makes errors of these, where nvcc only warns.
        "-Wno-c++11-narrowing", "-Wno-register", "-Wno-reserved-user-defined-literal",
        "-Wno-non-pod-varargs", "-fno-strict-return", "-isystem", supportFile("include")};
    return {findTool("clang++-19"), common + side.arguments + more, side.variable};
}

/// What is added to the compiler of each side: options that choose its output, and text for the end
/// of its variable.
struct SideOutput {
    QStringList arguments;
    QString variableEnd{};
};
using Outputs = std::array<SideOutput, 2>;

std::optional<QString> compile(const Build& build, const PrecompiledHeaders& headers,
                               const Leniencies& leniencies, const Outputs& outputs) {
    const QString local = QString::fromUtf8(QByteArrayView(channel::localFolder));
    QStringList arguments{"-iquote",
                          local,
                          "-idirafter",
                          local,
                          "-fmacro-prefix-map=" + local + "=",
                          BuildDirectory::sourceName};
    for (std::size_t index = 1; index < build.sources.size(); ++index) {
        const QString name = QString::fromStdString(build.sources[index].name);
        const QString text = QString::fromStdString(build.sources[index].text);
        if (forClang(text) != text && !name.contains(';')) {
            build.directory.write(QString("header%1").arg(index), forClang(text).toUtf8());
            arguments << "-Xclang" << "-remap-file" << "-Xclang"
                      << local + name + QString(";header%1").arg(index);
        }
    }
    std::vector<Tool> tools;
    for (const CompilerSide& side : sides()) {
        const SideOutput& output = outputs.at(tools.size());
        const bool deviceSide = &side == &sides().back();
        const QStringList header = deviceSide && leniencies.callsHostFunctions()
                                       ? PrecompiledHeaders::argumentsWithout()
                                       : headers.arguments(tools.size());
        tools.push_back(compiler(side, header + leniencies.arguments(deviceSide) +
                                           output.arguments + arguments));
        tools.back().variable += output.variableEnd;
    }
    return build.tools.run(tools);
}

std::optional<QString> compileWithHeaders(const Build& build, PrecompiledHeaders& headers,
                                          const Leniencies& leniencies, const Outputs& outputs) {
    try {
        if (std::optional<QString> log = compile(build, headers, leniencies, outputs);
            !log || !headers.blamedIn(*log)) {
            return log;
        }
    } catch (const ToolError&) {
        if (!headers.inUse()) {
            throw;
        }
    }
    // A header has changed, or the precompiled files were removed or damaged while clang read them.
    headers.discard();
    return compile(build, headers, leniencies, outputs);
}

std::optional<QString> compileBothSides(const Build& build, const Outputs& outputs) {
    build.directory.writeSource(build.sources.front().name, forClang(build.request.text),
                                build.request.appended);
    PrecompiledHeaders headers(build, {compiler(sides()[0], {}), compiler(sides()[1], {})});
    Leniencies leniencies(build);
    std::optional<QString> log;
    do {
        log = compileWithHeaders(build, headers, leniencies, outputs);
    } while (log && leniencies.grantFor(*log));
    return log;
}

} // namespace

std::optional<QString> describeForSimulator(const Build& build) {
    // An object file's strings could only be found after relocation, unless they stand in line.
    return compileBothSides(
        build, {SideOutput{{"-mllvm", "-dwarf-inlined-strings=Enable", "-c", "-o", "host.o"}},
                SideOutput{{"-g0", "-S", "-emit-llvm", "-o", "device.ll"}}});
}

std::optional<QString> readSyntax(const Build& build) {
    build.directory.writeSource(build.sources.front().name, forClang(build.request.text), {});
    const PrecompiledHeaders headers(build, {compiler(sides()[0], {}), compiler(sides()[1], {})});
    const QString local = QString::fromUtf8(QByteArrayView(channel::localFolder));
    const Tool clang =
        compiler(sides()[0], headers.arguments(0) + QStringList{"-iquote", local, "-idirafter",
                                                                local, BuildDirectory::sourceName});
    return build.tools.run(
        {{supportFile("syntax_reader"),
          QStringList{BuildDirectory::sourceName, "syntax.txt", clang.program} + clang.arguments}});
}

std::optional<QString> buildForSimulator(const Build& build) {
    // The pass writes the object file itself. It learns from the value of the device side's
    // variable what else it has to build in.
    const QStringList pass{"-fpass-plugin=" + supportFile("libstrideview_pass.so"), "-S", "-Xclang",
                           "-emit-llvm-only"};
    const QString extras = QString(build.request.costs != CostCounting::None ? ",costs" : "") +
                           (build.request.replays ? ",replays" : "");
    if (std::optional<QString> log =
            compileBothSides(build, {SideOutput{pass}, SideOutput{pass, extras}})) {
        return log;
    }
    QStringList objects{"host.o", "device.o"};
    if (build.request.replays) {
        objects << "traced.o";
    }
    return build.tools.run(
        {{.program = findTool("clang++-19"),
          .arguments =
              objects +
              QStringList{"-fuse-ld=gold", "-no-pie", "-o", BuildDirectory::executableName,
                          supportFile("libstrideview_simulator.so"),
                          supportFile("libstrideview_recorder.so"), "-Wl,@wrapped.txt",
                          "-Wl,--as-needed", supportFile("libstrideview_libraries.so"),
                          "-Wl,--no-as-needed", "-Xlinker", "-rpath", "-Xlinker", supportFile("")},
          .role = "linker"}});
}

} // namespace strideview
