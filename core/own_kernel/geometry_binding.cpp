// Chooses the block, the grid and the dynamic shared memory of a launch.

#include "core/base/text.h"
#include "core/own_kernel/binding_draft.h"

#include <QRegularExpression>
#include <bit>
#include <fmt/format.h>
#include <set>

namespace strideview {
namespace {

constexpr std::size_t mostThreads = 1024;
constexpr std::array<std::size_t, 3> largestBlock{1024, 1024, 64};
constexpr std::array<std::size_t, 3> largestGrid{2'147'483'647, 65'535, 65'535};

/// What the grid has to cover along x, y and z.
std::array<std::string, 3> coveredExtents(const BindingDraft& draft) {
    const LaunchPlan& plan = draft.plan;
    const KernelTraits& traits = plan.entry.traits;
    const BoundArray& result = plan.resultArray();
    // A kernel whose threads work together on a small result has a thread for each of its inputs.
    const bool reduces = !draft.multiplies && !draft.makesGrey &&
                         (traits.hasAtomics || traits.hasBarriers) &&
                         result.storedShape().elements() < plan.matrix.elements();
    const bool ofInput = plan.input && (reduces || draft.transposes);
    const BoundArray& array = ofInput ? plan.arrays[*plan.input] : result;
    const bool inPixels = ofInput ? draft.channels > 0 : plan.resultChannels > 0;
    const std::string slices = array.sliced ? "1" : array.slices.code;
    if (traits.axes() < 2) {
        const bool perPixel = inPixels && draft.has(ExtentKind::Channels);
        return {productOf({slices, array.rows.code, perPixel ? "columns" : array.columns.code}),
                "1", "1"};
    }
    const std::string columns = inPixels ? "columns" : array.columns.code;
    if (traits.axes() == 2) {
        return {columns, array.rows.code, "1"};
    }
    return {columns, array.rows.code,
            inPixels && draft.has(ExtentKind::Channels) ? "slices" : slices};
}

/// The values of the constants in the kernel's body whose names match.
std::set<std::size_t> constantsNamed(const BindingDraft& draft, const char* pattern) {
    const QRegularExpression wanted(pattern, QRegularExpression::CaseInsensitiveOption);
    std::set<std::size_t> values;
    for (const auto& [name, value] : draft.text.constants()) {
        if (value > 0 && name.contains(wanted) &&
            draft.body.contains(QRegularExpression("\\b" + name + "\\b"))) {
            values.insert(value);
        }
    }
    return values;
}

/// The extents of the kernel's shared arrays that are written as numbers, less any halo or padding.
std::vector<std::size_t> literalTile(const BindingDraft& draft, std::size_t axes) {
    const QRegularExpressionMatch match =
        QRegularExpression(
            R"(__shared__[\w\s]+\[\s*(\d+)\s*\](?:\s*\[\s*(\d+)\s*(?:\+\s*\d\s*)?\])?)")
            .match(draft.body);
    const std::size_t first = std::bit_floor(match.captured(1).toUInt());
    const std::size_t second = std::bit_floor(match.captured(2).toUInt());
    if (axes == 1 && second == 0 && first >= 32 && first <= mostThreads) {
        return {first};
    }
    return axes > 1 && second >= 4 && first * second <= mostThreads ? std::vector{second, first}
                                                                    : std::vector<std::size_t>();
}

/// The block that a kernel with a tile has been written for. It is empty if there is no sign of
/// one.
std::vector<std::size_t> blockOfTile(const BindingDraft& draft, std::size_t axes) {
    const std::set<std::size_t> both = constantsNamed(
        draft,
        "^(in_?)?((tile|b|block|blk)_?(size|dim|width|s)?|(num_?)?threads(_?per_?block)?|tpb)$");
    const std::set<std::size_t> alongX =
        constantsNamed(draft, "^(tile|b|block)_?(size|dim)?_?(x|w|cols)$");
    const std::set<std::size_t> alongY =
        constantsNamed(draft, "^(tile|b|block)_?(size|dim)?_?(y|h|height|rows)$");
    const std::set<std::size_t>& x = alongX.empty() ? both : alongX;
    const std::set<std::size_t>& y = alongY.empty() ? both : alongY;
    if (x.empty()) {
        return literalTile(draft, axes);
    }
    if (x.size() > 1 || (axes > 1 && (y.size() != 1 || *x.begin() * *y.begin() > mostThreads))) {
        throw Error(
            "the kernel is written for a tile, and it is not clear how many threads that has");
    }
    return axes == 1 ? std::vector{*x.begin()} : std::vector{*x.begin(), *y.begin()};
}

std::string guessedBlock(const BindingDraft& draft) {
    const KernelTraits& traits = draft.plan.entry.traits;
    if (traits.threadAxes == 0) {
        return "1";
    }
    if (const std::vector<std::size_t> tile = blockOfTile(draft, traits.threadAxes);
        !tile.empty()) {
        return fmt::format("{}", fmt::join(tile, ", "));
    }
    if (traits.blockAxes < traits.threadAxes && traits.threadAxes > 1) {
        // Along an axis for which it reads no blockIdx, one block has to cover everything.
        const std::array<std::string, 3> extents = coveredExtents(draft);
        return fmt::format("{}, {}{}", traits.blockAxes > 0 ? "16" : extents[0],
                           traits.blockAxes > 1 ? "16" : extents[1],
                           traits.threadAxes == 3 ? ", " + extents[2] : "");
    }
    if (traits.blockAxes == 0) {
        const Quantity all = evaluate(coveredExtents(draft)[0], draft.plan.matrix);
        return all.size() <= mostThreads ? all.code : "1024";
    }
    return traits.threadAxes == 1 ? "256" : "16, 16";
}

/// How many cells one block covers along an axis: what the kernel multiplies blockIdx by, if that
/// is a constant, and otherwise its threads.
std::size_t cellsPerBlock(const BindingDraft& draft, std::size_t axis) {
    const QString index = QString(R"(blockIdx\s*\.\s*%1)").arg(QChar("xyz"[axis]));
    const QString factor =
        QRegularExpression(
            QString(
                R"((?|%1\s*\*\s*([A-Z]\w+|\d+)\s*[+;)]|[=+(]\s*([A-Z]\w+|\d+)\s*\*\s*%1\s*[+;)]))")
                .arg(index))
            .match(draft.body)
            .captured(1);
    const std::map<QString, std::size_t> constants = draft.text.constants();
    const std::size_t known = constants.contains(factor) ? constants.at(factor) : factor.toUInt();
    if (known == 0 && draft.text.definesMacro(factor) && !factor.isEmpty()) {
        throw Error(fmt::format("each block covers {} cells, and it is not clear how many that is",
                                factor.toStdString()));
    }
    return known > 0 ? known : draft.plan.block.at(axis).size();
}

std::string guessedGrid(const BindingDraft& draft) {
    const std::array<std::string, 3> extents = coveredExtents(draft);
    std::vector<std::string> parts;
    for (std::size_t axis = 0; axis < draft.plan.entry.traits.blockAxes; ++axis) {
        const std::size_t cells = cellsPerBlock(draft, axis);
        parts.push_back(cells == 1 || extents.at(axis) == "1"
                            ? extents.at(axis)
                            : fmt::format("({} + {}) / {}", extents.at(axis), cells - 1, cells));
    }
    return parts.empty() ? "1" : fmt::format("{}", fmt::join(parts, ", "));
}

/// Returns the three sizes as text.
std::string readDimensions(const std::string& text, const Shape& matrix,
                           const std::array<std::size_t, 3>& largest,
                           std::array<Quantity, 3>& sizes) {
    const std::vector<std::string> parts = splitExpressions(text);
    if (parts.size() > sizes.size()) {
        throw Error("it has at most three sizes: x, y and z");
    }
    std::vector<std::size_t> values;
    for (std::size_t axis = 0; axis < parts.size(); ++axis) {
        sizes.at(axis) = evaluateSize(parts[axis], matrix, 1, largest.at(axis));
        values.push_back(sizes.at(axis).size());
    }
    return fmt::format("{}", fmt::join(values, " × "));
}

std::string guessedShared(const BindingDraft& draft) {
    const LaunchPlan& plan = draft.plan;
    if (!plan.entry.traits.hasDynamicShared) {
        return "0";
    }
    if (plan.entry.traits.threadAxes > 1) {
        throw Error(
            "the kernel has an extern __shared__ array, and there is no safe guess at its bytes");
    }
    std::size_t bytes = sizeof(float);
    for (const BoundArray& array : plan.arrays) {
        bytes = std::max(bytes, elementBytes(array.type()) * array.parameter.lanes);
    }
    return fmt::format("{} * {}", plan.block[0].size(), bytes);
}

} // namespace

void bindGeometry(BindingDraft& draft) {
    LaunchPlan& plan = draft.plan;
    BindingField block{.name = "block", .option = "--block X,Y,Z"};
    BindingField grid{.name = "grid", .option = "--grid X,Y,Z"};
    BindingField shared{.name = "shared", .option = "--shared BYTES"};
    if (draft.arrayOf(draft.resultParameter) != nullptr) {
        fillField(
            block, draft.choices.block, [&] { return guessedBlock(draft); },
            [&](const std::string& value) {
                const std::string sizes =
                    readDimensions(value, plan.matrix, largestBlock, plan.block);
                if (plan.block[0].size() * plan.block[1].size() * plan.block[2].size() >
                    mostThreads) {
                    throw Error(sizes + " is more than the 1,024 threads that a block can have");
                }
                return sizes + (sizes == "1" ? " thread" : " threads");
            });
        fillField(
            grid, draft.choices.grid, [&] { return guessedGrid(draft); },
            [&](const std::string& value) {
                const std::string sizes =
                    readDimensions(value, plan.matrix, largestGrid, plan.grid);
                return sizes + (sizes == "1" ? " block" : " blocks");
            });
        fillField(
            shared, draft.choices.shared, [&] { return guessedShared(draft); },
            [&](const std::string& value) {
                // A kernel has to opt in to more than this.
                constexpr std::size_t mostSharedBytes = 48 << 10;
                plan.sharedBytes = evaluateSize(value, plan.matrix, 0, mostSharedBytes);
                return byteSize(plan.sharedBytes.size());
            });
    }
    draft.binding.fields.insert(draft.binding.fields.end(), {block, grid, shared});
}

} // namespace strideview
