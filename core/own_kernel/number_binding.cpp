// Gives each number parameter its value. Only extents are guessed.

#include "core/matrix/element.h"
#include "core/own_kernel/binding_draft.h"

#include <cmath>
#include <fmt/format.h>

namespace strideview {
namespace {

[[noreturn]] void askForNumber(const std::string& reason = "there is no safe guess") {
    throw Error(reason + ": give a number, or an expression over rows, columns, slices and count");
}

/// The parameter that is called by this single letter, in either case.
std::optional<std::string> letterOf(const BindingDraft& draft, const char* letter) {
    for (const Parameter& parameter : draft.parameters()) {
        if (!parameter.isArray() && wordsOf(parameter.name) == QStringList{letter}) {
            return parameter.name;
        }
    }
    return std::nullopt;
}

bool isRowLengthOfMatrix(const BindingDraft& draft, const std::string& name) {
    return draft.inputParameter &&
           multipliesBy(draft.body, draft.parameters()[*draft.inputParameter].name, name);
}

/// Books disagree on which of m, n and k is the inner extent of a product. The kernel shows it, as
/// it multiplies by the length of a row to index a matrix.
std::string extentOfProduct(const BindingDraft& draft, const std::string& name) {
    std::map<std::string, std::string> rowLengths;
    bool allSquare = true;
    for (const BoundArray& array : draft.plan.arrays) {
        allSquare = allSquare && array.rows.size() == draft.plan.matrix.rows &&
                    array.columns.size() == draft.plan.matrix.rows;
        for (const char* letter : {"m", "n", "k"}) {
            if (const std::string each = *letterOf(draft, letter);
                array.contents && multipliesBy(draft.body, array.name(), each)) {
                rowLengths.emplace(each, array.columns.code);
            }
        }
    }
    if (rowLengths.size() == 2) {
        return rowLengths.contains(name) ? rowLengths[name] : "rows";
    }
    if (!allSquare) {
        askForNumber("it is not clear which extent of the product this is");
    }
    return "rows";
}

std::string countOfMatrix(const BindingDraft& draft) {
    if (draft.channels > 0) {
        const bool inPixels = draft.makesGrey || draft.has(ExtentKind::Channels) ||
                              draft.parameters()[*draft.inputParameter].lanes > 1;
        return productOf({"rows", "columns", inPixels ? "1" : std::to_string(draft.channels)});
    }
    if (draft.plan.launchPerSlice) {
        return productOf({"rows", draft.widthCode()});
    }
    return draft.groupedColumns > 1 ? fmt::format("count / {}", draft.groupedColumns) : "count";
}

/// Guesses m, n, k, size and their kin, whose meaning depends on the other parameters.
std::string extentOfVagueName(const BindingDraft& draft, std::size_t index) {
    const std::string& name = draft.parameters()[index].name;
    const std::optional<std::string> m = letterOf(draft, "m");
    const std::optional<std::string> n = letterOf(draft, "n");
    const std::optional<std::string> k = letterOf(draft, "k");
    const bool namesExtents = draft.has(ExtentKind::Rows) || draft.has(ExtentKind::Columns);
    if (m && n && k && (name == m || name == n || name == k)) {
        return extentOfProduct(draft, name);
    }
    if (m && n && !namesExtents && (name == m || name == n)) {
        const bool mCountsColumns =
            isRowLengthOfMatrix(draft, *m) && !isRowLengthOfMatrix(draft, *n);
        return (name == m) == mCountsColumns ? draft.widthCode() : "rows";
    }
    const auto counts = std::ranges::count_if(draft.numberRoles, [](const NumberRole& role) {
        return role.extent == ExtentKind::Count && role.owner.isEmpty();
    });
    if (draft.numberRoles[index].extent != ExtentKind::Count || counts > 1 || namesExtents) {
        askForNumber();
    }
    if (draft.plan.entry.traits.axes() < 2 && !isRowLengthOfMatrix(draft, name)) {
        return countOfMatrix(draft);
    }
    if (draft.plan.matrix.rows != draft.plan.matrix.columns / draft.groupedColumns) {
        askForNumber("it seems to be the side of a square, and the matrix is " +
                     draft.plan.matrix.text());
    }
    return "rows";
}

std::string extentOfArray(const BindingDraft& draft, const BoundArray& array, ExtentKind extent) {
    const bool isResult = &array == &draft.plan.resultArray();
    switch (extent) {
    case ExtentKind::Rows:
        return array.rows.code;
    case ExtentKind::Columns:
        return isResult && draft.plan.resultChannels > 0 ? "columns" : array.columns.code;
    case ExtentKind::Slices:
        return array.slices.code;
    case ExtentKind::Count:
        // The size of a square filter is its side as often as the number of its weights.
        if (array.rows.size() == 1 || isResult) {
            return productOf(
                {array.sliced ? "1" : array.slices.code, array.rows.code, array.columns.code});
        }
        [[fallthrough]];
    default:
        askForNumber();
    }
}

std::string guessedNumber(const BindingDraft& draft, std::size_t index) {
    const NumberRole& role = draft.numberRoles[index];
    const auto owner =
        ownerOf(role, draft.parameters(), draft.inputParameter, draft.resultParameter);
    if (owner && owner != draft.inputParameter && draft.arrayOf(*owner) != nullptr) {
        return extentOfArray(draft, *draft.arrayOf(*owner), role.extent);
    }
    if (!role.owner.isEmpty() && (!owner || owner != draft.inputParameter)) {
        askForNumber();
    }
    switch (role.extent) {
    case ExtentKind::Rows:
        return "rows";
    case ExtentKind::Columns:
        return draft.widthCode();
    case ExtentKind::Slices:
        return "slices";
    case ExtentKind::Channels:
        return draft.channels == 0 || draft.channels == draft.plan.matrix.slices
                   ? "slices"
                   : std::to_string(draft.channels);
    case ExtentKind::All:
        return draft.widthCode() +
               (draft.parameters()[index].lanes == 2 ? ", rows" : ", rows, slices");
    case ExtentKind::Count:
    case ExtentKind::Letter:
        return owner ? countOfMatrix(draft) : extentOfVagueName(draft, index);
    default:
        askForNumber();
    }
}

std::string useNumber(BindingDraft& draft, std::size_t index, const std::string& value) {
    const Parameter& parameter = draft.parameters()[index];
    const std::vector<std::string> parts =
        parameter.lanes > 1 ? splitExpressions(value) : std::vector{value};
    if (parts.size() != parameter.lanes) {
        throw Error(fmt::format("a {} needs {} numbers, with commas between them",
                                parameter.element, parameter.lanes));
    }
    std::vector<std::string> texts;
    for (const std::string& part : parts) {
        const Quantity number = evaluate(part, draft.plan.matrix);
        const std::optional<Element> element = Element::from({number.value}, *parameter.type);
        if (!element ||
            (kindOf(*parameter.type) != 'f' && element->number().real != number.value)) {
            throw Error(fmt::format("{} does not fit in {}", static_cast<double>(number.value),
                                    parameter.declared));
        }
        texts.push_back(element->exactText());
        draft.plan.arguments[index].numbers.push_back(number);
    }
    return fmt::format("{}", fmt::join(texts, ", "));
}

} // namespace

void bindNumbers(BindingDraft& draft) {
    for (std::size_t index = 0; index < draft.parameters().size(); ++index) {
        const Parameter& parameter = draft.parameters()[index];
        BindingField& field = draft.binding.fields[index];
        if (parameter.kind == ParameterKind::Other) {
            field.problem =
                "Strideview cannot make a value of this type; pass pointers and numbers "
                "instead, or write a solve() that takes those and launches the kernel";
        } else if (parameter.kind == ParameterKind::Number && field.option.empty()) {
            field.option = "--arg " + field.name + "=NUMBER";
            fillField(
                field, draft.chosen(index), [&] { return guessedNumber(draft, index); },
                [&](const std::string& value) { return useNumber(draft, index, value); });
        }
    }
}

} // namespace strideview
