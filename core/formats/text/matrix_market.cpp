#include "core/formats/text/matrix_market.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/formats/expansion.h"
#include "core/formats/text/lines.h"
#include "core/formats/text/text_cell.h"

#include <QIODevice>
#include <QRegularExpression>
#include <algorithm>
#include <charconv>
#include <complex>
#include <fmt/format.h>

namespace strideview {
namespace {

// In the order of their names in readHeader().
enum class Field : std::uint8_t { Real, Integer, Complex, Pattern };
enum class Symmetry : std::uint8_t { General, Symmetric, Skew, Hermitian };

struct Header {
    bool coordinate = false;
    Field field = Field::Real;
    Symmetry symmetry = Symmetry::General;
    Shape shape;
    std::size_t entries = 0;

    [[nodiscard]] ElementType type() const {
        if (field == Field::Integer) {
            return ElementType::Int64;
        }
        return field == Field::Complex ? ElementType::Complex128 : ElementType::Float64;
    }
    [[nodiscard]] std::size_t wordsPerEntry() const {
        return (coordinate ? 2 : 0) + (field == Field::Pattern ? 0 : 1) +
               (field == Field::Complex ? 1 : 0);
    }
    /// The array form lists each column from this row down.
    [[nodiscard]] std::size_t firstRowOf(std::size_t column) const {
        return symmetry == Symmetry::General ? 0 : column + (symmetry == Symmetry::Skew ? 1 : 0);
    }
};

/// The words of each line that has any.
class Words {
public:
    Words(QIODevice& file, const Progress& progress) : m_lines(file, progress) {}

    /// False at the end of the file. Comments are left out, but for the banner.
    bool nextLine() {
        const bool banner = m_line == 0;
        m_words.clear();
        while (m_words.empty()) {
            const LinePart* part = m_lines.next();
            if (part == nullptr) {
                return false;
            }
            m_line = part->line;
            std::string_view rest = trimmed(part->text);
            if (!part->starts || (rest.starts_with('%') && !banner)) {
                continue;
            }
            if (!part->ends) {
                fail("it is far too long for one entry");
            }
            while (!rest.empty()) {
                const auto* end =
                    std::ranges::find_if(rest, [](char c) { return c == ' ' || c == '\t'; });
                m_words.emplace_back(rest.begin(), end);
                rest = trimmed({end, rest.end()});
            }
        }
        return true;
    }

    void require(std::size_t count, std::string_view what) const {
        if (m_words.size() != count) {
            fail(fmt::format("{} has {}, and this one has {}{}", what, counted(count, "word"),
                             grouped(m_words.size()),
                             m_words.size() < count ? "; the file may be cut off" : ""));
        }
    }

    [[nodiscard]] std::size_t choice(std::size_t word,
                                     const std::vector<std::string_view>& names) const {
        QByteArray name = QByteArrayView(m_words[word]).toByteArray().toLower();
        // Names that SciPy and others write beside the standard's.
        name.replace("double", "real").replace("unsigned-", "");
        const auto found = std::ranges::find(names, name.toStdString());
        if (found == names.end()) {
            fail(word, fmt::format("is not supported; it must be {}", fmt::join(names, " or ")));
        }
        return static_cast<std::size_t>(found - names.begin());
    }

    [[nodiscard]] std::int64_t integer(std::size_t word) const {
        const std::string_view text = m_words[word].substr(m_words[word].starts_with('+') ? 1 : 0);
        std::int64_t value = 0;
        const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
        if (error != std::errc{} || end != text.end()) {
            fail(word, error == std::errc::result_out_of_range ? "is too large for int64"
                                                               : "is not a whole number");
        }
        return value;
    }

    [[nodiscard]] std::size_t size(std::size_t word) const {
        const std::int64_t value = integer(word);
        if (value < 0) {
            fail(word, "is negative");
        }
        return static_cast<std::size_t>(value);
    }

