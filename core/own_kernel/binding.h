#pragma once

#include "core/base/error.h"
#include "core/own_kernel/compilation.h"
#include "core/own_kernel/kernel_input.h"
#include "core/own_kernel/launch_plan.h"

#include <map>

namespace strideview {

/// What the user has decided. Whatever is empty is guessed. docs/own-kernel.md has the values'
/// forms.
struct KernelChoices {
    std::string entry{};
    std::optional<Layout> layout{};
    /// The values by the parameters' names.
    std::map<std::string, std::string> arguments{};
    std::string grid{};
    std::string block{};
    std::string shared{};
    /// The name of the parameter that holds the result.
    std::string result{};

    /// These choices for that kernel, without the ones that it has no use for.
    [[nodiscard]] KernelChoices suitedTo(const Signature& kernel) const;
    bool operator==(const KernelChoices&) const = default;
};

/// One line of the form: a parameter, the grid, the block or the shared memory.
struct BindingField {
    std::string name;
    /// The parameter's type.
    std::string declared{};
    /// The user's value, or else the guess. It is empty if there is neither.
    std::string value{};
    bool guessed = true;
    /// What the value comes to: "400", "the result, 300 × 400 float32".
    std::string meaning{};
    /// Why it cannot be used. It is empty if it can.
    std::string problem{};
    /// The option that would answer the problem: "--arg radius=NUMBER".
    std::string option{};
};

struct Binding {
    std::string entry;
    /// The layouts that suit the parameters, with the usual one first.
    std::vector<Layout> layouts{};
    Layout layout = Layout::Flat;
    /// The parameters in their order, and then the grid, the block and the shared memory if the
    /// entry is a kernel.
    std::vector<BindingField> fields{};
    std::size_t parameterCount = 0;
    /// The parameters that could hold the result, and the one that does.
    std::vector<std::string> possibleResults{};
    std::string result{};
    std::vector<std::string> notes{};
    /// There is none if any field has a problem.
    std::shared_ptr<const LaunchPlan> plan{};
};

/// The chosen layout is not one that the kernel's parameters can take.
class UnsuitableLayout : public Error {
public:
    using Error::Error;
};

/// Reads the matrix file that a value names. It throws an Error if it cannot.
using InputReader = std::function<std::shared_ptr<const KernelInput>(const std::string& path)>;

/// Gives each parameter of the chosen kernel a value. Throws an Error for what is wrong with no
/// single field: an unknown kernel or parameter, a layout that does not suit, or ragged rows.
Binding bindKernel(const CompiledKernels& compiled, const KernelInput& input,
                   const KernelChoices& choices, const InputReader& readFile);

} // namespace strideview
