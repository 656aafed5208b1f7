#include "app/cli/commands.h"
#include "app/cli/reporting.h"
#include "core/base/error.h"

#include <QFile>
#include <fmt/core.h>

namespace strideview {

void report(const Options& options, Json json, const std::string& text,
            const std::vector<std::string>& notes) {
    for (const std::string& note : notes) {
        fmt::print(stderr, "strideview: note: {}\n", note);
    }
    json["notes"] = notes;
    fmt::print("{}\n",
               options.json ? json.dump(-1, ' ', false, Json::error_handler_t::replace) : text);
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

} // namespace strideview
