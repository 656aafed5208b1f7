#include "app/kernel/remembered_choices.h"

#include "app/look/widgets.h"
#include "app/window/preferences.h"

#include <QJsonObject>

namespace strideview {
namespace {

constexpr std::array textChoices{
    std::pair("kernel", &KernelChoices::entry), std::pair("grid", &KernelChoices::grid),
    std::pair("block", &KernelChoices::block), std::pair("shared", &KernelChoices::shared),
    std::pair("result", &KernelChoices::result)};

} // namespace

KernelChoices rememberedChoices(const QString& path) {
    const QJsonObject form = preferences::kernelForm(path);
    KernelChoices choices;
    for (const auto& [key, choice] : textChoices) {
        choices.*choice = form[key].toString().toStdString();
    }
    choices.layout = findNamed(allLayouts, form["layout"].toString().toStdString());
    const QJsonObject arguments = form["arguments"].toObject();
    for (const QString& name : arguments.keys()) {
        choices.arguments[name.toStdString()] = arguments[name].toString().toStdString();
    }
    return choices;
}

void rememberChoices(const QString& path, const KernelChoices& choices) {
    if (path.isEmpty()) {
        return;
    }
    QJsonObject arguments;
    for (const auto& [name, value] : choices.arguments) {
        arguments[qtText(name)] = qtText(value);
    }
    QJsonObject form{{"arguments", arguments},
                     {"layout", choices.layout ? qtText(nameOf(*choices.layout)) : ""}};
    for (const auto& [key, choice] : textChoices) {
        form[key] = qtText(choices.*choice);
    }
    preferences::setKernelForm(path, form);
}

} // namespace strideview
