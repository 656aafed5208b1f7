#include "app/cli/fixed_files.h"

#include "app/cli/commands.h"
#include "app/jobs/stored_source.h"
#include "core/base/error.h"
#include "core/formats/output_file.h"

#include <QDir>

namespace strideview {

FixedFiles::FixedFiles(const ProgramRequest& request, const std::string& output)
    : m_program(request.path), m_output(output) {
    const QString path = strideview::pathOf(output);
    m_inFolder =
        path.endsWith('/') ||
        (!isSourceName(path) && (QFileInfo(path).isDir() || !request.project.files.isEmpty()));
    if (m_inFolder) {
        return;
    }
    if (!isSourceName(path) || QFileInfo(path).suffix() != QFileInfo(request.path).suffix()) {
        outputPath(output, "--output", ".cu");
    }
    requireNoInput(path, QStringList{request.path} + request.project.files);
    const OutputFile unused(path); // A place that cannot be written is refused before any run.
}

void FixedFiles::requireNoInput(const QString& path, const QStringList& inputs) const {
    for (const QString& input : inputs) {
        if (QFileInfo::exists(path) && QFileInfo(path) == QFileInfo(input)) {
            throw Error(m_output +
                        ": --output would overwrite the program, which fix never changes");
        }
    }
}

void FixedFiles::write(const FixedProgram& fixed) {
    const std::vector<SourceFile>& sources = fixed.result.trace->header().sources;
    const QDir folder(QFileInfo(m_program).absoluteDir().canonicalPath());
    QStringList inputs;
    QDir top = folder;
    for (const SourceFile& source : sources) {
        inputs << QDir::cleanPath(folder.filePath(QString::fromStdString(source.name)));
        while (top.relativeFilePath(inputs.last()).startsWith("../") && top.cdUp()) {
        }
    }
    QStringList outputs;
    for (const QString& input : m_inFolder ? inputs : inputs.first(1)) {
        const QString output = strideview::pathOf(m_output);
        outputs << (m_inFolder ? QDir(output).filePath(top.relativeFilePath(input)) : output);
        requireNoInput(outputs.last(), inputs);
    }
    for (qsizetype index = 0; index < outputs.size(); ++index) {
        const std::string& name = sources[static_cast<std::size_t>(index)].name;
        const bool changed = std::ranges::any_of(
            fixed.fixes, [&name](const MadeFix& fix) { return fix.finding.place.file == name; });
        const StoredSource stored = loadSource(inputs[index]);
        const QByteArray bytes =
            !changed ? stored.bytes
                     : encodeLike(stored, editorText(QString::fromStdString(
                                              sources[static_cast<std::size_t>(index)].text)));
        QDir().mkpath(QFileInfo(outputs[index]).path());
        OutputFile file(outputs[index]);
        file.write(std::as_bytes(std::span(bytes)));
        file.commit();
        m_written[name] = QFile::encodeName(outputs[index]).toStdString();
    }
}

std::string FixedFiles::pathOf(const std::string& name) const {
    const auto found = m_written.find(name);
    return found != m_written.end() ? found->second : "";
}

} // namespace strideview
