// Which facts there are, and what each takes.

#include "app/lesson/script/facts.h"
#include "core/base/error.h"

#include <QStringList>

namespace strideview {
namespace {

/// For each name its arguments: "path", "number", or the words that may stand there.
using Signatures = std::map<QString, QStringList>;

const Signatures& numberFacts() {
    static const Signatures all{{"bytes", {"path"}}, {"pitch", {"path"}},
                                {"value", {"path"}}, {"offset", {"path"}},
                                {"copied", {}},      {"blocks", {"device|host"}},
                                {"threads", {}},     {"sectors", {"load|store"}}};
    return all;
}

void checkNumber(const Expression& fact, const LessonSizes& sizes);

void checkPath(const Expression& path, const LessonSizes& sizes) {
    if (path.kind == ExpressionKind::Subscript) {
        checkNumber(path.operands.back(), sizes);
    }
    if (path.kind == ExpressionKind::Subscript || path.kind == ExpressionKind::Member) {
        checkPath(path.operands.front(), sizes);
    } else if (path.kind != ExpressionKind::Name) {
        throw Error("an allocation or a cell is needed here, such as d_a or d_a[1][2]");
    }
}

/// False if it is none of these.
bool checkAmong(const Signatures& signatures, const Expression& fact, const LessonSizes& sizes) {
    const auto found = signatures.find(fact.word);
    if (found == signatures.end() ||
        (fact.kind != ExpressionKind::Name && fact.kind != ExpressionKind::Call)) {
        return false;
    }
    const QStringList& wanted = found->second;
    const QString form = fact.word + (wanted.isEmpty() ? "" : "(" + wanted.join(", ") + ")");
    bool fits = std::ssize(fact.operands) == wanted.size();
    for (qsizetype index = 0; fits && index < wanted.size(); ++index) {
        const Expression& argument = fact.operands[static_cast<std::size_t>(index)];
        if (wanted[index] == "path") {
            checkPath(argument, sizes);
        } else if (wanted[index] == "number") {
            checkNumber(argument, sizes);
        } else {
            fits = argument.kind == ExpressionKind::Name &&
                   wanted[index].split('|').contains(argument.word);
        }
    }
    if (!fits) {
        throw Error("this is written " + form.toStdString());
    }
    return true;
}

void checkNumber(const Expression& fact, const LessonSizes& sizes) {
    if (fact.kind == ExpressionKind::Subscript || fact.kind == ExpressionKind::Member) {
        throw Error("a cell's number is written value(d_a[1][2])");
    }
    if (fact.kind == ExpressionKind::Operator) {
        checkNumber(fact.operands.front(), sizes);
        checkNumber(fact.operands.back(), sizes);
    } else if (const bool isSize = fact.kind == ExpressionKind::Name && sizes.contains(fact.word);
               fact.kind != ExpressionKind::Number && !isSize &&
               !checkAmong(numberFacts(), fact, sizes)) {
        throw Error("'" + fact.word.toStdString() + "' is no size and no number of the run");
    }
}

} // namespace

void checkFact(const Expression& fact, const LessonSizes& sizes) {
    static const Signatures texts{
        {"result", {}}, {"finding", {}}, {"ending", {}}, {"printed", {"number"}}};
    if (!checkAmong(texts, fact, sizes)) {
        checkNumber(fact, sizes);
    }
}

void checkClick(const Expression& click, const LessonSizes& sizes) {
    static const Signatures clicks{{"written", {}},
                                   {"blamed", {}},
                                   {"load", {"number"}},
                                   {"store", {"number"}},
                                   {"holding", {"path", "number"}},
                                   {"byte", {"path", "number"}}};
    if (!checkAmong(clicks, click, sizes)) {
        throw Error("'click' is one of written, blamed, load(5), store(5), holding(d_a, 7) and "
                    "byte(d_a, 512)");
    }
}

} // namespace strideview
