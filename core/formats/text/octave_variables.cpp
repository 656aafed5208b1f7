#include "core/formats/text/octave_variables.h"

#include "core/base/text.h"
#include "core/formats/array_part.h"
#include "core/formats/text/lines.h"
#include "core/formats/text/text_cell.h"

#include <QRegularExpression>
#include <cmath>
#include <fmt/core.h>
#include <map>

namespace strideview {
namespace {

constexpr std::size_t mostOctaveRecords = 100'000;
constexpr std::size_t deepestOctaveRecord = 32;

/// The comments from one "# name:" to the next. A struct or a cell array is followed by the records
/// of its members.
struct OctaveRecord {
    std::string name;
    QString type{};
    /// "rows", "columns", "ndims", "nnz" and "length".
    std::map<std::string, std::size_t> counts{};
    /// The first line that is no comment: the axes after "ndims", or a range.
    QStringList firstWords{};
    std::size_t firstLine = 0;

    [[nodiscard]] std::size_t count(const char* key) const {
        return counts.contains(key) ? counts.at(key) : 0;
    }

    [[nodiscard]] std::vector<std::size_t> axes() const {
        if (!counts.contains("ndims")) {
            return counts.contains("rows") ? std::vector{count("rows"), count("columns")}
                                           : std::vector<std::size_t>{1, 1};
        }
        std::vector<std::size_t> lengths;
        for (const QString& word : firstWords) {
            lengths.push_back(word.toULongLong());
        }
        return lengths;
    }
};

void addComment(std::string_view comment, std::vector<OctaveRecord>& records) {
    const std::size_t colon = comment.find(':');
    if (colon == std::string_view::npos) {
        return;
    }
    const std::string key(trimmed(comment.substr(0, colon)));
    const QString value =
        QString::fromStdString(std::string(trimmed(comment.substr(colon + 1, 100))));
    if (key == "name") {
        if (records.size() == mostOctaveRecords) {
            throw Error(
                fmt::format("the file has more than the limit of {} variables, fields and cells",
                            grouped(mostOctaveRecords)));
        }
        records.push_back({value.toStdString()});
    } else if (!records.empty() && key == "type") {
        records.back().type = QString(value).remove("global ");
    } else if (!records.empty() && (key == "rows" || key == "columns" || key == "ndims" ||
                                    key == "nnz" || key == "length")) {
        records.back().counts[key] = value.toULongLong();
    }
}

std::vector<OctaveRecord> octaveRecordsIn(QIODevice& file, const Progress& progress) {
    std::vector<OctaveRecord> records;
    TextLines lines(file, progress);
    while (const LinePart* part = lines.next()) {
        const std::string_view text = trimmed(part->text);
        if (!part->starts || text.empty()) {
            continue;
        }
        if (text[0] == '#' || text[0] == '%') {
            addComment(text.substr(1), records);
        } else if (!records.empty() && records.back().firstLine == 0) {
            OctaveRecord& record = records.back();
            record.firstLine = part->line;
            if (record.counts.contains("ndims") || record.type.endsWith("range")) {
                record.firstWords = QString::fromStdString(std::string(text.substr(0, 128)))
                                        .simplified()
                                        .split(' ');
            }
        }
    }
    return records;
}

void describeRange(const OctaveRecord& record, OctaveVariable& variable) {
    variable.form = OctaveForm::Range;
    variable.start = record.firstWords.value(0).toDouble();
    variable.step = record.firstWords.value(2).toDouble();
    variable.limit = record.firstWords.value(1).toDouble();
    // The limit of 0:0.1:0.3 is reached only within rounding.
    const double steps =
        std::floor((variable.limit - variable.start) / variable.step * (1 + 1e-15));
    variable.entry.axes = {1, steps >= 0 && steps < 1e18 ? static_cast<std::size_t>(steps) + 1 : 0};
}

OctaveVariable octaveVariableOf(const OctaveRecord& record, const std::string& name) {
    static const QRegularExpression numeric(
        R"(\A(?:(?:sparse |float |complex |diagonal |bool |u?int\d+ )*(?:matrix|scalar)|bool|(?:double_)?range)\z)");
    OctaveVariable variable{
        {.name = name, .axes = record.axes(), .sliceAxis = 2, .indexedFromEnd = true}};
    ArrayEntry& entry = variable.entry;
    if (!numeric.match(record.type).hasMatch()) {
        entry.type = printable(record.type.toStdString());
        entry.problem =
            fmt::format("it is of Octave's type '{}', not a plain array of numbers", entry.type);
        entry.role = record.type.contains("string") ? ArrayRole::Description : ArrayRole::Main;
        return variable;
    }
    variable.complex = record.type.contains("complex");
    variable.entries = record.count("nnz");
    variable.line = record.firstLine;
    if (record.counts.contains("ndims")) {
        variable.form = OctaveForm::ByColumn;
        ++variable.line;
    } else if (record.type.startsWith("sparse")) {
        variable.form = OctaveForm::Sparse;
    } else if (record.type.contains("diagonal")) {
        variable.form = OctaveForm::Diagonal;
    } else if (record.type.endsWith("range")) {
        describeRange(record, variable);
    }
    variable.numbers = elementsOf(entry.axes);
    entry.type = variable.complex ? "complex128" : "float64";
    entry.problem = problemWithAxes(entry.axes);
    const bool shaped = variable.form == OctaveForm::ByColumn
                            ? entry.axes.size() == record.count("ndims")
                            : !record.type.endsWith("matrix") || record.counts.contains("columns");
    const bool valueless =
        variable.numbers == 0 || (variable.form == OctaveForm::Sparse && variable.entries == 0);
    if (!shaped || (record.firstLine == 0 && !valueless)) {
        entry.problem = "it is damaged or cut off";
        variable.numbers = tooLarge;
    }
    return variable;
}

/// Turns records into variables, following how they nest.
class OctaveNesting {
public:
    explicit OctaveNesting(std::vector<OctaveRecord> records) : m_records(std::move(records)) {
        while (m_next < m_records.size()) {
            take("", 0, true);
        }
    }

