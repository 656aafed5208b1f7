#include "app/export/code_setter.h"

#include "app/export/print_style.h"
#include "core/base/text.h"

#include <algorithm>

namespace strideview {
namespace {

using namespace print_style;

constexpr std::size_t mostListedLines = 5000;
constexpr qsizetype mostOutputLines = 40;
constexpr qsizetype longestLine = 1000;

} // namespace

QString CodeSetter::shortened(const QString& line) {
    m_shortened = m_shortened || line.size() > longestLine;
    return line.size() > longestLine ? line.left(longestLine) + "…" : line;
}

std::vector<TextRun> CodeSetter::coloured(const CodeLine& line, qsizetype skipped) {
    const QString text = shortened(line.text);
    const QFont font = monoFont(13);
    std::vector<TextRun> runs;
    qsizetype done = skipped;
    const auto addUpTo = [&](qsizetype end, const QColor& colour) {
        runs.push_back({text.mid(done, std::max(end, done) - done), font, colour});
        done = std::max(end, done);
    };
    for (const Token& token : line.tokens) {
        if (token.start < text.size()) {
            addUpTo(token.start, ink().text);
            addUpTo(token.start + token.length, tokenColour(token.kind, ink()));
        }
    }
    addUpTo(text.size(), ink().text);
    return runs;
}

void CodeSetter::addListing(const Listing& listing) {
    const std::size_t count = std::min(listing.lines.size(), mostListedLines);
    const auto digits = static_cast<int>(QString::number(count).size());
    m_flow.beginCard(ink().bar, ink().border, PageBreak::Avoided);
    for (std::size_t index = 0; index < count; ++index) {
        m_flow.addText(coloured(listing.lines[index]),
                       index < 3 || count - index < 3 ? PageBreak::Avoided : PageBreak::Allowed,
                       8.0 * digits + 14,
                       {QString("%1").arg(index + 1, digits), monoFont(13), ink().quietText});
    }
    if (count < listing.lines.size()) {
        addOmission(listing.lines.size() - count);
    }
    m_flow.endCard();
}

void CodeSetter::addOmission(std::size_t lines, double indent) {
    m_shortened = true;
    m_flow.addText({quiet(QString::fromStdString("… " + counted(lines, "line") + " left out"))},
                   PageBreak::Avoided, indent);
}

void CodeSetter::addCall(const Listing& listing, std::size_t firstLine, double indent) {
    const std::size_t last = listing.endOfCall(firstLine);
    for (std::size_t number = firstLine; number <= last; ++number) {
        const CodeLine& line = listing.lines[number - 1];
        const auto start =
            std::ranges::find_if(line.text, [](QChar one) { return !one.isSpace(); });
        const bool first = number == firstLine;
        m_flow.addText(coloured(line, start - line.text.begin()), PageBreak::Avoided,
                       indent + (first ? 0 : 32),
                       quiet(first ? QString("line %1").arg(number) : QString()));
    }
}

void CodeSetter::addOutput(const QString& output) {
    if (output.isEmpty()) {
        return;
    }
    constexpr double indent = 66;
    const QStringList lines = output.chopped(output.endsWith(u'\n') ? 1 : 0).split(u'\n');
    m_flow.addSpace(10);
    m_flow.beginCard(ink().bar, ink().border, PageBreak::Preferred);
    for (qsizetype index = 0; index < lines.size(); ++index) {
        if (index == mostOutputLines / 2 && lines.size() > mostOutputLines) {
            addOmission(static_cast<std::size_t>(lines.size() - mostOutputLines), indent);
            index += lines.size() - mostOutputLines;
        }
        m_flow.addText({{shortened(lines[index]), monoFont(13), ink().text}},
                       index < 2 ? PageBreak::Avoided : PageBreak::Allowed, indent,
                       label(index == 0 ? "Output" : ""));
    }
    m_flow.endCard();
}

} // namespace strideview
