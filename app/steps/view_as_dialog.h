#pragma once

#include "app/steps/scene/plan.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QPushButton;
class QSpinBox;

namespace strideview {

/// Lets the user read an allocation as another element type, or in rows of another length.
class ViewAsDialog : public QDialog {
    Q_OBJECT

public:
    /// Opens on `block`, or with noBlock on the first one.
    ViewAsDialog(std::shared_ptr<const Plan> plan, BlockId block, QWidget* parent);

signals:
    /// `choices` are all of the plan's, with the one for `block` added or removed.
    void chosen(const strideview::ViewChoices& choices, strideview::BlockId block);

private:
    [[nodiscard]] BlockId block() const;
    [[nodiscard]] ViewAs view() const;
    void showBlock();
    void check();
    void finish(const std::optional<ViewAs>& view);

    std::shared_ptr<const Plan> m_plan;
    QComboBox* m_block;
    QComboBox* m_type;
    QSpinBox* m_columns;
    QLabel* m_outcome;
    QPushButton* m_apply;
    QPushButton* m_recorded;
};

/// Returns the plan's choices with `view` set for `block`, or with no choice for it if `view` is
/// empty. All rows of one table change together, and so do both copies of an array.
ViewChoices withChoice(const Plan& plan, BlockId block, const std::optional<ViewAs>& view);

} // namespace strideview
