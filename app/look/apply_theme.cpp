#include "app/look/apply_theme.h"

#include <QApplication>
#include <QFile>
#include <QPalette>

namespace strideview {
namespace {

QString styleSheetFor(const Theme& theme) {
    QFile file(":/style.qss");
    QString sheet = file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
    // Where one name begins with another, the longer one must be replaced first.
    const std::initializer_list<std::pair<const char*, QColor>> colours{
        {"@window", theme.window},
        {"@bar", theme.bar},
        {"@border", theme.border},
        {"@text", theme.text},
        {"@quietText", theme.quietText},
        {"@accentTint", theme.accentTint},
        {"@accent", theme.accent},
        {"@onAccent", theme.onAccent},
        {"@dangerTint", theme.dangerTint},
        {"@danger", theme.danger},
        {"@success", theme.success},
        {"@movedTint", theme.faded(theme.movedTint, 0.6)},
        {"@moved", theme.moved}};
    for (const auto& [name, colour] : colours) {
        sheet.replace(name, colour.name());
    }
    return sheet;
}

} // namespace

void applyTheme(const Theme& theme) {
    Theme::setCurrent(theme);
    QPalette palette(theme.bar, theme.window);
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, theme.text);
        palette.setColor(QPalette::Disabled, role, theme.cellBorder);
    }
    palette.setColor(QPalette::PlaceholderText, theme.cellBorder);
    palette.setColor(QPalette::Base, theme.window);
    palette.setColor(QPalette::ToolTipBase, theme.window);
    palette.setColor(QPalette::Highlight, theme.accent);
    palette.setColor(QPalette::HighlightedText, theme.onAccent);
    QApplication::setPalette(palette);
    qApp->setStyleSheet(styleSheetFor(theme));
}

} // namespace strideview
