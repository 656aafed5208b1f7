#pragma once

#include "tests/support/environment.h"
#include "tests/support/files.h"

#include <QStandardPaths>

namespace strideview::test {

/// While this object lives, clang++-19 is a shell script that runs `commands` and then, unless they
/// exit, the real compiler. The header cache is a new one.
class StandInCompiler {
public:
    explicit StandInCompiler(const std::string& commands = "") {
        const std::string script = m_folder.write(
            "clang++-19", "#!/bin/sh\necho \"$*\" >> '" + m_folder.path("calls") + "'\n" +
                              commands + "\nexec '" + m_real.toStdString() + "' \"$@\"\n");
        std::filesystem::permissions(script, std::filesystem::perms::owner_all);
    }

    /// How many calls since the last forgetCalls() had these words among their arguments.
    [[nodiscard]] qsizetype callsWith(const char* words) const {
        return QString::fromStdString(contentsOf(m_folder.path("calls")))
            .split('\n')
            .filter(words)
            .size();
    }
    void forgetCalls() const { m_folder.write("calls", ""); }
    [[nodiscard]] std::string cacheFolder() const { return m_folder.path("strideview/headers"); }

private:
    Scratch m_folder;
    QString m_real = QStandardPaths::findExecutable("clang++-19");
    ScopedVariable m_path{"PATH", m_folder.path(":") + qgetenv("PATH").toStdString()};
    ScopedVariable m_cache{"XDG_CACHE_HOME", m_folder.path("")};
};

} // namespace strideview::test
