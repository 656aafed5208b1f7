#include "app/steps/step_list_model.h"

#include "app/look/widgets.h"
#include "core/base/text.h"
#include "core/trace/narration.h"

namespace strideview {
namespace {

/// A tree view lays out every child of an open entry, so a longer loop does not open.
constexpr std::size_t mostChildren = 100'000;

// An index's id is 0 at the top level, and otherwise its parent's row plus 1.
bool isChild(const QModelIndex& index) {
    return index.internalId() != 0;
}

/// Returns the text for one call of a loop. Under "cudaMalloc d_rows[i]" that is the same label
/// with the allocation's own name, "cudaMalloc d_rows[2]". Under any other label it is the whole
/// call.
std::string loopCallText(const Trace& trace, std::size_t index) {
    const Step step = trace.step(index);
    const BlockId subject = step.transfer ? step.transfer->to.block : ownBlock(trace, step, index);
    const std::string name = displayName(trace, subject);
    const std::string anyTurn = name.substr(0, name.rfind('[')) + "[i]";
    if (name.ends_with(']') && step.label.ends_with(" " + anyTurn)) {
        return step.label.substr(0, step.label.size() - anyTurn.size()) + name;
    }
    return callText(step);
}

} // namespace

void StepListModel::setPlan(std::shared_ptr<const Plan> plan) {
    beginResetModel();
    m_plan = std::move(plan);
    m_entries.clear();
    m_rowOfGroup.clear();
    if (m_plan) {
        std::string_view section;
        for (const StepGroup& group : m_plan->trace().groups()) {
            if (group.section != section) {
                m_entries.push_back({&group, true});
                section = group.section;
            }
            m_rowOfGroup.push_back(static_cast<int>(m_entries.size()));
            m_entries.push_back({&group, false});
        }
    }
    endResetModel();
}

const StepListModel::Entry& StepListModel::entryAt(const QModelIndex& index) const {
    return m_entries.at(isChild(index) ? index.internalId() - 1
                                       : static_cast<std::size_t>(index.row()));
}

std::size_t StepListModel::partsOf(const Entry& entry) const {
    const StepGroup& group = *entry.group;
    return entry.heading ? 1 : group.count > 1 ? group.count : m_plan->trace().rowsOf(group.first);
}

bool StepListModel::isHeading(const QModelIndex& index) const {
    return entryAt(index).heading;
}

std::optional<Severity> StepListModel::severityOf(const QModelIndex& index) const {
    const StepGroup& group = *entryAt(index).group;
    if (isHeading(index) || (isChild(index) && group.count == 1)) {
        return std::nullopt;
    }
    const std::size_t last = positionOf(index).step;
    const std::vector<StepFinding>& all = m_plan->trace().findings();
    std::optional<Severity> gravest;
    for (auto found = std::ranges::lower_bound(all, isChild(index) ? last : group.first, {},
                                               &StepFinding::step);
         found != all.end() && found->step <= last; ++found) {
        gravest = std::max(gravest.value_or(Severity::Warning), found->finding.severity);
    }
    return gravest;
}

Position StepListModel::positionOf(const QModelIndex& index) const {
    const StepGroup& group = *entryAt(index).group;
    const auto child = static_cast<std::size_t>(index.row());
    if (!isChild(index)) {
        return {group.first + (isHeading(index) ? 0 : group.count - 1)};
    }
    return group.count > 1 ? Position{group.first + child} : Position{group.first, child};
}

QModelIndex StepListModel::entryOf(std::size_t step) const {
    return index(m_rowOfGroup.at(m_plan->trace().groupOf(step)), 0);
}

QModelIndex StepListModel::itemOf(Position position) const {
    const QModelIndex entry = entryOf(position.step);
    const StepGroup& group = *entryAt(entry).group;
    if (rowCount(entry) == 0 || (group.count == 1 && !position.row)) {
        return entry;
    }
    const std::size_t child =
        group.count > 1 ? position.step - group.first : position.row.value_or(0);
    return index(static_cast<int>(child), 0, entry);
}

QModelIndex StepListModel::index(int row, int column, const QModelIndex& parent) const {
    if (!hasIndex(row, column, parent)) {
        return {};
    }
    return createIndex(row, column, static_cast<quintptr>(parent.row()) + 1);
}

QModelIndex StepListModel::parent(const QModelIndex& child) const {
    return isChild(child) ? createIndex(static_cast<int>(child.internalId() - 1), 0)
                          : QModelIndex();
}

int StepListModel::rowCount(const QModelIndex& parent) const {
    if (!parent.isValid()) {
        return static_cast<int>(m_entries.size());
    }
    const std::size_t parts = isChild(parent) ? 1 : partsOf(entryAt(parent));
    return parts > 1 && parts <= mostChildren ? static_cast<int>(parts) : 0;
}

QString StepListModel::textOf(const QModelIndex& index) const {
    const StepGroup& group = *entryAt(index).group;
    if (!isChild(index)) {
        return qtText(isHeading(index) ? group.section : group.label);
    }
    if (group.count == 1) {
        return QString("row %1").arg(index.row());
    }
    return qtText(loopCallText(m_plan->trace(), positionOf(index).step));
}

QVariant StepListModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) {
        return {};
    }
    if (role == Qt::DisplayRole) {
        return textOf(index);
    }
    if (role == Qt::ToolTipRole && !isHeading(index)) {
        return plainToolTip(qtText(callText(m_plan->trace().step(positionOf(index).step))));
    }
    if (const std::size_t parts = partsOf(entryAt(index));
        role == countRole && !isChild(index) && parts > 1) {
        return qtText(entryAt(index).group->count > 1 ? "× " + grouped(parts)
                                                      : counted(parts, "row"));
    }
    return {};
}

} // namespace strideview