    /// The file counts from 1, and the result from 0.
    [[nodiscard]] std::size_t index(std::size_t word, std::size_t count) const {
        const std::size_t value = size(word);
        if (value < 1 || value > count) {
            fail(word, fmt::format("is outside the matrix, whose {} go from 1 to {}",
                                   word == 0 ? "rows" : "columns", grouped(count)));
        }
        return value - 1;
    }

    [[nodiscard]] double real(std::size_t word) const {
        const TextCell cell = parseCell(m_words[word]);
        if (cell.kind != CellKind::Real || cell.mark == DecimalMark::Comma ||
            cell.mark == DecimalMark::CommaOrThousands) {
            fail(word, cell.kind == CellKind::Overflow ? "is too large for float64"
                                                       : "is not a real number");
        }
        return cell.real;
    }

    [[noreturn]] void fail(std::string_view cause) const {
        throw Error(fmt::format("line {}: {}", m_line, cause));
    }

private:
    [[noreturn]] void fail(std::size_t word, std::string_view cause) const {
        fail(fmt::format("{} {}", excerpt(m_words[word]), cause));
    }

    TextLines m_lines;
    std::size_t m_line = 0;
    std::vector<std::string_view> m_words;
};

Header readHeader(Words& words) {
    words.nextLine();
    words.require(5, "a Matrix Market banner");
    std::ignore = words.choice(1, {"matrix"});
    Header header;
    header.coordinate = words.choice(2, {"array", "coordinate"}) == 1;
    header.field = static_cast<Field>(words.choice(3, {"real", "integer", "complex", "pattern"}));
    header.symmetry = static_cast<Symmetry>(
        words.choice(4, {"general", "symmetric", "skew-symmetric", "hermitian"}));
    if (header.field == Field::Pattern && !header.coordinate) {
        words.fail("a pattern has no values, so it must be in coordinate form");
    }

    if (!words.nextLine()) {
        throw Error("the file is cut off before the line that gives the matrix's size");
    }
    words.require(header.coordinate ? 3 : 2, "the line that gives the size");
    header.shape = Shape::matrix(words.size(0), words.size(1));
    const std::size_t rows = header.shape.rows;
    if (header.symmetry != Symmetry::General && rows != header.shape.columns) {
        words.fail("a matrix with a symmetry must be square, and this is " + header.shape.text());
    }
    checkedMatrixBytes(header.shape, header.type());
    if (header.coordinate) {
        header.entries = words.size(2);
    } else if (header.symmetry == Symmetry::General) {
        header.entries = header.shape.elements();
    } else {
        header.entries = rows * (header.symmetry == Symmetry::Skew ? rows - 1 : rows + 1) / 2;
    }
    return header;
}

/// Fills a matrix of T from the lines after the header.
template <class T>
class EntryReader {
public:
    EntryReader(Words& words, const Header& header, Matrix& matrix)
        : m_words(words), m_header(header), m_cells(matrix.elements<T>()) {}

    /// Returns how many entries were added to an earlier one.
    std::size_t readAll() {
        std::size_t row = m_header.firstRowOf(0);
        std::size_t column = 0;
        for (std::size_t done = 0; done < m_header.entries; ++done) {
            if (!m_words.nextLine()) {
                throw Error(fmt::format("the file is cut off: it holds {} of the {} entries that "
                                        "its header promises",
                                        grouped(done), grouped(m_header.entries)));
            }
            m_words.require(m_header.wordsPerEntry(), "an entry of this kind of matrix");
            if (m_header.coordinate) {
                row = m_words.index(0, m_header.shape.rows);
                column = m_words.index(1, m_header.shape.columns);
            }
            place(row, column, value(m_header.coordinate ? 2 : 0));
            if (++row == m_header.shape.rows) {
                row = m_header.firstRowOf(++column);
            }
        }
        if (m_words.nextLine()) {
            m_words.fail(fmt::format("there are more entries than the {} that the header promises",
                                     grouped(m_header.entries)));
        }
        return m_repeats;
    }

private:
    [[nodiscard]] T value(std::size_t word) const {
        if constexpr (std::integral<T>) {
            return m_words.integer(word);
        } else if constexpr (std::floating_point<T>) {
            return m_header.field == Field::Pattern ? 1 : m_words.real(word);
        } else {
            return {m_words.real(word), m_words.real(word + 1)};
        }
    }

