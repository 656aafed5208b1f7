#pragma once

#include "core/program/program.h"
#include "tests/support/files.h"

#include <algorithm>
#include <gmock/gmock.h>

namespace strideview::test {

inline ProgramRequest requestFor(const std::string& text,
                                 const std::string& path = "/nonexistent/test.cu") {
    return {QString::fromStdString(path), QString::fromStdString(text), {}, QByteArray()};
}

/// `name` is a path under tests/programs.
inline ProgramRequest sampleRequest(const std::string& name) {
    const std::string path = sampleFile("programs/" + name);
    return requestFor(contentsOf(path), path);
}

/// The programs under a folder of tests/programs whose names end so, in order.
inline std::vector<std::string> samplePrograms(const std::string& folder,
                                               const std::string& ending = ".cu") {
    std::vector<std::string> names;
    const std::filesystem::path root = sampleFile("programs");
    for (const auto& entry : std::filesystem::recursive_directory_iterator(root / folder)) {
        if (entry.path().string().ends_with(ending)) {
            names.push_back(entry.path().lexically_relative(root));
        }
    }
    std::ranges::sort(names);
    return names;
}

/// The clean programs and the fixed halves of the pairs: those whose output is on record.
inline std::vector<std::string> correctPrograms() {
    std::vector<std::string> names = samplePrograms("clean");
    std::ranges::copy(samplePrograms("pairs", ".fixed.cu"), std::back_inserter(names));
    return names;
}

inline std::string recordedOutput(const std::string& name) {
    return contentsOf(
        std::filesystem::path(sampleFile("programs/" + name)).replace_extension("stdout"));
}

inline std::string testNameOf(const testing::TestParamInfo<std::string>& info) {
    std::string name = info.param.substr(info.param.find('/') + 1);
    name.resize(name.find('.'));
    std::ranges::replace_if(name, [](char letter) { return std::isalnum(letter) == 0; }, '_');
    return name;
}

/// "error race 12" for each.
inline std::vector<std::string> findingsOf(const ProgramResult& result) {
    std::vector<std::string> lines;
    lines.reserve(result.diagnostics.size());
    for (const Diagnostic& diagnostic : result.diagnostics) {
        lines.push_back("not compiled: " + diagnostic.message);
    }
    if (result.trace) {
        for (const auto& [step, finding] : result.trace->findings()) {
            lines.push_back((finding.severity == Severity::Error ? "error " : "warning ") +
                            finding.kind + " " + std::to_string(finding.place.line));
        }
    }
    return lines;
}

inline void expectQuiet(const ProgramResult& result) {
    EXPECT_THAT(findingsOf(result), testing::IsEmpty());
    EXPECT_EQ(result.exitStatus, 0) << result.ending;
}

} // namespace strideview::test
