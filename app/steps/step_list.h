#pragma once

#include "app/steps/playhead.h"
#include "app/steps/step_list_model.h"

#include <QTreeView>

namespace strideview {

/// Marks the playhead's step, opens a short loop while the playhead is in it, and seeks on a click.
class StepList : public QTreeView {
    Q_OBJECT

public:
    explicit StepList(Playhead& playhead, QWidget* parent = nullptr);

protected:
    void drawRow(QPainter* painter, const QStyleOptionViewItem& option,
                 const QModelIndex& index) const override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void follow();
    /// The playhead's item, or the entry that hides it.
    [[nodiscard]] QModelIndex markedItem() const;

    Playhead& m_playhead;
    StepListModel m_model;
    QPersistentModelIndex m_entered;
    bool m_openedOnEntry = false;
};

} // namespace strideview