    void place(std::size_t row, std::size_t column, T entry) {
        T& cell = m_cells[row * m_header.shape.columns + column];
        m_repeats += cell == T{} ? 0 : 1;
        cell = cell == T{} ? entry : sum(cell, entry);
        if (row != column && m_header.symmetry != Symmetry::General) {
            m_cells[column * m_header.shape.columns + row] = mirrored(cell);
        } else if (m_header.symmetry == Symmetry::Skew && cell != T{}) {
            m_words.fail("the diagonal of a skew-symmetric matrix must be zero");
        }
    }

    [[nodiscard]] T sum(T a, T b) const {
        if constexpr (std::integral<T>) {
            if (T total = 0; __builtin_add_overflow(a, b, &total)) {
                m_words.fail("the entries for this cell add up to more than int64 holds");
            }
        }
        return a + b;
    }

    [[nodiscard]] T mirrored(T entry) const {
        if constexpr (std::integral<T>) {
            if (m_header.symmetry == Symmetry::Skew && entry == std::numeric_limits<T>::min()) {
                m_words.fail("the negative of this entry is too large for int64");
            }
        } else if constexpr (!std::floating_point<T>) {
            if (m_header.symmetry == Symmetry::Hermitian) {
                return {entry.real(), 0 - entry.imag()};
            }
        }
        // Subtracting, unlike negating, makes no negative zeros.
        return m_header.symmetry == Symmetry::Skew ? T{} - entry : entry;
    }

    Words& m_words;
    const Header& m_header;
    std::span<T> m_cells;
    std::size_t m_repeats = 0;
};

} // namespace

bool startsAsMatrixMarket(QIODevice& file) {
    static const QRegularExpression banner(R"(\A\s*%%?MatrixMarket\s)",
                                           QRegularExpression::CaseInsensitiveOption);
    return peekText(file).contains(banner);
}

LoadedMatrix readMatrixMarket(QIODevice& file, const Progress& progress) {
    if (!startsAsMatrixMarket(file)) {
        throw Error("this is not a Matrix Market file: it does not start with %%MatrixMarket");
    }
    Words words(file, progress);
    const Header header = readHeader(words);
    const auto fileBytes = static_cast<std::size_t>(file.size());
    // A word takes at least a digit and a blank.
    if (saturatingMultiply(header.entries, 2 * header.wordsPerEntry()) > fileBytes) {
        throw Error(fmt::format("the file is cut off: its header promises {} entries, more than "
                                "its {} can hold",
                                grouped(header.entries), byteSize(fileBytes)));
    }
    requireExpansion(header.shape, header.type(), fileBytes);

    LoadedMatrix loaded{Matrix(header.shape, header.type()), {}};
    std::size_t repeats = 0;
    if (header.field == Field::Integer) {
        repeats = EntryReader<std::int64_t>(words, header, loaded.matrix).readAll();
    } else if (header.field == Field::Complex) {
        repeats = EntryReader<std::complex<double>>(words, header, loaded.matrix).readAll();
    } else {
        repeats = EntryReader<double>(words, header, loaded.matrix).readAll();
    }
    if (repeats > 0) {
        loaded.notes.push_back(
            fmt::format("added up the entries that name the same cell{} ({})",
                        header.symmetry == Symmetry::General ? "" : " or its mirror image",
                        counted(repeats, "repeat")));
    }
    return loaded;
}

} // namespace strideview
