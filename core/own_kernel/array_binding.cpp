// Gives each pointer parameter an array: the matrix, a file, or a blank one.

#include "core/base/text.h"
#include "core/own_kernel/binding_draft.h"

#include <fmt/format.h>

namespace strideview {
namespace {

Quantity literalSize(std::size_t size) {
    return {static_cast<long double>(size), std::to_string(size)};
}

void takeContents(BindingDraft& draft, BoundArray& array, const KernelInput& from,
                  std::size_t channels) {
    if (from.matrix()->isRagged()) {
        throw Error("the rows of " + from.name() + " differ in length");
    }
    array.contents = from.as(array.type(), channels, draft.binding.notes);
    array.origin = from.name();
    const Shape& shape = array.contents->shape();
    const std::size_t lanes = array.parameter.lanes;
    if (shape.columns % lanes != 0) {
        throw Error(fmt::format("a {} holds {} numbers, and the {} of {} are no multiple of that",
                                array.parameter.element, lanes, counted(shape.columns, "column"),
                                from.name()));
    }
    array.rank = shape.rank;
    array.slices = literalSize(shape.slices);
    array.rows = literalSize(shape.rows);
    array.columns = literalSize(shape.columns / lanes);
}

/// The columns of the input, counted in elements with that many lanes.
std::string inputColumnsCode(const BindingDraft& draft, std::size_t lanes) {
    if (draft.channels > 0) {
        return lanes > 1 ? "columns" : productOf({"columns", std::to_string(draft.channels)});
    }
    return lanes > 1 && draft.groupedColumns > 1 ? draft.widthCode() : "columns";
}

void takeInput(BindingDraft& draft, BoundArray& array) {
    const std::size_t lanes = array.parameter.lanes;
    array.start = ArrayStart::Input;
    takeContents(draft, array, draft.input, draft.channels);
    // The sizes are kept as expressions, so that the program that is written out reads well.
    array.slices.code = array.slices.size() > 1 ? "slices" : "1";
    array.rows.code = array.rank > 1 ? "rows" : "1";
    if (const Quantity columns = evaluate(inputColumnsCode(draft, lanes), draft.plan.matrix);
        columns.value == array.columns.value) {
        array.columns = columns;
    }
}

void takeBlank(const BindingDraft& draft, BoundArray& array, const std::string& extents) {
    std::vector<std::string> parts = splitExpressions(extents);
    if (parts.size() > 3) {
        throw Error("an array has at most three extents: slices, rows and columns");
    }
    array.rank = static_cast<std::uint8_t>(parts.size());
    parts.insert(parts.begin(), 3 - parts.size(), "1");
    if (draft.plan.launchPerSlice && array.rank < 3) {
        parts.front() = "slices";
        array.rank = 3;
    }
    array.slices = evaluateSize(parts[0], draft.plan.matrix, 1, maxAxisLength);
    array.rows = evaluateSize(parts[1], draft.plan.matrix, 1, maxAxisLength);
    array.columns = evaluateSize(parts[2], draft.plan.matrix, 1, maxAxisLength);
    checkedMatrixBytes(array.storedShape(), array.type());
}

/// The second factor of a product: the one array, besides the matrix, that has contents.
const BoundArray* otherFactor(const BindingDraft& draft) {
    for (std::size_t index = 0; index < draft.parameters().size(); ++index) {
        if (const BoundArray* array = draft.arrayOf(index);
            array != nullptr && array->contents && index != draft.inputParameter) {
            return array;
        }
    }
    return nullptr;
}

std::string resultExtents(const BindingDraft& draft, const Parameter& result) {
    const Shape& matrix = draft.plan.matrix;
    const std::string slices = matrix.rank == 3 && draft.channels == 0 ? "slices x " : "";
    const std::string columns =
        draft.makesGrey ? draft.widthCode() : inputColumnsCode(draft, result.lanes);
    if (const BoundArray* other = draft.multiplies ? otherFactor(draft) : nullptr) {
        if (other->rows.size() == matrix.columns && other->rank > 1) {
            return slices + "rows x " + other->columns.code;
        }
        if (other->rows.size() == 1 && other->columns.size() == matrix.columns) {
            return "rows";
        }
    }
    if (draft.transposes && draft.channels == 0) {
        return slices + columns + " x rows";
    }
    return matrix.rank == 1 ? columns : slices + "rows x " + columns;
}

std::string guessedArray(const BindingDraft& draft, std::size_t index) {
    if (index == draft.inputParameter) {
        return "input";
    }
    if (index != draft.resultParameter) {
        throw Error(
            "there is no safe guess: it can be a matrix file, input, zeros:RxC or empty:RxC");
    }
    // An atomic adds to what is there, and so does a product that is scaled by beta.
    const bool isRead = draft.plan.entry.traits.hasAtomics ||
                        std::ranges::count(draft.parameters(), "beta", &Parameter::name) > 0;
    return (isRead ? "zeros:" : "empty:") + resultExtents(draft, draft.parameters()[index]);
}

BoundArray arrayFor(BindingDraft& draft, const Parameter& parameter, const std::string& value) {
    BoundArray array{parameter};
    const std::string word = value.substr(0, value.find(':'));
    if (value == "input" || value == "input:planar" || value == "input:interleaved") {
        takeInput(draft, array);
    } else if (word == "zeros" || word == "empty") {
        array.start = word == "zeros" ? ArrayStart::Zeros : ArrayStart::Empty;
        takeBlank(draft, array,
                  value == word ? resultExtents(draft, parameter) : value.substr(word.size() + 1));
    } else {
        const std::shared_ptr<const KernelInput> file = draft.readFile(value);
        const std::size_t channels = parameter.lanes > 1 ? parameter.lanes : draft.channels;
        array.start = ArrayStart::File;
        takeContents(draft, array, *file, file->isColour() ? channels : 0);
    }
    if (parameter.fixedColumns > 0 && parameter.fixedColumns != array.columns.size()) {
        throw Error(fmt::format("it is declared with rows of {}, and would get rows of {}",
                                grouped(parameter.fixedColumns), grouped(array.columns.size())));
    }
    array.sliced = draft.plan.launchPerSlice && array.slices.size() == draft.plan.matrix.slices;
    return array;
}

void bindArray(BindingDraft& draft, std::size_t index) {
    BindingField& field = draft.binding.fields[index];
    field.option = "--arg " + field.name + "=FILE";
    const auto use = [&](const std::string& value) {
        const BoundArray& array =
            draft.plan.arrays.emplace_back(arrayFor(draft, draft.parameters()[index], value));
        draft.plan.arguments[index] = {.kind = BoundArgument::Kind::Array,
                                       .array = draft.plan.arrays.size() - 1};
        const bool pixels = array.start == ArrayStart::Input && draft.channels > 0;
        return describe(array.storedShape(), array.type()) +
               (pixels ? ", channels interleaved" : "");
    };
    fillField(field, draft.chosen(index), [&] { return guessedArray(draft, index); }, use);
}

/// A result whose rows are three or four times as long as the picture is wide is a picture too.
void recogniseColourResult(BindingDraft& draft) {
    LaunchPlan& plan = draft.plan;
    const Shape stored = plan.resultArray().storedShape();
    const std::size_t channels = stored.columns / plan.matrix.columns;
    if (stored.slices == 1 && stored.rows == plan.matrix.rows &&
        stored.columns % plan.matrix.columns == 0 && channels > 1 &&
        (channels == draft.channels ||
         (channels > 2 && channels <= 4 && channels == plan.resultArray().parameter.lanes))) {
        plan.resultChannels = channels;
        plan.shownChannels =
            channels == draft.channels ? std::min(channels, plan.matrix.slices) : channels;
    }
    const std::size_t slices = plan.shownShape().slices;
    plan.colourResult =
        (slices == 3 || slices == 4) &&
        (draft.input.isColour() || (plan.resultChannels > 0 && draft.channels == 0));
}

} // namespace

void bindArrays(BindingDraft& draft) {
    // The result comes last, because its shape may depend on the others'.
    for (std::size_t index = 0; index < draft.parameters().size(); ++index) {
        if (draft.parameters()[index].isArray() && index != draft.resultParameter) {
            bindArray(draft, index);
        }
    }
    bindArray(draft, draft.resultParameter);
    if (draft.inputParameter && draft.arrayOf(*draft.inputParameter) != nullptr) {
        draft.plan.input = draft.plan.arguments[*draft.inputParameter].array;
    }
    if (draft.arrayOf(draft.resultParameter) != nullptr) {
        draft.plan.result = draft.plan.arguments[draft.resultParameter].array;
        recogniseColourResult(draft);
    }
}

} // namespace strideview
