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

bool namesProgram(const QString& word) {
    return isSourceName(word) || word.endsWith(".o");
}

} // namespace

std::vector<std::string> takeProject(const CLI::App& app, std::vector<std::string> words,
                                     Project& project) {
    QStringList all;
    std::ranges::transform(words, std::back_inserter(all), pathOf);
    const CLI::App* command = &app;
    std::vector<std::string> own{words.front()};
    std::vector<qsizetype> operands;
    Project read{.folder = QDir::currentPath()};
    for (qsizetype index = 1, taken = 0; index < all.size(); index += taken) {
        const std::string& word = words[static_cast<std::size_t>(index)];
        const auto named =
            app.get_subcommands([&word](const CLI::App* each) { return each->check_name(word); });
        const bool isCommand = command == &app && operands.empty() && !named.empty();
        if (word == "--" || (isCommand && word != "check" && word != "why" && word != "fix")) {
            return words;
        }
        command = isCommand ? named.front() : command;
        if (!isCommand && !word.starts_with('-')) {
            if (!namesNvcc(all[index])) {
                operands.push_back(index);
            }
            taken = 1;
            continue;
        }
        const qsizetype ownWords = isCommand ? 1 : wordsOfOwnOption(*command, word);
        taken = ownWords == 0 ? read.takeOption(all, index) : 0;
        if (taken == 0) {
            // An unknown option is left for the parser to refuse.
            taken = std::clamp<qsizetype>(ownWords, 1, all.size() - index);
            own.insert(own.end(), words.begin() + index, words.begin() + index + taken);
        }
    }
    std::optional<qsizetype> cell;
    if (command->check_name("why") && operands.size() > 1) {
        cell = operands.back();
        operands.pop_back();
    }
    // The first source file names the program. Without one, the first word does.
    const auto first = std::ranges::find_if(
        operands, [&all](qsizetype index) { return namesProgram(all[index]); });
    if (command == &app && first == operands.end()) {
        return words;
    }
    if (first != operands.end()) {
        std::rotate(operands.begin(), first, first + 1);
    }
    if (!operands.empty()) {
        QString program = all[operands.front()];
        if (program.endsWith(".o")) {
            read.takeFile(program);
            program = relativePath(read.folder, read.files.takeFirst());
        }
        own.push_back(program == all[operands.front()]
                          ? words[static_cast<std::size_t>(operands.front())]
                          : QFile::encodeName(program).toStdString());
        for (const qsizetype index : std::span(operands).subspan(1)) {
            read.takeFile(all[index]);
        }
        read.files.removeIf(
            [&program](const QString& file) { return QFileInfo(file) == QFileInfo(program); });
    }
    if (cell) {
        own.push_back(words[static_cast<std::size_t>(*cell)]);
    }
    project = std::move(read);
    return own;
}

} // namespace strideview
