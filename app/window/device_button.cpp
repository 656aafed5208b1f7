#include "app/window/device_button.h"

#include "app/look/widgets.h"

#include <QActionGroup>
#include <QMenu>

namespace strideview {

DeviceButton::DeviceButton(DeviceChoice wanted, QWidget* parent)
    : QToolButton(parent),
      m_wanted(wanted),
      m_gpu(new QAction("Looking for a GPU…", this)),
      m_simulated(new QAction("Simulated GPU", this)) {
    named(this, "device", "The device that allocations, copies and kernels run on");
    setProperty("role", "outlined");
    setPopupMode(InstantPopup);
    setMenu(new QMenu(this));
    auto* group = new QActionGroup(this);
    for (QAction* action : {m_gpu, m_simulated}) {
        action->setCheckable(true);
        menu()->addAction(group->addAction(action));
        connect(action, &QAction::triggered, this, [this, action] {
            m_wanted = action == m_gpu ? DeviceChoice::Gpu : DeviceChoice::Simulated;
            choose(m_wanted);
        });
    }
    m_gpu->setEnabled(false);
    choose(DeviceChoice::Simulated);
    m_survey.start(
        {}, [](const Progress&) { return surveyGpus(); },
        [this](const GpuSurvey& survey) { offer(survey); });
}

void DeviceButton::offer(const GpuSurvey& survey) {
    const bool found = !survey.gpus.empty();
    m_obstacle = qtText(survey.obstacle);
    m_gpu->setEnabled(found);
    m_gpu->setText(found ? "GPU: " + qtText(survey.gpus.front().name) : "No GPU: " + m_obstacle);
    choose(found && m_wanted != DeviceChoice::Simulated ? DeviceChoice::Gpu
                                                        : DeviceChoice::Simulated);
}

void DeviceButton::choose(DeviceChoice device) {
    m_device = device;
    QAction* chosen = device == DeviceChoice::Gpu ? m_gpu : m_simulated;
    chosen->setChecked(true);
    setText((device == DeviceChoice::Gpu ? "●  " : "○  ") + chosen->text() + "  ▾");
    emit changed();
}

} // namespace strideview
