#pragma once

#include "app/lesson/script/lesson.h"

#include <QStringList>

namespace strideview {

struct LessonLibrary {
    /// In the gallery's order, each group's together.
    std::vector<Lesson> lessons;
    /// One for each lesson that could not be read, with its file and line.
    std::vector<std::string> problems;
};

/// Where a user's own lessons go.
QString ownLessonFolder();
/// The built-in folder, the user's, then those of STRIDEVIEW_LESSONS.
QStringList lessonFolders();

/// A lesson in a later folder replaces one of the same name.
LessonLibrary readLessons(const QStringList& folders = lessonFolders());

/// A lesson's folder, or its lesson.toml.
bool isLessonPath(const QString& path);
/// By its name in the library, or else by its path. Throws an Error.
Lesson findLesson(const QString& nameOrPath);

} // namespace strideview
