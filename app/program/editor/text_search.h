#pragma once

#include <QString>
#include <vector>

namespace strideview {

struct TextSearch {
    QString wanted;
    bool matchCase = false;
    /// Passes over a match that is part of a longer name or number.
    bool wholeWord = false;
};

/// Where the matches start, in order. They do not overlap.
std::vector<int> matchesIn(const QString& text, const TextSearch& search);

} // namespace strideview
