// Builds a program for a real GPU. nvcc compiles the files as they are, and the linker puts the
// recorder between the program and NVIDIA's runtime. nvcc hands its arguments to a shell, so every
// path goes to the host's compiler or the linker in a file.

#include "core/base/error.h"
#include "core/program/installation.h"
#include "core/program/linking.h"
#include "core/program/pasted/code_text.h"
#include "core/program/translation_units.h"

#include <QDir>
#include <QRegularExpression>

namespace strideview {
namespace {

/// nvcc reads headers from the disk, and nothing can be put in their place.
void requireSavedHeaders(const Build& build) {
    const auto headers =
        std::span(build.sources)
            .subspan(static_cast<std::size_t>(build.request.project.files.size()) + 1);
    for (const SourceFile& edited : build.request.edited) {
        if (std::ranges::count(headers, edited.name, &SourceFile::name) != 0) {
            throw Error("save " + edited.name + " first, because nvcc reads headers from the disk");
        }
    }
}

class NvccBuild {
public:
    NvccBuild(const Build& build, QString nvcc)
        : m_build(build), m_project(build.request.project), m_nvcc(std::move(nvcc)) {}

    std::optional<QString> run() {
        static const QRegularExpression needsDeviceLinking(
            "separate compilation|Unresolved extern function|relocatable device code|-rdc=true|"
            "calling a __global__ function.* from a __(?:global|device)__ function");
        std::optional<QString> log = compile();
        addIncludedSources(m_build, log);
        if (!m_relocatable &&
            (log.value_or("").contains(needsDeviceLinking) || sharesVariables())) {
            m_relocatable = true;
            log = compile();
            addIncludedSources(m_build, log);
        }
        requireSavedHeaders(m_build);
        return log ? log : link();
    }

private:
    /// Without relocatable code nvcc takes such a declaration for a definition, and only warns.
    [[nodiscard]] bool sharesVariables() const {
        return m_units.size() > 1 &&
               std::ranges::any_of(m_build.sources, [](const SourceFile& source) {
                   return pasted::has(
                       pasted::codeOf(QString::fromStdString(source.text)),
                       R"(\b(extern\s+(const\s+)?__(device|constant|managed)__|__(device|constant|managed)__\s+extern)\b(?!\s*__shared__)[^(;]*;)");
               });
    }

    [[nodiscard]] QStringList languageOptions(const TranslationUnit& unit) const {
        if (unit.language == Language::C) {
            return {};
        }
        const bool newer = m_project.standard.contains("++2");
        return QStringList{newer ? "-std=c++20" : "-std=c++17"} +
               (unit.language == Language::Cuda
                    ? QStringList{"-arch=native", "--extended-lambda",
                                  m_relocatable ? "-rdc=true" : "-rdc=false"} +
                          m_project.nvccOptions
                    : QStringList());
    }

    std::optional<QString> compile() {
        const QStringList preamble = writePreamble(m_build);
        std::vector<Tool> tools;
        for (const TranslationUnit& unit : m_units) {
            QStringList host = searchOptions(m_build.request, unit)
                               << "-gdwarf-4" << "-fno-omit-frame-pointer";
            if (m_project.openMp) {
                host << "-fopenmp";
            }
            const QString hostFile = "host" + unit.number + ".txt";
            m_build.directory.write(hostFile, responseFile(host));
            // GCC takes a folder of -idirafter for a system's, whose headers -MMD would leave out.
            tools.push_back(
                {m_nvcc, languageOptions(unit) + earlyMacros(m_project) + preamble +
                             QStringList{"-g", "-O0", "-w", "-Xcompiler", "@" + hostFile, "-MD",
                                         "-MF", "host" + unit.number + ".d", "-c", unit.file, "-o",
                                         unit.object()}});
        }
        return m_build.tools.run(tools);
    }

    std::optional<QString> link() {
        const QString toolkit = QFileInfo(QFileInfo(m_nvcc).canonicalFilePath()).path() + "/..";
        QStringList objects;
        QStringList symbols;
        for (const TranslationUnit& unit : m_units) {
            objects << unit.object();
            symbols << undefinedSymbols(m_build.directory.path(unit.object()));
        }
        return linkWithLibraries(m_project, true, [&](const QStringList& more) {
            // nvcc puts this file before the objects, where the linker would look into an archive
            // only for the symbols that it is told of.
            QStringList options{"--no-as-needed",
                                "--allow-shlib-undefined",
                                "@wrapped.txt",
                                supportFile("libstrideview_recorder.so"),
                                "-rpath=" + supportFile(""),
                                "-rpath=" + toolkit + "/lib64"};
            for (const QString& symbol : more.isEmpty() ? QStringList() : symbols) {
                options << "--undefined=" + symbol;
            }
            m_build.directory.write("linker.txt", responseFile(options + more));
            return m_build.tools.run(
                {{.program = m_nvcc,
                  .arguments =
                      QStringList{"-w", "-cudart", "shared",
                                  m_relocatable ? "-arch=native" : "--no-device-link", "-Xcompiler",
                                  R"("-Wl,@linker.txt")", "-o", BuildDirectory::executableName} +
                      objects + librariesWith(symbols),
                  .role = "linker"}});
        });
    }

    const Build& m_build;
    const Project& m_project;
    QString m_nvcc;
    std::vector<TranslationUnit> m_units = writeUnits(m_build);
    bool m_relocatable = m_project.relocatable;
};

} // namespace

std::optional<QString> buildForGpu(const Build& build) {
    const QString nvcc = findNvcc();
    if (nvcc.isEmpty()) {
        throw Error("running a program on the GPU needs nvcc, which is not on the PATH; install "
                    "the CUDA toolkit");
    }
    return NvccBuild(build, nvcc).run();
}

} // namespace strideview
