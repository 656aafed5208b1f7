#include "core/program/pasted/advice.h"

#include "core/program/build.h"
#include "core/program/diagnostics.h"
#include "core/program/pasted/code_text.h"
#include "core/program/pasted/listing.h"
#include "core/program/pasted/source_form.h"
#include "core/program/pasted/wrapper.h"
#include "core/program/source_text.h"
#include "core/program/translation_units.h"

#include <QFileInfo>

namespace strideview {
namespace {

using Errors = std::vector<Diagnostic>;

/// Builds another text in the request's place. Returns nothing if the build could not be done, as
/// when it was stopped or there is no compiler. Advice then does without it.
std::optional<Errors> errorsOfTrial(ProgramRequest request, const QString& text,
                                    const Progress& progress) {
    request.text = text;
    request.costs = CostCounting::None;
    request.replays = false;
    try {
        std::vector<SourceFile> sources = listedSources(request);
        const BuildDirectory directory(QFileInfo(request.path).absolutePath());
        ToolRunner tools(request, directory.path(), progress);
        const Build build{request, sources, directory, tools};
        const std::optional<QString> log =
            request.onGpu ? buildForGpu(build) : buildForSimulator(build);
        return log ? diagnosticsOf(*log, sources, !request.onGpu) : Errors();
    } catch (const BuildStopped&) {
        return std::nullopt;
    } catch (const Error&) {
        return std::nullopt;
    }
}

/// A compiler may not mind what looks like a leftover, such as a no-break space or a line under
/// `#if 0`. If the errors stay the same without the leftovers, then they have another cause.
bool cleaningHelps(const ProgramRequest& request, const Errors& errors, const QString& cleaned,
                   SourceForm form, const Progress& progress) {
    const QString entry = form == SourceForm::Program ? "" : "\nint main() {}\n";
    const std::optional<Errors> before =
        entry.isEmpty() ? errors : errorsOfTrial(request, request.text + entry, progress);
    const std::optional<Errors> after = errorsOfTrial(request, cleaned + entry, progress);
    return !before || !after ||
           !std::ranges::equal(*before, *after, {}, &Diagnostic::message, &Diagnostic::message);
}

/// The name that an error of clang or nvcc calls unknown, or empty.
QString unknownNameIn(const Diagnostic& error) {
    static const QRegularExpression unknown(
        R"re((?|(?:undeclared identifier|unknown type name|no template named) '(\w+)'|identifier "(\w+)" is undefined|^(\w+) is not a template))re");
    return unknown.match(QString::fromStdString(error.message)).captured(1);
}

/// Supplies names until the compiler misses no more. It reports only so many errors at a time, and
/// one missing name can hide another. Returns the errors that remain.
std::optional<Errors> supplyNames(pasted::Wrapper& wrapper, const ProgramRequest& request,
                                  const Progress& progress) {
    constexpr int mostRounds = 12;
    for (int round = 1;; ++round) {
        std::optional<Errors> errors = errorsOfTrial(request, wrapper.program(), progress);
        if (!errors || round == mostRounds) {
            return errors;
        }
        bool supplied = false;
        for (const Diagnostic& error : *errors) {
            const QString name = unknownNameIn(error);
            supplied = (!name.isEmpty() && wrapper.supply(name)) || supplied;
        }
        if (!supplied) {
            return errors;
        }
    }
}

std::string listOfNames(QStringList names) {
    constexpr qsizetype mostNamed = 8;
    if (names.size() > mostNamed + 1) {
        names = names.first(mostNamed) << QString("%1 more").arg(names.size() - mostNamed);
    }
    const QString last = names.takeLast();
    return (names.isEmpty() ? last : names.join(", ") + " and " + last).toStdString();
}

void adviseOnFragment(PasteAdvice& advice, const ProgramRequest& request,
                      const Progress& progress) {
    const QString text = advice.source.value_or(request.text);
    const PasteHint fragment{"fragment", 0,
                             "this is a fragment: its statements need a main() around them"};
    if (text.size() > longestFragment) {
        advice.hints.push_back(fragment);
        return;
    }
    pasted::Wrapper wrapper(QString(text).replace("\r\n", "\n"));
    if (wrapper.isDeviceCode()) {
        advice.hints.push_back({"kernel-body", 0,
                                "these statements are from the inside of a kernel; put them in a "
                                "__global__ function"});
        return;
    }
    const std::optional<Errors> errors = supplyNames(wrapper, request, progress);
    advice.hints.push_back(fragment);
    if (!wrapper.guessedNames().isEmpty()) {
        advice.hints.push_back({"undeclared-names", 0,
                                "it never declares " + listOfNames(wrapper.guessedNames()) +
                                    ", which can be guessed from the code"});
    }
    if (errors && !errors->empty()) {
        advice.hints.push_back(
            {"still-fails", 0,
             "with a main(), this error will remain: " + errors->front().message});
    }
    advice.source = wrapper.program();
    advice.addsMain = true;
}

/// The form of the text, or Program if one of its own headers has the main().
SourceForm formWithHeaders(const ProgramRequest& request) {
    const std::vector<SourceFile> sources = gatherSources(request);
    const bool inHeader =
        std::any_of(sources.begin() + 1, sources.end(), [](const SourceFile& header) {
            return formOf(QString::fromStdString(header.text)) == SourceForm::Program;
        });
    return inHeader ? SourceForm::Program : formOf(request.text);
}

bool hasMisspeltMain(const QString& text) {
    return pasted::has(pasted::codeOf(text),
                       R"(^(int|void)\s+(?i:[main]{3,5})\s*\(\s*(\)|void\b|int\s+argc\b))");
}

} // namespace

PasteAdvice adviseOnPaste(const ProgramRequest& request, const std::vector<Diagnostic>& diagnostics,
                          PastedAs meaning, const Progress& progress) {
    // A file of a project is not meant to be a program by itself.
    const bool inProject = !request.project.files.isEmpty() ||
                           std::ranges::any_of(diagnostics, [](const Diagnostic& error) {
                               return !error.addition.empty();
                           });
    if (diagnostics.empty() || inProject || request.text.size() > longestPaste) {
        return {};
    }
    const SourceForm form = formWithHeaders(request);
    const bool program = meaning == PastedAs::Program;
    const bool fragment = program && form == SourceForm::Fragment;
    PasteAdvice advice;
    if (pasted::CleanText clean = pasted::withoutLeftovers(request.text);
        !clean.hints.empty() &&
        (fragment || cleaningHelps(request, diagnostics, clean.text, form, progress))) {
        advice = {std::move(clean.hints), std::move(clean.text)};
    }
    if (hasMisspeltMain(request.text)) {
        return advice;
    }
    if (fragment) {
        adviseOnFragment(advice, request, progress);
    } else if (program && form == SourceForm::Kernels) {
        advice.hints.push_back(
            {"bare-kernels", 0,
             "kernels need no main() to run on a matrix: use `strideview run MATRIX --kernel " +
                 request.path.toStdString() + "`"});
    }
    return advice;
}

} // namespace strideview
