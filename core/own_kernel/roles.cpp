// Decides which parameter takes the matrix and which the result, and how the kernel sees the
// matrix.

#include "core/own_kernel/binding_draft.h"

#include <QRegularExpression>
#include <fmt/format.h>

namespace strideview {
namespace {

bool mentions(const std::string& text, const char* pattern) {
    return QString::fromStdString(text).contains(
        QRegularExpression(pattern, QRegularExpression::CaseInsensitiveOption));
}

bool meansInput(const std::string& value) {
    return mentions(value, "^input(:|$)");
}

bool meansBlank(const std::string& value) {
    return mentions(value, "^(zeros|empty)(:|$)");
}

/// The first of the array parameters with the highest score. A negative score rules one out.
template <class Score>
std::optional<std::size_t> bestArray(const BindingDraft& draft, const Score& score) {
    std::optional<std::size_t> best;
    int highest = -1;
    for (std::size_t index = 0; index < draft.parameters().size(); ++index) {
        const Parameter& parameter = draft.parameters()[index];
        if (const int own = parameter.isArray() ? score(index, parameter) : -1; own > highest) {
            highest = own;
            best = index;
        }
    }
    return best;
}

void chooseInput(BindingDraft& draft) {
    draft.inputParameter = bestArray(draft, [&](std::size_t index, const Parameter& parameter) {
        const std::string value = draft.chosen(index);
        if (!value.empty() && !meansInput(value)) {
            return -1;
        }
        // A filter's weights may well come before the picture, and be the only pointer to const.
        const bool helper = mentions(parameter.name, "mask|filter|kernel|weight|coef|lut");
        const bool output =
            isNamedLikeResult(parameter.name) || parameter.name == draft.choices.result;
        return (helper ? 0 : 32) + (parameter.pointsToConst ? 16 : 0) +
               (isNamedLikeInput(parameter.name) ? 8 : 0) + (output ? 0 : 4) +
               (storesInto(draft.body, parameter.name) ? 0 : 2) + (value.empty() ? 0 : 1);
    });
}

void chooseResult(BindingDraft& draft) {
    for (const Parameter& parameter : draft.parameters()) {
        if (parameter.isArray() && !parameter.pointsToConst) {
            draft.binding.possibleResults.push_back(parameter.name);
        }
    }
    const std::string& named = draft.choices.result;
    const std::optional<std::size_t> result =
        bestArray(draft, [&](std::size_t index, const Parameter& parameter) {
            if (!named.empty() || parameter.pointsToConst || index == draft.inputParameter) {
                return parameter.name == named ? 0 : -1;
            }
            const std::string value = draft.chosen(index);
            const int signs = (isNamedLikeResult(parameter.name) ? 8 : 0) +
                              (storesInto(draft.body, parameter.name) ? 4 : 0);
            if (meansBlank(value) || value.empty()) {
                return signs + (value.empty() ? 1 : 2);
            }
            return signs > 0 ? signs : -1;
        });
    if (!result && !named.empty()) {
        throw Error(fmt::format("{} has no pointer named {} to hold the result",
                                draft.plan.entry.name, named));
    }
    const std::optional<std::size_t> any =
        bestArray(draft, [](std::size_t, const Parameter&) { return 0; });
    if (!any) {
        throw Error(draft.plan.entry.name + " takes no pointer, so it cannot be given a matrix");
    }
    draft.resultParameter = result.value_or(draft.inputParameter.value_or(*any));
    draft.binding.result = draft.parameters()[draft.resultParameter].name;
}

/// For a parameter that does not tell its element, takes the type that the kernel casts it to, or
/// else the matrix's.
void settleElement(const BindingDraft& draft, Parameter& parameter) {
    static const std::map<std::string, ElementType> scalars{
        {"float", ElementType::Float32}, {"double", ElementType::Float64},
        {"int", ElementType::Int32},     {"unsigned", ElementType::UInt32},
        {"uint", ElementType::UInt32},   {"unsigned int", ElementType::UInt32},
        {"short", ElementType::Int16},   {"unsigned short", ElementType::UInt16},
        {"ushort", ElementType::UInt16}, {"uint16_t", ElementType::UInt16},
        {"uchar", ElementType::UInt8},   {"unsigned char", ElementType::UInt8},
        {"uint8_t", ElementType::UInt8}, {"int32_t", ElementType::Int32}};
    const ElementType own = draft.input.matrix()->type();
    if (!parameter.type) {
        const std::string cast = elementCastIn(draft.body);
        const bool vector = mentions(cast, "[a-z][234]$");
        const auto known = scalars.find(cast.substr(0, cast.size() - (vector ? 1 : 0)));
        parameter.type = known != scalars.end() ? known->second : own;
        parameter.element = known != scalars.end() ? cast : std::string(cudaNameOf(own));
        parameter.lanes = known != scalars.end() && vector ? cast.back() - '0' : 1;
    }
    // The compiler knows cuComplex only as a pair of numbers.
    if (parameter.lanes == 2 && elementBytes(*parameter.type) >= 4 &&
        kindOf(*parameter.type) == 'f' &&
        (isComplex(own) || mentions(parameter.declared, "complex"))) {
        parameter.type = *parameter.type == ElementType::Float32 ? ElementType::Complex64
                                                                 : ElementType::Complex128;
        parameter.lanes = 1;
    }
}

void chooseChannels(BindingDraft& draft) {
    const Parameter& parameter = draft.parameters()[*draft.inputParameter];
    const Parameter& result = draft.parameters()[draft.resultParameter];
    const std::string& kernel = draft.plan.entry.name;
    const bool takesChannels = draft.has(ExtentKind::Channels);
    const bool countsInThrees =
        draft.body.contains(QRegularExpression(R"(\*\s*[34]\b|\b[34]\s*\*|CHANNELS)"));
    const bool namedColour = mentions(parameter.name, "rgb|bgr|colou?r");
    const bool namedGrey =
        mentions(kernel, "gr[ae]y|lum[ai]") || mentions(result.name, "gr[ae]y|lum[ai]");
    const bool converts =
        mentions(kernel, "(rgba?|bgra?|colou?r|to_?).*(gr[ae]y|lum[ai])|gr[ae]y_?scale");
    const bool pixels = parameter.lanes == 3 || parameter.lanes == 4 || takesChannels ||
                        (countsInThrees && (namedColour || mentions(kernel, "rgb|bgr") ||
                                            converts || (namedGrey && draft.input.isColour())));
    const std::size_t named = mentions(parameter.name + " " + kernel, "rgba|bgra") ? 4 : 3;
    const std::string value = draft.chosen(*draft.inputParameter);
    if (value == "input:interleaved" ||
        (pixels && draft.input.isColour() && value != "input:planar")) {
        draft.channels = parameter.lanes > 1 ? parameter.lanes
                         : takesChannels || value == "input:interleaved"
                             ? draft.input.shape().slices
                             : named;
    } else if (parameter.lanes > 1) {
        draft.groupedColumns = parameter.lanes;
    } else if (pixels && !takesChannels && !draft.input.isColour() &&
               draft.input.shape().columns % named == 0) {
        draft.groupedColumns = named;
    }
    draft.makesGrey = (draft.channels > 1 || draft.groupedColumns > 2) && result.lanes == 1 &&
                      &result != &parameter && (namedGrey || parameter.lanes > 1);
}

bool wantsLaunchPerSlice(const BindingDraft& draft) {
    const KernelTraits& traits = draft.plan.entry.traits;
    // Whoever counts the slices into a size of their own means the kernel to see them all.
    bool countsSlices = mentions(draft.choices.grid, "slices|count");
    for (std::size_t index = 0; index < draft.parameters().size(); ++index) {
        countsSlices = countsSlices || (!draft.parameters()[index].isArray() &&
                                        mentions(draft.chosen(index), "slices|count"));
    }
    return draft.input.shape().slices > 1 && draft.channels == 0 && !countsSlices &&
           !draft.has(ExtentKind::Slices) && !draft.has(ExtentKind::Channels) &&
           !traits.readsLayeredTexture && traits.axes() < 3 &&
           (traits.axes() == 2 || draft.has(ExtentKind::Columns));
}

} // namespace

void guessRoles(BindingDraft& draft) {
    // For the simulated device the fetch is inlined, and its name is only in the text.
    draft.plan.entry.traits.readsLayeredTexture |= draft.body.contains("tex2DLayered");
    for (Parameter& parameter : draft.plan.entry.parameters) {
        if (parameter.isArray()) {
            settleElement(draft, parameter);
        }
        draft.numberRoles.push_back(roleOf(parameter));
    }
    chooseInput(draft);
    chooseResult(draft);
    if (draft.inputParameter) {
        chooseChannels(draft);
    }
    std::string names = draft.plan.entry.name;
    if (draft.plan.entry.onHost) {
        for (const WrittenKernel& kernel : draft.text.kernels()) {
            names += " " + kernel.name.toStdString();
        }
    }
    draft.transposes = mentions(names, "transpos");
    draft.multiplies =
        mentions(names, "mat(rix)?_?(mul|vec|prod)|gem[mv]|^product|\\bmm\\b") ||
        std::ranges::count(draft.numberRoles, ExtentKind::Letter, &NumberRole::extent) == 2;
    draft.plan.launchPerSlice = wantsLaunchPerSlice(draft);
}

} // namespace strideview
