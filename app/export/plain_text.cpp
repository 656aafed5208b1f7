#include "app/export/plain_text.h"

#include <array>

namespace strideview {

QString printable(QString text) {
    text.replace("\r\n", "\n").replace(u'\r', u'\n');
    QList<uint> points = text.toUcs4(); // which replaces half pairs
    for (uint& point : points) {
        const bool control =
            QChar::category(point) == QChar::Other_Control && point != '\n' && point != '\t';
        if (control || QChar::isNonCharacter(point)) {
            point = QChar::ReplacementCharacter;
        }
    }
    return QString::fromUcs4(reinterpret_cast<const char32_t*>(points.constData()), points.size());
}

QString printable(const std::string& utf8) {
    return printable(QString::fromStdString(utf8));
}

QStringList splitAtCode(const QString& text) {
    QStringList parts = text.split(u'`');
    if (parts.size() % 2 == 0) {
        const QString unclosed = parts.takeLast();
        parts.back() += u'`' + unclosed;
    }
    return parts;
}

QString choiceLetter(qsizetype choice) {
    return choice < 26 ? QString(QChar(static_cast<char16_t>(u'A' + choice)))
                       : QString::number(choice + 1);
}

Listing::Listing(const std::string& file, const std::string& source) : name(printable(file)) {
    QStringList texts = printable(source).split(u'\n');
    if (texts.back().isEmpty()) {
        texts.removeLast();
    }
    bool inComment = false;
    for (const QString& text : texts) {
        LexedLine lexed = lexLine(text, inComment);
        inComment = lexed.endsInComment;
        lines.push_back({text, std::move(lexed.tokens)});
    }
}

std::size_t Listing::endOfCall(std::size_t line) const {
    constexpr std::size_t mostFurtherLines = 3;
    qsizetype open = 0;
    for (std::size_t end = line; end <= std::min(line + mostFurtherLines, lines.size()); ++end) {
        open += lines[end - 1].text.count(u'(') - lines[end - 1].text.count(u')');
        if (open <= 0) {
            return end;
        }
    }
    return line;
}

} // namespace strideview
