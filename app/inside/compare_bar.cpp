#include "app/inside/compare_bar.h"

#include "app/jobs/load_job.h"
#include "app/look/widgets.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QLineEdit>
#include <cmath>

namespace strideview {

CompareBar::CompareBar(const PageState& state, QWidget* parent)
    : QFrame(parent),
      m_state(state),
      m_summary(new ElidedLabel("")),
      m_tolerance(named(new QLineEdit, "tolerance",
                        "A cell may be off by this share of the expected value, or by this much "
                        "where that value is below 1")),
      m_wrongControls(new QWidget) {
    setProperty("role", "card");
    m_summary->setObjectName("compareSummary");
    m_tolerance->setFocusPolicy(Qt::StrongFocus);
    m_tolerance->setFixedWidth(62);
    auto* wrong = new QHBoxLayout(m_wrongControls);
    wrong->setContentsMargins(0, 0, 0, 0);
    wrong->setSpacing(0);
    const auto addButton = [this](QBoxLayout* row, QToolButton* button, auto action) {
        button->setFixedHeight(24);
        row->addWidget(button);
        connect(button, &QToolButton::clicked, this, action);
    };
    addButton(wrong, makeButton("‹", "previousWrong", "The wrong cell before (Shift+N)"),
              [this] { emit wrongCellWanted(-1); });
    addButton(wrong, makeButton("›", "nextWrong", "The next wrong cell (N)"),
              [this] { emit wrongCellWanted(1); });
    addButton(wrong, makeButton("Why?", "whyWrong", "Why the selected cell has its value (W)"),
              [this] { emit whyWanted(); });
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(13, 2, 4, 2);
    layout->addWidget(m_summary, 1);
    layout->addWidget(makeLabel("Tolerance", "quiet"));
    layout->addWidget(m_tolerance);
    layout->addWidget(m_wrongControls);
    addButton(layout, makeButton("×", "stopComparing", "Stop comparing"), [this] { stop(); });
    hide();

    connect(m_tolerance, &QLineEdit::editingFinished, this, [this] {
        bool valid = false;
        const double typed = m_tolerance->text().replace(',', '.').toDouble(&valid);
        if (m_choice && valid && std::isfinite(typed) && typed >= 0 &&
            typed != m_choice->tolerance) {
            m_choice->tolerance = typed;
            start(false);
        } else if (m_choice) {
            m_tolerance->setText(QString::number(m_choice->tolerance));
        }
    });
    connect(&m_job, &BackgroundJob::failed, this, [this](const QString& message) {
        stop();
        emit failed(message);
    });
    connect(&m_job, &BackgroundJob::cancelled, this, &CompareBar::stop);
}

void CompareBar::compare(const WholeArray& array, const WholeArray& reference) {
    m_choice = {{array.name(), array.firstBlock().onDevice(), array.id()},
                {reference.name(), reference.firstBlock().onDevice(), reference.id()},
                nullptr,
                std::max(usualTolerance(array), usualTolerance(reference))};
    start(true);
}

void CompareBar::compareWithFile(const WholeArray& array, const QString& path) {
    m_choice = {{array.name(), array.firstBlock().onDevice(), array.id()},
                {QFileInfo(path).fileName()},
                nullptr,
                usualTolerance(array)};
    start(true, path);
}

void CompareBar::stop() {
    m_choice.reset();
    m_job.cancel();
    showOutcome(nullptr, false);
}

void CompareBar::follow(Moment moment) {
    const bool same = m_plan.lock() == m_state.plan && m_moment == moment;
    m_plan = m_state.plan;
    m_moment = moment;
    if (m_choice && !same) {
        start(false);
    }
}

std::optional<WholeArray> CompareBar::find(const ArrayName& wanted) const {
    std::optional<WholeArray> found;
    for (const WholeArray& array : wholeArraysOf(*m_state.plan)) {
        if (array.name() == wanted.name && array.firstBlock().onDevice() == wanted.onDevice &&
            (!found || array.id() == wanted.id)) {
            found = array;
        }
    }
    return found;
}

void CompareBar::start(bool asked, const QString& path) {
    const std::optional<WholeArray> array = find(m_choice->array);
    const bool withFile = m_choice->matrix || !path.isEmpty();
    const std::optional<WholeArray> reference = withFile ? std::nullopt : find(m_choice->reference);
    if (!array || (!withFile && !reference)) {
        stop();
        return;
    }
    if (!array->liveAt(m_moment.step)) {
        showOutcome(nullptr, false);
        return;
    }
    const auto work = [plan = m_state.plan, id = array->id(), moment = m_moment, choice = *m_choice,
                       other = reference ? reference->id() : noBlock,
                       path](const Progress& progress) {
        Expectation expected{choice.reference.name, other, choice.matrix};
        if (!path.isEmpty()) {
            expected.matrix =
                std::make_shared<const Matrix>(loadMatrix(path, {}, progress.part(0, 0.5)).matrix);
        }
        return std::make_shared<const Comparison>(plan, id, moment, expected, choice.tolerance,
                                                  progress.part(path.isEmpty() ? 0 : 0.5, 1));
    };
    m_job.start("Comparing " + array->name(), work,
                [this, asked, plan = m_plan](const std::shared_ptr<const Comparison>& comparison) {
                    m_choice->matrix = comparison->expectation().matrix;
                    if (plan.lock() == m_state.plan && comparison->moment() == m_moment) {
                        showOutcome(comparison, asked);
                    }
                });
}

void CompareBar::showOutcome(const std::shared_ptr<const Comparison>& comparison, bool asked) {
    if (comparison) {
        m_summary->setText(comparison->summary());
        m_tolerance->setText(QString::number(comparison->tolerance()));
        m_wrongControls->setVisible(comparison->wrongCount() > 0);
    }
    setVisible(comparison != nullptr);
    emit compared(comparison, asked);
}

} // namespace strideview
