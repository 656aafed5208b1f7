#include "app/cli/commands.h"
#include "app/cli/reporting.h"
#include "app/cli/standard_streams.h"
#include "core/base/error.h"

#include <QFileInfo>
#include <fmt/core.h>

namespace strideview {

void report(const Options& options, Json json, const std::string& text,
            const std::vector<std::string>& notes) {
    for (const std::string& note : notes) {
        writeStandardError("strideview: note: " + note + "\n");
    }
    json["notes"] = notes;
    writeStandardOutput(
        (options.json ? json.dump(-1, ' ', false, Json::error_handler_t::replace) : text) + "\n");
}

QString pathOf(const std::string& argument) {
    return QFile::decodeName(argument.c_str());
}

QString outputPath(const std::string& argument, const char* flag, const char* suffix) {
    QString path = pathOf(argument);
    if (!path.endsWith(suffix, Qt::CaseInsensitive)) {
        throw Error(fmt::format("{}: {} writes {} files only, so the name must end in that",
                                argument, flag, suffix));
    }
    return path;
}

bool wantsCsv(const Options& options) {
    return pathOf(options.output).endsWith(".csv", Qt::CaseInsensitive);
}

QString csvOrOtherOutput(const Options& options, const char* otherSuffix) {
    QString path = pathOf(options.output);
    if (!wantsCsv(options) && !path.endsWith(otherSuffix, Qt::CaseInsensitive)) {
        throw Error(fmt::format("{}: --output writes .csv and {} files only, so the name must end "
                                "in one of those",
                                options.output, otherSuffix));
    }
    const bool replacesMatrix = path.endsWith(".npy", Qt::CaseInsensitive); // by its own result
    if (!replacesMatrix && QFileInfo::exists(path) &&
        QFileInfo(path) == QFileInfo(pathOf(options.input))) {
        throw Error(options.output + ": --output would overwrite the matrix that is read");
    }
    return path;
}

} // namespace strideview
