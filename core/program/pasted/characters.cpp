// Characters that a web page or a typesetter has put in place of those that the author typed.

#include "core/program/pasted/code_text.h"
#include "core/program/pasted/listing.h"

#include <QHash>
#include <optional>

namespace strideview::pasted {
namespace {

constexpr Leftover htmlEntities{"html-entities",
                                "a web page has left HTML entities in the code, as in &lt; for <"};
constexpr Leftover curlyQuotes{"curly-quotes",
                               "the code has curly quotes, and C++ needs straight ones"};
constexpr Leftover longDashes{"long-dashes", "the code has long dashes in place of minus signs"};
constexpr Leftover invisibles{"invisible-characters",
                              "the code has invisible characters, such as zero-width spaces"};
constexpr Leftover specialSpaces{
    "special-spaces", "the code has no-break or other special spaces in place of plain ones"};
constexpr Leftover ligatures{
    "ligatures", "the code has ligatures, which join letters such as f and l into one character"};
constexpr Leftover typesetSymbols{
    "typeset-symbols", "the code has typeset symbols in place of operators or punctuation"};

/// The character for `lt`, `#60` or `#x3c`. Null for a name that is not known.
QChar characterOfEntity(const QString& name) {
    static const QHash<QString, char16_t> named{
        {"lt", u'<'},    {"gt", u'>'},    {"amp", u'&'},   {"quot", u'"'},  {"apos", u'\''},
        {"nbsp", u' '},  {"ldquo", u'“'}, {"rdquo", u'”'}, {"lsquo", u'‘'}, {"rsquo", u'’'},
        {"ndash", u'–'}, {"mdash", u'—'}, {"minus", u'−'}, {"times", u'×'}, {"hellip", u'…'}};
    if (!name.startsWith(u'#')) {
        return named.value(name);
    }
    const char16_t code = name.startsWith("#x", Qt::CaseInsensitive)
                              ? name.sliced(2).toUShort(nullptr, 16)
                              : name.sliced(1).toUShort();
    return code >= u' ' || code == u'\t' ? QChar(code) : QChar();
}

struct Retyped {
    QString text;
    const Leftover* cause;
};

/// Blogs turn `--` into one dash. It was a decrement where no subtraction or negation can stand.
QString dashesAt(QStringView code, qsizetype at) {
    const QStringView before = code.first(at).trimmed();
    const QStringView after = code.sliced(at + 1).trimmed();
    const bool decrement = after.startsWith(u';') || after.startsWith(u')') ||
                           after.startsWith(u']') || after.startsWith(u',') ||
                           before.endsWith(u';') ||
                           (before.isEmpty() && after.endsWith(u';') && !code[at + 1].isSpace() &&
                            after.count(u' ') == 0);
    return decrement ? "--" : "-";
}

/// What the author typed for the character at this position of a line of code.
std::optional<Retyped> retypedAt(QStringView code, qsizetype at) {
    static const QHash<QChar, QString> symbols{
        {u'×', "*"},  {u'∗', "*"},  {u'≤', "<="},  {u'≥', ">="},  {u'≠', "!="}, {u'→', "->"},
        {u'≪', "<<"}, {u'≫', ">>"}, {u'⋘', "<<<"}, {u'⋙', ">>>"}, {u'«', "<<"}, {u'»', ">>"},
        {u'ˆ', "^"},  {u'˜', "~"},  {u'∼', "~"},   {u'∣', "|"},   {u'…', "..."}};
    const QChar character = code[at];
    if (QStringView(u"“”„″").contains(character)) {
        return Retyped{"\"", &curlyQuotes};
    }
    if (QStringView(u"‘’′").contains(character)) {
        return Retyped{"'", &curlyQuotes};
    }
    if (character == u'–' || character == u'—') {
        return Retyped{dashesAt(code, at), &longDashes};
    }
    if (character.category() == QChar::Punctuation_Dash || character == u'−') {
        return Retyped{"-", &longDashes};
    }
    if (character.category() == QChar::Other_Format) {
        return Retyped{"", &invisibles};
    }
    if (character.isSpace()) {
        return Retyped{" ", &specialSpaces};
    }
    // Blogs take the x of 0x10 for a multiplication sign.
    if (character == u'×' && code.first(at).endsWith(u'0') &&
        (at == 1 || !code[at - 2].isLetterOrNumber())) {
        return Retyped{"x", &typesetSymbols};
    }
    if (symbols.contains(character)) {
        return Retyped{symbols[character], &typesetSymbols};
    }
    const bool ligature = character >= u'\ufb00' && character <= u'\ufb06';
    const bool fullWidth = character >= u'\uff01' && character <= u'\uff5e';
    if (ligature || fullWidth) {
        return Retyped{QString(character).normalized(QString::NormalizationForm_KC),
                       ligature ? &ligatures : &typesetSymbols};
    }
    return std::nullopt;
}

} // namespace

void decodeEntities(Listing& listing) {
    // A page that was escaped twice has &amp;lt; for <.
    static const QRegularExpression entity(
        R"(&(?:amp;)*(#\d{1,5}|#[xX][[:xdigit:]]{1,4}|[a-z]{2,6});)");
    const QStringList codeLines = listing.codeLines();
    const QString code = codeLines.join(u'\n');
    // `&amp;` also takes the address of a variable, if the program has one of that name.
    QHash<QString, bool> known;
    const auto isEntity = [&](const QString& name) {
        if (characterOfEntity(name).isNull()) {
            return false;
        }
        if (!known.contains(name)) {
            known[name] = name.startsWith(u'#') ||
                          !has(code, R"((?<![&;\w]))" + name + R"(\b(?!;)|\w[ *]+)" + name + ';');
        }
        return known[name];
    };
    bool found = false;
    for (const QRegularExpressionMatch& match : entity.globalMatch(code)) {
        found = found || isEntity(match.captured(1));
    }
    // Where no bracket has escaped the escaping, neither have the strings and comments.
    const bool everywhere = !listing.lines.join(u'\n').contains(u'<');
    for (qsizetype index = 0; found && index < codeLines.size(); ++index) {
        const QString line = listing.lines[index];
        QString decoded;
        qsizetype done = 0;
        for (const QRegularExpressionMatch& match :
             entity.globalMatch(everywhere ? line : codeLines[index])) {
            if (isEntity(match.captured(1))) {
                decoded += line.sliced(done, match.capturedStart() - done) +
                           characterOfEntity(match.captured(1));
                done = match.capturedEnd();
            }
        }
        if (done > 0) {
            listing.replace(index, decoded + line.sliced(done), htmlEntities);
        }
    }
}

void replaceTypography(Listing& listing) {
    const QStringList codeLines = listing.codeLines();
    for (qsizetype index = 0; index < codeLines.size(); ++index) {
        const QString& code = codeLines[index];
        const QString line = listing.lines[index];
        QString typed;
        std::set<const Leftover*> causes;
        for (qsizetype at = 0; at < code.size(); ++at) {
            const auto retyped = code[at].unicode() < 0x80 ? std::nullopt : retypedAt(code, at);
            if (retyped) {
                typed += retyped->text;
                causes.insert(retyped->cause);
            } else {
                typed += line[at];
            }
        }
        for (const Leftover* cause : {&curlyQuotes, &longDashes, &invisibles, &specialSpaces,
                                      &ligatures, &typesetSymbols}) {
            if (causes.contains(cause)) {
                listing.replace(index, typed, *cause);
            }
        }
    }
}

} // namespace strideview::pasted
