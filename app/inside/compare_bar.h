#pragma once

#include "app/arrays/comparison.h"
#include "app/arrays/page_state.h"
#include "app/jobs/background_job.h"

#include <QFrame>

class QLabel;
class QLineEdit;

namespace strideview {

/// Compares an array with a reference, and shows the outcome. The choice holds by the arrays'
/// names, so it lasts from step to step and from run to run.
class CompareBar : public QFrame {
    Q_OBJECT

public:
    /// The state must outlive it.
    explicit CompareBar(const PageState& state, QWidget* parent = nullptr);

    void compare(const WholeArray& array, const WholeArray& reference);
    void compareWithFile(const WholeArray& array, const QString& path);
    void stop();
    /// Compares anew if the plan or the moment is another than before.
    void follow(Moment moment);

    [[nodiscard]] bool active() const { return m_choice.has_value(); }
    [[nodiscard]] BackgroundJob& job() { return m_job; }

signals:
    /// It is null while there is no outcome. `asked` is false if only the step or the run is new.
    void compared(std::shared_ptr<const strideview::Comparison> comparison, bool asked);
    /// The user wants the next wrong cell or, with -1, the one before.
    void wrongCellWanted(int direction);
    void whyWanted();
    void failed(const QString& message);

private:
    struct ArrayName {
        QString name;
        bool onDevice = false;
        /// Tells arrays of one name apart, for as long as the program allocates in the same order.
        BlockId id = noBlock;
    };
    struct Choice {
        ArrayName array;
        /// For a file, it has the file's name.
        ArrayName reference;
        std::shared_ptr<const Matrix> matrix{};
        double tolerance = 0;
    };

    [[nodiscard]] std::optional<WholeArray> find(const ArrayName& wanted) const;
    void start(bool asked, const QString& path = {});
    void showOutcome(const std::shared_ptr<const Comparison>& comparison, bool asked);

    const PageState& m_state;
    std::optional<Choice> m_choice;
    std::weak_ptr<const Plan> m_plan;
    Moment m_moment;
    QLabel* m_summary;
    QLineEdit* m_tolerance;
    QWidget* m_wrongControls;
    BackgroundJob m_job;
};

} // namespace strideview
