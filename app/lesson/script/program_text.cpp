#include "app/lesson/script/program_text.h"

#include "core/base/error.h"

#include <QRegularExpression>
#include <fmt/format.h>

namespace strideview {
namespace {

/// The first capture is the number. One that only starts a sum does not count.
QRegularExpressionMatch settingOf(const QString& source, const QString& name) {
    const QString pattern =
        R"(^[ \t]*(?:#[ \t]*define[ \t]+%1[ \t]+\(?|[\w \t]*\bconst[^;/\n]*?\b%1)"
        R"([ \t]*=[ \t]*)(\d{1,9})[uUlL]*\)?[ \t]*(?:$|[,;]|//|/\*))";
    return QRegularExpression(pattern.arg(QRegularExpression::escape(name)),
                              QRegularExpression::MultilineOption)
        .match(source);
}

} // namespace

std::uint32_t lineWith(const QString& source, const QString& piece) {
    constexpr std::size_t mostNamed = 5;
    std::vector<std::uint32_t> found;
    std::uint32_t number = 0;
    for (const QStringView line : source.tokenize(u'\n')) {
        ++number;
        if (found.size() < mostNamed && line.contains(piece)) {
            found.push_back(number);
        }
    }
    if (found.empty()) {
        throw Error(fmt::format("no line of the program has '{}'", piece.toStdString()));
    }
    if (found.size() > 1) {
        throw Error(fmt::format("'{}' is on several lines of the program ({}): quote more of one",
                                piece.toStdString(), fmt::join(found, ", ")));
    }
    return found.front();
}

int sizeIn(const QString& source, const QString& name) {
    const QRegularExpressionMatch setting = settingOf(source, name);
    if (!setting.hasMatch()) {
        throw Error(fmt::format("the program has no line like '#define {0} 5' or 'const int {0} = "
                                "5;' for the size {0}",
                                name.toStdString()));
    }
    return setting.captured(1).toInt();
}

QString withSizes(QString source, const LessonSizes& sizes) {
    for (const auto& [name, value] : sizes) {
        if (const QRegularExpressionMatch setting = settingOf(source, name); setting.hasMatch()) {
            source.replace(setting.capturedStart(1), setting.capturedLength(1),
                           QString::number(value));
        }
    }
    return source;
}

} // namespace strideview
