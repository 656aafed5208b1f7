// Builds a program for a real GPU. nvcc compiles the file as it is, and the linker puts the
// recorder between the program and NVIDIA's runtime.

#include "core/base/error.h"
#include "core/program/build.h"
#include "core/program/child_launch_text.h"
#include "core/program/installation.h"
#include "core/runtime/channel.h"

#include <QDir>

namespace strideview {

std::optional<QString> buildForGpu(const Build& build) {
    const QString nvcc = findNvcc();
    if (nvcc.isEmpty()) {
        throw Error("running a program on the GPU needs nvcc, which is not on the PATH; install "
                    "the CUDA toolkit");
    }
    const QString toolkit = QFileInfo(QFileInfo(nvcc).canonicalFilePath()).path() + "/..";
    build.directory.writeSource(build.sources.front().name, build.request.text,
                                build.request.appended);
    // nvcc hands its arguments to a shell, so the paths go to the linker in a file.
    QByteArray options = "--no-as-needed --allow-shlib-undefined @wrapped.txt\n";
    for (QString word : {supportFile("libstrideview_recorder.so"), "-rpath=" + supportFile(""),
                         "-rpath=" + toolkit + "/lib64"}) {
        options +=
            '"' + QFile::encodeName(word.replace('\\', "\\\\").replace('"', "\\\"")) + "\"\n";
    }
    build.directory.write("linker.txt", options);
    const QString local = QString::fromUtf8(QByteArrayView(channel::localFolder));
    // A launch from a kernel needs the device's runtime linked in.
    const QString rdc = withChildLaunchesAsCalls(build.request.text) != build.request.text
                            ? "-rdc=true"
                            : "-rdc=false";
    return build.tools.run(
        {{nvcc,
          {"-g", "-O0", "-w", "-std=c++17", "-arch=native", rdc, "--extended-lambda", "-cudart",
           "shared", "-Xcompiler", "-iquote," + local + ",-idirafter," + local, "-Xcompiler",
           "-gdwarf-4,-fno-omit-frame-pointer", "-Xcompiler", R"("-Wl,@linker.txt")",
           BuildDirectory::sourceName, "-o", BuildDirectory::executableName}}});
}

} // namespace strideview