    std::vector<OctaveVariable> variables;

private:
    /// Takes the next record and its members, and returns how many numbers they hold.
    std::size_t take(const std::string& prefix, std::size_t depth, bool listed) {
        if (depth > deepestOctaveRecord) {
            throw Error(fmt::format("structs and cells are nested deeper than the limit of {}",
                                    deepestOctaveRecord));
        }
        const OctaveRecord& record = m_records[m_next++];
        const bool open = record.type == "scalar struct";
        const std::size_t own = variables.size();
        OctaveVariable variable = octaveVariableOf(record, prefix + record.name);
        std::size_t numbers = variable.numbers;
        if (depth > 0 && variable.entry.problem.empty()) {
            variable.entry.role = ArrayRole::Minor;
        } else if (open) {
            variable.entry.problem = "it is a struct; choose one of its fields";
            variable.entry.role = ArrayRole::Description;
        }
        if (listed) {
            variables.push_back(std::move(variable));
        }
        const bool hasFields = open || record.type == "struct" || record.type == "class";
        std::size_t members = record.type == "cell" ? elementsOf(record.axes())
                              : hasFields           ? record.count("length")
                                                    : 0;
        for (; members > 0 && m_next < m_records.size(); --members) {
            numbers =
                saturatingAdd(numbers, take(prefix + record.name + ".", depth + 1, listed && open));
        }
        if (listed) {
            variables[own].numbers = numbers;
        }
        return numbers;
    }

    std::vector<OctaveRecord> m_records;
    std::size_t m_next = 0;
};

} // namespace

std::vector<OctaveVariable> listOctaveVariables(QIODevice& file, const Progress& progress) {
    return OctaveNesting(octaveRecordsIn(file, progress)).variables;
}

} // namespace strideview
