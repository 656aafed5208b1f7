#include "app/jobs/stored_source.h"
#include "app/lesson/script/facts.h"
#include "app/lesson/script/program_text.h"
#include "app/lesson/script/toml_keys.h"
#include "core/program/program.h"

#include <QDir>
#include <fmt/core.h>

namespace strideview {
namespace {

constexpr int newestFormat = 1;
constexpr int largestNumber = 999'999'999;
constexpr std::size_t mostSizes = 4;
constexpr std::size_t mostStages = 100;
constexpr std::size_t mostSlides = 1000;
constexpr std::size_t mostChoices = 6;

Phrase checked(Phrase phrase, const Stage& stage) {
    for (const Expression& fact : phrase.facts) {
        atLine(phrase.line, [&] { checkFact(fact, stage.sizes); });
    }
    return phrase;
}

Choice readChoice(const toml::node& node, const Stage& stage) {
    if (!node.is_table()) {
        const Phrase text = checked(phraseOf(node, "choices"), stage);
        return {text, text};
    }
    const TomlKeys keys(node, "a choice", {"text", "is"});
    keys.require("text");
    keys.require("is");
    return {checked(keys.phrase("text"), stage), checked(keys.phrase("is"), stage)};
}

std::optional<Question> readQuestion(const TomlKeys& keys, const Stage& stage) {
    if (!keys.has("ask") && !keys.has("choices") && !keys.has("answer") && !keys.has("click")) {
        return std::nullopt;
    }
    keys.require("ask");
    Question question{checked(keys.phrase("ask"), stage)};
    if (keys.has("click") == (keys.has("choices") || keys.has("answer"))) {
        throw LineError(keys.line("ask"), "a question needs 'choices' and 'answer', or 'click'");
    }
    question.click = keys.expression("click");
    if (question.click) {
        atLine(keys.line("click"), [&] { checkClick(*question.click, stage.sizes); });
        return question;
    }
    keys.require("answer");
    question.answer = checked(keys.phrase("answer"), stage);
    if (question.answer.facts.empty()) {
        throw LineError(keys.line("answer"),
                        "the answer comes from the run, so it needs a {fact} in it");
    }
    for (const toml::node* choice : keys.list("choices")) {
        question.choices.push_back(readChoice(*choice, stage));
    }
    if (question.choices.size() < 2 || question.choices.size() > mostChoices) {
        throw LineError(keys.line("choices"),
                        fmt::format("a question has from 2 to {} choices", mostChoices));
    }
    return question;
}

Slide readSlide(const toml::node& node, const Stage& stage) {
    const TomlKeys keys(node, "a slide",
                        {"at", "call", "row", "say", "points", "mark", "show", "select", "thread",
                         "warp", "compare", "cover", "ask", "choices", "answer", "click"});
    const auto sourceLine = [&](std::string_view key) {
        return atLine(keys.line(key), [&] { return lineWith(stage.source, keys.text(key)); });
    };
    keys.require("at");
    const QString at = keys.text("at");
    Slide slide{keys.line()};
    slide.anchor = at == "start"     ? Anchor::Start
                   : at == "end"     ? Anchor::End
                   : at == "finding" ? Anchor::Finding
                                     : Anchor::Line;
    slide.sourceLine = slide.anchor == Anchor::Line ? sourceLine("at") : 0;
    slide.call = keys.number("call", -largestNumber, largestNumber).value_or(-1);
    if (slide.call == 0) {
        throw LineError(keys.line("call"), "calls count from 1, or from -1 for the last");
    }
    slide.row = keys.number("row", 0, largestNumber);
    slide.say = checked(keys.phrase("say"), stage);
    for (const toml::node* point : keys.list("points")) {
        slide.points.push_back(checked(phraseOf(*point, "points"), stage));
    }
    slide.markedSourceLine = keys.has("mark") ? sourceLine("mark") : 0;
    slide.show = keys.expression("show");
    slide.select = keys.expression("select");
    slide.thread = keys.number("thread", 0, largestNumber);
    if (keys.has("warp")) {
        slide.warpLoads = keys.text("warp") == "load";
        if (!*slide.warpLoads && keys.text("warp") != "store") {
            throw LineError(keys.line("warp"), R"('warp' is "load" or "store")");
        }
    }
    slide.compare = keys.flag("compare");
    slide.cover = keys.flag("cover");
    slide.question = readQuestion(keys, stage);
    if (slide.question && (slide.compare || !slide.points.empty())) {
        throw LineError(keys.line("ask"), "a slide with 'compare' or 'points' cannot ask");
    }
    return slide;
}

void readStageSizes(const TomlKeys& keys, const Lesson& lesson, Stage& stage) {
    std::vector<std::string> names;
    names.reserve(lesson.sizes.size());
    for (const LessonSize& size : lesson.sizes) {
        names.push_back(size.name.toStdString());
    }
    const toml::table none;
    const TomlKeys own(keys.has("sizes") ? keys.node("sizes") : none, "'sizes'",
                       {names.begin(), names.end()});
    for (const LessonSize& size : lesson.sizes) {
        const int written = sizeIn(stage.source, size.name);
        const int value =
            own.number(size.name.toStdString(), size.least, size.most).value_or(written);
        if (value < size.least || value > size.most) {
            throw Error(fmt::format("the program sets {} to {}, and the lesson allows {} to {}",
                                    size.name.toStdString(), value, size.least, size.most));
        }
        stage.sizes[size.name] = value;
    }
}

Stage readStage(const toml::node& node, const Lesson& lesson) {
    const TomlKeys keys(node, "a stage",
                        {"title", "program", "finding", "prints", "sizes", "slide"});
    keys.require("title");
    keys.require("program");
    const QString path = QFileInfo(lesson.path).dir().filePath(keys.text("program"));
    Stage stage{keys.line(), keys.text("title").simplified(), path, {}};
    atLine(keys.line("program"), [&] {
        stage.source = editorText(readSource(path));
        readStageSizes(keys, lesson, stage);
    });
    stage.finding = keys.text("finding").toStdString();
    stage.prints = checked(keys.phrase("prints"), stage);
    std::size_t slides = 0;
    for (const Stage& earlier : lesson.stages) {
        slides += earlier.slides.size();
    }
    for (const toml::node* slide : keys.list("slide")) {
        if (++slides > mostSlides) {
            throw LineError(keys.line(), fmt::format("the limit is {} slides", mostSlides));
        }
        stage.slides.push_back(readSlide(*slide, stage));
    }
    if (stage.slides.empty()) {
        throw LineError(keys.line(), "a stage needs at least one [[stage.slide]]");
    }
    return stage;
}

LessonSize readSize(const toml::node& node, const Lesson& lesson) {
    const TomlKeys keys(node, "a size", {"name", "label", "least", "most"});
    keys.require("name");
    LessonSize size{keys.text("name"), keys.text(keys.has("label") ? "label" : "name")};
    size.least = keys.number("least", 0, largestNumber).value_or(1);
    size.most = keys.number("most", size.least, largestNumber).value_or(std::max(size.least, 1024));
    if (std::ranges::count(lesson.sizes, size.name, &LessonSize::name) > 0) {
        throw LineError(keys.line("name"), "another size has this name");
    }
    if (lesson.sizes.size() == mostSizes) {
        throw LineError(keys.line(), fmt::format("the limit is {} sizes", mostSizes));
    }
    return size;
}

void readTop(const toml::table& table, Lesson& lesson) {
    // Before anything else, as a newer format may have other keys.
    if (const auto format = table["format"].value<std::int64_t>(); format > newestFormat) {
        throw LineError(table.at("format").source().begin.line,
                        fmt::format("format {} needs a newer Strideview: this one reads format {}",
                                    *format, newestFormat));
    }
    const TomlKeys keys(table, "a lesson",
                        {"format", "title", "summary", "group", "order", "size", "stage"});
    static_cast<void>(keys.number("format", 1, newestFormat));
    keys.require("title");
    lesson.title = keys.text("title").simplified();
    lesson.summary = keys.text("summary").simplified();
    lesson.group = keys.has("group") ? keys.text("group").simplified() : "More lessons";
    lesson.order = keys.number("order", -largestNumber, largestNumber).value_or(1000);
    for (const toml::node* size : keys.list("size")) {
        lesson.sizes.push_back(readSize(*size, lesson));
    }
    const std::vector<const toml::node*> stages = keys.list("stage");
    if (stages.empty() || stages.size() > mostStages) {
        throw LineError(keys.line("stage"),
                        fmt::format("a lesson has from 1 to {} [[stage]] tables", mostStages));
    }
    for (const toml::node* stage : stages) {
        lesson.stages.push_back(readStage(*stage, lesson));
    }
    for (const Slide& slide : lesson.stages.back().slides) {
        if (slide.compare) {
            throw LineError(slide.line, "'compare' needs a stage after this one");
        }
    }
}

} // namespace

Lesson readLesson(const QString& folder) {
    Lesson lesson;
    lesson.name = QFileInfo(QDir::cleanPath(QDir(folder).absolutePath())).fileName();
    lesson.path = QDir(folder).filePath(lessonFileName);
    const std::string text = readSource(lesson.path).toStdString();
    try {
        readTop(toml::parse(text), lesson);
    } catch (const toml::parse_error& error) {
        throw Error(lesson.about(error.source().begin.line, std::string(error.description())));
    } catch (const LineError& error) {
        throw Error(lesson.about(error.line, error.what()));
    }
    return lesson;
}

} // namespace strideview
