#pragma once

#include "app/arrays/page.h"
#include "app/style/theme.h"

class QPainter;

namespace strideview {

/// A `readOut` stands before the legend, which then has less room.
void paintPage(QPainter& painter, const ArrayPage& page, const Theme& theme,
               const QString& readOut = {});

/// The words of the legend, which names only what is on the page.
QStringList legendOf(const ArrayPage& page);

} // namespace strideview
