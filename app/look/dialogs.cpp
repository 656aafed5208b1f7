#include "app/look/dialogs.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>

namespace strideview {

std::optional<int> ask(QWidget* parent, const QString& question, const QStringList& answers) {
    QMessageBox box(QMessageBox::Warning, "Strideview", {}, QMessageBox::Cancel, parent);
    box.setTextFormat(Qt::PlainText);
    box.setText(question);
    QList<QAbstractButton*> buttons;
    for (const QString& answer : answers) {
        QPushButton* button = box.addButton(
            answer, buttons.isEmpty() ? QMessageBox::AcceptRole : QMessageBox::DestructiveRole);
        if (buttons.isEmpty()) {
            box.setDefaultButton(button);
        }
        buttons << button;
    }
    box.exec();
    const qsizetype chosen = buttons.indexOf(box.clickedButton());
    return chosen < 0 ? std::nullopt : std::optional(static_cast<int>(chosen));
}

QString askWhereToSave(QWidget* parent, const QString& title, const QString& filter,
                       const QString& suffix, const QString& suggestion) {
    // The dialog adds the suffix itself, so that it asks before replacing the file really meant.
    QFileDialog dialog(parent, title, suggestion, QString("%1 (*.%2)").arg(filter, suffix));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(suffix);
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
}

} // namespace strideview
