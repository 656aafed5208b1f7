// Chooses each array's layout, and binds the parameters that take a pitch.

#include "core/base/named.h"
#include "core/own_kernel/binding_draft.h"

#include <QRegularExpression>
#include <fmt/format.h>
#include <set>

namespace strideview {
namespace {

// A user's value for such a parameter starts with one of these, and ends with an array's name.
constexpr std::string_view inBytes = "pitch:";
constexpr std::string_view inElements = "stride:";

std::vector<std::size_t> plainPointersOf(const BindingDraft& draft) {
    std::vector<std::size_t> pointers;
    for (std::size_t index = 0; index < draft.parameters().size(); ++index) {
        if (draft.parameters()[index].kind == ParameterKind::Pointer) {
            pointers.push_back(index);
        }
    }
    return pointers;
}

bool stepsInBytes(const BindingDraft& draft) {
    return draft.body.contains(
        QRegularExpression(R"((char|uint8_t)\s*(const\s*)?\*\s*[)>]|/\s*sizeof)"));
}

bool anyArrayIsMultipliedBy(const BindingDraft& draft, const std::string& factor) {
    return std::ranges::any_of(plainPointersOf(draft), [&](std::size_t pointer) {
        return multipliesBy(draft.body, draft.parameters()[pointer].name, factor);
    });
}

bool takesPitch(const BindingDraft& draft, std::size_t index) {
    const std::string value = draft.chosen(index);
    const Parameter& parameter = draft.parameters()[index];
    if (parameter.kind != ParameterKind::Number || !value.empty()) {
        return parameter.kind == ParameterKind::Number &&
               (value.starts_with(inBytes) || value.starts_with(inElements));
    }
    if (draft.numberRoles[index].extent != ExtentKind::Pitch || plainPointersOf(draft).empty()) {
        return false;
    }
    // A stride or a step is as often that of a convolution or of a loop.
    return QString::fromStdString(parameter.name).contains("pitch", Qt::CaseInsensitive) ||
           (draft.has(ExtentKind::Columns) && draft.has(ExtentKind::Rows) &&
            (stepsInBytes(draft) || !draft.numberRoles[index].owner.isEmpty() ||
             wordsOf(parameter.name).contains("row")));
}

/// The pointer that a pitch belongs to: the one that it is named after, or stands after, or has the
/// same place as.
std::size_t ownerOfPitch(const BindingDraft& draft, std::size_t index,
                         const std::vector<std::size_t>& pitches) {
    const std::vector<std::size_t> pointers = plainPointersOf(draft);
    if (const auto named = ownerOf(draft.numberRoles[index], draft.parameters(),
                                   draft.inputParameter, draft.resultParameter)) {
        return *named;
    }
    const auto followsPointer = [&](std::size_t pitch) {
        return pitch > 0 && std::ranges::count(pointers, pitch - 1) > 0;
    };
    if (pitches.size() == 1 && draft.numberRoles[index].owner.isEmpty()) {
        const bool inputIsPlain =
            draft.inputParameter && std::ranges::count(pointers, *draft.inputParameter) > 0;
        return inputIsPlain ? *draft.inputParameter : pointers.front();
    }
    if (std::ranges::all_of(pitches, followsPointer)) {
        return index - 1;
    }
    if (pitches.size() == pointers.size()) {
        return pointers[std::ranges::find(pitches, index) - pitches.begin()];
    }
    throw Error("it is not clear whose pitch this is: give pitch:ARRAY, or a number");
}

std::string guessedPitch(const BindingDraft& draft, std::size_t index,
                         const std::vector<std::size_t>& pitches) {
    const Parameter& parameter = draft.parameters()[index];
    const std::string& owner = draft.parameters()[ownerOfPitch(draft, index, pitches)].name;
    const QString name = QString::fromStdString(parameter.name).toLower();
    if (name.contains(QRegularExpression("elem|floats"))) {
        return std::string(inElements) + owner;
    }
    // A size_t pitch is what cudaMallocPitch returns, even if the kernel mistakes it for elements.
    if (name.contains("byte") || stepsInBytes(draft) ||
        (name.contains("pitch") && elementBytes(*parameter.type) == sizeof(std::size_t))) {
        return std::string(inBytes) + owner;
    }
    if (name.contains("stride") && anyArrayIsMultipliedBy(draft, parameter.name)) {
        return std::string(inElements) + owner;
    }
    throw Error(fmt::format("it may count bytes or elements: give {1}{0} for bytes, or {2}{0} for "
                            "elements",
                            owner, inBytes, inElements));
}

/// Returns the arrays that have a pitch among the parameters.
std::set<std::size_t> bindPitches(BindingDraft& draft, const std::vector<std::size_t>& pitches) {
    std::set<std::size_t> pitched;
    for (const std::size_t index : pitches) {
        const auto use = [&](const std::string& value) {
            const std::string name = value.substr(value.find(':') + 1);
            const auto array = std::ranges::find(draft.plan.arrays, name, &BoundArray::name);
            if (array == draft.plan.arrays.end() ||
                array->parameter.kind != ParameterKind::Pointer) {
                throw Error(name + " is no plain pointer that has an array");
            }
            const std::size_t unit = value.starts_with(inBytes)
                                         ? 1
                                         : elementBytes(array->type()) * array->parameter.lanes;
            const auto place = static_cast<std::size_t>(array - draft.plan.arrays.begin());
            draft.plan.arguments[index] = {BoundArgument::Kind::Pitch, {}, place, unit};
            pitched.insert(place);
            return std::string(unit == 1 ? "the pitch in bytes" : "the pitch in elements");
        };
        BindingField& field = draft.binding.fields[index];
        field.option = "--arg " + field.name + "=pitch:ARRAY";
        fillField(
            field, draft.chosen(index), [&] { return guessedPitch(draft, index, pitches); }, use);
        draft.numberRoles[index] = {ExtentKind::Pitch};
    }
    return pitched;
}

/// A kernel with a single pitch uses it for all arrays of that width, but for those that it indexes
/// with the width itself.
void shareLonePitch(const BindingDraft& draft, std::set<std::size_t>& pitched) {
    const std::size_t rowBytes = draft.plan.arrays[*pitched.begin()].rowBytes();
    for (std::size_t array = 0; array < draft.plan.arrays.size(); ++array) {
        bool packed = draft.plan.arrays[array].rowBytes() != rowBytes;
        for (std::size_t index = 0; index < draft.parameters().size(); ++index) {
            packed = packed || (draft.numberRoles[index].extent == ExtentKind::Columns &&
                                multipliesBy(draft.body, draft.plan.arrays[array].name(),
                                             draft.parameters()[index].name));
        }
        if (!packed) {
            pitched.insert(array);
        }
    }
}

struct Suitable {
    std::vector<Layout> layouts;
    /// What the kernel takes.
    const char* reason;
};

Suitable suitableFor(const BindingDraft& draft, ParameterKind kind, bool hasPitch) {
    switch (kind) {
    case ParameterKind::PointerTable:
        if (draft.has(ExtentKind::Slices) || draft.plan.entry.traits.axes() == 3) {
            return {{Layout::Stacked, Layout::Jagged, Layout::JaggedSlab}, "a table of pointers"};
        }
        return {{Layout::Jagged, Layout::JaggedSlab}, "a table of pointers to rows"};
    case ParameterKind::PitchedPointer:
        return {{Layout::StackedPitched, Layout::Pitched}, "a cudaPitchedPtr"};
    case ParameterKind::Texture:
        return {{Layout::StackedTexture}, "a texture object"};
    default:
        return hasPitch ? Suitable{{Layout::Pitched, Layout::StackedPitched, Layout::Flat},
                                   "a plain pointer with a pitch"}
                        : Suitable{{Layout::Flat}, "plain pointers and no pitch"};
    }
}

void chooseLayout(BindingDraft& draft, bool hasPitch) {
    // The matrix's parameter decides, unless it is a plain pointer and another one is not.
    ParameterKind kind =
        draft.parameters()[draft.inputParameter.value_or(draft.resultParameter)].kind;
    for (const Parameter& parameter : draft.parameters()) {
        kind = kind == ParameterKind::Pointer && !hasPitch && parameter.isArray() ? parameter.kind
                                                                                  : kind;
    }
    const auto [layouts, reason] = suitableFor(draft, kind, hasPitch);
    draft.binding.layouts = layouts;
    draft.binding.layout = draft.plan.layout = draft.choices.layout.value_or(layouts.front());
    if (std::ranges::count(layouts, draft.plan.layout) == 0) {
        throw UnsuitableLayout(fmt::format("the {} layout does not suit {}, which takes {}; use {}",
                                           nameOf(draft.plan.layout), draft.plan.entry.name, reason,
                                           fmt::join(namesOf(layouts), " or ")));
    }
}

} // namespace

void bindLayouts(BindingDraft& draft) {
    std::vector<std::size_t> pitches;
    for (std::size_t index = 0; index < draft.parameters().size(); ++index) {
        if (takesPitch(draft, index)) {
            pitches.push_back(index);
        }
    }
    std::set<std::size_t> pitched = bindPitches(draft, pitches);
    if (pitches.size() == 1 && !pitched.empty() &&
        roleOf(draft.parameters()[pitches[0]]).owner.isEmpty()) {
        shareLonePitch(draft, pitched);
    }
    chooseLayout(draft, !pitches.empty());
    for (std::size_t index = 0; index < draft.plan.arrays.size(); ++index) {
        BoundArray& array = draft.plan.arrays[index];
        const std::vector<Layout> layouts =
            suitableFor(draft, array.parameter.kind, pitched.contains(index)).layouts;
        array.layout = std::ranges::count(layouts, draft.plan.layout) > 0 ? draft.plan.layout
                                                                          : layouts.front();
        Placement{array.layout, array.storedShape(), array.type()}.checkLimits();
    }
}

} // namespace strideview
