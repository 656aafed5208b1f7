#include "app/window/device_button.h"

#include "app/look/widgets.h"
#include "core/device/gpu.h"

#include <QActionGroup>
#include <QMenu>

namespace strideview {

DeviceButton::DeviceButton(DeviceChoice wanted, QWidget* parent) : QToolButton(parent) {
    named(this, "device", "The device that allocations, copies and kernels run on");
    setProperty("role", "outlined");
    setStyleSheet("padding: 4px 4px;");
    setPopupMode(InstantPopup);
    setMenu(new QMenu(this));
    auto* group = new QActionGroup(this);
    const auto offer = [this, group](DeviceChoice device, const QString& text) {
        QAction* action = group->addAction(menu()->addAction(text));
        action->setCheckable(true);
        connect(action, &QAction::triggered, this, [this, device, text] {
            m_device = device;
            setText((device == DeviceChoice::Gpu ? "● " : "○ ") + text + " ▾");
            emit changed();
        });
        return action;
    };

    const GpuSurvey survey = surveyGpus();
    const bool found = !survey.gpus.empty();
    m_obstacle = found ? QString() : "No GPU: " + qtText(survey.obstacle);
    QAction* gpu = offer(DeviceChoice::Gpu, found ? qtText(survey.gpus.front().name) : m_obstacle);
    QAction* simulated = offer(DeviceChoice::Simulated, "Simulated GPU");
    gpu->setEnabled(found);
    (found && wanted != DeviceChoice::Simulated ? gpu : simulated)->trigger();
}

} // namespace strideview
