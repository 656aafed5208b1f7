// The simulated route: clang's CUDA front end compiles the file twice, both times for this
// processor, and the compiler pass joins the two.

#include "core/base/error.h"
#include "core/program/build.h"
#include "core/program/installation.h"
#include "core/program/source_text.h"
#include "core/runtime/channel.h"

#include <QCryptographicHash>
#include <QDir>
#include <QStandardPaths>

namespace strideview {
namespace {

struct CompilerSide {
    const char* name;
    QStringList arguments;
    const char* variable;
};

const std::array<CompilerSide, 2>& sides() {
    static const std::array<CompilerSide, 2> both{
        CompilerSide{"host",
                     {"-gdwarf-4", "-Xclang", "-fno-use-ctor-homing", "-Xclang",
                      "-fcuda-include-gpubinary", "-Xclang", "/dev/null"},
                     ""},
        CompilerSide{"device",
                     {"-gdwarf-4", "-gline-tables-only", "-fdebug-info-for-profiling",
                      "-fno-discard-value-names", "-Xclang", "-fcuda-is-device",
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
        // What nvcc only warns of.
        "-Wno-c++11-narrowing", "-Wno-register", "-Wno-reserved-user-defined-literal",
        "-Wno-non-pod-varargs", "-fno-strict-return", "-isystem", supportFile("include")};
    return {findTool("clang++-19"), common + side.arguments + more, side.variable};
}

/// Parsing the headers takes most of a build, so both sides' are kept, by what they include.
class HeaderCache {
public:
    explicit HeaderCache(const Build& build) : m_build(build) {
        m_text = ("#include <cuda_runtime.h>\n" + leadingIncludes(build.request.text)).toUtf8();
        const QString key = compiler(sides()[0], sides()[1].arguments).arguments.join(' ') + m_text;
        m_stem = QCryptographicHash::hash(key.toUtf8(), QCryptographicHash::Sha1).toHex();
    }

    [[nodiscard]] QString fileOf(const CompilerSide& side) const {
        return m_folder.filePath(m_stem + "." + side.name + ".pch");
    }
    [[nodiscard]] bool ready() const {
        return QFileInfo::exists(fileOf(sides()[0])) && QFileInfo::exists(fileOf(sides()[1]));
    }

    void discard() const { QFile::remove(fileOf(sides()[0])); }

    /// False where the cache cannot be written.
    [[nodiscard]] bool fill() const {
        constexpr qsizetype mostFiles = 3 * 12;
        QFile header(m_folder.filePath(m_stem + ".h"));
        if (!m_folder.mkpath(".")) {
            return false;
        }
        for (const QFileInfo& old :
             m_folder.entryInfoList(QDir::Files, QDir::Time).mid(mostFiles)) {
            QFile::remove(old.filePath());
        }
        // Another run may be reading it, and it never changes.
        if (header.size() != m_text.size() &&
            (!header.open(QIODevice::WriteOnly) || header.write(m_text) < 0 || !header.flush())) {
            return false;
        }
        std::vector<Tool> tools;
        for (const CompilerSide& side : sides()) {
            tools.push_back(
                compiler(side, {"-S", "-Xclang", "-emit-pch", "-fpch-instantiate-templates",
                                header.fileName(), "-o", fileOf(side)}));
        }
        return !m_build.tools.run(tools);
    }

private:
    const Build& m_build;
    QDir m_folder{QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation) +
                  "/strideview/headers"};
    QByteArray m_text;
    QString m_stem;
};

std::optional<QString> compile(const Build& build, const HeaderCache* cache) {
    const QString local = QString::fromUtf8(QByteArrayView(channel::localFolder));
    QStringList arguments{"-fpass-plugin=" + supportFile("libstrideview_pass.so"),
                          "-iquote",
                          local,
                          "-idirafter",
                          local,
                          "-fmacro-prefix-map=" + local + "=",
                          "-c",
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
        const QStringList header = cache != nullptr
                                       ? QStringList{"-include-pch", cache->fileOf(side)}
                                       : QStringList{"-include", "cuda_runtime.h"};
        tools.push_back(
            compiler(side, header + arguments + QStringList{"-o", side.name + QString(".o")}));
    }
    return build.tools.run(tools);
}

} // namespace

std::optional<QString> buildForSimulator(const Build& build) {
    build.directory.writeSource(build.sources.front().name, forClang(build.request.text));
    const HeaderCache cache(build);
    std::optional<QString> log = compile(build, cache.ready() || cache.fill() ? &cache : nullptr);
    // Clang refuses the cache once it or a header has been updated.
    if (log && (log->contains("precompiled header") || log->contains("PCH file") ||
                log->contains("AST file"))) {
        cache.discard();
        log = compile(build, nullptr);
    }
    if (log) {
        return log;
    }
    return build.tools.run(
        {{findTool("clang++-19"),
          {"-fuse-ld=gold", "-no-pie", "host.o", "device.o", "-o", BuildDirectory::executableName,
           supportFile("libstrideview_simulator.so"), supportFile("libstrideview_recorder.so"),
           "-Wl,@wrapped.txt", "-Xlinker", "-rpath", "-Xlinker", supportFile("")}}});
}

} // namespace strideview
