#include "app/cli/commands.h"
#include "app/cli/program_command.h"
#include "app/cli/standard_streams.h"
#include "app/cli/terminal.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/formats/output_file.h"
#include "core/matrix/element.h"
#include "core/program/inspection.h"
#include "core/replay/cell_parser.h"
#include "core/replay/why_tree.h"
#include "core/trace/launch_remarks.h"

#include <cmath>
#include <fmt/core.h>
#include <ranges>

namespace strideview {
namespace {

/// JSON has no numbers for NaN and the infinities, so those are the strings "nan", "inf" and
/// "-inf".
Json numberJson(ElementType type, std::uint64_t bits) {
    const double value = valueOf(type, bits);
    if (!std::isfinite(value)) {
        return std::isnan(value) ? "nan" : value > 0 ? "inf" : "-inf";
    }
    const std::array<std::uint64_t, 2> wide{bits, 0};
    return Json::parse(Element(type, reinterpret_cast<const std::byte*>(wide.data())).exactText());
}

void addExplanation(const Trace& trace, const Explanation& explanation, Json& json) {
    const Step step = trace.step(explanation.launchStep);
    const Launch& launch = step.launch.value();
    const ValueNode& store = explanation.nodes.front();
    json["kernel"] = step.function.substr(0, step.function.rfind("<<<"));
    json["file"] = explanation.symbols.place(store.file, store.line).file;
    json["line"] = store.line;
    json["block"] = indexOf(launch.grid, store.thread / launch.blockThreads());
    json["thread"] = indexOf(launch.block, store.thread % launch.blockThreads());
    for (const auto& [index, bits] : explanation.variables) {
        const KernelVariable& variable = explanation.symbols.variables[index];
        json["variables"][variable.name] =
            variable.pointer ? Json(variableText(trace, explanation.launchStep, explanation.symbols,
                                                 variable, bits))
                             : numberJson(variable.type, bits);
    }
    for (const SourceElements& source : sourcesOf(trace, explanation)) {
        json["sources"].push_back({{"name", source.name}, {"elements", source.elements}});
    }
}

Json answerJson(const Trace& trace, const Answer& answer) {
    const Cell& cell = answer.origins.front().cell;
    const Origin& origin = answer.explanation ? answer.origins.back() : answer.origins.front();
    const bool placed = !origin.places.empty();
    Json json{{"cell", cellName(trace, cell.block, cell.offset)},
              {"value", answer.bits ? numberJson(answer.type, *answer.bits) : Json()},
              {"step", origin.kind != OriginKind::NeverWritten ? Json(origin.step + 1) : Json()},
              {"kernel", Json()},
              {"file", placed ? Json(origin.places.back().file) : Json()},
              {"line", placed ? Json(origin.places.back().line) : Json()},
              {"block", Json()},
              {"thread", Json()},
              {"variables", Json::object()},
              {"sources", Json::array()},
              {"origins", Json::array()}};
    for (const Origin& each : answer.origins) {
        json["origins"].push_back(originText(trace, each));
    }
    if (answer.explanation) {
        addExplanation(trace, *answer.explanation, json);
    }
    return json;
}

/// Prints the rows nearest to the root, and of a long list only the first and the last few.
class TreePrinter {
public:
    explicit TreePrinter(WhyTree& tree) : m_tree(tree) {
        constexpr std::size_t mostRows = 48;
        std::size_t rows = 1;
        // The way to a first NaN is what the question is about, so it is always open.
        for (const WhyTree::RowId id : tree.pathToFirstNaN()) {
            m_open.insert(id);
            m_onPath.insert(id);
        }
        for (std::deque<WhyTree::RowId> waiting{WhyTree::root}; !waiting.empty() && rows < mostRows;
             waiting.pop_front()) {
            m_open.insert(waiting.front());
            const std::vector<WhyTree::RowId>& children = tree.children(waiting.front());
            for (std::size_t index = 0; index < children.size(); ++index) {
                if (shows(children, index)) {
                    waiting.push_back(children[index]);
                    ++rows;
                }
            }
        }
    }

    std::string text() {
        constexpr std::size_t widestColumn = 64;
        add(WhyTree::root, 0);
        std::size_t width = 0;
        for (const auto& [left, right] : m_lines) {
            const auto length = static_cast<std::size_t>(QString::fromStdString(left).size());
            width = length <= widestColumn ? std::max(width, length) : width;
        }
        std::string all;
        for (const auto& [left, right] : m_lines) {
            all += right.empty() ? left + "\n" : fmt::format("{:<{}}   {}\n", left, width, right);
        }
        return all;
    }

private:
    [[nodiscard]] bool shows(const std::vector<WhyTree::RowId>& rows, std::size_t index) const {
        constexpr std::size_t mostUnfolded = 8;
        return rows.size() <= mostUnfolded || index < 3 || index + 2 >= rows.size() ||
               m_onPath.contains(rows[index]);
    }

