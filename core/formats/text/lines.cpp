#include "core/formats/text/lines.h"

#include "core/base/error.h"

#include <QIODevice>
#include <cstring>

namespace strideview {

TextLines::TextLines(QIODevice& file, Progress progress)
    : m_stream(&file), m_progress(std::move(progress)) {
    file.seek(0);
}

const LinePart* TextLines::next() {
    std::size_t length = std::strcspn(&m_buffer[m_position], "\r\n");
    // A line break may be two characters, so both must be in the buffer.
    while (!m_atEnd && m_position + length + 2 > m_buffer.size() && length <= wholeBytes) {
        refill();
        length = std::strcspn(m_buffer.data(), "\r\n");
    }
    const std::string_view rest = std::string_view(m_buffer).substr(m_position);
    if (rest.empty() && m_part.ends) {
        return nullptr;
    }
    m_part.text = rest.substr(0, length);
    m_part.starts = m_part.ends;
    m_part.line += m_part.starts ? 1 : 0;
    m_part.ends = m_atEnd || length + 2 <= rest.size();
    m_part.unfinished = m_atEnd && length == rest.size();
    m_position += length;
    if (m_part.ends && !m_part.unfinished) {
        m_position += rest.substr(length).starts_with("\r\n") ? 2 : 1;
    }
    return &m_part;
}

void TextLines::refill() {
    m_progress.report(m_stream.device()->pos(), m_stream.device()->size());
    QString text = m_stream.read(wholeBytes);
    QByteArray more = text.toUtf8();
    if (more.size() != text.size()) {
        // Word processors and web pages supply a true minus sign and no-break spaces.
        more = text.replace(u'\u2212', u'-')
                   .replace(u'\u00a0', u' ')
                   .replace(u'\u202f', u' ')
                   .toUtf8();
    }
    if (more.contains('\0')) {
        throw Error("this is neither a known kind of matrix file nor a table in UTF-8 text: it "
                    "holds binary data");
    }
    m_atEnd = more.isEmpty();
    if (m_atEnd && !m_stream.device()->atEnd()) {
        throw Error("reading failed: " + m_stream.device()->errorString().toStdString());
    }
    m_buffer.erase(0, m_position).append(more.constData(), static_cast<std::size_t>(more.size()));
    m_position = 0;
}

QString peekText(QIODevice& file) {
    return QTextStream(file.peek(4096)).readAll();
}

std::string excerpt(std::string_view text) {
    constexpr qsizetype longest = 30;
    QString shown = QString::fromStdString(std::string(text.substr(0, 8 * longest))).simplified();
    shown.removeIf([](QChar character) { return !character.isPrint(); });
    return '"' + shown.left(longest).toStdString() + (shown.size() > longest ? "…\"" : "\"");
}

} // namespace strideview
