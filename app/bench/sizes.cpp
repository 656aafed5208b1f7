#include "app/bench/sizes.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/matrix/matrix.h"

#include <QRegularExpression>
#include <fmt/core.h>

namespace strideview {
namespace {

Shape parseSize(const QString& size) {
    // No leading zero, so that 1,026 is not taken for two sizes.
    static const QRegularExpression form("^[1-9][0-9]*(x[1-9][0-9]*){0,2}$");
    if (!form.match(size).hasMatch()) {
        throw Error(fmt::format("'{}' is not a size: write N, ROWSxCOLUMNS or SLICESxROWSxCOLUMNS "
                                "in whole numbers above 0, with commas only between sizes",
                                size.toStdString()));
    }
    std::vector<std::size_t> axes;
    for (const QString& digits : size.split('x')) {
        bool fits = false;
        axes.push_back(digits.toULongLong(&fits));
        if (!fits || axes.back() > maxAxisLength) {
            throw Error(fmt::format("'{}' is too large: an axis has at most {} elements",
                                    size.toStdString(), grouped(maxAxisLength)));
        }
    }
    return axes.size() == 1 ? Shape::matrix(axes[0], axes[0]) : Shape::fromAxes(axes);
}

} // namespace

std::vector<Shape> parseSizes(std::string_view list) {
    static const QRegularExpression times("\\s*[xX×]\\s*");
    const QStringList sizes =
        QString::fromStdString(std::string(list)).replace(times, "x").split(',');
    if (std::cmp_greater(sizes.size(), mostSizes)) {
        throw Error(fmt::format("a sweep has at most {} sizes, not {}", mostSizes, sizes.size()));
    }
    std::vector<Shape> shapes;
    for (const QString& size : sizes) {
        shapes.push_back(parseSize(size.trimmed()));
    }
    return shapes;
}

} // namespace strideview
