#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>

namespace strideview::test {

/// Checks a RapidCheck property on 200 cases, the same ones in every run.
template <class Property>
void expectProperty(const Property& property) {
    rc::detail::TestParams parameters;
    parameters.seed = 20'261'225;
    parameters.maxSuccess = 200;
    const rc::detail::TestResult result =
        rc::detail::checkTestable(property, rc::detail::TestMetadata(), parameters);
    std::ostringstream report;
    rc::detail::printResultMessage(result, report);
    EXPECT_TRUE(result.is<rc::detail::SuccessResult>()) << report.str();
}

/// From `least` to `most`, both included, from the first case on.
inline std::size_t draw(std::size_t least, std::size_t most) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(least, most + 1));
}

template <class Values>
auto drawFrom(const Values& values) {
    return values.at(draw(0, values.size() - 1));
}

} // namespace strideview::test
