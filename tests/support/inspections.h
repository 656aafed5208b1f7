#pragma once

#include "core/program/inspection.h"
#include "core/replay/cell_parser.h"
#include "core/replay/why_tree.h"
#include "tests/support/programs.h"

#include <map>
#include <numeric>

namespace strideview::test {

using Sources = std::map<std::string, std::vector<std::size_t>>;

/// `count` numbers from `first` on, `stride` apart.
inline std::vector<std::size_t> elements(std::size_t first, std::size_t count,
                                         std::size_t stride = 1) {
    std::vector<std::size_t> all(count);
    for (std::size_t index = 0; index < count; ++index) {
        all[index] = first + index * stride;
    }
    return all;
}

/// What `strideview why` tells of a cell.
struct Explained {
    Answer answer;
    std::string value{};
    /// "thread (5, 3) of block (1, 0), line 19", or nothing if no kernel has written the cell.
    std::string writer{};
    std::map<std::string, std::string> variables{};
    Sources sources{};
};

/// A program that has run and can be replayed.
class Inspected {
public:
    explicit Inspected(ProgramRequest request) {
        request.replays = true;
        result = runProgram(request);
        if (!result.trace) {
            throw Error("not compiled: " + result.diagnostics.at(0).message);
        }
        inspection = std::make_unique<Inspection>(result.trace, result.replayer);
    }

    [[nodiscard]] const Trace& trace() const { return *result.trace; }
    [[nodiscard]] std::size_t stepOf(std::size_t launch) const {
        return trace().launchSteps().at(launch);
    }
    [[nodiscard]] Launch launch(std::size_t number) const {
        return trace().step(stepOf(number)).launch.value();
    }

    [[nodiscard]] Explained why(const std::string& cell,
                                std::optional<std::size_t> step = {}) const {
        Explained explained{inspection->why(parseCell(trace(), cell, step), step)};
        const Answer& answer = explained.answer;
        explained.value = answer.bits ? valueText(answer.type, *answer.bits) : "";
        if (const auto& explanation = answer.explanation) {
            const ValueNode& store = explanation->nodes.front();
            explained.writer =
                gridThreadText(trace().step(explanation->launchStep).launch.value(), store.thread) +
                ", line " + std::to_string(store.line);
            for (const auto& [index, bits] : explanation->variables) {
                const KernelVariable& variable = explanation->symbols.variables[index];
                explained.variables[variable.name] = variableText(
                    trace(), explanation->launchStep, explanation->symbols, variable, bits);
            }
            for (const SourceElements& source : sourcesOf(trace(), *explanation)) {
                explained.sources[source.name] = source.elements;
            }
        }
        return explained;
    }

    ProgramResult result;
    std::unique_ptr<Inspection> inspection;
};

/// The program tests/programs/replays/NAME.cu with these arguments.
inline Inspected inspectSample(const std::string& name, const QStringList& arguments = {}) {
    ProgramRequest request = sampleRequest("replays/" + name + ".cu");
    request.arguments = arguments;
    return Inspected(request);
}

/// The number of the line of a program that has this text in it.
inline std::uint32_t lineWith(const Trace& trace, const std::string& text) {
    const std::string& source = trace.header().sources.front().text;
    const std::string_view before = std::string_view(source).substr(0, source.find(text));
    return static_cast<std::uint32_t>(std::ranges::count(before, '\n') + 1);
}

/// "text | detail" for each child of the row that `path` leads to from the root.
inline std::vector<std::string> rowsBelow(WhyTree& tree, const std::vector<std::size_t>& path) {
    WhyTree::RowId id = WhyTree::root;
    for (const std::size_t child : path) {
        id = tree.children(id).at(child);
    }
    std::vector<std::string> rows;
    for (const WhyTree::RowId child : tree.children(id)) {
        rows.push_back(tree.row(child).text + " | " + tree.row(child).detail);
    }
    return rows;
}

} // namespace strideview::test
