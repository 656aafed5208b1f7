#pragma once

#include <QObject>
#include <functional>
#include <map>
#include <memory>

namespace strideview::test {

/// The Qt Test classes of app_tests, by name.
inline std::map<std::string, std::function<std::unique_ptr<QObject>()>>& suites() {
    static std::map<std::string, std::function<std::unique_ptr<QObject>()>> all;
    return all;
}

template <class Suite>
bool registerSuite(const char* name) {
    return suites().emplace(name, [] { return std::make_unique<Suite>(); }).second;
}

/// Set by a suite that cannot run here at all, so that CTest shows it as skipped.
inline bool suiteSkipped = false;

} // namespace strideview::test
