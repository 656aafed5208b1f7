#include "core/formats/text/cell_values.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/formats/text/lines.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <fmt/core.h>

namespace strideview {
namespace {

constexpr std::size_t blockValues = std::size_t{1} << 19;
/// float64 holds every whole number below this.
constexpr double exactLimit = 0x1p53;

constexpr std::string_view plainNumbers =
    "save the file with decimal points and no thousands separators";

const char* whyNoNumber(std::string_view text, const TextCell& cell) {
    if (cell.kind == CellKind::Overflow) {
        return "is too large for float64";
    }
    if (runsTogether(text)) {
        return "is several numbers without a space between them; write them in wider fields";
    }
    if (cell.formatted) {
        return "is not a number as it stands; save the file without currency and percent signs, "
               "brackets and thousands separators";
    }
    if (text == "...") {
        return "stands for values that were left out when the array was printed; save it to a "
               "file, as numpy.save does";
    }
    if (text == "*" || text == "+") {
        return "is not a number; if this is how MATLAB displays a matrix, save it with writematrix";
    }
    return "is not a number; correct it, write nan if the value is missing, or start the line with "
           "# if it is no data";
}

bool isRounded(std::string_view text, double value) {
    if (std::abs(value) < exactLimit || !isWhole(text)) {
        return false;
    }
    return !text.ends_with(fmt::format("{:.0f}", std::abs(value)));
}

} // namespace

std::string CellPlace::quote(std::string_view text) const {
    return fmt::format("line {}, column {}: {}", line, column + 1, excerpt(text));
}

void CellValues::add(std::string_view text, CellPlace place) {
    // Nearly every cell is a plain number that shows nothing new about the file.
    std::string_view plain = text;
    std::array<char, 32> pointed{};
    bool usual = m_thousands != '.' && !firstWith(DecimalMark::Point).empty();
    if (!usual) {
        usual = std::ranges::find(text, '.') == text.end();
        if (!firstWith(DecimalMark::Comma).empty() && m_thousands != ',' &&
            text.size() <= pointed.size() && !text.ends_with(',')) {
            plain = {pointed.begin(),
                     std::ranges::replace_copy(text, pointed.begin(), ',', '.').out};
        }
    }
    double value = 0;
    const auto [end, error] = std::from_chars(plain.begin(), plain.end(), value);
    if (usual && error == std::errc{} && end == plain.end() && !isRounded(text, value)) {
        push(value);
    } else {
        addUnusual(text, place);
    }
}

void CellValues::addUnusual(std::string_view text, CellPlace place) {
    const std::optional<std::string> plain =
        m_thousands != 0 ? ungrouped(text, m_thousands) : std::nullopt;
    const TextCell cell = parseCell(plain ? *plain : text);
    if (cell.kind == CellKind::Overflow || cell.kind == CellKind::Text) {
        throw Error(place.quote(text) + ' ' + whyNoNumber(text, cell));
    }
    if (m_thousands != 0 && !plain && cell.kind == CellKind::Real &&
        text.find(m_thousands) != std::string_view::npos) {
        throw Error(
            fmt::format("{} is ambiguous, since \"{}\" separates thousands in other cells; {}",
                        place.quote(text), m_thousands, plainNumbers));
    }
    if (std::string& first = firstWith(cell.mark); first.empty()) {
        first = place.quote(text);
    }
    if (m_firstRounded.empty() && isRounded(text, cell.real)) {
        m_firstRounded = place.quote(text);
    }
    m_missing += cell.isNumber() ? 0 : 1;
    m_grouped += plain ? 1 : 0;
    push(cell.real);
    if (cell.kind == CellKind::Complex) {
        Block& block = m_blocks.back();
        block.imaginary.resize(block.real.size());
        block.imaginary.back() = cell.imaginary;
        m_complex = true;
    }
}

void CellValues::push(double real) {
    if (m_blocks.back().real.size() == blockValues) {
        // The matrix is allocated while these blocks still exist.
        requireHostBytes(
            (m_blocks.size() + 2) * blockValues * elementBytes(type()),
            fmt::format("a table of more than {} values", grouped(m_blocks.size() * blockValues)));
        m_blocks.emplace_back().real.reserve(blockValues);
    }
    m_blocks.back().real.push_back(real);
}

ElementType CellValues::type() const {
    return m_complex ? ElementType::Complex128 : ElementType::Float64;
}

LoadedMatrix CellValues::finish(Matrix matrix) {
    checkDecimalMarks();
    double* out = matrix.elements<double>().data();
    for (Block& stored : m_blocks) {
        const Block block = std::move(stored);
        if (!m_complex) {
            out = std::ranges::copy(block.real, out).out;
            continue;
        }
        for (std::size_t index = 0; index < block.real.size(); ++index) {
            *out++ = block.real[index];
            *out++ = index < block.imaginary.size() ? block.imaginary[index] : 0;
        }
    }

    std::vector<std::string> notes;
    if (m_missing > 0) {
        notes.push_back(fmt::format("read {} as NaN", counted(m_missing, "missing cell")));
    }
    if (m_grouped > 0) {
        notes.push_back(fmt::format("read \"{}\" as a thousands separator in {}", m_thousands,
                                    counted(m_grouped, "cell")));
    }
    if (!m_firstRounded.empty()) {
        notes.push_back(m_firstRounded + " has more digits than float64 holds, and was rounded; "
                                         ".npy keeps such integers");
    }
    return {std::move(matrix), std::move(notes)};
}

std::string& CellValues::firstWith(DecimalMark mark) {
    return m_firstWith.at(static_cast<std::size_t>(mark));
}

void CellValues::checkDecimalMarks() {
    const std::string& point = firstWith(DecimalMark::Point);
    const std::string& comma = firstWith(DecimalMark::Comma);
    const std::string& unsure = firstWith(DecimalMark::CommaOrThousands);
    if (!point.empty() && !(comma.empty() && unsure.empty())) {
        throw Error(
            fmt::format("{} has a point and {} a comma, so the decimal mark is ambiguous; {}",
                        point, comma.empty() ? unsure : comma, plainNumbers));
    }
    if (!unsure.empty() && comma.empty() && !m_decimalComma && m_thousands == 0) {
        throw Error(fmt::format("{} is ambiguous: its comma may mark decimals or thousands; {}",
                                unsure, plainNumbers));
    }
}

} // namespace strideview
