#pragma once

#include "app/lesson/script/lesson.h"

// What a lesson looks for, and changes, in a program's text.

namespace strideview {

/// The one line, from 1, that has this piece. Throws an Error if there is none, or several.
std::uint32_t lineWith(const QString& source, const QString& piece);

/// Throws an Error unless the program sets the size to a plain number.
int sizeIn(const QString& source, const QString& name);

/// Every line keeps its number.
QString withSizes(QString source, const LessonSizes& sizes);

} // namespace strideview
