#pragma once

#include "tests/support/files.h"

#include <QString>

namespace strideview::test {

inline QString sampleLesson() {
    return sampleFile("lessons/format1").c_str();
}

inline QString sampleScript() {
    return contentsOf(sampleFile("lessons/format1/lesson.toml")).c_str();
}

/// The sample's programs under another script. Returns the folder.
inline QString writeLesson(const Scratch& scratch, const std::string& name,
                           const QByteArray& script) {
    std::filesystem::copy(sampleFile("lessons/format1"), scratch.path(name));
    scratch.write(name + "/lesson.toml", script.toStdString());
    return scratch.path(name).c_str();
}

} // namespace strideview::test
