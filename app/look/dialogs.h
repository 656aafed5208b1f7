#pragma once

#include <QStringList>
#include <optional>

class QWidget;

namespace strideview {

/// The index of the answer, of which the first is the safe one; nothing for Cancel.
std::optional<int> ask(QWidget* parent, const QString& question, const QStringList& answers);

/// Empty if the user cancels.
QString askWhereToSave(QWidget* parent, const QString& title, const QString& filter,
                       const QString& suffix, const QString& suggestion = {});

} // namespace strideview
