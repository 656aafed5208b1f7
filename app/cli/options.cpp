#include "app/cli/options.h"

#include "core/base/error.h"
#include "core/base/named.h"

#include <CLI/CLI.hpp>
#include <charconv>
#include <cmath>

namespace strideview {
namespace {

template <class Values, class Target>
CLI::Option* addChoice(CLI::App* command, const std::string& flag, const Values& values,
                       Target& target, const std::string& description) {
    return command
        ->add_option_function<std::string>(
            flag,
            [&](const std::string& name) {
                const auto value = findNamed(values, name).value();
                target = value;
            },
            description)
        ->check(CLI::IsMember(namesOf(values)))
        ->type_name("NAME");
}

template <class T>
void addNumber(CLI::App* command, const std::string& flag, std::optional<T>& target,
               const std::string& description, bool positive) {
    const auto parse = [&target, flag, positive](const std::string& text) {
        T value{};
        const char* const end = text.data() + text.size();
        const auto result = std::from_chars(text.data(), end, value);
        if (result.ec != std::errc() || result.ptr != end || !std::isfinite(value) ||
            (positive && value <= 0)) {
            throw Error(flag + " needs a " + (std::is_integral_v<T> ? "whole " : "") + "number" +
                        (positive ? " above 0" : "") + ", not '" + text + "'");
        }
        target = value;
    };
    command->add_option_function<std::string>(flag, parse, description)
        ->type_name(std::is_integral_v<T> ? "N" : "T");
}

template <class T>
void addPositive(CLI::App* command, const std::string& flag, std::optional<T>& target,
                 const std::string& description) {
    addNumber(command, flag, target, description, true);
}

void addDevice(CLI::App* command, Options& options) {
    addChoice(command, "--device", allDeviceChoices, options.device,
              "Where to run; auto is the GPU if there is one");
}

void addType(CLI::App* command, Options& options) {
    addChoice(command, "--dtype", allElementTypes, options.type, "Convert the matrix to this type");
}

void describe(CLI::App& app, Options& options) {
    const auto addCommand = [&](Command command, const char* name, const char* description) {
        CLI::App* added = app.add_subcommand(name, description);
        added->add_flag("--json", options.json, "Print one JSON object");
        added->callback([&options, command] { options.command = command; });
        return added;
    };
    app.set_version_flag("--version", "Strideview " STRIDEVIEW_VERSION);
    app.require_subcommand(0, 1);
    app.add_option("FILE", options.input,
                   "A matrix (CSV, .npy), a program (.cu) or a trace (.svt) for the window");
    app.add_option("--lesson", options.lesson, "Open the window on a lesson: a name, or its folder")
        ->type_name("NAME")
        ->excludes("FILE");
    app.add_flag("--json", options.json)->group(""); // also accepted before the command
    addDevice(&app, options);
    addType(&app, options);

    addCommand(Command::Devices, "devices", "List the devices, or say why no GPU can be used");

    CLI::App* info =
        addCommand(Command::Info, "info", "Print a matrix's shape, type and statistics");
    info->add_option("MATRIX", options.input, "A CSV or .npy file")->required();
    addType(info, options);

    CLI::App* run = addCommand(Command::Run, "run", "Upload a matrix, run a kernel, and download");
    run->add_option("MATRIX", options.input, "A CSV or .npy file")->required();
    addChoice(run, "--layout", allLayouts, options.layout, "The layout on the device")->required();
    addChoice(run, "--kernel", allKernels, options.kernel, "The kernel to run")->required();
    run->add_option("--output", options.output, "Write the result to this .npy file");
    run->add_option("--trace", options.trace, "Record the steps in this .svt file");
    addPositive(run, "--iterations", options.iterations,
                "Sweeps of relax (default 1); with --tolerance, the cap (default 1000000)");
    addPositive(run, "--tolerance", options.tolerance,
                "Stop relax once the mean absolute change per cell is under this");
    addNumber(run, "--angle", options.angle, "Degrees that rotate turns anticlockwise", false);
    addDevice(run, options);
    addType(run, options);

    CLI::App* check =
        addCommand(Command::Check, "check", "Run a CUDA program and report its mistakes");
    check->add_option("PROGRAM", options.input, "A .cu file")->required();
    check->footer("Arguments after -- go to the program, which runs with your own rights.");
    check->add_option("--trace", options.trace, "Record the steps in this .svt file");
    addPositive(check, "--time-limit", options.timeLimit,
                "Seconds that the program may run (default 20)");
    addPositive(check, "--memory-limit", options.memoryLimit,
                "MiB that the program and its checks may use (default 4096)");
    check->add_flag("--strict", options.strict, "Exit with status 1 for a warning too");
    addChoice(check, "--device", allDeviceChoices, options.device,
              "Where to run; auto is the simulated device, which sees more");

    CLI::App* picture =
        addCommand(Command::Export, "export", "Draw one step of a trace, or all of them");
    picture->add_option("TRACE", options.input, "A .svt file")->required();
    picture
        ->add_option("--output", options.output,
                     "A .png or .svg for one step, a .pdf or .html for all")
        ->required();
    addPositive(picture, "--step", options.step,
                "The step, from 1 (default: the first finding, else the fullest picture)");
    picture->add_flag("--dark", options.dark, "Use the dark theme");
    picture->add_flag("--worksheet", options.worksheet, "Leave the values blank, to be filled in");

    CLI::App* lessons = addCommand(Command::Lessons, "lessons", "List the lessons");
    lessons->add_option("LESSON", options.lesson, "Only this one: a name, or a lesson's folder");
    lessons->add_flag("--check", options.checkLessons,
                      "Run every stage, and hold the narration against what happens");
}

} // namespace

Options parseOptions(int count, const char* const* arguments) {
    Options options;
    CLI::App app("Strideview makes CUDA memory visible. Without a command it opens the window.",
                 "strideview");
    describe(app, options);
    // What follows "check ... --" is the program's own, whatever it looks like.
    const std::vector<std::string> words(arguments, arguments + count);
    const auto dashes = std::find(std::ranges::find(words, "check"), words.end(), "--");
    if (dashes != words.end()) {
        options.programArguments.assign(dashes + 1, words.end());
    }
    try {
        app.parse(static_cast<int>(dashes - words.begin()), arguments);
    } catch (const CLI::Success& request) {
        app.exit(request);
        options.command = Command::Nothing;
    } catch (const CLI::ParseError& error) {
        throw Error(std::string(error.what()) + " (see strideview --help)");
    }
    return options;
}

} // namespace strideview
