#include "app/steps/scene/names.h"

#include "core/base/text.h"
#include "core/trace/narration.h"

#include <fmt/format.h>

namespace strideview {
namespace {

constexpr qsizetype longestName = 22;
constexpr qsizetype longestLabel = 16;

/// Whether the members are labelled #0, #1 and so on, because they have no names of their own.
bool numbered(const Plan& plan, const Figure& figure) {
    const Trace& trace = plan.trace();
    return figure.kind == FigureKind::Chain ||
           (figure.kind == FigureKind::Repeated &&
            trace.block(figure.firstMember).name == trace.block(figure.members.back()).name);
}

std::string blockName(const Plan& plan, BlockId block) {
    const Figure* figure = plan.figureOf(block);
    return figure != nullptr && numbered(plan, *figure)
               ? fmt::format("{} #{}", displayName(plan.trace(), figure->firstMember),
                             plan.memberOf(block))
               : displayName(plan.trace(), block);
}

std::string withoutDot(const std::string& path) {
    return path.starts_with('.') ? path.substr(1) : path;
}

} // namespace

QString shortened(const std::string& text, qsizetype characters) {
    const QString whole = QString::fromStdString(text);
    return whole.size() <= characters
               ? whole
               : whole.left(characters / 2) + "…" + whole.right((characters - 1) / 2);
}

std::string withoutIndices(const std::string& name) {
    std::string stem;
    for (const char letter : name) {
        if (!stem.ends_with('[') || letter < '0' || letter > '9') {
            stem += letter;
        }
    }
    return stem;
}

QString titleOf(const Plan& plan, BlockId block) {
    const BlockForm& form = plan.formOf(block);
    const Figure* figure = plan.figureOf(block);
    std::string axes =
        form.shape.rank == 0 ? "" : fmt::format("[{}]", fmt::join(form.shape.axes(), "]["));
    if (figure != nullptr && figure->kind == FigureKind::Repeated && figure->ragged) {
        axes = "[]";
    }
    if (form.pitchBytes != 0) {
        axes += fmt::format(", pitch {} B", grouped(form.pitchBytes));
    }
    return shortened(displayName(plan.trace(), block), longestName) + " : " +
           shortened(form.element->name, longestName) + QString::fromStdString(axes);
}

QString variableLabel(const Plan& plan, BlockId variable) {
    const QString title = titleOf(plan, variable);
    return title.size() <= longestLabel
               ? title
               : shortened(displayName(plan.trace(), variable), longestLabel);
}

QString cellName(const Plan& plan, BlockId block, std::int64_t offset) {
    const BlockForm& form = plan.formOf(block);
    const auto forward = static_cast<std::size_t>(offset);
    const std::string name = blockName(plan, block);
    if (offset >= 0 && form.inCell(forward)) {
        return QString::fromStdString(name + form.path(form.cellNear(forward)));
    }
    return QString::fromStdString(fmt::format("{} {} {} B", name, offset < 0 ? "−" : "+",
                                              grouped(offset < 0 ? 0 - forward : forward)));
}

QString targetName(const Plan& plan, BlockId from, BytePlace target, bool withSide) {
    const Figure* figure = plan.figureOf(target.block);
    const BlockForm& form = plan.formOf(target.block);
    std::string name = blockName(plan, target.block);
    if (figure != nullptr && figure == plan.figureOf(from) && numbered(plan, *figure)) {
        name = fmt::format("#{}", plan.memberOf(target.block));
    }
    if (const std::size_t cell = form.cellNear(target.offset);
        target.offset != form.offsetOf(cell) && target.offset != 0) {
        name += fmt::format(" + {} B", grouped(target.offset));
    } else if (target.offset != 0) {
        const bool wholeElement = form.element->partOf(cell).offset == 0;
        name = "&" + name + (wholeElement ? form.subscripts(cell) : form.path(cell));
    }
    const Block& block = plan.trace().block(target.block);
    const bool across = block.onDevice() != plan.trace().block(from).onDevice();
    const std::string side = withSide && across ? std::string(sideName(block)) + " " : "";
    return QString::fromStdString(side) + shortened(name, longestLabel);
}

QString rowLabel(const Plan& plan, const Figure& figure, std::size_t row, bool withIndex) {
    if (figure.isGroup()) {
        const std::size_t member = row / figure.rowsPerMember;
        return numbered(plan, figure)
                   ? QString("#%1").arg(member)
                   : shortened(displayName(plan.trace(), figure.members[member]), longestLabel);
    }
    const BlockForm& form = figure.form();
    if (figure.isList) {
        return slotLabel(form, row);
    }
    if (form.shape.rank < 2) {
        return figure.grid.rank < 2 ? QString() : QString("[%1]").arg(row);
    }
    const QString offset = QString("+%1").arg(row * figure.rowBytes(figure.firstMember));
    return withIndex ? QString("[%1] ").arg(row % figure.grid.rows) + offset : offset;
}

QString slotLabel(const BlockForm& table, std::size_t slot) {
    return shortened(withoutDot(table.path(slot)), longestLabel);
}

QString columnLabel(const Figure& figure, std::size_t column) {
    const ElementForm& element = *figure.form().element;
    const std::string& field = element.partOf(column).name;
    const std::size_t index = column / element.parts.size();
    if (field.empty()) {
        return QString::number(index);
    }
    return shortened(figure.grid.columns == element.parts.size()
                         ? withoutDot(field)
                         : fmt::format("[{}]{}", index, field),
                     longestLabel);
}

} // namespace strideview
