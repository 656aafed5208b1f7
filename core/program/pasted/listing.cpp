#include "core/program/pasted/listing.h"

#include "core/program/pasted/code_text.h"

#include <algorithm>

namespace strideview::pasted {

QStringList Listing::codeLines() const {
    return codeOf(lines.join(u'\n')).split(u'\n');
}

void Listing::replace(qsizetype index, const QString& line, const Leftover& cause) {
    lines[index] = line;
    if (std::ranges::count(hints, std::string_view(cause.kind), &PasteHint::kind) == 0) {
        hints.push_back({cause.kind, static_cast<std::uint32_t>(index + 1), cause.message});
    }
}

void Listing::drop(qsizetype index, const Leftover& cause) {
    replace(index, {}, cause);
    dropped.insert(index);
}

CleanText withoutLeftovers(const QString& text) {
    Listing listing{QString(text).replace("\r\n", "\n").split(u'\n')};
    decodeEntities(listing);
    removeSurroundings(listing);
    removeLineNumbers(listing);
    commentOutProse(listing);
    replaceTypography(listing);
    if (listing.hints.empty()) {
        return {text, {}};
    }
    QStringList kept;
    for (qsizetype index = 0; index < listing.lines.size(); ++index) {
        if (!listing.dropped.contains(index)) {
            kept << listing.lines[index];
        }
    }
    std::ranges::stable_sort(listing.hints, {}, &PasteHint::line);
    return {kept.join(u'\n'), listing.hints};
}

} // namespace strideview::pasted
