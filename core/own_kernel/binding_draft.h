#pragma once

#include "core/own_kernel/binding.h"
#include "core/own_kernel/parameter_names.h"

// A binding while it is being made. Its stages run in the order in which they are declared here.

namespace strideview {

struct BindingDraft {
    const KernelText& text;
    const KernelInput& input;
    const KernelChoices& choices;
    const InputReader& readFile;
    /// The kernel's body or, for a host function, all of the code.
    QString body;
    Binding binding;
    LaunchPlan plan;

    /// These are indices of parameters.
    std::optional<std::size_t> inputParameter{};
    std::size_t resultParameter = 0;
    /// For each parameter, what its name suggests if it is a whole number.
    std::vector<NumberRole> numberRoles{};
    /// How many channels of a colour picture the kernel gets interleaved, or 0.
    std::size_t channels = 0;
    /// How many neighbouring columns of any other matrix make one pixel or element.
    std::size_t groupedColumns = 1;
    bool makesGrey = false;
    bool transposes = false;
    bool multiplies = false;

    [[nodiscard]] const std::vector<Parameter>& parameters() const { return plan.entry.parameters; }
    /// The user's value for a parameter, or an empty string.
    [[nodiscard]] std::string chosen(std::size_t parameter) const {
        const auto found = choices.arguments.find(parameters()[parameter].name);
        return found != choices.arguments.end() ? found->second : std::string();
    }
    [[nodiscard]] bool has(ExtentKind extent) const {
        return std::ranges::any_of(
            numberRoles, [extent](const NumberRole& role) { return role.extent == extent; });
    }
    /// It is null if the parameter is no array, or has a problem.
    [[nodiscard]] const BoundArray* arrayOf(std::size_t parameter) const {
        const BoundArgument& argument = plan.arguments[parameter];
        return argument.kind == BoundArgument::Kind::Array ? &plan.arrays[argument.array] : nullptr;
    }
    /// The matrix's width in the kernel's pixels or elements.
    [[nodiscard]] std::string widthCode() const {
        return groupedColumns > 1 ? "columns / " + std::to_string(groupedColumns) : "columns";
    }
};

/// Gives a field the user's value or else the guess, and calls `use` with it, which returns its
/// meaning. An Error from either function becomes the field's problem.
template <class Guess, class Use>
void fillField(BindingField& field, const std::string& chosen, const Guess& guess, const Use& use) {
    try {
        field.guessed = chosen.empty();
        field.value = field.guessed ? guess() : chosen;
        field.meaning = use(field.value);
    } catch (const Error& error) {
        field.problem = error.what();
    }
}

/// Decides which parameter takes the matrix and which the result, and how the kernel sees the
/// matrix.
void guessRoles(BindingDraft& draft);
void bindArrays(BindingDraft& draft);
/// Chooses the layout, and binds the pitches.
void bindLayouts(BindingDraft& draft);
void bindNumbers(BindingDraft& draft);
void bindGeometry(BindingDraft& draft);

} // namespace strideview