    void add(WhyTree::RowId id, std::size_t depth) {
        constexpr std::size_t deepest = 40;
        const WhyRow& row = m_tree.row(id);
        const bool open = m_open.contains(id) && depth < deepest;
        const char* sign = !row.hasChildren ? "  " : open ? "▾ " : "▸ ";
        m_lines.emplace_back(std::string(2 * depth, ' ') + sign + row.text, row.detail);
        const std::vector<WhyTree::RowId> children =
            open ? m_tree.children(id) : std::vector<WhyTree::RowId>();
        std::size_t skipped = 0;
        for (std::size_t index = 0; index < children.size(); ++index) {
            if (!shows(children, index)) {
                ++skipped;
                continue;
            }
            if (skipped != 0) {
                m_lines.emplace_back(std::string(2 * depth + 4, ' ') + "… " +
                                         grouped(std::exchange(skipped, 0)) + " more",
                                     "");
            }
            add(children[index], depth + 1);
        }
    }

    WhyTree& m_tree;
    std::set<WhyTree::RowId> m_open;
    std::set<WhyTree::RowId> m_onPath;
    std::vector<std::pair<std::string, std::string>> m_lines;
};

/// For a cell that no kernel has written, says what the last launch with its array has written
/// instead.
std::string insteadText(const Trace& trace, const Answer& answer,
                        std::optional<std::size_t> before) {
    for (const std::size_t index : trace.launchSteps() | std::views::reverse) {
        const Step step = index <= before.value_or(tooLarge) ? trace.step(index) : Step();
        const auto hasArray = [&](const Origin& origin) {
            return std::ranges::count(*step.launch->coverage, origin.cell.block,
                                      &Coverage::block) != 0;
        };
        if (step.launch && step.launch->coverage && std::ranges::any_of(answer.origins, hasArray)) {
            std::string text;
            for (const std::string& remark : remarksOn(trace, *step.launch)) {
                text +=
                    fmt::format("At step {}, {} {}.\n", grouped(index + 1), step.function, remark);
            }
            return text;
        }
    }
    return {};
}

std::string answerText(const std::shared_ptr<const Trace>& trace, const Answer& answer,
                       std::optional<std::size_t> step) {
    WhyTree tree(trace, answer);
    std::string text = fmt::format("{}\n\n{}\n{}.\n", tree.question(), TreePrinter(tree).text(),
                                   sourcesText(*trace, answer));
    if (!answer.explanation) {
        return text + insteadText(*trace, answer, step);
    }
    const Explanation& explanation = *answer.explanation;
    std::string variables;
    for (const auto& [index, bits] : explanation.variables) {
        const KernelVariable& variable = explanation.symbols.variables[index];
        variables += fmt::format(
            "{}{} = {}", variables.empty() ? "At the store: " : ", ", variable.name,
            variableText(*trace, explanation.launchStep, explanation.symbols, variable, bits));
    }
    return variables.empty() ? text : text + variables + "\n";
}

/// Prints the notes on standard error, and returns them.
std::vector<std::string> reportNotes(const ProgramResult& result) {
    std::vector<std::string> notes = result.notes;
    if (!result.ending.empty()) {
        notes.push_back(result.ending);
    }
    if (const std::size_t findings = result.trace->findings().size(); findings != 0) {
        notes.push_back(fmt::format("the run has {}, which strideview check explains",
                                    counted(findings, "finding")));
    }
    for (const std::string& note : notes) {
        writeStandardError(fmt::format("strideview: note: {}\n", note));
    }
    return notes;
}

} // namespace

void explainCell(const Options& options) {
    const QString tracePath =
        options.trace.empty() ? QString() : outputPath(options.trace, "--trace", ".svt");
    ProgramRequest request = programRequestOf(options);
    request.onGpu = false;
    request.replays = true;
    const StopOnSignals stopOnSignals(*request.stop);
    const ProgramResult result = runProgram(request);
    if (!result.trace || *request.stop) {
        writeStandardError(diagnosticsText(options, result));
        throw Error(result.ending.empty() ? "stopped on request" : result.ending);
    }
    const std::vector<std::string> notes = reportNotes(result);
    if (options.step > result.trace->stepCount()) {
        throw Error(fmt::format("there is no step {}: the run has {}", *options.step,
                                counted(result.trace->stepCount(), "step")));
    }
    const std::optional<std::size_t> step =
        options.step ? std::optional(*options.step - 1) : std::nullopt;
    const Cell cell = parseCell(*result.trace, options.cell, step);
    Inspection inspection(result.trace, result.replayer);
    const Answer answer =
        inspection.why(cell, step, Progress([&request](double) { return !*request.stop; }));
    if (options.json) {
        Json json = answerJson(*result.trace, answer);
        json["notes"] = notes;
        printJson(json);
    } else {
        writeStandardOutput(answerText(result.trace, answer, step));
    }
    if (!tracePath.isEmpty()) {
        OutputFile output(tracePath);
        inspection.save([&output](std::span<const std::byte> bytes) { output.write(bytes); });
        output.commit();
    }
}

} // namespace strideview
