#include "app/bench/text_table.h"

#include <QString>
#include <algorithm>
#include <fmt/core.h>

namespace strideview {

std::string cellOf(const std::optional<Timing>& timing) {
    if (!timing) {
        return {};
    }
    const double spread = (timing->upperQuartile - timing->lowerQuartile) / 2;
    return fmt::format("{} {:>4}", threeDigits(timing->median),
                       timing->samples > 1 && timing->median > 0
                           ? fmt::format("±{:.0f}%", 100 * spread / timing->median)
                           : "");
}

std::string alignedText(const TextTable& table) {
    std::vector<qsizetype> widths;
    for (const std::vector<std::string>& row : table) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t column = 0; column < row.size(); ++column) {
            widths[column] = std::max(widths[column], QString::fromStdString(row[column]).size());
        }
    }
    std::string text;
    for (const std::vector<std::string>& row : table) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            const QString cell = QString::fromStdString(row[column]);
            const qsizetype width = widths[column];
            text +=
                (column == 0 ? "  " + cell.leftJustified(width) : cell.rightJustified(width + 3))
                    .toStdString();
        }
        text.erase(text.find_last_not_of(' ') + 1);
        text += '\n';
    }
    return text;
}

} // namespace strideview
