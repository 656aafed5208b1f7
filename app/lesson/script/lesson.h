#pragma once

#include "app/lesson/script/expression.h"

#include <map>
#include <optional>

// A lesson as its files give it: see docs/writing-lessons.md. A `line` is one of lesson.toml, and
// a `sourceLine` one of a program.

namespace strideview {

using LessonSizes = std::map<QString, int>;

struct LessonSize {
    QString name;
    QString label;
    int least = 1;
    int most = 1;
};

struct Choice {
    Phrase text;
    /// What is compared with the answer.
    Phrase meaning;
};

struct Question {
    Phrase ask;
    std::vector<Choice> choices{};
    Phrase answer{};
    /// In place of the choices: the cells to click.
    std::optional<Expression> click{};
};

enum class Anchor : std::uint8_t { Start, End, Finding, Line };

struct Slide {
    std::uint32_t line = 0;
    Anchor anchor = Anchor::Start;
    std::uint32_t sourceLine = 0;
    /// From 1, or from -1 for the last.
    int call = -1;
    std::optional<std::size_t> row{};
    Phrase say{};
    std::vector<Phrase> points{};
    /// 0 for none.
    std::uint32_t markedSourceLine = 0;
    std::optional<Expression> show{};
    std::optional<Expression> select{};
    std::optional<std::uint64_t> thread{};
    /// Which of the first warp's accesses is marked: its first load, or else its first store.
    std::optional<bool> warpLoads{};
    bool compare = false;
    bool cover = false;
    std::optional<Question> question{};
};

struct Stage {
    std::uint32_t line = 0;
    QString title;
    QString path;
    /// Every line ends in a line feed alone.
    QString source;
    std::string finding{};
    Phrase prints{};
    /// All of the lesson's: as the program has them, unless the stage says otherwise.
    LessonSizes sizes{};
    /// At least one.
    std::vector<Slide> slides{};

    [[nodiscard]] bool broken() const { return !finding.empty() || !prints.empty(); }
    [[nodiscard]] LessonSizes sizesWith(LessonSizes changed) const {
        changed.insert(sizes.begin(), sizes.end());
        return changed;
    }
};

struct Lesson {
    QString name;
    /// Its lesson.toml.
    QString path;
    QString title;
    QString summary;
    QString group;
    int order = 0;
    std::vector<LessonSize> sizes;
    /// At least one.
    std::vector<Stage> stages;

    /// A message about a line of lesson.toml.
    [[nodiscard]] std::string about(std::uint32_t line, const std::string& message) const {
        return path.toStdString() + ":" + std::to_string(line) + ": " + message;
    }
};

inline constexpr const char* lessonFileName = "lesson.toml";

/// Runs nothing. Throws an Error that names the file and the line.
Lesson readLesson(const QString& folder);

} // namespace strideview
