#pragma once

#include "app/steps/scene/frame_state.h"

#include <QAbstractItemModel>

namespace strideview {

/// A trace's steps under their sections' headings. A loop of like calls, or a copy of several
/// rows, is one entry with children.
class StepListModel : public QAbstractItemModel {
    Q_OBJECT

public:
    /// "× 5" or "5 rows", for an entry that stands for several.
    static constexpr int countRole = Qt::UserRole;

    using QAbstractItemModel::QAbstractItemModel;

    void setPlan(std::shared_ptr<const Plan> plan);

    [[nodiscard]] bool isHeading(const QModelIndex& index) const;
    /// The gravest finding of the item's steps, if they have any.
    [[nodiscard]] std::optional<Severity> severityOf(const QModelIndex& index) const;
    /// Where a click on the item leads: for a loop, to its last call.
    [[nodiscard]] Position positionOf(const QModelIndex& index) const;
    [[nodiscard]] QModelIndex entryOf(std::size_t step) const;
    /// Returns the child that is at `position` or, if there is none, its entry.
    [[nodiscard]] QModelIndex itemOf(Position position) const;

    [[nodiscard]] QModelIndex index(int row, int column,
                                    const QModelIndex& parent = {}) const override;
    [[nodiscard]] QModelIndex parent(const QModelIndex& child) const override;
    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& /*parent*/ = {}) const override { return 1; }
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;

private:
    struct Entry {
        const StepGroup* group;
        bool heading;
    };

    [[nodiscard]] const Entry& entryAt(const QModelIndex& index) const;
    [[nodiscard]] std::size_t partsOf(const Entry& entry) const;
    [[nodiscard]] QString textOf(const QModelIndex& index) const;

    std::shared_ptr<const Plan> m_plan;
    std::vector<Entry> m_entries;
    std::vector<int> m_rowOfGroup;
};

} // namespace strideview
