// The options for a user's own kernel.

#include "app/cli/option_parts.h"

#include <QRegularExpression>
#include <fmt/format.h>

namespace strideview {
namespace {

/// Splits at the commas that are not among a template's arguments.
std::vector<std::string> splitNames(const QString& list) {
    static const QRegularExpression name(R"((?:[^,<>]|(<(?:[^<>]|(?1))*>))+)");
    std::vector<std::string> names;
    for (const QRegularExpressionMatch& match : name.globalMatch(list)) {
        names.push_back(match.captured().trimmed().toStdString());
    }
    return names;
}

} // namespace

CLI::Option* addKernel(CLI::App* command, Options& options,
                       const std::function<void(Kernel)>& builtIn, const std::string& description) {
    const auto parse = [&options, builtIn](const std::string& text) {
        static const QRegularExpression file(R"(^(.*\.cuh?)(?::(.+))?$)",
                                             QRegularExpression::CaseInsensitiveOption);
        // Latin-1 gives each byte back as it came, whatever the file's name is encoded in.
        const QRegularExpressionMatch match = file.match(QString::fromLatin1(QByteArrayView(text)));
        if (match.hasMatch()) {
            options.own.file = match.captured(1).toLatin1().toStdString();
            options.own.names = splitNames(match.captured(2));
        } else if (const std::optional<Kernel> kernel = findNamed(allKernels, text);
                   kernel && builtIn) {
            builtIn(*kernel);
        } else {
            throw CLI::ValidationError(
                "--kernel", builtIn ? fmt::format("{} not in {{{}}}, and no .cu file", text,
                                                  fmt::join(namesOf(allKernels), ","))
                                    : text + " is no .cu file");
        }
    };
    return command->add_option_function<std::string>("--kernel", parse, description)
        ->type_name("KERNEL");
}

void addTolerances(CLI::App* command, Options& options) {
    addNumber(command, "--rtol", options.relativeTolerance,
              "Cells may differ by this much of the reference's magnitude", false);
    addNumber(command, "--atol", options.absoluteTolerance, "Cells may differ by this much more",
              false);
}

void addBinding(CLI::App* command, Options& options) {
    OwnKernelOptions& own = options.own;
    command
        ->add_option(
            "--arg", own.arguments,
            "For your own kernel: an expression, input, a matrix file, zeros:RxC or empty:RxC")
        ->allow_extra_args(false)
        ->type_name("NAME=VALUE");
    command->add_option("--grid", own.grid, "Its blocks (default: enough to cover the result)")
        ->type_name("X,Y,Z");
    command->add_option("--block", own.block, "The threads of each block")->type_name("X,Y,Z");
    command->add_option("--shared", own.shared, "Its dynamic shared memory")->type_name("BYTES");
    command->add_option("--result", own.result, "The parameter that holds its result")
        ->type_name("NAME");
    command->add_option("--reference", options.reference, "Hold its result against this matrix")
        ->type_name("FILE");
    addTolerances(command, options);
    addPositive(command, "--time-limit", options.timeLimit, "Seconds that it may run (default 20)");
    addPositive(command, "--memory-limit", options.memoryLimit,
                "MiB that it and its checks may use on the simulated device (default 4096)");
}

void requireOneKindOfKernel(const Options& options) {
    const OwnKernelOptions& own = options.own;
    if (options.relativeTolerance < 0.0 && options.relativeTolerance) {
        throw Error("--rtol cannot be negative");
    }
    if (options.absoluteTolerance < 0.0 && options.absoluteTolerance) {
        throw Error("--atol cannot be negative");
    }
    if (options.command != Command::Run && options.command != Command::Bench) {
        return;
    }
    if (!own.file.empty()) {
        if (options.tolerance || options.angle || !options.sizes.empty()) {
            throw Error("--tolerance, --angle and --sizes are for the built-in kernels");
        }
        return;
    }
    if (options.command == Command::Run && !options.layout) {
        throw Error("--layout is required (see strideview --help)");
    }
    if (!own.arguments.empty() || options.timeLimit || options.memoryLimit ||
        !(own.grid + own.block + own.shared + own.result + own.program).empty()) {
        throw Error(
            "--arg, --grid, --block, --shared, --result, --program and the limits are for your "
            "own kernel, which --kernel FILE.cu names");
    }
    if (!options.reference.empty() || options.relativeTolerance || options.absoluteTolerance) {
        throw Error(
            "--reference, --rtol and --atol are for your own kernel; for a built-in one, write "
            "the result with --output, and compare it with 'strideview diff'");
    }
}

} // namespace strideview
