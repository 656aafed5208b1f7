#include "core/own_kernel/parameter_names.h"

#include <QRegularExpression>
#include <algorithm>

namespace strideview {
namespace {

bool isOneOf(const QString& word, const char* alternatives) {
    return word.contains(QRegularExpression(QString("^(?:%1)$").arg(alternatives)));
}

constexpr const char* inputWords = "[pdg]?(in|inp|input|src|source)|idata|old|prev|orig(inal)?";
constexpr const char* resultWords =
    "[pdg]?(out|output|dst|dest|res|result)|odata|destination|target|new|next";
/// Words that say nothing about whose extent a number is.
constexpr const char* fillerWords =
    "n|nb|nr|no|num|number|of|total|in|bytes?|elem(ent)?s?|floats|count|size|dim|len|length|"
    "im|img|image|pic|picture|frame|mat|matrix|data|array|arr|vec|vector|vol|volume|grid|"
    "global|full|dev|device|i|u|p";

struct ExtentWords {
    ExtentKind extent;
    const char* words;
};

/// The first entry that matches a word decides.
constexpr std::array extentWords{
    ExtentWords{ExtentKind::Pitch, "[sd]?pitch|stride|step"},
    ExtentWords{ExtentKind::Rows,
                "(n|num)?rows|nrow|(img|image)?height|h|ny|dimy|sizey|ysize|ydim"},
    ExtentWords{ExtentKind::Columns,
                "(n|num)?(cols|columns)|ncol|(img|image)?width|w|nx|dimx|sizex|xsize|xdim|ld"},
    ExtentWords{ExtentKind::Slices,
                "(n|num)?(slices|layers|planes|images|frames)|depth|batch(es)?|nz|dimz|sizez|zsize|"
                "zdim"},
    ExtentWords{ExtentKind::Channels, "(n|num)?(channels|chans)|nch"},
    ExtentWords{ExtentKind::Count,
                "n|num|size|count|len|length|total|numel|(n|num)?(elem(ent)?s|pixels)"}};

} // namespace

QStringList wordsOf(const std::string& name) {
    static const QRegularExpression word("[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[0-9]+");
    QStringList words;
    for (const QRegularExpressionMatch& match : word.globalMatch(QString::fromStdString(name))) {
        words << match.captured().toLower();
    }
    return words;
}

bool isNamedLikeInput(const std::string& name) {
    return std::ranges::any_of(wordsOf(name),
                               [](const QString& word) { return isOneOf(word, inputWords); });
}

bool isNamedLikeResult(const std::string& name) {
    return std::ranges::any_of(wordsOf(name),
                               [](const QString& word) { return isOneOf(word, resultWords); });
}

NumberRole roleOf(const Parameter& parameter) {
    if (parameter.kind != ParameterKind::Number ||
        (kindOf(*parameter.type) != 'i' && kindOf(*parameter.type) != 'u')) {
        return {};
    }
    // Each of these has one meaning, though its words have others.
    QString spaced = wordsOf(parameter.name).join(' ');
    spaced.replace(QRegularExpression("^(?:n|dim|size) ([xyz])$|^([xyz]) (?:dim|size)$"), "n\\1\\2")
        .replace(QRegularExpression("^(?:(?:n|num) (row|col)|(row|col)(?:umn)? count)$"), "\\1\\2s")
        .replace(QRegularExpression("^ld([a-c])$"), "ld \\1")
        .replace(QRegularExpression("^spitch$"), "src pitch")
        .replace(QRegularExpression("^dpitch$"), "dst pitch");
    if (parameter.lanes > 1) {
        const bool all = parameter.element != "cudaExtent" && parameter.lanes < 4 &&
                         isOneOf(spaced, "((img|image|vol|volume) )?(size|dims?|shape|extent|res)");
        return {all ? ExtentKind::All : ExtentKind::None};
    }
    if (spaced == "m" || spaced == "k") {
        return {ExtentKind::Letter};
    }
    for (const auto& [extent, spellings] : extentWords) {
        QStringList words = spaced.split(' ');
        if (words.removeIf([&](const QString& word) { return isOneOf(word, spellings); }) == 0) {
            continue;
        }
        // "in" is a filler in pitchInBytes, and an owner in inPitch and pitchIn.
        const bool namesInput = spaced.startsWith("in ") || spaced.endsWith(" in");
        words.removeIf([&](const QString& word) {
            return (isOneOf(word, fillerWords) && !(namesInput && word == "in")) ||
                   (extent == ExtentKind::Pitch && word == "row");
        });
        return {extent, words};
    }
    return {};
}

std::optional<std::size_t> ownerOf(const NumberRole& role, const std::vector<Parameter>& parameters,
                                   std::optional<std::size_t> input, std::size_t result) {
    if (role.owner.isEmpty()) {
        return std::nullopt;
    }
    for (std::size_t index = 0; index < parameters.size(); ++index) {
        QStringList words = wordsOf(parameters[index].name);
        if (parameters[index].isArray() && std::ranges::all_of(role.owner, [&](const auto& word) {
                return words.contains(word);
            })) {
            return index;
        }
    }
    const QString owner = role.owner.join("");
    return isOneOf(owner, inputWords)    ? input
           : isOneOf(owner, resultWords) ? std::optional(result)
                                         : std::nullopt;
}

} // namespace strideview
