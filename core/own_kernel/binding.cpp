#include "core/own_kernel/binding_draft.h"

#include <fmt/format.h>

namespace strideview {
namespace {

/// A host function does what the kernels of its file do.
Signature entryOf(const CompiledKernels& compiled, const std::string& name) {
    Signature entry = compiled.find(name);
    for (const Signature& kernel : compiled.signatures) {
        if (entry.onHost) {
            entry.traits.threadAxes = std::max(entry.traits.threadAxes, kernel.traits.axes());
            entry.traits.hasAtomics = entry.traits.hasAtomics || kernel.traits.hasAtomics;
        }
    }
    return entry;
}

void refuseSurplusChoices(const Signature& entry, const KernelChoices& choices) {
    std::vector<std::string> names;
    std::ranges::transform(entry.parameters, std::back_inserter(names), &Parameter::name);
    for (const auto& [name, value] : choices.arguments) {
        if (std::ranges::count(names, name) == 0) {
            throw Error(fmt::format("{} has no parameter named {}; it has {}", entry.name, name,
                                    fmt::join(names, ", ")));
        }
    }
    if (entry.onHost && !(choices.grid + choices.block + choices.shared).empty()) {
        throw Error(entry.name + " launches its kernels itself, so it takes no grid, block or "
                                 "shared memory");
    }
}

} // namespace

KernelChoices KernelChoices::suitedTo(const Signature& kernel) const {
    KernelChoices choices = *this;
    const auto lacks = [&kernel](const std::string& name) {
        return std::ranges::count(kernel.parameters, name, &Parameter::name) == 0;
    };
    choices.entry = kernel.name;
    std::erase_if(choices.arguments, [&](const auto& argument) { return lacks(argument.first); });
    if (lacks(choices.result)) {
        choices.result.clear();
    }
    if (kernel.onHost) {
        choices.grid = choices.block = choices.shared = "";
    }
    return choices;
}

Binding bindKernel(const CompiledKernels& compiled, const KernelInput& input,
                   const KernelChoices& choices, const InputReader& readFile) {
    if (input.matrix()->isRagged()) {
        throw Error("the rows of " + input.name() +
                    " differ in length, and your own kernel can only be given a full matrix");
    }
    const Signature entry = entryOf(compiled, choices.entry);
    refuseSurplusChoices(entry, choices);
    BindingDraft draft{compiled.text,
                       input,
                       choices,
                       readFile,
                       entry.onHost ? compiled.text.code() : compiled.text.bodyOf(entry.name),
                       {.entry = entry.name, .parameterCount = entry.parameters.size()},
                       {entry, input.shape()}};
    for (const Parameter& parameter : entry.parameters) {
        draft.binding.fields.push_back({parameter.name, parameter.declared});
    }
    draft.plan.arguments.resize(entry.parameters.size());
    if (std::ranges::any_of(entry.parameters, &Parameter::isArray) ||
        std::ranges::count(entry.parameters, ParameterKind::Other, &Parameter::kind) == 0) {
        guessRoles(draft);
        bindArrays(draft);
        bindLayouts(draft);
    } else {
        // The matrix can only be meant for a parameter that cannot be bound, which is named below.
        draft.numberRoles.resize(entry.parameters.size());
    }
    bindNumbers(draft);
    if (!entry.onHost) {
        bindGeometry(draft);
    }
    if (draft.plan.launchPerSlice) {
        draft.binding.notes.push_back(fmt::format("{} takes one slice, so it runs once for each of "
                                                  "the {} {}",
                                                  entry.name, input.shape().slices,
                                                  input.isColour() ? "channels" : "slices"));
    }
    std::vector<std::string>& notes = draft.binding.notes;
    notes.erase(std::unique(notes.begin(), notes.end()), notes.end());
    if (std::ranges::all_of(draft.binding.fields,
                            [](const BindingField& field) { return field.problem.empty(); })) {
        draft.binding.plan = std::make_shared<const LaunchPlan>(std::move(draft.plan));
    }
    return std::move(draft.binding);
}

} // namespace strideview
