// nvcc's options do not follow the rules of Strideview's own, so they are read before those.

#include "app/cli/commands.h"
#include "app/cli/option_parts.h"

#include <QDir>

namespace strideview {
namespace {

/// How many words Strideview's own option has, or 0 if it is none.
qsizetype wordsOfOwnOption(const CLI::App& command, const std::string& word) {
    const CLI::Option* option = command.get_option_no_throw(word.substr(0, word.find('=')));
    return option == nullptr                                                             ? 0
           : option->get_items_expected_min() > 0 && word.find('=') == std::string::npos ? 2
                                                                                         : 1;
}

bool namesProgram(const std::string& word) {
    return isSourceName(pathOf(word)) || word.ends_with(".o");
}

/// Gives the project all of the files but the first source, and returns the word for that one. If
/// there is no source among them, the first word names the program.
std::string takeFiles(std::vector<std::string> files, Project& project) {
    if (const auto first = std::ranges::find_if(files, namesProgram); first != files.end()) {
        std::rotate(files.begin(), first, first + 1);
    }
    std::string program = files.front();
    if (program.ends_with(".o")) {
        project.takeFile(pathOf(program));
        program = QFile::encodeName(relativePath(project.folder, project.files.takeFirst()))
                      .toStdString();
    }
    for (const std::string& file : std::span(files).subspan(1)) {
        project.takeFile(pathOf(file));
    }
    project.files.removeIf(
        [&program](const QString& file) { return QFileInfo(file) == QFileInfo(pathOf(program)); });
    return program;
}

/// The words of a command line, by whose they are.
struct SortedWords {
    const CLI::App* command;
    /// Strideview's name, its command and its options.
    std::vector<std::string> own;
    std::vector<std::string> operands{};
    Project project{.folder = QDir::currentPath()};
};

/// Returns nothing for a command that runs no program.
std::optional<SortedWords> sortWords(const CLI::App& app, const std::vector<std::string>& words) {
    QStringList all;
    std::ranges::transform(words, std::back_inserter(all), pathOf);
    SortedWords sorted{&app, {words.front()}};
    for (qsizetype index = 1, taken = 0; index < all.size(); index += taken) {
        const std::string& word = words[static_cast<std::size_t>(index)];
        const auto named =
            app.get_subcommands([&word](const CLI::App* each) { return each->check_name(word); });
        const bool isCommand = sorted.command == &app && sorted.operands.empty() && !named.empty();
        if (word == "--" || (isCommand && word != "check" && word != "why" && word != "fix")) {
            return std::nullopt;
        }
        taken = 1;
        if (isCommand) {
            sorted.command = named.front();
            sorted.own.push_back(word);
        } else if (word.starts_with('-')) {
            const qsizetype ownWords = wordsOfOwnOption(*sorted.command, word);
            taken = ownWords == 0 ? sorted.project.takeOption(all, index) : 0;
            if (taken == 0) {
                // An unknown option is left for the parser to refuse.
                taken = std::clamp<qsizetype>(ownWords, 1, all.size() - index);
                sorted.own.insert(sorted.own.end(), words.begin() + index,
                                  words.begin() + index + taken);
            }
        } else if (!namesNvcc(all[index])) {
            sorted.operands.push_back(word);
        }
    }
    return sorted;
}

} // namespace

std::vector<std::string> takeProject(const CLI::App& app, std::vector<std::string> words,
                                     Project& project) {
    std::optional<SortedWords> sorted = sortWords(app, words);
    if (!sorted ||
        (sorted->command == &app && std::ranges::none_of(sorted->operands, namesProgram))) {
        return words;
    }
    auto& [command, own, operands, read] = *sorted;
    const auto cell = operands.end() - (command->check_name("why") && operands.size() > 1 ? 1 : 0);
    if (!operands.empty()) {
        own.push_back(takeFiles({operands.begin(), cell}, read));
    }
    own.insert(own.end(), cell, operands.end());
    project = std::move(read);
    return own;
}

} // namespace strideview
